"""Runs that are live, crowded, or on several floors."""

import json
import re
import signal
import subprocess

from browsing import Page, wait_until
from measure import ROOT, WITS
from selenium.webdriver import Keys
from showing import Runs, pixels, spot_of, wait_for_writing

from viewer import fetch


def test_a_live_run_pauses_steps_and_changes_pace(page: Page, runs: Runs) -> None:
    runs.address("office")
    command = [str(WITS), "run", str(ROOT / "configs/office.yaml"), "--view", "--pace=10", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, cwd=runs.folder) as run:
        try:
            assert run.stdout and run.stderr
            address = re.findall(r"http://\S+", run.stderr.readline())[0]
            page.open(address)
            wait_until(lambda: page.tick() >= 3)
            wait_until(lambda: "#tick=" in page.driver.current_url)
            page.driver.refresh()  # It stays live.
            page.click("Pause the run")
            page.find("Play the run")
            page.wait_for("#summary", "paused")

            def stands_at_the_pages_tick() -> bool:
                live = json.loads(fetch(address, "status"))["live"]
                return bool(live["paused"] and live["tick"] == page.tick() + 1)

            wait_until(stands_at_the_pages_tick)
            paused_at = page.tick()
            page.click("One tick on")
            wait_until(lambda: page.tick() > paused_at and stands_at_the_pages_tick())
            head = page.tick()

            page.find("Time, in ticks").send_keys(Keys.HOME)
            page.wait_for_tick(0)
            page.click("Go live")
            page.wait_for_tick(head)
            page.find("Speed").send_keys("Flat")
            wait_until(lambda: json.loads(fetch(address, "status"))["live"]["pace"] == 0)
            page.click("Play the run")
            result = json.loads(run.stdout.readline())
            page.wait_for("#summary", "ended: all finished")
            page.wait_for_tick(result["ticks"])
            wait_until(lambda: not page.text("#live"))
        finally:
            page.driver.get("about:blank")  # Or it would find its viewer gone.
            run.send_signal(signal.SIGINT)
    unwatched = json.loads((runs.folder / "office/result.json").read_text())
    assert result["digest"] == unwatched["digest"]


def test_a_page_whose_viewer_has_gone_is_no_longer_live(page: Page, runs: Runs) -> None:
    command = [str(WITS), "run", str(ROOT / "configs/kitchen.yaml"), "--view", "--pace=2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=runs.folder) as run:
        try:
            assert run.stderr
            page.open(re.findall(r"http://\S+", run.stderr.readline())[0])
            page.click("Pause the run")
            page.find("Play the run")
        finally:
            run.send_signal(signal.SIGINT)
    page.wait_for("#notices", "does not answer")
    wait_until(lambda: not page.text("#live") and "running" not in page.text("#summary"))
    page.driver.get("about:blank")
    assert all("Failed to load" in line for line in page.console())


def test_one_of_ten_thousand_agents_can_be_found(page: Page, runs: Runs) -> None:
    small = ["--set=places.block.count=100", "--set=expect=[]", "--ticks=3", "--per-process=10000"]
    page.open(runs.address("city", *small))
    page.wait_for("#summary", "10,000 agents")
    page.click("Fit")
    page.press("/", "Citizen 987")
    page.wait_for("#found", "citizen_9876")
    page.press("6", Keys.ENTER)
    page.wait_for("#panel", "Story · citizen_9876")
    x, y = spot_of(page, "chosen")
    page.point(x, y).perform()
    page.wait_for("#tip", "citizen_9876")

    page.point(x, y).click_and_hold().move_by_offset(-120, 0).release().perform()
    wait_until(lambda: abs(spot_of(page, "chosen")[0] - (x - 120)) <= 15)
    assert not page.text("#why")  # A drag is no click.
    lit = pixels(page, "floor")
    page.press("-", "-", "-")
    wait_until(lambda: pixels(page, "floor") < lit / 2)


def test_floors_lie_side_by_side(page: Page, runs: Runs) -> None:
    page.open(runs.address("tower"))
    wait_for_writing(page, "Ground floor", "Floor 1", "Floor 2", "↑ attic", "↓ hall")
    page.wait_for("#notices", "another program")
