"""The inn as a 3D scene in Panda3D. Panda3D has the bodies, and Wits the minds.

pip install panda3d
python3 agents/examples/inn3d/play.py
"""

import argparse
import math
import sys
import textwrap
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import level
import shapes
from bodies import Bodies
from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from level import PLAYER, Point
from panda3d.core import ClockObject, Filename, TextNode, load_prc_file_data
from wits.errors import ScenarioError, exit_on_failure
from wits.game import Game, News

HERE = Path(__file__).resolve().parent
SAVED = Path("inn3d.game")
BUDGET_SECONDS, ARM = 0.0005, 1.5
PATIENCE_TICKS = 300
HEADINGS = {"w": (0, 1), "a": (-1, 0), "s": (0, -1), "d": (1, 0)}
QUESTIONS = {"1": "mug", "2": "bucket", "3": "key"}
HELP = (
    "WASD walk   E take or put   O open or close   T teach what an empty bottle is\n"
    "1, 2, 3 ask for a mug, the bucket or a key   F5 save   F9 load   Esc quit"
)


def open_window(is_headless: bool, size: str) -> ShowBase:
    settings = f"window-title The inn\nwin-size {size}\naudio-library-name null\n"
    settings += "notify-level-device fatal\n"
    if is_headless:
        settings += "window-type offscreen\nload-display p3tinydisplay\nprint-pipe-types 0\n"
        settings += "notify-level-x11display fatal\n"
    load_prc_file_data("", settings)
    window = ShowBase()
    window.disable_mouse()
    window.set_background_color(0.12, 0.14, 0.18, 1)
    window.camLens.set_fov(55)
    shapes.build_inn(window.render)
    return window


class Inn:
    def __init__(self, window: ShowBase, game: Game, patrons: int) -> None:
        self.window, self.game = window, game
        self.scene = window.render.attach_new_node("game")
        self.bodies = Bodies(game, self.scene)
        self.heard: deque[str] = deque(maxlen=4)
        self.board = OnscreenText(
            parent=window.a2dTopLeft, pos=(0.03, -0.07), scale=0.045, align=TextNode.A_left
        )
        self.board.configure(fg=(1, 1, 1, 1), bg=(0, 0, 0, 0.55), text=HELP)
        level.describe(game)
        game.add_character("patron", count=patrons)
        game.add_character("scholar", run=[sys.executable, str(HERE / "scholar.py")])

    def start(self, out: Path | None = None, saved: Path | None = None) -> None:
        self.game.start(out=out, saved=saved)
        self.read(self.game.news())

    def close(self) -> None:
        self.scene.remove_node()
        self.board.destroy()
        self.game.close()

    def tell(self, line: str) -> None:
        self.heard.append(textwrap.shorten(line, 105, placeholder=" ..."))
        self.board.setText("\n".join([HELP, *self.heard]))

    def read(self, all_news: Iterable[News]) -> None:
        for news in all_news:
            self.bodies.take(news)
            is_own = news.name == PLAYER and news.verb != "sense"
            if (news.is_heard and news.target == PLAYER) or (is_own and news.text):
                self.tell(f"{news.name}: {news.text or news.verb}")
            elif news.kind in ("saved", "trouble", "end"):
                self.tell(news.text or f"Saved as {news.name}.")

    def frame(self, seconds: float, heading: Point) -> None:
        if heading != (0, 0):
            self.bodies.steer(heading, seconds)
        self.bodies.walk(seconds)
        self.read(self.game.frame(seconds, BUDGET_SECONDS))
        x, y = self.spot
        self.window.camera.set_pos(x, y - 14, 17)
        self.window.camera.look_at(x, y + 1, 0)

    @property
    def spot(self) -> Point:
        return self.bodies.people[PLAYER].spot

    def nearest(self, spots: dict[str, Point], reach: float) -> str:
        room = level.room_at(*self.spot)
        near = [
            (math.dist(self.spot, spot), name)
            for name, spot in spots.items()
            if name != PLAYER and (level.room_at(*spot) == room or spot in level.DOORS.values())
        ]
        return min(near)[1] if near and min(near)[0] <= reach else ""

    def thing_near(self, names: Iterable[str], reach: float = ARM) -> str:
        nodes = {name: self.bodies.things[name].node for name in names}
        return self.nearest(
            {n: tuple(node.get_pos(self.scene).xy) for n, node in nodes.items()}, reach
        )

    def listener(self) -> str:
        return self.nearest({name: body.spot for name, body in self.bodies.people.items()}, 5)

    def press(self, key: str) -> None:
        things = {name: thing.told for name, thing in self.bodies.things.items()}
        held = next((name for name, told in things.items() if told.holder == PLAYER), "")
        fixed = self.thing_near(name for name, told in things.items() if told.is_fixed)
        loose = self.thing_near(
            name
            for name, told in things.items()
            if not told.is_fixed and told.holder not in self.bodies.people
        )
        bottle = self.thing_near((n for n, told in things.items() if told.type == "bottle"), 20)
        if key == "e" and held:
            self.game.act(
                PLAYER, "put", held, "" if not fixed or things[fixed].other else fixed, True
            )
        elif key == "e" and loose:
            self.game.act(PLAYER, "take", loose)
        elif key == "o" and fixed:
            self.game.act(PLAYER, "open" if things[fixed].is_closed else "close", fixed)
        elif key in QUESTIONS and self.listener():
            self.game.ask(PLAYER, QUESTIONS[key], to=self.listener())
        elif key == "t" and self.listener() and bottle:
            self.game.teach(PLAYER, f"empty_bottle({bottle})", to=self.listener())
        elif key == "f5":
            self.game.save(SAVED)
        else:
            self.tell("Go nearer for that.")

    def tour(self) -> Iterator[Point]:
        """A visit that uses the player's controls. It gives the heading for each frame."""

        def walk(x: float, y: float) -> Iterator[Point]:
            while math.dist(self.spot, (x, y)) > 0.3:
                yield x - self.spot[0], y - self.spot[1]

        def press(key: str, ticks: int) -> Iterator[Point]:
            self.press(key)
            until = self.game.tick + ticks
            while self.game.tick < until:
                yield 0, 0

        yield from walk(7.3, 10)
        yield from press("e", 3)
        yield from walk(3, 9.5)
        yield from walk(1.9, 9.6)
        yield from walk(4, 10)
        yield from press("e", 3)
        x, y = self.bodies.people["nell"].spot
        yield from walk(x, y - 0.5)
        yield from press("1", 8)
        yield from press("t", 1)
        until = self.game.tick + PATIENCE_TICKS
        crate = self.bodies.things["crate"].node
        while self.game.tick < until and not crate.find("bottle_*"):
            yield 0, 0


