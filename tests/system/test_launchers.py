"""Workers that a real mpirun or a real Slurm starts, and the manual's page on clusters."""

import json
import os
import re
import shutil
import signal
import socket
from pathlib import Path

import pytest
from harness import CONFIGS, WITS, Run, wait_until, wits, write
from hosts import Started, on_campus, processes_in, require, stopped, wait_until_under_way
from test_manual import blocks

BY_HAND, BY_MPIRUN, JOB_SCRIPT, BY_SBATCH = blocks("docs/clusters.md", "sh")


def kitchen_in(folder):
    """Returns its digest."""
    alone = Run(CONFIGS / "kitchen.yaml", "--out", "alone")
    shutil.copy(alone.folder / "scenario.yaml", folder)
    return alone.digest


def workers_in(namespace):
    return [pid for pid, words in processes_in(namespace).items() if words[1:2] == ["worker"]]


def wits_processes_in(namespace):
    return [w for w in processes_in(namespace).values() if w and w[0].endswith(("wits", "srun"))]


@pytest.mark.exhaustive
def test_the_manuals_commands_for_workers_by_hand(hosts):
    hosts.install_ssh()
    assert kitchen_in(hosts.head.folder) in hosts.head.shell(BY_HAND)
    hosts.wait_to_be_empty()


def test_the_manuals_commands_for_mpirun(hosts):
    require("mpirun")
    hosts.install_ssh()
    assert kitchen_in(hosts.head.folder) in hosts.head.shell(BY_MPIRUN)
    assert all(host.shell("ls /run/cache/wits") for host in (hosts.one, hosts.two))
    hosts.wait_to_be_empty()


def test_a_sweep_through_mpirun_gives_the_rows_of_one_on_this_host(hosts):
    require("mpirun")
    hosts.install_ssh()
    kitchen_in(hosts.head.folder)
    sweep = "wits sweep scenario.yaml --seeds 1..2 --out"
    hosts.head.shell(
        f"echo two > hosts; {sweep} here; {sweep} there --launcher mpirun --hostfile hosts"
    )
    here, there = (hosts.head.folder / name / "results.csv" for name in ("here", "there"))
    assert here.read_text() == there.read_text() and hosts.two.shell("ls /run/cache/wits")


@pytest.mark.exhaustive
def test_mpirun_spans_the_hosts_and_outlives_a_killed_rank(hosts, campus_digest):
    require("mpirun")
    hosts.install_ssh()
    write("# the lab\none slots=4\n\ntwo slots=4\n", hosts.head.folder / "hosts")
    launch = ("--launcher", "mpirun", "--hostfile", "hosts", "--patience", 2)
    run = hosts.start_run(*on_campus(), *launch)
    with hosts.run_held(run):
        assert [len(workers_in(host.namespace)) for host in hosts.all] == [0, 1, 1]
        os.kill(*workers_in(hosts.two.namespace), signal.SIGKILL)
    result = run.result()
    assert (result["digest"], result["restarts"]) == (campus_digest, 3)
    hosts.wait_to_be_empty()


@pytest.mark.exhaustive
def test_ctrl_c_ends_what_mpirun_started(hosts):
    require("mpirun")
    hosts.install_ssh()
    write("one\ntwo\n", hosts.head.folder / "hosts")
    run = hosts.start_run(*on_campus(), "--launcher", "mpirun", "--hostfile", "hosts")
    with hosts.run_held(run):
        run.process.send_signal(signal.SIGINT)
        run.wait_for(lambda: not hosts.head.processes("wits", "broker"))
    assert run.result(status=1)["ending"] == "interrupted"
    hosts.wait_to_be_empty()


def test_a_launcher_that_fails_is_quoted(hosts):
    require("mpirun")
    hosts.install_ssh()
    write("three\n", hosts.head.folder / "hosts")
    launch = ("run", CONFIGS / "kitchen.yaml", "--launcher", "mpirun")
    said = hosts.start_run(*launch, "--launcher-option=--no-such").ending(status=1)
    assert "mpirun exited with status" in said and "--no-such" in said
    said = hosts.start_run(*launch, "--hostfile", "hosts").ending(status=1)
    assert "mpirun exited with status" in said and "ssh: no host is named three" in said
    hosts.wait_to_be_empty()


@pytest.mark.parametrize("launcher", ["mpirun", "srun"])
def test_a_missing_launcher_is_named_before_anything_starts(launcher):
    bare = {**os.environ, "PATH": str(Path.cwd())}
    done = wits("run", CONFIGS / "kitchen.yaml", "--launcher", launcher, status=2, env=bare)
    assert f"cannot find the program {launcher}" in done.stderr and not Path("runs").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# none\n", "hosts names no host"),
        ("one\ntwo,three\n", 'hosts:2: "two,three" is no host\'s name'),
        ("one two\n", 'hosts:1: "two" follows the host "one"'),
    ],
)
def test_a_bad_host_file_gets_its_line_and_remedy(text, cause):
    write("#!/bin/sh\nexit 1", "bin/mpirun").chmod(0o755)
    launch = ("--launcher", "mpirun", "--hostfile", write(text, "hosts"))
    fake = {**os.environ, "PATH": str(Path("bin").resolve())}
    assert cause in wits("run", CONFIGS / "kitchen.yaml", *launch, status=2, env=fake).stderr


