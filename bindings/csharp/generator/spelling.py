"""Names, comments and braces as C# has them."""

import re
from collections.abc import Iterable
from html import escape

from model import api

KEYWORDS = set("""
    abstract as base bool break byte case catch char checked class const continue decimal default delegate do double
    else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal
    is lock long namespace new null object operator out override params private protected public readonly ref return
    sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked
    unsafe ushort using virtual void volatile while""".split())
# A second `Task` would break every `async Task` in a file that says `using Reeve`.
RENAMED = {"task": "UnitTask"}


def type_name(name: str) -> str:
    return RENAMED.get(name, api.pascal(name))


def flags_name(enum: str) -> str:
    """Of the enum whose values are sets of this one's members."""
    return re.sub("(?<![aeiou])ys$", "ies", f"{type_name(enum)}s")


def member_name(name: str, owner: str) -> str:
    """No member may be named as its type is."""
    return api.pascal(name) + "Value" * (api.pascal(name) == type_name(owner))


def variable(name: str) -> str:
    return "@" * (name in KEYWORDS) + api.camel(name)


def summary(*sentences: str) -> str:
    text = escape(" ".join(filter(None, sentences)), quote=False)
    text = re.sub(r"`(\w+)`", lambda name: f"<c>{api.pascal(name[1])}</c>", text)
    return f"/// <summary>{text}</summary>"


def block(head: str, body: Iterable[str]) -> list[str]:
    lines = "\n".join(body).strip("\n").split("\n")
    return [head, "{", *(f"    {line}".rstrip() for line in lines), "}", ""]
