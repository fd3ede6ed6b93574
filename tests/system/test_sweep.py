"""`wits sweep`, on this machine and through a real Slurm."""

import csv
import json
import os
import re
import signal
import statistics
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import BUILD, PATIENCE_SECONDS, ROOT, WITS, Run, shared, wait_until, wits, write

PAGE = (ROOT / "docs/experiments.md").read_text()
[SCENARIO] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
HERE, ON_SLURM = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
WITH_WITS = f"PATH={BUILD}:{os.environ['PATH']}"
ENDLESS = ["--set", "agents.clerk.tasks=wander", "--ticks", 10**9]
# An agent that cannot start while the file "broken" exists, and waits while "held" does.
GATE = (
    "test ! -e broken && while test -e held; do echo $$ >waiting; sleep .05; done && exec $0 agent"
)
GATED = ["--set", f"agents.clerk.run={json.dumps(['sh', '-c', GATE, str(WITS)])}"]


@pytest.fixture(autouse=True)
def errands(in_own_folder):
    write(SCENARIO, "errands.yaml")


def words(*options, seeds="1..2", out="out"):
    return ["sweep", "errands.yaml", "--seeds", seeds, "--out", out, *map(str, options)]


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_the_manuals_sweep_has_the_right_means_whatever_the_jobs():
    subprocess.run(["env", WITH_WITS, "sh", "-ec", HERE], check=True, timeout=PATIENCE_SECONDS)
    rows = table("errands/results.csv")
    assert len({row["digest"] for row in rows}) == len(rows) == 10
    alone = Run("errands.yaml", "--seed", rows[1]["seed"], "--set", "world.speed=0.5")
    assert alone.digest == rows[1]["digest"]
    assert alone.result["measures"]["metres"] == float(rows[1]["metres"])

    for seeds, t in [(2, 12.706205), (5, 2.776445)]:
        wits(*words("--vary", "world.speed=0.5,1", "--jobs", 1, seeds=f"1..{seeds}"))
        metres = [float(row["metres"]) for row in rows[:seeds]]
        margin = t * statistics.stdev(metres) / seeds**0.5
        found = next(row for row in table("out/summary.csv") if row["measure"] == "metres")
        assert margin > 0 and float(found["mean"]) == pytest.approx(statistics.mean(metres))
        assert float(found["ci_high"]) - float(found["mean"]) == pytest.approx(margin)
    for file in ["results.csv", "summary.csv", "plot.svg"]:
        assert Path("out", file).read_bytes() == Path("errands", file).read_bytes()


def test_text_stays_text_and_numbers_stay_numbers():
    options = ["--vary", 'name==1+1,"<a>, &",-5', "--set", "measures.@sum=done"]
    wits(*words(*options, seeds="1"))
    rows = table("out/results.csv")
    assert [row["name"] for row in rows] == ["'=1+1", "<a>, &", "-5"] and rows[0]["'@sum"] == "2"
    assert "'@sum" in [row["measure"] for row in table("out/summary.csv")]
    assert "<a>, &" in ElementTree.parse("out/plot.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("options", "explanation"),
    [
        (["--seeds", "5..1"], "runs backwards"),
        (["--vary", "world.speed=1,fast"], "with world.speed=fast"),
        (["--vary", "world.speed=1,1"], "twice"),
        (["--vary", "seed=1,2"], "--seeds"),
        (["--sbatch=--time=1"], "--launcher slurm"),
        (["--out", "."], "other than a sweep"),
    ],
)
def test_a_bad_sweep_starts_nothing(options, explanation):
    assert explanation in wits(*words(*options), status=2).stderr
    assert os.listdir() == ["errands.yaml"]


def test_failed_runs_are_listed_and_tried_again_and_another_sweep_is_refused():
    Path("broken").touch()
    sweep = words(*GATED, "--vary", "agents.clerk.count=1,0", seeds="1")
    assert "seed 1 with agents.clerk.count=1: " in wits(*sweep, status=1).stderr
    assert [row["ending"] == "failed" for row in table("out/results.csv")] == [True, False]
    assert "clerk_1" in table("out/failures.csv")[0]["cause"]
    Path("broken").unlink()
    Path("out/logs/2-1.log").unlink()
    wits(*sweep)
    assert not Path("out/failures.csv").exists() and not Path("out/logs/2-1.log").exists()

    assert "a different sweep" in wits(*sweep, "--ticks", 5, status=2).stderr
    Path("out/sweep.json").write_text('{"format": 2}')
    assert "use a newer Wits" in wits(*sweep, status=2).stderr


