"""Who may connect from another host, and what can be seen of a run from outside."""

import json
import shutil
import signal
import sys
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, Run, wait_until, wits, write
from hosts import BROKER, PORT, on_campus, require

RAMBLER = BUILD / "wits-rambler"
PRIVATE_WORDS = [b"xanadu_hall", b"quillon", b"rosebud"]
SCENARIO = f"""
    ticks: 30
    places: {{xanadu_hall: , den: {{doors: xanadu_hall}}}}
    agents:
      quillon: {{in: den, tasks: explore, settings: {{password: rosebud}}}}
      ray: {{in: xanadu_hall, run: "{RAMBLER}"}}
      sue: {{in: den, run: "{RAMBLER}"}}
"""
OPEN_SEATS = ("--set", "agents.ray.seat=open", "--set", "agents.sue.seat=open")
KEY = "ab" * 32


def digest_alone(hosts):
    return Run(write(SCENARIO, hosts.head.folder / "scenario.yaml"), "--out", "alone").digest


def start_client(hosts, *words, key=None, broker_key="broker"):
    settings = [f"WITS_KEY_FILE={key}.key", f"WITS_BROKER_KEY={hosts.keys[broker_key]}"]
    settings = settings if key else ["WITS_TOKEN=guess"]
    return hosts.two.start("env", f"WITS_BROKER={BROKER}", *settings, *words)


def test_only_the_right_key_opens_a_seat_and_each_refusal_is_logged(hosts):
    digest = digest_alone(hosts)
    hosts.make_keys(seats=["ray", "sue", "quillon"])
    run = hosts.start_keyed_run("run", "scenario.yaml", "--out", "run", "--workers", 1, *OPEN_SEATS)
    run.wait_to_say("sue")
    claim = [sys.executable, Path(__file__).with_name("claimant.py"), BUILD / "schemas"]
    attempts = [
        ([RAMBLER], {}, "probably wants a key", "it has no key"),
        ([RAMBLER], {"key": "unlisted"}, "does not allow our key", hosts.keys["unlisted"]),
        ([RAMBLER], {"key": "two"}, "opens no seat", "this key opens no seat"),
        ([*claim, "ray"], {"key": "sue"}, "opens no seat", 'this key opens no seat named "ray"'),
        ([*claim, "quillon"], {"key": "quillon"}, "give it `seat: open`", "fills the seat"),
        ([RAMBLER], {"key": "quillon"}, "opens no seat", "this key opens no seat"),
        (["wits", "worker"], {"key": "ray"}, "not among those of the workers", "of the workers"),
        ([RAMBLER], {"key": "ray", "broker_key": "one"}, "is not its public key", "wrong public"),
    ]
    for words, keys, told, logged in attempts:
        before = run.err.read_text().count(logged)
        assert told in start_client(hosts, *words, **keys).ending(status=1)
        run.wait_for(lambda: run.err.read_text().count(logged) > before)  # noqa: B023
    welcome = [start_client(hosts, RAMBLER, key=seat) for seat in ("ray", "sue")]
    welcome.append(hosts.start_worker(hosts.one))
    assert run.result()["digest"] == digest
    assert [each.ending() for each in welcome] == [""] * 3
    log = [json.loads(line) for line in wits("log", hosts.folder, "--json").stdout.splitlines()]
    details = [entry["detail"] for entry in log if entry["kind"] == "refusal"]
    assert all(any(logged in detail for detail in details) for *_, logged in attempts)


def words_seen_on(hosts, device, play):
    """Which private words a capture holds."""
    require("tcpdump")
    options = ("--immediate-mode", "-U", "-n", "-B", 65536, "-Z", "root", "-w", "link.pcap")
    tcpdump = hosts.head.start("tcpdump", "-i", device, *options, "tcp")
    tcpdump.wait_to_say("listening on")
    play()
    # Once this last packet is in the file, so is all that went before.
    target = "127.0.0.1" if device == "lo" else "one"
    hosts.head.shell(f"bash -c ': > /dev/tcp/{target}/{0xABCD}' || true")
    capture = hosts.head.folder / "link.pcap"
    wait_until(lambda: b"\xab\xcd" in capture.read_bytes()[-64:])
    tcpdump.process.send_signal(signal.SIGINT)
    assert "\n0 packets dropped by kernel" in tcpdump.ending()
    return [word for word in PRIVATE_WORDS if word in capture.read_bytes()]


