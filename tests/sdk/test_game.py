"""An engine gives the bodies, and Wits the minds."""

import ctypes
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, PATIENCE_SECONDS, ROOT, wait_until, wits, write
from toy_engine import FLAT, TICK, Engine, describe_flat
from wits.errors import RunFailed, ScenarioError
from wits.game import Game
from wits.runner.native import NativeSimulation
from wits.runner.source import Source

IDLE = FLAT.replace("tasks: [fetch: cup]", "tasks: []")


def replays(engine):
    digest = engine.finish()
    return len(digest) == 32 and digest in wits("replay", engine.folder).stdout


def log_of(engine, *options):
    return wits("log", engine.folder, "--all", *options).stdout


def with_player(game, **keys):
    describe_flat(game)
    game.add_player("you", "hall", at=(2, 2), **keys)


def test_a_played_game_replays_and_explains_itself_without_the_engine():
    engine = Engine(FLAT + "    measures: {taken: {count: take}}").play(30)
    first = engine.of_kind("doing", verb="go")[0]
    assert first.path[0] == (6, 1, 0) and first.speed == 1 / TICK
    assert engine.of_kind("thing", name="cup", holder="ann")
    assert engine.spots["ann"][0] < 6 and replays(engine)
    assert "fetch" in wits("why", engine.folder, "ann", "take", "cup").stdout
    result = json.loads(wits("resume", engine.folder, "--json").stdout)
    assert (result["ticks"], result["measures"]) == (30, {"taken": 1})


def test_a_body_does_not_walk_by_itself():
    engine = Engine().play(30, walking=False)
    assert not engine.of_kind("event", verb="enter")
    assert len(engine.of_kind("doing", verb="go")) == 1


def test_resume_and_fork_go_on_without_the_engine():
    engine = Engine().play(3)
    engine.game.hide("ann", "cup")
    engine.play(1).finish()
    wits("fork", engine.folder, "--at", 4, "--ticks", 40, "--out", "fork")
    wits("resume", engine.folder, "--ticks", 40)
    for folder in (engine.folder, "fork"):
        assert "takes cup" in wits("log", folder).stdout
        wits("replay", folder)
    with pytest.raises(ScenarioError, match="played with an engine"):
        NativeSimulation(Source.of(engine.folder), [], fork_at=4)


def test_a_fork_with_other_settings_keeps_the_games_past():
    engine = Engine().play(4)
    engine.finish()
    wits("fork", engine.folder, "--at", 3, "--ticks", 9, "--set", "world.speed=9", "--out", "fork")
    assert "takes cup" in wits("log", "fork").stdout and wits("replay", "fork")


def test_a_change_of_settings_keeps_what_is_hidden():
    changes = "    changes: [{tick: 2, set: {world.speed: 2}}]"
    engine = Engine(FLAT.replace("fetch: cup", "visit: kitchen") + changes)
    engine.game.hide("ann", "cup")
    assert engine.play(12).of_kind("doing", verb="go")[-1].speed == 2 / TICK and replays(engine)
    assert "cup" not in wits("mind", engine.folder, "ann").stdout


def test_a_blocked_way_fails_the_walk_and_is_tried_again():
    engine = Engine().play(2)
    engine.game.block("ann")
    engine.play(40)
    assert "blocked" in engine.of_kind("event", verb="failed")[0].text
    assert engine.of_kind("event", verb="take") and replays(engine)


def test_an_arrival_counts_as_within_reach():
    engine = Engine()
    wait_until(lambda: engine.has("doing", verb="take"))
    assert not engine.play(5, walking=False).of_kind("event", verb="take")
    engine.game.arrive("ann")
    assert engine.play(1, walking=False).of_kind("event", verb="take")


def test_a_path_ends_at_a_closed_door_which_the_character_opens():
    def describe(game):
        describe_flat(game)
        game.add_door("kitchen", "hall", name="hatch", lid="closed")
        game.add_player("you", "hall", at=(5, 1))

    engine = Engine(IDLE, describe)
    engine.game.act("you", "go", "kitchen")
    assert "closed" in engine.play(4).of_kind("event", verb="failed")[0].text
    assert engine.of_kind("doing", name="you", verb="go")[0].path == [(6, 1, 0)]
    engine.finish()
    engine = Engine(FLAT, describe).play(30)
    assert [news.is_closed for news in engine.of_kind("thing", name="hatch")] == [True, False]
    assert engine.of_kind("event", verb="take")


