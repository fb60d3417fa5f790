"""The accessor, and its registration as `.assoc`."""

from typing import Any, overload

import polars as pl
import wrapt

from lexsig.core.kinds import is_dask, is_pandas
from lexsig.frames.base import Frame
from lexsig.frames.expression_methods import ExpressionMethods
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


@overload
def assoc(frame: pl.Expr) -> ExpressionMethods: ...  # type: ignore[overload-overlap]
@overload
def assoc(frame: Frame) -> Accessor[Frame]: ...
def assoc(frame: Any) -> Any:
    """`frame.assoc`, or a polars expression's `.assoc`, in a form that type checkers can follow.

    >>> lexsig.assoc(pl.DataFrame({"k": [4], "n": [4]})).clopper_lower(alpha=0.1).columns
    ['k', 'n', 'clopper_lower']
    """
    if isinstance(frame, pl.Expr):
        return ExpressionMethods(frame)
    is_table = is_pandas(frame) and hasattr(frame, "columns")
    if not (is_table or is_dask(frame) or isinstance(frame, pl.DataFrame | pl.LazyFrame)):
        raise TypeError(
            f"assoc takes a pandas, polars or Dask frame, or a polars expression; not {type(frame).__name__}"
        )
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
_register(pl.Expr, ExpressionMethods)
# These run when the user imports the library, or at once if they have.
wrapt.register_post_import_hook(lambda pandas: _register(pandas.DataFrame), "pandas")
wrapt.register_post_import_hook(lambda dask: _register(dask.DataFrame), "dask.dataframe")
