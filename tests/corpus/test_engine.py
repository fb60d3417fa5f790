"""The kernels give what the plain rules give, however the work is divided."""

import itertools
import os
import pickle
import random
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexsig
from lexsig.corpus import as_corpus, limits, prose, quick_spelling, rules, sorting, tape
from lexsig.corpus.interning import Interner
from lexsig.corpus.plain_pieces import split_plain
from lexsig.corpus.spans import spans_of
from lexsig.corpus.spelling import as_seen, is_word, spelt

FRAGMENTS = [
    *"aAIJzé\u0301İßяЯςΣ我爱の。，ก1.,:;!?\"'’ʼ-‐_#@()<3^/\u00ad\ufeff\u200dﬁ😀🏽=\u0338",
    *" \t\n\r\x0b\x1a\x85\xa0\u1680\u2003\u2028\u2029\u202f\u205f\u3000\u200b",
    *["\r\n", "\n\n", " ", " ", "www.", "http://", "Mr.", "x@y.org", "abcdefghijk", "abcdefghijkl"],
]
# Article 1 of the Universal Declaration of Human Rights, in part.
SCRIPTS = """Все люди рождаются свободными и равными в своем достоинстве и правах. Они наделены разумом и совестью.
Όλοι οι άνθρωποι γεννιούνται ελεύθεροι και ίσοι στην αξιοπρέπεια και τα δικαιώματα.

人人生而自由，在尊严和权利上一律平等。他们赋有理性和良心。すべての人間は、生まれながらにして自由である。
يولد جميع الناس أحرارًا متساوين في الكرامة والحقوق. 모든 인간은 태어날 때부터 자유로우며
सभी मनुष्यों को गौरव और अधिकारों के मामले में जन्मजात स्वतन्त्रता और समानता प्राप्त है। Tất cả mọi người sinh ra"""


def plain_tokens(texts, sentence_per_line=False):
    """The rules, piece by piece, with no kernel and nothing remembered."""
    pieces = []
    for doc, text in enumerate(texts):
        lines = re.sub("\r\n?|[\x85\u2028]", "\n", text).replace("\u2029", "\n\n")
        for part in re.split("\n" if sentence_per_line else r"\n[\s\x00-\x20]*\n", lines):
            found = re.split(r"[\s\x00-\x20]+|(?=[\u4000-\u9fff])", part)
            pieces += [
                (doc, place == 0, re.sub("[\u00ad\u2060\ufeff]", "", piece)) for place, piece in enumerate(found)
            ]
    split = (
        pl.Series([piece for *_, piece in pieces], dtype=pl.String).str.normalize("NFC").str.extract_all(rules.TOKEN)
    )
    rows, sentence, is_due, is_stopped = [], -1, True, False
    for (doc, follows_break, _), tokens in zip(pieces, split.to_list(), strict=True):
        if follows_break:
            is_due, is_stopped = True, False
        for token in tokens:
            sentence += is_due or (is_stopped and token not in rules.STOPS + rules.CLOSERS)
            is_due, is_stopped = False, token in rules.STOPS or (is_stopped and token in rules.CLOSERS)
            rows.append((doc, sentence, token))
    return rows


def as_spelt(corpus):
    tokens = corpus.tokens()
    spellings = corpus.spellings.gather(corpus.layer("token").codes)
    return list(zip(tokens["doc"].rle_id(), tokens["sentence"], spellings, strict=True))


def renumbered(rows):
    docs = {doc: number for number, doc in enumerate(dict.fromkeys(doc for doc, *_ in rows))}
    return [(docs[doc], *rest) for doc, *rest in rows]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS) | st.characters(codec="utf-8"), max_size=60).map("".join)),
    st.booleans(),
)
def test_any_unicode(texts, sentence_per_line):
    frame = pl.DataFrame({"text": texts}, schema={"text": pl.String})
    corpus = lexsig.load_corpus(frame, text="text", sentence_per_line=sentence_per_line)
    assert as_spelt(corpus) == renumbered(plain_tokens(texts, sentence_per_line))
    assert corpus.words == is_word(corpus.layer("token").column()).sum()


