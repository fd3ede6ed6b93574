"""The barrier in mango: a container in each process, over TCP on loopback. A clock sends each agent
the tick, and sends the next once all have answered.

Usage: mango_barrier.py AGENTS TICKS PER_PROCESS. Prints agent-steps per second.
"""

import asyncio
import contextlib
import multiprocessing
import sys
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

import mango

LOOPBACK = ("127.0.0.1", 0)
PATIENCE_SECONDS = 600


class Idler(mango.Agent):
    def handle_message(self, content: int, meta: dict[str, Any]) -> None:
        self.schedule_instant_message(content, mango.sender_addr(meta))


class Clock(mango.Agent):
    def __init__(self, idlers: list[mango.AgentAddress]) -> None:
        super().__init__()
        self.idlers = idlers
        self.answers = 0
        self.all_answered = asyncio.Event()

    def handle_message(self, content: int, meta: dict[str, Any]) -> None:
        self.answers += 1
        if self.answers == len(self.idlers):
            self.all_answered.set()

    async def run_ticks(self, ticks: int) -> None:
        for tick in range(ticks):
            self.answers = 0
            self.all_answered.clear()
            for idler in self.idlers:
                await self.send_message(tick, idler)
            await self.all_answered.wait()


async def host(count: int, parent: Connection) -> None:
    container = mango.create_tcp_container(LOOPBACK, auto_port=True)
    idlers = [container.register(Idler()) for _ in range(count)]
    async with mango.activate(container):
        parent.send([idler.addr for idler in idlers])
        await asyncio.to_thread(parent.recv)


def run_host(count: int, parent: Connection) -> None:
    asyncio.run(host(count, parent))


@contextlib.contextmanager
def hosted_idlers(agents: int, per_process: int) -> Iterator[list[mango.AgentAddress]]:
    hosts = []
    for first in range(0, agents, per_process):
        ours, theirs = multiprocessing.Pipe()
        count = min(per_process, agents - first)
        process = multiprocessing.Process(target=run_host, args=(count, theirs), daemon=True)
        process.start()
        theirs.close()
        hosts.append((process, ours))
    yield [address for _, pipe in hosts for address in pipe.recv()]
    for _, pipe in hosts:
        pipe.send("stop")
    for process, _ in hosts:
        process.join()


async def measure(idlers: list[mango.AgentAddress], ticks: int) -> float:
    container = mango.create_tcp_container(LOOPBACK, auto_port=True)
    clock = container.register(Clock(idlers))
    async with mango.activate(container), asyncio.timeout(PATIENCE_SECONDS):
        await clock.run_ticks(1)  # Opens the connections.
        began_at = time.perf_counter()
        await clock.run_ticks(ticks)
        return len(idlers) * ticks / (time.perf_counter() - began_at)


def main() -> None:
    agents, ticks, per_process = map(int, sys.argv[1:])
    with hosted_idlers(agents, per_process) as idlers:
        rate = asyncio.run(measure(idlers, ticks))
    print(rate)


if __name__ == "__main__":
    main()
