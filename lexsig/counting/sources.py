"""From any source to its table of pairs, as the kind of frame that was given."""

from typing import Any

from lexsig.core.kinds import is_dask, is_pandas, same_kind
from lexsig.corpus import as_corpus
from lexsig.counting.distributed import distributed_pairs
from lexsig.counting.options import Options
from lexsig.counting.pair_counts import PairCounts, Sampler
from lexsig.counting.partitions import partitions_of


def pair_table(source: Any, sampler: Sampler, options: Options, **reading: str | None) -> Any:
    """`reading` names columns for `as_corpus`."""
    named = {role: name for role, name in reading.items() if name is not None}
    if is_dask(source):
        return distributed_pairs(partitions_of(source, **named), sampler, options, named.get("token"))
    counts = PairCounts.of(as_corpus(source, **named), sampler, options)
    return counts.to_pandas() if is_pandas(source) else same_kind(counts.to_polars(), source)
