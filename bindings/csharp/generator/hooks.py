"""The user's delegates, and the static methods through which C calls them.

A compiler that works ahead of time, as Unity's IL2CPP does, can give C only a static method that is marked for it.
"""

from model import api

from .native import signature
from .ownership import adopted
from .spelling import block, summary, type_name, variable
from .values import conversion, from_c, held_as, stride, table, to_c, type_of


def slot_name(hook: api.Callback, role: str, of: str = "") -> str:
    """Of the argument that C passes."""
    return next(f"@{c.name}" for slot, c in zip(hook.slots, hook.function.parameters)
                if slot.role == role and of in ("", slot.of))


def delegate(hook: api.Callback) -> list[str]:
    parameters = [(f"ReadOnlySpan<{type_of(one.type)}>" if isinstance(one.type, api.List | api.Amounts)
                   else type_of(one.type)) + f" {variable(one.name)}" for one in hook.parameters]
    result = type_of(hook.result)
    if isinstance(hook.result, api.Amounts):
        result, parameters = "void", [*parameters, f"Tally {slot_name(hook, 'output')}"]
    return [summary(hook.doc), f"public delegate {result} {type_name(hook.name)}({', '.join(parameters)});", ""]


def received(hook: api.Callback, one: api.Parameter) -> tuple[str, str]:
    """A statement, which may be empty, and then the user's argument."""
    kind, raw, local = one.type, f"@{one.name}", f"{one.name}_"
    match kind:
        case api.Handle():
            return (f"using var {local} = new Loan({adopted(kind, raw, lent=True)});",
                    f"new {type_name(kind.name)}({local}.Native)")
        case api.List() | api.Amounts():
            count, convert = slot_name(hook, "length", one.name), conversion(held_as(kind), from_c(kind, "_one"))
            return (f"using var {local} = new Pooled<{type_of(kind)}>({count});",
                    f"new Items({raw}, {count}).Unpack({local}.Span, {stride(kind)}{convert})")
        case api.Text():
            return "", f"Marshal.PtrToStringUTF8((IntPtr){raw})!"
    by_pointer = next(c.stars for c in hook.function.parameters if c.name == one.name)
    return "", from_c(kind, f"(*{raw})" if by_pointer else raw)


def asking(hook: api.Callback) -> list[str]:
    steps = [received(hook, one) for one in hook.parameters]
    arguments = [argument for _, argument in steps]
    lines = [f"Hook _hook = Hook.Of({slot_name(hook, 'context')});", "Lexicon _names = _hook.Names;",
             *(statement for statement, _ in steps if statement)]
    function = f"((Reeve.{type_name(hook.name)})_hook.Function)"
    if isinstance(hook.result, api.Amounts):
        arguments.append(f"new Tally(_names, {table(hook.result.key)}, {slot_name(hook, 'output')})")
        return [*lines, f"{function}({', '.join(arguments)});"]
    return [*lines, f"var _answer = {function}({', '.join(arguments)});", f"return {to_c(hook.result, '_answer')};"]


def trampoline(whole: api.Api, hook: api.Callback) -> list[str]:
    name, raw = type_name(hook.name), f"reeve_{hook.name}"
    give_up = "return;" if isinstance(hook.result, api.Amounts) else f"return {hook.failure};"
    body = ["Call _call = Call.Current;", f"if (_call.HookFailed) {give_up}", *block("try", asking(hook))[:-1],
            *block("catch (Exception _error)", ["_call.Fail(_error);", give_up])]
    return ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            f"private delegate {signature(whole, hook.function, raw)};",
            f"private static readonly {raw} Kept{name} = On{name};",
            f"public static readonly IntPtr {name}Pointer = Marshal.GetFunctionPointerForDelegate(Kept{name});", "",
            f"[MonoPInvokeCallback(typeof({raw}))]",
            *block(f"private static {signature(whole, hook.function, f'On{name}')}", body)]


def delegates(whole: api.Api) -> list[str]:
    return [line for hook in whole.callbacks.values() for line in delegate(hook)]


def trampolines(whole: api.Api) -> list[str]:
    return block("internal static unsafe class Trampolines",
                 [line for hook in whole.callbacks.values() for line in trampoline(whole, hook)])
