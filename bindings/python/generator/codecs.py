"""_codecs.py: what carries each type that the API uses to C and back."""

import struct
from dataclasses import replace

from model import api
from model.build import CODES

from .spelling import identifier, is_array

START = """from . import _api, _types
from ._lists import amounts, array, listed
from ._scalars import OPTIONAL_TILE, POSITION, TILE, bits, choice, flag, name, optional, real, whole
from ._structs import Member, by_kind, record
from ._types import ENUMS
"""


class Codecs:
    def __init__(self, whole: api.Api) -> None:
        self.whole = whole
        self.names: dict[str, str] = {}  # By their definitions, each after those that it uses.

    def of(self, kind: api.Type) -> str:
        """As _api.py says it."""
        if isinstance(kind, api.Text):
            return "_lists.TEXT"
        if isinstance(kind, api.List) and isinstance(kind.element, api.Text):
            return "_lists.TEXTS"
        return f"_codecs.{self.named(kind)}"

    def module(self) -> str:
        return START + "\n" + "".join(f"{name} = {definition}\n" for definition, name in self.names.items())

    def named(self, kind: api.Type) -> str:
        definition = self.definition(kind)
        word = kind.name if isinstance(kind, api.Struct) else type(kind).__name__.lower()
        return self.names.setdefault(definition, f"{word}_{len(self.names)}")

    def definition(self, kind: api.Type) -> str:
        match kind:
            case api.Number() | api.Flag() | api.Choice() | api.Name() if kind.optional:
                return f"optional({self.named(replace(kind, optional=False))})"
            case api.Number():
                return f'{"real" if kind.c in ("float", "double") else "whole"}("{CODES[kind.c]}")'
            case api.Flag():
                return f'flag("{CODES[kind.c]}")'
            case api.Choice():
                return f'choice("{CODES[kind.c]}", ENUMS["{kind.enum}"])'
            case api.Name():
                return f'name("{CODES[kind.c]}", ENUMS["table"]["{kind.table}"])'
            case api.Bits():
                return f'bits("{CODES[kind.c]}", {self.named(kind.member)})'
            case api.Tile():
                return "OPTIONAL_TILE" if kind.optional else "TILE"
            case api.Position():
                return "POSITION"
            case api.Struct():
                return self.struct(self.whole.structs[kind.name])
            case api.List(element=api.Number(c=c)) if is_array(kind):
                return f'array("{CODES[c]}")'
            case api.List():
                return f"listed({self.named(kind.element)}, {kind.stride})"
            case api.Amounts():
                return f"amounts({self.named(kind.key)})"
        raise LookupError(f"nothing carries {kind}")

    def struct(self, layout: api.Layout) -> str:
        varying = next((one.type for one in layout.fields if isinstance(one.type, api.ByKind)), None)
        if not varying:
            return self.record(layout, None)
        kind = next(one for one in layout.fields if one.name == "kind")
        assert isinstance(kind.type, api.Choice)
        cases = "".join(f'\n  "{name}": {self.record(layout, case)},' for name, case in varying.cases.items())
        otherwise = self.record(layout, api.Number(varying.c, optional=True))
        return f'by_kind({kind.offset}, ENUMS["{kind.type.enum}"], {{{cases}}},\n  {otherwise})'

    def record(self, layout: api.Layout, case: api.Type | None) -> str:
        members = ""
        for one in layout.fields:
            kind = case if case and isinstance(one.type, api.ByKind) else one.type
            members += f', Member("{identifier(one.name)}", {one.offset}, {self.named(kind)}, {raw_default(one, kind)})'
        home = "_api" if layout.name in self.whole.classes else "_types"
        return f"record({home}.{api.pascal(layout.name)}, {layout.size}, {layout.sized}{members})"


def raw_default(field: api.Field, kind: api.Type) -> str:
    """What C is given for a field that is left out; or None if it then has to be checked like any other."""
    if isinstance(field.default, tuple):
        return repr(struct.pack(CODES[type(kind).__name__.lower()], *field.default))
    if isinstance(field.type, api.ByKind) and not getattr(kind, "optional", False):
        return "None"
    return repr(field.default)
