"""The keyboard, screen readers, small screens, dark rooms, and text that looks like code."""

import json

import pytest
from browsing import LAPTOP, PHONE, Page, wait_until
from selenium.webdriver import Keys
from showing import TITLES, Runs, pixels, spot_of, wait_for_writing

MARKUP = "</script><img src=x onerror=alert(1)>\"'&"
HOSTILE = {
    "name": "plain",
    "places": {"<b>hall": {"type": "hallway"}, "__proto__": {"doors": ["<b>hall"], "type": "den"}},
    "objects": [{"name": "<i>cup", "type": "cup", "in": "<b>hall"}],
    "agents": {
        MARKUP: {
            "in": "<b>hall",
            "tasks": [{"say": f"<script>\x1b[2J\u202e{MARKUP}"}, {"wait": 2}],
        },
        "constructor": {"in": "<b>hall", "knows": {"places": "all"}},
    },
    "world": {"earshot": 100},
}


def focused(page: Page) -> str:
    return str(page.driver.switch_to.active_element.accessible_name)


def tab_to(page: Page, name: str) -> None:
    for _ in range(60):
        page.press(Keys.TAB)
        assert page.run("return getComputedStyle(document.activeElement).outlineStyle") == "solid"
        if focused(page).startswith(name):
            return
    pytest.fail(f"Tab never reaches {name}")


def test_the_keyboard_does_everything(page: Page, runs: Runs) -> None:
    page.open(runs.address("kitchen"))
    page.press(" ")
    wait_until(lambda: page.tick() > 0)
    page.press(" ", "]")
    page.wait_for("#moment", "fetch banana")
    done = page.tick()
    page.press(".", ".", ",")
    page.wait_for_tick(done + 1)

    page.press("/", "n", Keys.ENTER)
    page.wait_for("#panel", "Story · ann")
    before = spot_of(page, "chosen")
    page.press(Keys.LEFT)
    wait_until(lambda: spot_of(page, "chosen")[0] > before[0] + 50)
    page.press("0")
    wait_until(lambda: spot_of(page, "chosen") == before)
    page.press("b")
    wait_until(lambda: pixels(page, "dark") == 0)
    page.press("b", "w")
    page.wait_for("#why", "told by bob")
    page.press(Keys.ESCAPE)

    tab_to(page, "Story")
    for title in [*TITLES[1:], "Story", "Beliefs"]:
        page.press(Keys.RIGHT)
        page.wait_for("#panel h2", title)
        assert focused(page) == title
    tab_to(page, "Why? near_kitchen")
    page.press(Keys.ENTER)
    page.wait_for("#why", "bob says")
    page.press(Keys.ESCAPE)
    assert focused(page) == "Why? near_kitchen" and not page.text("#why")


def test_the_map_can_be_read_as_text(page: Page, runs: Runs) -> None:
    page.open(runs.address("kitchen") + "#tick=46")
    tab_to(page, "As text")
    page.press(Keys.ENTER)
    page.wait_for("#map-text", "near_kitchen: kitchen", "banana_1: yellow banana, held by ann")
    page.click("ann", "#map-text")
    page.wait_for("#map-text section:last-child", "Unknown to ann", "near_kitchen")
    assert "blender" not in page.text("#map-text")


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_panels_fit_and_controls_have_names(
    page: Page, runs: Runs, size: tuple[int, int], scheme: str
) -> None:
    page.emulate(size, scheme)
    page.open(runs.address("office") + "#tick=300&agent=learner")
    paper = page.run("return getComputedStyle(document.documentElement).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    overflow = """return [document.documentElement, document.getElementById("panel")]
        .map((each) => each.scrollWidth - each.clientWidth)"""
    for title in TITLES:
        page.click(title, "#tabs")
        page.wait_for("#panel h2", title)
        assert page.run(overflow) == [0, 0], title
    nodes = page.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    roles = {"button", "tab", "combobox", "slider", "spinbutton", "image"}
    names = [node["name"]["value"] for node in nodes if node["role"]["value"] in roles]
    assert len(names) > 25 and all(names)
    page.click("Switch between light and dark")
    assert page.run("return getComputedStyle(document.documentElement).backgroundColor") != paper
    wait_until(lambda: pixels(page, "floor") > 10_000)  # The canvas has followed.


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_agents_glide_unless_motion_is_reduced(
    page: Page, runs: Runs, motion: str, glides: bool
) -> None:
    page.emulate(motion=motion)
    page.open(runs.address("kitchen") + "#tick=10")
    page.run("""
        const { arc } = CanvasRenderingContext2D.prototype;
        window.spots = new Set();
        CanvasRenderingContext2D.prototype.arc = function (...all) {
          window.spots.add(all[0]);
          arc.apply(this, all);
        };""")
    page.find("Speed").send_keys("2")
    page.click("Play")
    wait_until(lambda: page.tick() >= 12)
    page.click("Pause")
    ticks = page.tick() - 10 + 1
    assert (page.run("return window.spots.size") > ticks + 1) == glides


@pytest.mark.parametrize("reported", [False, True], ids=["served", "report"])
def test_names_and_speech_stay_text(page: Page, runs: Runs, reported: bool) -> None:
    text = json.dumps(HOSTILE)
    page.open(runs.report("hostile", text) if reported else runs.address("hostile", text=text))
    page.press(".", ".", "/", "onerror", Keys.ENTER)
    page.wait_for_tick(2)
    page.wait_for("#views", MARKUP)
    wait_for_writing(page, "<b>hall", "<script>")
    page.click("As text")
    page.wait_for("#map-text", "<i>cup", "__proto__", MARKUP)
    for agent in [MARKUP, "constructor"]:
        page.click(agent, "#map-text")
        for title in TITLES:
            page.click(title, "#tabs")
            page.wait_for("#panel h2", f"{title} · {agent}")
            assert page.run("return document.querySelectorAll('body :is(img, b)').length") == 0
            assert not {"\x1b", "\u202e"} & set(page.text("main"))
    page.click("Talk")
    page.wait_for("#panel .content", f"<script>␛[2J\ufffd{MARKUP}")
    page.click("Beliefs")
    page.click("Why? __proto__")
    page.wait_for("#why", "constructor", "__proto__")
