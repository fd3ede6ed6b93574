"""A run keeps what it needs, and keeps it from other runs and other users."""

import json
import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from harness import CONFIGS, PATIENCE_SECONDS, ROOT, WITS, Run, play, wait_until, wits, write

YARD = (
    "{ticks: 20, places: {yard: , shed: {doors: yard}}, agents: {ann: {in: yard, tasks: wander}}}"
)
SMALL_BASE = ["kb", "build", "--without", "wordnet", "--without", "table"]


def test_a_run_outlasts_its_knowledge_base():
    wits(*SMALL_BASE, ROOT / "tests/promises/knowledge.yaml", "--out", "own.kb")
    whole = play(YARD, "--kb", "own.kb")
    cut = play(YARD, "--kb", "own.kb", "--ticks", 10)
    Path("own.kb").write_bytes(b"written over")
    assert whole.digest in wits("replay", whole.folder).stdout
    Path("own.kb").unlink()
    assert whole.digest in wits("resume", cut.folder, "--ticks", 20).stdout


def test_a_run_whose_folder_was_made_anew_leaves_the_new_one_alone():
    endless = [WITS, "run", write(YARD), "--ticks", "100000", "--pace", "50", "--out", "run"]
    with subprocess.Popen(endless, stderr=subprocess.PIPE, text=True) as first:
        wait_until(Path("run/journal").exists)
        shutil.rmtree("run")
        second = play(YARD, "--out", "run")
        first.terminate()
        first.communicate(timeout=PATIENCE_SECONDS)
    assert first.returncode == 1
    assert json.loads(Path("run/result.json").read_text()) == second.result


def test_a_copied_project_resumes_with_its_own_programs():
    write(f"echo ran >>trace; exec {WITS} agent", "old/ann.sh")
    scenario = write(YARD.replace("tasks:", "run: [sh, ann.sh], tasks:"), "old/yard.yaml")
    Run(scenario, "--out", "old/run", "--ticks", 10)
    shutil.copytree("old", "new")
    wits("resume", "new/run", "--ticks", 20)
    assert [Path(each, "trace").read_text().count("ran") for each in ("old", "new")] == [1, 2]
    Path("new").rename("renamed")
    wits("resume", "renamed/run", "--ticks", 30)
    assert Path("renamed/trace").read_text().count("ran") == 3
    Path("renamed/run").rename("alone")
    shutil.rmtree("renamed")
    wits("replay", "alone")
    assert "cannot use the folder" in wits("resume", "alone", "--ticks", 40, status=2).stderr


def test_the_journal_is_synced_without_snapshots():
    if not shutil.which("strace"):
        pytest.skip("strace is absent")
    trace = ["strace", "-f", "-y", "-e", "trace=fsync,fdatasync", "-o", "calls"]
    quiet = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}  # That needs ptrace for itself.
    run = [WITS, "run", write(YARD), "--set", "snapshots=none"]
    subprocess.run([*trace, *run], check=True, timeout=PATIENCE_SECONDS, env=quiet)
    assert "/journal>" in Path("calls").read_text()


def test_only_its_owner_may_enter_a_run_or_a_sweep():
    wits("sweep", write(YARD), "--seeds", 1, "--out", "sweep")
    for folder in play(YARD).folder, Path("sweep"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_secret_key_that_others_can_read_is_refused():
    wits("keygen", "broker.key")
    write(f"workers: ['{wits('keygen', 'one.key').stdout.strip()}']", "allowed.yaml")
    Path("broker.key").chmod(0o644)
    keys = ["--key", "broker.key", "--allow", "allowed.yaml", "--listen", "tcp://127.0.0.1:*"]
    assert "chmod" in wits("run", CONFIGS / "kitchen.yaml", "--workers", 1, *keys, status=2).stderr


def test_an_ontology_cannot_read_a_local_file():
    secret = write("<!ENTITY word 'swordfish'>", "secret.dtd").resolve()
    ontology = f"""
        <?xml version="1.0"?>
        <!DOCTYPE rdf:RDF [<!ENTITY % theirs SYSTEM "file://{secret}"> %theirs;]>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                 xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
          <rdfs:Class rdf:about="http://example.org/A">
            <rdfs:label>&word;</rdfs:label>
            <rdfs:subClassOf rdf:resource="http://example.org/Tool"/>
          </rdfs:Class>
        </rdf:RDF>
    """
    build = [WITS, *SMALL_BASE, write(ontology, "tools.rdf"), "--out", "tools.kb"]
    done = subprocess.run(build, capture_output=True, timeout=PATIENCE_SECONDS)
    stored = b"".join(path.read_bytes() for path in Path().glob("*.kb"))
    assert done.returncode in (0, 2) and b"swordfish" not in done.stdout + done.stderr + stored


def test_a_run_that_has_ended_keeps_only_its_latest_snapshot():
    whole = play(YARD, "--ticks", 30)
    cut = play(YARD, "--set", "snapshots=7")
    snapshots = cut.folder / "snapshots"
    shutil.copy(snapshots / "latest", snapshots / "durable")
    assert whole.digest in wits("resume", cut.folder, "--ticks", 30).stdout
    assert [file.name for file in snapshots.iterdir()] == ["latest"]
