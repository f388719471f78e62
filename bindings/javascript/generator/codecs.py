"""codecs.ts: for each type that is used, the object that carries its values to C and back."""

from dataclasses import replace

from model import api

from .spelling import struct_name, typed_array

START = """import * as lists from "./lists.js";
import * as scalars from "./scalars.js";
import * as structs from "./structs.js";
import type * as types from "./types.js";
import { enums } from "./types.js";

"""


def cell(c: str) -> str:
    return f"scalars.cells.{c.removesuffix('_t')}"


class Codecs:
    def __init__(self, whole: api.Api) -> None:
        self.whole = whole
        self.names: dict[str, str] = {}  # By the expression that makes each, those that it uses before it.

    def of(self, kind: api.Type) -> str:
        """Its name outside codecs.ts."""
        return f"codecs.{self.named(kind)}"

    def named(self, kind: api.Type) -> str:
        return self.keep(type(kind).__name__, self.expression(kind))

    def keep(self, word: str, expression: str) -> str:
        return self.names.setdefault(expression, f"{word.lower()}{len(self.names)}")

    def expression(self, kind: api.Type) -> str:
        match kind:
            case api.Number() | api.Flag() | api.Choice() | api.Name() if kind.optional:
                return f"scalars.optional({self.named(replace(kind, optional=False))})"
            case api.Number():
                maker = {"uint64_t": "big", "float": "real", "double": "real"}.get(kind.c, "whole")
                return f"scalars.{maker}({cell(kind.c)})"
            case api.Flag():
                return f"scalars.flag({cell(kind.c)})"
            case api.Choice():
                return f"scalars.choice({cell(kind.c)}, enums.{api.camel(kind.enum)})"
            case api.Name():
                return f"scalars.name({cell(kind.c)}, enums.table.{kind.table})"
            case api.Bits():
                return f"scalars.bits({cell(kind.c)}, {self.named(kind.member)})"
            case api.Tile():
                return "structs.optionalTile" if kind.optional else "structs.tile"
            case api.Position():
                return "structs.position"
            case api.Text():
                return "lists.text"
            case api.Struct():
                return self.struct(self.whole.structs[kind.name])
            case api.Amounts():
                return f"lists.amounts({self.named(kind.key)}, {self.named(api.Number('int32_t'))})"
            case api.List(element=api.Text()):
                return "lists.texts"
            case api.List() if typed_array(kind):
                return f"lists.numbers({self.named(kind.element)}, {typed_array(kind)})"
            case api.List():
                return f"lists.list({self.named(kind.element)}, {kind.stride})"
        raise TypeError(f"{kind} has no codec of its own")

    def field(self, layout: api.Layout, field: api.Field) -> str:
        if not isinstance(field.type, api.ByKind):
            return self.named(field.type)
        kind = next(one for one in layout.fields if one.name == "kind")
        cases = ", ".join(f"{case}: {self.named(replace(meaning, optional=True))}"
                          for case, meaning in field.type.cases.items())
        otherwise = self.named(api.Number(field.type.c, optional=True))
        return self.keep("kinds", f"structs.byKind({self.named(kind.type)}, {kind.offset - field.offset}, "
                                  f"{{ {cases} }}, {otherwise})")

    def struct(self, layout: api.Layout) -> str:
        """Reading is spelt out, since a literal is several times quicker to make than an object filled by a loop."""
        fields = [(api.camel(one.name), self.field(layout, one), one.offset) for one in layout.fields]
        places = "".join(f"    {name}: [{codec}, {offset}],\n" for name, codec, offset in fields)
        reads = "".join(f"    {name}: {codec}.read(call, at + {offset}),\n" for name, codec, offset in fields)
        init = f'"reeve_{layout.c_name}_init"' if layout.initialised else "null"
        return (f"structs.struct<types.{struct_name(layout.name)}>({{\n"
                f"  size: {layout.size}, sized: {str(layout.sized).lower()}, init: {init},\n"
                f"  fields: {{\n{places}  }},\n  read: (call, at) => ({{\n{reads}  }}),\n}})")

    def module(self) -> str:
        return START + "".join(f"export const {name} = {expression};\n" for expression, name in self.names.items())
