"""What goes wrong with workers and with the agents on them is named, and leaves no orphan."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, Run, wait_until, write
from hosts import BROKER, PORT, on_campus

LOOPBACK = f"tcp://127.0.0.1:{PORT}"
KITCHEN = CONFIGS / "kitchen.yaml"


def python(script, *words):
    return [sys.executable, str(Path(__file__).with_name(script)), str(BUILD / "schemas"), *words]


def start_on_one_worker(hosts, *words):
    hosts.make_keys()
    return hosts.start_keyed_run(*words, "--workers", 1), hosts.start_worker(hosts.one)


def with_odd_agent(hosts, program, fault="none"):
    """Returns the words that run the scenario."""
    text = f"""
        ticks: 40
        places: {{study: , kitchen: {{doors: study}}, cell: }}
        objects: [{{type: banana, in: kitchen}}]
        agents:
          ann: {{in: study, tasks: [fetch: banana]}}
          odd: {{in: cell, wake: every tick, settings: {{fault: {fault}}},
                run: {json.dumps(program)}}}
        expect: ["inside(banana_1, study)"]
    """
    return "run", write(text, hosts.head.folder / "scenario.yaml"), "--out", "run"


def log_of_odd(hosts):
    return (hosts.folder / "logs/agents/odd.log").read_text()


def test_a_worker_of_another_version_is_turned_away_and_the_run_goes_on(hosts):
    run = hosts.start_run("run", KITCHEN, "--listen", LOOPBACK, "--workers", 1)
    stranger = hosts.head.start(*python("stranger.py", "worker", LOOPBACK))
    stranger.ending()
    assert "a worker has protocol version 99" in stranger.out.read_text()
    hosts.head.start("env", "XDG_CACHE_HOME=/run", "wits", "worker", "--broker", LOOPBACK).ending()
    assert "protocol version 99" in run.ending() and run.result()["digest"] == Run(KITCHEN).digest


def test_a_broker_of_another_version_is_named(hosts):
    hosts.one.start(*python("stranger.py", "broker", LOOPBACK))
    said = hosts.one.start("wits", "worker", "--broker", LOOPBACK).ending(status=1)
    assert "the broker has protocol version 99" in said and "install the same Wits" in said


def test_an_unreachable_broker_a_port_in_use_and_a_worker_that_never_comes(hosts):
    hosts.make_keys()
    hosts.lose_packets(hosts.two, 1)
    cut_off = hosts.two.start("wits", "worker", "--broker", BROKER, "--wait", 1)
    holder = hosts.start_keyed_run("run", KITCHEN, "--workers", 2, "--out", "run")
    holder.wait_to_say("waits for 2 workers")
    second = hosts.start_keyed_run("run", KITCHEN, "--workers", 2)
    assert "Address already in use; choose another port" in second.ending(status=2)
    lonely = hosts.start_run(
        "run", KITCHEN, "--listen", "tcp://127.0.0.1:*", "--workers", 2, "--wait", 1
    )
    assert "0 of 2 workers came within 1 s" in lonely.ending(status=1)
    assert f"no broker answered at {BROKER} within 1 s" in cut_off.ending(status=1)
    holder.process.send_signal(signal.SIGINT)
    assert holder.result(status=1)["ending"] == "interrupted"
    hosts.wait_to_be_empty()


def test_a_worker_that_comes_before_its_run_is_let_in(hosts):
    hosts.make_keys()
    worker = hosts.start_worker(hosts.one)
    hosts.head.settings["LD_PRELOAD"] = BUILD / "tests/libslow-bind.so"
    hosts.head.settings["ASAN_OPTIONS"] = "verify_asan_link_order=0"
    run = hosts.start_keyed_run("run", KITCHEN, "--workers", 1)
    assert worker.ending() == "" and run.result()["digest"] == Run(KITCHEN).digest


def test_a_program_that_a_worker_lacks_is_named_with_the_worker(hosts):
    write("#!/bin/sh\n", hosts.head.folder / "mind").chmod(0o755)
    run, worker = start_on_one_worker(hosts, *with_odd_agent(hosts, ["./mind"]))
    for said in (run.ending(status=1), worker.ending(status=1)):
        assert "odd on worker 1 (one) exited" in said and "cannot run ./mind: No such file" in said
    hosts.wait_to_be_empty()


def test_ctrl_c_on_a_worker_moves_its_agents_at_once(hosts, campus_digest):
    hosts.make_keys()
    run = hosts.start_keyed_run(*on_campus(), "--workers", 2, "--patience", 1000)
    _, leaver = hosts.start_worker(hosts.one), hosts.start_worker(hosts.two)
    with hosts.run_held(run):
        leaver.process.send_signal(signal.SIGINT)
        assert "the worker was interrupted" in leaver.ending(status=1)
    assert run.result()["digest"] == campus_digest
    assert "(two) left: the worker was interrupted" in run.ending()
    hosts.wait_to_be_empty()


@pytest.mark.parametrize(
    ("victim", "run_says", "worker_says"),
    [
        ("run", "interrupted at tick", "the run has stopped: the run was interrupted"),
        pytest.param(
            "broker",
            "the broker was killed by signal 9",
            f"the broker at {BROKER} has been silent for 3 s",
            marks=pytest.mark.exhaustive,
        ),
        pytest.param(
            "worker",
            "every worker was lost, and no other came within 2 s",
            "the worker was interrupted",
            marks=pytest.mark.exhaustive,
        ),
    ],
    ids=["run", "broker", "worker"],
)
def test_a_run_that_loses_a_part_says_so_and_resumes_on_workers(
    hosts, campus_digest, victim, run_says, worker_says
):
    hosts.make_keys()
    worker = hosts.start_worker(hosts.one)
    haste = {"broker": ("--patience", 2), "worker": ("--wait", 2)}.get(victim, ())
    run = hosts.start_keyed_run(*on_campus(), "--workers", 1, *haste)
    with hosts.run_held(run):
        [pid] = (hosts.one if victim == "worker" else hosts.head).processes("wits", victim)
        os.kill(pid, signal.SIGKILL if victim == "broker" else signal.SIGINT)
        run.process.wait()
    assert run_says in run.ending(status=1) and worker_says in worker.ending(status=1)
    hosts.wait_to_be_empty()
    resumed = hosts.start_keyed_run("resume", "run", "--workers", 1)
    assert hosts.start_worker(hosts.two).ending() == ""
    assert resumed.result()["digest"] == campus_digest


def test_a_traceback_comes_home(hosts):
    script = "print('chatter'); print('odd failed at tick 0:', flush=True); 1 / 0"
    run, _ = start_on_one_worker(hosts, *with_odd_agent(hosts, [sys.executable, "-c", script]))
    said = run.ending(status=1)
    assert "odd failed at tick 0:\nTraceback" in said and "chatter" not in said
    assert "chatter" in log_of_odd(hosts) and "ZeroDivisionError" in log_of_odd(hosts)


def test_an_agent_that_fails_as_it_stops_fails_the_run(hosts):
    script = '"$@"; echo odd failed at tick 40:; echo disk full; exit 1'
    program = ["sh", "-c", script, "sh", *python("peer.py")]
    run, _ = start_on_one_worker(hosts, *with_odd_agent(hosts, program))
    assert "odd failed at tick 40:\ndisk full" in run.ending(status=1)


@pytest.mark.exhaustive
def test_ctrl_c_ends_the_wait_for_an_agent_that_does_not_exit(hosts):
    program = ["sh", "-c", '"$@"; echo lingering; sleep 1000', "sh", *python("peer.py")]
    words = (*with_odd_agent(hosts, program), "--set", "deadline=none", "--patience", 2)
    run, _ = start_on_one_worker(hosts, *words)
    wait_until(lambda: hosts.one.processes("sleep"))
    run.process.send_signal(signal.SIGINT)
    assert "before its agents had exited" in run.ending(1)
    hosts.wait_to_be_empty()


# Limit: What a worker has on its way to the broker
@pytest.mark.parametrize(
    ("fault", "cause"),
    [("none", None), ("torrent", "malformed"), ("frames", "malformed"), ("large", "oversized")],
)
def test_an_agent_without_an_sdk_is_held_to_the_protocol_on_a_worker(hosts, fault, cause):
    digest = Run(with_odd_agent(hosts, python("peer.py"))[1]).digest
    run, worker = start_on_one_worker(hosts, *with_odd_agent(hosts, python("peer.py"), fault))
    assert run.result()["digest"] == digest and worker.ending() == ""
    assert ("tick 2: refused odd" in run.ending()) == bool(cause)
    assert (f"refused: REFUSAL_CAUSE_{cause}".upper() in log_of_odd(hosts).upper()) == bool(cause)
    assert run.result()["refusals"] == {"none": 0, "torrent": 9001}.get(fault, 1)


@pytest.mark.exhaustive
def test_a_frame_of_100_mb_costs_its_sender_the_seat_and_spares_the_worker(hosts):
    words = with_odd_agent(hosts, python("peer.py"), "huge")
    run, worker = start_on_one_worker(hosts, *words, "--set", "on failure=continue")
    assert run.result()["lost"] == ["odd"] and "odd was disconnected" in run.ending()
    assert worker.ending() == ""
    hosts.wait_to_be_empty()
