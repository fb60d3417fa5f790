"""From any source to its table of pairs, as the kind of frame that was given."""

from collections.abc import Sequence
from typing import Any

from lexsig.core.kinds import is_dask, is_pandas, same_kind
from lexsig.corpus import as_corpus
from lexsig.counting.distributed import distributed_pairs
from lexsig.counting.options import Options
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.partitions import partitions_of


def pair_table(source: Any, sampler: Sampler, options: Options, tags: Sequence[object], **reading: str | None) -> Any:
    """`tags` are the arguments that choose by annotation, and `reading` names columns for `as_corpus`."""
    named = {role: name for role, name in reading.items() if name is not None}
    if is_dask(source):
        return distributed_pairs(partitions_of(source, **named), sampler, options, named.get("token"))
    words_only = needs_words_only(named.get("token"), options.by, tags)
    counts = PairCounts.of(as_corpus(source, words_only=words_only, **named), sampler, options)
    return counts.to_pandas() if is_pandas(source) else same_kind(counts.to_polars(), source)


def needs_words_only(token: str | None, by: Sequence[str], tags: Sequence[object]) -> bool:
    """Whether pairs that are chosen so can be counted without any annotation."""
    return token in (None, "token") and not by and all(tag is None for tag in tags)
