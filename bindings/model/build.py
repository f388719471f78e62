"""Makes the `Api` from reeve.h and its meanings. It asks the library for each struct's defaults."""

import ctypes
import re
import struct
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import api, header, meanings
from .api import Slot
from .header import Signature, Variable

# Of Python's `struct` module.
CODES = {"uint8_t": "B", "int32_t": "i", "int64_t": "q", "uint64_t": "Q", "float": "f", "double": "d", "tile": "ii",
         "position": "dd"}
RUNTIME = {"version", "message", "destroy"}


def reworded(doc: str) -> str:
    """A comment of the header, for those who never see C's names."""
    doc = re.sub(r"\bREEVE_NONE\b|\bnull\b", "none", doc)
    doc = re.sub(r"\bREEVE_(\w+)", lambda name: f"`{name[1].lower()}`", doc)
    return re.sub(r"\breeve_(?:(?:world|traffic|search|map|scouts)_)?", "", doc)


class Builder:
    def __init__(self, library: Path, source: Path) -> None:
        self.library = ctypes.CDLL(str(library))
        self.api = api.Api(header.read(source))
        self.values = {name: value for enum in self.api.header.enums for name, value in enum.values.items()}
        self.unused = set(meanings.MEANINGS)

    def meaning(self, owner: str, name: str) -> str:
        keys = [key for key in (f"{owner}.{name}", name) if key in meanings.MEANINGS]
        self.unused -= set(keys)
        return meanings.MEANINGS[keys[0]] if keys else "number"

    def scalar(self, c: str, meaning: str) -> Any:
        word, optional = meaning.removesuffix("?"), meaning.endswith("?")
        if c in ("tile", "position"):
            return api.Tile(optional) if c == "tile" else api.Position()
        if word.startswith("{"):
            return api.Bits(c, self.scalar("int32_t", word[1:-1]))
        if word.startswith("@") and word[1:] in self.api.enums["table"].members:
            return api.Name(c, word[1:], optional)
        if word in self.api.enums:
            return api.Choice(c, word, optional)
        return {"flag": api.Flag, "number": api.Number, "pointer": api.Number}[word](c, optional)

    def add_enums(self) -> None:
        listed = {name for _, family in meanings.FAMILIES.values() for name in family}
        for enum in self.api.header.enums:
            first = next(iter(enum.values))
            if first in meanings.CONSTANTS:
                self.api.constants |= {name.lower(): value for name, value in enum.values.items()}
            elif first in meanings.ENUMS:
                name, _, cut = meanings.ENUMS[first].partition(" ")
                members = {each.removeprefix(cut).removesuffix(cut).lower(): value
                           for each, value in enum.values.items()} | meanings.MORE_MEMBERS.get(name, {})
                self.api.enums[name] = api.Enum(name, dict(sorted(members.items(), key=lambda pair: pair[1])),
                                                reworded(enum.doc))
            elif missing := set(enum.values) - listed:
                raise LookupError(f"meanings.py must say what these are: {sorted(missing)}")

    def field(self, owner: str, one: Variable, offset: int, usual: bytes) -> api.Field:
        kind = self.scalar(one.base, self.meaning(owner, one.name))
        if cases := meanings.BY_KIND.get(f"{owner}.{one.name}"):
            kind = api.ByKind(one.base, {case: self.scalar(one.base, meaning) for case, meaning in cases.items()})
        default: Any = struct.unpack_from(CODES[one.base], usual, offset)
        return api.Field(one.name, kind, offset, default[0] if len(default) == 1 else default, reworded(one.doc))

    def add_struct(self, record: header.Record, c_name: str) -> None:
        codes = [CODES[one.base] for one in record.fields]
        widest = max((code[0] for code in codes), key=struct.calcsize)
        size = struct.calcsize(f"{''.join(codes)}0{widest}")
        usual = ctypes.create_string_buffer(size)
        initialised = f"{c_name}_init" in self.api.header.functions
        if initialised:
            self.library[f"reeve_{c_name}_init"](usual, size)
        fields = [self.field(record.name, one, struct.calcsize(f"{''.join(codes[:i])}0{codes[i][0]}"), usual.raw)
                  for i, one in enumerate(record.fields)]
        sized = fields[0].name == "size"
        self.api.structs[record.name] = api.Layout(record.name, c_name, tuple(fields[sized:]), size, sized,
                                                   initialised, reworded(record.doc))

    def add_structs(self) -> None:
        records = self.api.header.structs
        for record in records.values():
            if record.name not in ("tile", "position", "amount"):
                self.add_struct(record, record.name)
        for name, (c_name, names, doc) in meanings.ALIASES.items():
            fields = (replace(one, name=new, doc="") for one, new in zip(records[c_name].fields, names.split()))
            self.add_struct(header.Record(name, tuple(fields), doc), c_name)

    def size_of(self, base: str) -> int:
        return self.api.structs[base].size if base in self.api.structs else struct.calcsize(CODES.get(base, "ii"))

    def single(self, one: Variable, meaning: str) -> api.Type:
        optional = meaning.endswith("?")
        if one.base == "char":
            return api.Text()
        if one.base in self.api.header.handles:
            return api.Handle(one.base, optional)
        if one.base in self.api.header.hooks:
            return api.Hook(one.base)
        if one.base in self.api.structs:
            return api.Struct(one.base, optional)
        kind: api.Type = self.scalar(one.base, meaning)
        return kind

    def many(self, owner: str, one: Variable, meaning: str) -> api.Type:
        key = f"{owner}.{one.name}"
        none = -1 if key in meanings.UNCOUNTED else 0
        optional = none < 0 or "pointer?" in (meaning, meanings.MEANINGS.get(one.name))
        if one.base == "char":
            return api.List(api.Text(), 0)
        if meaning == "tile" or meaning in meanings.ALIASES:
            return api.List(api.Tile() if meaning == "tile" else api.Struct(meaning), self.size_of(one.base))
        if one.base == "amount":
            return api.Amounts(self.scalar("int32_t", meaning), optional, none)
        element: Any = self.single(one, "number" if meaning == "pointer?" else meaning)
        return api.List(element, self.size_of(one.base), optional, none, key in meanings.LAYERED)

    def method(self, function: Signature, name: str, has_self: bool, member: str = "", held: str = "") -> api.Method:
        """`member` is the list that a family's method stands for, and `held` what that holds."""
        slots, rest = [Slot("self")] * has_self, list(function.parameters[has_self:])
        parameters: list[api.Parameter] = []
        results: list[api.Result] = []
        if member:
            slots.append(Slot("fixed", rest.pop(0).name, self.values[member]))
        while rest:
            one = rest.pop(0)
            meaning = self.meaning(function.name, one.name)
            if held and one.name in ("amounts", "tiles", "out", "what") and one.base != "tile":
                meaning = held
            if one.name in meanings.UNUSED.get(member, "").split():
                slots.append(Slot("fixed", one.name))
            elif one.stars and not one.const and (one.stars == 2 or one.base not in self.api.header.handles):
                results.append(self.result(function.name, one, meaning, rest, slots))
            else:
                parameters.append(self.parameter(function.name, one, meaning, rest, slots))
        if function.name == "world_rank_sites":
            parameters.append(api.Parameter("most", api.Number("int32_t")))
            results[0] = replace(results[0], room="most")
        if function.name == "match":
            results[0] = api.Result("out", api.List(api.Struct("record"), self.size_of("record")), "commanders")
        return api.Method(name, function, with_defaults(function.name, parameters), tuple(results), tuple(slots),
                          reworded(function.doc), function.name in meanings.RENUMBERING)

    def parameter(self, owner: str, one: Variable, meaning: str, rest: list[Variable],
                  slots: list[Slot]) -> api.Parameter:
        """Takes from `rest` what belongs with it, as the next one does."""
        slots.append(Slot("input", one.name))
        if one.stars and rest and rest[0].name.endswith("count") and not rest[0].stars:
            rest.pop(0)
            slots.append(Slot("length", one.name))
            return api.Parameter(one.name, self.many(owner, one, meaning))
        if one.stars and one.base in CODES.keys() - {"tile"}:
            raise LookupError(f"{owner}: a count must come right after the list `{one.name}`")
        if one.base in self.api.header.hooks:
            rest.pop(0)
            slots.append(Slot("context", one.name))
        return api.Parameter(one.name, self.single(one, meaning))

    def result(self, owner: str, one: Variable, meaning: str, rest: list[Variable], slots: list[Slot]) -> api.Result:
        slots.append(Slot("output", one.name))
        while rest and rest[0].name in ("capacity", "size", "count"):
            role: Any = rest.pop(0).name
            slots.append(Slot(role, one.name, self.size_of(one.base) if role == "size" else 0))
        listed = Slot("capacity", one.name) in slots and one.base != "char"
        return api.Result(one.name, self.many(owner, one, meaning) if listed else self.single(one, meaning))

    def add_callback(self, hook: Signature) -> None:
        slots, rest = [Slot("context")], list(hook.parameters[1:])
        parameters: list[api.Parameter] = []
        result: api.Type
        while rest and rest[0].name != "yields":
            one = rest.pop(0)
            parameters.append(self.parameter(hook.name, one, self.meaning(hook.name, one.name), rest, slots))
        if rest:
            slots.append(Slot("output", "yields"))
            result = api.Amounts(self.scalar("int32_t", self.meaning(hook.name, "yields")))
        else:
            result = self.scalar(hook.returns.base, self.meaning(hook.name, "result"))
        failure = -1 if isinstance(result, api.Number) and result.optional else 0
        self.api.callbacks[hook.name] = api.Callback(hook.name, hook, tuple(parameters), result, tuple(slots),
                                                     failure, reworded(hook.doc))

    def add_function(self, function: Signature) -> None:
        prefix, _, name = function.name.partition("_")
        if prefix not in self.api.classes:
            self.api.functions.append(self.method(function, function.name, False))
            return
        methods, first = self.api.classes[prefix].methods, function.parameters[0]
        if function.name not in meanings.FAMILIES:
            methods.append(self.method(function, name, first.base == prefix and first.stars == 1))
            return
        pattern, family = meanings.FAMILIES[function.name]
        methods += [self.method(function, pattern.format(member.lower()), True, member, held)
                    for member, held in family.items()]


