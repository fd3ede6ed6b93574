"""Wits's share of a frame, in the 3D inn with 100 characters of whom one takes 2 s to think."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from measure import ROOT, WITS, log_of, output_of, report

SCENE = ROOT / "agents/examples/inn3d"
PYTHON = ROOT / "build/python/bin/python"
FRAME_SECONDS = 1 / 60
RESIDENTS = 9  # Those of the scene who are there from the start, besides patrons and the player.


class Meter:
    """Stands in for a game, and adds up the time within its calls, the binding's part included."""

    def __init__(self, game: object) -> None:
        self.game = game
        self.wall = self.processor = 0.0

    def timed(self, call: Callable[..., Any], *arguments: object, **keys: object) -> Any:
        processor, wall = time.thread_time(), time.perf_counter()
        result = call(*arguments, **keys)
        self.wall += time.perf_counter() - wall
        self.processor += time.thread_time() - processor
        return result

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.game, name)
        return (lambda *a, **k: self.timed(found, *a, **k)) if callable(found) else found

    def frame(self, seconds: float, budget: float) -> Iterator[object]:
        all_news = self.__getattr__("frame")(seconds, budget)
        return iter(lambda: self.timed(next, all_news, None), None)


def in_ms(seconds: list[float]) -> dict[str, float]:
    figures = {"median": median(seconds), "p99": quantiles(seconds, n=100)[98], "max": max(seconds)}
    return {name: round(1000 * value, 3) for name, value in figures.items()}


def measure(characters: int, seconds: float, folder: Path) -> dict[str, object]:
    sys.path.insert(0, str(SCENE))
    play: Any = __import__("play")
    meter = Meter(play.new_game())
    inn = play.Inn(play.open_window(True, "400 250"), meter, characters - RESIDENTS)
    inn.start(folder)
    tour = inn.tour()
    walls, processors = [], []
    began = last = time.perf_counter()
    others_before = time.process_time() - time.thread_time()
    while (now := time.perf_counter()) < began + seconds:
        meter.wall = meter.processor = 0.0
        inn.frame(now - last, next(tour, (0, 0)))
        walls.append(meter.wall)
        processors.append(meter.processor)
        inn.window.task_mgr.step()
        last = now
        time.sleep(max(0, now + FRAME_SECONDS - time.perf_counter()))
    others = time.process_time() - time.thread_time() - others_before
    meter.stop()
    return {
        "characters": len(inn.bodies.people) - 1,
        "frames": len(walls),
        "ticks": meter.tick,
        "share_of_a_frame_ms": in_ms(walls),
        "its_processor_time_ms": in_ms(processors),
        "own_thread_ms_a_tick": round(1000 * others / meter.tick, 2),
        "slow_thoughts": sum(entry["agent"] == "scholar" for entry in log_of(folder, "say")),
        "digest": meter.digest,
        "replays": meter.digest in output_of(WITS, "replay", folder),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if sys.prefix == sys.base_prefix:  # Panda3D and the SDK are in the checkout's own Python.
        os.execv(PYTHON, [str(PYTHON), *sys.argv])
    os.environ["WITS"] = str(WITS)
    with tempfile.TemporaryDirectory() as scratch:
        figures = measure(options.characters, options.seconds, Path(scratch, "run"))
    report(figures)
    sys.exit(not figures["replays"])


if __name__ == "__main__":
    main()
