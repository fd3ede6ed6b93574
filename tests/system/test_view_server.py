"""The viewer's server, the live controls and the report, without a browser."""

import contextlib
import http.client
import json
import math
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import time
import urllib.parse
from pathlib import Path

import pytest
from harness import (
    CONFIGS,
    PATIENCE_SECONDS,
    ROOT,
    WITS,
    Run,
    children_of,
    play,
    wait_until,
    wits,
    write,
)

HOSTILE = "</script><!--<script>\"'&"
# It goes on for as long as any test needs.
STROLL = """
    ticks: 1000000
    deadline: 1
    places: {hall: , den: {doors: [hall]}, yard: {doors: [hall]}}
    agents:
      ann: {in: hall, tasks: [wander]}
"""
ERRANDS = """
    places: {hall: }
    objects:
      - {type: mug, name: mug, in: hall}
      - {type: sink, name: sink, in: hall, size: 1}
      - {type: desk, name: desk, in: hall, size: 1}
    agents:
      ann:
        in: hall
        tasks:
          - ask: apple
          - {mail: first, to: bob}
          - {mail: second, to: bob}
          - {put: mug, in: sink}
          - {put: mug, on: desk}
          - {put: mug}
      bob: {in: hall}
    events: [{tick: 2, appear: {type: pen, name: pen, in: hall}}]
"""
TURNOVER = """
    ticks: 60
    places: {cell: {grid: [6, 5], attributes: {ground: fresh}}}
    agents:
      mouse: {count: 8, type: mouse, in: {any: cell}, attributes: {age: 0}, per process: 999}
    ties: {kin: {among: mouse, small world: {neighbours: 2}}}
    types: {pouch: {size: 0.3, lid: open}, seed: {size: 0.01}}
    laws:
      ageing: {when: "age(M, A), B is A + 1", chance: 0.5, effects: [{set: M, to: {age: B}}]}
      birth: {when: "age(M, _)", chance: 0.06, effects: [{spawn: mouse, as: C}, {tie: [C, M]}]}
      death: {when: "age(M, A), A > 7", chance: 0.2, effects: [remove: M]}
      roaming: {when: "age(M, _)", chance: 0.3, effects: [{move: M, in: {any: cell}}]}
      treading:
        when: age(M, _), inside(M, C)
        chance: 0.1
        effects: [{set: C, to: {ground: trodden}}]
      finding:
        when: age(M, _)
        chance: 0.1
        effects: [{appear: {type: pouch, in: M}, as: P}, {appear: {type: seed, in: P}}]
      rotting: {when: "type(P, pouch)", chance: 0.05, effects: [remove: P]}
      spilling: {when: "type(S, seed)", chance: 0.05, effects: [{move: S, in: {any: cell}}]}
    measures:
      mice: {solutions: "age(M, _)"}
      ages: {sum: A, where: "age(M, A)"}
      seeds: {solutions: "type(S, seed)"}
      pouched: {solutions: "type(S, seed), inside(S, P), type(P, pouch)"}
      trodden: {solutions: "ground(C, trodden)"}
      ties: {solutions: "kin(A, B)"}
"""


def crowd(count, speed):
    return STROLL.replace("ann: {", f"ann: {{count: {count}, speed: {speed}, ").replace(
        "deadline: 1", ""
    )


