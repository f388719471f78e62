"""Each type of the model in C#, and the expressions that carry its values to C and back.

Those that deal with names expect a `Lexicon` called `_names`.
"""

from model import api
from model.header import Variable

from .spelling import flags_name, type_name

NUMBERS = {"void": "void", "char": "byte", "uint8_t": "byte", "int32_t": "int", "int64_t": "long",
           "uint64_t": "ulong", "float": "float", "double": "double"}
# What is not generated.
BY_HAND = NUMBERS | {"tile": "Tile", "position": "Position", "status": "Status", "amount": "RawAmount"}


def c_type(whole: api.Api, one: Variable) -> str:
    if one.base in whole.header.handles or one.base in whole.header.hooks:
        return "IntPtr" + "*" * (one.stars - 1)
    if one.base == "void" and one.stars:
        return "IntPtr"
    return BY_HAND.get(one.base, f"reeve_{one.base}") + "*" * one.stars


def held_as(kind: api.Type) -> str:
    """The type in which C holds a value, or each element of a list."""
    match kind:
        case api.List():
            return held_as(kind.element)
        case api.Amounts():
            return "RawAmount"
        case api.Struct():
            return f"reeve_{kind.name}"
        case api.Handle() | api.Hook() | api.Text():
            return "IntPtr"
        case api.Tile() | api.Position():
            return type(kind).__name__
    return NUMBERS[kind.c]


def is_optional(kind: api.Type) -> bool:
    return getattr(kind, "optional", False)


def type_of(kind: api.Type) -> str:
    """What the user sees; of a list, each element."""
    match kind:
        case api.List():
            return type_of(kind.element)
        case api.Amounts():
            return "Amount"
        case api.Bits(member=api.Choice(enum=enum)):
            name = flags_name(enum)
        case api.Bits():
            name = "NameSet" if isinstance(kind.member, api.Name) else "IndexSet"
        case api.Flag():
            name = "bool"
        case api.Choice():
            name = type_name(kind.enum)
        case api.Name() | api.Text():
            name = "string"
        case api.ByKind():
            name = "Detail"
        case api.Struct() | api.Handle() | api.Hook():
            name = type_name(kind.name)
        case _:
            name = held_as(kind)
    return name + "?" * is_optional(kind)


def table(name: api.Name) -> str:
    return f"Table.{api.pascal(name.table)}"


def to_c(kind: api.Type, value: str) -> str:
    optional = is_optional(kind)
    match kind:
        case api.Number():
            return f"({value} ?? -1)" if optional else value
        case api.Flag():
            return f"({held_as(kind)})({value} is null ? -1 : {value}.Value ? 1 : 0)" if optional else \
                f"({held_as(kind)})({value} ? 1 : 0)"
        case api.Choice():
            return f"(({held_as(kind)}?){value} ?? -1)" if optional else f"({held_as(kind)}){value}"
        case api.Name():
            return f"_names.{'IndexOrNone' if optional else 'Index'}({table(kind)}, {value})"
        case api.Bits(member=api.Name() as member):
            return f"({held_as(kind)})_names.Bits({table(member)}, {value})"
        case api.Bits():
            return f"({held_as(kind)}){value}" + ".Bits" * isinstance(kind.member, api.Number)
        case api.Tile():
            return f"({value} ?? new Tile(-1, -1))" if optional else value
        case api.Position():
            return value
        case api.Struct():
            return f"{held_as(kind)}.From({value}, _names)"
        case api.Amounts():
            return f"new RawAmount({to_c(kind.key, f'{value}.Name')}, {value}.Count)"
        case api.List():
            return to_c(kind.element, value)
    raise LookupError(f"no expression gives C a {kind}")


def from_c(kind: api.Type, raw: str) -> str:
    none = "-1"
    match kind:
        case api.Number() | api.Position():
            value = raw
        case api.Tile():
            value, none = raw, "new Tile(-1, -1)"
        case api.Flag():
            value = f"{raw} != 0"
        case api.Choice():
            value = f"({type_name(kind.enum)}){raw}"
        case api.Name():
            value = f"_names.Name({table(kind)}, {raw})"
        case api.Bits(member=api.Name() as member):
            return f"_names.Set({table(member)}, {unsigned(kind, raw)})"
        case api.Bits(member=api.Choice()):
            return f"({type_of(kind)}){unsigned(kind, raw)}"
        case api.Bits():
            return f"new IndexSet({unsigned(kind, raw)})"
        case api.Struct():
            return f"{raw}.Read(_names)"
        case api.Amounts():
            return f"new Amount({from_c(kind.key, f'{raw}.Index')}, {raw}.Count)"
        case api.List():
            return from_c(kind.element, raw)
        case _:
            raise LookupError(f"no expression reads a {kind}")
    return f"({raw} == {none} ? default({type_of(kind)}) : {value})" if is_optional(kind) else value


def unsigned(kind: api.Bits, raw: str) -> str:
    return f"(uint){raw}" if kind.c == "int32_t" else f"(ulong){raw}"


def conversion(source: str, expression: str) -> str:
    """The last arguments of a function that converts each `_one` of a list. There are none for a plain copy."""
    if expression == "_one":
        return ""
    return f", _names, static ({source} _one, Lexicon _names) => {expression}"


def stride(kind: api.List | api.Amounts) -> str:
    return str(kind.stride) if isinstance(kind, api.List) else f"sizeof({held_as(kind)})"


def constant(kind: api.Type, value: float | tuple[float, float]) -> str:
    """What C has as this value. It is `default` wherever that means the same."""
    if value == (-1, -1) or value == -1:
        if is_optional(kind) or isinstance(kind, api.ByKind):
            return "default"
    elif value in (0, (0, 0)) and not is_optional(kind):
        return "default"
    if isinstance(value, tuple):
        return f"new {held_as(kind)}{value}"
    if isinstance(kind, api.Flag):
        return "true" if value else "false"
    return f"unchecked(({type_of(kind).removesuffix('?')})({value}))"


def hides_default(kind: api.Type, default: float | tuple[float, float] | None) -> bool:
    """Whether it is a set whose default no constant can spell, so that null must stand for that."""
    return isinstance(kind, api.Bits) and not isinstance(kind.member, api.Choice) and bool(default)


def set_or_default(kind: api.Type, value: str, default: float | tuple[float, float] | None) -> str:
    return f"({value} is null ? unchecked(({held_as(kind)})({default})) : {to_c(kind, f'{value}.Value')})"
