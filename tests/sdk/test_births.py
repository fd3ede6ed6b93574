"""Births, deaths, attributes, ties, time and reports, in every SDK and in an outside world."""

import csv
import json

import pytest
from harness import BUILD, CONFIGS, ROOT, Run, play, wits, write
from wits.pettingzoo import ScenarioEnv

PYTHON = """
    import json
    import wits

    class Heir(wits.Agent):
        def step(self, percept):
            if percept.ties:
                self.mail(f"{self.time.hour}:{self.time.minute} {self.seed}", along="kin")
            self.report("worth", self.attributes["born"] * self.parameters["rate"])
            self.wake_at(self.tick + 2)

        def stop(self):
            print(self.name, "stops", flush=True)

        def save(self):
            return b""

        def restore(self, saved):
            pass

    wits.run(Heir)
"""
JAVASCRIPT = f"""
    import {{ Agent, attributes, run }} from "{ROOT}/agents/sdk/js/dist/index.js";

    await run(class extends Agent {{
      step(percept) {{
        if (percept.own) this.born = attributes(percept.own).born;
        const {{ hour, minute }} = this.time();
        const text = `${{hour}}:${{minute}} ${{this.seed()}}`;
        for (const tie of percept.ties?.ties ?? []) this.mail(tie.to, text);
        this.report("worth", this.born * this.parameters().rate);
        this.wakeAt(this.tick + 2);
      }}
      stop() {{ console.log(this.name, "stops"); }}
      save() {{ return Uint8Array.of(this.born); }}
      restore(saved) {{ this.born = saved[0]; }}
    }});
"""
DYNASTY = """
    ticks: 30
    seed: 7
    snapshots: 5
    clock: {tick: 20 min, starts: "23:00"}
    parameters: {rate: 0.5}
    places: {hall: }
    agents: {heir: {count: 1, in: hall, attributes: {born: 0}, run: COMMAND, per process: 9}}
    ties: {kin: {among: heir}}
    laws:
      birth:
        when: born(H, B), tick(T), T is B + 4
        effects: [{spawn: heir, attributes: {born: T}, as: Child}, {tie: [H, Child]}]
      death: {when: "born(H, B), tick(T), T is B + 7", effects: [remove: H]}
    measures: {worth: {reported: worth, as: sum}}
"""


def dynasty(language, *options):
    write(PYTHON, "heir.py"), write(JAVASCRIPT, "heir.mjs")
    command = {"python": "[python3, heir.py]", "js": "[node, heir.mjs]"}[language]
    return play(DYNASTY.replace("COMMAND", command), *options)


@pytest.mark.parametrize("language", ["python", "js"])
def test_a_program_is_born_perceives_itself_reports_and_stops(language):
    run = dynasty(language)
    assert (run.result["births"], run.result["processes"]) == (7, 1)
    assert run.result["measures"]["worth"] == (24 + 28) * 0.5
    assert [(e["to"], e["text"]) for e in run.log("mail", "heir_2")][0] == ("heir_1", "0:20 7")
    assert sorted(run.output_of("heir_1").split()[::2]) == [f"heir_{n}" for n in range(1, 9)]
    assert dynasty(language, "--per-process=1").digest == run.digest == dynasty("python").digest
    half = dynasty(language, "--ticks=17")
    wits("resume", half.folder, "--ticks=30")
    wits("diff", run.folder, half.folder)


def test_an_agents_own_attribute_may_have_a_name_that_the_sdk_uses():
    write(
        """
        import wits

        class Old(wits.Agent):
            def step(self, percept):
                self.time, self.seed, self.attributes, self.parameters, self.ties = range(5)
                self.say(str(self.time + self.ties))
                self.finish()

        wits.run(Old)
        """,
        "old.py",
    )
    run = play("places: {den: }\nagents: {old: {in: den, run: [python3, old.py]}}")
    assert run.log("say")[0]["text"] == "4"


@pytest.mark.parametrize(
    ("scenario", "entries", "program"),
    [("schelling", ["red", "blue"], "household"), ("wolf-sheep", ["sheep", "wolf"], "animal")],
)
def test_an_example_gives_one_digest_in_python_and_in_c(scenario, entries, program):
    given = CONFIGS / f"{scenario}.yaml", "--ticks=40"
    in_c = [f"--set=agents.{entry}.run={BUILD}/wits-{program}" for entry in entries]
    wits("diff", Run(*given).folder, Run(*given, *in_c).folder)


