"""Makes runs and serves them, and finds things on the canvas."""

import contextlib
import json
from pathlib import Path

from browsing import Page, wait_until
from measure import ROOT, WITS, output_of

from viewer import fetch, viewer_of

# The number of the canvas's pixels that have one of the theme's colours, and their middle.
FIND_COLOR = """
const probe = document.body.appendChild(document.createElement("i"));
probe.style.color = `var(--${arguments[0]})`;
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


def wait_for_writing(page: Page, *phrases: str) -> None:
    if page.run("return window.written === undefined"):
        page.run(RECORD_WRITING)

    def written() -> str:
        return " ".join(page.run("return window.written"))

    wait_until(lambda: all(phrase in written() for phrase in phrases), written)


class Runs(contextlib.ExitStack):
    """Each run is made once, and served until the tests end."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.addresses: dict[str, str] = {}

    def scenario(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.yaml"
        path.write_text(text)
        return path

    def address(self, name: str, *options: str, text: str = "") -> str:
        """Of an example, or of the scenario in `text`."""
        if name not in self.addresses:
            scenario = self.scenario(name, text) if text else ROOT / f"configs/{name}.yaml"
            output_of(WITS, "run", scenario, "--json", f"--out={self.folder / name}", *options)
            address, _ = self.enter_context(viewer_of(self.folder / name))
            wait_until(lambda: not json.loads(fetch(address, "status"))["reading"])
            self.addresses[name] = address
        return self.addresses[name]

    def report(self, name: str, text: str = "") -> str:
        self.address(name, text=text)
        output_of(WITS, "report", self.folder / name)
        return (self.folder / name / "report.html").as_uri()