@pytest.mark.parametrize(("size", "threads", "most_pieces"), [(2**20, 2, 2**20), (97, 1, 2**20), (301, 2, 40)])
def test_batches_threads_and_forgetting_change_nothing(write, batch_bytes, monkeypatch, size, threads, most_pieces):
    rng = random.Random(size)
    texts = ["".join(rng.choices(FRAGMENTS, k=1500)), SCRIPTS, "我爱你。" * 60, "a\r\rb\r" * 60]
    texts += [unicodedata.normalize("NFD", SCRIPTS), lexsig.datasets.state_of_the_union_texts()["text"][-1][:2000]]
    batch_bytes(size)
    monkeypatch.setenv("LEXSIG_THREADS", str(threads))
    monkeypatch.setattr(prose, "MOST_PIECES", most_pieces)
    from_files = lexsig.load_corpus([write(f"{number}.txt", text) for number, text in enumerate(texts)], format="text")
    from_frame = lexsig.load_corpus(pl.DataFrame({"text": texts}))
    assert as_spelt(from_files) == as_spelt(from_frame) == plain_tokens(texts)
    spaces = [corpus.space_after[corpus.layer("token").codes] for corpus in (from_files, from_frame)]
    assert np.array_equal(*spaces)


def every_character():
    points = [*range(1, 0xD800), *range(0xE000, 0x10100), *range(0x1F3F0, 0x1F400), 0x10FFFF]
    return pl.Series([chr(point) for point in points])


def assert_the_short_cut_agrees(pieces):
    plain, others = split_plain(spans_of(pieces))
    assert sorted([*plain.pieces, *others]) == list(range(len(pieces)))
    expected = as_seen(pieces.gather(plain.pieces)).str.extract_all(rules.TOKEN)
    assert plain.counts.tolist() == expected.list.len().to_list()
    assert plain.tokens.strings().to_list() == [token for tokens in expected.to_list() for token in tokens]
    return len(plain.pieces)


def test_the_short_cut_past_the_rules_changes_no_token():
    parts = ["a", "D", "3", "я", "Prof", "www", "words", "我", *".,:;'’-‐)(/+\"_<"]
    pieces = ["".join(some) for length in range(1, 5) for some in itertools.product(parts, repeat=length)]
    assert assert_the_short_cut_agrees(pl.Series(pieces)) > len(pieces) / 4
    characters = every_character()
    for pieces in (characters, characters + characters, "a" + characters + "1", "!" + characters + "words."):
        assert assert_the_short_cut_agrees(pieces) > 30_000


@pytest.mark.parametrize("lowercase", [True, False])
def test_a_vocabulary_is_spelt_as_its_words_are(lowercase):
    characters = every_character()
    for words in (characters, "ΑZ" + characters, characters + "\u0301" + characters):
        assert quick_spelling.spelt(spans_of(words), lowercase).strings().equals(spelt(words, lowercase))
    for words in (characters, "." + characters + ".", "😀" + characters):
        assert np.array_equal(quick_spelling.are_words(spans_of(words)), is_word(words))


def test_the_text_can_be_put_together_again():
    text = "“Don’t,” said Ms. O’Neil (ﬁrmly). 我爱NLP。 "
    corpus = lexsig.load_corpus([text])
    assert (
        "".join(
            corpus.spellings[int(code)] + " " * int(corpus.space_after[code]) for code in corpus.layer("token").codes
        )
        == text
    )
    assert corpus.spelt("O’NEIL") == "o'neil"