POND = """
    import json
    from wits import schema, world

    class Pond(world.World):
        def start(self):
            self.frogs = []

        def step(self, decisions):
            self.frogs.append(self.spawn("frog", "pond", law="spring"))
            self.percept(self.frogs[-1]).entered.name = "pond"
            if len(self.frogs) > self.parameters["room"]:
                self.remove(self.frogs.pop(0), "pond", law="heron")
            self.report("depth", self.tick / 2)

        def state(self):
            return [schema.Thing(name=name, type="frog", place="pond") for name in self.frogs]

        def is_busy(self):
            return True

        def save(self):
            return json.dumps(self.frogs).encode()

        def restore(self, saved):
            self.frogs = json.loads(saved)

    world.run(Pond)
"""


def test_an_outside_world_spawns_removes_and_reports():
    write(POND, "pond.py")
    scenario = """
        ticks: 12
        snapshots: 3
        parameters: {room: 3}
        world: {run: [python3, pond.py]}
        places: {pond: }
        agents: {frog: {count: 0, per process: 5, tasks: [say: croak]}}
        measures:
          depth: {reported: depth}
          births: {count: spawn, agent: frog, law: spring}
          frogs: {solutions: "type(F, frog)"}
        expect: ["inside(frog_12, pond), start(9, frog_9, 1)"]
    """
    run, half = play(scenario), play(scenario, "--ticks=7", "--set=expect=[]")
    assert run.result["measures"] == {"depth": 6, "births": 12, "frogs": 3}
    with (run.folder / "measures.csv").open() as table:
        assert list(csv.reader(table))[5] == ["4", "2", "4", ""]
    assert 'by the law "heron"' in wits("why", run.folder, "frog_2", "gone").stdout
    assert (
        json.loads(wits("resume", half.folder, "--ticks=12", "--json").stdout)["digest"]
        == run.digest
    )


def test_a_trained_agent_that_is_born_or_rejoins_is_among_the_agents():
    scenario = write("""
        ticks: 12 min
        clock: {tick: 1 min}
        parameters: {first: 1}
        places: {cell: {grid: [2, 2]}}
        agents:
          ann: {count: $first, in: cell_1_1, rewards: [{gives: 1, do: look}]}
          cub: {count: 0, in: {any: cell}, rewards: [{gives: 2, do: look}]}
        events:
          - {tick: 2, leave: ann}
          - {tick: 4, spawn: cub}
          - {tick: 6, join: ann}
          - {tick: 9, spawn: cub}
        laws: {loss: {when: "tick(7), spawn(_, C, cub, _)", effects: [remove: C]}}
    """)
    env = ScenarioEnv(scenario)
    look = env.action_names.index("look")
    for _ in range(2):
        env.reset(seed=1)
        seen, earned = {}, {}
        while env.agents:
            observations, rewards, *_, infos = env.step(dict.fromkeys(env.agents, look))
            assert all(env.observation_space(a).contains(observations[a]) for a in env.agents)
            seen[infos[next(iter(infos))]["tick"]] = " ".join(env.agents)
            earned |= {name: reward for name, reward in rewards.items() if reward}
        both, later = "ann_1 cub_1", "ann_1 cub_2"
        assert list(seen) == [1, *range(4, 13)]
        assert [*seen.values()] == ["ann_1", *["cub_1"] * 2, both, *["ann_1"] * 2, *[later] * 3, ""]
        assert earned == {"ann_1": 1, "cub_1": 2, "cub_2": 2}
    assert env.possible_agents == ["ann_1", "cub_1", "cub_2"]


@pytest.mark.parametrize("effect", ["remove: Agent", "{set: Agent, to: {state: poisoned}}"])
def test_a_fatal_action_earns_its_reward(effect):
    scenario = write(f"""
        places: {{cave: }}
        actions: {{drink: {{effects: [{effect}]}}}}
        agents:
          ann: {{in: cave, attributes: {{state: well}}, rewards: [{{gives: -5, do: drink}}]}}
        laws: {{death: {{when: "state(A, S), S \\\\= well", effects: [remove: A]}}}}
    """)
    env = ScenarioEnv(scenario, verbs=["drink"])
    env.reset(seed=1)
    assert env.step({"ann": env.action_names.index("drink")})[1:3] == ({"ann": -5}, {"ann": True})
