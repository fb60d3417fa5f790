"""Random token tables, and every counter of pairs in plain Python."""

import itertools
import random
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import polars as pl

from lexsig.documents import dispersion

COMMON = ["the"] * 6 + ["a", "a", "b", "b", "be", "é", "null", "7", ",", ",", '"', None]
RARE = [f"r{number}" for number in range(40)]


class Token(NamedTuple):
    doc: str
    sentence: int
    token: str | None
    pos: str
    head: int
    relation: str
    genre: str | None  # one for each document
    speaker: int  # changes within sentences


def random_tokens(seed):
    rng, tokens, numbers = random.Random(seed), [], itertools.count()
    speaker = 0
    for doc in rng.sample(range(20), rng.randint(3, 7)):
        genre = rng.choice(["news", "fiction", None])
        for sentence in itertools.islice(numbers, rng.randint(1, 6)):
            length = rng.randint(1, 25)
            root = rng.randint(1, length)
            for place in range(1, length + 1):
                speaker = rng.randrange(3) if rng.random() < 0.15 else speaker
                word = rng.choice(RARE if rng.random() < 0.3 else COMMON)
                head = 0 if place == root else rng.choice([other for other in range(1, length + 1) if other != place])
                relation = rng.choice(["obj", "obj:lvc", "iobj", "object"])
                tag = rng.choice(["ADJ", "NOUN", "VERB"])
                tokens.append(Token(f"d{doc}", sentence, word, tag, head, relation, genre, speaker))
    return tokens


def token_table(tokens):
    types = [pl.String, pl.Int64, pl.String, pl.String, pl.Int64, pl.String, pl.String, pl.Int64]
    return pl.DataFrame(tokens, dict(zip(Token._fields, types, strict=True)), orient="row")


def is_punctuation(token):
    return token.token is not None and not token.token.isalnum()


def fits(token, tag, punctuation="keep"):
    is_word = token.token is not None and (punctuation == "keep" or not is_punctuation(token))
    return is_word and tag in (None, token.pos)


def group_of(token, by):
    return tuple(getattr(token, name) for name in by)


def runs(tokens, by, punctuation="keep"):
    """The stretches that a pair may lie in."""
    for _, run in itertools.groupby(tokens, lambda token: (token.sentence, group_of(token, by))):
        yield [token for token in run if punctuation != "skip" or not is_punctuation(token)]


def bigrams(tokens, by=(), punctuation="break", pos=(None, None), **options):
    pairs = [pair for run in runs(tokens, by, punctuation) for pair in itertools.pairwise(run)]
    return of_pairs(pairs, by, punctuation, pos, **options)


def sliding(tokens, window, by=(), punctuation="skip", pos=(None, None), **options):
    pairs = [
        (a, b)
        for run in runs(tokens, by, punctuation)
        for (i, a), (j, b) in itertools.permutations(enumerate(run), 2)
        if abs(i - j) <= window
    ]
    return of_pairs(pairs, by, punctuation, pos, **options)


def dependencies(tokens, by=(), pos=(None, None), **options):
    pairs = [
        (sentence[token.head - 1], token)
        for sentence in runs(tokens, ())
        for token in sentence
        if token.head and token.relation in ("obj", "obj:lvc")
    ]
    return of_pairs(pairs, by, "keep", pos, **options)


def of_pairs(pairs, by, punctuation, pos, stopwords=(), **options):
    groups, rows = defaultdict(list), []
    for a, b in pairs:
        if fits(a, pos[0], punctuation) and fits(b, pos[1], punctuation):
            groups[group_of(b, by)].append((a.token, b.token, b.doc))
    for group, found in groups.items():
        f1, f2, sizes = (Counter(column) for column in zip(*found, strict=True))
        possible = set(itertools.product(set(f1) - set(stopwords), set(f2) - set(stopwords)))
        margins = {(a, b): (f1[a], f2[b], len(found), len(possible)) for a, b in possible}
        rows += group_rows(group, found, margins, sizes, **options)
    return in_order(rows)


