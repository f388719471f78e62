"""Read, edit and write Freeciv saves. It shares no code with Reeve's reader, so each checks the other."""

from __future__ import annotations

import copy
import re
from pathlib import Path

Value = bool | int | float | str
Row = dict[str, Value]

_CELL = re.compile(r'"(?:[^"\\]|\\.)*"|[^,\s][^,]*')


class FreecivError(Exception):
    """A save is unusable or the server failed."""


def _decode(text: str) -> list[Value]:
    """Parse a comma list. Strings keep their escapes, so they are written back unchanged."""
    values: list[Value] = []
    for cell in map(str.strip, _CELL.findall(text)):
        if cell.startswith('"'):
            values.append(cell[1:-1])
        elif cell in ("TRUE", "FALSE"):
            values.append(cell == "TRUE")
        else:
            try:
                values.append(float(cell) if "." in cell else int(cell))
            except ValueError:
                raise FreecivError(f"cannot read the value {cell!r}") from None
    return values


def encode(value: Value) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return f'"{value}"' if isinstance(value, str) else str(value)


def list_column(name: str, index: int) -> str:
    """The table column that holds one element of a list."""
    return f"{name},{index}" if index else name


def _decode_table(text: str) -> list[Row]:
    header, *lines = text[1:-1].strip().split("\n")
    columns = [str(name) for name in _decode(header)]
    rows = []
    for values in filter(None, map(_decode, lines)):
        overflow = [list_column(columns[-1], i + 1) for i in range(len(values) - len(columns))]
        rows.append(dict(zip(columns + overflow, values)))
    return rows


def _encode_table(key: str, rows: list[Row]) -> list[str]:
    """Lines for a table; rows with differing columns are written as flat keys."""
    if not rows:
        return []
    columns = list(rows[0])
    if all(row.keys() == rows[0].keys() for row in rows):
        body = [",".join(encode(row[column]) for column in columns) for row in rows]
        return [key + "={" + ",".join(map(encode, columns)), *body, "}"]
    lists: dict[str, list[str]] = {}
    for number, row in enumerate(rows):
        for column, value in row.items():
            lists.setdefault(f"{key}{number}.{column.split(',')[0]}", []).append(encode(value))
    return [f"{name}={','.join(cells)}" for name, cells in lists.items()]


class Save:
    """A saved game. Entries stay raw text until asked for, so the rest is written back as read."""

    def __init__(self, text: str) -> None:
        self.sections: dict[str, dict[str, str | list[Row]]] = {}
        section: dict[str, str | list[Row]] = {}
        lines = iter(text.split("\n"))
        for line in lines:
            if line.startswith("["):
                section = self.sections.setdefault(line.strip()[1:-1], {})
            elif "=" in line and not line.startswith((";", "#")):
                key, value = (part.strip() for part in line.split("=", 1))
                closer = {"{": "\n}", "$": "$"}.get(value[:1])  # tables and scripts span lines
                while closer and not value.endswith(closer, 1):
                    following = next(lines, None)
                    if following is None:
                        raise FreecivError(f"the file ends inside {key}")
                    value += "\n" + following
                section[key] = value
        if not {"savefile", "game", "map"} <= self.sections.keys():
            raise FreecivError("not a Freeciv save")

    @classmethod
    def read(cls, path: Path) -> Save:
        return cls(path.read_text("utf-8", "surrogateescape"))

    def write(self, path: Path) -> None:
        lines = []
        for name, section in self.sections.items():
            lines += ["", f"[{name}]"]
            for key, value in section.items():
                lines += [f"{key}={value}"] if isinstance(value, str) else _encode_table(key, value)
        path.write_text("\n".join([*lines, ""]), "utf-8", "surrogateescape")

    def copy(self) -> Save:
        return copy.deepcopy(self)

    def values(self, section: str, key: str) -> list[Value]:
        text = self.sections.get(section, {}).get(key)
        if not isinstance(text, str):
            raise FreecivError(f"the save has no {section}.{key}")
        return _decode(text)

    def get(self, section: str, key: str) -> Value:
        return self.values(section, key)[0]

    def put(self, section: str, key: str, value: Value) -> None:
        self.sections[section][key] = encode(value)

    def table(self, section: str, key: str) -> list[Row]:
        """The editable rows of a table, including any stored as flat keys (u0.id=...)."""
        if section not in self.sections:
            raise FreecivError(f"the save has no [{section}]")
        entries = self.sections[section]
        stored = entries.get(key)
        if isinstance(stored, list):
            return stored
        rows = dict(enumerate(_decode_table(stored))) if stored else {}
        flat_key = re.compile(re.escape(key) + r"(\d+)\.(.+)")
        for match in filter(None, map(flat_key.fullmatch, list(entries))):
            for index, value in enumerate(_decode(str(entries.pop(match[0])))):
                rows.setdefault(int(match[1]), {})[list_column(match[2], index)] = value
        table = entries[key] = [rows[number] for number in sorted(rows)]
        return table

    def names(self, kind: str) -> list[str]:
        """The ruleset's "extras", "technology", "improvement" or "activities", in numbering order."""
        return [str(name) for name in self.values("savefile", f"{kind}_vector")]

    def set_settings(self, **settings: Value) -> None:
        rows = self.table("settings", "set")
        rows[:] = [row for row in rows if row["name"] not in settings]
        later: Row = {"gamesetdef": "Changed"} if rows and "gamesetdef" in rows[0] else {}
        rows += [{"name": name, "value": value, "gamestart": value, **later} for name, value in settings.items()]
        self.put("settings", "set_count", len(rows))

    @property
    def turn(self) -> int:
        return int(self.get("game", "turn"))

    def cities(self, player: int = 0) -> list[Row]:
        return self.table(f"player{player}", "c")

    def units(self, player: int = 0) -> list[Row]:
        return self.table(f"player{player}", "u")

    def techs(self) -> set[str]:
        """What the first player knows."""
        done = str(self.table("research", "r")[0]["done"])
        return {name for name, bit in zip(self.names("technology"), done) if bit == "1"}

    @property
    def has_agents(self) -> bool:
        """From 3.1 on, a unit's automation is numbered, and its jobs are actions."""
        return "server_side_agent_list" in self.sections["savefile"]

    def automate(self, unit: Row, on: bool) -> None:
        if self.has_agents:
            agents = self.values("savefile", "server_side_agent_list")
            unit["server_side_agent"] = agents.index("Autosettlers" if on else "None")
        else:
            unit["ai"] = on

    def make_human(self, player: int) -> None:
        """Take a player and its units away from the AI and from automation."""
        for unit in self.units(player):
            self.automate(unit, False)
        entries = self.sections[f"player{player}"]
        flags = [encode(flag) for flag in _decode(str(entries.pop("flags", ""))) if flag != "ai"]
        if flags:  # the server cannot load flags=""
            entries["flags"] = ",".join(flags)


