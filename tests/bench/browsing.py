"""Drives the viewer's page in headless Chromium or Firefox, for its tests and its benchmark."""

import contextlib
import os
import shutil
import tempfile
import time
import urllib.parse
from collections.abc import Callable, Iterator
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as GeckoService

PATIENCE_SECONDS = 60
LAPTOP, PHONE = (1366, 768), (390, 844)
QUIET = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--disable-back-forward-cache",  # It would take a new process for each page.
]


def on_path(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise FileNotFoundError(f"{names[0]} is not on PATH: ./dev browser installs it")


def wait_until(condition: Callable[[], object], account: Callable[[], object] = str) -> None:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < give_up_at, f"waited in vain: {account()}"
        time.sleep(0.01)


class Page:
    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def emulate(
        self, size: tuple[int, int] = LAPTOP, scheme: str = "light", motion: str = "no-preference"
    ) -> None:
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        wishes = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, address: str) -> None:
        self.driver.get("about:blank")  # Or the earlier page's panel may pass for the new one.
        self.driver.get(address)
        self.wait_for("#panel", "")

    def text(self, selector: str) -> str:
        """That of all the elements that match and are shown, one to a line."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((each) => each.checkVisibility()).map((each) => each.textContent).join("\\n")"""
        return str(self.run(script, selector))

    def wait_for(self, selector: str, *phrases: str) -> str:
        def is_there() -> bool:
            text = self.text(selector)
            return bool(text) and all(phrase in text for phrase in phrases)

        wait_until(is_there, lambda: f"{phrases} in {selector}: {self.text(selector)}")
        return self.text(selector)

    def find(self, name: str, within: str = "body") -> Any:
        """The first control on show whose name starts so."""
        script = """const [name, within] = arguments;
            return [...document.querySelectorAll(`${within} :is(button, select, input)`)]
                .find((each) => each.checkVisibility() && !each.closest("[inert]") &&
                    (each.ariaLabel ?? each.textContent).startsWith(name))"""
        wait_until(lambda: self.run(script, name, within), lambda: f"{name}: {self.text(within)}")
        return self.run(script, name, within)

    def click(self, name: str, within: str = "body") -> None:
        control = self.find(name, within)
        self.run("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def point(self, x: float, y: float) -> Any:
        """Actions that begin at this pixel of the map."""
        box = self.run("return document.getElementById('map').getBoundingClientRect()")
        actions = webdriver.ActionChains(self.driver, duration=0)
        left, top = int(box["x"] + x), int(box["y"] + y)
        # Firefox sends no event for a move to where an earlier page left the pointer.
        actions.w3c_actions.pointer_action.move_to_location(left + 1, top)
        actions.w3c_actions.pointer_action.move_to_location(left, top)
        return actions

    def tick(self) -> int:
        return int(self.run("return document.getElementById('scrub').value"))

    def wait_for_tick(self, tick: int) -> None:
        """Until the open panel shows that tick."""
        shown = "return document.getElementById('panel').dataset.tick"
        wait_until(lambda: self.run(shown) == str(tick), lambda: f"tick {self.run(shown)}")

    def look(self, tick: int, agent: str = "", panel: str = "story", **more: str) -> str:
        """Goes there without loading the page again, and gives the panel's text."""
        shown = {"tick": str(tick), "agent": agent, "panel": panel, "pick": more.get("pick", "")}
        self.run("location.hash = arguments[0]", urllib.parse.urlencode(shown | more))
        script = "return {...document.getElementById('panel').dataset}"
        wait_until(lambda: self.run(script) == shown, lambda: f"{shown}: {self.run(script)}")
        return self.text("#panel")

    def console(self) -> list[str]:
        return [line["message"] for line in self.driver.get_log("browser")]


@contextlib.contextmanager
def browser() -> Iterator[Page]:
    options = webdriver.ChromeOptions()
    options.binary_location = on_path("chromium-headless-shell", "chromium", "google-chrome")
    # As root, Chromium starts only without its sandbox.
    for argument in QUIET + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    with webdriver.Chrome(service=Service(on_path("chromedriver")), options=options) as driver:
        page = Page(driver)
        try:
            page.emulate()
            driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "deny"})
            yield page
        finally:
            # The driver would end only Debian's wrapper script, and leave the browser running.
            with contextlib.suppress(WebDriverException):
                driver.execute_cdp_cmd("Browser.close", {})


@contextlib.contextmanager
def firefox() -> Iterator[Page]:
    """It has neither `emulate` nor `console`."""
    options = webdriver.FirefoxOptions()
    options.binary_location = on_path("firefox-esr", "firefox")
    for argument in ("-headless", f"--width={LAPTOP[0]}", f"--height={LAPTOP[1] + 90}"):
        options.add_argument(argument)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.folderList", 2)
    with tempfile.TemporaryDirectory() as downloads:
        options.set_preference("browser.download.dir", downloads)
        service = GeckoService(on_path("geckodriver"), log_path=os.devnull)
        with webdriver.Firefox(service=service, options=options) as driver:
            yield Page(driver)
