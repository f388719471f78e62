"""One call of the API, from the user's values to C's and back. The generated methods are written in these terms."""

import contextlib
import ctypes
import struct
import threading
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy

from ._errors import ReeveError, failure, wrong_type, wrong_value
from ._handle import Handle, Resource, Use
from ._hooks import Hook, run_with_hooks
from ._lists import Many
from ._names import NO_NAMES, Names
from ._scalars import Codec
from ._types import ENUMS

H = TypeVar("H", bound=Handle)
SHORT_BUFFER = ENUMS["status"]["short_buffer"]
# Room for most answers, so that few are asked for twice.
FIRST_BYTES = 16384


class Out:
    """Where C puts one value."""

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self.at = ctypes.create_string_buffer(struct.calcsize(codec.code))

    def read(self, names: Names) -> Any:
        return self.codec.from_c(struct.unpack(self.codec.code, self.at)[0], names)


class Buffer:
    """Where C puts a list. Given a `room`, it holds so many and never grows."""

    def __init__(self, codec: Many, room: int | None = None) -> None:
        if room is not None and room < 0:
            raise wrong_value("a count", "0 or more", room)
        self.codec = codec
        self.at = ctypes.c_void_p()
        self.capacity = ctypes.c_int32()
        self.reserve(FIRST_BYTES // codec.stride if room is None else room)
        self.length = ctypes.c_int32(self.capacity.value)  # For a function that tells none.
        self.count = ctypes.byref(self.length)

    def reserve(self, capacity: int) -> None:
        self.memory = numpy.empty(max(capacity, 1) * self.codec.stride, numpy.uint8)
        self.at.value = self.memory.ctypes.data
        self.capacity.value = capacity

    def read(self, names: Names) -> Any:
        length = min(self.length.value, self.capacity.value)
        return self.codec.from_c(self.memory.data[:length * self.codec.stride], names)


class Call:
    """For `with Call() as call, call.running`. No handle that it has been given can be freed before the end of that."""

    __slots__ = ("names", "entered", "hooks", "running", "may_ask")

    def __init__(self) -> None:
        self.names = NO_NAMES  # Those of its first handle that has any.
        self.entered: list[tuple[Resource, Use]] = []
        self.hooks: dict[str, Hook | None] = {}
        self.running = threading.Lock()
        self.may_ask = False  # Whether C may call a hook.

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, *_: object) -> None:
        for resource, use in self.entered:
            resource.uses.discard(use)

    def handle(self, value: Any, kind: type[Handle], what: str, changes: bool) -> int:
        if not isinstance(value, kind):
            raise wrong_type(what, f"a reeve.{kind.__name__}", value)
        resource = value._resource
        self.enter(resource, changes)
        if resource.map:
            self.enter(resource.map, False)
        pointer = resource.pointer
        if not pointer:
            raise ReeveError("bad_argument", f"the {kind.__name__} has been disposed of")
        if self.names is NO_NAMES:
            self.names = resource.names
        return pointer

    def enter(self, resource: Resource, changes: bool) -> None:
        use = (self.running, changes)
        self.entered.append((resource, use))
        resource.enter(use)
        if resource.hooks:
            self.may_ask = True

    def hook(self, value: Any, what: str, kind: str, function: Any) -> tuple[Any, int | None]:
        """The function and the context that C takes."""
        if value is not None and not callable(value):
            raise wrong_type(what, "a function or None", value)
        hook = self.hooks[kind] = None if value is None else Hook(value, self.names)
        self.may_ask = True
        return (function, hook.context) if hook else (None, None)

    def run(self, function: Any, *arguments: Any, growing: Buffer | None = None) -> None:
        status = run_with_hooks(function, arguments) if self.may_ask else function(*arguments)
        if status == SHORT_BUFFER:
            if growing:
                growing.reserve(growing.length.value)
                self.run(function, *arguments)
        elif status:
            raise failure(status)

    def keep_hooks(self) -> None:
        self.entered[0][0].hooks.update(self.hooks)

    def keep_map(self) -> None:
        self.entered[0][0].map = self.entered[-1][0]

    def renumber(self) -> None:
        self.names.read_world(self.entered[0][0].pointer)

    def adopt(self, handle: H, kind: str, pointer: ctypes.c_void_p) -> H:
        """Gives an object the handle that C has made, and the call's hooks."""
        resource = Resource(kind, pointer.value or 0)
        resource.names, resource.hooks = self.names, self.hooks
        return attach(handle, resource)


def attach(handle: H, resource: Resource) -> H:
    if resource.kind in ("Rules", "World"):
        resource.names = Names()
        (resource.names.read_rules if resource.kind == "Rules" else resource.names.read_world)(resource.pointer)
    handle._resource = resource
    if hasattr(handle, "grid"):
        grid = handle.grid()
        handle._shape = (grid.height, grid.width)
    return handle


@contextlib.contextmanager
def lent(kind: type[H], pointer: int) -> Iterator[H]:
    """An object for a handle that C lends to a hook."""
    resource = Resource(kind.__name__, pointer, owned=False)
    try:
        yield attach(kind.__new__(kind), resource)
    finally:
        resource.give_back()
