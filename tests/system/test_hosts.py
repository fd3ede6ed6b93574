"""The campus over three hosts gives the digest of one, whatever the network does."""

import os
import signal
import time

import pytest
from harness import BUILD, CONFIGS, WITS, Run, wait_until
from hosts import PORT, WORDNET, on_campus

PARTITION_SECONDS = 3


def start_campus(hosts):
    hosts.make_keys()
    run = hosts.start_keyed_run(*on_campus(), "--workers", 2)
    return run, hosts.start_worker(hosts.one), hosts.start_worker(hosts.two)


def check_undisturbed(hosts, digest, run, *workers):
    result = run.result()
    assert (result["digest"], result["restarts"], result["refusals"]) == (digest, 0, 0)
    assert [worker.ending() for worker in workers] == ["", ""]
    hosts.wait_to_be_empty()


def connections(host):
    """The bytes that wait to be acknowledged on each, by its two addresses."""
    rows = map(str.split, host.shell("ss --no-header -tn state established").splitlines())
    return {(own, other): int(unacknowledged) for _, unacknowledged, own, other in rows}


def test_workers_need_nothing_of_the_brokers_disk(hosts, campus_digest):
    unseen = f"find {CONFIGS} {WORDNET} {hosts.head.folder} /run -mindepth 1"
    assert hosts.one.shell(unseen) == hosts.two.shell(unseen) == ""
    run, *workers = start_campus(hosts)
    with hosts.run_held(run):
        assert [len(host.processes("wits", "agent")) for host in hosts.all] == [0, 3, 3]
    check_undisturbed(hosts, campus_digest, run, *workers)
    assert hosts.one.shell("ls /run /run/cache/wits").count("\n") == 5  # The base, and no more.
    logs = list(hosts.folder.glob("logs/agents/*"))
    assert len(logs) == 6 and all(log.stem in log.read_text() for log in logs)


@pytest.mark.exhaustive
def test_a_partition_costs_only_time(hosts, campus_digest):
    run, *workers = start_campus(hosts)
    with hosts.run_held(run):
        hosts.lose_packets(hosts.two, 1)
    time.sleep(PARTITION_SECONDS)
    assert run.process.poll() is None and hosts.packets_lost(hosts.two) > 0
    hosts.reconnect(hosts.two)
    check_undisturbed(hosts, campus_digest, run, *workers)


@pytest.mark.exhaustive
def test_losing_one_packet_in_twenty_costs_only_time(hosts, campus_digest):
    for host in (hosts.one, hosts.two):
        hosts.lose_packets(host, 0.05)
    check_undisturbed(hosts, campus_digest, *start_campus(hosts))
    assert hosts.packets_lost(hosts.one) > 100 and hosts.packets_lost(hosts.two) > 100


def test_a_broken_connection_is_remade_and_what_it_swallowed_is_sent_again(hosts, campus_digest):
    run, *workers = start_campus(hosts)
    with hosts.run_held(run):
        [(broker_end, worker_end)] = [ends[::-1] for ends in connections(hosts.two)]
        hosts.lose_packets(hosts.two, 1)
    wait_until(lambda: connections(hosts.head).get((broker_end, worker_end), 1e9) > 500)
    hosts.head.shell(f"ss --kill -tn dst {worker_end}")
    hosts.two.shell(f"ss --kill -tn dport = {PORT}")
    if (worker_end, broker_end) in connections(hosts.two):
        pytest.skip("this kernel cannot destroy a socket")
    hosts.reconnect(hosts.two)
    check_undisturbed(hosts, campus_digest, run, *workers)


def test_a_killed_workers_agents_move_to_the_other(hosts, campus_digest):
    hosts.make_keys()
    run = hosts.start_keyed_run(*on_campus(), "--workers", 2, "--patience", 2)
    survivor, victim = hosts.start_worker(hosts.one), hosts.start_worker(hosts.two)
    with hosts.run_held(run):
        os.kill(victim.process.pid, signal.SIGKILL)
    result = run.result()
    assert (result["digest"], result["restarts"], result["lost"]) == (campus_digest, 3, [])
    assert "(two), which was silent for 2 s; restarting it" in run.ending()
    assert survivor.ending() == ""
    hosts.wait_to_be_empty()


@pytest.mark.parametrize("packing", [1, 6])
def test_agents_are_born_on_workers(hosts, packing):
    given = [f"--set=agents.{entry}.run={BUILD}/wits-animal" for entry in ("sheep", "wolf")]
    given += ["--set=agents.sheep.count=8", "--set=agents.wolf.count=2"]
    given += [CONFIGS / "wolf-sheep.yaml", "--ticks=30", "--set=places.cell.grid=[5, 5]"]
    hosts.make_keys()
    run = hosts.start_keyed_run(
        "run", *given, "--out=run", "--workers=2", f"--per-process={packing}"
    )
    workers = hosts.start_worker(hosts.one), hosts.start_worker(hosts.two)
    result = run.result()
    assert result["digest"] == Run(*given).digest and result["births"] > 5
    assert [worker.ending() for worker in workers] == ["", ""]


def test_a_worker_comes_by_ipv6(hosts, campus_digest):
    if "::1" not in hosts.head.shell("ip address show lo"):
        pytest.skip("this kernel has no IPv6")
    run = hosts.start_run(*on_campus(), "--listen", f"tcp://[::1]:{PORT}", "--workers", 1)
    hosts.head.start("wits", "worker", "--broker", f"tcp://[::1]:{PORT}").ending()
    assert run.result()["digest"] == campus_digest


def test_another_user_cannot_join_a_keyless_port(hosts, campus_digest):
    address = f"tcp://127.0.0.1:{PORT}"
    run = hosts.start_run(*on_campus(), "--listen", address, "--workers", 1)
    run.wait_to_say("wits worker")
    hosts.head.shell(f"install -m 755 {WITS} /run/wits")
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "env", "-C", "/run"]
    stranger = hosts.head.start(*nobody, "/run/wits", "worker", "--broker", address)
    assert "another user" in stranger.ending(status=1)
    hosts.head.start("wits", "worker", "--broker", address).ending()
    assert run.result()["digest"] == campus_digest
