"""Unit AI for tile-based strategy games. The manual's page for Python is this package's description."""

from ._api import *  # noqa: F401, F403
from ._by_hand import Game as Game, builtin_names as builtin_names, version as version  # noqa: F401
from ._errors import ReeveError as ReeveError  # noqa: F401
from ._handle import Handle as Handle  # noqa: F401
from ._types import *  # noqa: F401, F403