def test_a_thing_that_the_engine_moves_is_not_told_back_unless_it_is_held():
    engine = Engine(IDLE, with_player)
    engine.game.move("cup", 2, 2.5)
    assert len(engine.play(1).of_kind("thing")) == 1
    engine.game.act("you", "take", "cup")
    engine.play(1).game.move("cup", 9, 3)
    assert [news.holder for news in engine.play(1).of_kind("thing")] == ["", "you", "you"]
    assert replays(engine) and "as the engine reports" in log_of(engine)
    assert "scenario's events" not in wits("why", engine.folder, "cup", "move").stdout


def test_a_report_that_crosses_with_news_does_not_undo_it():
    engine = Engine(IDLE + "    events: [{tick: 1, move: ann, in: kitchen}]")
    engine.game.frame(TICK, 0)
    engine.game.wait()
    engine.game.move("ann", 1, 2)  # It has not read that she is in the kitchen.
    engine.read()
    engine.play(2)
    assert engine.spots["ann"][0] > 6 and not engine.of_kind("event", verb="enter")


def test_what_is_out_of_sight_is_not_seen_until_it_shows():
    engine = Engine(FLAT.replace("fetch: cup", "visit: kitchen"))
    engine.game.hide("ann", "cup")
    engine.play(12)
    assert engine.of_kind("event", verb="enter")
    assert "cup" not in wits("mind", engine.folder, "ann").stdout
    engine.game.hide("ann", "cup", False)
    assert replays(engine.play(2)) and "cup" in wits("mind", engine.folder, "ann").stdout


def test_a_hidden_character_is_no_company():
    def meeting(is_hidden):
        engine = Engine(IDLE.replace("tasks: []", "shares: true"), with_visitor)
        engine.game.hide("ann", "bob", is_hidden)
        return engine.play(15).of_kind("speech", name="ann")

    def with_visitor(game):
        describe_flat(game)
        game.add_character("bob", "kitchen", tasks=[{"wait": 2}, {"visit": "hall"}])

    assert meeting(is_hidden=False) and not meeting(is_hidden=True)


def test_a_player_asks_and_teaches():
    def describe(game):
        with_player(game, theory={"rules": "stray(X) :- type(X, cup)."})
        game.add_thing("cup", "hall", at=(3, 3))
        game.add_character("ann", tasks=[{"for each": "stray(X)", "do": [{"take": "X"}]}])

    engine = Engine(FLAT, describe).play(2)
    engine.game.ask("you", "Cup", to="ann")
    answer = engine.play(8).of_kind("speech", name="ann")[0]
    assert answer.is_heard and answer.text.startswith("cup is in hall")
    assert not engine.of_kind("event", verb="take")
    engine.game.teach("you", "stray(cup)", to="ann")
    assert engine.play(20).of_kind("event", verb="take", name="ann")
    assert replays(engine) and "you" in wits("why", engine.folder, "ann", "take", "cup").stdout


def test_a_spent_budget_keeps_the_news_and_holds_the_next_tick_back():
    game = Game(write(FLAT))
    describe_flat(game)
    game.start(TICK)
    frames = [[news.kind for news in game.frame(TICK, 0)] for _ in range(3)]
    game.wait()
    assert (frames, game.tick) == ([["body"], ["doing"], ["thing"]], 0)
    game.frame(0, 1)
    game.wait()
    assert game.tick == 0
    game.frame(TICK, 1)
    game.wait()
    assert game.tick == 1


def test_until_ends_the_game():
    engine = Engine(FLAT + "    until: holding(ann, cup)").play(30)
    assert engine.of_kind("end")[0].tick == engine.game.tick < 30 and replays(engine)


