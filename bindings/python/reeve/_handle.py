"""The lives of the objects that stand for C's handles."""

import threading
import time
from typing import TYPE_CHECKING, Any, Self

from . import _c
from ._errors import ReeveError
from ._names import NO_NAMES

if TYPE_CHECKING:
    from ._hooks import Hook


# A lock that a call holds while it runs, and whether the call changes the thing. Ctrl-C can stop a call from
# tidying up, but not a `with` from letting go of a lock.
Use = tuple["threading.Lock", bool]


class Resource:
    """A pointer of C's, and who is using it. A call holds this, and not the user's object, which may be made anew."""

    # While Python shuts down, the module's names may go before the last object does.
    destroy = staticmethod(_c.destroy)

    def __init__(self, kind: str, pointer: int = 0, owned: bool = True) -> None:
        self.kind = kind
        self.pointer = pointer  # 0 once it is freed or given back.
        self.owned = owned
        self.names = NO_NAMES
        self.hooks: dict[str, Hook | None] = {}
        self.map: Resource | None = None  # Of a search: the one that it goes on reading.
        self.uses: set[Use] = set()

    def live_uses(self) -> list[bool]:
        uses = self.uses.copy()
        ended = {use for use in uses if not use[0].locked()}
        self.uses.difference_update(ended)
        return [changes for _, changes in uses - ended]

    def enter(self, use: Use) -> None:
        """Nobody waits: of two calls that clash, the later to add itself sees the earlier."""
        self.uses.add(use)
        if len(self.uses) > 1 and len(live := self.live_uses()) > 1 and True in live:
            raise ReeveError("refused", f"the {self.kind} is in use, by another thread or by the caller of this hook")

    def free(self) -> None:
        pointer, self.pointer = self.pointer, 0
        if self.owned:
            self.destroy(pointer)
        self.hooks, self.map = {}, None

    __del__ = free

    def give_back(self) -> None:
        """C is about to free what it lent, so a call that another thread has begun must end first."""
        self.free()
        while self.live_uses():
            time.sleep(0.001)


class Handle:
    """Something that Reeve keeps in its own memory. It is freed with the object, by `dispose`, or after a `with`."""

    __module__ = "reeve"
    _resource = Resource("object")
    _shape = (0, 0)  # Of its layers.

    def dispose(self) -> None:
        """Frees it at once. Any later use raises, but this may be called again."""
        resource, running = self._resource, threading.Lock()
        try:
            with running:
                resource.enter((running, True))
                resource.free()
        finally:
            resource.uses.discard((running, True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dispose()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")
