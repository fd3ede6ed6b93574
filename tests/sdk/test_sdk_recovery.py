"""Snapshots and the past, in Python and JavaScript. tests/unit/test_sdk.c has the same for C."""

import sys
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, ROOT, wits, write
from mock_broker import column
from wits import schema
from wits.packed import pack, unpack

MIB = 1 << 20
SEATS = {"seats": [{"agent": n, "name": name} for n, name in enumerate("abc")], "profiles": [{}]}
PYTHON = """
    import wits

    class Diarist(wits.Agent):
        diary = ""

        def start(self):
            self.say("hello")
            self.note("started")

        def step(self, percept):
            self.say(f"{len(self.diary)} {self.diary[-20:]} {self.say()} {self.note('')}")
            self.diary += "." * self.tick

        def recall(self, tick, percept, decision):
            self.diary += f"[{tick}{percept.entered.name}{decision.action.verb}]"
            self.say("dropped")

        def save(self):
            return self.diary.encode()

        def restore(self, saved):
            self.diary = saved.decode()

    wits.run(lambda: Diarist())
"""
JAVASCRIPT = """
    import { Agent, run } from "wits-agent";

    await run(class extends Agent {
      diary = "";
      start() { this.say("hello"); this.note("started"); }
      step() {
        this.say(`${this.diary.length} ${this.diary.slice(-20)} ${this.say()} ${this.note("")}`);
        this.diary += ".".repeat(this.tick);
      }
      recall(tick, percept, decision) {
        this.diary += `[${tick}${percept.entered.name}${decision.action.verb}]`;
        this.say("dropped");
      }
      save() { return Buffer.from(this.diary); }
      restore(saved) { this.diary = Buffer.from(saved).toString(); }
    });
"""


@pytest.fixture(params=["python", "js"])
def diarist(request, in_own_folder):
    if request.param == "python":
        return [sys.executable, write(PYTHON, "diarist.py")]
    Path("node_modules").symlink_to(ROOT / "agents/node_modules")
    return ["node", write(JAVASCRIPT, "diarist.mjs")]


def said(broker, tick, agent=0):
    broker.send(turn={"tick": tick, "percepts": pack([(agent, b"")])})
    decision = schema.Decision.FromString(broker.receive().answer.decisions.joined)
    return [message.text for message in decision.messages]


def past_turn(tick, percept, **decision):
    return {
        "tick": tick,
        "percepts": column(schema.Percept, **percept),
        "decisions": column(schema.Decision, **decision),
    }


def test_a_large_snapshot_goes_in_pieces_and_comes_back_in_several_frames(mock_broker, diarist):
    _, hello = mock_broker.admit(diarist, **SEATS)
    assert hello.snapshots
    said(mock_broker, 5, agent=0)
    said(mock_broker, 9 * MIB, agent=1)
    frames = mock_broker.snapshot(7)
    assert [(f.tick, f.states.agents) for f in frames] == [(7, [0, 1]), (7, [1]), (7, [1])]
    assert max(len(frame.states.joined) for frame in frames) <= 4 * MIB
    went_on = [said(mock_broker, 8, agent) for agent in range(3)]

    mock_broker.admit(diarist, **SEATS)
    pieces = [piece for frame in frames for piece in unpack(frame.states)]
    for agent in 0, 1:
        whole = b"".join(part for number, part in pieces if number == agent)
        mock_broker.send(restore={"tick": 7, "states": pack([(agent, whole)]), "more": agent == 0})
    assert [said(mock_broker, 8, agent) for agent in range(3)] == went_on


def test_the_past_is_recalled_and_counted_but_never_answered(mock_broker, diarist):
    mock_broker.admit(diarist, **SEATS)
    first = {"action": {"verb": "go"}, "messages": [{}] * 3, "notes": [{"id": 1}, {"id": 2}]}
    mock_broker.send(past={"turns": [past_turn(0, {"entered": {"name": "A"}}, **first)]})
    second = past_turn(4, {"entered": {"name": "B"}}, action={"verb": "say"}, messages=[{}])
    mock_broker.send(past={"turns": [second]})
    assert said(mock_broker, 6) == ["", "13 [0Ago][4Bsay] 5 3"]


def test_a_past_whose_columns_disagree_is_refused(mock_broker, diarist):
    child, _ = mock_broker.admit(diarist, **SEATS)
    mock_broker.send(
        past={"turns": [{"percepts": pack([(0, b"")]), "decisions": pack([(1, b"")])}]}
    )
    assert "percepts and decisions disagree" in child.communicate(timeout=PATIENCE_SECONDS)[1]