@pytest.mark.parametrize("saved", ["slot", "first"])
def test_a_loaded_game_goes_on_as_it_would_have_and_replays_whole(saved):
    def first_part(**options):
        engine = Engine(FLAT, with_player, **options)
        engine.game.say("you", "Hello.")
        engine.game.hide("ann", "you")
        return engine.play(8)

    first = first_part(out="first")
    first.game.save("slot")
    first.finish()
    loaded = Engine(FLAT, with_player, saved=saved)
    assert loaded.game.tick == 8 and math.dist(loaded.spots["ann"], first.spots["ann"]) < 0.01
    whole = first_part()
    loaded.spots = dict(whole.spots)
    assert loaded.play(25).game.digest == whole.play(25).game.digest
    assert replays(loaded) and "Hello." in log_of(loaded)


def test_a_failed_save_is_news_and_a_bad_one_is_refused():
    engine = Engine().play(2)
    engine.game.save("nowhere/slot")
    engine.game.save("slot")
    engine.play(1)
    assert engine.of_kind("trouble", name="nowhere/slot") and engine.of_kind("saved", name="slot")
    with pytest.raises(ScenarioError, match="another scenario, level"):
        Engine(FLAT, with_player, saved="slot")
    Path("cut").write_bytes(Path("slot").read_bytes()[:-9])
    with pytest.raises(ScenarioError, match="cannot load cut: .* damaged"):
        Engine(saved="cut")
    with pytest.raises(ScenarioError, match="does not come out as it did"):
        Engine(FLAT, with_player, saved=engine.folder, out="again")
    assert Engine(saved=engine.folder, out="again").game.tick == 3


def test_a_game_of_another_simulation_version_is_played_again():
    engine = Engine().play(8)
    engine.game.save("slot")
    digest = engine.finish()
    saved = bytearray(Path("slot").read_bytes()[:-4])
    saved[saved.index(b"a game\0") + 7] -= 1
    checksum = ctypes.CDLL("libxxhash.so.0").XXH3_64bits(bytes(saved), ctypes.c_size_t(len(saved)))
    Path("older").write_bytes(saved + checksum.to_bytes(4, "little", signed=True))
    loaded = Engine(saved="older")
    assert loaded.game.digest == digest and replays(loaded.play(5))


# Limit: A saved game
def test_a_saved_game_has_a_largest_size():
    Path("huge").touch()
    os.truncate("huge", (4096 << 20) + 1)
    with pytest.raises(ScenarioError, match="at most 4,096 MiB"):
        Engine(saved="huge")


# Limit: A game's tick
def test_a_tick_has_a_shortest_and_a_longest_time():
    for past, within in ((0.0009, 0.001), (3601, 3600), (math.nan, 1)):
        with Game(write("places: {hall: }")) as game:
            with pytest.raises(ScenarioError, match="give from 0.001 to 3600"):
                game.start(past)
            game.start(within)


# Limit: What a player says
def test_a_player_has_a_quota():
    engine = Engine(IDLE + "    quota: 2", with_player)
    with pytest.raises(ScenarioError, match="more than 64512 bytes"):
        engine.game.say("you", "a" * (63 * 1024 + 1))
    engine.game.say("you", "a" * 63 * 1024)
    engine.game.say("you", "b")
    with pytest.raises(ScenarioError, match="`quota` of 2"):
        engine.game.say("you", "c")
    assert [len(news.text) for news in engine.play(1).of_kind("speech")] == [63 * 1024, 1]