def test_characters_that_are_not_looked_at_are_in_form_nfc():
    characters = pl.Series([chr(point) for point in range(0xD800)] + [chr(point) for point in range(0xE000, 0x10000)])
    for words in (characters, "e" + characters, "α" + characters, "и" + characters, characters + characters):
        expected = words.str.replace_all("[\u00ad\u2060\ufeff]", "").str.normalize("NFC")
        assert as_seen(words).equals(expected)
    assert spelt(pl.Series(["İ’ﬁ", None, "A"]), lowercase=True).to_list() == ["i'fi", None, "a"]


def test_strings_are_numbered_and_ranked_by_their_bytes(monkeypatch):
    rng = random.Random(1)
    starts = ["", "abcdefgh", "z" * 22, "x" * 47, "y" * 300]
    strings = [rng.choice(starts) + "".join(rng.choices("a\0я", k=rng.randrange(9))) for _ in range(9000)]
    interner, first = Interner(), {string: number for number, string in enumerate(dict.fromkeys(strings))}
    assert interner.numbers(spans_of(pl.Series(strings))).tolist() == [first[string] for string in strings]
    assert interner.strings().to_list() == list(first)
    monkeypatch.setattr(sorting, "FEW_STRINGS", 5)
    monkeypatch.setattr(sorting, "JOB_STRINGS", 500)
    for some in (strings, strings[:400], strings[:7], ["same"] * 3, ["x" * 99] * 600, [""], []):
        distinct = sorted(set(some))
        ranks, examples = sorting.dense_ranks(spans_of(pl.Series(some, dtype=pl.String)))
        assert [distinct[rank] for rank in ranks] == some
        assert [some[place] for place in examples] == distinct


def test_a_scanned_corpus_lies_on_disk(write, batch_bytes, monkeypatch):
    write("a.txt", SCRIPTS * 9)
    write("b.conllu", "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n2\ton\ton\tADP\t_\t_\t1\tprt\t_\t_\n\n" * 50)
    loaded = lexsig.load_corpus(".")
    batch_bytes(500)
    monkeypatch.setattr(tape, "MOST_BYTES_IN_MEMORY", 64)
    scanned = as_corpus(lexsig.scan_corpus("."))
    assert not any(array.flags.writeable for array in scanned.spilled)
    assert pl.concat(scanned.tokens(block) for block in scanned.blocks(77)).equals(loaded.tokens())
    assert pickle.loads(pickle.dumps(scanned)).tokens().equals(loaded.tokens())
    assert lexsig.count_dependencies(scanned, "prt").row(0)[:3] == ("go", "on", 50)


def test_a_loaded_corpus_is_small():
    corpus = lexsig.load_corpus(lexsig.datasets.state_of_the_union_texts())
    assert len(pickle.dumps(corpus, protocol=5)) < 12 * len(corpus)


@pytest.mark.parametrize(
    ("limit", "name"),
    [("MOST_SPELLINGS", "distinct spellings"), ("MOST_DOCUMENTS", "documents"), ("MOST_TOKENS", "tokens")],
)
@pytest.mark.parametrize("source", [["a b", "c d", "e f"], [["a"], ["b"], ["c"]]])
def test_limits(monkeypatch, source, limit, name):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match=f"at most 2 {name}"):
        lexsig.load_corpus(source)


def test_text_with_no_white_space(write, batch_bytes, monkeypatch):
    batch_bytes(1000)
    assert lexsig.read_corpus(write("a.txt", "ab" * 50_000))["token"].to_list() == ["ab" * 50_000]
    monkeypatch.setattr(limits, "MOST_UNBROKEN_BYTES", 5000)
    with pytest.raises(ValueError, match=r"a\.txt: over 5,000 bytes"):
        lexsig.load_corpus("a.txt")


def test_no_kernel_reads_out_of_bounds(tmp_path):
    script = Path(__file__).with_name("fuzz_readers.py")
    settings = {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": str(Path(lexsig.__file__).parent.parent)}
    subprocess.run([sys.executable, script, tmp_path, "100"], env=os.environ | settings, check=True)
