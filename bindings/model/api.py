"""The API as every binding offers it. `build.py` makes it, and each language's generator reads it.

Names are in snake_case, with no prefix. A struct has the same layout on all 64-bit systems and in WebAssembly.
"""

from dataclasses import dataclass, field
from typing import Literal

from .header import Header, Signature

# Types: what a value is to the user, and how C holds it.


@dataclass(frozen=True)
class Number:
    c: str
    optional: bool = False  # None is -1. So it is for the other types.


@dataclass(frozen=True)
class Flag:
    c: str
    optional: bool = False


@dataclass(frozen=True)
class Choice:
    c: str
    enum: str
    optional: bool = False


@dataclass(frozen=True)
class Name:
    """An index into a table of the rules, which is a member of the enum `table`."""
    c: str
    table: str
    optional: bool = False


@dataclass(frozen=True)
class Bits:
    """A set, with a bit for each member."""
    c: str
    member: Number | Choice | Name


@dataclass(frozen=True)
class ByKind:
    """A field whose type goes by its struct's `kind`. For a kind that is not listed it is an optional number."""
    c: str
    cases: dict[str, Choice | Name]


@dataclass(frozen=True)
class Tile:
    optional: bool = False  # None is -1,-1 in a struct, and null where a function takes a pointer.


@dataclass(frozen=True)
class Position:
    pass


@dataclass(frozen=True)
class Text:
    pass


@dataclass(frozen=True)
class Struct:
    name: str
    optional: bool = False  # None is null, for the defaults.


@dataclass(frozen=True)
class Handle:
    """One that a hook is given is only lent until it returns."""
    name: str
    optional: bool = False


@dataclass(frozen=True)
class Hook:
    """C takes the function, and then a context."""
    name: str
    optional: bool = True


Scalar = Number | Flag | Choice | Name | Bits | ByKind
SCALARS = (Number, Flag, Choice, Name, Bits, ByKind)


@dataclass(frozen=True)
class List:
    element: Number | Name | Tile | Position | Text | Struct
    stride: int  # Bytes between elements, zeros after a shorter one; 0 for texts, which are pointers.
    optional: bool = False  # None is null, with the count below.
    count_of_none: int = 0
    layer: bool = False  # It has a number for each tile of its owner's grid, row by row.


@dataclass(frozen=True)
class Amounts:
    """A mapping from names to counts, which C holds as a list of `reeve_amount`."""
    key: Name
    optional: bool = False
    count_of_none: int = 0


Type = Scalar | Tile | Position | Text | Struct | Handle | Hook | List | Amounts


@dataclass(frozen=True)
class Enum:
    name: str
    members: dict[str, int]
    doc: str


@dataclass(frozen=True)
class Field:
    name: str
    type: Scalar | Tile | Position
    offset: int
    default: float | tuple[float, float]  # As C has it. A `Name` that the user leaves out is given this.
    doc: str


@dataclass(frozen=True)
class Layout:
    """A struct. One that is `sized` begins with its size as an int32, which is not among its fields."""
    name: str
    c_name: str
    fields: tuple[Field, ...]
    size: int
    sized: bool
    initialised: bool  # Whether C has defaults for it. To change one of the others, get it first.
    doc: str


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    default: int | None = None  # As C has it, if it may be left out. For what is optional, -1 is none.


@dataclass(frozen=True)
class Result:
    """For a list, an amounts or a text, try a buffer, and on `short_buffer` call again with the count."""
    name: str
    type: Type
    room: str = ""  # If given: the buffer has this parameter's value or length, and one call fills it.


@dataclass(frozen=True)
class Slot:
    """One argument of the C function.

    self      the handle, or a pointer to the grid     fixed      `value`
    input     a parameter, by value or by pointer      length     of that parameter, which is a list
    context   for that parameter, which is a hook      output     where that result goes
    capacity  of that result's buffer                  size       `value`: the size of that result's struct
    count     where that result's length goes
    """
    role: Literal["self", "fixed", "input", "length", "context", "output", "capacity", "size", "count"]
    of: str = ""
    value: int = 0


@dataclass(frozen=True)
class Method:
    """`create` is its class's constructor. Any other that has no `self` and returns its class is a factory."""
    name: str
    function: Signature
    parameters: tuple[Parameter, ...]
    results: tuple[Result, ...]
    slots: tuple[Slot, ...]  # One for each of `function.parameters`.
    doc: str
    renumbers: bool = False  # Afterwards the names of the rules must be read again.

    @property
    def static(self) -> bool:
        return not self.slots or self.slots[0].role != "self"


@dataclass(frozen=True)
class Callback:
    """A hook as the user writes it. Its slots are `context`, `input`, `length`, and `output` for a result that is
    written: amounts of yields, into an array of int32 by index."""
    name: str
    function: Signature
    parameters: tuple[Parameter, ...]
    result: Type
    slots: tuple[Slot, ...]
    failure: int  # What to tell C once the user's function has thrown.
    doc: str


@dataclass
class Class:
    """A handle, or the struct `grid`.

    Names in the methods of `rules` are its own, those of `crafter` are of the rules that it was made with, and
    those of `world` and of its hooks are of what `world_rules` gives. A hook cannot call its own world, so read
    them beforehand. A world or an evolution must keep its hooks alive. A `search` reads its last map later on.
    """
    name: str
    doc: str
    methods: list[Method] = field(default_factory=list)


@dataclass
class Api:
    header: Header
    constants: dict[str, int] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Layout] = field(default_factory=dict)  # All but tile, position and amount.
    callbacks: dict[str, Callback] = field(default_factory=dict)
    classes: dict[str, Class] = field(default_factory=dict)
    functions: list[Method] = field(default_factory=list)  # All but version, message and destroy.

    def methods(self) -> list[Method]:
        return [method for owner in self.classes.values() for method in owner.methods] + self.functions


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]