def with_defaults(owner: str, parameters: list[api.Parameter]) -> tuple[api.Parameter, ...]:
    """Only the last ones can be left out."""
    for i, one in reversed(list(enumerate(parameters))):
        default = meanings.DEFAULTS.get(f"{owner}.{one.name}", meanings.DEFAULTS.get(one.name))
        if not isinstance(one.type, (*api.SCALARS, api.Tile)):
            default = -1 if getattr(one.type, "optional", False) and one.name != "hook" else None
        if default is None or f"{owner}.{one.name}" in meanings.REQUIRED:
            break
        parameters[i] = replace(one, default=default)
    return tuple(parameters)


def build(library: Path, source: Path = header.PATH) -> api.Api:
    builder = Builder(library, source)
    whole = builder.api
    builder.add_enums()
    builder.add_structs()
    for hook in whole.header.hooks.values():
        builder.add_callback(hook)
    whole.classes["grid"] = api.Class("grid", "The size and shape of a map, and where it lies in the world.")
    whole.classes |= {name: api.Class(name, meanings.CLASSES[name]) for name in whole.header.handles}
    for name, function in whole.header.functions.items():
        if name not in RUNTIME and not name.endswith("_init"):
            builder.add_function(function)
    if builder.unused:
        raise LookupError(f"meanings.py speaks of what reeve.h does not have: {sorted(builder.unused)}")
    return whole
