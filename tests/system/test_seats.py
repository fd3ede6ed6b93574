"""Seats that another program fills: by hand, in the world's place, or badly."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, WITS, Run, play, wait_until, wits, write

RAMBLERS = f"""
    places: {{hall: , den: {{doors: hall}}}}
    agents:
      ann: {{in: den, tasks: explore}}
      ray: {{in: hall, count: 2, run: "{BUILD}/wits-rambler"}}
"""


def start_run(*options):
    command = [WITS, "run", write(RAMBLERS), "--json", "--out", "run", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_an_open_seat_waits_for_an_agent_started_by_hand():
    with start_run("--set", "agents.ray.seat=open", "--set", "deadline=5") as launcher:
        offer_file = Path("run/seats.json")
        wait_until(offer_file.exists)
        offer = json.loads(offer_file.read_text())
        [seat] = offer["seats"]
        assert seat["agents"] == ["ray_1", "ray_2"] and offer_file.stat().st_mode & 0o077 == 0
        environment = {**os.environ, "WITS_BROKER": offer["broker"], "WITS_TOKEN": seat["token"]}
        subprocess.run(BUILD / "wits-rambler", env=environment, check=True)
        result, told = launcher.communicate()
    assert f"WITS_TOKEN={seat['token']}" in told and not offer_file.exists()
    assert json.loads(result)["digest"] == Run("scenario.yaml").digest


def test_a_pace_changes_no_result_and_does_not_hold_up_ctrl_c():
    assert play(RAMBLERS, "--pace", 500).digest == play(RAMBLERS).digest
    with start_run("--pace", "0.001") as launcher:
        log = Path("run/logs/agents/ann.log")
        wait_until(lambda: log.exists() and log.read_text())
        launcher.send_signal(signal.SIGINT)
        result = json.loads(launcher.communicate()[0])
    assert (result["ending"], result["ticks"]) in [("interrupted", 0), ("interrupted", 1)]


def test_a_failing_agents_last_words_reach_the_user():
    script = "print('chatter'); print('ann failed at tick 3:', flush=True); 1 / 0"
    scenario = {"places": {"hall": None}, "agents": {"ann": {"in": "hall"}}}
    scenario["agents"]["ann"]["run"] = [sys.executable, "-c", script]
    told = play(json.dumps(scenario), status=1).stderr
    assert "ann failed at tick 3:\nTraceback" in told and "chatter" not in told


def test_a_missing_world_is_named_before_the_run_starts():
    done = wits("run", write("places: {hall: }\nworld: {run: ./engine}"), status=2)
    assert done.stderr.startswith("scenario.yaml:2:") and "./engine" in done.stderr
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("reward", "cause"),
    [
        ("{do: tak, gives: 1}", 'did you mean "take"'),
        ("{enter: hal, gives: 1}", 'did you mean "hall"'),
        ("{type: cup, gives: 1}", "add `do: ACTION`"),
        ("{do: take, type: cup, gives: 1}", 'no object has the type "cup"'),
        ("{do: take}", '"gives" is missing'),
    ],
)
def test_a_bad_reward_gets_its_line_and_remedy(reward, cause):
    scenario = f"places: {{hall: }}\nagents: {{ann: {{in: hall, rewards: {reward}}}}}"
    done = wits("check", write(scenario), status=2)
    assert done.stderr.startswith("scenario.yaml:2:") and cause in done.stderr
