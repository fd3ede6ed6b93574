"""Clocks, doors, births, grids, networks, measures, plans, bids, models and animations."""

import csv
import json
import re
from typing import Any

import pytest
from browsing import PHONE, Page, wait_until
from mock_model import MockModel
from selenium.webdriver import Keys
from showing import Runs, lines, pixels, served_and_reported, spot_of, wait_for_writing, written

MILLION = """
    ticks: 3
    places: {cell: {grid: [1000, 1000], attributes: {soil: dry, height: 0}}}
    agents: {ranger: {in: cell_1_1, tasks: [wait: 5]}}
    events:
      - {tick: 2, set: cell_900_800, to: {soil: wet}}
      - {tick: 2, set: cell_10_20, to: {height: 7}}
"""
# The size of the saved animation, and for each frame how many of its pixels are near a colour.
DECODE = """
const [rgb, done] = arguments;
(async () => {
  const decoder = new ImageDecoder({ data: await window.saved.arrayBuffer(), type: "image/gif" });
  await decoder.tracks.ready;
  await decoder.completed;
  const counts = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const pen = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.displayWidth, image.displayHeight);
    image.close();
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += rgb.every((part, index) => Math.abs(part - data[at + index]) < 12);
    counts.push(count);
  }
  return counts;
})().then(done, (error) => done(String(error)));
"""
KEEP_DOWNLOAD = """
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => createObjectURL((window.saved = blob));
"""


def color_of(page: Page, words: str) -> str:
    """In the legend."""
    script = """return getComputedStyle([...document.querySelectorAll("#legend .tint span")]
        .find((each) => each.textContent.startsWith(arguments[0])).firstChild).backgroundColor"""
    page.wait_for("#legend", words)
    return str(page.run(script, words))


def measures_of(runs: Runs, name: str) -> list[dict[str, Any]]:
    runs.address(name)
    return [*csv.DictReader((runs.folder / name / "measures.csv").read_text().splitlines())]


@served_and_reported
def test_the_inn_opens_on_a_story(page: Page, runs: Runs, reported: bool) -> None:
    page.open(runs.either("inn", reported))
    page.wait_for("#panel .cast", "raise the alarm", "see that fire_1 is gone", "“dinner” waits")
    day, minutes = divmod(7 * 60 + page.tick(), 24 * 60)
    assert page.text("#time-of-day") == f"day {day + 1}, {minutes // 60:02}:{minutes % 60:02}"
    wait_for_writing(page, "trapdoor: locked", "fire", "bruno (cook) + ", "see that fire_1 is gone")
    page.click("guest_1", ".cast")
    page.wait_for("#panel .card", "Task: flee the smoke", "Set aside: dinner")

    plan = next(e for e in runs.log("inn") if e["kind"] == "plan" and "fire" in e["goal"])
    assert f"Goal: {plan['goal']}" in page.look(plan["tick"] + 1, "tom")
    assert lines(page, ".steps li") == plan["steps"]
    done = next(e for e in runs.log("inn") if e["kind"] == "done" and "fire" in e["title"])
    assert "Goal: " not in page.look(done["tick"], "tom")

    opened = next(e for e in runs.log("inn") if e["kind"] == "open" and e["object"] == "trapdoor")
    page.look(opened["tick"])
    wait_for_writing(page, "trapdoor: open")
    bid = next(entry for entry in runs.log("inn") if "bid" in entry)
    page.look(bid["tick"] + 3, bid["to"], "talk")
    assert f"{bid['agent']} bids {bid['bid']['ticks']} ticks accepted" in lines(page, ".bids li")


@served_and_reported
def test_the_epidemic_is_a_network_with_its_curves(page: Page, runs: Runs, reported: bool) -> None:
    page.open(runs.either("epidemic", reported))
    for row in measures_of(runs, "epidemic")[20::60]:
        page.look(int(row["tick"]))
        page.wait_for(
            "#legend", *(f"{state} ({row[state]})" for state in ("well", "ill", "immune"))
        )
        assert lines(page, "#charts .name") == list(row)[1:]
        assert lines(page, "#charts strong") == list(row.values())[1:]
    assert page.find("Network").get_attribute("aria-pressed") == "true"
    assert pixels(page, color_of(page, "immune")) > 1000

    birth = next(entry for entry in runs.log("epidemic") if entry["kind"] == "spawn")
    page.look(birth["tick"])
    page.press("/", birth["agent"], Keys.ENTER)
    page.wait_for("#panel", f"Story · {birth['agent']}", "Has: health well", "is born")
    page.click(f"Why? {birth['agent']} is born")
    page.wait_for("#why", birth["match"])
    death = next(entry for entry in runs.log("epidemic") if entry["kind"] == "remove")
    page.look(death["tick"], death["object"])
    page.wait_for("#legend", f"{death['object']} is not in the world")
    page.wait_for("#moment", "†", death["object"])
    page.click("As text")
    page.wait_for("#map-text", f"{death['object']} dies.")


@served_and_reported
def test_one_cell_in_a_million_shows(page: Page, runs: Runs, reported: bool) -> None:
    runs.address("million", text=MILLION)
    page.open(runs.either("million", reported) + "#tick=1")
    page.wait_for("#legend", "dry (1,000,000)", "wet (0)")
    wet = color_of(page, "wet")
    assert pixels(page, wet) == 0
    page.look(2)
    page.wait_for("#legend", "dry (999,999)", "wet (1)")
    x, y = spot_of(page, wet)
    page.point(x, y).perform()
    column, row = re.findall(r"\d+", page.wait_for("#tip", "soil"))[:2]
    assert abs(int(column) - 900) < 6 and abs(int(row) - 800) < 6
    page.find("Colour places by").send_keys("places by height")
    page.wait_for("#legend", "0 (999,999)", "7 (1)")
    assert spot_of(page, color_of(page, "7"))[0] < x - 300


