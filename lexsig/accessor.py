"""The accessor, and its registration as `.assoc`."""

from typing import Any

import polars as pl
import wrapt

from lexsig.core.kinds import is_dask, is_pandas
from lexsig.frames.base import Frame
from lexsig.frames.family_methods import FamilyMethods
from lexsig.frames.measure_methods import MeasureMethods
from lexsig.frames.pair_methods import PairMethods
from lexsig.frames.table_methods import TableMethods


class Accessor(MeasureMethods[Frame], FamilyMethods[Frame], PairMethods[Frame], TableMethods[Frame]):
    """Association statistics on a frame. Each method returns a new frame of the same kind.

    `lexsig.measures()` lists the measures and tests.
    """


def assoc(frame: Frame) -> Accessor[Frame]:
    """`frame.assoc`, in a form that type checkers can follow.

    >>> lexsig.assoc(pl.DataFrame({"k": [4], "n": [4]})).clopper_lower(alpha=0.1).columns
    ['k', 'n', 'clopper_lower']
    """
    is_table = is_pandas(frame) and hasattr(frame, "columns")
    if not (is_table or is_dask(frame) or isinstance(frame, pl.DataFrame | pl.LazyFrame)):
        raise TypeError(f"assoc takes a pandas, polars or Dask frame, not {type(frame).__name__}")
    return Accessor(frame)


def _register_with_pandas(module: Any) -> None:
    module.api.extensions.register_dataframe_accessor("assoc")(Accessor)


def _register_with_dask(module: Any) -> None:
    module.DataFrame.assoc = property(Accessor)


pl.api.register_dataframe_namespace("assoc")(Accessor)
pl.api.register_lazyframe_namespace("assoc")(Accessor)
# These run when the user imports the library, or at once if they have.
wrapt.register_post_import_hook(_register_with_pandas, "pandas")
wrapt.register_post_import_hook(_register_with_dask, "dask.dataframe")
