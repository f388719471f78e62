"""_api.py: the classes, the functions and the hooks."""

from model import api

from . import declarations, hooks
from .codecs import Codecs
from .methods import MethodWriter
from .spelling import docstring, indented

START = """from __future__ import annotations

import builtins
import ctypes
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Self

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _c, _hooks, _library, _lists, _methods
from ._call import Buffer, Call, Out, lent
from ._handle import Handle
from ._types import *
"""
# The codecs need the grid's class.
END = "from . import _codecs\n"

SIZED = ['@property\ndef width(self) -> int:\n    """In tiles."""\n    return self._shape[1]',
         '@property\ndef height(self) -> int:\n    """In tiles."""\n    return self._shape[0]']
SHOWN, SAVED = "_repr_svg_ = _methods.shown", "__reduce__ = _methods.saved"
# What each class has besides its functions in reeve.h.
BY_HAND = {
    "map": ["path = _methods.path", "close = _methods.close_map", SHOWN, *SIZED],
    "scouts": [SAVED, *SIZED],
    "traffic": [SHOWN, SAVED],
    "rules": ["names = _methods.names", "__reduce__ = _methods.written"],
    "world": [SHOWN, SAVED, *SIZED],
    "picture": ["svg = _repr_svg_ = _methods.svg"],
}


def declared(owner: api.Class, codecs: Codecs) -> str:
    if layout := codecs.whole.structs.get(owner.name):
        start = declarations.struct(layout, codecs.whole, owner.doc)
    else:
        body = docstring(owner.doc) + '__module__ = "reeve"\n'
        start = f"\nclass {api.pascal(owner.name)}(Handle):\n{indented(body)}"
    methods = [MethodWriter(one, owner.name, codecs).whole() for one in owner.methods]
    return start + "\n" + indented("\n".join(methods + BY_HAND.get(owner.name, []))) + "\n"


def module(whole: api.Api, codecs: Codecs) -> str:
    offered = [*map(api.pascal, [*whole.classes, *whole.callbacks]), *(one.name for one in whole.functions)]
    return "\n".join([
        START, f"__all__ = {offered}\n", *map(hooks.alias, whole.callbacks.values()),
        *(declared(owner, codecs) for owner in whole.classes.values()),
        *(MethodWriter(one, "", codecs).whole() for one in whole.functions),
        *(hooks.entry(one, codecs) for one in whole.callbacks.values()), END])
