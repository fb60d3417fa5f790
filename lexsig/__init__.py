"""Exact association statistics for sparse counts."""

from lexsig.core.errors import CountError as CountError
from lexsig.corpus import *  # noqa: F403
from lexsig.files import *  # noqa: F403
from lexsig.frames import assoc as assoc
from lexsig.tables import *  # noqa: F403