def test_the_tip_under_a_resting_pointer_follows_the_tick(page: Page, runs: Runs) -> None:
    plot = MILLION.replace("1000, 1000", "20, 30").replace("900_800", "9_8")
    page.open(runs.address("plot", text=plot) + "#tick=2")
    page.wait_for("#legend", "wet (1)")
    page.point(*spot_of(page, color_of(page, "wet"))).perform()
    page.wait_for("#tip", "cell_9_8", "wet")
    page.look(1)
    assert "wet" not in page.wait_for("#tip", "cell_9_8", "dry")


def test_schelling_fits_a_phone(page: Page, runs: Runs) -> None:
    page.emulate(PHONE)
    page.open(runs.address("schelling"))
    page.find("Time, in ticks").send_keys(Keys.END)
    page.wait_for("#summary", "ended: all finished")
    page.wait_for("#legend", "red (160)", "blue (160)")
    wait_until(lambda: min(pixels(page, color_of(page, each)) for each in ("red", "blue")) > 3000)
    outside = """return ["map", "panel", "scrub", "charts"].filter((id) => {
        const { top, bottom, height } = document.getElementById(id).getBoundingClientRect();
        return top < 0 || bottom > innerHeight || height < 15;
    })"""
    assert page.run(outside) == []


@served_and_reported
def test_a_models_prompts_and_answers_are_shown_whole(
    page: Page, runs: Runs, reported: bool
) -> None:
    with (
        MockModel(lambda _: {"do": "say", "text": "<b>At once</b>"}) as model,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("OPENAI_BASE_URL", model.url)
        runs.address("butler", "--ticks=6")
    call = next(entry for entry in runs.log("butler") if entry["kind"] == "consult")
    page.open(runs.either("butler", reported))
    assert "not asked a model" in page.look(call["tick"] - 1, "ann", "model")
    page.look(call["tick"], "ann", "model")
    assert "<b>At once</b>" in call["answer"] and "Please fetch an apple." in call["prompt"]
    assert page.text(".transcript p") == f"{call['prompt']}\n{call['answer']}"
    page.click("Why? ann consults")
    page.wait_for("#why .transcript", "Please fetch an apple.")


@served_and_reported
def test_a_stretch_is_saved_as_an_animation(page: Page, runs: Runs, reported: bool) -> None:
    page.open(runs.either("epidemic", reported) + "#tick=0")
    red = json.loads(f"[{color_of(page, 'ill')[4:-1]}]")
    page.run(KEEP_DOWNLOAD)
    page.click("Export")
    page.run("document.getElementById('film-to').value = 3")
    page.click("Save as GIF")
    page.wait_for("#film a", "epidemic-0-3.gif")
    counts = page.driver.execute_async_script(DECODE, red)
    ill = [int(row["ill"]) for row in measures_of(runs, "epidemic")[:4]]
    assert len(counts) == 4 and ill[0] == 0 < ill[1], counts
    key = counts[0]  # The legend's.
    assert all(
        5 * each < count - key < 60 * each for each, count in zip(ill[1:], counts[1:], strict=True)
    )


def test_labels_name_what_is_carried_and_tell_rooms_apart(page: Page, runs: Runs) -> None:
    page.open(runs.address("kitchen"))
    taken, put = (
        next(e["tick"] for e in runs.log("kitchen") if e["kind"] == kind)
        for kind in ("take", "put")
    )
    for tick in range(taken, put, 2):
        page.look(tick)
        assert any(re.match(r"ann.* \+ yellow banana", each) for each in written(page)), tick
    page.look(put)
    assert "yellow banana" in written(page)
    page.open(runs.address("campus", "--ticks=1"))
    wait_for_writing(page, "north_ office_2", "north_ lab_2")


def test_keys_work_after_a_click_or_a_typed_tick(page: Page, runs: Runs) -> None:
    page.open(runs.address("office"))
    page.click("Beliefs")
    page.press(" ")
    page.find("Pause")
    page.press(" ")
    page.find("Tick").send_keys(Keys.CONTROL, "a")
    page.press("40", ".")
    page.wait_for_tick(41)
    ticks = [
        e["tick"] for e in runs.log("office") if e["kind"] == "done" and e["agent"] == "instructor"
    ]
    page.look(ticks[-1], "instructor")
    wait_until(
        lambda: page.run("return document.getElementById('marks').dataset.agent") == "instructor"
    )
    page.click("Fit")
    assert page.find("Follow").get_attribute("aria-pressed") == "true"
    page.press("]")  # The learner's moments are not the instructor's.
    page.wait_for_tick(runs.ask("office", "status")["last_tick"])


def test_long_chains_and_names_stay_in_view(page: Page, runs: Runs) -> None:
    page.emulate(PHONE)
    learned = [entry for entry in runs.log("onboarding") if entry["kind"] == "learn"][-1]
    page.open(runs.address("onboarding"))
    page.look(learned["tick"], learned["agent"], "talk")
    heights = (
        "return [...document.querySelectorAll('.actors button')].map((each) => each.offsetHeight)"
    )
    assert max(page.run(heights)) < 25
    page.click("Lessons")
    page.click(f"Why? {learned['agent']} learns")
    assert len(page.wait_for("#why .node").splitlines()) > 20
    assert (
        page.run("const s = document.getElementById('why'); return s.scrollWidth - s.clientWidth")
        == 0
    )