def test_ctrl_c_stops_every_run_and_the_same_command_carries_on():
    sweep = words(*GATED, "--set", "agents.clerk.count=1", "--jobs", 1)
    Path("held").touch()
    with subprocess.Popen([WITS, *sweep], stderr=subprocess.PIPE, text=True) as process:
        try:
            agent = wait_until(lambda: Path("waiting").exists() and Path("waiting").read_text())
            assert "another sweep is using" in wits(*sweep, status=2).stderr
        finally:
            process.send_signal(signal.SIGINT)
        assert "the same command carries on" in process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert process.returncode == 1 and not Path("/proc", agent.strip()).exists()
    Path("held").unlink()
    wits(*sweep)
    alone = Run("errands.yaml", "--set", "agents.clerk.count=1")
    assert table("out/results.csv")[0]["digest"] == alone.digest


def test_slurm_gives_the_same_results_in_several_arrays(slurm):
    slurm.run("env", WITH_WITS, "sh", "-ec", ON_SLURM)
    wits(*words(seeds="1..4"))
    assert Path("on-slurm/results.csv").read_bytes() == Path("out/results.csv").read_bytes()
    assert len({out.name.split("_")[0] for out in Path("on-slurm/slurm").glob("*.out")}) == 2


def test_ctrl_c_cancels_the_jobs_in_slurm(slurm):
    out = "50%a; $(x)"
    sweep = words(*ENDLESS, "--launcher", "slurm", "--jobs", 1, out=out)
    with subprocess.Popen(slurm.command(WITS, *sweep)) as process:
        try:
            wait_until(Path(out, "runs/1-1/journal").exists)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 1 and not slurm.queue()
    assert not table(f"{out}/results.csv") and list(Path(out, "slurm").glob("*.out"))


