"""Each class's page of the editor's help, in the XML of Godot's class reference.

Godot takes signatures and defaults from the registered class, and only the words from here.
"""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from model import api

from .classes import Class
from .faces import constant_name, face
from .methods import Method


def marked_up(doc: str, owner: Class, parameters: tuple[api.Parameter, ...] = ()) -> str:
    """Words in backquotes become links where they name something near."""
    kinds = {one.name: "method" for one in owner.methods}
    kinds |= {one.name: "member" for one in (owner.layout.fields if owner.layout else ())}
    kinds |= {one.name: "param" for one in parameters}
    return re.sub("`([^`]*)`", lambda word: f"[{kinds[word[1]]} {word[1]}]" if word[1] in kinds
                  else f"[code]{word[1]}[/code]", doc).strip()


def signature(hook: api.Callback) -> str:
    parameters = ", ".join(f"{one.name}: {face(one.type).spelt}" for one in hook.parameters)
    return f"func({parameters}) -> {face(hook.result).spelt}"


def note(kind: api.Type, whole: api.Api) -> str:
    """What GDScript's type leaves unsaid."""
    match kind:
        case api.Name():
            return f"a name among the rules' {kind.table.replace('_', ' ')}" + ", or empty for none" * kind.optional
        case api.Amounts() if kind.key.table:
            return f"counts by the names of the rules' {kind.key.table.replace('_', ' ')}"
        case api.Bits(member=api.Name() as name) | api.List(element=api.Name() as name) if name.table:
            return f"names among the rules' {name.table.replace('_', ' ')}"
        case api.Bits(member=api.Choice() as choice):
            return f"members of [enum {face(choice).spelt}]"
        case api.List(layer=True):
            return "a number for each tile, row by row"
        case api.Number(optional=True):
            return "[constant Reeve.NONE] for none"
        case api.Tile(optional=True):
            return "`Vector2i(-1, -1)` for none"
        case api.ByKind():
            return "by `kind`: " + "; ".join(f"for `{case}` {note(held, whole) or face(held).spelt}"
                                             for case, held in kind.cases.items()) + "; otherwise a number"
        case api.Hook():
            hook = whole.callbacks[kind.name]
            return f"`{signature(hook)}`, or `Callable()` for none. {hook.doc}".removesuffix(".")
        case _:
            return ""


def method_page(method: Method, owner: Class, whole: api.Api) -> Element:
    notes = [(f"`{one.name}`", note(one.type, whole)) for one in method.parameters]
    notes.append(("Returns", note(method.returns, whole)))
    lines = [method.doc, *(f"{subject}: {words}." for subject, words in notes if words)]
    page = Element("method", name=method.name)
    for index, one in enumerate(method.parameters):
        SubElement(page, "param", index=str(index), name=one.name, type=face(one.type, one.default).spelt)
    SubElement(page, "description").text = marked_up("\n".join(lines), owner, method.parameters)
    return page


def field_page(field: api.Field, owner: Class, whole: api.Api) -> Element:
    page = Element("member", name=field.name, type=face(field.type).spelt)
    words = note(field.type, whole)
    page.text = marked_up(f"{field.doc}\n{words[:1].upper()}{words[1:]}{'.' * bool(words)}", owner)
    return page


def class_page(owner: Class, whole: api.Api) -> str:
    page = Element("class", name=owner.name, inherits=owner.parent)
    SubElement(page, "brief_description").text = marked_up(owner.doc, owner)
    SubElement(page, "methods").extend([method_page(method, owner, whole) for method in owner.methods])
    fields = owner.layout.fields if owner.layout else ()
    SubElement(page, "members").extend([field_page(field, owner, whole) for field in fields])
    constants = SubElement(page, "constants")
    for enum in owner.enums:
        member, value = next(iter(enum.members.items()))
        first = SubElement(constants, "constant", name=constant_name(enum.name, member), value=str(value))
        first.text = marked_up(enum.doc, owner)
    return tostring(page, encoding="unicode", short_empty_elements=False)
