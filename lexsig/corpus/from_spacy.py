"""Read spaCy's `Doc`s, through their own methods, so that spaCy is never imported."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl

from lexsig.corpus.arrays import Int32s, Words, starts_of
from lexsig.corpus.coded import Corpus
from lexsig.corpus.draft import Draft
from lexsig.corpus.from_texts import numbered_documents
from lexsig.corpus.options import Options
from lexsig.corpus.spans import spans_of

_ATTRIBUTES = ["ORTH", "LEMMA", "POS", "TAG", "DEP", "HEAD", "SPACY", "SENT_START"]
_DOCS_AT_ONCE = 1000


def is_doc(value: object) -> bool:
    """Whether this is a `Doc` or a `Span`."""
    return hasattr(value, "vocab") and hasattr(value, "to_array")


def read_docs(docs: Iterable[Any], options: Options) -> Corpus:
    """A document for each, without the tokens that are only white space. The caller describes it."""
    draft, count = Draft(options.may_spill), 0
    for batch in _batches(docs):
        _add(draft, batch)
        count += len(batch)
    return draft.corpus(numbered_documents(count), options.folds_case)


def _batches(docs: Iterable[Any]) -> Iterator[list[Any]]:
    for _, alike in itertools.groupby(docs, key=lambda doc: id(doc.vocab)):
        while batch := list(itertools.islice(alike, _DOCS_AT_ONCE)):
            yield batch


def _add(draft: Draft, docs: list[Any]) -> None:
    strings = docs[0].vocab.strings
    docs = [doc.as_doc() if hasattr(doc, "as_doc") else doc for doc in docs]  # a Span
    arrays = np.concatenate([doc.to_array(_ATTRIBUTES).reshape(-1, len(_ATTRIBUTES)) for doc in docs])
    spacy = dict(zip(_ATTRIBUTES, arrays.T, strict=True))
    spellings, places = _looked_up(spacy["ORTH"], strings)
    is_space = (spellings.str.strip_chars() == "").to_numpy()[places]
    is_spaced = (spacy["SPACY"] > 0) | np.append(is_space[1:], False)
    tokens = 2 * draft.spelling_numbers(spans_of(spellings))[places] + is_spaced
    columns: dict[str, Int32s] = {"token": tokens}
    tags = np.where(spacy["POS"] > 0, spacy["POS"], spacy["TAG"])
    for layer, keys in (("lemma", spacy["LEMMA"]), ("pos", tags), ("relation", spacy["DEP"])):
        if keys.any():
            labels, places = _looked_up(keys, strings)
            columns[layer] = draft.label_codes(layer, spans_of(labels))[places]
    if "relation" in columns:
        columns["id"] = np.arange(1, len(tokens) + 1, dtype=np.int32)
        columns["head"] = columns["id"] + spacy["HEAD"].astype(np.int32)
    kept_before = starts_of((~is_space).astype(np.int64))
    documents = kept_before[starts_of(np.array([len(doc) for doc in docs]))[:-1]]
    breaks = np.union1d(documents, kept_before[np.flatnonzero(spacy["SENT_START"] == 1)])
    draft.start_documents(documents)
    draft.add({name: column[~is_space] for name, column in columns.items()}, breaks, at_stops=False)


def _looked_up(keys: Words, strings: Any) -> tuple[pl.Series, Any]:
    """The distinct strings that these keys stand for, and each key's place among them."""
    distinct, places = np.unique(keys, return_inverse=True)
    return pl.Series([strings[key] for key in distinct.tolist()], dtype=pl.String), places