def test_conform_restarts_an_agent_from_its_snapshot(diarist):
    report = wits("conform", "--", *diarist).stdout
    assert "ok    gives the snapshot" in report and "ok    goes on from its snapshot" in report


def test_conform_notices_a_snapshot_that_leaves_something_out():
    forgetful = write(PYTHON.replace("saved.decode()", "''"), "forgetful.py")
    report = wits("conform", "--", sys.executable, forgetful).stdout
    assert "note  restored from its snapshot, it decided otherwise" in report


def test_a_player_comes_back_knowing_where_it_is(mock_broker):
    child, hello = mock_broker.admit([sys.executable, ROOT / "agents/examples/player.py"], **SEATS)
    assert not hello.snapshots
    study = {"entered": {"name": "study"}, "things": [{"name": "mug", "type": "cup"}]}
    turns = [
        past_turn(0, {"joined": True, "entered": {"name": "hall"}}, action={"verb": "go"}),
        past_turn(5, study | {"outcome": {"verb": "go"}}, action={"verb": "wait"}),
    ]
    mock_broker.send(past={"turns": turns})
    child.stdin.write("take cup\n")
    child.stdin.flush()
    mock_broker.send(turn={"tick": 6, "percepts": column(schema.Percept)})
    assert mock_broker.receive().answer.decisions.joined == b""  # It is still waiting.
    mock_broker.send(turn={"tick": 7, "percepts": column(schema.Percept, outcome={"verb": "wait"})})
    taking = schema.Decision.FromString(mock_broker.receive().answer.decisions.joined)
    assert taking.action.target == "mug"
    mock_broker.send(end={})
    shown = child.communicate(timeout=PATIENCE_SECONDS)[0]
    assert "You are in study" in shown and "hall" not in shown


def test_a_mind_that_is_told_its_past_goes_on_as_the_first_one_does(mock_broker):
    program = write("import wits.minds\nwits.run(wits.minds.MindAgent)", "minded.py")
    seats = SEATS | {"profiles": [{"tasks": [{"visit": "study"}]}]}
    hall = {"joined": True, "position": {}, "entered": {"name": "hall", "doors": [{"to": "study"}]}}
    arrival = {"entered": {"name": "study"}, "outcome": {"verb": "go", "succeeded": True}}
    start = {"tick": 0, "percepts": column(schema.Percept, **hall)}
    later = {"tick": 9, "percepts": column(schema.Percept, **arrival)}
    mock_broker.admit([sys.executable, program], **seats)
    mock_broker.send(turn=start)
    decided = mock_broker.receive().answer.decisions
    mock_broker.send(turn=later)
    went_on = mock_broker.receive().answer

    mock_broker.admit([sys.executable, program], **seats)
    mock_broker.send(past={"turns": [start | {"decisions": decided}]})
    mock_broker.send(turn=later)
    assert mock_broker.receive().answer == went_on


WORLD = """
    import wits.world

    class Tally(wits.world.World):
        def start(self):
            self.count = 0
            self.join("ann")

        def step(self, decisions):
            self.count += 1
            self.changed(self.count)

        def state(self):
            return []

        def is_busy(self):
            return True

        def save(self):
            return bytes([self.count])

        def restore(self, saved):
            [self.count] = saved
            self.join("ann")

    wits.world.run(Tally)
"""


def test_a_restored_world_sends_no_first_batch_and_keeps_its_alarms(mock_broker):
    command, stage = [sys.executable, write(WORLD, "tally.py")], {"agents": ["ann"]}
    _, hello = mock_broker.admit(command, stage=stage)
    assert hello.snapshots and mock_broker.receive().batch.joined == [0]
    mock_broker.send(moves={"tick": 0, "decisions": column(schema.Decision, wake_at=2)})
    mock_broker.receive()
    [snapshot] = mock_broker.snapshot(1)
    mock_broker.send(moves={"tick": 1})
    went_on = mock_broker.receive().batch
    assert (went_on.tick, went_on.percepts.agents) == (2, [0])

    mock_broker.admit(command, stage=stage, restoring=True)
    mock_broker.send(restore=snapshot)
    mock_broker.send(moves={"tick": 1})
    assert mock_broker.receive().batch == went_on

    halved = write(WORLD.replace("def restore", "def other"), "halved.py")
    assert not mock_broker.admit([sys.executable, halved], stage=stage)[1].snapshots
