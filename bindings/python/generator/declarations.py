"""_types.py: the constants, the enums and the structs."""

from model import api

from .spelling import docstring, hint, identifier, indented, literal

START = '''from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal

Tile = tuple[int, int]
"""A column and a row, from the top left."""
Position = tuple[float, float]
'''


def enum(one: api.Enum) -> str:
    return f"{api.pascal(one.name)} = Literal{list(one.members)}\n{docstring(one.doc)}"


def field(one: api.Field, layout: api.Layout, whole: api.Api) -> str:
    default = literal(one.type, one.default, whole) if layout.initialised else ""
    return f"{identifier(one.name)}: {hint(one.type)}{f' = {default}' if default else ''}\n{docstring(one.doc)}"


def struct(layout: api.Layout, whole: api.Api, doc: str = "") -> str:
    """One that may gain fields takes them by name alone."""
    body = docstring(doc or layout.doc) + "".join(field(one, layout, whole) for one in layout.fields)
    return f"\n@dataclass(slots=True, kw_only={layout.sized})\nclass {api.pascal(layout.name)}:\n{indented(body)}"


def module(whole: api.Api) -> str:
    constants = {name.upper(): value for name, value in whole.constants.items() if name != "none"}
    # The grid has methods, so it is among the classes.
    structs = [one for one in whole.structs.values() if one.name not in whole.classes]
    types = ["tile", "position", *whole.enums, *(one.name for one in structs)]
    offered = ["ENUMS", *constants, *map(api.pascal, types)]
    return "\n".join([
        START, f"__all__ = {offered}\n", *(f"{name} = {value}" for name, value in constants.items()),
        *map(enum, whole.enums.values()),
        f"ENUMS: Mapping[str, Mapping[str, int]] = { {name: one.members for name, one in whole.enums.items()} }",
        '"""The number of each member of each enum, as layers hold them."""',
        *(struct(one, whole) for one in structs)])