class Viewer:
    def __init__(self, process, address):
        self.process = process
        self.parts = urllib.parse.urlsplit(address)

    def send(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection(self.parts.netloc, timeout=PATIENCE_SECONDS)
        with contextlib.closing(connection):
            connection.request(method, path, headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read().decode()

    def get(self, route, method="GET", **query):
        path = f"{self.parts.path}{route}?{urllib.parse.urlencode(query)}"
        status, _, text = self.send(path, method)
        assert status == 200, text
        return json.loads(text)

    def control(self, order, **query):
        return self.get("control", "POST", do=order, **query)["live"]

    def last_tick(self):
        return self.get("status")["last_tick"]

    def entries(self, **query):
        found = []
        while True:
            page = self.get("entries", **query, **({"after": found[-1]["n"]} if found else {}))
            found += page["entries"]
            if not page["more"]:
                return found

    def film(self):
        """The whole scene on every tick."""
        scenes, last = [], self.last_tick()
        while len(scenes) <= last:
            scenes += unrolled(self.get("scene", tick=len(scenes), ticks=1000)["frames"])
        return scenes

    def pause(self):
        """Returns the tick at which the run stands."""
        self.control("pause")
        while True:
            before = self.get("status")
            time.sleep(0.3)
            if before == self.get("status") and before["live"]["tick"] == before["last_tick"] + 1:
                return before["last_tick"]

    def interrupt(self, status):
        self.process.send_signal(signal.SIGINT)
        return self.finish(status)

    def finish(self, status):
        printed = self.process.communicate(timeout=PATIENCE_SECONDS)
        assert self.process.returncode == status and "Sanitizer" not in printed[1], printed
        return printed


def unrolled(frames):
    scene = {"agents": {}, "objects": {}}
    for frame in frames:
        for part, before in scene.items():
            rows = before | {row[0]: row[1:] for row in frame[part]}
            scene[part] = {number: row for number, row in rows.items() if row}
        yield dict(scene)


@contextlib.contextmanager
def started(*arguments):
    pipe = subprocess.PIPE
    command = [WITS, *map(str, arguments)]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, bufsize=1) as process:
        try:
            stream = process.stdout if arguments[0] == "view" else process.stderr
            line = b"".join(iter(lambda: os.read(stream.fileno(), 1).strip(b"\n"), b""))
            yield Viewer(process, re.findall(r"http://\S+", line.decode())[0])
        finally:
            process.kill()


@contextlib.contextmanager
def viewing(folder):
    with started("view", folder) as viewer:
        wait_until(lambda: not viewer.get("status")["reading"])
        yield viewer
        viewer.interrupt(0)


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    run = Run(CONFIGS / "kitchen.yaml", "--out", tmp_path_factory.mktemp("kitchen") / "run")
    with viewing(run.folder) as viewer:
        viewer.run = run
        yield viewer


def without(value, *keys):
    if not isinstance(value, dict):
        return value
    return {key: without(inner, *keys) for key, inner in value.items() if key not in keys}


def assert_events_are_where_the_film_has_them(viewer, log):
    run, film = viewer.get("run"), viewer.film()
    events = [entry for entry in log if entry["kind"] in ("go", "take", "put", "search")]
    assert events
    for event in events:
        place, *at, _ = film[event["tick"]]["agents"][run["agents"].index(event["agent"])]
        assert run["places"][place]["name"] == event["place"]
        assert at == [round(metres * 1000) for metres in event["at"]]


def test_the_film_has_every_step_of_a_walk(kitchen):
    assert kitchen.get("run")["exact"]
    log = kitchen.run.log()
    assert_events_are_where_the_film_has_them(kitchen, log)
    film = kitchen.film()
    path = [scene["agents"][0][1:3] for scene in film]
    steps = [math.dist(*pair) / 1000 for pair in zip(path, path[1:], strict=False)]
    walked = [entry["walked"] for entry in log if entry["agent"] == "ann" and "walked" in entry]
    assert max(steps) < 1.01 and 0.9 * walked[-1] < sum(steps) <= walked[-1] + 0.1
    assert [1 in film[tick]["agents"] for tick in (44, 45)] == [False, True]


def test_a_thing_goes_with_whoever_holds_it(kitchen):
    taken, put = (kitchen.run.log(kind)[0] for kind in ("take", "put"))
    number = [each["name"] for each in kitchen.get("run")["objects"]].index(taken["object"])
    film = kitchen.film()
    assert film[taken["tick"] - 1]["objects"][number][4:7] == ["on", "long_table", "yellow"]
    for scene in film[taken["tick"] : put["tick"]]:
        assert scene["objects"][number][:6] == [*scene["agents"][0][:4], "held", "ann"]
    assert film[put["tick"]]["objects"][number][4] is None


def test_a_jump_shows_what_playing_does_across_reels():
    run = play(crowd(40, speed=0.2), "--ticks", 1500, "--per-process", 40)
    with viewing(run.folder) as viewer:
        assert_events_are_where_the_film_has_them(viewer, run.log())
        film = viewer.film()
        for tick in range(1500, -1, -50):
            assert list(unrolled(viewer.get("scene", tick=tick)["frames"])) == [film[tick]]
        assert list(unrolled(viewer.get("scene", tick=0, ticks=9, every=700)["frames"])) == [
            film[tick] for tick in (0, 700, 1400, 1500)
        ]


@pytest.mark.parametrize("loss", ["scenario", "simulation"])
def test_a_run_that_cannot_be_recomputed_is_shown_as_perceived(kitchen, loss):
    scenario = shutil.copytree(kitchen.run.folder, Path("run")) / "scenario.yaml"
    if loss == "scenario":
        scenario.unlink()
    else:
        scenario.write_text(scenario.read_text() + "\nworld: {speed: 0.5}\n")
    with viewing("run") as viewer:
        run = viewer.get("run")
        assert not run["exact"] and "last perceived" in run["caveat"]
        assert ("from tick 1," in run["caveat"]) == (loss == "simulation")
        assert_events_are_where_the_film_has_them(viewer, kitchen.run.log())
        number = [each["type"] for each in run["objects"]].index("banana")
        assert run["places"][viewer.film()[-1]["objects"][number][0]]["name"] == "office"


def test_a_foreign_world_is_shown_as_perceived(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "agents/sdk/python"))
    world = json.dumps([sys.executable, str(ROOT / "agents/examples/world.py")])
    tower = Run(CONFIGS / "tower.yaml", "--set", f"world.run={world}")
    with viewing(tower.folder) as viewer:
        run = viewer.get("run")
        assert "another program" in run["caveat"]
        assert_events_are_where_the_film_has_them(viewer, tower.log())
        for place, x, y, *_ in viewer.film()[0]["objects"].values():
            left, front, _, width, depth = run["places"][place]["area"]
            assert left <= x <= left + width and front <= y <= front + depth


