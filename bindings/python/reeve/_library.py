"""The shared library that comes in the wheel. `ctypes` lets other threads run during each of its calls."""

import ctypes
import sys
from pathlib import Path
from typing import Any

LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("reeve.dll" if sys.platform == "win32" else "libreeve.so")))


class Tile(ctypes.Structure):
    _fields_ = [("x", ctypes.c_int32), ("y", ctypes.c_int32)]


class Position(ctypes.Structure):
    _fields_ = [("x", ctypes.c_double), ("y", ctypes.c_double)]


def function(name: str, result: Any, *parameters: Any) -> Any:
    found = LIBRARY[name]
    found.restype, found.argtypes = result, parameters
    return found
