"""The names in a set of rules. They are copied out whole, since a hook needs them and cannot call its world."""

import ctypes
import difflib
from typing import Any

from . import _c
from ._errors import ReeveError, failure, wrong_type
from ._types import ENUMS

TABLES = {number: name.replace("_", " ") for name, number in ENUMS["table"].items()}


def number_from(function: Any, *arguments: Any) -> int:
    out = ctypes.c_int32()
    if status := function(*arguments, ctypes.byref(out)):
        raise failure(status)
    return out.value


def name_at(rules: int, table: int, index: int) -> str:
    name = ctypes.create_string_buffer(number_from(_c.rules_name, rules, table, index, None, 0))
    number_from(_c.rules_name, rules, table, index, name, len(name))
    return name.value.decode()


class Names:
    def __init__(self) -> None:
        self.lists: dict[int, list[str]] = {}
        self.indexes: dict[int, dict[str, int]] = {}

    def read_rules(self, rules: int) -> None:
        for table in TABLES:
            count = number_from(_c.rules_count, rules, table)
            self.lists[table] = [name_at(rules, table, index) for index in range(count)]
            self.indexes[table] = {name: index for index, name in enumerate(self.lists[table])}

    def read_world(self, world: int) -> None:
        rules = ctypes.c_void_p()
        if status := _c.world_rules(world, ctypes.byref(rules)):
            raise failure(status)
        try:
            self.read_rules(rules.value or 0)
        finally:
            _c.destroy(rules)

    def lack(self, table: int, name: object, what: str) -> Exception:
        if not isinstance(name, str):
            return wrong_type(what, f"the name of one of the rules' {TABLES[table]}", name)
        hint = "".join(f'; did you mean "{near}"?' for near in difflib.get_close_matches(name, self.lists[table], 1))
        return ReeveError("not_found", f'{what}: the rules have no "{name}" among their {TABLES[table]}{hint}')


# Of a call that is given no rules.
NO_NAMES = Names()
