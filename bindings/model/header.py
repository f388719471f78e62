"""Reads reeve.h as C: its enums, structs, handles, hooks and functions, each with its comment."""

import re
from dataclasses import dataclass, field
from pathlib import Path

PATH = Path(__file__).resolve().parents[2] / "include/reeve/reeve.h"


@dataclass(frozen=True)
class Variable:
    """A field or a parameter. No name here has the prefix `reeve_`."""
    name: str
    base: str
    stars: int = 0
    const: bool = False
    doc: str = ""

    @property
    def c_type(self) -> str:
        base = self.base if self.base in BUILT_IN else f"reeve_{self.base}"
        if self.const and self.stars == 2:
            return f"const {base}* const*"
        return ("const " if self.const else "") + base + "*" * self.stars


@dataclass(frozen=True)
class Signature:
    name: str
    returns: Variable
    parameters: tuple[Variable, ...]
    doc: str


@dataclass(frozen=True)
class Record:
    name: str
    fields: tuple[Variable, ...]
    doc: str


@dataclass(frozen=True)
class Constants:
    """One `enum`, by its names without `REEVE_`."""
    values: dict[str, int]
    doc: str


@dataclass
class Header:
    enums: list[Constants] = field(default_factory=list)
    structs: dict[str, Record] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    hooks: dict[str, Signature] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)


BUILT_IN = {"void", "char", "uint8_t", "int32_t", "int64_t", "uint64_t", "float", "double"}
COMMENT = re.compile(r"//[^\n]*")
# A declaration ends at a semicolon that is outside braces and comments.
DECLARATION = re.compile(r"(?P<before>(?:^///[^\n]*\n)*)"
                         r"^(?P<code>(?:typedef|enum|REEVE_API) (?://[^\n]*\n|\{[^}]*\}|[^;{/])*;)"
                         r"(?P<after>[^\n]*)", re.M)


def words_of(comments: str) -> str:
    return " ".join(line.lstrip("/<").strip() for line in COMMENT.findall(comments))


def variable(code: str, doc: str = "") -> Variable:
    base, name = [word for word in re.findall(r"\w+", code) if word != "const"]
    return Variable(name.removeprefix("reeve_"), base.removeprefix("reeve_"), code.count("*"),
                    code.strip().startswith("const "), doc)


def signature(code: str, doc: str) -> Signature:
    start, listed = code.removesuffix(");").rsplit("(", 1)
    returns = variable(start.replace("(*", ""))
    parameters = () if listed == "void" else tuple(map(variable, listed.split(",")))
    return Signature(returns.name, returns, parameters, doc)


def constants(code: str, doc: str) -> Constants:
    values: dict[str, int] = {}
    value = -1
    for name, given in re.findall(r"REEVE_(\w+)(?: = (-?\d+))?", COMMENT.sub("", code)):
        value = values[name] = int(given) if given else value + 1
    for line in re.sub(r"\n *///<", "", code).splitlines():
        if (names := re.findall(r"REEVE_\w+", COMMENT.sub("", line))) and words_of(line):
            doc = f"{doc} {', '.join(names)}: {words_of(line)}".strip()
    return Constants(values, doc)


def shared(names: list[str], words: str) -> str:
    """A comment is about all the names on its line."""
    listed = ", ".join(f"`{name}`" for name in names if name != "size")
    return f"Of {listed}: {words}" if words and "," in listed else words


def record(code: str, doc: str) -> Record:
    start, body = code.split("{")
    fields: list[Variable] = []
    for line in body.split("}")[0].splitlines():
        groups = COMMENT.sub("", line).split(";")[:-1]
        if not groups:
            doc = f"{doc} {words_of(line)}".strip()
        for group in groups:
            base, names = group.split(maxsplit=1)
            fields += [variable(f"{base} {name}", shared(re.findall(r"\w+", names), words_of(line)))
                       for name in names.split(",")]
    return Record(start.split()[-1].removeprefix("reeve_"), tuple(fields), doc)


def read(path: Path = PATH) -> Header:
    header = Header()
    for found in DECLARATION.finditer(path.read_text(encoding="utf-8")):
        code, doc = found["code"], words_of(found["before"] + found["after"])
        if code.startswith("enum"):
            header.enums.append(constants(code, doc))
        elif code.startswith("REEVE_API"):
            function = signature(code.removeprefix("REEVE_API "), doc)
            header.functions[function.name] = function
        elif "{" in code:
            struct = record(code, doc)
            header.structs[struct.name] = struct
        elif "(*" in code:
            hook = signature(code.removeprefix("typedef "), doc)
            header.hooks[hook.name] = hook
        elif code.startswith("typedef struct"):
            header.handles.append(code.split()[2].removeprefix("reeve_"))
    return header
