"""One agent's coroutines. They run only within its turns, in the order in which they began, so
no clock or event loop has a say in the result."""

from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")

NOT_OURS = "a coroutine awaits only the agent's methods; use asyncio in an `async def step`"

_is_ours = ContextVar("is_ours", default=False)


@dataclass(frozen=True)
class Pause:
    """Until there may be news, or at the latest that tick. Whoever awaits it checks for itself."""

    until: int | None = None

    def __await__(self) -> Generator["Pause", None, None]:
        if not _is_ours.get():
            raise TypeError("a step cannot wait for a later tick; do that in `main` or `begin`")
        yield self


class Begun(Generic[Result]):
    """A coroutine that is under way. Await this for its result."""

    result: Result

    def __init__(self, coroutine: Coroutine[Any, Any, Result]) -> None:
        self._coroutine = coroutine
        self.pause: Pause | None = Pause()  # None once it has returned.

    def __await__(self) -> Generator[Pause, None, Result]:
        while self.pause:
            yield from Pause().__await__()
        return self.result

    def advance(self) -> None:
        token = _is_ours.set(True)
        try:
            awaited = self._coroutine.send(None)
            while not isinstance(awaited, Pause):
                fault = TypeError(NOT_OURS)
                awaited = self._coroutine.throw(fault)
            self.pause = awaited
        except StopIteration as end:
            self.result, self.pause = end.value, None
        except RuntimeError as error:
            if "event loop" in str(error):
                raise TypeError(NOT_OURS) from error
            raise
        finally:
            _is_ours.reset(token)

    def close(self) -> None:
        self._coroutine.close()


class Coroutines:
    def __init__(self) -> None:
        self.alive: list[Begun[Any]] = []

    def begin(self, coroutine: Coroutine[Any, Any, Result]) -> Begun[Result]:
        if not isinstance(coroutine, Coroutine):
            raise TypeError("`begin` takes a call of an `async def`, as in begin(self.haggle())")
        self.alive.append(begun := Begun(coroutine))
        return begun

    def advance(self) -> int | None:
        """Runs each as far as it can go now. Returns the first tick that any is waiting for."""
        while True:
            for begun in self.alive:  # With those that begin meanwhile.
                begun.advance()
            if all(begun.pause for begun in self.alive):
                break
            self.alive = [begun for begun in self.alive if begun.pause]  # Others may await it.
        pauses = (begun.pause for begun in self.alive)
        return min((pause.until for pause in pauses if pause and pause.until), default=None)

    def close(self) -> None:
        while self.alive:
            self.alive.pop().close()
