"""Keeps docs/limits.md and its tests in step.

A test claims a row with limits.limit, or with a comment of the form "Limit: ROW"."""

import re
import subprocess

import pytest
from harness import BUILD, ROOT
from limits import ROWS

CLAIM = re.compile(r'^@limit\(\s*"(.+?)",|^(?:#|/\*) Limit: (.+?)(?: \*/)?$', re.MULTILINE)


def test_every_row_has_a_test_and_every_such_test_a_row():
    files = [*ROOT.glob("tests/*/test_*.py"), *ROOT.glob("tests/unit/test_*.c")]
    claimed = {"".join(found) for path in files for found in CLAIM.findall(path.read_text())}
    assert claimed == set(ROWS)


@pytest.mark.full_size
def test_the_cores_at_full_size():
    subprocess.run([BUILD / "unit-tests", "full_size"], check=True)