def test_the_runs_of_every_release_open():
    for archive in ROOT.glob("tests/promises/releases/*/files.tar.xz"):
        with tarfile.open(archive) as files:
            files.extractall(archive.parent.name)
    journals = [*Path().glob("*/run/journal"), *Path().glob("*/cut/journal")]
    assert journals
    for journal in journals:
        with viewing(journal.parent) as viewer:
            assert viewer.get("scene")["frames"][0]["agents"]


def world_at(viewer, tick):
    """By name: the place, holder and look of all that the frames have, and their ties."""
    run, [frame] = viewer.get("run"), viewer.get("scene", tick=tick)["frames"]
    names = {"agent": run["agents"], "object": [each["name"] for each in run["objects"]]}
    places = [each["name"] for each in run["places"]]
    for grid in run["grids"]:
        columns, rows = range(1, grid["columns"] + 1), range(1, grid["rows"] + 1)
        places += [f"{grid['name']}_{x}_{y}" for y in rows for x in columns]
    names["place"] = places
    found = {names["agent"][row[0]]: {"in": places[row[1]]} for row in frame["agents"]}
    found |= {
        names["object"][row[0]]: {"in": places[row[1]], "by": row[6]} for row in frame["objects"]
    }
    for sort, listed in names.items():
        numbers = frame.get(f"{sort}_looks", [])
        for first, count, look in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
            for name in listed[first : first + count]:
                found.setdefault(name, {}).update(frame["looks"][look])
    ties = {frozenset(names["agent"][end] for end in row[2:]) for row in frame.get("ties", [])}
    return found, ties


