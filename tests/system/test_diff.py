"""`wits diff`, on real runs and on journals that are rewritten to mean the same, or nearly."""

import json
from pathlib import Path

from harness import Run, wits, write
from journals import field, rewrite, varint

SCENARIO = """
    places: {hall: {}, den: {doors: [hall]}, shed: {doors: [hall]}}
    objects: [{type: cup, in: den}]
    agents:
      ann: {in: hall, tasks: [{visit: den}]}
      bob: {in: hall, tasks: [{wait: 5}, {say: hello}, {wait: 20}]}
"""
BATCH, INCIDENT, UNKNOWN = 2, 5, 1000


def run(*options):
    return Run(write(SCENARIO), *options).folder


def diff(left, right, status):
    return json.loads(wits("diff", left, right, "--json", status=status).stdout)


def rewritten(folder, change):
    Path("copy").mkdir()
    rewrite(folder / "journal", change, Path("copy/journal"))
    return "copy"


def test_packing_makes_no_difference():
    assert "the same" in wits("diff", run(), run("--per-process", 2)).stdout


def test_chunks_incidents_and_unknown_records_make_no_difference():
    ticks = iter(range(1000))

    def disturb(record):
        if record[0] >> 3 != BATCH:
            return [record, field(UNKNOWN, b"new")]
        chunk = field(BATCH, b"\x08" + varint(next(ticks)) + b"\x10\x01")
        return [chunk, field(INCIDENT, field(2, b"ann") + field(4, b"killed")), record]

    folder = run()
    assert diff(folder, rewritten(folder, disturb), 0)["same"]


def test_the_first_decision_that_differs_is_told():
    left, right = run(), run("--set", "agents.bob.tasks.1.say=goodbye")
    found = diff(left, right, 1)["differences"][-1]
    assert (found["tick"], found["agent"], found["kind"]) == (5, "bob", "decision")
    assert found["field"] == "messages[0].text"
    text = wits("diff", left, right, status=1).stdout
    assert 'bob says: "hello"' in text and 'says: "goodbye"' in text


def test_what_nobody_saw_is_followed_to_where_someone_does():
    found = diff(run(), run("--set", "objects.0.color=red"), 1)
    assert (found["tick"], found["agent"]) == (0, None)
    hidden, seen = found["differences"]
    assert (hidden["kind"], seen["kind"], seen["agent"]) == ("world", "percept", "ann")
    assert seen["values"] == ["nothing", '"red"'] and "sees cup_1" in seen["words"][0]


def test_a_run_that_merely_goes_further():
    short, long = run("--ticks", 7), run()
    assert "merely goes further" in wits("diff", long, short, status=1).stdout
    (found,) = diff(short, long, 1)["differences"]
    assert (found["tick"], found["words"]) == (7, ["it ends after 7 ticks", "it goes further"])


def test_notes_alone():
    folder = run()
    copy = rewritten(folder, lambda record: [record.replace(b"visit den", b"visit DEN")])
    assert "Only notes differ, and the digests agree" in wits("diff", folder, copy, status=1).stdout


def test_seeds_and_agents_are_named():
    other = run("--seed", 2, "--set", "agents.cy={in: shed}")
    assert diff(run(), other, 1)["remarks"] == [
        "Their seeds differ: 1 and 2.",
        f"Only {other} has the agent cy.",
    ]


def test_a_cut_journal_breaks_off_and_a_damaged_one_is_bad_input():
    folder = run()
    copy = Path(rewritten(folder, lambda record: [record]), "journal")
    whole = copy.read_bytes()
    half = len(whole) // 2
    copy.write_bytes(whole[:half])
    assert "breaks off" in wits("diff", folder, "copy", status=1).stdout
    copy.write_bytes(whole[:half] + bytes([whole[half] ^ 1]) + whole[half + 1 :])
    assert "damaged" in wits("diff", folder, "copy", status=2).stderr
    assert "not a run's folder" in wits("diff", folder, "nowhere", status=2).stderr
