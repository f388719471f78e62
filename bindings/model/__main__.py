"""Prints the API as every binding offers it. Usage, in bindings/: python3 -m model LIBRARY"""

import sys
from pathlib import Path

from . import api
from .build import build


def spelt(kind: api.Type) -> str:
    """As meanings.py would."""
    match kind:
        case api.Bits():
            word = f"{{{spelt(kind.member)}}}"
        case api.List():
            word = f"{'layer' if kind.layer else 'list'}[{spelt(kind.element)}]"
        case api.Amounts():
            word = f"amounts[{spelt(kind.key)}]"
        case api.Name():
            word = f"@{kind.table}"
        case api.Choice():
            word = kind.enum
        case api.Number():
            word = kind.c.removesuffix("_t")
        case api.Struct() | api.Handle() | api.Hook():
            word = api.pascal(kind.name)
        case _:
            word = type(kind).__name__.lower()
    return word + "?" * getattr(kind, "optional", False)


def listed(parameters: tuple[api.Parameter, ...]) -> str:
    return ", ".join(f"{one.name}: {spelt(one.type)}" + ("" if one.default is None else f" = {one.default}")
                     for one in parameters)


def main() -> None:
    whole = build(Path(sys.argv[1]))
    for enum in whole.enums.values():
        print(f"enum {enum.name}:", *enum.members)
    for layout in whole.structs.values():
        print(f"struct {layout.name}:", ", ".join(f"{one.name}: {spelt(one.type)}" for one in layout.fields))
    for hook in whole.callbacks.values():
        print(f"hook {hook.name}({listed(hook.parameters)}) -> {spelt(hook.result)}")
    for owner, methods in [(each.name, each.methods) for each in whole.classes.values()] + [("", whole.functions)]:
        for method in methods:
            results = " ".join(f"-> {spelt(one.type)}" for one in method.results)
            print(f"{owner}{'::' if method.static else '.'}{method.name}({listed(method.parameters)}) {results}")


main()
