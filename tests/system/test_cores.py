"""Which runs keep to one core."""

import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import BUILD, WITS, children_of, wait_until, write

ALL_CORES = os.sched_getaffinity(0)
LONER = "places: {den: }\nagents: {ann: {in: den, tasks: wander}}"

pytestmark = pytest.mark.skipif(len(ALL_CORES) < 2, reason="there is one core")


@contextlib.contextmanager
def running(*options):
    """Yields the cores that the broker, the world and the agents may use."""
    folder = Path(tempfile.mkdtemp(dir="."))
    command = [WITS, "run", write(LONER), "--pace=0.001", f"--out={folder}", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as launcher:
        try:
            wait_until(lambda: len(children_of(launcher.pid)) >= 3)
            yield set().union(*map(os.sched_getaffinity, children_of(launcher.pid)))
        finally:
            launcher.send_signal(signal.SIGINT)


def test_lone_agents_keep_to_a_core_each_while_there_are_any():
    def confined():
        """Runs of other tests may hold the cores just now."""
        with running() as first, running() as second:
            return len(first) == 1 and (first, second)

    first, second = wait_until(confined)
    assert second == ALL_CORES or (len(second) == 1 and second != first)


@pytest.mark.parametrize(
    "options",
    [
        ["--set=agents.ann.count=2"],
        ["--set=agents.ann.count=101", "--per-process=101"],
        [f"--set=agents.ann={{in: den, run: '{BUILD}/wits-rambler'}}"],
    ],
)
def test_what_can_work_in_parallel_keeps_every_core(options):
    with running(*options) as cores:
        assert cores == ALL_CORES
