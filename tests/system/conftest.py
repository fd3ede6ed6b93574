import pytest

pytest.register_assert_rewrite("harness")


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
