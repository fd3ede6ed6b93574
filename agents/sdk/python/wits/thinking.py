"""Steps that are `async`. They run side by side, on an event loop in a thread of its own, so a
notebook's loop is no obstacle."""

import asyncio
import os
import threading
import weakref
from collections.abc import Coroutine, Iterator
from concurrent import futures
from functools import partial
from typing import Any, NamedTuple


class Thought(NamedTuple):
    tick: int
    due: float
    decision: "futures.Future[bytes]"


def _serve(loop: asyncio.AbstractEventLoop, bell: int) -> None:
    loop.run_forever()
    if left := asyncio.all_tasks(loop):
        for task in left:
            task.cancel()
        loop.run_until_complete(asyncio.wait(left))
    loop.close()
    os.close(bell)


def _ring(bell: int, decision: "futures.Future[bytes]") -> None:
    if not decision.cancelled():
        os.eventfd_write(bell, 1)


class Thinkers:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thoughts: dict[int, Thought] = {}  # By agent.
        self.bell = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)  # Readable once one has ended.
        threading.Thread(target=_serve, args=[self._loop, self.bell], daemon=True).start()
        self.close = weakref.finalize(self, self._loop.call_soon_threadsafe, self._loop.stop)

    def begin(self, agent: int, tick: int, due: float, step: Coroutine[Any, Any, bytes]) -> None:
        decision = asyncio.run_coroutine_threadsafe(step, self._loop)
        decision.add_done_callback(partial(_ring, self.bell))
        self._thoughts[agent] = Thought(tick, due, decision)

    def cancel(self, agent: int) -> None:
        """Returns once the step has been told, so that `stop` does not run beside it."""
        if thought := self._thoughts.pop(agent, None):
            thought.decision.cancel()
            asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result()

    def ended(self) -> Iterator[tuple[int, int, bytes]]:
        """The tick, agent and decision of each."""
        os.eventfd_write(self.bell, 1)  # So that there is something to read.
        os.eventfd_read(self.bell)
        for agent in [agent for agent, each in self._thoughts.items() if each.decision.done()]:
            thought = self._thoughts.pop(agent)
            yield thought.tick, agent, thought.decision.result()

    def wait(self, due_by: float) -> bool:
        """Until one has ended that is due by that tick. False if none is."""
        decisions = [each.decision for each in self._thoughts.values() if each.due <= due_by]
        futures.wait(decisions, return_when=futures.FIRST_COMPLETED)
        return bool(decisions)
