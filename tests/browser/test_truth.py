"""Places where an inspector is apt to show what is not so."""

import json
import subprocess
from collections.abc import Iterator
from typing import Any

import pytest
from browsing import Page, wait_until
from measure import WITS
from selenium.webdriver import Keys
from showing import LEFT_OUT, Runs, lines, pixels, served_and_reported, wait_for_writing, written

from viewer import viewer_of


def card_of(page: Page, title: str) -> str:
    return next(card for card in lines(page, "#panel .card") if card.startswith(title))


@served_and_reported
def test_expectations_count_meals_and_put_the_latest_first(
    page: Page, runs: Runs, reported: bool
) -> None:
    page.open(runs.either("forager", reported))
    assert "untried" not in page.look(5999, "forager", "expectations")
    held = runs.mind("forager", "forager", 5999)["affordances"].values()
    doubted = [each for each in held if "plum" in each["thing"] and not each.get("tries")]
    assert doubted
    for plum in {each["thing"] for each in doubted}:
        meals = [e for e in runs.log("forager") if e["kind"] == "eat" and e["object"] == plum]
        card = card_of(page, plum)
        assert len(meals) > 1 and f"eat: done {len(meals)} times" in card
        ticks = sorted((each["tick"] for each in held if each["thing"] == plum), reverse=True)
        rows = card.split("Why?")[:-1]
        assert all(row.endswith(f"tick {tick:,}") for row, tick in zip(rows, ticks, strict=True))
        assert ["earlier" in row for row in rows] == [index > 0 for index in range(len(rows))]


@served_and_reported
def test_senses_have_what_began_long_ago_and_name_the_act(
    page: Page, runs: Runs, reported: bool
) -> None:
    page.open(runs.either("forager", reported))
    page.look(5999, "forager", "senses", pick="300")
    felt = runs.felt("forager", "forager", 5999)
    assert sorted(lines(page, ".timeline strong")) == felt and len(felt) > 10
    meals = [e for e in runs.log("forager") if e["kind"] == "eat" and 5700 <= e["tick"] <= 5999]
    assert lines(page, ".acts button") == [f"eat {each['object']}" for each in meals] != []


def test_a_report_explains_the_very_act_or_message(page: Page, runs: Runs) -> None:
    deed = next(
        e for e in runs.log("onboarding") if e["kind"] == "report" and e["agent"] == "newcomer_1"
    )
    page.open(runs.report("onboarding"))
    page.look(deed["tick"] + 1, "newcomer_1")
    page.click('Why? newcomer_1 does "report"')
    assert (
        f"newcomer_1 decides to report {deed['object']}"
        in page.wait_for("#why .node").splitlines()[0]
    )

    page.open(runs.report("office"))
    page.look(128, "learner", "talk")
    page.click("Why? instructor is heard by learner (explain)")
    page.wait_for("#why .node", "instructor says to learner", "instructor starts")
    assert "explained elsewhere" not in lines(page, "#why .node")[0]


def test_a_report_shows_nothing_in_place_of_what_it_lacks(page: Page, runs: Runs) -> None:
    crowd = """
        ticks: 700
        places: {hall: , den: {doors: [hall]}}
        agents: {ann: {count: 200, in: hall, speed: 0.01, tasks: [wander]}}
    """
    page.open(runs.report("crowd", crowd))
    page.look(1)
    page.wait_for("#veil", LEFT_OUT, "map of tick 1")
    wait_until(lambda: pixels(page, "floor") == 0)
    page.click("Go to tick 0", "#veil")
    wait_until(lambda: pixels(page, "floor") and not page.text("#veil"))


@served_and_reported
def test_concepts_are_those_that_the_agent_holds_then(
    page: Page, runs: Runs, reported: bool
) -> None:
    def fluents_at(tick: int) -> list[str]:
        held = runs.mind("forager", "forager", tick)["concepts"].get("fluents", [])
        return [", ".join(map(" ".join, each["sensations"])) for each in held]

    def picked() -> Any:
        return page.run("return document.querySelector('.graph [aria-pressed=true]')?.title")

    page.open(runs.either("forager", reported))
    late = fluents_at(5999)
    ticks = [e["tick"] for e in runs.log("forager") if "concepts" in e.get("note", {})]
    tick, early = next(
        (t, fluents_at(t))
        for t in ticks
        if any(f in late and late.index(f) != i for i, f in enumerate(fluents_at(t)))
    )
    moved = next(each for each in early if each in late and late.index(each) != early.index(each))
    page.look(tick, "forager", "concepts")
    assert len(lines(page, ".graph button")) == len(early)
    page.run("document.querySelectorAll('.graph button')[arguments[0]].click()", early.index(moved))
    wait_until(lambda: picked() == moved)
    page.find("Time, in ticks").send_keys(Keys.END)
    page.wait_for_tick(6000)
    assert picked() == moved and LEFT_OUT not in page.text("#panel")
    assert "no fluent of just" in page.look(tick, "forager", "concepts", pick="sound none")

    runs.address("thoughtless", "--set=agents.forager.concepts=none", example="forager")
    page.open(runs.either("thoughtless", reported))
    assert "has formed no concepts" in page.look(5999, "forager", "concepts")


