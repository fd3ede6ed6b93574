import json

import pytest

pytest.register_assert_rewrite("harness", "hosts", "limits")


def pytest_collection_modifyitems(config, items):
    if "full_size" not in config.option.markexpr:
        items[:] = [item for item in items if not item.get_closest_marker("full_size")]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    # A child that leaks does so after its run has ended, so only its log can tell.
    for log in tmp_path.rglob("*.log"):
        assert "Sanitizer" not in (text := log.read_text(errors="replace")), text


@pytest.fixture(scope="session")
def slurm():
    from slurm import started_slurm  # Not above, as it would import harness too early.

    with started_slurm() as started:
        yield started


@pytest.fixture
def hosts(tmp_path):
    from hosts import three_hosts

    with three_hosts(tmp_path) as made:
        yield made


@pytest.fixture(scope="session")
def campus_digest(tmp_path_factory):
    """What the campus gives on one host."""
    from harness import wits
    from hosts import on_campus

    done = wits(*on_campus(), "--json", cwd=tmp_path_factory.mktemp("campus"))
    return json.loads(done.stdout)["digest"]
