"""The signature and the body of one method."""

import textwrap

from model import api

from .codecs import Codecs
from .spelling import Types, identifier, literal

MANY = (api.List, api.Amounts, api.Text)


class MethodWriter:
    """`owner` is the name of its class, or "" for a function."""

    def __init__(self, method: api.Method, owner: str, types: Types, codecs: Codecs) -> None:
        self.method, self.owner, self.types, self.codecs = method, owner, types, codecs
        self.parameters = {one.name: one for one in method.parameters}
        self.constructs = bool(owner) and method.name == "create"

    def whole(self) -> str:
        body = textwrap.indent("\n".join(self.statements()), "    ")
        start = "super();\n  " if self.constructs else "return "
        return f"{self.signature()} {{\n  {start}calling((call) => {{\n{body}\n  }});\n}}\n"

    def signature(self) -> str:
        listed = ", ".join(f"{identifier(one.name)}{'?' * (one.default is not None)}: {self.types.given(one.type)}"
                           for one in self.method.parameters)
        if self.constructs:
            return f"constructor({listed})"
        before = "export function " if not self.owner else "static " * self.method.static
        return f"{before}{api.camel(self.method.name)}({listed}): {self.result_type()}"

    def result_type(self) -> str:
        words = {api.camel(one.name): "Grid" if one.type == api.Struct("grid") else self.types.returned(one.type)
                 for one in self.method.results}
        return one_or_object(words) if words else "void"

    def statements(self) -> list[str]:
        method = self.method
        arguments = [self.argument(slot, one.c_type) for slot, one in zip(method.slots, method.function.parameters)]
        listed = "".join(f"  {one},\n" for one in arguments if one)
        buffers = "".join(f", {identifier(one.name)}" for one in method.results if isinstance(one.type, MANY))
        lines = [f"const {identifier(one.name)} = {self.room(one)};" for one in method.results]
        lines.append(f'call.run("reeve_{method.function.name}", () => [\n{listed}]{buffers});')
        if not method.static and any(isinstance(one.type, api.Hook) for one in method.parameters):
            lines.append("call.keepHooks(this);")
        if method.renumbers:
            lines.append("call.renumber(this);")
        if method.results:
            values = one_or_object({api.camel(one.name): self.value(one) for one in method.results})
            lines.append(f"{'' if self.constructs else 'return '}{values};")
        return lines

    def room(self, result: api.Result) -> str:
        """Where C puts a result."""
        if isinstance(result.type, api.Handle):
            return "call.allocate(4)"
        codec = self.codecs.of(result.type)
        if not isinstance(result.type, MANY):
            return f"call.allocate({codec}.size)"
        if not result.room:
            return f"new Buffer(call, {codec})"
        limit = self.parameters[result.room]
        size = f"{self.input(limit, '')}[1]" if isinstance(limit.type, api.List) else self.input(limit, "int32_t")
        return f"new Buffer(call, {codec}, Number({size}))"

    def value(self, result: api.Result) -> str:
        kind, name = result.type, identifier(result.name)
        if isinstance(kind, api.Handle):
            blank = "this" if self.constructs else f"blank({api.pascal(kind.name)})"
            return f'call.adopt({blank}, "{api.pascal(kind.name)}", {name})'
        if isinstance(kind, MANY):
            return f"{name}.read()"
        read = f"{self.codecs.of(kind)}.read(call, {name})"
        return f"new Grid({read})" if kind == api.Struct("grid") else read

    def argument(self, slot: api.Slot, c: str) -> str:
        match slot.role:
            case "self" if self.owner == "grid":
                return f'call.put({self.codecs.of(api.Struct("grid"))}, this, "the grid")'
            case "self":
                return f'call.handle(this, "{api.pascal(self.owner)}", "this")'
            case "fixed" | "size":
                return literal(slot.value, c)
            case "input":
                pair = isinstance(self.parameters[slot.of].type, api.List | api.Amounts | api.Hook)
                return "..." * pair + self.input(self.parameters[slot.of], c)
            case "length" | "context":
                return ""  # The second of the input's pair.
            case "output":
                many = any(one.name == slot.of and isinstance(one.type, MANY) for one in self.method.results)
                return identifier(slot.of) + ".at" * many
            case "capacity" | "count":
                return f"{identifier(slot.of)}.{'capacity' if slot.role == 'capacity' else 'countAt'}"

    def input(self, parameter: api.Parameter, c: str) -> str:
        kind, name = parameter.type, identifier(parameter.name)
        given = self.given(kind, name)
        if isinstance(kind, api.SCALARS):
            if parameter.default is None:
                return given
            return f"({name} === undefined ? {literal(parameter.default, c)} : {given})"
        if isinstance(kind, api.Hook) or not getattr(kind, "optional", False):
            return given
        none = f"[0, {kind.count_of_none}]" if isinstance(kind, api.List | api.Amounts) else "0"
        return f"({name} == null ? {none} : {given})"

    def given(self, kind: api.Type, name: str) -> str:
        value_and_what = f'{name}, "{name}"'
        if isinstance(kind, api.Handle):
            return f'call.handle({name}, "{api.pascal(kind.name)}", "{name}")'
        if isinstance(kind, api.Hook):
            return f'call.hook("{kind.name}", {value_and_what})'
        if isinstance(kind, api.SCALARS):
            return f"{self.codecs.of(kind)}.toC(call, {value_and_what})"
        if isinstance(kind, MANY):
            return f"{self.codecs.of(kind)}.pass(call, {value_and_what})" + "[0]" * isinstance(kind, api.Text)
        # WebAssembly passes a struct by its address, even where C has it by value.
        return f"call.put({self.codecs.of(kind)}, {value_and_what})"


def one_or_object(parts: dict[str, str]) -> str:
    """Several results come as an object."""
    if len(parts) == 1:
        return next(iter(parts.values()))
    return "{ " + ", ".join(f"{name}: {part}" for name, part in parts.items()) + " }"
