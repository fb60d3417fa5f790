"""The `assoc` accessor on pandas, polars and Dask frames."""

from typing import Any

import polars as pl
import wrapt

from lexsig.frames.base import Frame
from lexsig.frames.pair_methods import PairMethods
from lexsig.frames.table_methods import TableMethods


class Accessor(PairMethods[Frame], TableMethods[Frame]):
    pass


def assoc(frame: Frame) -> Accessor[Frame]:
    return Accessor(frame)


def _register_pandas(pandas: Any) -> None:
    pandas.api.extensions.register_dataframe_accessor("assoc")(Accessor)


def _register_dask(dataframe: Any) -> None:
    dataframe.DataFrame.assoc = property(Accessor)


pl.api.register_dataframe_namespace("assoc")(Accessor)
pl.api.register_lazyframe_namespace("assoc")(Accessor)
wrapt.register_post_import_hook(_register_pandas, "pandas")
wrapt.register_post_import_hook(_register_dask, "dask.dataframe")
