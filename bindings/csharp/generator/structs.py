"""The user's structs. C# 9 gives a struct no constructor of its own, so zeroed memory must read as the defaults."""

from model import api

from .spelling import block, member_name, summary, type_name, variable
from .values import constant, hides_default, is_optional, type_of

# A struct that cannot grow, and has no more fields than this, gets a constructor that takes them all.
FEW_FIELDS = 3


def default_of(layout: api.Layout, field: api.Field) -> float | tuple[float, float]:
    """Where C has no defaults, whatever may be none is."""
    if not layout.initialised and (is_optional(field.type) or isinstance(field.type, api.ByKind)):
        return (-1, -1) if isinstance(field.type, api.Tile) else -1
    return field.default


def initial(layout: api.Layout, field: api.Field) -> str:
    """Only the rules can spell a default name, so "" stands for it."""
    default = default_of(layout, field)
    if isinstance(field.type, api.Name):
        return "default" if field.type.optional and default == -1 else '""'
    if hides_default(field.type, default) or isinstance(field.type, api.ByKind):
        return "default"
    return constant(field.type, default)


def field_type(field: api.Field) -> str:
    return type_of(field.type) + "?" * hides_default(field.type, field.default)


def described(field: api.Field) -> str:
    """A comment of the header may be about all the fields on its line, so the name comes first."""
    kind = field.type.member if isinstance(field.type, api.Bits) else field.type
    among = f", among the rules' {kind.table}" if isinstance(kind, api.Name) else ""
    return summary(f"Its {field.name}{among}.".replace("_", " "), field.doc)


def field_property(layout: api.Layout, field: api.Field) -> list[str]:
    head, usual = f"public {field_type(field)} {member_name(field.name, layout.name)}", initial(layout, field)
    if usual == "default":
        return [described(field), f"{head} {{ get; set; }}", ""]
    store = f"_{api.camel(field.name)}"
    return [described(field), f"{head} {{ readonly get => {store}.Or({usual}); set => {store}.Set(value); }}",
            f"private Given<{field_type(field)}> {store};", ""]


def constructor(layout: api.Layout) -> list[str]:
    if layout.sized or len(layout.fields) > FEW_FIELDS:
        return []
    parameters = ", ".join(f"{field_type(one)} {variable(one.name)}" for one in layout.fields)
    return [summary("From all of its fields."),
            *block(f"public {type_name(layout.name)}({parameters}) : this()",
                   (f"{member_name(one.name, layout.name)} = {variable(one.name)};" for one in layout.fields))]


def as_a_record(layout: api.Layout) -> list[str]:
    """What `record struct` gives from C# 10 on."""
    name, fields = type_name(layout.name), [member_name(one.name, layout.name) for one in layout.fields]
    same = " && ".join(f"{one} == other.{one}" for one in fields)
    shown = ", ".join(f"{one} = {{{one}}}" for one in fields)
    hashed = ["var hash = new HashCode();", *(f"hash.Add({one});" for one in fields), "return hash.ToHashCode();"]
    members = [
        f"public readonly bool Equals({name} other) => {same};",
        f"public override readonly bool Equals(object? obj) => obj is {name} other && Equals(other);",
        f"public static bool operator ==({name} left, {name} right) => left.Equals(right);",
        f"public static bool operator !=({name} left, {name} right) => !left.Equals(right);",
        f'public override readonly string ToString() => $"{name} {{{{ {shown} }}}}";',
        "\n".join(block("public override readonly int GetHashCode()", hashed)),
    ]
    return [line for member in members for line in ("/// <inheritdoc/>", member, "")]


def declaration(layout: api.Layout) -> list[str]:
    name = type_name(layout.name)
    advice = "A new one has Reeve's defaults." if layout.initialised else "Get one from Reeve." * layout.sized
    properties = [line for field in layout.fields for line in field_property(layout, field)]
    return [summary(layout.doc or layout.name.replace("_", " ").capitalize() + ".", advice),
            *block(f"public partial struct {name} : IEquatable<{name}>",
                   constructor(layout) + properties + as_a_record(layout))]


def declarations(whole: api.Api) -> list[str]:
    return [line for layout in whole.structs.values() for line in declaration(layout)]
