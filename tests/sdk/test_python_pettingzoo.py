"""Scenarios as PettingZoo environments."""

import gc
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from harness import CONFIGS, PATIENCE_SECONDS, ROOT, children_of, wait_until, wits, write
from pettingzoo.test import parallel_api_test, parallel_seed_test
from wits import WitsError
from wits.pettingzoo import ScenarioEnv

TRAINING = CONFIGS / "training.yaml"
WITH_A_PROGRAM = {"agents.cook.run": "[wits, agent]"}
MATE = {"in": "hall", "team": "pupil", "rewards": {"gives": 1, "shared": True}}
LARDER = """
    ticks: 60
    places:
      hall: {area: [0, 0, 2, 2]}
      larder: {area: [2, 0, 2, 2], doors: [hall]}
      attic: {area: [4, 0, 2, 2], doors: [larder]}
    objects:
      - {type: Sour_Plum, name: plum, in: larder, sensations: {eat: {taste: sour}}}
      - {type: box, name: box, in: larder, lid: closed}
      - {type: fig, in: box}
      - {type: book, in: attic}
    actions: {eat: {when: "\\\\+ closed(Target)", effects: [{remove: Target}]}}
    agents:
      ann:
        in: hall
        rewards:
          - {gives: 1, enter: larder}
          - {gives: 2, enter: hall}
          - {gives: 4, fail: any}
          - {gives: 8, do: eat, type: sour plum}
          - {gives: 16, feel: {taste: sour}}
          - {gives: 32, do: open, name: box}
          - {gives: 64, do: give, type: fig, ends: true}
      bob: {in: larder}
"""


@pytest.fixture(autouse=True)
def scratch(monkeypatch):
    """Every test checks that its environments leave no folder and no process behind."""
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)
        wait_until(lambda: not os.listdir(folder) and not processes_naming(folder))


def processes_naming(folder):
    def command_of(process):
        try:
            return (process / "cmdline").read_bytes()
        except OSError:
            return b""

    return [p for p in Path("/proc").glob("[0-9]*") if folder.encode() in command_of(p)]


def features(env, observation):
    named = zip(env.feature_names, observation["observation"], strict=True)
    return {name for name, value in named if value}


def allowed(env, observation):
    return {env.action_names[n] for n in observation["action_mask"].nonzero()[0]}


def do(env, action):
    """Ann's reward and last observation, once the action has ended."""
    earned = 0
    while True:
        seen, rewards, *_ = env.step({"ann": env.action_names.index(action)})
        earned += rewards["ann"]
        if "busy" not in features(env, seen["ann"]):
            return earned, seen["ann"]


@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass():
    def make():
        overrides = {"agents.pupil.count": 2}
        return ScenarioEnv(TRAINING, ["pupil", "cook"], words=["yes"], overrides=overrides)

    env = make()
    assert env.possible_agents == ["cook", "pupil_1", "pupil_2"]
    parallel_api_test(env, num_cycles=100)
    parallel_seed_test(make)


def test_each_kind_of_reward_is_earned_once_and_the_last_ends_the_episode():
    env = ScenarioEnv(write(LARDER))
    env.reset()
    story = ["go into larder", "eat box", "eat sour plum", "open box", "take fig", "give to bob"]
    assert [do(env, action)[0] for action in story] == [1, 4, 24, 32, 0, 64]
    assert env.agents == []


def test_an_observation_holds_only_what_was_perceived():
    env = ScenarioEnv(write(LARDER))
    first = env.reset()[0]["ann"]
    assert features(env, first) - {"x", "y"} == {
        "seen all",
        "in hall",
        "visited hall",
        "door to larder",
    }
    assert allowed(env, first) == {
        *("carry on", "go into hall", "go into larder", "look", "search", "eat")
    }
    assert "in hall" in features(env, do(env, "go into attic")[1])  # Masked.
    _, inside = do(env, "go into larder")
    assert {"closed box", "sees sour plum", "with bob"} <= features(env, inside)
    assert "sees fig" not in features(env, inside) and "take fig" not in allowed(env, inside)
    env.close()

    moved = {"objects.3.in": "box", "objects.2.in": "attic", "agents.bob.in": "attic"}
    other = ScenarioEnv("scenario.yaml", overrides=moved)
    same = other.reset()[0]["ann"]
    assert all((same[key] == first[key]).all() for key in first)
    other.close()


