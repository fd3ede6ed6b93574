"""The tolerant method, on traces whose structure is known."""

import json
from pathlib import Path
from random import Random

import pytest
from harness import wits
from traces import NULLS, planted, unrelated, write_trace


def learn(steps, method="tolerant"):
    trace = write_trace(steps, Path("trace.jsonl"))
    return json.loads(wits("concepts", trace, "--method", method).stdout)


def pairs_in(report):
    return {frozenset(map(tuple, pair["sensations"])) for pair in report["base_fluents"]}


@pytest.mark.parametrize("seed", range(3))
def test_planted_groups_are_found_and_what_they_set_off_stays_apart(seed):
    steps, pairs = planted(Random(seed), 7000)
    report = learn(steps)
    assert pairs_in(report) == pairs and len(report["links"]) == 4


@pytest.mark.parametrize("kind", NULLS)
def test_unrelated_streams_give_no_concept(kind):
    assert not any(pairs_in(learn(unrelated(kind, Random(seed), 2000))) for seed in range(15, 20))


def test_clocks_and_shared_bursts_fool_only_the_papers_method():
    rng = Random(1)
    clocks = [[("a", "on")] * (n % 20 < 5) + [("b", "on")] * (n % 40 < 5) for n in range(2000)]
    bursts = [[(s, "on") for s in "ab" if n % 400 < 40 and rng.random() < 0.5] for n in range(4000)]
    for steps in (clocks, bursts):
        assert not pairs_in(learn(steps))
    assert pairs_in(learn(clocks, "paper"))


@pytest.mark.parametrize(("lag", "lingers"), [(0, 7), (3, 0), (2, 4)])
def test_an_effect_that_lags_or_lingers_joins_its_cause(lag, lingers):
    rng, steps = Random(1), []
    for _ in range(40):
        length = rng.randint(2, 5)
        for n in range(rng.randint(20, 60)):
            steps.append(
                [("a", "on")] * (n < length) + [("b", "on")] * (0 <= n - lag < length + lingers)
            )
    [pair] = learn(steps)["base_fluents"]
    assert (pair["lag"], pair["lingers"]) == (lag, lingers)
    assert not pairs_in(learn(steps, "paper"))


def test_a_strict_routine_still_teaches_what_always_comes_together():
    assert pairs_in(learn([[("a", "on"), ("b", "on")] * (n % 20 < 5) for n in range(400)]))
