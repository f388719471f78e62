"""A method as Godot sees it."""

from dataclasses import dataclass

from model import api

STATUS = api.Choice("int32_t", "status")
DICTIONARY = api.Amounts(api.Name("int32_t", ""))  # Only its face is used.
# Those of Object's and RefCounted's methods whose names reeve.h might also want.
TAKEN = {"get", "set", "call", "connect", "disconnect", "free", "new", "reference", "notification", "to_string"}


@dataclass(frozen=True)
class Method:
    """One without a `source` is the function of its name in src/by_hand.hpp."""
    name: str
    parameters: tuple[api.Parameter, ...]
    returns: api.Type
    doc: str
    static: bool = False
    source: api.Method | None = None


def method_of(source: api.Method) -> Method:
    name, doc = source.name, source.doc
    returns = source.results[0].type if source.results else STATUS
    if len(source.results) > 1:
        returns = DICTIONARY
        doc += " The dictionary has " + " and ".join(f"`{one.name}`" for one in source.results) + "."
    if name in TAKEN:
        name += f"_{returns.name}" if isinstance(returns, api.Struct) else "_"
    return Method(name, source.parameters, returns, doc, source.static, source)
