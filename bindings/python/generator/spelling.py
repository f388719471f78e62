"""Names, types and values as Python writes them."""

import keyword
import textwrap

from model import api

ARRAYS = {"uint8_t": "uint8", "int32_t": "int32", "float": "float32"}


def identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def docstring(text: str) -> str:
    """With the newline that ends it; or nothing."""
    return "\n".join(textwrap.wrap('"""' + text.replace('"', '\\"') + '"""', 110)) + "\n" if text else ""


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def is_array(kind: api.Type) -> bool:
    return isinstance(kind, api.List) and isinstance(kind.element, api.Number) and kind.element.c in ARRAYS


def hint(kind: api.Type, given: bool = False) -> str:
    """What is `given` may be of more types than what is returned."""
    return plain_hint(kind, given) + " | None" * getattr(kind, "optional", False)


def plain_hint(kind: api.Type, given: bool) -> str:
    match kind:
        case api.Number():
            return "float" if kind.c in ("float", "double") else "int"
        case api.Flag():
            return "bool"
        case api.Choice():
            return api.pascal(kind.enum)
        case api.Name() | api.Text():
            return "str"
        case api.Bits():
            return f"{'Iterable' if given else 'Set'}[{hint(kind.member)}]"
        case api.ByKind():
            return "str | int | None"
        case api.Tile() | api.Position():
            return type(kind).__name__
        case api.Struct() | api.Handle() | api.Hook():
            return api.pascal(kind.name)
        case api.List(element=api.Number(c=c)) if is_array(kind):
            return "ArrayLike" if given else f"NDArray[numpy.{ARRAYS[c]}]"
        case api.List():
            # A class may have a method called `list`.
            return f"{'Iterable' if given else 'builtins.list'}[{hint(kind.element)}]"
        case api.Amounts():
            return f"{'Mapping' if given else 'dict'}[str, int]"
    raise LookupError(f"nothing spells {kind}")


def literal(kind: api.Type, raw: object, whole: api.Api) -> str:
    """The value that C holds so. For a name that is not none it takes the rules, so there is no answer."""
    if raw in (-1, (-1, -1)) and (getattr(kind, "optional", False) or isinstance(kind, api.Bits)):
        return "None"
    match kind:
        case api.Flag():
            return str(bool(raw))
        case api.Choice():
            return next(f'"{name}"' for name, number in whole.enums[kind.enum].members.items() if number == raw)
        case api.Bits() if not raw:
            return "frozenset()"
        case api.ByKind() | api.Name(optional=True):
            return "None"
        case api.Name() | api.Bits():
            return ""
    return repr(raw)