def test_bad_input_is_refused_and_changes_nothing():
    game = Game(write(FLAT))
    before = {
        "has not started": lambda: game.move("ann", 1, 1),
        "call wits_game_start": game.stop,
        "the level's place den: .* out of range": lambda: game.add_place(
            "den", (0, math.nan, 1, 1)
        ),
        "a name is empty": lambda: game.add_door("hall", ""),
        "not UTF-8": lambda: game.add_thing("\udcff"),
        "is missing": game.start,
    }
    after = {
        "has started": lambda: game.add_place("den", (20, 0, 1, 1)),
        "start it once": game.start,
        "out of range": lambda: game.move("ann", math.inf, 0),
        'nothing is named "bob"': lambda: game.move("bob", 0, 0),
        'no place is named "cup"': lambda: game.move("ann", 0, 0, place="cup"),
        "cup is a thing": lambda: game.arrive("cup"),
        'nothing is named ""': lambda: game.hide("ann", ""),
        "give 0 or more": lambda: game.frame(-1),
        "budget of nan": lambda: game.frame(1, math.nan),
        "a mind of its own": lambda: game.act("ann", "look"),
        "the verb is empty": lambda: game.act("you", ""),
        "is no lesson": lambda: game.teach("you", "stray(X)", "ann"),
        "no rule for stray/1": lambda: game.teach("you", "stray(cup)", "ann"),
        "no file is named": lambda: game.save(""),
    }

    def refuse(calls):
        for complaint, call in calls.items():
            with pytest.raises(ScenarioError, match=complaint):
                call()

    refuse(before)
    with_player(game)
    game.start(TICK)
    refuse(after)
    list(game.news())
    game.frame(TICK)
    game.stop()
    assert game.digest == Engine(FLAT, with_player).play(1).finish()
    refuse({"has stopped": lambda: game.frame(1)})
    game.close()
    refuse({"is closed": lambda: game.frame(1)})


def test_a_level_that_does_not_fit_names_its_part():
    def describe(game):
        describe_flat(game)
        game.add_door("hall", "kitchen", at=(3, 3))

    with pytest.raises(ScenarioError, match="the level's door from hall: .* not on the wall"):
        Engine(FLAT, describe)


def test_a_law_that_runs_away_is_an_error():
    effect = "appear: {type: cup, in: hall, count: 9000}"
    flood = f"    laws: {{flood: {{when: 'type(_, cup)', effects: [{effect}]}}}}"
    with pytest.raises(RunFailed, match="flood"):
        Engine(IDLE + flood).play(5)


def test_null_and_lack_of_memory_are_errors():
    if "WITS_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
        pytest.skip("the sanitizer has an allocator of its own")
    scenario = write(FLAT)
    done = subprocess.run([BUILD / "starved-game", scenario], timeout=PATIENCE_SECONDS)
    assert done.returncode == 0


SAGE = """
import os, sys, time
from pathlib import Path
import wits

class Sage(wits.Agent):
    turns = 0

    def recall(self, tick, percept, decision):
        self.turns += 1

    def step(self, percept):
        self.turns += 1
        if percept.joined:
            while not Path("go").exists():
                time.sleep(0.01)
            self.say("Eureka!")
        for message in percept.messages:
            if message.content == "Die." and not Path("died").exists():
                Path("died").touch()
                os._exit(3)
            self.say(f"I remember {self.turns > 1}.")

wits.run(Sage)
"""


def with_sage(**keys):
    Path("sage.py").write_text(SAGE)

    def describe(game):
        with_player(game)
        game.add_character("sage", "hall", **keys)

    return describe


def program():
    return [sys.executable, str(Path("sage.py").resolve())]


def test_a_slow_program_holds_up_nobody_and_is_told_its_past_after_a_crash_or_a_load():
    describe = with_sage(run=program())
    engine = Engine(FLAT, describe).play(30)
    assert engine.of_kind("event", verb="take") and not engine.of_kind("speech", name="sage")
    Path("go").touch()
    wait_until(lambda: engine.has("speech", text="Eureka!"))
    engine.game.say("you", "Die.")
    wait_until(lambda: engine.has("speech", text="I remember True."))
    assert "started again" in engine.of_kind("trouble", name="sage")[0].text
    engine.game.save("slot")
    assert replays(engine)
    for saved in ("slot", engine.folder):
        loaded = Engine(FLAT, describe, saved=saved)
        loaded.game.say("you", "Well?")
        wait_until(lambda loaded=loaded: loaded.has("speech", text="I remember True."))
        assert not loaded.of_kind("speech", text="Eureka!") and replays(loaded)


def test_a_tick_waits_for_a_thought_that_is_due_but_a_frame_does_not():
    engine = Engine(FLAT, with_sage(run=program(), thinks=3, deadline="none")).play(3)
    for _ in range(100):
        list(engine.game.frame(TICK))
    assert engine.game.tick == 3
    Path("go").touch()
    engine.read()
    assert engine.of_kind("speech", text="Eureka!")[0].tick == 4 and replays(engine)


