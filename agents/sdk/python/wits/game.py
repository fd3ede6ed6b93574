"""For a game engine, which gives the bodies while Wits gives the minds. This is wits/game.h, and
docs/engines.md tells how the calls go together."""

import ctypes
import json
import os
import weakref
from collections.abc import Iterator, Mapping, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int32, c_uint8, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, Self, get_args

from wits import installation
from wits.errors import RunFailed, ScenarioError, WitsError
from wits.minds.abi import BAD_INPUT, Error
from wits.runner.native import FILE_NAME
from wits.runner.source import Settings, settings_of

Kind = Literal["body", "thing", "gone", "doing", "speech", "event", "saved", "trouble", "end"]
Vector = tuple[float, float, float]
Spot = Sequence[float] | None
File = str | os.PathLike[str]


class News(NamedTuple):
    """What the engine is told. A field that does not apply to its kind is empty."""

    kind: Kind
    tick: int
    name: str
    type: str
    color: str
    place: str
    holder: str
    verb: str
    target: str
    other: str
    text: str
    path: list[Vector]
    position: Vector
    size: float
    speed: float
    within: float
    is_placed: bool
    is_on_top: bool
    is_closed: bool
    is_fixed: bool
    is_heard: bool


_KINDS: tuple[Kind, ...] = get_args(Kind)
_TEXTS = ("name", "type", "color", "place", "holder", "verb", "target", "other", "text")
_FLAGS = ("is_placed", "is_on_top", "is_closed", "is_fixed", "is_heard")
_Vector = c_double * 3


class _News(ctypes.Structure):
    _fields_ = [
        ("tick", c_uint64),
        ("kind", c_int32),
        ("path_count", c_int32),
        *((name, c_char_p) for name in _TEXTS),
        ("path", POINTER(_Vector)),
        ("position", _Vector),
        *((name, c_double) for name in ("size", "speed", "within")),
        *((name, c_uint8) for name in _FLAGS),
    ]


class _Options(ctypes.Structure):
    _fields_ = [
        ("tick_seconds", c_double),
        *((name, c_char_p) for name in ("folder", "knowledge", "saved")),
    ]


_PART = (c_char_p, c_char_p, POINTER(c_double), c_char_p)
_CALLS: dict[str, tuple[Any, ...]] = {  # Their arguments, between the game and the error.
    "add_place": (c_char_p, c_double, c_double, c_double, c_double, c_char_p),
    **dict.fromkeys(("add_door", "add_thing", "add_character", "add_player"), _PART),
    **dict.fromkeys(("set", "arrive", "block", "save"), (c_char_p,)),
    **dict.fromkeys(("say", "ask", "teach"), (c_char_p, c_char_p, c_char_p)),
    **dict.fromkeys(("wait", "stop"), ()),
    "start": (POINTER(_Options),),
    "frame": (c_double, c_double),
    "move": (c_char_p, c_double, c_double, c_double, c_char_p),
    "hide": (c_char_p, c_char_p, c_bool),
    "act": (c_char_p, c_char_p, c_char_p, c_char_p, c_bool),
}
_FUNCTIONS: dict[str, tuple[Any, ...]] = {  # The result, and then the arguments.
    **{name: (c_bool, c_void_p, *given, POINTER(Error)) for name, given in _CALLS.items()},
    "new": (c_void_p, c_char_p, POINTER(Error)),
    "free": (None, c_void_p),
    "next": (POINTER(_News), c_void_p),
    "tick": (c_uint64, c_void_p),
    "digest": (c_char_p, c_void_p),
    "folder": (c_char_p, c_void_p),
}


@cache
def _library() -> SimpleNamespace:
    """Only the calls that wait let go of the interpreter, as getting it back can take a frame."""
    library = SimpleNamespace()
    try:
        path = installation.library(FILE_NAME)
        waiting, quick = ctypes.CDLL(path), ctypes.PyDLL(path)
        for name, (result, *arguments) in _FUNCTIONS.items():
            source = waiting if name in ("start", "wait", "stop", "free") else quick
            function = getattr(source, f"wits_game_{name}")
            function.restype, function.argtypes = result, arguments
            setattr(library, name, function)
    except (OSError, AttributeError) as error:
        raise WitsError(
            f"cannot load the game's library: {error}; install the whole of Wits, and put its"
            " command on PATH or set WITS to it"
        ) from None
    return library


def _text(text: str) -> bytes:
    if "\0" in text:
        raise ScenarioError(f"{text!r} holds a NUL; leave that out")
    return text.encode(errors="surrogateescape")


def _path(path: File | None) -> bytes:
    return _text(os.fspath(path or ""))


def _read(news: _News) -> News:
    fields: list[Any] = [_KINDS[news.kind], news.tick]
    fields += [getattr(news, name).decode(errors="replace") for name in _TEXTS]
    fields += [[tuple(news.path[i][:]) for i in range(news.path_count)], tuple(news.position[:])]
    fields += [news.size, news.speed, news.within]
    fields += [getattr(news, name) != 0 for name in _FLAGS]
    return News._make(fields)


def _free(pointer: int, owner: int) -> None:
    if os.getpid() == owner:  # A forked child has no game's thread to wait for.
        _library().free(pointer)


