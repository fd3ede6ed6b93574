"""The Python SDK against a broker that the test plays, for what a real run cannot be made to do."""

import os
import subprocess
import sys
import tempfile

import pytest
import wits
import zmq
from harness import PATIENCE_SECONDS, write
from wits import schema
from wits.errors import CodeFailed
from wits.host import Host
from wits.packed import pack, unpack

WELCOME = schema.Welcome(seats=[{"agent": 4, "name": "ann", "random_state": 7}], profiles=[{}])
COUNTER = """
    import time
    import wits

    class Counter(wits.Agent):
        def start(self):
            self.count = 0

        def step(self, percept):
            if self.tick == 99:
                print("stuck", flush=True)
                time.sleep(1000)
            self.count += 1
            sent, noted = self.say(), self.note("")
            self.say(f"{self.count} {sent} {noted} {self.random.next()} {self.feels}")

        def save(self):
            return bytes([self.count])

        def restore(self, saved):
            [self.count] = saved

    wits.run(Counter)
"""


def turn(tick, **percept):
    percepts = pack([(4, schema.Percept(**percept).SerializeToString())])
    return schema.FromBroker(turn=schema.Turn(tick=tick, percepts=percepts))


class Broker:
    def __init__(self, folder):
        self.address = f"ipc://{folder}/broker"
        self.context = zmq.Context()
        self.socket = self.context.socket(zmq.ROUTER)
        self.socket.rcvtimeo = PATIENCE_SECONDS * 1000
        self.socket.bind(self.address)
        self.children = []

    def start_agent(self, reply=None, lifeline=None):
        given = {"WITS_BROKER": self.address, "WITS_TOKEN": "secret"}
        given |= {"WITS_LIFELINE": str(lifeline)} if lifeline else {}
        child = subprocess.Popen(
            [sys.executable, write(COUNTER, "counter.py")],
            env=os.environ | given,
            pass_fds=[lifeline] if lifeline else [],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.children.append(child)
        offers = {"snapshots": True, "answers_early": True}
        assert self.receive().hello == schema.Hello(
            protocol=1, token="secret", births=True, **offers
        )
        self.send(reply or schema.FromBroker(welcome=WELCOME))
        return child

    def send(self, frame):
        self.socket.send_multipart([self.peer, frame.SerializeToString()])

    def receive(self):
        self.peer, encoded = self.socket.recv_multipart()
        return schema.ToBroker.FromString(encoded)

    def ask(self, frame):
        self.send(frame)
        return self.receive()


@pytest.fixture
def broker():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        played = Broker(folder)
        yield played
        for child in played.children:
            child.kill()
            child.communicate()
        played.context.destroy(linger=0)


def ending_of(child):
    _, errors = child.communicate(timeout=PATIENCE_SECONDS)
    return child.returncode, errors


def test_a_restored_agent_goes_on_as_the_saved_one_does(broker):
    first = broker.start_agent()
    broker.ask(turn(0, sensing={"started": [{"stream": "taste", "token": "sweet"}]}))
    snapshot = broker.ask(schema.FromBroker(snapshot_request={"tick": 0})).snapshot
    went_on = broker.ask(turn(1))
    broker.send(schema.FromBroker(end={}))
    assert ending_of(first) == (0, "")

    broker.start_agent()
    broker.send(schema.FromBroker(restore=snapshot))
    assert broker.ask(turn(1)) == went_on
    [(_, decision)] = unpack(went_on.answer.decisions)
    said = schema.Decision.FromString(decision).messages[1].text
    assert said.startswith("2 3 2 ") and "sweet" in said


def test_it_outlasts_refusals_and_unknown_frames_but_not_the_broker(broker):
    child = broker.start_agent()
    broker.send(schema.FromBroker(refusal={"detail": "too late"}))
    broker.send(schema.FromBroker.FromString(b"\xfa\x01\x00"))  # Field 31.
    assert broker.ask(turn(5)).answer.tick == 5
    broker.socket.close(linger=0)
    assert ending_of(child) == (1, "the broker refused something: too late\nthe broker has gone\n")


def test_an_agent_stuck_in_its_own_code_ends_with_its_lifeline(broker):
    theirs, ours = os.pipe()
    child = broker.start_agent(lifeline=theirs)
    os.close(theirs)
    broker.send(turn(99))
    assert child.stdout.readline() == "stuck\n"
    os.close(ours)
    assert ending_of(child) == (1, "")


def test_a_refused_hello_is_explained(broker):
    child = broker.start_agent(schema.FromBroker(refusal={"detail": "the seat is taken"}))
    assert ending_of(child) == (1, "the broker refused us: the seat is taken\n")


class Doer(wits.Agent):
    def __init__(self, deed):
        self.deed = deed

    def step(self, percept):
        return self.deed(self)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({}, "WITS_BROKER is not set"), ({"broker": "nowhere", "token": "t"}, "cannot connect")],
)
def test_a_missing_or_bad_address_is_explained(options, complaint, capsys, monkeypatch):
    monkeypatch.delenv("WITS_BROKER", raising=False)
    with pytest.raises(SystemExit) as ended:
        wits.run(Doer, **options)
    assert ended.value.code == 1 and complaint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("deed", "complaint"),
    [
        (lambda agent: agent.say(3), "a Message cannot hold int"),
        (lambda agent: agent.say("hi", act="shout"), "no speech act"),
        (lambda agent: agent.note(schema.Where()), "a Note cannot hold Where"),
        (lambda agent: agent.random.below(0), "the bound must be"),
        (lambda agent: "go", "must return a Decision or None"),
        (lambda agent: Doer(None).name, "do this in start()"),
    ],
)
def test_misuse_fails_the_agent_with_the_reason(deed, complaint):
    with pytest.raises(CodeFailed, match="ann failed at tick 2:") as failure:
        list(Host(lambda: Doer(deed), WELCOME).handle(turn(2)))
    assert complaint in str(failure.value.__cause__)


def test_an_agent_without_save_has_no_snapshot():
    host = Host(lambda: Doer(lambda _: None), WELCOME)
    [answer] = host.handle(turn(0))
    [reply] = host.handle(schema.FromBroker(snapshot_request={}))
    assert list(unpack(answer.answer.decisions)) == [(4, b"")] and reply.snapshot.unsupported


def test_the_stream_is_splitmix64():
    stream = wits.RandomStream(0)
    assert [stream.next(), stream.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert wits.RandomStream(0).fraction() == (0xE220A8397B1DCDAF >> 11) / 2**53
    # The second and third draws fall among the 2**63 - 1 that this bound must pass over.
    stream, bound = wits.RandomStream(0), 2**63 + 1
    assert [stream.below(bound) + bound for _ in range(2)] == [
        0xE220A8397B1DCDAF,
        0xF88BB8A8724C81EC,
    ]
