"""Makes runs and serves them, and finds things on the canvas."""

import contextlib
import json
import subprocess
from pathlib import Path
from typing import Any

import pytest
from browsing import Page, wait_until
from measure import ROOT, WITS, output_of

from viewer import fetch, viewer_of

TITLES = "Story Beliefs Talk Lessons Rates Senses Concepts Expectations Spread Model".split()  # noqa: SIM905
LEFT_OUT = "This report leaves"
served_and_reported = pytest.mark.parametrize("reported", [False, True], ids=["served", "report"])

# The number of the canvas's pixels that have a colour, perhaps the theme's, and their middle.
FIND_COLOR = """
const probe = document.body.appendChild(document.createElement("i"));
const [color] = arguments;
probe.style.color = color.startsWith("rgb") ? color : `var(--${color})`;
const [red, green, blue] = getComputedStyle(probe).color.match(/\\d+/g).map(Number);
probe.remove();
const map = document.getElementById("map");
const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
copy.drawImage(map, 0, 0);
const { data } = copy.getImageData(0, 0, map.width, map.height);
const xs = [], ys = [];
for (let at = 0; at < data.length; at += 4) {
  if (data[at] !== red || data[at + 1] !== green || data[at + 2] !== blue) continue;
  xs.push((at / 4) % map.width);
  ys.push(Math.floor(at / 4 / map.width));
}
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
return [xs.length, median(xs), median(ys)];
"""
# Keeps the words of the latest painting in `window.written`.
RECORD_WRITING = """
const pen = CanvasRenderingContext2D.prototype;
const { clearRect, fillText } = pen;
window.written = [];
pen.clearRect = function (...all) { window.written = []; clearRect.apply(this, all); };
pen.fillText = function (...all) { window.written.push(all[0]); fillText.apply(this, all); };
document.getElementById("zoom-fit").click();
"""


def pixels(page: Page, color: str) -> int:
    return int(page.run(FIND_COLOR, color)[0])


def spot_of(page: Page, color: str) -> tuple[int, int]:
    wait_until(lambda: pixels(page, color), lambda: f"nothing is painted as {color}")
    _, x, y = page.run(FIND_COLOR, color)
    return x, y


def written(page: Page) -> list[str]:
    """On the canvas, once the painting that is due has been done."""
    if page.run("return window.written === undefined"):
        page.run(RECORD_WRITING)
    script = (
        "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0](window.written)))"
    )
    return list(page.driver.execute_async_script(script))


def wait_for_writing(page: Page, *phrases: str) -> None:
    wait_until(
        lambda: all(phrase in " ".join(written(page)) for phrase in phrases), lambda: written(page)
    )


def lines(page: Page, selector: str) -> list[str]:
    return page.text(selector).splitlines()


class Runs(contextlib.ExitStack):
    """Each run is made once, and served until the tests end."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.addresses: dict[str, str] = {}
        self.outputs: dict[tuple[object, ...], str] = {}
        self.logs: dict[str, list[dict[str, Any]]] = {}

    def scenario(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.yaml"
        path.write_text(text)
        return path

    def address(self, name: str, *options: str, text: str = "", example: str = "") -> str:
        """Of an example, or of the scenario in `text`. It may miss its expectations."""
        if name not in self.addresses:
            scenario = (
                self.scenario(name, text) if text else ROOT / f"configs/{example or name}.yaml"
            )
            command = [str(WITS), "run", str(scenario), "--json", "--per-process=1000"]
            ran = subprocess.run(
                [*command, f"--out={self.folder / name}", *options], stdout=subprocess.PIPE
            )
            assert json.loads(ran.stdout)["ending"] != "failed"
            address, _ = self.enter_context(viewer_of(self.folder / name))
            wait_until(lambda: not json.loads(fetch(address, "status"))["reading"])
            self.addresses[name] = address
        return self.addresses[name]

    def report(self, name: str, text: str = "") -> str:
        self.address(name, text=text)
        path = self.folder / f"{name}.html"
        if not path.exists():
            output_of(WITS, "report", self.folder / name, "--out", path)
        return path.as_uri()

    def either(self, name: str, reported: bool) -> str:
        return self.report(name) if reported else self.address(name)

    def ask(self, name: str, route: str) -> Any:
        return json.loads(fetch(self.address(name), route))

    def printed(self, command: str, name: str, *words: object) -> str:
        """What a command of wits says of a run. Each is run once."""
        self.address(name)
        line = (command, self.folder / name, *words)
        if line not in self.outputs:
            self.outputs[line] = output_of(WITS, *line)
        return self.outputs[line]

    def mind(self, name: str, agent: str, tick: int) -> Any:
        return json.loads(self.printed("mind", name, agent, "--json", f"--tick={tick}"))

    def felt(self, name: str, agent: str, tick: int) -> list[str]:
        streams = json.loads(self.printed("trace", name, agent).splitlines()[tick])["streams"]
        return sorted(token for tokens in streams.values() for token in tokens)

    def log(self, name: str) -> list[dict[str, Any]]:
        """With the routine notes."""
        if name not in self.logs:
            self.logs[name] = [
                *map(json.loads, self.printed("log", name, "--all", "--json").splitlines())
            ]
        return self.logs[name]