def test_the_frames_follow_all_that_laws_make_move_and_remove():
    run = play(TURNOVER)
    with viewing(run.folder) as viewer:
        worlds = [world_at(viewer, tick) for tick in range(viewer.last_tick() + 1)]
        measures = viewer.get("measures")
        born = run.log("spawn")[0]
        assert viewer.get("mind", agent=born["agent"])["places"]
        fates = viewer.get("scene", tick=born["tick"])["frames"][0]["fates"]
        assert [viewer.get("run")["agents"].index(born["agent"]), "born"] in [
            [f[0], f[-1]] for f in fates
        ]
    assert measures["names"] == ["mice", "ages", "seeds", "pouched", "trodden", "ties"]
    assert all(len({row[column] for row in measures["rows"]}) > 3 for column in range(1, 7))
    for tick, (found, ties) in enumerate(worlds):
        mice = [each for each in found.values() if "age" in each]
        seeds = [each for name, each in found.items() if name.startswith("seed")]
        assert [row for row in measures["rows"] if row[0] <= tick][-1][1:] == [
            len(mice),
            sum(each["age"] for each in mice),
            len(seeds),
            sum(each["by"] is not None for each in seeds),
            sum(each.get("ground") == "trodden" for each in found.values()),
            2 * len(ties),
        ]
        assert all(
            each["in"] == found[each["by"]]["in"] for each in found.values() if each.get("by")
        )


