"""`wits conform`, on sound agents and on ones that are broken on purpose."""

import sys

import pytest
from harness import BUILD, ROOT, WITS, wits

FAULTY = [sys.executable, ROOT / "tests/system/faulty.py", BUILD / "schemas"]


@pytest.mark.parametrize("command", [[BUILD / "wits-rambler"], [WITS, "agent"]])
def test_the_c_agents_conform(command):
    report = wits("conform", "--", *command).stdout
    assert report.count("ok    ") >= 6 and "note  " not in report and "conforms" in report


def test_a_program_must_repeat_unless_it_is_said_not_to():
    report = wits("conform", "--", *FAULTY, "random", status=1).stdout
    assert "FAIL  given the same again, it decided otherwise" in report
    report = wits("conform", "--non-deterministic", "--", *FAULTY, "random").stdout
    assert "note  with several seats" in report and "conforms" in report


@pytest.mark.parametrize(
    ("fault", "diagnosis"),
    [
        ("silent", "was silent: it did not send an answer to tick 0"),
        ("twice", "answered tick 0 twice"),
        ("ahead", "answered the wrong tick: 1"),
        ("stuck", "answered the wrong tick: 0"),
        ("text", "UTF-8"),
        ("version", "wrong version: its Hello names protocol 2"),
        ("token", "wrong token"),
        ("seat", "agent number 0, which is not its seat"),
        ("frames", "several frames"),
        ("strict", "a kind of frame that it must ignore"),
        ("boastful", "did not send the snapshot that its Hello offered"),
        ("clingy", "did not exit"),
    ],
)
def test_each_fault_gets_its_own_diagnosis(fault, diagnosis):
    report = wits("conform", "--deadline", 1.5, "--", *FAULTY, fault, status=1).stdout
    assert report.splitlines()[-1].startswith("FAIL") and diagnosis in report


def test_a_program_that_is_no_agent_fails_and_a_missing_one_is_named():
    assert "ended before it sent a Hello" in wits("conform", "--", "true", status=1).stdout
    assert "no-such-program" in wits("conform", "--", "no-such-program", status=2).stderr