@pytest.mark.exhaustive
def test_a_capture_shows_the_scenario_only_without_keys(hosts):
    digest = digest_alone(hosts)
    hosts.make_keys()

    def with_keys():
        run = hosts.start_keyed_run("run", "scenario.yaml", "--workers", 1)
        hosts.start_worker(hosts.one).ending()
        assert run.result()["digest"] == digest

    def without_keys():
        address = f"tcp://127.0.0.1:{PORT}"
        run = hosts.start_run("run", "scenario.yaml", "--workers", 1, "--listen", address)
        hosts.head.start(
            "env", "XDG_CACHE_HOME=/run", "wits", "worker", "--broker", address
        ).ending()
        assert run.result()["digest"] == digest

    assert words_seen_on(hosts, "lan", with_keys) == []
    assert (hosts.head.folder / "link.pcap").stat().st_size > 1_000_000
    assert words_seen_on(hosts, "lo", without_keys) == PRIVATE_WORDS


def spellings(digits):
    from zmq.utils import z85

    secret = bytes.fromhex(digits)
    return [secret, secret.hex().encode(), secret.hex().upper().encode(), z85.encode(secret)]


@pytest.mark.exhaustive
def test_no_secret_is_in_the_list_of_processes_or_in_the_runs_folder(hosts):
    require("mpirun")
    hosts.make_keys()
    hosts.install_ssh()
    write("one\n", hosts.head.folder / "hosts")
    # It notes the key that the launcher makes for its workers, on the way to the real mpirun.
    spy = f'#!/bin/sh\nprintenv WITS_LAUNCH_KEY >launched.key\nexec {shutil.which("mpirun")} "$@"\n'
    write(spy, hosts.head.folder / "bin/mpirun").chmod(0o755)
    launch = ("--launcher", "mpirun", "--hostfile", "hosts", "--workers", 1)
    run = hosts.start_keyed_run(*on_campus(), *launch)
    with hosts.run_held(run):
        folders = [Path(f"/proc/{pid}") for host in hosts.all for pid in host.processes()]
        arguments = b"".join((folder / "cmdline").read_bytes() for folder in folders)
        environments = b"".join((folder / "environ").read_bytes() for folder in folders)
    said = run.ending() + run.out.read_text() + wits("log", hosts.folder, "--all").stdout
    files = [path.read_bytes() for path in hosts.folder.rglob("*") if path.is_file()]
    public = b"".join([arguments, said.encode(), *files])
    assert hosts.keys["broker"].encode() in arguments and len(files) > 6
    for secret in spellings(json.loads((hosts.head.folder / "broker.key").read_text())["secret"]):
        assert secret not in public and secret not in environments
    for secret in spellings((hosts.head.folder / "launched.key").read_text()):
        assert secret not in public
    # Each process finds the token of its own seats in its environment, and it is nowhere else.
    tokens = [e[11:] for e in environments.split(b"\0") if e.startswith(b"WITS_TOKEN=")]
    assert len(set(tokens)) == len(tokens) == 7 and not any(token in public for token in tokens)


@pytest.mark.parametrize("address", ["*", "0.0.0.0", "10.0.0.1", "head", "lan", "[::]"])
def test_listening_beyond_loopback_without_keys_is_refused(hosts, address):
    run = hosts.start_run("run", CONFIGS / "kitchen.yaml", "--listen", f"tcp://{address}:{PORT}")
    assert "without keys" in run.ending(status=2) and not (hosts.head.folder / "runs").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("workers: [abc]", "allowed.yaml:1:11: a key is 64 hexadecimal digits"),
        (f"worker: [{KEY}]", 'did you mean "workers"'),
        (f"workers: {KEY}\nseats: {{rey: {KEY}}}", "allowed.yaml:2:9: the scenario has no agent"),
        (f"seats: {{ray: {KEY}}}", "lists no worker"),
        ("workers: []", "lists no key"),
    ],
)
def test_a_bad_list_of_keys_gets_its_line_and_remedy(text, cause):
    wits("keygen", "broker.key")
    keys = ("--key", "broker.key", "--allow", write(text, "allowed.yaml"))
    listen = ("--listen", "tcp://127.0.0.1:*", "--workers", 1)
    assert cause in wits("run", write(SCENARIO), *listen, *keys, status=2).stderr
