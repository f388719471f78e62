"""The raw layer, under C's names: every function, and every struct with its conversions."""

from model import api
from model.header import Signature

from .spelling import block, member_name, type_name
from .structs import default_of, initial
from .values import c_type, from_c, held_as, hides_default, set_or_default, to_c


def signature(whole: api.Api, function: Signature, name: str) -> str:
    parameters = ", ".join(f"{c_type(whole, one)} @{one.name}" for one in function.parameters)
    return f"{c_type(whole, function.returns)} {name}({parameters})"


def by_kind(layout: api.Layout, kind: str, cases: dict[str, str], otherwise: str) -> str:
    enum = next(one.type.enum for one in layout.fields if one.name == "kind" and isinstance(one.type, api.Choice))
    arms = [f"{type_name(enum)}.{api.pascal(case)} => {value}" for case, value in cases.items()]
    return f"(({type_name(enum)}){kind} switch {{ {', '.join(arms)}, _ => {otherwise} }})"


def detail_to_c(case: api.Choice | api.Name, detail: str) -> str:
    if isinstance(case, api.Name):
        return to_c(case, f"{detail}.AsName()")
    return f"({held_as(case)}){detail}.AsNumber(typeof({type_name(case.enum)}))"


def written(layout: api.Layout, field: api.Field) -> str:
    kind, value, default = field.type, f"value.{member_name(field.name, layout.name)}", default_of(layout, field)
    if isinstance(kind, api.ByKind):
        cases = {name: detail_to_c(case, value) for name, case in kind.cases.items()}
        number = f"checked(({held_as(kind)}){value}.AsNumber(null))"
        return f"{value} == default(Detail) ? {default} : {by_kind(layout, 'value.Kind', cases, number)}"
    if initial(layout, field) == '""':
        return f'{value} == "" ? {default} : {to_c(kind, value)}'
    return set_or_default(kind, value, default) if hides_default(kind, default) else to_c(kind, value)


def read(layout: api.Layout, field: api.Field) -> str:
    kind, raw = field.type, f"@{field.name}"
    if not isinstance(kind, api.ByKind):
        return from_c(kind, raw)
    cases = {name: f"(Detail)({from_c(case, raw)})" for name, case in kind.cases.items()}
    return f"{raw} == -1 ? default(Detail) : {by_kind(layout, 'kind', cases, f'(Detail)(long){raw}')}"


def initialiser(head: str, fields: list[str]) -> list[str]:
    return [*block(head, (f"{one}," for one in fields))[:-2], "};", ""]


def struct(layout: api.Layout) -> list[str]:
    name, natural = f"reeve_{layout.name}", type_name(layout.name)
    fields = ["public int size;"] * layout.sized + [f"public {held_as(one.type)} @{one.name};" for one in layout.fields]
    writes = [f"size = {layout.size}"] * layout.sized
    writes += [f"@{one.name} = {written(layout, one)}" for one in layout.fields]
    reads = [f"{member_name(one.name, layout.name)} = {read(layout, one)}" for one in layout.fields]
    return ["[StructLayout(LayoutKind.Sequential)]", *block(f"internal struct {name}", [
        *fields, "",
        *initialiser(f"public static {name} From(in {natural} value, Lexicon _names) => new {name}", writes),
        *initialiser(f"public readonly {natural} Read(Lexicon _names) => new {natural}", reads)])]


def declarations(whole: api.Api) -> list[str]:
    members = ["// Windows would take reeve.dll for the managed Reeve.dll, so the file is libreeve there too.",
               'private const string File = "libreeve";',
               f"public const int Tables = {len(whole.enums['table'].members)};"]
    for name, function in whole.header.functions.items():
        members += ["", "[DllImport(File, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
                    f"public static extern {signature(whole, function, f'reeve_{name}')};"]
    structs = [line for layout in whole.structs.values() for line in struct(layout)]
    return block("internal static unsafe class Native", members) + structs
