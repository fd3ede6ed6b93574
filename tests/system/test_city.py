"""configs/city.yaml at a small size, and the keys that let one count scale it."""

import sqlite3
from contextlib import closing

import pytest
from harness import CONFIGS, Run, play, wits, write

CITY = CONFIGS / "city.yaml"
STREET = """
    places:
      block: {count: 3, area: [0, 0, 20, 4], row: true}
      shop: {count: 2 per block, off: block}
    objects: [{type: stove, count: 1 per shop, in: shop}]
    agents: {walker: {count: 1 per block, in: block, tasks: explore}}
"""


def stored_minds(run):
    with closing(sqlite3.connect(run.folder / "minds.sqlite")) as minds:
        return list(minds.iterdump())


def test_a_row_is_joined_end_to_end_and_copies_off_it_are_dealt_in_turn():
    run = play(STREET)
    mind = run.mind("walker_1")
    doors = {name: set(place["doors"]) for name, place in mind["places"].items()}
    assert doors["block_1"] == {"block_2", "shop_1", "shop_4"}
    assert doors["block_2"] == {"block_1", "block_3", "shop_2", "shop_5"}
    assert doors["shop_6"] == {"block_3"}
    assert (run.result["agents"], len(doors), len(mind["things"])) == (3, 9, 6)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("places.block.row=false", "add `row: true`"),
        ("places.shop.row=true", "add `area`"),
        ("places.block.count=60000", "ends beyond 1000 km"),
        ("places.block.count=1 per shop", "must come earlier"),
        ("places.shop.count=2 per blok", 'did you mean "block"'),
        ("places.shop.count=some per block", "some"),
        ("places.shop.count=99999 per block", "at most 100000 places"),
        ("places.shop.off=shop", "door to itself"),
    ],
)
def test_a_count_or_a_row_that_cannot_be_is_explained(change, complaint):
    assert complaint in wits("check", write(STREET), "--set", change, status=2).stderr


def test_citizens_walk_guess_find_and_tell():
    run = Run(CITY, "--set=places.block.count=1", "--per-process=100")
    assert run.result["agents"] == 100
    assert all(each >= 1 for each in run.result["measures"].values())


def test_reading_the_journal_during_a_run_finds_what_reading_it_afterwards_does():
    city = CITY, "--set=places.block.count=5", "--per-process=250"
    during = Run(*city, "--ticks=60")
    afterwards = Run(*city, "--ticks=30")
    wits("resume", afterwards.folder, "--ticks=60")
    assert stored_minds(during) == stored_minds(afterwards)
    assert len({(run.folder / "measures.csv").read_text() for run in (during, afterwards)}) == 1


def test_a_large_run_stores_its_minds_only_when_asked_and_then_as_a_small_one_does():
    crowd = """
        places: {hall: {type: kitchen, sign: true}}
        world: {company: 0}
        objects: [{type: stove, in: hall}]
        agents: {cook: {count: 10000, in: hall}}
    """
    small = play(crowd)
    written_unasked = stored_minds(small)
    (small.folder / "minds.sqlite").unlink()
    wits("store", small.folder)
    assert stored_minds(small) == written_unasked

    large = play(crowd, "--set=agents.cook.count=10001")
    assert not (large.folder / "minds.sqlite").exists()
    heir = play(crowd, "--set=agents.cook.count=2", "--minds", large.folder)
    assert (large.folder / "minds.sqlite").exists()
    assert (
        heir.mind("cook_2")["rates"]
        != play(crowd, "--set=agents.cook.count=2").mind("cook_2")["rates"]
    )
    assert "has no journal" in wits("store", ".", status=2).stderr
