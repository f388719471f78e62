"""The methods that are written by hand. `generator/classes.py` says which classes they go into."""

import contextlib
from typing import TYPE_CHECKING, Any

from . import _c, _svg
from ._call import Buffer, Call
from ._handle import Handle
from ._lists import listed
from ._scalars import TILE
from ._types import SearchOptions, Table, Tile

if TYPE_CHECKING:
    from ._api import Map, Picture, Rules, Scouts, Traffic, World

# The tile of each `TileValue`, which is far quicker to read than the whole.
TILES_ALONE = listed(TILE, 12)


def path(self: "Map", start: Tile, goal: Tile, options: SearchOptions | None = None) -> list[Tile]:
    """The tiles of the cheapest path, both ends included; empty if there is none. A `Search` can tell more."""
    from ._api import Search

    # A search keeps its memory from one path to the next, and each thread needs its own.
    idle = vars(self).setdefault("_searches", [])
    search = None
    with contextlib.suppress(IndexError):
        search = idle.pop()
    search = search or Search()
    try:
        search.path(self, start, [goal], options)
        while options and search.answer().outcome == "working":
            search.resume()
        with Call() as call:
            out = Buffer(TILES_ALONE)
            call.run(_c.search_tiles, call.handle(search, Search, "search", False), out.at, out.capacity, out.count,
                     growing=out)
            tiles: list[Tile] = out.read(call.names)
            return tiles
    finally:
        idle.append(search)


def close_map(self: "Map") -> None:
    """Frees it at once. Any later use raises, but this may be called again."""
    Handle.close(self)
    vars(self).pop("_searches", None)


def names(self: "Rules", table: Table) -> list[str]:
    """All that one table has, in order."""
    return [self.name(table, index) for index in range(self.count(table))]


def saved(self: "Scouts | Traffic | World") -> tuple[Any, ...]:
    return type(self).load, (self.save(),)


def written(self: "Rules") -> tuple[Any, ...]:
    return type(self), (self.text(),)


def svg(self: "Picture") -> str:
    """The text of an SVG file."""
    return _svg.document(self)


def shown(self: "Map | Traffic | World") -> str:
    """A notebook shows this in place of the object."""
    from ._api import Picture

    with Picture() as picture:
        getattr(picture, f"draw_{self._resource.kind.lower()}")(self)
        return picture.svg()