@pytest.fixture
def failing_page(page: Page) -> Iterator[Page]:
    """Its requests may fail."""
    yield page
    page.driver.get("about:blank")
    assert all("Failed to load" in line for line in page.console())


def test_a_page_without_its_viewer_says_so_and_shows_no_beliefs(
    failing_page: Page, runs: Runs
) -> None:
    page = failing_page
    runs.address("kitchen")
    with viewer_of(runs.folder / "kitchen") as (address, _):
        page.open(address + "#tick=50&agent=ann&view=world")
        wait_until(lambda: pixels(page, "floor"))
    page.wait_for("#notices", "does not answer")  # Though nothing was asked of it.
    page.click("As ann believes")
    page.wait_for("#veil", "does not answer")
    wait_until(lambda: pixels(page, "floor") == 0)

    port = address.split(":")[2].split("/")[0]
    with subprocess.Popen(
        [WITS, "view", runs.folder / "kitchen", "--port", port], stdout=subprocess.PIPE
    ) as again:
        try:
            assert again.stdout and again.stdout.readline()
            page.driver.refresh()
            page.wait_for("h1", "This address has expired")
        finally:
            again.terminate()


@served_and_reported
def test_the_belief_view_has_only_speech_that_was_heard(
    page: Page, runs: Runs, reported: bool
) -> None:
    text = """
        places: {hall: , den: {doors: [hall]}}
        agents:
          ann: {in: hall, tasks: [wait: 3]}
          bob: {in: den, tasks: [say: psst]}
          cy: {in: den}
    """
    runs.address("secret", text=text)
    [said] = [entry for entry in runs.log("secret") if entry["kind"] == "say"]
    assert said["heard_by"] == ["cy"]
    page.open(runs.either("secret", reported))
    for agent, view, is_shown in [
        ("ann", "world", True),
        ("ann", "beliefs", False),
        ("cy", "beliefs", True),
    ]:
        page.look(said["tick"], agent, view=view)
        wait_for_writing(page, "bob")
        assert ("psst" in " ".join(written(page))) == is_shown


@served_and_reported
def test_a_missed_expectation_is_told(page: Page, runs: Runs, reported: bool) -> None:
    text = "{places: {hall: }, agents: {ann: {in: hall}}, expect: ['enter(_, ann, _)']}"
    runs.address("letdown", text=text)
    page.open(runs.either("letdown", reported))
    page.wait_for("#summary", "ended: all finished, but missed 1 expectation")
    page.wait_for("#notices", "enter(_, ann, _)")


def test_the_tick_box_runs_on_while_it_has_the_focus(page: Page, runs: Runs) -> None:
    page.open(runs.address("office"))
    page.click("Play")
    box = page.find("Tick")
    box.click()
    before = int(box.get_property("value"))
    wait_until(lambda: int(box.get_property("value")) > before + 1)
    assert page.driver.switch_to.active_element == box


@served_and_reported
def test_what_is_carried_is_where_its_carrier_is(page: Page, runs: Runs, reported: bool) -> None:
    taken, put = (
        next(e for e in runs.log("kitchen") if e["kind"] == kind) for kind in ("take", "put")
    )
    arrival = [
        e
        for e in runs.log("kitchen")
        if e["kind"] == "enter" and e["agent"] == "ann" and e["tick"] < put["tick"]
    ][-1]
    tick, here = arrival["tick"], arrival["place"]
    assert here != taken["place"]
    page.open(runs.either("kitchen", reported))
    assert f"held by ann, in {here}" in page.look(tick, "ann", "beliefs")
    page.click("As text")
    page.wait_for("#map-text", "held by ann")
    [room] = [each for each in lines(page, "#map-text section") if "held by ann" in each]
    assert room.startswith(here)
    assert "held by ann; seen" in runs.printed("mind", "kitchen", "ann", f"--tick={tick}")


@served_and_reported
def test_lessons_last_and_rules_spread_only_once_taught(
    page: Page, runs: Runs, reported: bool
) -> None:
    page.open(runs.either("onboarding", reported))
    for tick in (600, 2000):
        assert " teaches " in page.look(tick, panel="lessons")
        assert len(lines(page, "#panel .card")) >= 20
    first = next(entry for entry in runs.log("onboarding") if entry["kind"] == "learn")
    assert ":-" not in page.look(first["tick"] - 1, panel="spread")
    assert first["rule"] in page.look(first["tick"], panel="spread")


@pytest.mark.parametrize("name", ["kitchen", "office", "inn", "onboarding"])
def test_no_reason_of_a_built_in_agent_is_inferred(page: Page, runs: Runs, name: str) -> None:
    ends = runs.ask(name, "entries?kinds=say,mail,done,give_up&limit=150")["entries"]
    for entry in ends:
        answer = runs.ask(name, f"why?entry={entry['n']}")
        assert answer["answer"]["causes"] and '"inferred"' not in json.dumps(answer), entry
    said = next(entry for entry in ends if entry["kind"] == "say")
    page.open(runs.address(name))
    page.look(said["tick"], said["agent"], "talk")
    page.click(f"Why? {said['agent']} {said['words']}")
    assert set(page.wait_for("#why em").split()) == {"because"}
