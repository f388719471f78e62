"""Which handles know names, and how a pointer from C becomes a handle."""

from model import api

from .spelling import type_name, variable


def rules_given(method: api.Method) -> str:
    """The parameter that is sure to hold rules, if any."""
    return next((variable(one.name) for one in method.parameters if one.type == api.Handle("rules")), "")


def has_names(owner: api.Class) -> bool:
    return owner.name in ("rules", "world") or any(one.name == "create" and rules_given(one) for one in owner.methods)


def adopted(kind: api.Handle, pointer: str, rules: str = "", lent: bool = False) -> str:
    """A `NativeHandle`, with its names."""
    handle = f'new NativeHandle({pointer}, "{type_name(kind.name)}"{", lent: true" * lent})'
    if kind.name in ("rules", "world"):
        return f"Lexicon.Name{type_name(kind.name)}({handle})"
    return f"Lexicon.NameAfter({rules}.Native, {handle})" if rules else handle
