"""A simulation in a program's own process is the run that `wits run` makes."""

import subprocess

import pytest
from harness import BUILD, CONFIGS, PATIENCE_SECONDS, Run, write

MAIL = """
    mailbox: 1
    places: {north: , south: }
    agents:
      ann: {in: north, count: 2, tasks: [{mail: hello, to: bob}, wait: 2]}
      bob: {in: south, topics: [news], tasks: [{mail: hi, topic: news}]}
"""


@pytest.mark.parametrize("name", ["office", "kitchen", "first-day", "onboarding", "campus", None])
def test_it_has_the_digest_of_a_run(name):
    scenario = CONFIGS / f"{name}.yaml" if name else write(MAIL)
    said = subprocess.check_output([BUILD / "wits-simulate", scenario], timeout=PATIENCE_SECONDS)
    assert said.decode().split()[-1] == Run(scenario, "--per-process", 100).digest
