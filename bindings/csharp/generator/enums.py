"""The enums, the sets of their members, and their part in a `Detail`."""

from model import api

from .spelling import block, flags_name, summary, type_name


def all_types(whole: api.Api) -> list[api.Type]:
    kinds: list[api.Type] = [one.type for layout in whole.structs.values() for one in layout.fields]
    for method in whole.methods():
        kinds += [one.type for one in method.parameters] + [one.type for one in method.results]
    for hook in whole.callbacks.values():
        kinds += [one.type for one in hook.parameters] + [hook.result]
    return kinds


def members(values: dict[str, str]) -> list[str]:
    return [line for name, value in values.items()
            for line in (summary(name.replace("_", " ").capitalize() + "."), f"{api.pascal(name)} = {value},")]


def plain(enum: api.Enum) -> list[str]:
    return [summary(enum.doc or f"The choices of {enum.name.replace('_', ' ')}."),
            *block(f"public enum {type_name(enum.name)}",
                   members({name: str(value) for name, value in enum.members.items()}))]


def flags(enum: api.Enum) -> list[str]:
    bits = {"none": "0"} | {name: f"1UL << {value}" for name, value in enum.members.items()}
    return [summary(f"A set of `{enum.name}`."), "[Flags]",
            *block(f"public enum {flags_name(enum.name)} : ulong", members(bits))]


def as_detail(enum: str) -> list[str]:
    name = type_name(enum)
    return [summary(f"The `{enum}`, if it is one."),
            f"public {name}? {name} => choice == typeof({name}) ? ({name}?)number : null;", "",
            summary(f"A detail that is a `{enum}`."),
            f"public static implicit operator Detail({name} one) => new Detail(null, (long)one, typeof({name}));", ""]


def declarations(whole: api.Api) -> list[str]:
    kinds = all_types(whole)
    in_sets = {kind.member.enum for kind in kinds if isinstance(kind, api.Bits) and isinstance(kind.member, api.Choice)}
    in_details = {case.enum for kind in kinds if isinstance(kind, api.ByKind)
                  for case in kind.cases.values() if isinstance(case, api.Choice)}
    lines = [line for enum in whole.enums.values() for line in plain(enum)]
    lines += [line for name in sorted(in_sets) for line in flags(whole.enums[name])]
    return lines + block("partial struct Detail", [line for name in sorted(in_details) for line in as_detail(name)])
