"""These tests need what `./dev sdks` installs, and share the system tests' harness."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
pytest.register_assert_rewrite("harness")

from harness import WITS  # noqa: E402
from mock_broker import MockBroker  # noqa: E402


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WITS", str(WITS))
    folders = [Path(sys.executable).parent, WITS.parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))


@pytest.fixture
def mock_broker():
    with closing(MockBroker()) as broker:
        yield broker