class Map:
    """The tiles of a save, of any topology. A tile is the index native_y * width + native_x."""

    def __init__(self, save: Save) -> None:
        self._entries = save.sections["map"]
        self.width = len(str(self._entries["t0000"])) - 2
        self.height = sum(re.fullmatch(r"t\d{4}", key) is not None for key in self._entries)
        terrain_names = {row["identifier"]: str(row["name"]) for row in save.table("savefile", "terrident")}
        self.terrain = [terrain_names[letter] for letter in "".join(self._rows("t"))]
        self.extras: list[set[str]] = [set() for _ in self.terrain]
        names = save.names("extras")
        self._layers = [names[first:first + 4] for first in range(0, len(names), 4)]
        for number, layer in enumerate(self._layers):
            for digit in re.finditer("[^0]", "".join(self._rows(f"e{number:02}_"))):
                bits = int(digit[0], 16)
                self.extras[digit.start()].update(name for bit, name in enumerate(layer) if bits >> bit & 1)

    def _rows(self, prefix: str) -> list[str]:
        return [str(self._entries[f"{prefix}{y:04}"])[1:-1] for y in range(self.height)]

    def numbers(self, layer: str) -> dict[int, int]:
        """By tile: the id of the city that works it ("worked") or its player ("owner")."""
        cells = (cell for row in self._rows(layer) for cell in row.rstrip(",").split(","))
        return {tile: int(cell) for tile, cell in enumerate(cells) if cell != "-"}

    def tile_of(self, city_or_unit: Row) -> int:
        return int(city_or_unit["y"]) * self.width + int(city_or_unit["x"])

    def store_extras(self, save: Save) -> None:
        """Write edited extras to the map and to the first player's memory of it."""
        for y, known in enumerate(self._rows("k00_")):
            tiles = self.extras[y * self.width:(y + 1) * self.width]
            for number, layer in enumerate(self._layers):
                key = f"e{number:02}_{y:04}"
                row = "".join(f"{sum(1 << bit for bit, name in enumerate(layer) if name in extras):x}"
                              for extras in tiles)
                save.put("map", key, row)
                if f"map_{key}" in save.sections["player0"]:
                    seen = "".join(digit if int(flags, 16) & 1 else "0" for digit, flags in zip(row, known))
                    save.put("player0", f"map_{key}", seen)
