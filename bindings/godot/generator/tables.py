"""The classes as C++ constants, in the form that src/tables.hpp gives."""

import json
from collections.abc import Iterable

from model import api
from model.header import Signature

from .classes import Class
from .faces import class_name, constant_name, face
from .help import class_page
from .methods import Method

KINDS = {api.Number: "number", api.Choice: "number", api.Flag: "flag", api.Name: "name", api.Bits: "bits",
         api.ByKind: "by_kind", api.Tile: "tile", api.Position: "position", api.Text: "text", api.Struct: "record",
         api.Handle: "handle", api.Hook: "hook", api.List: "list", api.Amounts: "amounts"}
C_TYPES = {"uint8_t": "uint8", "int32_t": "int32", "int64_t": "int64", "uint64_t": "uint64", "float": "float32",
           "double": "float64"}


def literal(value: str | int | bool) -> str:
    return json.dumps(value, ensure_ascii=False)


def braces(*parts: str) -> str:
    return "{" + ", ".join(parts) + "}"


class Tables:
    def __init__(self, whole: api.Api, classes: list[Class]) -> None:
        self.whole = whole
        self.classes = classes
        self.class_names = [one.name for one in classes]
        self.defined: dict[str, str] = {}  # The name of each definition, so that equal ones are shared.

    def define(self, pattern: str) -> str:
        return self.defined.setdefault(pattern, f"constant_{len(self.defined)}")

    def array(self, element: str, rows: Iterable[str]) -> str:
        listed = ",\n  ".join(rows)
        return self.define(f"constexpr {element} @[]{{\n  {listed}}};") if listed else "{}"

    def details(self, kind: api.Type) -> str:
        match kind:
            case api.Name() if kind.table:
                return f".index = {self.whole.enums['table'].members[kind.table]}"
            case api.Struct() | api.Handle():
                return f".index = {self.class_names.index(class_name(kind.name))}"
            case api.Hook():
                return f".index = {list(self.whole.callbacks).index(kind.name)}"
            case api.Bits():
                return f".element = {self.type(kind.member)}"
            case api.List():
                return (f".element = {self.type(kind.element)}, .stride = {kind.stride}, "
                        f".count_of_none = {kind.count_of_none}")
            case api.Amounts():
                return f".element = {self.type(kind.key)}, .count_of_none = {kind.count_of_none}"
            case _:
                return ""

    def type(self, kind: api.Type, default: int | None = None, details: str = "") -> str:
        seen = face(kind, default)
        return "&" + self.define("constexpr Type @" + braces(
            f".kind = Kind::{KINDS[type(kind)]}", f".tag = Tag::{seen.tag}", f".spelt = {literal(seen.spelt)}",
            f".c = CType::{C_TYPES[getattr(kind, 'c', 'int32_t')]}",
            f".optional = {literal(getattr(kind, 'optional', False))}", details or self.details(kind)) + ";")

    def cases(self, kind: api.ByKind, layout: api.Layout) -> str:
        chooser = next(one.type for one in layout.fields if one.name == "kind")
        assert isinstance(chooser, api.Choice)
        values = self.whole.enums[chooser.enum].members
        cases = self.array("Case", [braces(str(values[case]), self.type(held)) for case, held in kind.cases.items()])
        return f".element = {self.type(api.Number(kind.c, True))}, .cases = {cases}"

    def field(self, one: api.Field, layout: api.Layout) -> str:
        details = self.cases(one.type, layout) if isinstance(one.type, api.ByKind) else ""
        return braces(literal(one.name), self.type(one.type, details=details), str(one.offset))

    def parameters(self, parameters: tuple[api.Parameter, ...]) -> str:
        return self.array("Parameter", [braces(literal(one.name), self.type(one.type, one.default),
                                               literal(one.default is not None), str(one.default or 0))
                                        for one in parameters])

    def slots(self, slots: tuple[api.Slot, ...], function: Signature, inputs: list[str], outputs: list[str]) -> str:
        def subject(slot: api.Slot) -> int:
            if slot.role in ("self", "fixed", "size") or not slot.of:
                return slot.value
            return (inputs if slot.role in ("input", "length", "context") else outputs).index(slot.of)

        return self.array("Slot", [braces(f"Role::{slot.role}", str(subject(slot)), literal(c.stars > 0),
                                          literal(c.const)) for slot, c in zip(slots, function.parameters)])

    def plumbing(self, source: api.Method) -> list[str]:
        inputs = [one.name for one in source.parameters]
        results = [braces(literal(one.name), self.type(one.type), str(inputs.index(one.room) if one.room else -1))
                   for one in source.results]
        return ["nullptr", f"invoke<reeve_{source.function.name}>",
                self.slots(source.slots, source.function, inputs, [one.name for one in source.results]),
                self.array("Result", results), literal(source.renumbers)]

    def method(self, method: Method) -> str:
        body = self.plumbing(method.source) if method.source else [f"by_hand::{method.name}"]
        return braces(literal(method.name), literal(method.static), self.parameters(method.parameters),
                      self.type(method.returns), *body)

    def callback(self, hook: api.Callback) -> str:
        written = [slot.of for slot in hook.slots if slot.role == "output"]
        return braces(literal(hook.name), self.parameters(hook.parameters), self.type(hook.result),
                      self.slots(hook.slots, hook.function, [one.name for one in hook.parameters], written),
                      str(hook.failure), f"entry_of<reeve_{hook.name}>")

    def layout(self, layout: api.Layout | None) -> list[str]:
        if layout is None:
            return ["{}", "0", "false", "nullptr"]
        return [self.array("Field", [self.field(one, layout) for one in layout.fields]), str(layout.size),
                literal(layout.sized), f"invoke<reeve_{layout.c_name}_init>" if layout.initialised else "nullptr"]

    def constants(self, owner: Class) -> str:
        rows = [("", name.upper(), value) for name, value in owner.constants.items()]
        rows += [(api.pascal(enum.name), constant_name(enum.name, member), value)
                 for enum in owner.enums for member, value in enum.members.items()]
        return self.array("Constant", [braces(literal(enum), literal(name), str(value)) for enum, name, value in rows])

    def one_class(self, owner: Class) -> str:
        return braces(literal(owner.name), literal(owner.parent), literal(class_page(owner, self.whole)),
                      self.array("Method", map(self.method, owner.methods)), f"Class::Role::{owner.role}",
                      *self.layout(owner.layout), self.constants(owner))

    def source(self) -> str:
        classes = self.array("Class", map(self.one_class, self.classes))
        callbacks = self.array("Callback", map(self.callback, self.whole.callbacks.values()))
        return "\n".join([
            "// Generated from reeve.h.", '#include "by_hand.hpp"', "namespace reeve::godot {",
            *(pattern.replace("@", name, 1) for pattern, name in self.defined.items()),
            f"const std::span<const Class> classes = {classes};",
            f"const std::span<const Callback> callbacks = {callbacks};",
            f"const int table_count = {len(self.whole.enums['table'].members)};", "}"])
