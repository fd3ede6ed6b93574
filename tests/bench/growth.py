"""What ten times the size costs, in processor time and in the memory of the largest process, along
each axis on which a scenario grows. The small size is the baseline of the large one."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from measure import WITS, report

Scenario = dict[str, Any]
MOST_GROWTH = 15
OFFICES = {"hall": {}, "office": {"count": 4, "doors": ["hall"]}}
WATERING = {"for each": "type(P, plant)", "do": [{"water": "P"}]}


def sharers(size: int, _: Path) -> Scenario:
    clerk = {"count": size, "in": "office", "shares": True, "tasks": "wander"}
    return {"ticks": 100, "places": OFFICES, "agents": {"clerk": clerk}}


def askers(size: int, _: Path) -> Scenario:
    things = ["stapler", "kettle", "umbrella", "lamp"]
    clerk = {"count": size, "in": "office", "asks": True, "tasks": [{"find": things}]}
    return {
        "places": OFFICES,
        "objects": [{"type": each, "in": f"office_{i + 1}"} for i, each in enumerate(things)],
        "agents": {"clerk": clerk},
        "expect": "\\+ give_up(_, _, _)",
    }


def warners(size: int, _: Path) -> Scenario:
    child = {"count": size, "in": "office", "warns": True, "avoids": {"skin": "stung"}}
    return {
        "ticks": 100,
        "places": OFFICES,
        "objects": [
            {
                "type": "nettle",
                "count": 8,
                "in": "office",
                "sensations": {"touch": {"skin": "stung"}},
            }
        ],
        "agents": {"child": {**child, "tasks": [{"play": ["touch"]}]}},
    }


def job(places: Scenario, plants: Scenario, size: int) -> Scenario:
    return {
        "ticks": 10_000_000,
        "places": places,
        "objects": [{"type": "plant", "count": size, **plants}],
        "actions": {"water": {}},
        "agents": {"ann": {"in": "hall", "tasks": [WATERING]}},
        "expect": f"done(_, ann, 1), water(_, ann, plant_{size}, _)",
    }


def rooms(size: int, _: Path) -> Scenario:
    return job({"hall": {}, "office": {"count": size, "doors": ["hall"]}}, {"in": "office"}, size)


def objects(size: int, _: Path) -> Scenario:
    return job({"hall": {}}, {"in": "hall"}, size)


def rules(size: int, _: Path) -> Scenario:
    chain = [f"step_{i + 1}(X) :- step_{i}(X)." for i in range(size)]
    return {
        "places": {"hall": {}},
        "agents": {"ann": {"in": "hall"}},
        "rules": "\n".join(["step_0(X) :- inside(X, hall).", *chain]),
        "expect": f"step_{size}(ann)",
    }


def includes(size: int, folder: Path) -> Scenario:
    for i in range(size):
        part = {
            "places": {f"room_{i}": {"type": "office", "doors": ["hall"]}},
            "objects": [{"type": "chair", "in": f"room_{i}"}] * 10,
        }
        (folder / f"part-{i}.yaml").write_text(json.dumps(part))
    return {
        "include": [f"part-{i}.yaml" for i in range(size)],
        "places": {"hall": {}},
        "agents": {"ann": {"in": "hall"}},
    }


AXES: dict[str, tuple[Callable[[int, Path], Scenario], int]] = {
    "sharers": (sharers, 50),
    "askers": (askers, 200),
    "warners": (warners, 50),
    "rooms": (rooms, 200),
    "objects": (objects, 200),
    "rules": (rules, 900),
    "includes": (includes, 90),
}


def cost(make: Callable[[int, Path], Scenario], size: int) -> tuple[float, float]:
    """Seconds and MiB."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scenario.yaml").write_text(json.dumps(make(size, folder)))
        command = [str(WITS), "run", "scenario.yaml", "--per-process=100000"]
        launcher = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(launcher.pid, 0)
        launcher.returncode = os.waitstatus_to_exitcode(status)
    if launcher.returncode != 0:
        raise subprocess.CalledProcessError(launcher.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def grow(axis: str, rounds: int, scale: int) -> dict[str, Any]:
    make, small = AXES[axis]
    sizes = [scale * small, 10 * scale * small]
    costs = [[cost(make, size) for size in sizes] for _ in range(rounds)]
    seconds, mib = ([median(each[i][kind] for each in costs) for i in (0, 1)] for kind in (0, 1))
    figures = {
        "sizes": sizes,
        "cpu_seconds": [round(each, 3) for each in seconds],
        "peak_mib": [round(each) for each in mib],
        "cpu_growth": round(seconds[1] / seconds[0], 1),
        "memory_growth": round(mib[1] / mib[0], 1),
    }
    print(f"{axis}: {figures}", flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench growth", description=__doc__)
    parser.add_argument("--axes", nargs="+", choices=list(AXES), default=list(AXES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=int, default=1, help="multiplies both sizes")
    options = parser.parse_args()
    axes = {axis: grow(axis, options.rounds, options.scale) for axis in options.axes}
    over = [
        axis
        for axis, each in axes.items()
        if max(each["cpu_growth"], each["memory_growth"]) > MOST_GROWTH
    ]
    report({"rounds": options.rounds, **axes, f"over_{MOST_GROWTH}_times": over})


if __name__ == "__main__":
    main()
