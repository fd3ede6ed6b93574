"""`wits concepts`, against the shared trace and the reference in Python."""

import json
import random
import runpy
from collections import Counter
from pathlib import Path

import pytest
import traces
from harness import shared, wits, write


def assert_same(actual, expected):
    if isinstance(expected, dict):
        assert list(actual) == list(expected)
        assert_same(list(actual.values()), list(expected.values()))
    elif isinstance(expected, list | tuple):
        for ours, theirs in zip(actual, expected, strict=True):
            assert_same(ours, theirs)
    else:
        assert abs(actual - expected) <= 2e-6 if isinstance(expected, float) else actual == expected


def write_trace(steps):
    return traces.write_trace(steps, Path("trace.jsonl"))


def concepts_in(path, *options):
    return json.loads(wits("concepts", path, *options).stdout)


def random_trace(rng):
    """Overlapping groups of sensations that set each other off, under noise."""
    sensations = [(stream, token) for stream in "abcdeüZ" for token in "xyé"]
    groups = [rng.sample(sensations, rng.randint(2, 4)) for _ in range(rng.randint(2, 7))]
    follows = [rng.randrange(len(groups)) for _ in groups]
    left, noise, steps = [0] * len(groups), rng.choice([0, 0.01, 0.05]), []
    for _ in range(rng.choice([0, 1, 2]) if rng.random() < 0.05 else rng.randint(100, 700)):
        ending = [follows[g] for g, remaining in enumerate(left) if remaining == 1]
        left = [max(remaining - 1, 0) for remaining in left]
        for group in range(len(groups)):
            if rng.random() < (0.7 if group in ending else 0.02):
                left[group] = rng.randint(1, 4)
        step = [s for g, group in enumerate(groups) if left[g] for s in group]
        steps.append(step + [s for s in sensations if rng.random() < noise])
    return steps


def test_the_shared_trace_gives_the_expected_structures():
    expected = json.loads(shared("cases/concepts/expected.json").read_text())
    assert_same(concepts_in(shared("cases/concepts/trace.jsonl"), "--method", "paper"), expected)


@pytest.mark.exhaustive
def test_two_hundred_random_traces_agree_with_the_reference():
    learn = runpy.run_path(str(shared("oracles/concepts.py")))["learn"]
    found = Counter()
    for seed in range(200):
        steps = random_trace(random.Random(seed))
        expected = learn([set(step) for step in steps])
        assert_same(concepts_in(write_trace(steps)), expected)
        found.update(key for key, value in expected.items() if value)
    assert min(found[key] for key in ("role_groups", "links", "chains")) >= 20, found


def test_a_threshold_can_be_changed():
    path = write_trace(random_trace(random.Random(1)))
    assert concepts_in(path)["base_fluents"] and not concepts_in(path, "--min-count", 999)["scopes"]


FIRST = '{"step": 0, "streams": {}}\n\n'


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"step": 2, "streams": {}}', "expected step 1, not 2"),
        ('{"step": 1}', "needs a number and its streams"),
        ('{"step": 1, "streams": {"a": "x"}}', "is not a list"),
        ('{"step": 1, "streams": {"a": [3]}}', "is not text"),
        ('{"step": 1, "streams": {"a": [], "a": []}}', "duplicate"),
        ('{"step": 1, "str', "at column"),
    ],
)
def test_a_bad_trace_gets_its_line_and_cause(line, cause):
    done = wits("concepts", write(FIRST + line, "trace.jsonl"), status=2)
    assert done.stderr.startswith("trace.jsonl:3: ") and cause in done.stderr and not done.stdout


def test_a_trace_as_editors_save_it_reads_like_a_clean_one():
    clean = write_trace(random_trace(random.Random(1)))
    Path("saved").write_bytes(clean.read_text().replace("\n", "\r\n \r\n").encode("utf-16"))
    assert concepts_in("saved") == concepts_in(clean)
