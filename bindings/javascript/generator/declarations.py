"""types.ts: enums as unions of strings, structs as interfaces, and hooks as types of function."""

from model import api

from .spelling import Types, comment, identifier, struct_name

START = """
/** A column and a row, from the top left. */
export interface Tile { x: number; y: number }
/** A point in the world, or on a picture. A game whose y is up passes its x and z. */
export interface Position { x: number; y: number }
/** So many of each item, need or yield, by its name in the rules. */
export interface Amounts { [name: string]: number }
"""


def union(enum: api.Enum) -> str:
    members = " | ".join(f'"{name}"' for name in enum.members)
    return f"{comment(enum.doc)}export type {api.pascal(enum.name)} = {members};\n"


def numbers(whole: api.Api) -> str:
    enums = "".join(f"  {api.camel(enum.name)}: {enum.members},\n" for enum in whole.enums.values())
    constants = {api.camel(name): value for name, value in whole.constants.items()}
    return (comment("The members of each enum, with the numbers that stand for them in a layer.")
            + f"export const enums = {{\n{enums}}} as const;\n\nexport const constants = {constants} as const;\n")


def field_doc(field: api.Field) -> str:
    kind = field.type.member if isinstance(field.type, api.Bits) else field.type
    return f"{field.doc} Among the rules' {kind.table}." if isinstance(kind, api.Name) else field.doc


def fields(layout: api.Layout, types: Types, before: str = "") -> str:
    return "".join(f"{comment(field_doc(one).strip(), '  ')}  {before}{api.camel(one.name)}: "
                   f"{types.returned(one.type)};\n" for one in layout.fields)


def interface(layout: api.Layout, types: Types) -> str:
    return f"{comment(layout.doc)}export interface {struct_name(layout.name)} {{\n{fields(layout, types)}}}\n"


def function_type(hook: api.Callback, types: Types) -> str:
    parameters = ", ".join(f"{identifier(one.name)}: {types.returned(one.type)}" for one in hook.parameters)
    return f"{comment(hook.doc)}export type {api.pascal(hook.name)} = ({parameters}) => {types.given(hook.result)};\n"


def lent_classes(whole: api.Api) -> str:
    kinds = [one.type for hook in whole.callbacks.values() for one in hook.parameters]
    return ", ".join(sorted({api.pascal(kind.name) for kind in kinds if isinstance(kind, api.Handle)}))


def module(whole: api.Api) -> str:
    types = Types(whole)
    return "\n".join([f'import type {{ {lent_classes(whole)} }} from "./api.js";', START,
                      *map(union, whole.enums.values()), numbers(whole),
                      *(interface(layout, types) for layout in whole.structs.values()),
                      *(function_type(hook, types) for hook in whole.callbacks.values())])
