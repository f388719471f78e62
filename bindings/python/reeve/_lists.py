"""Lists, arrays, amounts and text: all that C holds as an address and a length."""

import ctypes
import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from ._errors import wrong_type, wrong_value
from ._names import Names
from ._scalars import Codec, elements, whole

COUNT = whole("i")


class Many(NamedTuple):
    stride: int  # Bytes from one element to the next.
    to_c: Callable[[Any, str, Names], tuple[Any, int]]  # It gives the memory, and how many that holds.
    from_c: Callable[[Any, Names], Any]  # From the bytes of the elements.


def listed(element: Codec, stride: int) -> Many:
    code, element_to_c, element_from_c = element
    layout = struct.Struct(f"={code}{stride - struct.calcsize(code)}x")

    def to_c(value: Any, what: str, names: Names) -> tuple[bytes, int]:
        each = f"each of {what}"
        parts = [layout.pack(element_to_c(one, each, names)) for one in elements(value, what, "a list")]
        return b"".join(parts), len(parts)
    return Many(stride, to_c, lambda raw, names: [element_from_c(one, names) for one, in layout.iter_unpack(raw)])


def array(code: str) -> Many:
    """Whole numbers go in as any array or list of them that fits, and are copied, so no thread can change them."""
    kind = numpy.dtype(code)

    def to_c(value: Any, what: str, _names: Names) -> tuple[bytes, int]:
        given = numbers_in(value, what)
        if given.size and not numpy.can_cast(given.dtype, kind):
            limits = numpy.iinfo(kind)
            for extreme in (int(given.min()), int(given.max())):
                if not limits.min <= extreme <= limits.max:
                    raise wrong_value(f"each of {what}", f"from {limits.min} to {limits.max}", extreme)
        return given.astype(kind, copy=False).tobytes(), given.size
    return Many(kind.itemsize, to_c, lambda raw, _: numpy.frombuffer(raw, kind).copy())


def numbers_in(value: Any, what: str) -> NDArray[Any]:
    given = numpy.asarray(memoryview(value) if isinstance(value, bytes) else value)
    if given.ndim == 0 or (given.size and given.dtype.kind not in "biu"):
        raise wrong_type(what, "an array of whole numbers or of booleans", value)
    return given


def layer(value: Any, what: str, shape: tuple[int, int]) -> NDArray[Any]:
    """C would take one with its rows and columns swapped, since it has as many numbers."""
    given = numbers_in(value, what)
    if given.ndim > 1 and given.shape != shape:
        raise wrong_value(f"the shape of {what}", f"{shape}, the height before the width", given.shape)
    return given


def counts(value: Any, what: str, key: Codec, names: Names) -> list[tuple[int, int]]:
    if not isinstance(value, Mapping):
        raise wrong_type(what, "a dict from names to counts", value)
    return [(key.to_c(name, what, names), COUNT.to_c(count, f"each count of {what}", names))
            for name, count in value.items()]


def amounts(key: Codec) -> Many:
    layout = struct.Struct("ii")

    def to_c(value: Any, what: str, names: Names) -> tuple[bytes, int]:
        parts = [layout.pack(*one) for one in counts(value, what, key, names)]
        return b"".join(parts), len(parts)

    def from_c(raw: Any, names: Names) -> dict[str, int]:
        return {key.from_c(index, names): count for index, count in layout.iter_unpack(raw)}
    return Many(layout.size, to_c, from_c)


def text(value: Any, what: str) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(what, "a str", value)
    if "\0" in value:
        raise ValueError(f"{what} cannot have a NUL in it")
    return value.encode()


def texts_to_c(value: Any, what: str, _names: Names) -> tuple[Any, int]:
    parts = [text(one, f"each of {what}") for one in elements(value, what, "a list")]
    return (ctypes.c_char_p * len(parts))(*parts), len(parts)


TEXT = Many(1, lambda value, what, _: (text(value, what), 0), lambda raw, _: str(raw[:-1], "utf-8"))
TEXTS = Many(0, texts_to_c, lambda raw, _: NotImplemented)
