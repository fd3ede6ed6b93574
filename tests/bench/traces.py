"""Traces whose true structure is known, on which the methods of learning concepts are judged."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random

Sensation = tuple[str, str]
Step = set[Sensation]
Pairs = set[frozenset[Sensation]]


def sensations(text: str) -> Step:
    return {(stream, token) for stream, token in (word.split(":") for word in text.split())}


# The fluents that Sequeira, Vala and Paiva report.
REPORTED = {
    "grill": sensations("hunger:hungry sound:frying smell:burnt"),
    "hazard": sensations("taste:metallic taste:bad health:ill pain:painful power:hazardous"),
    "food": sensations("taste:sweet taste:pleasant health:healthy pain:pleasant power:energizing"),
    "satisfied": sensations("health:healthy hunger:full power:energizing"),
}


# Settings for configs/playground.yaml.
WORLDS = {
    "reflex": [],
    "lingering": [f"body.{rule}.hold={hold}" for rule, hold in enumerate([10, 20, 15, 5, 5, 5])],
    "late": [f"body.{rule}.delay=1" for rule in range(7)],
}


def write_trace(steps: Iterable[Iterable[Sensation]], path: Path) -> Path:
    with path.open("w") as out:
        for number, step in enumerate(steps):
            streams: dict[str, list[str]] = {}
            for stream, token in step:
                streams.setdefault(stream, []).append(token)
            print(json.dumps({"step": number, "streams": streams}, ensure_ascii=False), file=out)
    return path


def planted(rng: Random, length: int, noise: float = 0.1) -> tuple[list[Step], Pairs]:
    """Six pairs and two triples among 60 sensations. Four groups set off the other four."""
    pool = [(f"s{stream}", f"t{token}") for stream in range(12) for token in range(5)]
    rng.shuffle(pool)
    groups = [[pool.pop() for _ in range(size)] for size in [2] * 6 + [3] * 2]
    rng.shuffle(groups)
    steady_lags = [rng.randint(1, 5) for _ in range(4)] if rng.random() < 0.5 else None
    shortest, longest = rng.choice([(2, 4), (3, 8), (5, 15)])
    steps: list[Step] = [set() for _ in range(length + 50)]

    def jitter() -> int:
        return rng.choice([-1, 1]) if rng.random() < noise else 0

    def occur(members: list[Sensation], start: int) -> None:
        stop = start + rng.randint(shortest, longest)
        for member in members:
            if rng.random() >= noise:
                for step in steps[start + jitter() : stop + jitter()]:
                    step.add(member)

    for now in range(1, length):
        for index, group in enumerate(groups + [[loner] for loner in pool]):
            if group[0] in steps[now] or rng.random() >= (0.004 if 4 <= index < 8 else 0.015):
                continue
            occur(group, now)
            if index < 4 and rng.random() < 0.8:
                lag = steady_lags[index] if steady_lags else rng.randint(1, 5)
                occur(groups[index + 4], now + lag)
    return steps[:length], {frozenset(pair) for g in groups for pair in combinations(g, 2)}


def markov(rng: Random) -> Iterator[int]:
    token, restlessness = 0, rng.uniform(0.02, 0.3)
    while True:
        token = rng.randrange(5) if rng.random() < restlessness else token
        yield token


def periodic(rng: Random) -> Iterator[int]:
    period, slip = rng.randint(4, 12), rng.choice([0.02, 0.1, 0.5])
    in_turn = rng.random() < 0.5
    while True:
        for token in range(4):
            dwell = period + (rng.choice([-1, 1]) if rng.random() < slip else 0)
            yield from [token if in_turn else rng.randrange(4)] * dwell


def bursty(rng: Random) -> Iterator[int]:
    quiet, busy, haste = rng.choice([200, 500, 1000]), rng.choice([20, 50]), rng.uniform(0.4, 1)
    token = 4
    while True:
        yield from [token] * int(rng.expovariate(1 / quiet))
        for _ in range(int(rng.expovariate(1 / busy))):
            token = rng.randrange(5) if rng.random() < haste else token
            yield token


NULLS: dict[str, Callable[[Random], Iterator[int]]] = {
    "markov": markov,
    "periodic": periodic,
    "bursty": bursty,
}


def unrelated(kind: str, rng: Random, length: int) -> list[Step]:
    """Ten streams that have nothing to do with each other. Each holds one of 4 tokens, or none."""
    streams = {f"s{number}": NULLS[kind](rng) for number in range(10)}
    rows = ({name: next(stream) for name, stream in streams.items()} for _ in range(length))
    return [{(name, f"t{token}") for name, token in row.items() if token < 4} for row in rows]
