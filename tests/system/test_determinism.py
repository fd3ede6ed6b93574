"""A scenario and a seed give one result."""

import pytest
from harness import Run, wits, write

CROWD = """
ticks: 60
places: {hallway: , room: {count: 4, type: kitchen, doors: hallway}}
objects:
  - {type: chair, in: room, count: 24, size: 1}
  - {type: banana, in: room, count: 4, size: 0.2}
agents:
  eater: {count: 8, in: hallway, shares: true, tasks: [fetch: banana, explore]}
  walker: {count: 8, in: room, shares: true, knows: {places: [room_2]}, tasks: [wander]}
  crier: {count: 4, in: room, topics: news, tasks: [{mail: Hear ye, topic: news}, wander]}
mailbox: 2
"""


@pytest.mark.exhaustive
def test_start_order_delays_and_packing_change_nothing():
    scenario = write(CROWD)
    first = Run(scenario)
    assert first.result["processes"] == 20
    assert {"take", "say", "mail", "bounce", "classify"} <= {e["kind"] for e in first.log()}
    packings = [1] * 14 + [2, 3, 7, 19, 20, 1000]
    for per_process in packings:
        again = Run(scenario, "--jitter", 2, "--per-process", per_process)
        assert again.result["processes"] == -(-20 // per_process)
        assert again.digest == first.digest
        assert wits("diff", first.folder, again.folder).stdout.startswith("The runs are the same")


def test_each_seed_gives_its_own_digest():
    digests = {Run(write(CROWD), "--seed", seed, "--per-process", 20).digest for seed in range(5)}
    assert len(digests) == 5


def test_wakes_that_do_nothing_are_not_in_the_digest():
    wakeful = [f"--set=agents.{name}.wake=every tick" for name in ("eater", "walker", "crier")]
    packed = (write(CROWD), "--per-process", 20)
    assert Run(*packed, *wakeful).digest == Run(*packed).digest


def test_the_scenario_kept_in_a_run_gives_that_run_again():
    first = Run(write(CROWD), "--seed", 9, "--set", "agents.eater.count=3", "--per-process", 20)
    assert Run(first.folder / "scenario.yaml", "--per-process", 20).digest == first.digest


def test_a_batch_too_large_for_one_frame_arrives_whole():
    crowd = "ticks: 2\nplaces: {f: {area: [0, 0, 500, 500]}}\nagents: {a: {count: 30000, in: f}}"
    run = Run(write(crowd + "\nexpect: ['inside(a_30000, f)']"), "--per-process", 20000)
    assert run.result["agent_steps"] == 30000