def baskets(tokens, within, by=(), punctuation="skip", pos=(None, None), stopwords=(), **options):
    groups, rows = defaultdict(lambda: defaultdict(list)), []
    for token in tokens:
        groups[group_of(token, by)][token.doc, getattr(token, within)].append(token)
    for group, units in groups.items():
        found, f1, f2 = [], Counter(), Counter()
        for (doc, _), unit in units.items():
            firsts, seconds = ({token.token for token in unit if fits(token, tag, punctuation)} for tag in pos)
            found += [(a, b, doc) for a in firsts for b in seconds if a != b]
            f1.update(firsts)
            f2.update(seconds)
        possible = [(a, b) for a in f1 for b in f2 if a != b and a not in stopwords and b not in stopwords]
        margins = {(a, b): (f1[a], f2[b], len(units), len(possible)) for a, b in possible}
        rows += group_rows(group, found, margins, Counter(doc for doc, _ in units), **options)
    return in_order(rows)


def windows(tokens, nodes, left, right, by=(), punctuation="skip", collocate_pos=None, stopwords=(), **options):
    groups, rows = defaultdict(list), []
    for run in runs(tokens, by):
        groups[group_of(run[0], by)].append(run)
    for group, group_runs in groups.items():
        found, margins, node_f = [], {}, Counter()
        for node in nodes:
            inside, outside_node = [], []
            for run in group_runs:
                spans = matches(run, node, punctuation)
                node_f[node] += len(spans)
                places = np.cumsum([punctuation == "keep" or not is_punctuation(token) for token in run]).tolist()
                for i, token in enumerate(run):
                    if fits(token, collocate_pos, punctuation) and not any(i in span for span in spans):
                        outside_node.append(token.token)
                        if any(places[span[0]] - left <= places[i] <= places[span[-1]] + right for span in spans):
                            inside.append((node, token.token, token.doc))
            found += inside
            for word, f2 in Counter(outside_node).items():
                if node_f[node] and word not in stopwords:
                    margins[node, word] = (len(inside), f2, len(outside_node))
        margins = {pair: (*totals, len(margins)) for pair, totals in margins.items()}
        sizes = Counter(token.doc for run in group_runs for token in run if fits(token, collocate_pos, punctuation))
        rows += [(*row, node_f[row[len(by)]]) for row in group_rows(group, found, margins, sizes, **options)]
    return in_order(rows)


def matches(run, node, punctuation):
    def is_match(token, word):
        is_word = fits(token, None, punctuation)
        return is_word and (token.token.startswith(word[:-1]) if word.endswith("*") else token.token == word)

    words = node.split()
    spans = (range(start, start + len(words)) for start in range(len(run) - len(words) + 1))
    return [span for span in spans if all(map(is_match, run[span.start : span.stop], words))]


def group_rows(group, found, margins, sizes, min_count=1, min_docs=0, dispersion=False):
    """`found` lists (first, second, doc), and `margins` has every pair that may get a row."""
    by_pair = defaultdict(Counter)
    for a, b, doc in found:
        by_pair[a, b][doc] += 1
    return [
        (*group, *pair, counts.total(), *margins[pair], len(counts), *(spread(counts, sizes) if dispersion else ()))
        for pair, counts in by_pair.items()
        if pair in margins and counts.total() >= min_count and len(counts) >= min_docs
    ]


def spread(counts, sizes):
    """The design effect, by the formulas that tests/documents checks, and DP by its definition."""
    f, shares = counts.total(), {doc: size / sizes.total() for doc, size in sizes.items()}
    constants = dispersion.group_constants(np.array(list(shares.values())), np.zeros(len(shares), np.int64), 1)
    deviations = sum(dispersion.deviation_term(count, f, shares[doc]) for doc, count in counts.items())
    effect = dispersion.design_effect_at(f / sizes.total(), deviations, f, len(counts), constants[0])
    return effect, sum(abs(counts[doc] / f - share) for doc, share in shares.items()) / 2


def in_order(rows):
    return sorted(rows, key=lambda row: [(value is None, value) for value in row])


def assert_rows(table, expected):
    """Counts are equal, and floats equal but for rounding."""
    assert table.height == len(expected)
    for column, right in zip(table, zip(*expected, strict=True), strict=bool(expected)):
        if column.dtype.is_float():
            np.testing.assert_allclose(column, right, rtol=1e-9, atol=1e-12, err_msg=column.name)
        else:
            assert column.to_list() == list(right), column.name