def test_seeds_differ_and_repeat():
    env = ScenarioEnv(TRAINING)
    starts = [env.reset(seed)[0]["pupil"]["observation"].tolist() for seed in (5, None, 5, None)]
    env.close()
    assert starts[:2] == starts[2:] and starts[0] != starts[1]


def test_agents_join_talk_leave_and_are_truncated():
    scenario = write("""
        ticks: 8
        places: {hall: }
        agents:
          ann: {in: hall, rewards: {gives: 1}}
          bob: {in: hall, rewards: {gives: 1}}
          cat: {in: hall, rewards: {gives: 1}}
        events:
          - {tick: 1, join: bob}
          - {tick: 3, leave: ann}
          - {tick: 4, leave: bob}
          - {tick: 6, join: cat}
    """)
    env = ScenarioEnv(scenario, words=["hi"])
    env.reset()
    story = []
    while env.agents:
        seen, rewards, ended, cut, _ = env.step(
            dict.fromkeys(env.agents, len(env.action_names) - 1)
        )
        marks = {a: "!" * ended[a] + "." * cut[a] for a in seen}
        heard = {a: " hi" * ("hears hi" in features(env, seen[a])) for a in seen}
        story.append(", ".join(f"{a} {rewards[a]:g}{marks[a]}{heard[a]}" for a in seen))
    assert story == [
        "ann 1, bob 0",
        "ann 1 hi, bob 1 hi",
        "ann 0! hi, bob 1 hi",
        "bob 0! hi, cat 0",
        "cat 1",
        "cat 1.",
    ]


def test_it_works_over_an_outside_world():
    env = ScenarioEnv(CONFIGS / "tower.yaml", ["apprentice"], overrides={"ticks": 3})
    assert "sees book" in features(env, env.reset()[0]["apprentice"])
    assert [env.step({})[4]["apprentice"]["tick"] for _ in range(3)] == [1, 2, 3]
    assert env.agents == []


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"agents": ["pupl"]}, "no entry 'pupl'"),
        ({"agents": []}, "no agent to train"),
        ({"overrides": {"agents.pupil.thinks": 2}}, "remove `thinks`"),
        ({"agents": ["pupil"], "overrides": {"agents.cook": MATE}}, "cannot earn for its team"),
        ({"verbs": ["fly"]}, "no verb 'fly'"),
        ({"overrides": {"tiks": 3}}, "tiks"),
        ({"overrides": {"agents.cook.seat": "open"}}, "nobody would fill"),
        ({"overrides": {"agents.cook.run": "[./absent]"}}, "absent"),
        ({"overrides": {"agents.cook.run": "[sh, -c, exit 3]"}}, "cook"),
    ],
)
def test_bad_input_and_failed_runs_are_explained(options, complaint):
    with pytest.raises(WitsError, match=complaint):
        ScenarioEnv(TRAINING, **options).reset()


def test_a_bad_action_or_a_missing_command_is_explained(monkeypatch):
    env = ScenarioEnv(TRAINING)
    env.reset()
    with pytest.raises(ValueError, match="no action -1"):
        env.step({"pupil": -1})
    env.close()
    monkeypatch.setenv("WITS", "./absent")
    with pytest.raises(WitsError, match="cannot find the wits command"):
        ScenarioEnv(TRAINING)


def test_an_environment_that_is_dropped_ends_its_run(scratch):
    env = ScenarioEnv(TRAINING, overrides=WITH_A_PROGRAM)
    env.reset()
    assert os.listdir(scratch)
    env.itself = env
    del env
    gc.collect()
    assert os.listdir(scratch) == []


def test_a_trainer_that_is_killed_leaves_nothing_behind(scratch):
    made = f"z.ScenarioEnv(sys.argv[1], overrides={WITH_A_PROGRAM})"
    code = f"import sys, wits.pettingzoo as z; e = {made}; e.reset(); input('?')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, TRAINING], **pipes) as trainer:
        assert trainer.stdout.read(1) == b"?" and processes_naming(str(scratch))
        trainer.kill()
    wait_until(lambda: not os.listdir(scratch) and not processes_naming(str(scratch)))


