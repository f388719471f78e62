"""hooks.ts: the functions that C calls, each of which asks the user's."""

from model import api

from .codecs import Codecs
from .declarations import lent_classes
from .spelling import identifier, literal


def argument(parameter: api.Parameter, codecs: Codecs) -> str:
    kind, name = parameter.type, identifier(parameter.name)
    if isinstance(kind, api.Handle):
        return f'call.borrow({api.pascal(kind.name)}, "{api.pascal(kind.name)}", {name})'
    if isinstance(kind, api.List | api.Amounts):
        return f"{codecs.of(kind)}.readMany(call, {name}, {name}Length)"
    if isinstance(kind, api.Text):
        return f"call.machine.textAt({name})"
    return f"{codecs.of(kind)}.{'fromC' if isinstance(kind, api.SCALARS) else 'read'}(call, {name})"


def c_parameter(slot: api.Slot, c: str) -> str:
    name = "context" if slot.role == "context" else identifier(slot.of) + "Length" * (slot.role == "length")
    return f"{name}: {'bigint' if c.endswith('64_t') else 'number'}"


def function(hook: api.Callback, codecs: Codecs) -> str:
    parameters = ", ".join(c_parameter(slot, one.c_type) for slot, one in zip(hook.slots, hook.function.parameters))
    asked = f"ask({', '.join(argument(one, codecs) for one in hook.parameters)})"
    what = f'"the answer of a {api.pascal(hook.name)}"'
    output = next((identifier(slot.of) for slot in hook.slots if slot.role == "output"), None)
    told = f"spread(call, {output}, {asked}, {what})" if output else f"toC(call, {asked}, {what})"
    failure = literal(hook.failure, hook.function.returns.c_type)
    return (f"  {hook.name}: ({parameters}) =>\n"
            f'    answering("{hook.name}", context, {failure}, (call, ask) =>\n'
            f"      {codecs.of(hook.result)}.{told}),\n")


def module(whole: api.Api, codecs: Codecs) -> str:
    return (f'import {{ {lent_classes(whole)} }} from "./api.js";\nimport {{ answering }} from "./call.js";\n'
            'import * as codecs from "./codecs.js";\n\nexport const hooks = {\n'
            + "".join(function(hook, codecs) for hook in whole.callbacks.values()) + "};\n")
