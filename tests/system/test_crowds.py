"""Agents in a crowd take turns to speak, and still learn what they would have."""

import pytest
from harness import Run, play, shared, wits

PACKED = "--per-process", 5000


def test_ten_times_the_sharers_say_little_more():
    crowd = shared("cases/faults/crowd.yaml")
    few, many = (
        len(Run(crowd, *PACKED, "--set", f"agents.clerk.count={count}").log("say"))
        for count in (50, 500)
    )
    assert 0 < many < 4 * few


def test_a_crowd_that_has_nothing_else_to_do_still_hears_what_one_of_it_knows():
    run = play(
        """
        places: {hall: {area: [0, 0, 2, 2]}, lobby: {doors: hall}, attic: {doors: lobby}}
        agents:
          guide: {in: hall, shares: true, knows: {places: all}}
          visitor: {in: hall, shares: true, count: 40}
        """,
        *PACKED,
    )
    assert all("attic" in wits("mind", run.folder, f"visitor_{n}").stdout for n in (1, 20, 40))


OFFICES = """
    places: {hall: , office: {count: 4, doors: [hall]}}
    objects: [{type: stapler, in: office_1}, {type: kettle, in: office_3}]
    agents:
      clerk: {count: %d, in: office, asks: true, shares: true, tasks: [find: [stapler, kettle]]}
    expect: \\+ give_up(_, _, _)
"""


@pytest.mark.exhaustive
def test_2000_askers_finish():
    assert play(OFFICES % 2000, *PACKED).result["ending"] == "all finished"


def test_turns_survive_a_resume_and_any_packing():
    whole = play(OFFICES % 100, *PACKED)
    for tick in (2, 5, 8):
        cut = play(OFFICES % 100, "--per-process", 34, "--ticks", tick, "--set", "snapshots=1")
        assert whole.digest in wits("resume", cut.folder, "--ticks", 1000).stdout


def test_the_only_one_who_talks_speaks_at_once():
    run = play(
        """
        places: {hall: , vault: {doors: hall}}
        agents:
          guide: {in: hall, shares: true, knows: {places: all}, tasks: [visit: vault]}
          visitor: {count: 30, in: hall}
        """,
        *PACKED,
    )
    assert run.log("say")[0]["tick"] <= 1
