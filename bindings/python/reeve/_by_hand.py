"""What every binding of Reeve adds to the C API, besides the methods of `_methods.py`."""

from . import _c
from ._api import Rules, World, builtin_count, builtin_name
from ._types import Builtin, GameSettings


class Game(World):
    """A world that Reeve plays by itself. `step()` and `hash()` give the game of `reeve run`."""

    __module__ = "reeve"

    def __init__(self, scenario: str, seed: int | None = None, *, width: int | None = None, height: int | None = None,
                 players: int | None = None, rules: Rules | None = None) -> None:
        """A scenario is TOML, or the name of a built-in one. Whatever is None is left to it."""
        world = World.generate(scenario, rules, GameSettings(seed=seed, width=width, height=height, players=players))
        vars(self).update(vars(world))


def builtin_names(kind: Builtin) -> list[str]:
    """The built-in rules, scenarios or commanders."""
    return [builtin_name(kind, index) for index in range(builtin_count(kind))]


def version() -> int:
    """The version of the C API, which rises when something is added."""
    return int(_c.version())
