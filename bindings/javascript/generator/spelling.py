"""How TypeScript spells the model's names, types and comments."""

import re
import textwrap

from model import api

TYPED_ARRAYS = {"uint8_t": "Uint8Array", "int32_t": "Int32Array", "float": "Float32Array", "double": "Float64Array"}
# JavaScript's words that C could use as names, and those of the generated code.
RESERVED = set("arguments ask await call codecs context debugger eval extends finally function implements import in "
               "instanceof interface let package super var with yield".split())


def identifier(name: str) -> str:
    word = api.camel(name)
    return word + "_" * (word in RESERVED)


def literal(value: int, c: str) -> str:
    """WebAssembly takes a 64-bit number as a bigint."""
    return f"{value}n" if c.endswith("64_t") else str(value)


def comment(doc: str, indent: str = "") -> str:
    doc = re.sub(r"\bnone\b", "null", doc).replace("*/", "* /")
    lines = textwrap.wrap(doc, 110 - len(indent))
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return f"{indent}/**\n" + "".join(f"{indent} * {line}\n" for line in lines) + f"{indent} */\n"


def struct_name(name: str) -> str:
    """`Grid` is the class that has these fields and methods too."""
    return "GridFields" if name == "grid" else api.pascal(name)


def typed_array(kind: api.List) -> str | None:
    return TYPED_ARRAYS.get(kind.element.c) if isinstance(kind.element, api.Number) else None


class Types:
    """`prefix` is the namespace of types.ts, in the module that is being written."""

    def __init__(self, whole: api.Api, prefix: str = "") -> None:
        self.whole, self.prefix = whole, prefix

    def given(self, kind: api.Type) -> str:
        """What the user may pass."""
        match kind:
            case api.Struct() if self.whole.structs[kind.name].initialised:
                word = f"Partial<{self.prefix}{struct_name(kind.name)}>"
            case api.List() if typed_array(kind):
                word = f"{typed_array(kind)} | readonly number[]"
            case api.List():
                word = f"readonly ({self.given(kind.element)})[]"
            case api.Bits():
                word = f"readonly {self.given(kind.member)}[]"
            case _:
                word = self.never_null(kind)
        return word + " | null" * getattr(kind, "optional", False)

    def returned(self, kind: api.Type) -> str:
        """What the user gets."""
        always = isinstance(kind, api.List | api.Amounts | api.Struct | api.Handle)
        return self.never_null(kind) + " | null" * (getattr(kind, "optional", False) and not always)

    def never_null(self, kind: api.Type) -> str:
        match kind:
            case api.Number():
                return "bigint" if kind.c == "uint64_t" else "number"
            case api.Flag():
                return "boolean"
            case api.Name() | api.Text():
                return "string"
            case api.ByKind():
                return "string | number | null"
            case api.Choice():
                return self.prefix + api.pascal(kind.enum)
            case api.Bits():
                return f"{self.returned(kind.member)}[]"
            case api.List():
                return typed_array(kind) or f"({self.returned(kind.element)})[]"
            case api.Handle():
                return api.pascal(kind.name)
            case api.Struct() | api.Hook():
                return self.prefix + struct_name(kind.name)
            case api.Tile() | api.Position() | api.Amounts():
                return self.prefix + type(kind).__name__
