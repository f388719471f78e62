"""The user's functions, as C calls them."""

import ctypes
import itertools
import threading
import weakref
from collections.abc import Callable
from typing import Any

from ._names import Names

# It bounds the memory that one call keeps answers in, at some tens of megabytes.
MOST_ANSWERS = 65536


class Hook:
    """C knows it by a number, so one that has gone leaves no pointer dangling. Only its owner keeps it alive."""

    numbers = itertools.count(1)
    living: "weakref.WeakValueDictionary[int, Hook]" = weakref.WeakValueDictionary()

    def __init__(self, ask: Callable[..., Any], names: Names) -> None:
        self.ask = ask
        self.names = names
        self.context = next(Hook.numbers)
        Hook.living[self.context] = self


class Asking(threading.local):
    """What lasts until this thread's call of C returns."""

    def __init__(self) -> None:
        self.error: BaseException | None = None  # What a hook raised. It must wait, since C cannot be unwound.
        self.answers: dict[tuple[Any, ...], Any] = {}


ASKING = Asking()


def entry(prototype: Any, failure: int) -> Callable[[Callable[..., Any]], Any]:
    """Makes the function that C calls. Once a hook has raised, the rest of that call is told `failure`."""
    def made(answer: Callable[..., Any]) -> Any:
        def called(context: int, *values: Any) -> Any:
            try:
                if ASKING.error is None:
                    return answer(Hook.living[context], *values)
            except BaseException as error:
                ASKING.error = error
            return failure
        return prototype(called)
    return made


def remembered(ask: Callable[..., Any], *question: Any) -> Any:
    """Reeve asks one question many times, and looking it up is ten times quicker than putting it to the user."""
    answers = ASKING.answers
    answer = answers.get(question)
    if answer is None:
        if len(answers) >= MOST_ANSWERS:
            answers.clear()
        answer = answers[question] = ask(*question)
    return answer


def bytes_at(address: int | None, size: int) -> bytes:
    return ctypes.string_at(address, size) if address else b""


def spread(address: int, counts: list[tuple[int, int]]) -> None:
    """Writes each count at its index."""
    for index, count in counts:
        ctypes.c_int32.from_address(address + 4 * index).value = count
