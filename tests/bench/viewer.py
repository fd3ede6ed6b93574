"""What a viewer costs a run, and how long a jump to any tick of a long run takes."""

import argparse
import contextlib
import json
import random
import re
import signal
import socket
import statistics
import subprocess
import tempfile
import threading
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from measure import ROOT, WITS, output_of, report, round_by_round, spread

# With their errands, the students would be done before a slow viewer had asked for anything.
CAMPUS = [f"{ROOT}/configs/campus.yaml", "--per-process=50", "--set=agents.student.tasks=[wander]"]
POLL_SECONDS = 0.25
AGENTS_PER_BLOCK = 100
WANDERERS = f"""
wits: 1
name: wanderers
include: {ROOT}/configs/buildings/faculty.yaml
agents:
  student: {{count: 10, in: lounge, shares: true, tasks: [wander]}}
"""
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
Audience = Callable[[str, threading.Event], None]


def fetch(address: str, route: str) -> bytes:
    with DIRECT.open(address + route) as answer:
        return bytes(answer.read())


def look(address: str) -> None:
    """What a page asks for as it follows a run."""
    tick = json.loads(fetch(address, "status"))["last_tick"]
    if tick >= 0:
        fetch(address, f"scene?tick={max(0, tick - 20)}&ticks=20")
        fetch(address, f"mind?agent=student_1&tick={tick}")
        fetch(address, f"entries?to={tick}&order=newest")


def closed(address: str, over: threading.Event) -> None:
    fetch(address, "run")


def following(address: str, over: threading.Event) -> None:
    fetch(address, "run")
    while not over.wait(POLL_SECONDS):
        look(address)


def reopened(address: str, over: threading.Event) -> None:
    fetch(address, "run")
    while not over.wait(4 * POLL_SECONDS):
        for route in ("", "run", "moments", "spread"):
            fetch(address, route)
        look(address)


def slow(address: str, over: threading.Event) -> None:
    """Asks for much, and reads none of it."""
    fetch(address, "run")
    parts = urllib.parse.urlsplit(address)
    request = f"GET {parts.path}entries?limit=5000 HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n"
    with contextlib.ExitStack() as connections:
        while not over.wait(4 * POLL_SECONDS):
            connection = socket.create_connection(("127.0.0.1", parts.port or 0))
            connections.enter_context(connection).sendall(request.encode())


def run_before(audience: Audience | None, ticks: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(WITS), "run", *CAMPUS, f"--ticks={ticks}", f"--out={folder}/run", "--json"]
        if not audience:
            return dict(json.loads(output_of(*command)))
        pipe = subprocess.PIPE
        with subprocess.Popen([*command, "--view"], stdout=pipe, stderr=pipe, text=True) as run:
            assert run.stdout and run.stderr
            address = re.findall(r"http://\S+", run.stderr.readline())[0]
            over = threading.Event()
            watcher = threading.Thread(target=audience, args=(address, over))
            watcher.start()
            result = json.loads(run.stdout.readline())
            over.set()
            watcher.join()
            run.send_signal(signal.SIGINT)
        return dict(result)


def measure_cost(rounds: int, ticks: int) -> dict[str, Any]:
    """The second run without a viewer shows how much the machine itself varies."""
    audiences: dict[str, Audience | None] = {"none": None, "none_again": None}
    audiences |= {each.__name__: each for each in (closed, following, reopened, slow)}
    seconds: dict[str, list[float]] = {name: [] for name in audiences}
    digests = set()
    for _ in range(rounds):
        for name, audience in audiences.items():
            result = run_before(audience, ticks)
            seconds[name].append(result["run_seconds"])
            digests.add(result["digest"])
    alone = seconds.pop("none")
    baseline = statistics.median(alone)
    ratios = {name: spread(round_by_round(each, alone), 3) for name, each in seconds.items()}
    print(f"The campus alone takes {baseline:.2f} s. By viewer, as a ratio: {ratios}", flush=True)
    assert len(digests) == 1, "a viewer changed the digest"
    return {"baseline_seconds": round(baseline, 3), "time_ratios": ratios, "digest": digests.pop()}


