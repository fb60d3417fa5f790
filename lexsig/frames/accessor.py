"""The accessor's former home."""

from lexsig.accessor import Accessor as Accessor
from lexsig.accessor import assoc as assoc