def test_a_program_that_misses_its_deadline_is_given_up():
    engine = Engine(FLAT + "    restarts: 0", with_sage(run=program(), thinks=1, deadline=0.1))
    assert "goes on without it" in engine.play(5).of_kind("trouble")[0].text and replays(engine)


def test_an_outside_agent_joins_an_open_seat_in_mid_game():
    Path("go").touch()
    engine = Engine(FLAT, with_sage(seat="open")).play(10)
    offer = json.loads((engine.folder / "seats.json").read_text())
    assert [seat["agents"] for seat in offer["seats"]] == [["sage"]]
    environment = os.environ | {"WITS_BROKER": offer["broker"], "WITS_TOKEN": "wrong"}
    refused = subprocess.run(program(), env=environment, capture_output=True, text=True)
    assert "token does not belong" in refused.stderr
    environment["WITS_TOKEN"] = offer["seats"][0]["token"]
    with subprocess.Popen(program(), env=environment) as sage:
        try:
            wait_until(lambda: engine.has("speech", text="Eureka!"))
        finally:
            is_whole = replays(engine)
    assert is_whole and sage.returncode == 0 and not (engine.folder / "seats.json").exists()


def test_a_program_that_speaks_json_plays_the_newborn():
    line = '{"messages": [{"text": "Peep."}]}'
    script = f"import sys\nfor _ in sys.stdin: print({line!r}, flush=True)"
    hatching = "    events: [{tick: 2, spawn: chick, in: hall}]"

    def describe(game):
        describe_flat(game)
        game.add_character("chick", count=0, run=[sys.executable, "-c", script], speaks="json")

    engine = Engine(IDLE + hatching, describe)
    wait_until(lambda: engine.has("speech", name="chick_1", text="Peep."))
    assert engine.of_kind("body", name="chick_1") and replays(engine)


def test_the_c_sharp_binding_plays_saves_and_loads_under_mono():
    sources = [ROOT / "agents/sdk/csharp/WitsGame.cs", ROOT / "agents/examples/Tavern.cs"]
    subprocess.run(
        ["mcs", "-langversion:7", "-warnaserror", "-out:tavern.exe", *sources], check=True
    )
    write(FLAT, "flat.yaml")
    environment = os.environ | {"LD_LIBRARY_PATH": str(BUILD)}
    command = ["mono", "tavern.exe", "flat.yaml"]
    said = subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE_SECONDS)
    assert "ann: takes cup" in said and 'nothing is named "nobody"' in said
    assert "zoë: Grüß dich!" in said and "cup is in" in said
    folder, digest = said.split()[-2:]
    assert digest in wits("replay", folder).stdout


def test_the_inn_is_played_in_panda3d():
    command = [sys.executable, ROOT / "agents/examples/inn3d/play.py", "--tour", "--headless"]
    command += ["--out", "inn", "--picture", "inn.png"]
    said = subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS)
    assert said.split()[-1] in wits("replay", "inn").stdout
    assert Path("inn.png").read_bytes().startswith(b"\x89PNG")
    log = wits("log", "inn", "--all").stdout
    for deed in ("you: takes", "you: puts", "as the engine reports", "where is a", "nell: takes"):
        assert deed in log
    assert "you" in wits("why", "inn", "nell", "take", "bottle").stdout


KEYBOARD = """
import sys
sys.path.insert(0, sys.argv[1])
import play

window = play.open_window(True, "80 50")
inn = play.Inn(window, play.new_game(), 1)
inn.start()

def press_keys(task):
    if inn.heard and inn.heard[-1].startswith("Saved"):
        for key in ("f9", "escape"):
            window.messenger.send(key)
        return task.done
    window.messenger.send("w" if inn.game.tick < 2 else "f5")
    return task.cont

window.task_mgr.add(press_keys)
began_at = inn.spot
loaded = play.play(inn, 1)
assert loaded is not inn and loaded.game.tick >= 2 and loaded.spot[1] > began_at[1]
loaded.close()
"""


def test_the_inns_keys_walk_save_and_load():
    command = [sys.executable, "-c", KEYBOARD, ROOT / "agents/examples/inn3d"]
    subprocess.run(command, check=True, timeout=PATIENCE_SECONDS)
