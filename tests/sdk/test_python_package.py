"""The Python SDK as a user gets it: the wheel, the manual, and the player."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import CONFIGS, PATIENCE_SECONDS, ROOT, WITS, play, wits, write

SDK = ROOT / "agents/sdk/python"
EXAMPLES = ROOT / "agents/examples"


def python(*arguments, status=0, **options):
    done = subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def manual(language, page="python"):
    text = (ROOT / f"docs/{page}.md").read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_generated_code_is_in_step_with_the_schemas_and_a_change_is_noticed():
    python(SDK / "generate.py", "--check")
    shutil.copytree(ROOT / "schemas", "schemas")
    shutil.copytree(SDK / "wits/schema", "agents/sdk/python/wits/schema")
    script = shutil.copy(SDK / "generate.py", "agents/sdk/python")
    with open("schemas/wits/turn.proto", "a") as schema:
        schema.write("message Novelty {}\n")
    assert "turn_pb2.py" in python(script, "--check", status=1).stderr


def test_the_wheel_installed_outside_the_checkout_runs_the_example(monkeypatch):
    shutil.copytree(SDK, "source", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    write("", "source/wits/extra/__init__.py")
    write("", "source/wits/extra/library.so")
    python("-c", "from setuptools import build_meta; build_meta.build_wheel('..')", cwd="source")
    offline = ["--no-deps", "--no-index", "--disable-pip-version-check"]
    [wheel] = Path().glob("wits_agent-*.whl")
    python("-m", "pip", "install", *offline, "--no-compile", "--target", "site", wheel)
    shutil.rmtree("source")
    for file in ("py.typed", "schema/turn_pb2.pyi", "world/base.py", "extra/library.so"):
        assert Path("site/wits", file).exists()

    monkeypatch.setenv("PYTHONPATH", os.path.abspath("site"))
    write((EXAMPLES / "greeter.py").read_text() + "print(wits.__file__)\n", "greeter.py")
    run = play(
        "{places: {hall: }, agents: {gus: {count: 2, in: hall, run: [python3, greeter.py]}}}"
    )
    assert run.output_of("gus_1").splitlines() == [
        "gus_1 heard gus_2 say: Hello!",
        os.path.abspath("site/wits/__init__.py"),
    ]


def test_the_manuals_agent():
    write(manual("python")[0], "taster.py")
    assert [said["text"] for said in play(manual("yaml")[0]).log("say")] == ["Try the fig!"]


def test_the_manuals_world():
    write(manual("python")[1], "echo.py")
    run = play(f"""
        world: {{run: [python3, echo.py]}}
        places: {{cave: }}
        agents: {{ann: {{in: cave, run: [python3, '{EXAMPLES}/rambler.py']}}}}
    """)
    assert {tuple(said["heard_by"]) for said in run.log("say")} == {("ann",)}
    assert len(run.log("failed")) == 20


def test_the_manuals_environment():
    Path("configs").symlink_to(CONFIGS)
    exec(manual("python", "training")[0], {})
    assert "pupil: joins in study" in wits("log", "episode").stdout


def sit_down(*options, pace=()):
    command = [WITS, "run", CONFIGS / "player.yaml", "--out", "game", *pace]
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    player = subprocess.Popen(
        [sys.executable, EXAMPLES / "player.py", "game", *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    return run, player


def test_a_person_asks_the_way_and_wins_the_game():
    run, player = sit_down()
    typed = "wait x\nwait 20\nask cup\ngo to study\nfly\ntake cup\ngo lounge\ngive cup to host\n"
    try:
        shown, _ = player.communicate(typed, timeout=PATIENCE_SECONDS)
        assert (player.returncode, run.wait(PATIENCE_SECONDS)) == (0, 0)
    finally:
        run.terminate()
    for part in ("wait TICKS", "host says: cup was in study", "Cannot fly: unknown action"):
        assert part in shown


def test_a_live_game_goes_on_while_the_person_thinks():
    run, player = sit_down("--live", pace=["--pace", "50"])
    try:
        assert any("With you: host" in line for line in player.stdout)
        shown, _ = player.communicate("quit\n", timeout=PATIENCE_SECONDS)
        assert "The run is over" in shown and run.wait(PATIENCE_SECONDS) == 1  # It gave no cup.
    finally:
        run.terminate()


def test_the_manuals_runs():
    os.symlink(ROOT / "configs", "configs")
    assert "gus_3" in python(write("\n".join(manual("python", "notebooks")), "page.py")).stdout
    python(write(manual("python", "../README")[0], "readme.py"))


def test_the_manuals_conversations():
    classes = write("\n".join(manual("python", "conversations")), "page.py").read_text()
    write(f"{classes}\nimport sys\nwits.run(globals()[sys.argv[1]])", "page.py")
    run = play(f"""
        places: {{hall: , shed: {{doors: [hall]}}}}
        objects: {{type: crate, name: crate, in: shed}}
        agents:
          manager: {{in: hall, run: [python3, page.py, Manager]}}
          foreman: {{in: hall, run: [python3, page.py, Foreman]}}
          porter: {{in: hall, offers: [porter]}}
          haulier: {{in: hall, offers: [haulage], run: [python3, '{EXAMPLES}/haulage.py', haulier]}}
        expect: ["inside(crate, hall)", "mail(_, haulier, inform, manager)"]
    """)
    assert run.result["ending"] == "all finished"
