"""The signatures and help of the methods in src/by_hand.cpp."""

from model import api
from model.api import Parameter

from .methods import DICTIONARY, STATUS, Method

TILE_VALUE_SIZE = 12

OF_REEVE = [
    Method("version", (), api.Number("int32_t"), "The version of the library's API.", static=True),
    Method("last_status", (), STATUS, "How this thread's last call to Reeve ended.", static=True),
    Method("last_error", (), api.Text(), "Why this thread's last call to Reeve failed; empty if it did not.",
           static=True),
    Method("builtin_names", (Parameter("kind", api.Choice("int32_t", "builtin")),), api.List(api.Text(), 0),
           "The names of the rules, scenarios or commanders that are built in.", static=True),
]
OF_HANDLE = {
    "map": [Method("path", (Parameter("start", api.Tile()), Parameter("goal", api.Tile()),
                            Parameter("options", api.Struct("search_options", True), -1)),
                   api.List(api.Tile(), TILE_VALUE_SIZE),
                   "The tiles of the cheapest path, both ends included; empty if there is none. Many threads may ask "
                   "at once.")],
    "rules": [Method("names", (Parameter("table", api.Choice("int32_t", "table")),),
                     api.List(api.Name("int32_t", ""), 4), "All the names in one table, in order.")],
}
DISPOSE = Method("dispose", (), STATUS,
                 "Frees its memory and its hooks now, without waiting for the last reference. Later calls fail.")
CREATE_GAME = Method(
    "create",
    (Parameter("scenario", api.Text()), Parameter("seed", api.Number("int64_t", True), -1),
     *(Parameter(name, api.Number("int32_t", True), -1) for name in ("width", "height", "players")),
     Parameter("rules", api.Handle("rules", True), -1)),
    api.Handle("game"), "`scenario` is TOML or a built-in name. What is left out is the scenario's own.", static=True)


def of_struct(name: str) -> list[Method]:
    return [Method("of", (Parameter("fields", DICTIONARY),), api.Struct(name),
                   "A new one with these properties, and the defaults for the rest.", static=True),
            Method("to_dictionary", (), DICTIONARY, "Its properties, as `of` takes them.")]
