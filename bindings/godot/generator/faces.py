"""How each type and name of the model looks in GDScript."""

from dataclasses import dataclass

from model import api

# By C's type of its elements.
PACKED = {"uint8_t": "PackedByteArray", "int32_t": "PackedInt32Array", "int64_t": "PackedInt64Array",
          "uint64_t": "PackedInt64Array", "float": "PackedFloat32Array", "double": "PackedFloat64Array"}
# The members of `Tag` in src/godot.hpp.
TAGS = {"Variant": "nil", "bool": "boolean", "int": "integer", "float": "real", "String": "string",
        "Vector2": "vector2", "Vector2i": "vector2i", "StringName": "string_name", "Callable": "callable",
        "Dictionary": "dictionary", "PackedByteArray": "bytes", "PackedInt32Array": "int32s",
        "PackedInt64Array": "int64s", "PackedFloat32Array": "float32s", "PackedFloat64Array": "float64s",
        "PackedStringArray": "strings", "PackedVector2Array": "vector2s"}
PLAIN = {api.Name: "StringName", api.ByKind: "Variant", api.Tile: "Vector2i", api.Position: "Vector2",
         api.Text: "String", api.Hook: "Callable", api.Amounts: "Dictionary", api.Flag: "bool"}


@dataclass(frozen=True)
class Face:
    spelt: str
    tag: str


def class_name(name: str) -> str:
    return f"Reeve{api.pascal(name)}"


def constant_name(enum: str, member: str) -> str:
    return f"{enum.removesuffix('_kind')}_{member}".upper()


def builtin(spelt: str) -> Face:
    return Face(spelt, TAGS[spelt])


def array_of(element: api.Type) -> Face:
    return Face(f"Array[{'int' if isinstance(element, api.Choice) else face(element).spelt}]", "array")


def takes_null(kind: api.Type, default: int | None) -> bool:
    """Whether no value of its own type could stand for none, or for its default."""
    match kind:
        case api.Flag():
            return kind.optional
        case api.List() | api.Amounts():
            return kind.count_of_none != 0
        case _:
            return isinstance(kind, api.Bits) and default == -1


def face(kind: api.Type, default: int | None = None) -> Face:
    if takes_null(kind, default):
        return builtin("Variant")
    match kind:
        case api.Number():
            return builtin("float" if kind.c in ("float", "double") else "int")
        case api.Choice():
            return Face(f"Reeve.{api.pascal(kind.enum)}", "integer")
        case api.Struct() | api.Handle():
            return Face(class_name(kind.name), "object")
        case api.Bits():
            return array_of(kind.member)
        case api.List(element=api.Number() as number):
            return builtin(PACKED[number.c])
        case api.List(element=api.Position()):
            return builtin("PackedVector2Array")
        case api.List(element=api.Text()):
            return builtin("PackedStringArray")
        case api.List():
            return array_of(kind.element)
        case _:
            return builtin(PLAIN[type(kind)])