def test_a_damaged_journal_is_shown_as_far_as_it_is_sound(kitchen):
    journal = shutil.copytree(kitchen.run.folder, Path("run")) / "journal"
    damaged = bytearray(journal.read_bytes())
    damaged[len(damaged) * 3 // 4] ^= 0xFF
    journal.write_bytes(damaged)
    with viewing("run") as viewer:
        assert "damaged" in viewer.get("status")["problem"]
        assert 0 < viewer.last_tick() < kitchen.last_tick()
        assert viewer.film() == kitchen.film()[: viewer.last_tick() + 1]
    assert "damaged" in wits("report", "run", status=2).stderr


def test_a_mind_is_that_of_wits_mind_with_its_notes(kitchen):
    for tick in (0, 50, kitchen.last_tick()):
        mind = kitchen.get("mind", agent="ann", tick=tick)
        printed = wits("mind", kitchen.run.folder, "ann", "--json", "--tick", tick).stdout
        extras = "note_id", "evidence", "priors", "intent", "scores", "confidence", "method"
        extras += "plans", "senses", "deeds"
        assert without(mind, *extras) == json.loads(printed)
    told = mind["places"]["near_kitchen"]
    reason = kitchen.get("why", agent="ann", note=told["note_id"])["answer"]
    assert (reason["source"], reason["origin"]) == ("told", "bob")
    assert kitchen.get("why", agent="ann")["answer"]["note"] == mind["intent"]["note_id"]
    stove = mind["evidence"]["kitchen"]["stove"]
    assert stove["prior"] + stove["sightings"] == mind["rates"]["kitchen"]["stove"]
    assert 0.5 < max(mind["priors"]["kitchen"].values()) <= 1


def test_each_message_is_explained_by_its_id_and_entries_are_worded_as_the_log():
    run = play(ERRANDS)
    with viewing(run.folder) as viewer:
        entries = viewer.entries()
        sent = [entry for entry in entries if entry["kind"] in ("say", "mail")]
        answers = [viewer.get("why", agent=e["agent"], message=e["id"])["answer"] for e in sent]
        assert viewer.send(viewer.parts.path + "why?agent=ann&message=99")[0] == 404
    said = [answer for answer in answers if answer["agent"] == "ann"]
    assert [answer["words"] for answer in said] == [
        "says: where is an apple?",
        'mails bob: "first"',
        'mails bob: "second"',
    ]
    assert said[0]["causes"][0]["words"] == "notes: it wants to know where"
    printed = wits("log", run.folder).stdout
    for words in ("puts mug in sink", "puts mug on desk", "puts mug down in hall"):
        assert words in printed and words in [entry["words"] for entry in entries]
    assert "pen appears in hall" in printed
    for question, words in [("sink", "put mug in sink"), ("desk", "put mug on desk")]:
        assert f"decides to {words}" in wits("why", run.folder, "ann", "put", question).stdout


def test_a_resume_removes_the_report_of_the_shorter_run():
    run = play(STROLL.replace("1000000", "5"))
    report = Path(wits("report", run.folder).stdout.strip())
    wits("resume", run.folder)
    assert report.exists()  # There was nothing left to run.
    wits("resume", run.folder, "--ticks", "+5")
    assert not report.exists()


def test_entries_are_the_log_in_pages(kitchen):
    def log(*options):
        lines = wits("log", kitchen.run.folder, "--json", *options).stdout.splitlines()
        return list(map(json.loads, lines))

    def entries(**query):
        return [without(entry, "n", "words", "note_id") for entry in kitchen.entries(**query)]

    assert entries(limit=7) == log()
    assert entries(limit=7, order="newest", agent="bob") == log("--agent", "bob")[::-1]
    notes = [entry for entry in log("--all") if entry["kind"] == "note"]
    assert entries(kinds="note") == notes
    intents = [entry for entry in notes if "intent" in entry["note"] and 20 <= entry["tick"] <= 90]
    assert entries(kinds="note.intent,nothing", to=90, **{"from": 20}) == intents != []


def test_speech_moments_and_spread_tell_of_bobs_news(kitchen):
    said = kitchen.run.log("say", "bob")[0]
    speech = kitchen.get("scene", tick=said["tick"] + 3)["speech"]
    assert any(each["agent"] == 1 and "near_kitchen" in each["words"] for each in speech)
    done = [each["tick"] for each in kitchen.get("moments")["moments"] if each["kind"] == "done"]
    assert done == [entry["tick"] for entry in kitchen.run.log("done")]
    piece = {"kind": "place", "name": "near_kitchen"}
    assert {**piece, "knowers": 2, "told": 1, "tick": 45} in kitchen.get("spread")["pieces"]
    knowers = kitchen.get("spread", **piece)["knowers"]
    assert [(each["agent"], each["from"]) for each in knowers] == [("bob", None), ("ann", "bob")]


def test_concepts_are_those_of_the_agents_trace():
    run = Run(CONFIGS / "playground.yaml", "--ticks", 2000, "--set", "expect=[]")
    Path("trace").write_text(wits("trace", run.folder, "child").stdout)
    expected = json.loads(wits("concepts", "trace", "--method", "tolerant").stdout)
    with viewing(run.folder) as viewer:
        assert viewer.get("concepts", agent="child") == expected and expected["base_fluents"]


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("scene?tick=soon", 400, "whole number"),
        ("scene?tick=99999", 416, "beyond the last"),
        ("scene?ticks=1001", 400, "1000"),
        ("scene?tick=1&tick=2", 400, "twice"),
        ("scene?%ff=1", 400, "it takes tick, ticks, every"),
        ("mind", 400, "agent is missing"),
        ("mind?agent=anne", 404, 'did you mean "ann"'),
        ("mind?agent=%ff", 400, "UTF-8"),
        ("entries?order=random", 400, "oldest, newest"),
        ("spread?kind=rule&name=none", 404, "nobody"),
        ("why?agent=ann&note=99999", 404, "99999"),
        ("why?entry=99999", 404, "no entry 99999"),
        ("control?do=pause", 405, "POST"),
        ("../journal", 404, "no route or file"),
    ],
)
def test_a_bad_query_is_explained(kitchen, query, status, words):
    answered, _, text = kitchen.send(kitchen.parts.path + query)
    assert answered == status and words in json.loads(text)["error"]


