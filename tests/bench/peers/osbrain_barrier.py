"""The barrier in osBrain: a process for each agent, over its default ipc transport. A clock
publishes each tick, and publishes the next once every agent has pushed its answer.

Usage: osbrain_barrier.py AGENTS TICKS. Prints agent-steps per second.
"""

import multiprocessing
import sys
import time
from unittest.mock import Mock

import osbrain
import osbrain.nameserver

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 600


class Idler(osbrain.Agent):
    def on_init(self) -> None:
        self.is_listening = False

    def on_tick(self, tick: int | None) -> None:
        self.is_listening = True
        if tick is not None:
            self.send("answers", tick)


class Clock(osbrain.Agent):
    def on_init(self) -> None:
        self.bind("PUB", alias="ticks")
        self.bind("PULL", alias="answers", handler="on_answer")
        self.seconds: float | None = None

    def begin(self, agents: int, ticks: int) -> None:
        self.agents, self.ticks, self.answers = agents, ticks, 0
        self.began_at = time.perf_counter()
        self.send("ticks", 1)

    def on_answer(self, tick: int) -> None:
        self.answers += 1
        if self.answers < self.agents:
            return
        self.answers = 0
        if tick < self.ticks:
            self.send("ticks", tick + 1)
        else:
            self.seconds = time.perf_counter() - self.began_at


def measure(agents: int, ticks: int) -> float:
    clock = osbrain.run_agent("clock", base=Clock)
    for number in range(agents):
        idler = osbrain.run_agent(f"idler_{number}", base=Idler)
        idler.connect(clock.addr("answers"), alias="answers")
        idler.connect(clock.addr("ticks"), handler="on_tick")
        while not idler.get_attr("is_listening"):  # A new subscriber misses the first messages.
            clock.send("ticks", None)
    clock.begin(agents, ticks)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (seconds := clock.get_attr("seconds")) is None:
        if time.monotonic() > deadline:
            raise SystemExit("osBrain's barrier did not finish")
        time.sleep(POLL_SECONDS)
    return float(agents * ticks / seconds)


def main() -> None:
    # No setting turns off this responder, which would listen on every interface. The name server
    # is forked from this process, so it gets the stand-in.
    osbrain.nameserver.BroadcastServer = Mock()
    names = osbrain.run_nameserver()
    try:
        rate = measure(*map(int, sys.argv[1:]))
    finally:
        names.shutdown(timeout=PATIENCE_SECONDS)
    for process in multiprocessing.active_children():  # The name server prints as it ends.
        process.join()
    print(rate)


if __name__ == "__main__":
    main()
