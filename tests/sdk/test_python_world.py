"""Worlds written in Python: the SDK's helper, and the tower."""

import json

import pytest
from harness import CONFIGS, ROOT, Run, play, write

TOWER = f"[python3, '{ROOT}/agents/examples/world.py']"
SCRIPTED = """
    import wits

    class Scripted(wits.Agent):
        def step(self, percept):
            if outcome := percept.outcome:
                shown = sorted(thing.name for thing in percept.things)
                print(outcome.verb, outcome.reason or "ok", shown, list(percept.gone))
            if percept.idle and self.settings["do"]:
                self.act(*self.settings["do"].pop(0).split())
            elif percept.idle:
                self.finish()

    wits.run(Scripted)
"""


def test_built_in_agents_fetch_and_learn_in_the_tower_and_it_repeats(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    run = Run(CONFIGS / "tower.yaml")
    assert len(run.result["expectations"]) == 5
    assert run.mind("apprentice")["rates"]["storeroom"]["ladder"] > 0
    heights = {entry["place"]: entry["at"][2] for entry in run.log("enter", "apprentice")}
    assert (heights["hall"], heights["landing"], heights["attic"]) == (0, 3, 6)
    [climbed] = [e["at"][2] for e in run.log("take") if e["object"] == "iron_kettle"]
    assert climbed == pytest.approx(6 + 3.2 - 2)

    monkeypatch.setenv("PYTHONHASHSEED", "2")
    assert Run(CONFIGS / "tower.yaml", "--per-process", 2).digest == run.digest
    higher = Run(CONFIGS / "tower.yaml", "--set", "world.settings.height=6")
    assert higher.digest != run.digest and higher.result["ticks"] > run.result["ticks"]


def test_the_towers_verbs_end_as_the_built_in_worlds_do():
    write(SCRIPTED, "scripted.py")
    deeds = [
        *("take coin", "inspect box", "open box", "take coin", "put coin cup", "take cup"),
        *("put cup coin", "close box", "put cup box", "open box", "put cup box", "close box"),
        *("put cup", "open statue", "take statue", "take pen", "point pen", "open box"),
        *("take cup", "give cup ann", "give cup bob", "take cup", "go vault", "say", "fly"),
    ]
    scenario = f"""
        places: {{hall: , vault: {{area: [50, 50, 5, 5]}}}}
        objects:
          - {{type: box, name: box, in: hall, lid: closed}}
          - {{type: coin, name: coin, in: box}}
          - {{type: cup, name: cup, in: hall}}
          - {{type: statue, name: statue, in: hall, fixed: true}}
          - {{type: pen, name: pen, in: bob}}
        agents:
          ann: {{in: hall, run: [python3, scripted.py], settings: {{do: {json.dumps(deeds)}}}}}
          bob: {{in: hall}}
        expect: holding(bob, cup), inside(coin, cup), inside(coin, bob), open(box)
    """
    outside = play(scenario, "--set", f"world.run={TOWER}").output_of("ann").splitlines()
    assert outside == play(scenario).output_of("ann").splitlines()
    assert len(outside) == len(deeds)


def test_a_glance_misses_what_is_high_and_a_lost_agent_drops_what_it_holds():
    write(
        """
        import wits

        class Looker(wits.Agent):
            def step(self, percept):
                print(self.name, self.tick, *sorted(thing.name for thing in percept.things))
                if self.tick == 0:
                    self.act("search")
                if self.tick == 3:
                    self.wake_at(6)
                assert self.tick < 6

        wits.run(Looker)
        """,
        "looker.py",
    )
    run = play(f"""
        on failure: continue
        ticks: 10
        world: {{run: {TOWER}}}
        places: {{hall: {{area: [0, 0, 5, 5]}}}}
        objects:
          - {{type: lamp, name: lamp, in: hall, at: [1, 1, 2.5]}}
          - {{type: key, name: key, in: ann}}
        agents: {{ann: {{in: hall, run: [python3, looker.py]}}}}
        expect: inside(key, hall), \\+ holding(_, key), leave(7, ann, hall)
    """)
    assert run.output_of("ann").splitlines()[:3] == ["ann 0 key", "ann 3 key lamp", "ann 6"]


def test_a_bad_setting_is_named():
    run = Run(CONFIGS / "tower.yaml", "--set", "world.settings.storeys=[[cellar]]", status=1)
    assert "`storeys` names 'cellar', which is no place" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_large_batch_is_cut_up_and_an_exception_is_shown():
    write(
        """
        import wits.world
        from wits import schema

        class Wordy(wits.world.World):
            def start(self):
                for agent in self.stage.agents:
                    self.join(agent)

            def step(self, decisions):
                for _ in range(18):
                    self.record(schema.Event(kind="change", state="x" * 1_000_000))
                self.join("ann" if self.tick == 1 else "nobody")

            def is_busy(self):
                return True

            def state(self):
                return []

        wits.world.run(Wordy)
        """,
        "wordy.py",
    )
    scenario = "{world: {run: [python3, wordy.py]}, places: {hall: }, agents: {ann: {in: hall}}}"
    run = play(scenario, status=1)
    assert "the world failed at tick 2:" in run.stderr and "no agent named 'nobody'" in run.stderr
    assert run.result["refusals"] == 0