def start_in(slurm, *words):
    return Started(slurm.command(*words), Path("launcher"))


@pytest.mark.exhaustive
def test_srun_in_an_allocation_outlives_a_killed_rank(slurm, campus_digest):
    launch = (
        "--launcher",
        "srun",
        "--workers",
        2,
        "--patience",
        2,
        "--listen",
        "tcp://127.0.0.1:*",
    )
    run = start_in(slurm, "salloc", "--ntasks=2", WITS, *on_campus(), *launch, "--json")
    wait_until_under_way(run, Path("run"))
    [world] = [pid for pid, words in processes_in(slurm.namespace).items() if "world" in words]
    with stopped(world):
        victim, _ = workers_in(slurm.namespace)
        os.kill(victim, signal.SIGKILL)
    result = run.result()
    assert (result["digest"], result["restarts"]) == (campus_digest, 3)
    wait_until(lambda: not slurm.queue() and not wits_processes_in(slurm.namespace))


@pytest.mark.exhaustive
def test_srun_takes_a_host_file(slurm, campus_digest):
    launch = ("--launcher", "srun", "--hostfile", write("localhost\n", "hosts"))
    done = slurm.run(WITS, *on_campus(), *launch, "--listen", "tcp://127.0.0.1:*", "--json")
    assert json.loads(done.stdout)["digest"] == campus_digest
    wait_until(lambda: not slurm.queue() and not wits_processes_in(slurm.namespace))


@pytest.mark.exhaustive
def test_a_job_that_never_starts_is_withdrawn(slurm):
    launch = ("--launcher", "srun", "--launcher-option=--begin=now+1hour", "--wait", 1)
    done = slurm.run(WITS, "run", CONFIGS / "kitchen.yaml", *launch, status=1)
    assert "0 of 1 worker came within 1 s" in done.stderr
    wait_until(lambda: not slurm.queue())


@pytest.mark.exhaustive
def test_the_manuals_job_script(slurm):
    if slurm.run("getent", "hosts", socket.gethostname(), status=None).returncode != 0:
        pytest.skip("this host's own name is not in /etc/hosts")
    digest = kitchen_in(Path())
    write(JOB_SCRIPT, "job.sh")
    told = slurm.run("sh", "-ec", f"PATH={WITS.parent}:$PATH\n{BY_SBATCH}").stdout
    wait_until(lambda: not slurm.queue())
    assert digest in Path(f"slurm-{re.search(r'[0-9]+', told)[0]}.out").read_text()


@pytest.mark.parametrize("names", [None, "head\none\n"])
def test_mpirun_starts_workers_on_the_launching_host_too(hosts, names):
    require("mpirun")
    hosts.install_ssh()
    launch = (
        ["--hostfile", write(names, hosts.head.folder / "hosts")] if names else ["--workers", 2]
    )
    run = hosts.start_run("run", CONFIGS / "office.yaml", "--launcher", "mpirun", *launch)
    assert run.result()["digest"] == Run(CONFIGS / "office.yaml").digest
    hosts.wait_to_be_empty()


def launched_by(script, hosts, *options):
    """A run whose mpirun is this script. "$@" is one worker's command."""
    skip = 'while [ "$2" != worker ]; do shift; done'
    write(f"#!/bin/sh\n{skip}\n{script}\n", hosts.head.folder / "bin/mpirun").chmod(0o755)
    hosts.install_ssh()
    return hosts.start_run(*on_campus(), "--launcher", "mpirun", "--workers", 1, *options)


def test_a_dead_workers_own_error_is_quoted(hosts):
    said = launched_by('env -u WITS_LAUNCH_KEY "$@"; sleep 1', hosts).ending(status=1)
    assert "did not pass on WITS_LAUNCH_KEY" in said and "--patience" not in said


def test_the_launch_key_is_useless_once_the_workers_have_come(hosts, campus_digest):
    late = 'until test -e go; do sleep .05; done; "$@" 2>late.err; echo $? >late.status'
    run = launched_by(f'({late}) & exec "$@"', hosts)
    status = hosts.head.folder / "late.status"
    with hosts.run_held(run):
        (hosts.head.folder / "go").touch()
        wait_until(lambda: status.exists() and status.read_text())
    assert status.read_text() != "0\n" and "key" in (hosts.head.folder / "late.err").read_text()
    assert run.result()["digest"] == campus_digest
