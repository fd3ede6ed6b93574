"""Runs from Python: simulate, load, sweep and Simulation."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import harness
import nbclient
import nbformat
import pytest
import wits
from harness import CONFIGS, ROOT, wait_until, write

OFFICE = CONFIGS / "office.yaml"
MARKET = {
    "ticks": 12,
    "parameters": {"price": 3, "motto": "a: b 😀\u2028"},
    "places": {"market": None},
    "agents": {
        "trader": {"in": "market", "count": 2, "wake": "every tick"},
        "bob": {"in": "market"},
    },
    "measures": {"takings": {"reported": "takings", "as": "sum"}},
}


class Trader(wits.Agent):
    def start(self):
        self.takings = 0

    def step(self, percept):
        self.takings += self.parameters["price"] + self.settings.get("tip", 0)
        self.report("takings", self.takings)
        if self.tick == 4:
            self.say({"motto": self.parameters["motto"], "luck": self.random.below(1000)})


CAST = {"trader": Trader}


def test_a_run_has_the_commands_digest_and_its_parts_as_tables():
    run = wits.simulate(OFFICE, seed=3, set={"world.speed": 2}, out="here")
    assert run.digest == harness.Run(OFFICE, "--seed=3", "--set=world.speed=2").digest
    again = wits.load("here")
    assert again.digest == run.digest and again.folder == Path("here").absolute()
    assert len(run.log) == len(harness.wits("log", "here").stdout.splitlines())
    assert list(run.measures["tick"]) == list(range(run.result["ticks"] + 1))
    assert {"instructor", "learner"} == set(run.messages["agent"]) <= set(run.minds)
    assert len(run.minds["learner"]["rules"]) == 5 and not run.mind("learner", tick=1)["rules"]
    assert "instructor" in run.why("learner", "fern")
    assert run.view()._repr_html_().startswith("<iframe sandbox")


def test_a_class_gives_the_same_run_as_its_program_and_as_a_simulation():
    run = wits.simulate(MARKET, agents=CAST)
    assert run.folder == Path("runs/scenario-1").absolute()
    assert run.measures["takings"].iloc[-1] == 2 * 3 * 12
    assert run.messages["json"][0]["motto"] == MARKET["parameters"]["motto"]
    code = (
        f"import sys; sys.path[:] = {sys.path}; import wits, test_runs; wits.run(test_runs.Trader)"
    )
    program = {"agents.trader.run": [sys.executable, "-c", code]}
    assert wits.simulate(MARKET, set=program).digest == run.digest
    assert wits.Simulation(MARKET, set=program, agents=CAST).finish().digest == run.digest


def test_classes_are_given_the_newborn():
    laws = {"birth": {"when": "tick(2)", "effects": [{"spawn": "trader", "in": "market"}]}}
    scenario = MARKET | {"laws": laws}
    run = wits.simulate(scenario, set={"agents.trader.count": 0}, agents=CAST)
    simulation = wits.Simulation(scenario, set={"agents.trader.count": 0}, agents=CAST)
    assert run.measures["takings"].iloc[-1] == 30 and simulation.finish().digest == run.digest


def test_a_dict_finds_its_files_from_the_current_folder():
    write("places: {den: }", "base.yaml")
    scenario = {
        "include": "base.yaml",
        "agents": {"ann": {"in": "den"}},
        "expect": "inside(ann, den)",
    }
    assert wits.simulate(scenario).digest == wits.Simulation(scenario).finish().digest


def test_a_simulation_is_stepped_inspected_and_forked():
    with wits.Simulation(MARKET, agents=CAST) as simulation:
        assert simulation.step(5) and simulation.tick == 5 and not simulation.has_ended
        assert simulation.state["bob"].place == "market"
        assert simulation.agents["trader_2"].takings == 15
        assert [event.kind for event in simulation.events] == ["say", "say"]
        assert len(simulation.run.messages) == 2
        fork = simulation.fork(
            2, set={"parameters.price": 10, "agents.trader.settings": {"tip": 1}}
        )
        assert fork.tick == 2 and fork.step() and fork.agents["trader_1"].takings == 17
        whole = simulation.finish()
    assert simulation.has_ended and whole.measures["takings"].iloc[-1] == 72
    settings = {"parameters.price": 10, "agents.trader.settings": {"tip": 1}}
    assert whole.fork(2, set=settings, agents=CAST).digest == fork.finish().digest
    assert fork.run.measures["takings"].iloc[-1] == 2 * (6 + 110)


@pytest.mark.parametrize("name", ["office", "epidemic", "inn"])
def test_a_simulation_leaves_the_run_that_the_command_would(name):
    scenario = CONFIGS / f"{name}.yaml"
    stepped, launched = wits.Simulation(scenario).finish(), wits.simulate(scenario)
    assert stepped.digest == launched.digest and stepped.measures.equals(launched.measures)
    assert stepped.digest in harness.wits("replay", stepped.folder).stdout


def test_a_simulation_that_is_left_can_be_resumed():
    with wits.Simulation(MARKET, agents=CAST) as simulation:
        simulation.step(6)
    with pytest.raises(wits.WitsError, match="has not reached its end"):
        simulation.run.measures  # noqa: B018
    assert simulation.run.digest == simulation.digest
    with pytest.raises(wits.ScenarioError, match="nobody would fill"):
        simulation.run.resume()
    assert simulation.run.resume(agents=CAST).digest == wits.simulate(MARKET, agents=CAST).digest


def test_a_sweep_gives_a_table_and_shows_progress(capsys):
    vary = {"parameters.price": [1, 2.5], "parameters.motto": ["a, b", "😀"]}
    table = wits.sweep(MARKET, seeds=[7, 1, 2], vary=vary, agents=CAST)
    assert "12 of 12 runs done" in capsys.readouterr().err
    assert list(table["seed"]) == [1, 2, 7] * 4
    assert list(table["parameters.motto"][:6]) == ["a, b"] * 3 + ["😀"] * 3
    assert (table["takings"] == 24 * table["parameters.price"]).all()
    row = table.iloc[-1]
    settings = {key: row[key] for key in vary}
    assert wits.simulate(MARKET, row["seed"], settings, agents=CAST).digest == row["digest"]
    assert wits.load(row["run"]).digest == row["digest"]


def test_a_fault_in_a_file_has_its_line_and_remedy():
    path = write("places: {den: }\nagents:\n  ann: {in: dem}\n")
    for attempt in (wits.simulate, wits.sweep, wits.Simulation):
        with pytest.raises(wits.ScenarioError) as caught:
            attempt(path)
        assert (Path(caught.value.file).name, caught.value.line) == ("scenario.yaml", 3)
        assert "dem" in caught.value.cause and "den" in str(caught.value) and caught.value.remedy
    assert not list(Path().glob("runs/*"))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (
            {"scenario": MARKET | {"agents": {"a": {"in": "x"}}}},
            r"^scenario\['agents'\]\['a'\]\['in'\]: ",
        ),
        ({"scenario": MARKET | {"ticks": {1}}}, "cannot hold"),
        ({"scenario": "absent.yaml"}, "absent.yaml"),
        ({"scenario": MARKET, "agents": {"tradr": Trader}}, "choose from trader, bob"),
        ({"scenario": MARKET, "set": {"parameters.prise": 1}}, 'did you mean "price"'),
    ],
)
@pytest.mark.parametrize("attempt", [wits.simulate, wits.Simulation])
def test_bad_input_is_an_exception(attempt, arguments, complaint):
    with pytest.raises(wits.ScenarioError, match=complaint):
        attempt(**arguments)


def test_a_failure_is_an_exception_and_an_unmet_expectation_a_warning():
    class Clumsy(Trader):
        def step(self, percept):
            self.takings = 1 / (3 - self.tick)

    for attempt in (wits.simulate, lambda *a, **k: wits.Simulation(*a, **k).finish()):
        with pytest.raises(wits.RunFailed, match="at tick 3: ZeroDivisionError.*line") as caught:
            attempt(MARKET, agents={"trader": Clumsy})
        assert isinstance(caught.value.__cause__, ZeroDivisionError)
        assert wits.load(caught.value.folder).resume(agents=CAST).result["ticks"] == 12
    with pytest.raises(wits.RunFailed, match="bob"):
        wits.simulate(MARKET, set={"agents.bob.run": "false", "restarts": 0}, agents=CAST)
    with pytest.warns(UserWarning, match="inside"):
        run = wits.simulate(MARKET | {"expect": "inside(bob, bob)"}, agents=CAST)
    assert not run.result["expectations"][0]["met"]


def descendants(pid):
    children = harness.children_of(pid)
    return {*children, *(each for child in children for each in descendants(child))}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("call", ["simulate(s, agents={'bob': Idler})", "sweep(s, 2)"])
def test_an_interruption_leaves_no_process(call, how):
    scenario = json.dumps(MARKET | {"ticks": 10**9, "until": "tick(0)"})
    code = f"""import json, signal, wits
signal.signal(signal.SIGINT, signal.default_int_handler)
class Idler(wits.Agent):
    def step(self, percept): pass
s = json.loads({scenario!r})
wits.{call}"""
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"TMPDIR": scratch}
        with subprocess.Popen([sys.executable, "-c", code], env=environment) as python:
            family = wait_until(lambda: len(found := descendants(python.pid)) >= 7 and found)
            python.send_signal(how)

        def is_alive(pid):
            stat = Path(f"/proc/{pid}/stat")
            return stat.exists() and stat.read_text().rsplit(")", 1)[1].split()[0] != "Z"

        assert how == signal.SIGKILL or not any(map(is_alive, family))
        wait_until(lambda: not os.listdir(scratch) and not any(map(is_alive, family)))


def test_the_notebook_sweeps_an_epidemic_and_plots_it_in_under_30_lines():
    notebook = nbformat.read(ROOT / "docs/epidemic.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(bool(line.strip()) for cell in cells for line in cell.source.splitlines()) < 30
    nbclient.execute(notebook, cwd=".")
    shown = [output.get("data", {}) for cell in cells for output in cell.outputs]
    assert any("image/png" in each for each in shown)