class Game:
    """Describe the level, `start`, and then call `frame` in each frame. Lengths are metres, and z
    is up. Bad input raises ScenarioError and changes nothing. After RunFailed, the game is over."""

    def __init__(self, scenario: File, seed: int | None = None, set: Settings = None) -> None:
        self._c, self._error = _library(), Error()
        self._pointer: int | None = None
        self._pointer = self._c.new(_path(scenario), self._error)
        self._check(self._pointer is not None)
        self._release = weakref.finalize(self, _free, self._pointer or 0, os.getpid())
        for setting in settings_of(set, seed):
            self._call("set", _text(setting))

    def _check(self, is_done: bool) -> None:
        if is_done:
            return
        message = self._error.message.decode(errors="replace")
        if self._error.status == BAD_INPUT:
            is_closed = self._pointer is None and hasattr(self, "_release")
            raise ScenarioError("the game is closed; make a new one" if is_closed else message)
        raise RunFailed(message, self.folder)

    def _call(self, name: str, *arguments: object) -> None:
        self._check(getattr(self._c, name)(self._pointer, *arguments, self._error))

    def _add(self, part: str, name: str, where: str, at: Spot, keys: Mapping[str, object]) -> None:
        if at is not None and len(at) not in (2, 3):
            raise ScenarioError(f"the spot of {name} needs two or three numbers")
        spot = None if at is None else _Vector(*at)
        more = _text(json.dumps(keys, ensure_ascii=False))
        self._call(f"add_{part}", _text(name), _text(where), spot, more)

    def add_place(self, name: str, /, area: Sequence[float], **keys: object) -> None:
        """`area` is x, y, width and depth. The keys are a scenario's, here and below."""
        if len(area) != 4:
            raise ScenarioError(f"the area of {name} needs x, y, width and depth")
        self._call("add_place", _text(name), *area, _text(json.dumps(keys, ensure_ascii=False)))

    def add_door(self, one: str, other: str, /, at: Spot = None, **keys: object) -> None:
        self._add("door", one, other, at, keys)

    def add_thing(self, name: str, within: str = "", /, at: Spot = None, **keys: object) -> None:
        self._add("thing", name, within, at, keys)

    def add_character(self, name: str, place: str = "", /, at: Spot = None, **keys: object) -> None:
        self._add("character", name, place, at, keys)

    def add_player(self, name: str, place: str = "", /, at: Spot = None, **keys: object) -> None:
        self._add("player", name, place, at, keys)

    def start(
        self,
        tick_seconds: float = 0.25,
        *,
        out: File | None = None,
        saved: File | None = None,
        knowledge: File | None = None,
    ) -> None:
        """`saved` is a saved game, or the folder of an earlier one."""
        self._call("start", _Options(tick_seconds, _path(out), _path(knowledge), _path(saved)))

    def frame(self, seconds: float, budget: float = 0.001) -> Iterator[News]:
        """Lets so much time pass, and never waits. The news stops once `budget` seconds are spent,
        counting your handling of it, and the rest keeps for the next frame."""
        self._call("frame", seconds, budget)
        return self.news()

    def news(self) -> Iterator[News]:
        """What is left for this frame. After `wait` or `stop`, that is all there is."""
        while news := self._c.next(self._pointer):
            yield _read(news[0])

    def move(self, name: str, x: float, y: float, z: float = 0.0, place: str = "") -> None:
        if not self._c.move(self._pointer, _text(name), x, y, z, _text(place), self._error):
            self._check(False)

    def arrive(self, name: str) -> None:
        self._call("arrive", _text(name))

    def block(self, name: str) -> None:
        self._call("block", _text(name))

    def hide(self, viewer: str, target: str, is_hidden: bool = True) -> None:
        self._call("hide", _text(viewer), _text(target), is_hidden)

    def act(
        self, player: str, verb: str, target: str = "", other: str = "", on_top: bool = False
    ) -> None:
        self._call("act", _text(player), _text(verb), _text(target), _text(other), on_top)

    def say(self, player: str, text: str, to: str = "") -> None:
        self._call("say", _text(player), _text(to), _text(text))

    def ask(self, player: str, what: str, to: str = "") -> None:
        """Asks where a thing is, by its name or its type."""
        self._call("ask", _text(player), _text(to), _text(what))

    def teach(self, player: str, lesson: str, to: str) -> None:
        """Explains `concept(example)` from the player's `theory`."""
        self._call("teach", _text(player), _text(to), _text(lesson))

    def save(self, path: File) -> None:
        """News of the kind "saved" or "trouble" tells how it went."""
        self._call("save", _path(path))

    def wait(self) -> None:
        """Until the tick under way and any saving are done."""
        self._call("wait")

    def stop(self) -> None:
        """Closes the run at its present tick."""
        self._call("stop")

    @property
    def tick(self) -> int:
        return int(self._c.tick(self._pointer))

    @property
    def digest(self) -> str:
        return str(self._c.digest(self._pointer).decode())

    @property
    def folder(self) -> Path | None:
        path = self._c.folder(self._pointer)
        return Path(os.fsdecode(path)) if path else None

    def close(self) -> None:
        self._pointer = None
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
