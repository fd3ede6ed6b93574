"""The examples, as someone with a mouse would explore them."""

import json

from browsing import Page, wait_until
from measure import WITS, log_of, output_of
from showing import Runs, pixels, served_and_reported, spot_of, wait_for_writing

from viewer import fetch


@served_and_reported
def test_the_kitchen_leads_to_bobs_message(page: Page, runs: Runs, reported: bool) -> None:
    page.open(runs.report("kitchen") if reported else runs.address("kitchen"))
    assert pixels(page, "dark") == 0
    page.point(*spot_of(page, "agent")).click().perform()  # Only Ann is there at first.
    page.wait_for("#panel", "Story · ann", "go to far_kitchen")
    wait_until(lambda: pixels(page, "dark") > 10_000)
    unknown_at_first = pixels(page, "dark")

    page.click("Next notable moment")
    page.wait_for("#moment", "fetch banana")
    wait_until(lambda: pixels(page, "dark") < 0.9 * unknown_at_first)
    page.click("Why? go to near_kitchen")
    page.wait_for("#why", "told by bob", "bob says", "common sense")

    page.click("Go to tick 65", "#why")
    wait_for_writing(page, "inform:", "near_kitchen")
    page.click("Talk")
    page.wait_for("#panel .sequence", "inform places", "near_kitchen: kitchen")
    page.click("Why? bob")
    page.wait_for("#why", "bob says", "given by the scenario")

    page.click("Rates")
    page.click("kitchen", "#panel")
    page.wait_for("#panel", "kitchen, after 1 visit")
    assert {"fridge112Why?", "banana011Why?"} <= set(page.text("#panel tbody tr").split("\n"))
    page.click("Spread")
    page.wait_for("#panel", "2 of 2 agents", "near_kitchen", "ann told by bob, tick 65")
    wait_until(lambda: pixels(page, "marked"))
    page.click("Real world")
    wait_until(lambda: pixels(page, "dark") == 0)


@served_and_reported
def test_the_office_leads_from_a_fern_to_wordnet(page: Page, runs: Runs, reported: bool) -> None:
    address = runs.report("office") if reported else runs.address("office")
    [watering] = [e for e in log_of(runs.folder / "office", "water") if e["object"] == "fern"]
    page.open(f"{address}#tick={watering['tick']}&agent=learner")
    page.wait_for_tick(watering["tick"])
    page.click(f"Why? learner {words_of(runs, watering['tick'], 'water')}")
    page.wait_for("#why", "fern", "need_watering(A)", "instructor", "seen", "WordNet")

    page.click("Lessons")
    page.wait_for("#panel .rule", "need_watering(A) :- type(A,plant), color(A,yellow).")
    deepest = page.text("#panel .card:first-of-type .tree ul ul code")
    assert deepest == "color(example_plant,yellow)"
    page.click("Talk")
    page.wait_for("#panel .content", "looks_dry(A) :- color(A,yellow).")
    arrows = page.text("#panel .card:first-of-type .arrow").split("\n")
    assert arrows == ["request invitation", "agree", "inform", "explain lesson", "agree verdict"]
    assert page.text("#panel .card:first-of-type .arrow.leftward").count("agree") == 2


def test_why_on_a_message_explains_that_very_message(page: Page, runs: Runs) -> None:
    text = """
        places: {hall: }
        agents:
          ann: {in: hall, tasks: [{say: hello}, {mail: first, to: bob}, {mail: second, to: bob}]}
          bob: {in: hall}
        events: [{tick: 9, leave: bob}]
    """
    page.open(runs.address("letters", text=text) + "#tick=9&agent=bob")
    page.wait_for("#legend", "bob is not in the world")
    for words in ("first", "second"):
        page.click(f'Why? ann mails bob (inform): "{words}"')
        page.wait_for("#why", f'ann mails bob: "{words}"', 'starts "mail"')
        page.click("Story", "#tabs")


def test_a_belief_is_stale_if_what_holds_the_thing_has_moved(page: Page, runs: Runs) -> None:
    text = """
        places: {hall: , den: {doors: [hall]}, yard: {doors: [hall]}}
        objects: [{type: tray, name: tray, in: den}, {type: mug, name: mug, on: tray}]
        agents: {ann: {in: den, tasks: [search, {visit: hall}]}}
        events: [{tick: 40, move: tray, in: yard}]
    """
    page.open(runs.address("tray", text=text) + "#tick=39&agent=ann&panel=beliefs")
    assert "Stale beliefs" not in page.wait_for("#panel", "mug")
    page.click("One tick on")
    page.wait_for("#panel", "Stale beliefs (2)", "it is now in yard", "it has moved with tray")


def words_of(runs: Runs, tick: int, kind: str) -> str:
    found = fetch(runs.address("office"), f"entries?kinds={kind}&from={tick}&to={tick}")
    return str(json.loads(found)["entries"][0]["words"])


