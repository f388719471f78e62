"""The statements of a method: hold its handles, convert its arguments, call C, and read the results."""

from model import api
from model.header import Variable

from .ownership import adopted, has_names, rules_given
from .spelling import block, type_name, variable
from .values import (c_type, conversion, from_c, held_as, hides_default, is_optional, set_or_default, stride, to_c,
                     type_of)


def sole_list(method: api.Method) -> api.List | api.Amounts | None:
    """Such a result goes into the caller's `_room`."""
    kind = method.results[0].type if len(method.results) == 1 else None
    return kind if isinstance(kind, api.List | api.Amounts) else None


def is_buffered(kind: api.Type) -> bool:
    return isinstance(kind, api.List | api.Amounts | api.Text)


class Body:
    """Each parameter or result `x` has a local, `x_`, that holds it as C does."""

    def __init__(self, whole: api.Api, owner: api.Class | None, method: api.Method) -> None:
        self.whole, self.owner, self.method = whole, owner, method
        self.types = {one.name: one.type for one in method.parameters} | {one.name: one.type for one in method.results}
        self.in_c = {one.name: one for one in method.function.parameters}
        self.on_handle = owner is not None and owner.name in whole.header.handles and not method.static
        self.constructs = owner is not None and method.name == "create"

    def lines(self) -> list[str]:
        handles = [one for one in self.method.parameters if isinstance(one.type, api.Handle)]
        others = [one for one in self.method.parameters if one not in handles and one.name in self.in_c]
        return ["using Call _call = Call.Begin();", *self.hold_self(), *map(self.prepare, handles),
                *self.find_names(handles), *map(self.prepare, others), *map(self.make_room, self.method.results),
                *self.call(), *self.remember(), *self.answer()]

    def hold_self(self) -> list[str]:
        if self.method.static:
            return []
        first = self.method.function.parameters[0]
        if not self.on_handle:
            return [f"var _self = _call.Scratch.Place(reeve_{first.base}.From(this, Lexicon.None));"]
        lines = [f"IntPtr _self = {held('this', first)};"]
        return lines + ["_call.Watch(lastMap);"] * (first.base == "search" and not self.map_given())

    def map_given(self) -> str:
        return next((variable(one.name) for one in self.method.parameters if one.type == api.Handle("map")), "")

    def find_names(self, handles: list[api.Parameter]) -> list[str]:
        sources = [f"{variable(one.name)}.Native.Names" for one in handles if isinstance(one.type, api.Handle)
                   and not one.type.optional and has_names(self.whole.classes[one.type.name])]
        if self.on_handle and self.owner and has_names(self.owner):
            sources.insert(0, "this.Native.Names")
        return [f"Lexicon _names = {(sources + ['Lexicon.None'])[0]};"]

    def prepare(self, one: api.Parameter) -> str:
        return f"var {one.name}_ = {self.converted(one, variable(one.name))};"

    def converted(self, one: api.Parameter, name: str) -> str:
        kind, c = one.type, self.in_c[one.name]
        match kind:
            case api.Handle():
                return f"{name} is null ? IntPtr.Zero : " * kind.optional + held(name, c)
            case api.Hook():
                return f"_call.Hook({name})"
            case api.Text():
                return f"_call.Scratch.Text({name}, nameof({name}))"
            case api.List(element=api.Text()):
                return f"_call.Scratch.Texts({name}, nameof({name}))"
            case api.List() | api.Amounts():
                convert = conversion(type_of(kind), to_c(kind, "_one"))
                packed = f"_call.Scratch.Pack({name}, {stride(kind)}{convert})"
                return f"{name} is null ? new Items(null, {kind.count_of_none}) : " * bool(kind.count_of_none) + packed
        if c.stars and is_optional(kind):
            value = to_c(kind, f"{name}.Value") if isinstance(kind, api.Struct) else f"{name}.Value"
            return f"{name} is null ? null : _call.Scratch.Place({value})"
        if c.stars:
            return f"_call.Scratch.Place({to_c(kind, name)})"
        return set_or_default(kind, name, one.default) if hides_default(kind, one.default) else to_c(kind, name)

    def make_room(self, result: api.Result) -> str:
        kind = result.type
        if not is_buffered(kind):
            return f"{held_as(kind)} {result.name}_ = default;"
        arguments = [stride(kind) if isinstance(kind, api.List | api.Amounts) else "1"]
        if result.room:
            arguments.append(variable(result.room) + ".Length" * is_buffered(self.types[result.room]))
        return f"Output {result.name}_ = _call.Scratch.Output({', '.join(arguments)});"

    def argument(self, slot: api.Slot, c: Variable) -> str:
        local, kind = f"{slot.of}_", self.types.get(slot.of)
        start = f"({c_type(self.whole, c)}){local}.Start"
        match slot.role, kind:
            case ("input", api.List() | api.Amounts()) | ("output", api.List() | api.Amounts() | api.Text()):
                return start
            case "input", api.Hook(name=name):
                return f"{local} is null ? IntPtr.Zero : Trampolines.{type_name(name)}Pointer"
        return {"self": "_self", "fixed": str(slot.value), "size": str(slot.value), "input": local,
                "length": f"{local}.Count", "context": f"{local}?.Context ?? IntPtr.Zero", "output": f"&{local}",
                "capacity": f"{local}.Capacity", "count": f"&{local}.Count"}[slot.role]

    def call(self) -> list[str]:
        function = self.method.function
        arguments = ", ".join(map(self.argument, self.method.slots, function.parameters))
        native = f"Interop.Native.reeve_{function.name}({arguments})"
        growing = [f"{one.name}_.Grow();" for one in self.method.results if is_buffered(one.type) and not one.room]
        return block(f"while (_call.FellShort({native}))", growing)[:-1] if growing else [f"_call.Check({native});"]

    def remember(self) -> list[str]:
        """What C goes on using after the call."""
        made = [one for one in self.method.results if isinstance(one.type, api.Handle)]
        lines = [f"NativeHandle {one.name}_made = {adopted(one.type, f'{one.name}_', rules_given(self.method))};"
                 for one in made if isinstance(one.type, api.Handle)]
        if keeper := "this.Native" if self.on_handle else f"{made[0].name}_made" if made else "":
            lines += [f'_call.HandOver({one.name}_, {keeper}, "{self.method.name}.{one.name}");'
                      for one in self.method.parameters if isinstance(one.type, api.Hook)]
        if self.on_handle and self.owner and self.owner.name == "search" and self.map_given():
            lines.append(f"lastMap = {self.map_given()}.Native;")
        return lines + ["Lexicon.NameWorld(this.Native);"] * self.method.renumbers

    def value(self, result: api.Result) -> str:
        kind, local = result.type, f"{result.name}_"
        match kind:
            case api.Handle():
                return f"{local}made" if self.constructs else f"new {type_name(kind.name)}({local}made)"
            case api.Text():
                return f"{local}.Text()"
            case api.List() | api.Amounts():
                room = f"_room.Take({local}.Length)" if sole_list(self.method) else \
                    f"new {type_of(kind)}[{local}.Length]"
                array = ".ToArray()" * (not sole_list(self.method))
                convert = conversion(held_as(kind), from_c(kind, "_one"))
                return f"{local}.Items.Unpack<{held_as(kind)}{f', {type_of(kind)}' * bool(convert)}>" \
                       f"({room}, {stride(kind)}{convert}){array}"
        return from_c(kind, local)

    def answer(self) -> list[str]:
        values = ", ".join(map(self.value, self.method.results))
        if not values or sole_list(self.method):
            return [f"{values};"] * bool(values)
        return [f"return ({values});" if len(self.method.results) > 1 else f"return {values};"]


def held(handle: str, c: Variable) -> str:
    return f'_call.{"Read" if c.const else "Change"}({handle}, "{api.camel(c.name)}")'
