"""The classes that Godot is told of."""

from dataclasses import dataclass, field

from model import api

from . import by_hand
from .faces import class_name
from .methods import Method, method_of

ROLES = ("rules", "world", "search")  # The handles that `Class::Role` in src/tables.hpp tells apart.
OVERVIEW = ("The constants and functions of Reeve, unit AI for tile games. A call that fails pushes an error and "
            "returns null, an empty value or its status. `last_error` then says why.")


@dataclass
class Class:
    name: str
    doc: str
    methods: list[Method]
    parent: str = "RefCounted"
    role: str = "none"
    layout: api.Layout | None = None
    enums: list[api.Enum] = field(default_factory=list)
    constants: dict[str, int] = field(default_factory=dict)


def struct_class(layout: api.Layout, whole: api.Api) -> Class:
    own = whole.classes.get(layout.name, api.Class(layout.name, layout.doc))
    return Class(class_name(layout.name), own.doc, [*map(method_of, own.methods), *by_hand.of_struct(layout.name)],
                 layout=layout)


def handle_class(handle: api.Class) -> Class:
    methods = [*map(method_of, handle.methods), *by_hand.OF_HANDLE.get(handle.name, []), by_hand.DISPOSE]
    return Class(class_name(handle.name), handle.doc, methods, role=handle.name if handle.name in ROLES else "plain")


def classes_of(whole: api.Api) -> list[Class]:
    """Parents come first."""
    return [
        Class("Reeve", OVERVIEW, [*map(method_of, whole.functions), *by_hand.OF_REEVE],
              enums=list(whole.enums.values()), constants=whole.constants),
        *(struct_class(layout, whole) for layout in whole.structs.values()),
        *(handle_class(whole.classes[name]) for name in whole.header.handles),
        Class("ReeveGame", "A world that a scenario starts, for `step` to play as [code]reeve run[/code] does.",
              [by_hand.CREATE_GAME], parent="ReeveWorld", role="world"),
    ]
