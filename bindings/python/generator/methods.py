"""The signature and the body of one method."""

from model import api

from .codecs import Codecs
from .spelling import docstring, hint, identifier, indented, literal

MANY = (api.List, api.Amounts, api.Text)


def is_layer(kind: api.Type) -> bool:
    return isinstance(kind, api.List) and kind.layer


class MethodWriter:
    """`owner` is the name of its class, or "" for a function. Each value that C takes is a local that begins `c_`."""

    def __init__(self, method: api.Method, owner: str, codecs: Codecs) -> None:
        self.method, self.owner, self.codecs = method, owner, codecs
        self.constructs = bool(owner) and method.name == "create"
        self.factory = bool(owner) and method.static and not self.constructs
        self.types = {one.name: one.type for one in method.parameters} | {one.name: one.type for one in method.results}
        self.c_parameters = {slot.of or "self": one for slot, one in zip(method.slots, method.function.parameters)
                             if slot.role in ("self", "input")}

    def whole(self) -> str:
        body = docstring(self.method.doc) + "with Call() as call:\n" + indented("\n".join(self.statements()))
        return f"{self.signature()}\n{indented(body)}\n"

    def signature(self) -> str:
        listed = ["cls" if self.factory else "self"] * bool(self.owner)
        for one in self.method.parameters:
            default = "" if one.default is None else literal(one.type, one.default, self.codecs.whole)
            kind = hint(one.type, given=True).removesuffix(" | None") + " | None" if default == "None" \
                else hint(one.type, given=True)
            listed.append(f"{identifier(one.name)}: {kind}{f' = {default}' if default else ''}")
        name = "__init__" if self.constructs else identifier(self.method.name)
        return "@classmethod\n" * self.factory + f"def {name}({', '.join(listed)}) -> {self.result_type()}:"

    def result_type(self) -> str:
        hints = [hint(one.type) for one in self.method.results]
        if self.constructs or self.factory or not hints:
            return "Self" if self.factory else "None"
        return hints[0] if len(hints) == 1 else f"tuple[{', '.join(hints)}]"

    def statements(self) -> list[str]:
        method = self.method
        # Handles come first, since the other values need their names.
        parameters = sorted(method.parameters, key=lambda one: not isinstance(one.type, api.Handle))
        lines = [] if method.static else [f"c_self = {self.own()}"]
        lines += [f"c_{one.name} = {self.input(one)}" for one in parameters]
        lines += [f"c_{one.name} = {self.room(one)}" for one in method.results]
        growing = [f"growing=c_{one.name}" for one in method.results if isinstance(one.type, MANY) and not one.room]
        arguments = [f"_c.{method.function.name}", *map(self.argument, method.slots), *growing]
        lines.append(f"call.run({', '.join(arguments)})")
        if not method.static and any(isinstance(one.type, api.Hook) for one in parameters):
            lines.append("call.keep_hooks()")
        if self.owner == "search" and any(one.type == api.Handle("map") for one in parameters):
            lines.append("call.keep_map()")
        if method.renumbers:
            lines.append("call.renumber()")
        values = ", ".join(map(self.value, method.results))
        if self.constructs or not values:
            return lines + [values] * bool(values)
        return lines + [f"result: {self.result_type()} = {values}", "return result"]

    def own(self) -> str:
        if self.owner == "grid":
            return f'{self.codecs.of(api.Struct("grid"))}.to_c(self, "the grid", call.names)'
        return f'call.handle(self, {api.pascal(self.owner)}, "self", {not self.c_parameters["self"].const})'

    def input(self, parameter: api.Parameter) -> str:
        kind, name = parameter.type, identifier(parameter.name)
        if isinstance(kind, api.Hook):
            return f'call.hook({name}, "{name}", "{kind.name}", _{kind.name})'
        if isinstance(kind, api.Handle):
            changes = not self.c_parameters[parameter.name].const
            given = f'call.handle({name}, {api.pascal(kind.name)}, "{name}", {changes})'
        else:
            value = f'_lists.layer({name}, "{name}", {self.shape()})' if is_layer(kind) else name
            given = f'{self.codecs.of(kind)}.to_c({value}, "{name}", call.names)'
        if isinstance(kind, api.Tile | api.Position) and not self.c_parameters[parameter.name].stars:
            return f"_library.{type(kind).__name__}.from_buffer_copy({given})"
        if isinstance(kind, api.Bits) and parameter.default:
            return f"{parameter.default} if {name} is None else {given}"
        if isinstance(kind, api.SCALARS) or not getattr(kind, "optional", False):
            return given
        none = f"(None, {kind.count_of_none})" if isinstance(kind, api.List | api.Amounts) else "None"
        return f"{none} if {name} is None else {given}"

    def shape(self) -> str:
        return "(grid.height, grid.width)" if self.constructs else "self._shape"

    def room(self, result: api.Result) -> str:
        """Where C puts a result."""
        if isinstance(result.type, api.Handle):
            return "ctypes.c_void_p()"
        codec = self.codecs.of(result.type)
        if not isinstance(result.type, MANY):
            return f"Out({codec})"
        if is_layer(result.type):
            return f"Buffer({codec}, self._shape[0] * self._shape[1])"
        counted = any(slot == api.Slot("length", result.room) for slot in self.method.slots)
        return f"Buffer({codec}, c_{result.room}{'[1]' * counted})" if result.room else f"Buffer({codec})"

    def argument(self, slot: api.Slot) -> str:
        kind = self.types.get(slot.of)
        match slot.role:
            case "self":
                return "c_self"
            case "fixed" | "size":
                return str(slot.value)
            case "input":
                return f"c_{slot.of}" + "[0]" * isinstance(kind, (*MANY, api.Hook))
            case "length" | "context":
                return f"c_{slot.of}[1]"
            case "output":
                return f"ctypes.byref(c_{slot.of})" if isinstance(kind, api.Handle) else f"c_{slot.of}.at"
            case "capacity" | "count":
                return f"c_{slot.of}.{slot.role}"

    def value(self, result: api.Result) -> str:
        kind = result.type
        if isinstance(kind, api.Handle):
            name = api.pascal(kind.name)
            blank = "self" if self.constructs else "cls.__new__(cls)" if self.factory else f"{name}.__new__({name})"
            return f'call.adopt({blank}, "{name}", c_{result.name})'
        return f"c_{result.name}.read(call.names)" + ".reshape(self._shape)" * is_layer(kind)
