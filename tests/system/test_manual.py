"""The manual's whole examples run as printed."""

import os
import re
import subprocess
from pathlib import Path

from harness import BUILD, ROOT, Run, write


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_readmes_scenario_meets_its_expectation():
    assert Run(write(blocks("README.md", "yaml")[0])).result["expectations"][0]["met"]


def test_the_walk_through_teaches_the_rule_that_it_shows():
    page = "docs/teaching.md"
    write(blocks(page, "prolog")[0], "chores.pl")
    [learned] = Run(write(blocks(page, "yaml")[0], "chores.yaml")).log("learn", "child")
    assert learned["rule"] == blocks(page, "text")[0].strip()


def test_the_garden_meets_its_expectation():
    assert Run(write(blocks("docs/sensations.md", "yaml")[0])).result["expectations"][0]["met"]


def test_the_run_that_is_resumed_replays():
    Path("configs").symlink_to(ROOT / "configs")
    script = blocks("docs/recovery.md", "sh")[0]
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-ec", script], env=environment, text=True)
    assert "replayed 1000 ticks" in printed
