import pandas as pd
import polars as pl
import pytest

import lexsig


def sentences(text, **options):
    tokens = lexsig.tokenize(text, **options).group_by("sentence", maintain_order=True).agg("token")
    assert tokens["sentence"].to_list() == list(range(tokens.height))
    return " | ".join(" ".join(words) for words in tokens["token"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t re-enter--ever.", "don't re-enter -- ever ."),
        ("Cafe\u0301 CAFÉ ﬁne co\u00adop", "café café fine coop"),
        ("$1,000.50 at 9:30, 3.5%", "$ 1,000.50 at 9:30 , 3.5 %"),
        ("Mr. Li of the U.S. Army left.It rained", "mr. li of the u.s. army left . | it rained"),
        ('"Stop!" Why?! (So.) Now', '" stop ! " | why ? ! | ( so . ) | now'),
        ("one\r\ntwo\r\n \r\nthree\r\rfour", "one two | three | four"),
        ("See https://a.org/b?c=1. Or x.y@z.org", "see https://a.org/b?c=1 . | or x.y@z.org"),
        ("ΟΔΟΣ Привет हिन्दी भाषा। مرحبا", "οδος привет हिन्दी भाषा । | مرحبا"),
        ("我爱NLP。好", "我 爱 nlp 。 | 好"),
        ("a\u00a0b\u200bc\x1ad", "a b c d"),
        (" \n\n ", ""),
        ("#NLP @Ann_B, #1 C# a#b (#żółw)", "#nlp @ann_b , # 1 c # a # b ( #żółw )"),
        ("great:) ;-) :D <3 :((", "great :) ;-) :d <3 :(("),
        ("Note:Do f(x):(y) x<3 <3.5 a:/b", "note : do f ( x ) : ( y ) x < 3 < 3.5 a : / b"),
        (
            "John F. Kennedy and А. С. Пушкин. So do I. AT&T. End",
            "john f. kennedy and а. с. пушкин . | so do i . | at & t . | end",
        ),
        ("İSTANBUL I\u0307zmir", "istanbul izmir"),
        ("‘Go.’ Well\u2011known U.S.’s", "‘ go . ' | well-known u.s.'s"),
        ("a\u2028b\u2029c\x85\x85d\u3000e", "a b | c | d e"),
    ],
)
def test_tokens_and_sentences(text, expected):
    assert sentences(text) == expected


def test_options():
    assert sentences("A b\nC", lowercase=False, sentence_per_line=True) == "A b | C"


def test_documents():
    assert lexsig.tokenize(["a", None, "", "b"]).rows() == [(0, 0, "a"), (3, 1, "b")]
    assert lexsig.tokenize({"x": "a", "y": "b"}).rows() == [("x", 0, "a"), ("y", 1, "b")]
    assert lexsig.tokenize([]).columns == ["doc", "sentence", "token"]


def test_frames_keep_their_other_columns():
    texts = pd.DataFrame({"year": [1990, 2000], "body": ["a b", "c"]}, index=[5, 5])
    expected = {"doc": [0, 0, 1], "sentence": [0, 0, 1], "token": [*"abc"], "year": [1990, 1990, 2000]}
    assert lexsig.tokenize(texts, text="body").to_dict("list") == expected
    assert lexsig.tokenize(texts["body"])["token"].tolist() == [*"abc"]


def test_what_is_no_text_is_refused(tmp_path):
    for given in (pl.Series([1]), tmp_path, [["a", "b"]], b"bytes"):
        with pytest.raises(TypeError, match="takes strings"):
            lexsig.tokenize(given)
