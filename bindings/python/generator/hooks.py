"""The type of each hook, and the function that C calls, which asks the user's."""

from model import api

from .codecs import Codecs
from .spelling import docstring, hint, identifier, indented


def alias(hook: api.Callback) -> str:
    """With the names of its parameters, which a `Callable` has no place for."""
    parameters = ", ".join(f'"{hint(one.type)}"' for one in hook.parameters)
    doc = f"({', '.join(one.name for one in hook.parameters)}). {hook.doc}"
    return f"{api.pascal(hook.name)} = Callable[[{parameters}], {hint(hook.result, given=True)}]\n{docstring(doc)}"


def copied(parameter: api.Parameter, whole: api.Api) -> str:
    """With nothing left that points into C's memory, so that it can be remembered."""
    kind, name = parameter.type, identifier(parameter.name)
    if isinstance(kind, api.List):
        return f"_hooks.bytes_at({name}, {name}_length * {kind.stride})"
    return f"_hooks.bytes_at({name}, {whole.structs[kind.name].size})" if isinstance(kind, api.Struct) else name


def asking(hook: api.Callback, codecs: Codecs) -> str:
    """The function that puts one question to the user's, and gives the answer as C has it."""
    lent = [one for one in hook.parameters if isinstance(one.type, api.Handle)]
    values = ", ".join(f"lent_{one.name}" if one in lent else
                       f"{codecs.of(one.type)}.from_c({identifier(one.name)}, hook.names)" for one in hook.parameters)
    asked, what = f"hook.ask({values})", f'"the answer of a {hook.name} hook"'
    if isinstance(hook.result, api.Amounts):
        body = f"return _lists.counts({asked}, {what}, {codecs.of(hook.result.key)}, hook.names)\n"
    else:
        body = f"return {codecs.of(hook.result)}.to_c({asked}, {what}, hook.names)\n"
    for one in lent:
        body = f"with lent({hint(one.type)}, {one.name}) as lent_{one.name}:\n{indented(body)}"
    listed = "".join(f", {identifier(one.name)}: Any" for one in hook.parameters)
    return f"def _ask_{hook.name}(hook: _hooks.Hook{listed}) -> Any:\n{indented(body)}"


def entry(hook: api.Callback, codecs: Codecs) -> str:
    question = ", ".join(["hook", *(copied(one, codecs.whole) for one in hook.parameters)])
    if any(isinstance(one.type, api.Handle) for one in hook.parameters):
        answer = f"_ask_{hook.name}({question})"
    else:
        answer = f"_hooks.remembered(_ask_{hook.name}, {question})"
    body = f"_hooks.spread({hook.slots[-1].of}, {answer})" if hook.slots[-1].role == "output" else f"return {answer}"
    listed = "".join(f", {identifier(slot.of)}{'_length' * (slot.role == 'length')}: int" for slot in hook.slots[1:])
    return (f"{asking(hook, codecs)}\n@_hooks.entry(_c.{api.pascal(hook.name)}, {hook.failure})\n"
            f"def _{hook.name}(hook: _hooks.Hook{listed}) -> Any:\n{indented(body)}\n")
