"""Schelling and wolf-sheep at the large sizes of the field's comparison, in Wits and its peers."""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from measure import BUILD, ROOT, WITS, output_of, report, round_by_round, spread
from rivals import PEERS, compiled_peer, peers_python, run_peer

HERE = Path(__file__).resolve().parent
PYTHON = ROOT / "build/python/bin/python"
Contender = Callable[[int], dict[str, Any]]  # From a seed to its times and `counts`.


def timed(*command: object) -> tuple[dict[str, Any], dict[str, float]]:
    """What it prints, and the time of the whole command."""
    began, before = time.perf_counter(), os.times()
    printed = output_of(*command)
    seconds, after = time.perf_counter() - began, os.times()
    used = after.children_user + after.children_system
    used -= before.children_user + before.children_system
    return json.loads(printed), {"seconds": seconds, "processor_seconds": used}


def in_mesa(model: str, seed: int) -> dict[str, Any]:
    return dict(json.loads(run_peer("mesa_field", model, seed)))


def in_mesa_with_its_start(model: str, seed: int) -> dict[str, Any]:
    result, times = timed(peers_python(), PEERS / "mesa_field.py", model, seed)
    return result | times


def in_krabmaga(model: str, seed: int) -> dict[str, Any]:
    counts, times = timed(compiled_peer("krabmaga"), model, seed)
    return {**times, "counts": counts}


def in_wits(scenario: str, entries: str, program: list[Path], *settings: str) -> Contender:
    command = json.dumps(list(map(str, program)))
    settings += tuple(f"agents.{entry}.run={command}" for entry in entries.split())
    words = [WITS, "run", HERE / f"field/{scenario}.yaml", *(f"--set={s}" for s in settings)]

    def run(seed: int) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            result, times = timed(*words, f"--seed={seed}", f"--out={folder}", "--json")
        return {**times, "counts": {**result["measures"], "agent steps": result["agent_steps"]}}

    return run


SETTLER, ROAMER = [BUILD / "bench-settler"], [BUILD / "bench-roamer"]
VIEWS = "world.headcounts=false", "world.company=9", "world.doors seen=whole"
MODELS: dict[str, dict[str, Contender]] = {
    "schelling": {
        "Mesa": partial(in_mesa, "schelling"),
        "Mesa, whole command": partial(in_mesa_with_its_start, "schelling"),
        "Mesa, simultaneous": partial(in_mesa, "simultaneous"),
        "krABMaga": partial(in_krabmaga, "schelling"),
        "C": in_wits("schelling", "red blue", SETTLER),
        "C, one tick": in_wits("schelling", "red blue", SETTLER, "ticks=1"),
        "C, with views": in_wits("schelling", "red blue", SETTLER, *VIEWS),
        "Python": in_wits("schelling", "red blue", [PYTHON, HERE / "settler_in_python.py"]),
    },
    "wolf-sheep": {
        "Mesa": partial(in_mesa, "wolf-sheep"),
        "Mesa, whole command": partial(in_mesa_with_its_start, "wolf-sheep"),
        "krABMaga": partial(in_krabmaga, "wolf-sheep"),
        "C": in_wits("wolf-sheep", "sheep wolf", ROAMER),
        "C, only walking": in_wits("roaming", "sheep wolf", ROAMER),
        "Python": in_wits("wolf-sheep", "sheep wolf", [PYTHON, HERE / "roamer_in_python.py"]),
    },
}


def mean_and_sd(values: list[float]) -> dict[str, int | None]:
    return {"mean": round(mean(values)), "sd": round(stdev(values)) if len(values) > 1 else None}


def compare(contenders: dict[str, Contender], seeds: range) -> dict[str, Any]:
    rounds = [{name: run(seed) for name, run in contenders.items()} for seed in seeds]
    seconds = {name: [each[name]["seconds"] for each in rounds] for name in contenders}
    return {
        name: {
            "seconds": spread(seconds[name], 3),
            "processor_seconds": spread([each[name]["processor_seconds"] for each in rounds], 2),
            "times_as_fast_as_mesa": spread(round_by_round(seconds["Mesa"], seconds[name]), 2),
            "counts": {
                count: mean_and_sd([each[name]["counts"][count] for each in rounds])
                for count in rounds[0][name]["counts"]
            },
        }
        for name in contenders
    }


def main() -> None:
    names = sorted({name for each in MODELS.values() for name in each} - {"Mesa", "krABMaga"})
    parser = argparse.ArgumentParser(prog="./dev bench field", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="each has a seed of its own")
    parser.add_argument("--models", nargs="+", default=list(MODELS), choices=MODELS)
    parser.add_argument("--only", nargs="+", default=names, choices=names, help="beside Mesa")
    parser.add_argument("--krabmaga", action="store_true", help="add it; cargo must build it first")
    given = parser.parse_args()
    wanted = ["Mesa", *given.only, *(["krABMaga"] if given.krabmaga else [])]
    seeds = range(1, given.rounds + 1)
    report(
        {
            model: compare({n: run for n, run in MODELS[model].items() if n in wanted}, seeds)
            for model in given.models
        }
    )


if __name__ == "__main__":
    main()
