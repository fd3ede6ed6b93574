"""How smoothly the viewer's page plays a crowd, and how soon it shows a tick that is jumped to."""

import argparse
import json
import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

from browsing import Page, browser, wait_until
from measure import ROOT, WITS, output_of, report

from viewer import AGENTS_PER_BLOCK, fetch, viewer_of

PLAY_SECONDS = 4
# Counts the paintings of the map while it plays.
PLAY = """
const [seconds, done] = arguments;
const pen = CanvasRenderingContext2D.prototype;
const { clearRect } = pen;
let paintings = 0;
pen.clearRect = function (...all) { paintings += 1; clearRect.apply(this, all); };
document.getElementById("play").click();
setTimeout(() => {
  document.getElementById("play").click();
  pen.clearRect = clearRect;
  done(paintings / seconds);
}, 1000 * seconds);
"""
# The seconds from moving the slider until the map and the panel have both been drawn.
JUMP = """
const [tick, done] = arguments;
const began = performance.now();
const scrub = document.getElementById("scrub");
scrub.value = tick;
scrub.dispatchEvent(new Event("input"));
const check = () => {
  if (document.getElementById("panel").dataset.tick !== String(tick)) requestAnimationFrame(check);
  else requestAnimationFrame(() => done((performance.now() - began) / 1000));
};
check();
"""


def measure(page: Page, run: Path, jumps: int) -> dict[str, Any]:
    with viewer_of(run) as (address, _):
        wait_until(lambda: not json.loads(fetch(address, "status"))["reading"])
        last = json.loads(fetch(address, "status"))["last_tick"]
        page.open(address)
        close = page.driver.execute_async_script(PLAY, PLAY_SECONDS)
        page.click("Fit")
        whole = page.driver.execute_async_script(PLAY, PLAY_SECONDS)
        page.press("/", "citizen_50\n")
        ticks = random.Random(1).sample(range(last + 1), jumps)
        waits = [page.driver.execute_async_script(JUMP, tick) for tick in ticks]
    return {
        "frames_per_second_at_first": round(close),
        "frames_per_second_with_all_in_view": round(whole),
        "median_jump_seconds": round(statistics.median(waits), 3),
        "longest_jump_seconds": round(max(waits), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=10_000, help="beside a baseline of 100")
    parser.add_argument("--ticks", type=int, default=100)
    parser.add_argument("--jumps", type=int, default=20)
    given = parser.parse_args()
    figures = {}
    with tempfile.TemporaryDirectory() as folder, browser() as page:
        for agents in (AGENTS_PER_BLOCK, given.agents):
            run = Path(folder) / str(agents)
            size = [f"--set=places.block.count={agents // AGENTS_PER_BLOCK}", "--set=expect=[]"]
            options = [f"--ticks={given.ticks}", f"--per-process={agents}", f"--out={run}"]
            output_of(WITS, "run", ROOT / "configs/city.yaml", *size, *options, "--json")
            figures[str(agents)] = measure(page, run, given.jumps)
            print(f"{agents} agents: {figures[str(agents)]}", flush=True)
    report({"by_agents": figures})


if __name__ == "__main__":
    main()
