"""The classes and their methods, as the user calls them."""

from model import api

from .bodies import Body, sole_list
from .spelling import block, member_name, summary, type_name, variable
from .values import constant, hides_default, type_of

# `Game` is a `World`.
UNSEALED = {"world"}


def parameter_type(one: api.Parameter) -> str:
    if isinstance(one.type, api.List | api.Amounts):
        # A span cannot tell none from empty.
        return f"IReadOnlyList<{type_of(one.type)}>?" if one.type.count_of_none else \
            f"ReadOnlySpan<{type_of(one.type)}>"
    return type_of(one.type) + "?" * hides_default(one.type, one.default)


def declared(one: api.Parameter) -> str:
    text = f"{parameter_type(one)} {variable(one.name)}"
    if one.default is None:
        return text
    return f"{text} = {'default' if hides_default(one.type, one.default) else constant(one.type, one.default)}"


def parameter_list(method: api.Method, extra: str = "") -> str:
    """The `extra` one comes before those that may be left out."""
    texts = [declared(one) for one in method.parameters]
    texts.insert(sum(one.default is None for one in method.parameters), extra)
    return ", ".join(filter(None, texts))


def argument_list(method: api.Method, extra: str = "") -> str:
    return ", ".join(filter(None, [extra, *(variable(one.name) for one in method.parameters)]))


def result_type(method: api.Method) -> str:
    types = [type_of(one.type) + "[]" * isinstance(one.type, api.List | api.Amounts) for one in method.results]
    if len(types) < 2:
        return types[0] if types else "void"
    return f"({', '.join(f'{kind} {api.pascal(one.name)}' for kind, one in zip(types, method.results))})"


def documented(method: api.Method, *more: str) -> list[str]:
    return [summary(method.doc or method.name.replace("_", " ").capitalize() + ".", *more),
            f"/// <remarks>In C, <c>reeve_{method.function.name}</c>.</remarks>"]


def constructor(owner: api.Class, method: api.Method, body: list[str]) -> list[str]:
    return [*documented(method),
            f"public {type_name(owner.name)}({parameter_list(method)}) : base(Create({argument_list(method)})) {{ }}",
            "", *block(f"private static NativeHandle Create({parameter_list(method)})", body)]


def list_overloads(method: api.Method, modifiers: str, name: str, element: str, body: list[str]) -> list[str]:
    def overload(note: str, result: str, extra: str, room: str, *ending: str) -> list[str]:
        return documented(method, note) + block(
            f"public {modifiers}{result} {name}({parameter_list(method, extra)})",
            [f"var _room = new Room<{element}>({room});", f"Fill{name}({argument_list(method, 'ref _room')});",
             *ending])

    plain = ", ".join([f"ref Room<{element}> _room",
                       *(f"{parameter_type(one)} {variable(one.name)}" for one in method.parameters)])
    return [*overload("", f"{element}[]", "", f"Array.Empty<{element}>()", "return _room.Array;"),
            *overload("It fills the start of a buffer, which it replaces if that is too short.", f"Span<{element}>",
                      f"ref {element}[] buffer", "buffer", "buffer = _room.Array;", "return _room.Taken;"),
            *overload("It fills the start of a span, which must be long enough.", f"Span<{element}>",
                      f"Span<{element}> into", "into", "return _room.Taken;"),
            *block(f"private {modifiers}void Fill{name}({plain})", body)]


def member(whole: api.Api, owner: api.Class | None, method: api.Method) -> list[str]:
    body = Body(whole, owner, method).lines()
    if owner and method.name == "create":
        return constructor(owner, method, body)
    name = member_name(method.name, owner.name if owner else "library")
    modifiers = "static " if method.static else "readonly " if owner and owner.name in whole.structs else ""
    if kind := sole_list(method):
        return list_overloads(method, modifiers, name, type_of(kind), body)
    return documented(method) + block(f"public {modifiers}{result_type(method)} {name}({parameter_list(method)})", body)


def declaration(whole: api.Api, owner: api.Class) -> list[str]:
    name = type_name(owner.name)
    members = [line for method in owner.methods for line in member(whole, owner, method)]
    if owner.name in whole.structs:
        return block(f"unsafe partial struct {name}", members)
    return [summary(owner.doc),
            *block(f"public {'sealed ' * (owner.name not in UNSEALED)}unsafe partial class {name} : Handle",
                   [f"internal {name}(NativeHandle native) : base(native) {{ }}", "", *members])]


def library(whole: api.Api) -> list[str]:
    members = [line for name, value in whole.constants.items() if name != "none"
               for line in (summary(f"C's REEVE_{name.upper()}."), f"public const int {api.pascal(name)} = {value};")]
    members += ["", *(line for method in whole.functions for line in member(whole, None, method))]
    return block("static unsafe partial class Library", members)


def declarations(whole: api.Api) -> list[str]:
    return [line for owner in whole.classes.values() for line in declaration(whole, owner)] + library(whole)
