"""_c.py: each function of reeve.h, and the type of each hook, as `ctypes` has them."""

from model import api
from model.header import Signature, Variable

BY_VALUE = {"void": "None", "status": "ctypes.c_int32", "tile": "Tile", "position": "Position"}


def c_type(one: Variable, whole: api.Api) -> str:
    if one.stars or one.base in whole.header.hooks:
        return "ctypes.c_char_p" if one.name == "message" else "ctypes.c_void_p"
    return BY_VALUE.get(one.base, f"ctypes.c_{one.base.removesuffix('_t')}")


def types_of(function: Signature, whole: api.Api) -> str:
    return ", ".join(c_type(one, whole) for one in (function.returns, *function.parameters))


def module(whole: api.Api) -> str:
    return "\n".join([
        "import ctypes\n\nfrom ._library import Position, Tile, function\n",
        *(f'{name} = function("reeve_{name}", {types_of(one, whole)})' for name, one in whole.header.functions.items()),
        *(f"{api.pascal(name)} = ctypes.CFUNCTYPE({types_of(one, whole)})" for name, one in whole.header.hooks.items()),
        ""])
