"""`speaks: json`: programs that read and write a line for each turn."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT, WITS, Run, children_of, play, wait_until, wits, write

EXAMPLES = ROOT / "agents/examples/json"
TALKER = [sys.executable, str(Path(__file__).with_name("talker.py"))]


def scenario(entry=None, **top):
    ann = {"in": "den", "wake": "every tick", "speaks": "json", "run": TALKER} | (entry or {})
    return json.dumps({"ticks": 6, "places": {"den": None}, "agents": {"ann": ann}} | top)


def lines_in(folder, log="ann"):
    text = Path(folder, f"logs/agents/{log}.log").read_text()
    return [json.loads(line) for line in text.splitlines()]


def descendants_of(parent):
    found = children_of(parent)
    for child in list(found):
        found |= descendants_of(child)
    return found


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[1][0] != "Z"
    except OSError:
        return False


def start(*arguments):
    command = [WITS, "run", *arguments, "--out=run", "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def find_process(run, *first_words):
    def matches():
        family = descendants_of(run.pid).items()
        return [pid for pid, words in family if tuple(words[: len(first_words)]) == first_words]

    return wait_until(matches)[0]


@pytest.mark.parametrize("command", ["perl seeker.pl", "sh clerk.sh", "ruby crier.rb"])
def test_each_example_conforms(command):
    report = wits("conform", "--speaks", "json", "--", *command.split(), cwd=EXAMPLES).stdout
    assert report.count("ok    ") >= 3 and "conforms" in report
    assert len((EXAMPLES / "seeker.pl").read_text().splitlines()) <= 10


@pytest.mark.parametrize("victim", ["perl", "jq", "ruby", "wits relay"])
def test_the_examples_survive_a_kill_with_the_same_digest(victim):
    whole = Run(EXAMPLES / "scenario.yaml")
    with start(EXAMPLES / "scenario.yaml", "--pace=25") as run:
        pid = find_process(run, *victim.split())
        wait_until(lambda: "enters" in subprocess.getoutput(f"{shlex.quote(str(WITS))} log run"))
        os.kill(pid, signal.SIGKILL)
        result, told = run.communicate()
    assert "killed by signal 9" in told and "restarting it" in told and run.returncode == 0
    assert json.loads(result)["digest"] == whole.digest


def test_only_an_agents_first_line_has_its_settings():
    entry = {"count": 2, "settings": {"ü": [0.1, None]}}
    run = play(scenario(entry, parameters={"n": 3}, seed=2**60, clock={"tick": "1 min"}))
    first, *later = lines_in(run.folder, "ann_1")
    assert (first["agent"], first["tick"], first["runSeed"]) == ("ann_1", 0, str(2**60))
    assert (first["settings"], first["parameters"]) == ({"ü": [0.1, None]}, {"n": 3})
    assert first["percept"]["entered"]["name"] == "den" and first["clock"]["tickMs"] == "60000"
    other = lines_in(run.folder, "ann_2")[0]
    assert 0 < first["seed"] < 2**31 and first["seed"] != other["seed"]
    assert [(list(line), line["tick"]) for line in later] == [
        (["agent", "tick", "percept"], tick) for tick in range(1, 6)
    ]


def test_settings_and_parameters_are_sent_again_when_they_change():
    changes = [
        {"tick": 1, "set": {"parameters.n": 4}},
        {"tick": 3, "set": {"agents.ann.settings.mood": "glad"}},
    ]
    run = play(scenario({"settings": {"mood": "sad"}}, parameters={"n": 3}, changes=changes))
    lines = lines_in(run.folder)
    assert [x["parameters"] for x in lines if "parameters" in x] == [{"n": 3}, {"n": 4}]
    assert [x["settings"] for x in lines if "settings" in x] == [{"mood": "sad"}, {"mood": "glad"}]


BIRTHS_AND_DEATHS = {
    "events": [
        {"tick": 1, "spawn": "ann", "in": "den"},
        {"tick": 2, "remove": "ann_1"},
        {"tick": 3, "remove": "ann_4"},
        {"tick": 5, "spawn": "ann", "in": "den"},
    ],
    "ticks": 8,
}


@pytest.mark.parametrize("top", [{}, BIRTHS_AND_DEATHS], ids=["fixed", "births"])
def test_packing_does_not_change_what_a_program_with_globals_does(top):
    text = scenario({"count": 3}, **top)
    apart, packed = play(text), play(text, "--per-process", 3)
    assert packed.digest == apart.digest
    assert packed.result["processes"] == 1 and apart.result["processes"] >= 3
    shared = play(scenario({"count": 3, "per process": 3}, **top))
    assert shared.digest != apart.digest
    introduced = [line["agent"] for line in lines_in(shared.folder, "ann_1") if "settings" in line]
    assert introduced == [f"ann_{n + 1}" for n in range(5 if top else 3)]


@pytest.mark.parametrize("fault", ["windows", "slow"])
def test_what_does_no_harm_is_borne(fault):
    assert play(scenario({"settings": {"fault": fault}})).digest == play(scenario()).digest


FAULTS = {
    "unflushed": "wrote nothing until its input was closed; read one line at a time, and flush",
    "threaded": "write a whole line for every turn, and then flush stdout",
    "mute": "write a line for every turn, even if it is only {}",
    "unended": "write a newline after each decision",
    "debug": "printed `thinking hard`, which is not a Decision",
    "pretty": "write each decision as one line of JSON, and anything else to stderr",
    "twice": "when no decision was due; write one line for each turn",
    "late twice": "when no decision was due; write one line for each turn",
    "farewell": "printed `{}` when no decision was due",
    "typo": 'action has the unknown field "tagret" (did you mean "target"?)',
    "crash": "OSError: disk full",
    "quits": "exited with status 0 before it answered; answer one line after another",
    "clingy": "of the end of its input; stop when there is no more to read",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_run_tells_of_each_fault(fault):
    """Only a program that might be at work is left to its deadline."""
    deadline = {"threaded": 1, "clingy": 5}.get(fault, "none")
    text = scenario({"settings": {"fault": fault}, "deadline": deadline}, restarts=0)
    run = play(text, status=1)
    assert FAULTS[fault] in run.stderr
    if "twice" in fault:
        assert [said["text"] for said in run.log("say")] in ([], ["turn 1"])
        assert "failed at tick 1:" in run.stderr


@pytest.mark.parametrize("fault", FAULTS)
def test_conform_tells_of_each_fault(fault):
    deadline = 1 if fault in ("threaded", "clingy") else 60
    options = ("--speaks=json", f"--settings={{fault: {fault}}}", "--deadline", deadline)
    done = wits("conform", *options, "--", *TALKER, status=1)
    verdict = done.stdout.splitlines()[-1]
    assert verdict.startswith("FAIL")
    assert FAULTS[fault] in (done.stderr if fault == "crash" else verdict)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("perl -ne 'print qq({}\\n)'", "flush stdout"),
        ("ruby -ne 'puts %({})'", "flush stdout"),
        ("cat | jq -c '{}' | cat", "flush stdout"),
        ("yes {}", "when no decision was due"),
        ("echo Welcome; cat", "printed `Welcome` when no decision was due"),
        ("head -n 1", 'unknown field "agent"; Decision has action, messages'),
        ("sleep 1000 & read line; exit 3", "exited with status 3 before it answered"),
        ("exec >&-; sleep 1000", "closed its stdin or stdout"),
        ('read line; printf \'{"subscribe": ["\\377"]}\\n\'', "not UTF-8"),
    ],
)
def test_other_languages_are_told_too(script, told):
    text = scenario({"run": ["sh", "-c", script], "deadline": "none"}, restarts=0)
    assert told in play(text, status=1).stderr


def test_conform_suggests_json_and_notes_a_program_that_mixes_its_agents_up():
    assert "give --speaks json" in wits("conform", "--", *TALKER, status=1).stdout
    report = wits("conform", "--speaks=json", "--", *TALKER).stdout
    assert "note  with several agents in one copy, it decided otherwise" in report
    assert '"json"' in wits("conform", "--speaks=jsno", "--", "true", status=2).stderr


def test_a_built_in_agent_or_a_world_cannot_speak_json():
    path = write("places: {den: }\nagents: {ann: {in: den, speaks: json}}")
    assert "scenario.yaml:2:33: only a program" in wits("check", path, status=2).stderr
    assert "speaks" in wits("check", write("world: {run: cat, speaks: json}"), status=2).stderr


def test_a_moved_run_resumes_and_may_change_how_it_is_reached():
    shutil.copy(TALKER[1], write("", "here/talker.py"))
    path = write(scenario({"count": 2, "run": [sys.executable, "talker.py"]}), "here/scenario.yaml")
    whole = Run(path, "--ticks", 12)
    Run(path, "--out", "here/run")
    shutil.copytree("here", "there")
    Path("here/talker.py").unlink()
    options = ("--json", "--per-process=2", "--set=agents.ann.connects by=tcp")
    wits("resume", "there/run", "--ticks=9", *options)
    by_itself = json.dumps([str(WITS), "relay", "--", *TALKER])
    options = ("--json", "--set=agents.ann.speaks=protobuf", f"--set=agents.ann.run={by_itself}")
    result = json.loads(wits("resume", "there/run", "--ticks=12", *options).stdout)
    assert result["digest"] == whole.digest and not result["timing_touched"]


def test_a_seat_that_does_not_repeat_is_told_its_past_in_its_first_line():
    run = play(scenario({"deterministic": False}, ticks=3))
    wits("resume", run.folder, "--ticks", 5)
    lines = lines_in(run.folder)
    assert [line["tick"] for line in lines] == [0, 1, 2, 3, 4]
    assert [turn["percept"] for turn in lines[3]["past"]] == [x["percept"] for x in lines[:3]]
    said = [(turn["tick"], turn["decision"]["messages"][0]["text"]) for turn in lines[3]["past"]]
    assert said == [(0, "turn 1"), (1, "turn 2"), (2, "turn 3")]
    assert "settings" in lines[3] and "past" not in lines[4]


def test_an_open_seat_is_taken_by_the_command_that_is_printed(monkeypatch):
    monkeypatch.setenv("PATH", f"{WITS.parent}:{os.environ['PATH']}")
    with start(write(scenario({"count": 2, "seat": "open", "connects by": "tcp"}))) as run:
        offer = next(line for line in run.stderr if "YOUR_PROGRAM" in line)
        [seat] = json.loads(wait_until(lambda: [*Path("run").glob("seats.json")])[0].read_text())[
            "seats"
        ]
        assert f"WITS_BROKER={seat['broker']} " in offer and "tcp://127.0.0.1:" in offer
        subprocess.run(offer.replace("YOUR_PROGRAM", shlex.join(TALKER)), shell=True, check=True)
        assert json.loads(run.communicate()[0])["digest"] == play(scenario({"count": 2})).digest


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_that_a_program_starts_outlives_the_run(ending):
    with start(
        write(scenario({"run": ["sh", "-c", "sleep 1000; true"], "deadline": "none"}))
    ) as run:
        find_process(run, "sleep")
        family = descendants_of(run.pid)
        run.send_signal(ending)
        run.communicate()
    wait_until(lambda: not any(map(is_alive, family)))


def test_a_program_that_never_gets_a_turn_is_not_held_to_an_empty_input():
    needs_a_line = [sys.executable, "-c", "input()"]
    assert play(scenario({"run": needs_a_line}, ticks=0)).result["agent_steps"] == 0


# Limit: A line of JSON from a program
@pytest.mark.parametrize("excess", [0, 1])
def test_the_longest_line(excess):
    spaces = (32 << 20) - len("{}") + excess
    program = ["perl", "-ne", f"$| = 1; print '{{', ' ' x {spaces}, qq(}}\\n)"]
    run = play(scenario({"run": program}, ticks=1, restarts=0), status=excess)
    assert ("a line of more than 32 MiB" in run.stderr) == bool(excess)


def test_a_long_line_reaches_a_program_whole():
    run = play(scenario({"settings": {"essay": "ü" * 200_000}}, ticks=1))
    assert lines_in(run.folder)[0]["settings"] == {"essay": "ü" * 200_000}


def test_json_and_tcp_work_on_a_worker_and_after_a_kill_there(hosts):
    text = scenario({"count": 2, "connects by": "tcp"}, ticks=60)
    hosts.make_keys()
    path = write(text, hosts.head.folder / "scenario.yaml")
    run = hosts.start_keyed_run("run", path, "--out=run", "--workers=1", "--pace=20")
    worker = hosts.start_worker(hosts.one)
    log = hosts.folder / "logs/agents/ann_1.log"
    wait_until(lambda: log.exists() and '"tick":2' in log.read_text())
    relay = next(iter(hosts.one.processes("wits", "relay")))
    assert b"WITS_BROKER=tcp://127.0.0.1:" in Path(f"/proc/{relay}/environ").read_bytes()
    os.kill(next(iter(children_of(relay))), signal.SIGKILL)
    assert "restarting it" in run.ending() and run.result()["digest"] == play(text).digest
    worker.ending()
    hosts.wait_to_be_empty()
