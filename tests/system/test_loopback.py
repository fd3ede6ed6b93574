"""`connects by: tcp`."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, WITS, play, wait_until, wits, write

# Says whether the port greets it, as ZeroMQ does, or hangs up.
CALLER = """
use IO::Socket::INET;
my $port = IO::Socket::INET->new($ARGV[0]) or die $!;
print sysread($port, my $greeting, 1) ? "greeted" : "hung up";
"""


def over(transport, *command):
    """The command, which fails unless it is given an address of that kind."""
    check = f'case $WITS_BROKER in {transport}*) exec "$@";; esac; exit 1'
    return ["sh", "-c", check, "-", *map(str, command)]


def scenario(agents, **top):
    places = {"hall": None, "den": {"doors": "hall"}}
    agents = {name: {"in": "hall"} | entry for name, entry in agents.items()}
    return json.dumps({"places": places, "agents": agents} | top)


def rambler(transport):
    address = "tcp://127.0.0.1:" if transport == "tcp" else "ipc://"
    return {"run": over(address, BUILD / "wits-rambler"), "connects by": transport}


def test_each_program_gets_the_address_that_it_asks_for_and_the_result_is_the_same():
    births = {"events": [{"tick": 3, "spawn": "ann", "in": "den"}]}
    usual = play(scenario({"ann": rambler("ipc"), "bob": rambler("ipc")}, **births))
    mixed = play(scenario({"ann": rambler("tcp"), "bob": rambler("ipc")}, **births), "--ticks", 9)
    assert json.loads(wits("resume", mixed.folder, "--ticks=1000", "--json").stdout)["digest"] == (
        usual.digest
    )


def test_a_world_may_connect_by_tcp():
    agents = {"ann": {"tasks": [{"visit": "den"}]}}
    by_ipc = play(scenario(agents, world={"run": over("ipc", WITS, "world")}))
    world = {"run": over("tcp", WITS, "world"), "connects by": "tcp"}
    assert play(scenario(agents, world=world)).digest == by_ipc.digest


def test_large_frames_pass_whole_in_both_directions():
    script = (
        "$| = 1; print '{\"messages\": [', join(',', ('{\"text\": \"' . 'x' x 60000 . '\"}') x 50)"
    )
    talker = {"run": ["perl", "-ne", script + ", qq(]}\\n)"], "speaks": "json", "count": 2}
    digests = {
        play(scenario({"ann": talker | {"connects by": by}}, ticks=3)).digest
        for by in ("ipc", "tcp")
    }
    assert len(digests) == 1


def test_conform_connects_by_tcp_and_suggests_it():
    command = over("tcp://127.0.0.1:", BUILD / "wits-rambler")
    assert "conforms" in wits("conform", "--connects-by", "tcp", "--", *command).stdout
    assert "give --connects-by tcp" in wits("conform", "--", *command, status=1).stdout
    assert "tcp" not in wits("conform", "--connects-by=tcp", "--", "true", status=1).stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")
def test_another_user_is_hung_up_on():
    path = write(scenario({"ann": {"seat": "open", "connects by": "tcp"}}))
    with subprocess.Popen([WITS, "run", path, "--out=run"], stderr=subprocess.PIPE) as run:
        try:
            wait_until(Path("run/seats.json").exists)
            [seat] = json.loads(Path("run/seats.json").read_text())["seats"]
            call = ["perl", "-e", CALLER, seat["broker"].removeprefix("tcp://")]
            assert subprocess.check_output(call, user=65534, cwd="/") == b"hung up"
            assert subprocess.check_output(call) == b"greeted"
        finally:
            run.terminate()