def test_the_example_trains_a_policy_that_beats_a_random_one():
    command = [sys.executable, ROOT / "agents/examples/train.py", "--episodes=12", "--trials=6"]
    shown = subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS)
    at_random, trained = map(float, re.findall(r"[-+]\d\.\d+", shown))
    assert trained > max(at_random + 0.3, 0.7)


def play_out(env, steps=1000):
    story = []
    for step in range(steps):
        if env.agents:
            seen, *rest, _ = env.step({a: step * 7 % len(env.action_names) for a in env.agents})
            story.append(([each["observation"].tolist() for each in seen.values()], rest))
    return story


def test_a_reset_starts_no_process_and_the_episode_is_the_same_as_with_processes():
    here, launched = ScenarioEnv(TRAINING), ScenarioEnv(TRAINING, overrides=WITH_A_PROGRAM)
    before = children_of(os.getpid())
    here.reset(3, {"out": "kept"})
    assert children_of(os.getpid()) == before
    launched.reset(3)
    assert play_out(here) == play_out(launched)
    assert "pupil: joins" in wits("log", "kept").stdout


@pytest.mark.parametrize("overrides", [{}, WITH_A_PROGRAM])
def test_it_pickles_at_any_point_and_takes_an_emoji(overrides):
    overrides = overrides | {"agents.pupil.settings": {"mood": "😀"}}
    env = pickle.loads(pickle.dumps(ScenarioEnv(TRAINING, words=["🙂"], overrides=overrides)))
    env.reset(4)
    play_out(env, 5)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.agents and twin.render() == env.render() and play_out(twin) == play_out(env)
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.state() == env.state()).all()
    twin.reset(), env.reset()
    assert play_out(twin, 9) == play_out(env, 9)
    twin.close(), env.close()


def test_state_and_render_show_the_whole_world():
    env = ScenarioEnv(write(LARDER), render_mode="ansi")
    env.reset()
    assert env.state_space.contains(env.state())
    assert {name for name, n in zip(env.state_names, env.state(), strict=True) if n} == {
        *("ann in hall", "bob in larder", "book in attic"),
        *("box in larder", "fig in larder", "sour plum in larder"),
    }
    assert env.render() == "tick 0\nattic: book_1\nhall: ann\nlarder: bob, plum, box, fig_1 (box)"


TEAMS = """
    parameters: {prize: 10}
    clock: {tick: 1 min}
    ticks: 1 h
    until: holding(_, flag)
    places: {field: {area: [0, 0, 1, 1]}}
    objects: {type: flag, name: flag, in: field}
    templates:
      rewards: &rewards
        - {when: "holding(Self, flag)", gives: $prize, shared: true}
        - {when: "\\\\+ holding(Self, _)", gives: -1}
        - {when: "holding(_, flag)", gives: 100, shared: true}
    agents:
      red: {in: field, count: 2, rewards: *rewards}
      coach: {in: field, team: red, rewards: *rewards}
      blue: {in: field, rewards: *rewards}
"""


@pytest.mark.parametrize("more", [{}, {"agents.fan": "{in: field, run: [wits, agent]}"}])
def test_rewards_by_query_and_by_team_up_to_the_tick_that_ends_it(more):
    env = ScenarioEnv(write(TEAMS), overrides=more)
    env.reset()
    assert env.step({})[1] == dict.fromkeys(env.agents, -1)
    _, rewards, ended, cut, _ = env.step({"red_2": env.action_names.index("take flag")})
    assert rewards == {"red_1": 109, "red_2": 110, "coach": 109, "blue": 99}
    assert all(ended.values()) and not any(cut.values())


def test_pettingzoos_own_tests_pass_with_births():
    agents = {"fly": {"in": "pond", "count": 2, "rewards": {"gives": 1}}}
    laws = {"birth": {"effects": [{"spawn": "fly"}]}}
    scenario = {"ticks": 6, "places": {"pond": None}, "agents": agents, "laws": laws}
    parallel_api_test(ScenarioEnv(scenario))
    parallel_seed_test(lambda: ScenarioEnv(scenario))
