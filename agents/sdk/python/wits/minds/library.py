"""Finds the C library and calls it: errors become exceptions, and its memory is freed."""

import ctypes
import os
import weakref
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NoReturn, TypeVar

from wits import installation
from wits.errors import WitsError
from wits.minds import abi

FILE_NAME = "libwits-minds.so"

Converted = TypeVar("Converted")


class MindsError(WitsError):
    """The library or its commonsense base cannot be had, or it refused a call."""


class BadInput(MindsError, ValueError):
    """An argument was refused, or the work is past a limit. Nothing has changed."""


class NoExplanation(MindsError):
    """The theory does not prove the example. The message lists the sub-goals that failed."""


_EXCEPTIONS = {abi.BAD_INPUT: BadInput, abi.NO_EXPLANATION: NoExplanation}


def _location() -> str:
    if named := os.environ.get("WITS_MINDS_LIBRARY"):
        return os.path.abspath(named)
    return installation.library(FILE_NAME)


@cache
def loaded() -> ctypes.PyDLL:
    try:
        # PyDLL keeps the interpreter's lock during a call, so threads may share any object.
        library = ctypes.PyDLL(_location())
        for name, (result, *arguments) in abi.FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise MindsError(
            f"cannot load the minds: {error}; build Wits, and put its build folder on PATH"
            f" or set WITS_MINDS_LIBRARY to the file {FILE_NAME}"
        ) from None
    return library


def call(function: str, *arguments: object) -> Any:
    error = abi.Error()
    result = getattr(loaded(), function)(*arguments, error)
    if error.status != abi.OK:
        raise _EXCEPTIONS.get(error.status, MindsError)(error.message.decode(errors="replace"))
    return result


def fetch(convert: Callable[[Any], Converted], function: str, *arguments: object) -> Converted:
    """Calls a function whose result is for wits_free."""
    result = call(function, *arguments)
    try:
        return convert(result.contents)
    finally:
        loaded().wits_free(result)


class Handle:
    """An object of the library, which ctypes passes as its pointer."""

    def __init__(self, pointer: int, free: str) -> None:
        self._as_parameter_ = ctypes.c_void_p(pointer)
        # Not at exit, when another exit handler may still have a use for it.
        weakref.finalize(self, getattr(loaded(), free), pointer).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("the state of a mind lives in C, and cannot be copied or pickled")


def c_text(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected text, and not {text!r}")
    if "\0" in text:
        raise BadInput("text cannot hold a NUL")
    return text.encode(errors="surrogatepass")  # The library refuses those, and says where.


def c_texts(texts: Iterable[str]) -> tuple[object, int]:
    if isinstance(texts, str):
        raise TypeError(f"expected several texts, such as [{texts!r}]")
    encoded = [c_text(text) for text in texts]
    return (ctypes.c_char_p * len(encoded))(*encoded), len(encoded)


def c_count(number: int, what: str) -> int:
    if not 0 <= number < 1 << 64:  # ctypes would wrap it round.
        raise BadInput(f"{what} must be from 0 to 2**64 - 1, and is {number}")
    return number


def c_bytes(data: bytes) -> abi.Bytes:
    return abi.Bytes(ctypes.create_string_buffer(data, len(data)), len(data))


def from_bytes(result: abi.Bytes) -> bytes:
    return ctypes.string_at(result.data, result.size)