def test_an_unfinished_run_is_resumed_and_one_beyond_that_starts_afresh():
    wits(*words("--per-process", 2))
    whole = Path("out/results.csv").read_bytes()
    journal = Path("out/runs/1-1/journal").read_bytes()
    for name, left in [("1-1", journal[: len(journal) // 2]), ("1-2", b"not a journal at all")]:
        folder = Path("out/runs", name)
        (folder / "journal").write_bytes(left)
        (folder / "outcome.json").unlink()
        (folder / "result.json").rename(folder / "mark")
    wits(*words("--per-process", 2))
    assert Path("out/results.csv").read_bytes() == whole
    assert Path("out/runs/1-1/mark").exists() and not Path("out/runs/1-2/mark").exists()


def test_minds_are_passed_on_and_are_in_a_rows_command():
    Run("errands.yaml", "--out", "it's")
    wits(*words("--minds", "it's", seeds="1"))
    [row] = table("out/results.csv")
    again = subprocess.check_output(["env", WITH_WITS, "sh", "-c", row["command"]], cwd="out")
    assert row["digest"] in again.decode()
    assert "Minds from" in Path("out/logs/1-1.log").read_text() and "--minds" in row["command"]


def test_a_varied_template_reaches_its_aliases_and_one_without_any_is_refused():
    sweep = ["sweep", shared("cases/faults/anchor.yaml"), "--seeds", 1]
    wits(*sweep, "--vary", "templates.speed=0.1,5", "--out", "s")
    slow, fast = (float(row["arrived"]) for row in table("s/results.csv"))
    assert slow > 10 * fast
    assert (
        "would change nothing"
        in wits(*sweep, "--vary", "templates.pace=1,2", "--out", "t", status=2).stderr
    )


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("1..3", "1 2 3"),
        ("0.1..0.3:0.1", "0.1 0.2 0.3"),
        ("1..6:2", "1 3 5 6"),
        ("1..2,9", "1 2 9"),
    ],
)
def test_a_range_keeps_its_last_value(written, values):
    wits(*words("--vary", f"world.speed={written}", "--ticks", 2, "--set", "expect=[]", seeds="1"))
    assert [row["world.speed"] for row in table("out/results.csv")] == values.split()


@pytest.mark.parametrize("written", ["3..1:1", "1..3:0", "1..1e18", "1,1"])
def test_values_that_make_no_experiment_are_refused(written):
    wits(*words("--vary", f"world.speed={written}"), status=2)
    assert not Path("out/runs").exists()


def test_a_sweep_does_not_go_on_after_an_edit_to_a_program():
    write(f"exec {WITS} agent", "clerk.sh")
    program = ["--set", "agents.clerk.run=[sh, clerk.sh]"]
    wits(*words(*program))
    write(f"exec {WITS} agent # Mended.", "clerk.sh")
    assert "clerk.sh" in wits(*words(*program, seeds="1..3"), status=2).stderr
    write(f"exec {WITS} agent", "clerk.sh")
    wits(*words(*program, seeds="1..3"))


def test_a_sweep_keeps_one_knowledge_base_and_goes_on_with_no_other():
    build = ["kb", "build", "--without", "wordnet", "--without", "table"]
    wits(*build, ROOT / "tests/promises/knowledge.yaml", "--out", "other.kb")
    wits(*words())
    assert len({path.stat().st_ino for path in Path("out").rglob("*.kb")}) == 1
    refusal = wits(*words("--kb", "other.kb", seeds="1..3"), status=2).stderr
    assert "knowledge base" in refusal


def test_runs_that_lost_agents_are_left_out_of_the_means():
    write("test -e fail || exec $1 agent", "clerk.sh")
    program = f"agents.clerk.run=[sh, clerk.sh, {WITS}]"
    options = ["--set", program, "--set", "on failure=continue", "--set", "expect=[]"]
    wits(*words(*options))
    whole = Path("out/summary.csv").read_text()
    Path("fail").touch()
    done = subprocess.run([WITS, *words(*options, seeds="1..3")], capture_output=True, text=True)
    assert table("out/results.csv")[2]["ending"] == "lost agents", done.stderr
    assert Path("out/summary.csv").read_text() == whole and "lost" in done.stdout + done.stderr


def test_warnings_are_shown_once_and_a_rows_command_keeps_the_packing():
    odd = "objects=[{type: blorvex, in: hall}]"
    done = wits(*words("--set", odd, "--set", "expect=[]", "--ticks", 2, "--per-process", 2))
    assert done.stderr.count('"blorvex"') == 1
    assert all("--per-process" in row["command"] for row in table("out/results.csv"))


@pytest.mark.parametrize("setting", ["SQUEUE_PARTITION=none", "SQUEUE_STATES=all"])
def test_a_users_filters_for_squeue_do_not_mislead_a_sweep(slurm, setting):
    slurm.run("env", setting, WITS, *words("--launcher", "slurm"))
    assert [row["ending"] for row in table("out/results.csv")] == ["all finished"] * 2


def test_an_outcome_that_a_shared_disk_shows_late_is_waited_for(slurm):
    """This sbatch lets the job end, and hides its outcome for a while."""
    hide = (
        "cd out/runs/1-1; mv outcome.json late; (sleep 4; mv late outcome.json) >/dev/null 2>&1 &"
    )
    write(f'#!/bin/sh\n/usr/bin/sbatch --wait "$@"\n{hide}\n', "bin/sbatch").chmod(0o755)
    path = f"PATH={Path('bin').resolve()}:{os.environ['PATH']}"
    slurm.run("env", path, WITS, *words("--launcher", "slurm", seeds="1"))
    assert [row["ending"] for row in table("out/results.csv")] == ["all finished"]


def test_arrays_shrink_to_the_jobs_that_a_user_may_submit(slurm):
    refusal = "echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1"
    script = f'case "$*" in *--array=0-0*) exec /usr/bin/sbatch "$@";; esac; {refusal}'
    write(f"#!/bin/sh\n{script}\n", "bin/sbatch").chmod(0o755)
    path = f"PATH={Path('bin').resolve()}:{os.environ['PATH']}"
    slurm.run("env", path, WITS, *words("--launcher", "slurm"))
    assert len(table("out/results.csv")) == 2