def new_game() -> Game:
    return Game(HERE / "inn.yaml", set={"expect": []})  # With a player, the story may differ.


def play(inn: Inn, patrons: int) -> Inn:
    """Until the window closes. Returns the game that was played last."""
    window, keys = inn.window, deque[str]()
    for key in ("e", "o", "t", "f5", "f9", "escape", *QUESTIONS):
        window.accept(key, keys.append, [key])
    window.exitFunc = None
    window.finalizeExit = lambda: keys.append("escape")
    held: set[str] = set()
    for key in HEADINGS:
        window.accept(key, held.add, [key])
        window.accept(f"{key}-up", held.discard, [key])
    while (key := keys.popleft() if keys else "") != "escape":
        if key == "f9":
            inn = load(inn, patrons)
        elif key:
            inn.press(key)
        east, north = (sum(HEADINGS[key][axis] for key in held) for axis in (0, 1))
        inn.frame(min(ClockObject.get_global_clock().get_dt(), 0.1), (east, north))
        window.task_mgr.step()
    return inn


def load(inn: Inn, patrons: int) -> Inn:
    loaded = Inn(inn.window, new_game(), patrons)
    try:
        loaded.start(saved=SAVED)
    except ScenarioError as refusal:
        inn.tell(str(refusal))
        inn, loaded = loaded, inn
    inn.close()
    return loaded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patrons", type=int, default=4, help="how many more people wander about")
    parser.add_argument("--out", type=Path, help="the run's folder")
    parser.add_argument("--tour", action="store_true", help="let a script play, as fast as it can")
    parser.add_argument("--headless", action="store_true", help="draw without a window")
    parser.add_argument("--picture", type=Path, help="save the tour's last frame in this file")
    options = parser.parse_args()
    inn = Inn(open_window(options.headless, "1200 750"), new_game(), options.patrons)
    inn.start(options.out)
    if options.tour:
        for heading in inn.tour():
            inn.frame(1 / 20, heading)
            inn.game.wait()
            inn.read(inn.game.news())
            if not options.headless:
                inn.window.task_mgr.step()
    else:
        inn = play(inn, options.patrons)
    if options.picture:
        inn.window.graphics_engine.render_frame()
        inn.window.win.save_screenshot(Filename.from_os_specific(str(options.picture)))
    inn.game.stop()
    print(f"{inn.game.folder} has {inn.game.tick} ticks, and the digest {inn.game.digest}")


if __name__ == "__main__":
    with exit_on_failure():
        main()
