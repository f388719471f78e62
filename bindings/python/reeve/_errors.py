import reprlib

from . import _c
from ._types import ENUMS, Status

STATUSES = {number: name for name, number in ENUMS["status"].items()}


class ReeveError(Exception):
    """A call that Reeve turned down, with its reason in words."""

    __module__ = "reeve"

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message


def failure(status: int) -> ReeveError:
    """Of the C function that this thread has just called."""
    return ReeveError(STATUSES[status], _c.message().decode(errors="replace"))  # type: ignore[arg-type]


def wrong_type(what: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {wanted}, but is {reprlib.repr(value)}")


def wrong_value(what: str, wanted: str, value: object) -> ValueError:
    return ValueError(f"{what} must be {wanted}, but is {reprlib.repr(value)}")
