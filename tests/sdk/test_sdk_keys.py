"""Every SDK connects with CURVE alike, and explains alike why it cannot."""

import json
import sys
from pathlib import Path

import pytest
from harness import BUILD, PATIENCE_SECONDS, ROOT, wits
from mock_broker import key_in

EXAMPLES = ROOT / "agents/examples"
RAMBLERS = {
    "c": [BUILD / "wits-rambler"],
    "python": [sys.executable, EXAMPLES / "rambler.py"],
    "js": ["node", EXAMPLES / "rambler.mjs"],
}


@pytest.fixture(params=RAMBLERS)
def program(request, in_own_folder):
    for name in "broker", "listed", "stranger":
        wits("keygen", name)
    return RAMBLERS[request.param]


def keys(own="listed", broker="broker"):
    return {"WITS_KEY_FILE": own, "WITS_BROKER_KEY": key_in(broker, "public")}


def complaint_of(child):
    stderr = child.communicate(timeout=PATIENCE_SECONDS)[1]
    assert child.returncode == 1 and stderr.count("\n") == 1, stderr
    secret = key_in("listed", "secret")
    assert not any(secret[at : at + 8] in stderr for at in range(len(secret) - 7))
    return stderr


def test_a_listed_key_needs_no_token(mock_broker, program):
    mock_broker.require_keys("broker", allowed="listed")
    child = mock_broker.start(program, **keys())
    hello = mock_broker.receive().hello
    assert (hello.protocol, hello.token, hello.snapshots) == (1, "", False)
    mock_broker.send(welcome={"seats": [{"name": "ann"}], "profiles": [{}]})
    mock_broker.send(turn={"tick": 3, "percepts": {"agents": [0], "lengths": [0]}})
    assert mock_broker.receive().answer.tick == 3
    mock_broker.send(end={})
    assert child.wait(PATIENCE_SECONDS) == 0


def test_a_python_world_connects_with_a_key_too(mock_broker):
    wits("keygen", "broker")
    wits("keygen", "listed")
    mock_broker.require_keys("broker", allowed="listed")
    mock_broker.start([sys.executable, EXAMPLES / "world.py"], **keys(), WITS_TOKEN="also")
    assert mock_broker.receive().hello.token == "also"


def test_a_refused_handshake_names_its_likely_cause(mock_broker, program):
    mock_broker.require_keys("broker", allowed="listed")
    for variables, cause in [
        (keys(own="stranger"), "does not allow our key"),
        (keys(broker="stranger"), "WITS_BROKER_KEY is not its public key"),
        ({"WITS_TOKEN": "open"}, "it probably wants a key"),
    ]:
        assert cause in complaint_of(mock_broker.start(program, **variables))
    assert not mock_broker.socket.poll(0)


def test_a_key_is_never_dropped_for_a_broker_without_one(mock_broker, program):
    assert "it uses no keys" in complaint_of(mock_broker.start(program, **keys()))
    assert not mock_broker.socket.poll(0)


def test_an_absent_broker_is_told_from_a_silent_one(mock_broker, program):
    absent = {"WITS_BROKER": "ipc://absent", "WITS_CONNECT_SECONDS": "0.1"}
    child = mock_broker.start(program, **keys(), **absent)
    assert "no broker answered at ipc://absent within 0.1 s" in complaint_of(child)
    child = mock_broker.start(program, WITS_TOKEN="open", WITS_CONNECT_SECONDS="1")
    assert "sent no welcome within 1 s" in complaint_of(child)


def test_bad_settings_are_named_without_the_secret(mock_broker, program):
    text = Path("listed").read_text()
    pair = json.loads(text)
    Path("unquoted").write_text(text.replace('"secret": "', '"secret": x'))
    Path("newer").write_text(json.dumps(pair | {"format": 2}))
    Path("short").write_text(json.dumps(pair | {"secret": pair["secret"][1:]}))
    Path("mixed").write_text(json.dumps(pair | {"public": key_in("stranger", "public")}))
    for variables, cause in [
        ({"WITS_BROKER_KEY": ""}, "WITS_KEY_FILE is set but WITS_BROKER_KEY is not"),
        ({"WITS_KEY_FILE": ""}, "WITS_BROKER_KEY is set but WITS_KEY_FILE is not"),
        ({"WITS_BROKER_KEY": pair["secret"] + "0"}, "WITS_BROKER_KEY: a key is 64 hexadecimal"),
        ({"WITS_KEY_FILE": "absent"}, "WITS_KEY_FILE: cannot open absent"),
        ({"WITS_KEY_FILE": pair["secret"]}, "give its path, and not the key itself"),
        ({"WITS_KEY_FILE": "unquoted"}, "unquoted is no key file: it is not a JSON object"),
        ({"WITS_KEY_FILE": "newer"}, 'its "format" is not 1'),
        ({"WITS_KEY_FILE": "short"}, 'its "secret" is not 64 hexadecimal digits'),
        ({"WITS_KEY_FILE": "mixed"}, "its two keys do not belong together"),
        ({"WITS_CONNECT_SECONDS": "soon"}, "WITS_CONNECT_SECONDS must be a number above 0"),
    ]:
        assert cause in complaint_of(mock_broker.start(program, **keys() | variables))
