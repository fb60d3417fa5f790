"""The accessor, and its registration as `.assoc`."""

from typing import Any

import polars as pl
import wrapt

from lexsig.core.kinds import is_dask, is_pandas
from lexsig.frames.base import Frame
from lexsig.frames.family_methods import FamilyMethods
from lexsig.frames.measure_methods import MeasureMethods
from lexsig.frames.pair_methods import PairMethods
from lexsig.frames.pool_methods import PoolMethods
from lexsig.frames.table_methods import TableMethods
from lexsig.workflows.methods import WorkflowMethods


class Accessor(
    MeasureMethods[Frame],
    FamilyMethods[Frame],
    PairMethods[Frame],
    TableMethods[Frame],
    PoolMethods[Frame],
    WorkflowMethods[Frame],
):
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


class _Namespace:
    """Makes an accessor at each use. The libraries' own registration stores it on the frame that it refers to, and
    that cycle keeps every such frame in memory until the garbage collector comes by.
    """

    def __init__(self, accessor: type) -> None:
        self._accessor = accessor

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self._accessor if instance is None else self._accessor(instance)


def _register(owner: Any, accessor: type = Accessor) -> None:
    owner.assoc = _Namespace(accessor)


_register(pl.DataFrame)
_register(pl.LazyFrame)
# These run when the user imports the library, or at once if they have.
wrapt.register_post_import_hook(lambda pandas: _register(pandas.DataFrame), "pandas")
wrapt.register_post_import_hook(lambda dask: _register(dask.DataFrame), "dask.dataframe")
