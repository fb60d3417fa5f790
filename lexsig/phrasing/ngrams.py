"""Count sequences of words."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexsig.core.kinds import is_dask, same_kind
from lexsig.corpus import as_corpus
from lexsig.corpus.coded import Corpus
from lexsig.counting.cut import Cut
from lexsig.counting.groups import Groups
from lexsig.counting.options import Columns, Options, StopWords
from lexsig.counting.partitions import Partitions, partitions_of, summed
from lexsig.counting.sample import check_punctuation
from lexsig.phrasing.lengths import Lengths, checked_lengths
from lexsig.phrasing.levels import Level, levels
from lexsig.phrasing.spread import spread
from lexsig.phrasing.stream import GAP, Stream, word_stream
from lexsig.search.tags import Tags, WordTags, has_tag, tags_by_word


def count_ngrams(
    corpus: Any,
    n: Lengths = (2, 5),
    min_count: int = 2,
    min_docs: int = 0,
    *,
    token: str = "token",
    doc: str | None = None,
    punctuation: Literal["break", "skip", "keep"] = "break",
    by: Columns | None = None,
    pos: WordTags | None = None,
    stopwords: StopWords | None = None,
    dispersion: bool = False,
    text: str | None = None,
) -> Any:
    """Count sequences of adjacent words: `ngram`, `n`, `f` and `docs`, sorted by length and then by word.

    An n-gram never spans a document, a sentence or a null token. Occurrences may overlap.

    Args:
        corpus: A corpus, or anything that `load_corpus` reads. A Dask frame stays distributed, and its rows are in
            no order; with `pos` or `dispersion` it is gathered.
        n: A number of words, or the least and the most.
        min_count, min_docs: Leave out rarer n-grams. At `min_count=1`, nearly every token gives a row for each length.
        token: The column of words, such as "lemma".
        doc: The column that names the documents; by default `doc`, if it is there.
        punctuation: Whether it breaks an n-gram, is skipped over, or is kept as a word.
        by: Columns, of the documents or of the tokens, whose groups are counted apart.
        pos: One tag for all words, or an entry for each word, as in ("NOUN", "ADP", "NOUN"), which fixes the length.
            An entry is a tag, a list of tags, or None for any.
        stopwords: Words, or the name of a language. An n-gram that holds one gets no row.
        dispersion: Add `design_effect` and `dp`, which say how unevenly the documents share each n-gram.
        text: The column of texts, if the frame has several that could be.

    >>> lexsig.count_ngrams(lexsig.tokenize("Cut red tape! Cut red tape, and more red tape.")).rows()
    [('cut red', 2, 2, 1), ('red tape', 2, 3, 1), ('cut red tape', 3, 2, 1)]
    """
    lengths = checked_lengths(n)
    check_punctuation(punctuation, "break", "skip", "keep")
    options = Options.of(by, stopwords, dispersion, min_count, min_docs)
    if pos is not None and not isinstance(pos, str):
        lengths = range(len(pos), len(pos) + 1) if len(pos) in lengths else lengths[-1:]
        tags = tags_by_word(pos, lengths[0])
    else:
        tags = [pos]
    named = {role: name for role, name in {"token": token, "doc": doc, "text": text}.items() if name is not None}
    count = functools.partial(_ngram_table, lengths=lengths, token=token, punctuation=punctuation, tags=tags)
    if is_dask(corpus) and pos is None and not dispersion:
        return _distributed(partitions_of(corpus, **named), count, options)
    return same_kind(count(as_corpus(corpus, **named), options), corpus)


def _distributed(partitions: Partitions, count: Callable[[Corpus, Options], pl.DataFrame], options: Options) -> Any:
    """An n-gram that each partition has once may be frequent in all, so the cut comes after the sum."""
    options.cut.check(partitions.empty.has_documents)
    uncut = dataclasses.replace(options, cut=Cut())
    table = summed(partitions, lambda corpus: count(corpus, uncut), [*options.by, "ngram", "n"])
    return table.map_partitions(lambda rows: options.cut.apply(pl.from_pandas(rows)).to_pandas(), meta=table._meta)


def _ngram_table(
    corpus: Corpus, options: Options, lengths: range, token: str, punctuation: str, tags: Sequence[Tags | None]
) -> pl.DataFrame:
    options.check(["ngram", "n"], corpus.has_documents)
    groups = Groups.of(corpus, options.by)
    corpus = groups.separated(corpus)
    stream = word_stream(corpus, token, punctuation, groups)
    tables = []
    for level in levels(stream, lengths[-1], options.cut.min_count, _allowed(corpus, stream, tags, options)):
        if level.n in lengths or not len(level):
            tables.append(_level_table(stream, level, options, corpus.has_documents))
        if not len(level):
            break
    table = pl.concat(tables)
    if not options.by:
        return table.drop("group")
    table = table.sort("group", maintain_order=True)
    return groups.table[table["group"]].hstack(table.drop("group"))


def _allowed(
    corpus: Corpus, stream: Stream, tags: Sequence[Tags | None], options: Options
) -> Callable[[int], NDArray[np.int32]]:
    """The words that may stand at each offset. The last of `tags` also serves all later offsets."""
    words = stream.words
    if options.stopwords:
        is_listed = np.append(options.is_listed(stream.values), False)
        words = np.where(is_listed[words], words, np.int32(GAP))
    tag_codes = [None if wanted is None else has_tag(corpus, wanted) for wanted in tags]

    @functools.lru_cache(maxsize=1)
    def tagged(entry: int) -> NDArray[np.int32]:
        wanted = tag_codes[entry]
        return words if wanted is None else np.where(stream.beside(corpus, "pos", wanted), words, np.int32(GAP))

    return lambda offset: tagged(min(offset, len(tags) - 1))


def _level_table(stream: Stream, level: Level, options: Options, has_documents: bool) -> pl.DataFrame:
    rows = pl.DataFrame({"first": level.firsts, "f": level.counts.astype(np.int64)})
    if has_documents:
        spreads = spread(stream, level, np.arange(len(level)))
        rows = rows.hstack(spreads if options.dispersion else spreads.select("docs"))
    rows = options.cut.apply(rows)
    firsts = rows["first"].to_numpy()
    order = stream.alphabetical(firsts, level.n)
    firsts, lengths = firsts[order], np.full(len(order), level.n, np.int64)
    names = pl.DataFrame({"group": stream.groups_at(firsts), "ngram": stream.spelt(firsts, lengths), "n": lengths})
    return names.hstack(rows.drop("first")[order])
