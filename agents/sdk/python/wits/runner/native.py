"""wits/simulation.h, as ctypes sees it."""

import ctypes
import os
import weakref
from collections.abc import Iterator, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from wits import installation, schema
from wits.errors import RunFailed, ScenarioError, WitsError
from wits.minds.abi import BAD_INPUT, OK, Error
from wits.runner.source import Source

FILE_NAME = "libwits-simulation.so"


class _Options(ctypes.Structure):
    _fields_ = [
        ("scenario", c_char_p),
        ("settings", POINTER(c_char_p)),
        ("knowledge", c_char_p),
        ("cast", c_void_p),
        ("saved", c_void_p),
        ("saved_size", c_size_t),
    ]


_FUNCTIONS: dict[str, tuple[Any, ...]] = {  # The result, and then the arguments.
    "wits_simulation_new": (c_void_p, POINTER(_Options), POINTER(Error)),
    "wits_simulation_fork": (c_void_p, POINTER(_Options), c_uint64, POINTER(Error)),
    "wits_simulation_record": (c_char_p, c_void_p, c_char_p, POINTER(Error)),
    "wits_simulation_free": (None, c_void_p),
    "wits_simulation_step": (c_bool, c_void_p, POINTER(Error)),
    "wits_simulation_tick": (c_uint64, c_void_p),
    "wits_simulation_has_ended": (c_bool, c_void_p),
    "wits_simulation_receive": (c_void_p, c_void_p, c_char_p),
    "wits_simulation_answer": (c_bool, c_void_p, c_char_p, c_size_t, POINTER(Error)),
    "wits_simulation_digest": (c_char_p, c_void_p),
    "wits_simulation_state": (c_void_p, c_void_p),
    "wits_simulation_events": (POINTER(c_void_p), c_void_p, POINTER(c_size_t)),
    "protobuf_c_message_get_packed_size": (c_size_t, c_void_p),
    "protobuf_c_message_pack": (c_size_t, c_void_p, c_char_p),
}


@cache
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(installation.library(FILE_NAME))
        for name, (result, *arguments) in _FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise WitsError(
            f"cannot load the simulation: {error}; install the whole of Wits, and put its command"
            " on PATH or set WITS to it"
        ) from None
    return library


def _encoded(message: int) -> bytes:
    room = ctypes.create_string_buffer(_library().protobuf_c_message_get_packed_size(message))
    _library().protobuf_c_message_pack(message, room)
    return room.raw


def _free(pointer: int, owner: int) -> None:
    if os.getpid() == owner:  # A forked child must not close its parent's journal.
        _library().wits_simulation_free(pointer)


class NativeSimulation:
    """With `fork_at`, the source is the folder of a run."""

    def __init__(self, source: Source, settings: Sequence[str], fork_at: int | None = None) -> None:
        self._source = source
        self.folder: Path | None = None
        texts = (c_char_p * (len(settings) + 1))(*map(str.encode, settings))
        with open(os.memfd_create("scenario"), "wb", buffering=0) as text:
            text.write(source.text.encode())
            path = f"/dev/fd/{text.fileno()}" if source.text else source.path
            options = _Options(os.fsencode(path), texts)
            if fork_at is None:
                self._pointer = self._call("new", options)
            else:
                self._pointer = self._call("fork", options, fork_at)
        self.close = weakref.finalize(self, _free, self._pointer, os.getpid())

    def _call(self, name: str, *arguments: object) -> Any:
        error = Error()
        result = getattr(_library(), f"wits_simulation_{name}")(*arguments, error)
        if error.status == OK:
            return result
        message = self._source.explained(error.message.decode(errors="replace"))
        is_input = error.status == BAD_INPUT and name != "answer"
        raise ScenarioError(message) if is_input else RunFailed(message, self.folder)

    @property
    def _handle(self) -> int:
        if not self.close.alive:
            raise WitsError("the simulation is closed")
        return int(self._pointer)

    def record(self, folder: str | os.PathLike[str] | None) -> Path:
        path = self._call("record", self._handle, None if folder is None else os.fsencode(folder))
        self.folder = Path(os.fsdecode(path)).absolute()
        return self.folder

    def frames_for(self, entry: str) -> Iterator[schema.FromBroker]:
        while frame := _library().wits_simulation_receive(self._handle, entry.encode()):
            yield schema.FromBroker.FromString(_encoded(frame))

    def answer(self, answer: schema.Answer) -> None:
        encoded = answer.SerializeToString()
        self._call("answer", self._handle, encoded, len(encoded))

    def step(self) -> bool:
        return bool(self._call("step", self._handle))

    def tick(self) -> int:
        return int(_library().wits_simulation_tick(self._handle))

    def has_ended(self) -> bool:
        return bool(_library().wits_simulation_has_ended(self._handle))

    def digest(self) -> str:
        return str(_library().wits_simulation_digest(self._handle).decode())

    def state(self) -> schema.State:
        return schema.State.FromString(_encoded(_library().wits_simulation_state(self._handle)))

    def events(self) -> list[schema.Event]:
        count = c_size_t()
        events = _library().wits_simulation_events(self._handle, count)
        return [schema.Event.FromString(_encoded(events[i])) for i in range(count.value)]