@contextlib.contextmanager
def viewer_of(run: Path) -> Iterator[tuple[str, int]]:
    command = [str(WITS), "view", str(run)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as viewer:
        assert viewer.stdout
        try:
            yield viewer.stdout.readline().decode().strip(), viewer.pid
        finally:
            viewer.send_signal(signal.SIGINT)


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def jump(address: str, agent: str, tick: int) -> None:
    json.loads(fetch(address, f"scene?tick={tick}"))
    json.loads(fetch(address, f"mind?agent={agent}&tick={tick}"))


def measure_jumps(run: Path, count: int) -> dict[str, Any]:
    """The baseline is `wits mind --tick`, which has no index and gives no scene."""
    began = time.perf_counter()
    with viewer_of(run) as (address, pid):
        waits = [0.0]
        while json.loads(fetch(address, "status"))["reading"]:
            time.sleep(POLL_SECONDS)
            waits.append(seconds_of(fetch, address, "status"))
        reading = time.perf_counter() - began
        last = json.loads(fetch(address, "status"))["last_tick"]
        described = json.loads(fetch(address, "run"))
        agents = described["agents"]
        chance = random.Random(1)
        targets = [(agents[-1], last), (agents[0], 0)]
        targets += [(chance.choice(agents), chance.randint(0, last)) for _ in range(count)]
        jumps = [seconds_of(jump, address, *target) for target in targets]
        peak_kb = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
    baseline = seconds_of(output_of, WITS, "mind", run, agents[-1], f"--tick={last}", "--json")
    figures = {
        "agents": len(agents),
        "ticks": last,
        "exact": described["exact"],
        "journal_mb": round((run / "journal").stat().st_size / 1e6, 1),
        "reading_seconds": round(reading, 2),
        "longest_wait_while_reading_seconds": round(max(waits), 3),
        "median_jump_seconds": round(statistics.median(jumps), 3),
        "longest_jump_seconds": round(max(jumps), 3),
        "wits_mind_seconds": round(baseline, 2),
        "peak_rss_mb": round(peak_kb / 1000),
    }
    print(f"{described['name']}: {figures}", flush=True)
    return figures


def make_runs(folder: Path, agents: int, ticks: int) -> Iterator[Path]:
    """Ten agents with very long lives; and a city, which a watchman keeps going to the end."""
    (folder / "wanderers.yaml").write_text(WANDERERS)
    city = [
        f"{ROOT}/configs/city.yaml",
        f"--set=places.block.count={agents // AGENTS_PER_BLOCK}",
        "--set=agents.watchman={in: block_1, speed: 1, tasks: [wander]}",
        "--set=expect=[]",
        "--set=measures={}",
    ]
    for name, scenario in {"wanderers": [f"{folder}/wanderers.yaml"], "city": city}.items():
        options = [f"--ticks={ticks}", f"--per-process={agents // 2 + 1}", f"--out={folder / name}"]
        output_of(WITS, "run", *scenario, *options, "--json")
        yield folder / name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["cost", "jumps"])
    parser.add_argument("--rounds", type=int, default=5, help="of each kind of viewer")
    parser.add_argument("--campus-ticks", type=int, default=8000)
    parser.add_argument("--agents", type=int, default=10_000, help="in the city")
    parser.add_argument("--ticks", type=int, default=100_000, help="of the runs to jump in")
    parser.add_argument("--jumps", type=int, default=50)
    parser.add_argument("--run", type=Path, nargs="+", help="jump in these, and make none")
    given = parser.parse_args()
    figures: dict[str, Any] = {}
    if given.only != "jumps":
        figures["cost"] = measure_cost(given.rounds, given.campus_ticks)
    if given.only != "cost":
        with tempfile.TemporaryDirectory() as folder:
            runs = given.run or make_runs(Path(folder), given.agents, given.ticks)
            figures["jumps"] = [measure_jumps(run, given.jumps) for run in runs]
    report(figures)


if __name__ == "__main__":
    main()
