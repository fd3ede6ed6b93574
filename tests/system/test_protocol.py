"""Peers that break the protocol, over real sockets. The other agents must not notice."""

import json
import sys

import pytest
from harness import BUILD, ROOT, play

PEER = json.dumps([sys.executable, str(ROOT / "tests/system/peer.py"), str(BUILD / "schemas")])


def run_with(fault, *options, status=0):
    text = f"""
        ticks: 40
        seed: 5
        places: {{study: , kitchen: {{doors: study}}, cell: }}
        objects: [{{type: banana, in: kitchen}}]
        agents:
          ann: {{in: study, tasks: [fetch: banana], settings: {{secret: 1}}}}
          odd: {{in: cell, wake: every tick, run: {PEER}, settings: {{fault: {fault}}}}}
        expect: ["inside(banana_1, study)"]
    """
    return play(text, *options, status=status)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("garbage", "malformed"),
        ("frames", "malformed"),
        ("bad text", "malformed"),
        ("early", "early"),
        ("late", "late"),
        ("impostor", "not your seat"),
        ("large", "oversized"),
    ],
)
def test_a_bad_frame_is_refused_with_its_cause_and_changes_nothing(fault, cause):
    run = run_with(fault)
    [refusal] = run.log("refusal")
    assert (refusal["agent"], refusal["tick"], refusal["cause"]) == ("odd", 2, cause)
    assert "refused: REFUSAL_CAUSE_" + cause.upper().replace(" ", "_") in run.output_of("odd")
    assert "refused odd" in run.stderr
    assert run.digest == run_with("none").digest


# Limit: A frame
@pytest.mark.parametrize(("policy", "status"), [("restart", 1), ("fail", 1), ("continue", 0)])
def test_a_frame_past_the_hard_limit_costs_its_sender_the_seat(policy, status):
    run = run_with("huge", "--set", f"on failure={policy}", "--set", "restarts=1", status=status)
    assert run.result["lost"] == ["odd"] and "odd was disconnected" in run.stderr
    assert run.result["expectations"][0]["met"]


def test_delivered_plus_bounced_equals_sent_and_the_sender_is_stamped():
    run = run_with("flood", "--set", "mailbox=100")
    assert len(run.log("mail", "odd")) == 100
    causes = [entry["cause"] for entry in run.log("bounce", "odd")]
    assert (causes.count("mailbox full"), causes.count("over quota")) == (156, 744)
    assert "bounces: 900" in run.output_of("odd") and "odd sent 1000 messages" in run.stderr


def test_a_barrage_of_frames_does_not_cost_its_sender_a_turn():
    run = run_with("barrage", "--set", "on failure=fail")
    assert run.result["refusals"] == 20000 and len(run.log("refusal", "odd")) == 20


def test_an_endless_flood_is_cut_off_and_the_others_finish():
    run = run_with("endless", "--set", "deadline=none", status=1)
    assert run.result["lost"] == ["odd"] and "odd was cut off" in run.stderr
    assert run.result["expectations"][0]["met"]


def splitmix64(state):
    z = (state + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_a_welcome_holds_the_documented_stream_and_nothing_of_others():
    state = splitmix64(5)
    for byte in b"odd":
        state = splitmix64(state ^ byte)
    welcome = run_with("none").output_of("odd")
    assert f"random_state: {state}" in welcome
    assert not any(word in welcome for word in ("ann", "banana", "secret", "kitchen"))
