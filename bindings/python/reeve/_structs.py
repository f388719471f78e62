"""Structs, as dataclasses."""

import dataclasses
import operator
import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

from ._errors import wrong_type
from ._names import Names
from ._scalars import Codec


class Member(NamedTuple):
    name: str
    offset: int
    codec: Codec
    default: object  # As C has it; None if it cannot be left out.


def layout_of(size: int, sized: bool, members: list[Member]) -> struct.Struct:
    codes = "=" + "i" * sized
    for member in members:
        codes += f"{member.offset - struct.calcsize(codes)}x{member.codec.code}"
    return struct.Struct(f"{codes}{size - struct.calcsize(codes)}x")


def record(kind: Any, size: int, sized: bool, *members: Member) -> Codec:
    """One that is `sized` begins with its size."""
    layout = layout_of(size, sized, list(members))
    start = [size] * sized
    values_of = operator.attrgetter(*(member.name for member in members))
    # Most fields of most structs are left at their defaults, and those need no work.
    inward = [(dataclasses.MISSING if member.default is None else field.default, member.default, member.codec.to_c,
               f"{kind.__name__}.{member.name}")
              for field, member in zip(dataclasses.fields(kind), members)]
    outward = [(member.name, member.codec.from_c) for member in members]

    def to_c(value: Any, what: str, names: Names) -> bytes:
        if not isinstance(value, kind):
            raise wrong_type(what, f"a reeve.{kind.__name__}", value)
        return layout.pack(*start, *[raw if given is default else convert(given, field, names)
                                     for given, (default, raw, convert, field) in zip(values_of(value), inward)])

    def from_c(raw: bytes, names: Names) -> Any:
        return kind(**{name: convert(one, names) for one, (name, convert) in zip(layout.unpack(raw)[sized:], outward)})
    return Codec(f"{size}s", to_c, from_c)


def by_kind(offset: int, members: Mapping[str, int], cases: Mapping[str, Codec], otherwise: Codec) -> Codec:
    """A struct in which the type of a field goes by its `kind`, which lies at that offset."""
    by_number = {members[kind]: codec for kind, codec in cases.items()}

    def to_c(value: Any, what: str, names: Names) -> Any:
        return cases.get(str(getattr(value, "kind", "")), otherwise).to_c(value, what, names)

    def from_c(raw: bytes, names: Names) -> Any:
        return by_number.get(struct.unpack_from("i", raw, offset)[0], otherwise).from_c(raw, names)
    return Codec(otherwise.code, to_c, from_c)
