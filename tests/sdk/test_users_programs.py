"""What a user's program gets wrong, or merely does slowly, changes no result."""

import json
import shutil
import textwrap
from pathlib import Path

import pytest
from harness import Run, play, shared, wits, write


@pytest.fixture
def cases():
    shutil.copytree(shared("cases/faults"), ".", dirs_exist_ok=True, copy_function=shutil.copyfile)


def agent(body):
    methods = textwrap.indent(textwrap.dedent(body), "    ")
    write(
        f"import os, random, sys, time, wits\nclass A(wits.Agent):\n{methods}\nwits.run(A)", "a.py"
    )
    return "{in: den, run: python3 a.py}"


def in_den(seat, *options, more="", status=0):
    return play(
        f"{{ticks: 5, places: {{den: }}, agents: {{ann: {seat}}}, {more}}}", *options, status=status
    )


def test_the_order_of_a_set_repeats(cases, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    assert len({Run("set-order.yaml").digest for _ in range(3)}) == 1


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [("", "", 1), ("self.random", "__import__('random')", 1), ("list(", "sorted(", 0)],
)
def test_conform_offers_real_choices(cases, before, after, status):
    source = Path("set_order.py").read_text().replace(before, after)
    source = source.replace("list(", "sorted(") if "random" in after else source
    report = wits("conform", "--", "python3", write(source, "a.py"), status=status).stdout
    assert ("decided otherwise" in report) == bool(status)


def test_an_incomplete_save_changes_no_result(cases):
    whole, cut = Run("forgetful.yaml"), Run("forgetful.yaml", "--ticks", 400)
    resumed = json.loads(wits("resume", cut.folder, "--ticks", 600, "--json").stdout)
    assert resumed["measures"] == {"reports": 1} and resumed["digest"] == whole.digest


def test_the_deadline_is_for_each_agent_of_a_process(cases):
    run = Run("packed.yaml", "--per-process", 3)
    said = "".join(log.read_text() for log in (run.folder / "logs/agents").iterdir())
    assert run.result["restarts"] == 0 and said.count("answers tick 0") == 3


def test_an_answer_given_is_kept_when_the_next_agent_dies():
    agent("""
        def step(self, percept):
            if self.name == "ann_2" and not os.path.exists("died"):
                open("died", "w").close()
                os._exit(1)
            print(self.name, self.tick, file=open("asked", "a"), flush=True)
            self.finish()
    """)
    in_den("{in: den, count: 3, run: python3 a.py, deterministic: false}", "--per-process", 3)
    asked = Path("asked").read_text().splitlines()
    assert len(asked) == len(set(asked)) >= 3


def test_a_slow_stop_is_waited_for_and_a_failed_one_fails_the_run():
    stop = "def step(self, percept): pass\ndef stop(self): %s"
    in_den(agent(stop % "time.sleep(4); open('results', 'w').close()"), more="deadline: 2")
    assert Path("results").exists()
    agent(stop % "open(self.name, 'w').close(); 1 / 0")
    run = in_den("{in: den, count: 2, run: python3 a.py}", "--per-process", 2, status=1)
    assert Path("ann_2").exists()
    assert "ZeroDivisionError" in run.stderr and run.result["failed_to_stop"]


def test_a_failure_is_summed_up_by_its_exception_without_escapes():
    seat = agent("""
        def step(self, percept):
            __import__("atexit").register(print, "goodbye", file=sys.stderr)
            raise ValueError("bad \\x1b[2J fruit\\nand more")
    """)
    run = in_den(seat, more="restarts: 0", status=1)
    assert "ValueError: bad" in run.result["reason"] and "\x1b" not in run.stderr


def test_settings_have_the_types_of_yamls_core_schema():
    agent("def step(self, percept): print(__import__('json').dumps(dict(self.settings)))")
    values = "{a: Null, b: +5, c: !!int '3', d: !!str 3, e: 0x1F, f: no, g: 1e3, h: TRUE}"
    run = in_den(f"{{in: den, run: python3 a.py, settings: {values}}}")
    given = json.loads(run.output_of("ann").splitlines()[0])
    assert list(given.values()) == [None, 5, 3, "3", 31, "no", 1000.0, True]


def test_a_word_that_only_a_program_could_bring_is_judged_at_the_end():
    seat = agent("def step(self, percept): self.publish('rain', topic='weather')")
    measure = "measures: {m: {count: mail, topic: %s}}"
    assert in_den(seat, more=measure % "weather").result["unknown_words"] == []
    assert 'did you mean "weather"' in in_den(seat, more=measure % "wether", status=1).stderr


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("type(X, teapott)", 'did you mean "teapot"'),
        ("colour(X, green)", 'did you mean "color"'),
        ("color(X, greeen)", 'did you mean "green"'),
        ("type(X, cup), \\+ inside(X, denn)", 'did you mean "den"'),
        ("inside(X)", "takes 2 arguments"),
        ("type(X, giraffe), color(X, red), side(X, left), inside(X, attic)", None),
    ],
)
def test_a_mind_refuses_a_misspelt_query(query, complaint):
    source = f"""
        import wits.minds
        class A(wits.minds.MindAgent):
            def review(self, percept, decision):
                self.mind.ask({query!r})
        wits.run(A)
    """
    write(source, "a.py")
    more = "restarts: 0, objects: [{type: teapot, color: green, in: den, size: 1}]"
    run = in_den("{in: den, run: python3 a.py}", more=more, status=1 if complaint else 0)
    assert (complaint or "") in run.stderr


def test_a_sweep_notices_an_edit_to_a_module_on_a_path_of_the_programs_own():
    seat = agent("""
        sys.path.insert(0, os.path.join(os.path.dirname(__file__), "src"))
        import helper
        def step(self, percept): self.finish()
    """)
    write("K = 1", "src/helper.py")
    sweep = ["sweep", write(f"{{places: {{den: }}, agents: {{ann: {seat}}}}}"), "--out", "s"]
    wits(*sweep, "--seeds", 1)
    write("K = 55", "src/helper.py")
    assert "helper.py" in wits(*sweep, "--seeds", 2, status=2).stderr