def test_only_its_own_page_is_answered(kitchen):
    path, port = kitchen.parts.path, kitchen.parts.port
    for wrong in ("/", "/status", f"/{'0' * 32}/status", f"{path[:-2]}/status", f"{path[:-1]}0/"):
        assert kitchen.send(wrong)[0] == 403
    for host in ("elsewhere.test", f"localhost.elsewhere.test:{port}", "127.0.0.1:1.test", ""):
        assert kitchen.send(path + "status", Host=host)[0] == 403
    for origin in ("http://elsewhere.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert kitchen.send(path + "status", Origin=origin)[0] == 403
        assert kitchen.send(path + "control?do=pause", "POST", Origin=origin)[0] == 403
    own = {"Host": "localhost:9", "Origin": "http://localhost:9"}
    assert kitchen.send(path + "control?do=pause", "POST", **own)[0] == 409
    status, _, text = kitchen.send("/stale/", Accept="text/html")
    assert status == 403 and "has expired" in text and path[1:-1] not in text
    assert kitchen.send(path[:-1])[1]["Location"] == path
    for route in ("", "main.js", "status"):
        status, headers, _ = kitchen.send(path + route)
        assert status == 200 and headers["X-Content-Type-Options"] == "nosniff"
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert not any(name.lower().startswith("access-control") for name in headers)


def test_it_listens_on_loopback_with_a_new_key_and_a_port_of_its_own(kitchen):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    own = [
        each[1] for each in sockets if each[3] == "0A" and f":{kitchen.parts.port:04X}" in each[1]
    ]
    assert own == [f"0100007F:{kitchen.parts.port:04X}"]
    taken = wits("view", kitchen.run.folder, "--port", kitchen.parts.port, status=2)
    assert "give another --port" in taken.stderr
    assert "not a run's folder" in wits("view", ".", status=2).stderr
    with viewing(kitchen.run.folder) as other:
        assert other.parts.path != kitchen.parts.path


def test_a_live_run_pauses_past_its_deadline_steps_and_keeps_its_digest():
    scenario = write(STROLL)
    with started("run", scenario, "--view", "--pace", 20, "--ticks", 3000, "--json") as viewer:
        viewer.get("run")
        wait_until(lambda: viewer.last_tick() > 1)
        tick = viewer.pause()
        time.sleep(1.2)
        for step in (1, 2):
            assert viewer.control("step")["paused"]
            wait_until(lambda step=step: viewer.last_tick() == tick + step)
        assert viewer.control("pace", pace=0)["paused"] and viewer.pause() == tick + 2
        for pid, words in children_of(viewer.process.pid).items():
            assert ("microhttpd" in Path(f"/proc/{pid}/maps").read_text()) == (words[1] == "view")
        assert not viewer.control("play")["paused"]
        result = json.loads(viewer.process.stdout.readline())
        wait_until(lambda: not viewer.get("status")["reading"])
        assert viewer.last_tick() == 3000 and viewer.get("status")["live"] is None
        assert "Paused from the viewer. Play it on at http" in viewer.interrupt(0)[1]
    assert result["restarts"] == 0 and result["digest"] == Run(scenario, "--ticks", 3000).digest


def viewer_process(viewer):
    return next(pid for pid, words in children_of(viewer.process.pid).items() if "view" in words)


def test_a_run_does_not_wait_for_a_viewer_that_is_stuck_or_was_never_opened():
    with started("run", write(STROLL), "--view", "--pace", 100, "--ticks", 50) as viewer:
        with socket.create_connection(("127.0.0.1", viewer.parts.port)) as idle:
            idle.sendall(b"GET /")
            stuck = viewer_process(viewer)
            os.kill(stuck, signal.SIGSTOP)
            assert "ran 50 ticks" in viewer.finish(0)[0]
        assert not Path(f"/proc/{stuck}").exists()


def test_a_paused_run_goes_on_if_its_viewer_dies():
    with started("run", write(STROLL), "--view", "--pace", 200, "--ticks", 400) as viewer:
        viewer.pause()
        os.kill(viewer_process(viewer), signal.SIGKILL)
        printed, remarks = viewer.finish(0)
    assert "ran 400 ticks" in printed and "goes on without it" in remarks


def test_a_paused_run_can_be_interrupted_and_resumed_with_a_viewer():
    with started("run", write(STROLL), "--view", "--pace", 50, "--out", "run") as viewer:
        tick = viewer.pause()
        with started("view", "run") as second:
            wait_until(lambda: second.last_tick() == tick)
            assert second.get("status")["reading"] and second.get("status")["live"] is None
        assert "`wits resume run`" in viewer.interrupt(1)[1]
    with started("resume", "run", "--view", "--pace", 200, "--ticks", tick + 100) as viewer:
        viewer.get("run")
        wait_until(lambda: viewer.get("status")["ending"])
        assert viewer.last_tick() == tick + 100 and viewer.get("run")["exact"]
        next(line for line in viewer.process.stderr if "until Ctrl-C" in line)
        viewer.interrupt(0)


def report_of(folder):
    done = wits("report", folder)
    page = Path(done.stdout.strip()).read_text()
    data = re.search(r'<script type="application/json" id="report">(.*?)</script>', page)[1]
    return page, json.loads(data), done.stderr


def test_a_report_answers_as_the_server_does(kitchen):
    page, data, _ = report_of(kitchen.run.folder)
    assert not re.search(r'(src|href)="(?!data:|#)', re.sub(r"<script.*?</script>", "", page))
    assert data["left_out"] == [] and data["run"] == kitchen.get("run")
    assert list(unrolled(data["scene"]["frames"])) == kitchen.film()
    everything = kitchen.entries() + kitchen.entries(kinds="note")
    assert data["entries"] == sorted(everything, key=lambda entry: entry["n"])
    mind = {}
    for step in data["minds"]["ann"]:
        for section, changes in step["changes"].items():
            merged = mind.get(section, {}) | changes
            mind[section] = {key: value for key, value in merged.items() if value is not None}
        assert {"agent": "ann", **mind} == kitchen.get("mind", agent="ann", tick=step["tick"])
    note = mind["intent"]["note_id"]
    assert data["why"]["ann"][str(note)] == kitchen.get("why", agent="ann", note=note)


def test_a_report_can_be_written_elsewhere(kitchen):
    folder = shutil.copytree(
        kitchen.run.folder, Path("run"), ignore=shutil.ignore_patterns("*.html")
    )
    assert wits("report", folder, "--out", "talk.html").stdout == "talk.html\n"
    assert not (folder / "report.html").exists()
    assert Path("talk.html").read_text() == report_of(folder)[0]
    assert "not a plain file" in wits("report", folder, "--out", ".", status=2).stderr
    assert "cannot write" in wits("report", folder, "--out", "nowhere/a.html", status=1).stderr


def test_a_report_keeps_names_and_speech_as_text():
    speech = f"{HOSTILE}\u2028\x1b[2J"
    agents = {HOSTILE: {"in": "hall", "tasks": [{"say": speech}]}}
    run = play(json.dumps({"name": "plain", "places": {"hall": None}, "agents": agents}))
    page, data, _ = report_of(run.folder)
    assert data["run"]["agents"] == [HOSTILE]
    assert [entry["text"] for entry in data["entries"] if entry["kind"] == "say"] == [speech]
    assert page.count("<script") == page.count("</script") == 3
    assert not any(each in page for each in ("<!--<", "\u2028", "\x1b"))


# Limit: A report
def test_a_large_report_is_bounded_and_says_what_it_left_out():
    talker = f"      bore: {{count: 150, in: den, tasks: [say: {'x' * 60_000}]}}\n"
    talker += "    world: {earshot: 0.01}\n"
    run = play(crowd(200, speed=0.01) + talker, "--ticks", 600, "--per-process", 400)
    page, data, remarks = report_of(run.folder)
    assert len(page) < 30 * 2**20 and data["scene"]["frames"][-1]["tick"] == 600
    assert any("The map has one tick in every" in sentence for sentence in data["left_out"])
    assert any("stop within tick" in sentence for sentence in data["left_out"])
    assert all(sentence in remarks for sentence in data["left_out"])
