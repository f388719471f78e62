"""Numbers, flags, enums, names, sets and tiles: all that is one field of a struct."""

import numbers
import operator
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy

from ._errors import wrong_type, wrong_value
from ._names import Names


class Codec(NamedTuple):
    """Carries the values of one type to C and back, as what the module `struct` packs under `code`."""
    code: str
    to_c: Callable[[Any, str, Names], Any]  # The text names the value in an error.
    from_c: Callable[[Any, Names], Any]


def as_it_is(raw: Any, _names: Names) -> Any:
    return raw


def whole(code: str) -> Codec:
    width = 8 * struct.calcsize(code)
    least, most = (0, 2**width - 1) if code.isupper() else (-2**(width - 1), 2**(width - 1) - 1)

    def to_c(value: Any, what: str, _names: Names) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            raise wrong_type(what, "a whole number", value) from None
        if not least <= number <= most:
            raise wrong_value(what, f"from {least} to {most}", value)
        return number
    return Codec(code, to_c, as_it_is)


def real(code: str) -> Codec:
    def to_c(value: Any, what: str, _names: Names) -> float:
        if not isinstance(value, numbers.Real):
            raise wrong_type(what, "a number", value)
        return float(value)
    return Codec(code, to_c, as_it_is)


def flag(code: str) -> Codec:
    def to_c(value: Any, what: str, _names: Names) -> int:
        if not isinstance(value, (bool, numpy.bool_)):
            raise wrong_type(what, "True or False", value)
        return int(value)
    return Codec(code, to_c, lambda raw, _: raw != 0)


def choice(code: str, members: Mapping[str, int]) -> Codec:
    by_number = {number: member for member, number in members.items()}

    def to_c(value: Any, what: str, _names: Names) -> int:
        if isinstance(value, str) and value in members:
            return members[value]
        error = wrong_value if isinstance(value, str) else wrong_type
        raise error(what, "one of " + ", ".join(f'"{member}"' for member in members), value)
    return Codec(code, to_c, lambda raw, _: by_number[raw])


def name(code: str, table: int) -> Codec:
    def to_c(value: Any, what: str, names: Names) -> int:
        try:
            return names.indexes[table][value]
        except (KeyError, TypeError):
            raise names.lack(table, value, what) from None
    return Codec(code, to_c, lambda raw, names: names.lists[table][raw])


def optional(some: Codec, none: object = -1) -> Codec:
    code, to_c, from_c = some
    return Codec(code, lambda value, what, names: none if value is None else to_c(value, what, names),
                 lambda raw, names: None if raw == none else from_c(raw, names))


def elements(value: Any, what: str, wanted: str) -> Iterable[Any]:
    """A text would pass for its letters, and a mapping for its keys."""
    if isinstance(value, (str, Mapping)) or not isinstance(value, Iterable):
        raise wrong_type(what, wanted, value)
    return value


def bits(code: str, member: Codec) -> Codec:
    """A set, which C holds as a bit for each member."""
    width = 8 * struct.calcsize(code) - code.islower()

    def to_c(value: Any, what: str, names: Names) -> int:
        raw = 0
        for one in elements(value, what, "a set"):
            place = member.to_c(one, what, names)
            if not 0 <= place < width:
                raise wrong_value(f"each of {what}", f"from 0 to {width - 1}", one)
            raw |= 1 << place
        return raw

    def from_c(raw: int, names: Names) -> frozenset[Any]:
        return frozenset([member.from_c(place, names) for place in range(raw.bit_length()) if raw >> place & 1])
    return Codec(code, to_c, from_c)


def pair(code: str, wanted: str) -> Codec:
    layout = struct.Struct(2 * code)

    def to_c(value: Any, what: str, _names: Names) -> bytes:
        try:
            return layout.pack(*value)
        except (struct.error, TypeError):
            raise wrong_type(what, wanted, value) from None
    return Codec(f"{layout.size}s", to_c, lambda raw, _: layout.unpack(raw))


TILE = pair("i", "a tile, which is two whole numbers")
OPTIONAL_TILE = optional(TILE, struct.pack("ii", -1, -1))
POSITION = pair("d", "a position, which is two numbers")
