"""Exact association statistics for sparse counts.

Importing lexsig adds `.assoc` to pandas and Dask DataFrames, and to polars DataFrames and LazyFrames.
"""

from lexsig import datasets as datasets
from lexsig import plot as plot
from lexsig.accessor import Accessor as Accessor
from lexsig.accessor import assoc as assoc
from lexsig.core.errors import CountError as CountError
from lexsig.core.version import __version__ as __version__
from lexsig.corpus import *  # noqa: F403
from lexsig.counting import *  # noqa: F403
from lexsig.files import *  # noqa: F403
from lexsig.frames.functions import *  # noqa: F403
from lexsig.frames.listing import measures as measures
from lexsig.frames.ranking import precision_recall as precision_recall
from lexsig.frames.values import TestResult as TestResult
from lexsig.phrasing import *  # noqa: F403
from lexsig.search import *  # noqa: F403
from lexsig.tables import *  # noqa: F403
from lexsig.workflows import *  # noqa: F403