def test_a_bubble_without_content_is_its_act_alone(page: Page, runs: Runs) -> None:
    page.open(runs.address("office") + "#tick=2")
    wait_for_writing(page, "agree")
    assert "agree" in page.run("return window.written")


def test_the_office_plays_scrubs_and_keeps_its_place(page: Page, runs: Runs) -> None:
    page.open(runs.address("office"))
    page.click("Play")
    wait_until(lambda: page.tick() >= 2)
    page.find("Speed").send_keys("1,000")
    last = json.loads(fetch(runs.address("office"), "status"))["last_tick"]
    page.wait_for_tick(last)
    page.find("Play")  # It has stopped at the end.
    page.wait_for("#panel", 'has done "water plants"')

    page.click("Time, in ticks")  # In its middle.
    wait_until(lambda: abs(page.tick() - last / 2) < 5)
    middle = page.tick()
    page.wait_for_tick(middle)
    assert "water plants" not in page.text("#panel")
    page.click("Beliefs")
    page.click("instructor", "#panel")
    # It does not know that the learner has delivered the letter.
    page.wait_for("#panel", "Stale beliefs", "example_letter", "stale: it is now in box_c")
    wait_until(lambda: pixels(page, "stale"))

    wait_until(lambda: page.driver.current_url.endswith("agent=instructor&panel=beliefs"))
    page.open(page.driver.current_url)
    page.wait_for_tick(middle)
    page.wait_for("#panel", "Beliefs · instructor", "Stale beliefs")


def test_the_playground_shows_sensations_concepts_and_expectations(page: Page, runs: Runs) -> None:
    page.open(runs.address("playground", "--ticks=3000", "--set=expect=[]"))
    page.click("Concepts")
    page.wait_for(
        "#panel", "Concepts · child", "has formed no concepts"
    )  # A lone agent is selected.
    page.click("Play")
    wait_until(lambda: page.tick() > 0)
    page.click("Pause")
    page.find("Time, in ticks").send_keys("\ue010")  # End
    page.wait_for_tick(3000)

    trace = runs.folder / "trace.jsonl"
    steps = runs.mind("playground", "child", 3000)["concepts"]["steps"]
    trace.write_text("\n".join(runs.printed("trace", "playground", "child").split("\n")[:steps]))
    found = json.loads(output_of(WITS, "concepts", trace, "--method=tolerant"))
    assert len(page.text(".graph button").split("\n")) == len(found["fluents"])
    assert page.run("return document.querySelectorAll('.graph g').length") == len(found["links"])
    music = [["mood", "happy"], ["sound", "music"]]
    [fluent] = [each["id"] for each in found["fluents"] if each["sensations"] == music]
    [pair] = [each for each in found["base_fluents"] if each["sensations"] == music]
    page.click(f"{fluent}happy", ".graph")
    page.wait_for("#panel", f"Fluent {fluent}: mood happy, sound music")
    cells = page.text(".card:last-child .contingency td.figure").split("\n")
    assert cells == [f"{count:,}" for count in pair["start"]["table"]]

    page.click("Senses")
    page.wait_for("#panel", "now, 3,000")
    assert sorted(page.text(".timeline strong").split("\n")) == runs.felt(
        "playground", "child", 3000
    )
    page.click("Expectations")
    page.wait_for("#panel", "battery", "% sure, from")
    page.click("Why? taste battery")
    page.wait_for("#why", "battery", "seen")


def test_a_guess_is_shown_with_its_scores(page: Page, runs: Runs) -> None:
    page.open(runs.address("laboratory") + "#tick=120&agent=cleo")
    mind = json.loads(fetch(runs.address("laboratory"), "mind?agent=cleo&tick=120"))
    guess = mind["places"]["room_9"]
    sureness = f"laboratory? {guess['confidence']:.0%} sure"
    wait_for_writing(page, sureness, f"kitchen {guess['scores']['kitchen']}", "unknown")
    x, y = spot_of(page, "guess")
    page.point(x - 60, y + 45).click().perform()
    page.wait_for("#why", "room_9", "seen")


def test_empty_panels_say_so(page: Page, runs: Runs) -> None:
    page.open(runs.address("kitchen") + "#tick=0&agent=bob")
    for title in ["Story", "Beliefs", "Talk", "Lessons", "Rates", "Senses", "Concepts"]:
        page.click(title, "#tabs")
        page.wait_for("#panel h2", title)
        assert any(word in page.text("#panel .nothing") for word in ["yet", "by this tick"])
    page.open(runs.address("kitchen") + "#tick=99999&agent=carol&panel=none")
    page.wait_for("#notices", "no agent called carol")
    page.wait_for("#panel", "Story", "fetch blender")
