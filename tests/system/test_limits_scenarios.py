"""The limits of scenarios, tables and sweeps."""

import csv
import gzip
import json
import shutil
import subprocess
from pathlib import Path

import limits
import pytest
from harness import WITS, write
from limits import BOTH, MIB, WITHIN, Refused, assert_refused, capped, limit, numbered, padded, run

DEN = "places: {den: }\n"
CUP = DEN + "objects: {type: cup, name: cup, in: den, %s}\n"
ANN = DEN + "agents: {ann: {in: den, %s}}\n"
LOOKS = ANN % "tasks: look" + "expect: look(_, ann, den)\n"
ROW = "places: {lot: {area: [0, 0, 2, 2], row: true, count: %d}}\n"
UNHURRIED = "--ticks=99999", "--set=deadline=none"


@limit("A file", "64 MiB", "larger than the limit of 64 MiB", full_size=WITHIN)
def test_bytes_in_a_file(n):
    capped("run", padded("long.yaml", LOOKS, n), "--out=run")


@limit("A file", "64 MiB", "more than 64 MiB together", full_size=WITHIN)
def test_bytes_in_all_files(n):
    padded("part.yaml", LOOKS, n - MIB)
    capped("run", padded("whole.yaml", "include: part.yaml\n", MIB), "--out=run")


@limit("A file", "64", "nested more than 64 deep")
def test_nesting(n):
    run(LOOKS + "x-deep: " + "[" * n + "]" * n)


@limit("Values that aliases add", "2,000,000", "more than 2000000 values")
def test_aliases(n):
    lists, rest = divmod(n, 1000)
    anchors = f"x-a: [&one a, &list [{'a, ' * 999}]]\n"
    run(LOOKS + anchors + f"x-b: [{'*list, ' * lists}{'*one, ' * rest}]")


@limit("Included files", "1,000", "at most 1000 files")
def test_included_files(n):
    for each in range(n):
        write("objects: {type: cup, in: den}", f"{each}.yaml")
    run(DEN + f"include: [{numbered('{n}.yaml,', n)}]\nexpect: inside(cup_{n}, den)")


@limit("Included files", "32", "32 deep")
def test_includes_within_includes(n):
    for each in range(1, n + 1):
        write(f"include: {each + 1}.yaml" if each < n else LOOKS, f"{each}.yaml")
    run("include: 1.yaml")


@limit("Parts of a key in `--set`", "32", "at most 32 parts")
def test_parts_of_a_key(n):
    program = f"run: [{WITS}, agent], settings: {'{a: ' * (n - 3)}0{'}' * (n - 3)}"
    run(ANN % program, "--set", "agents.ann.settings" + ".a" * (n - 3) + "=1")


@limit("A name or a type", "200", "at most 200 bytes")
def test_a_name(n):
    name = "a" * n
    run(DEN + f"agents: {{{name}: {{in: den, tasks: look}}}}\nexpect: look(_, {name}, den)")


@limit("A name or a type", "200", "at most 200 bytes")
def test_a_type(n):
    kind = "a" * n
    things = f"objects: {{type: {kind}, in: den}}\nexpect: take(_, ann, X, _), type(X, {kind})"
    run(ANN % f"tasks: {{get: {kind}}}" + things)


@limit("A text to say or mail", "63 KiB", "at most 63 KiB")
def test_a_text(n):
    agents = {"ann": {"in": "den", "tasks": {"say": "a" * n}}, "bob": {"in": "den"}}
    run({"places": {"den": {}}, "agents": agents, "expect": "say(_, ann, _, bob)"})


@limit("Places", "100,000", "100000", full_size=WITHIN)
def test_places(n):
    walker = f"agents: {{ann: {{in: lot_{n}, tasks: {{visit: lot_{n - 1}}}}}}}\n"
    run(ROW % n + walker + f"expect: enter(_, ann, lot_{n - 1})")


@limit("Places", "100,000", "100000", full_size=WITHIN)
def test_places_that_are_laid_out(n):
    places = f"places: {{hall: , room: {{count: {n - 1}, doors: hall}}}}\n"
    run(places + "agents: {ann: {in: room_1, tasks: {visit: hall}}}\nexpect: enter(_, ann, hall)")


@limit("Doors; agents; objects", "1,000,000", "at most 1000000 doors", full_size=BOTH)
def test_doors(n):
    places = {"a": {"count": 1000}, "b": {"count": 1000, "doors": "a"}}
    places["c"] = {"count": n - 1000 * 1000, "doors": "a_1"}
    agents = {"ann": {"in": "a_1", "tasks": {"visit": "b_1"}}}
    run({"places": places, "agents": agents, "expect": "enter(_, ann, b_1)"}, *UNHURRIED)


@limit("Doors; agents; objects", "1,000,000", "0 to 1000000", full_size=WITHIN)
def test_agents(n):
    agents = f"agents: {{a: {{in: lot, count: {n}, concepts: none}}}}\ndeadline: none"
    assert run(ROW % 100000 + agents, "--per-process=250000", "--ticks=1")["agents"] == n


@limit("Doors; agents; objects", "1,000,000", "0 to 1000000", full_size=WITHIN)
def test_objects(n):
    run(ROW % 100 + f"objects: {{type: cup, in: lot, count: {n}}}\nexpect: inside(cup_{n}, _)")


@limit("`knows.places`", "2,000,000", "at most 2000000 places and doors", full_size=BOTH)
def test_known_places(n):
    """A row of 667 has 1,332 doors, if each counts from both sides, and `shed` makes it 2,000."""
    entries, rest = divmod(n, 2000)
    agents = {f"a{each}": {"in": "shed", "knows": {"places": "all"}} for each in range(entries)}
    agents |= {f"b{each}": {"in": "shed", "knows": {"places": "shed"}} for each in range(rest)}
    places = {"lot": {"area": [0, 0, 2, 2], "row": True, "count": 667}, "shed": {}}
    scenario = {"places": places, "agents": agents}
    assert run(scenario, *UNHURRIED, "--per-process=100")["agents"] == entries


@limit("Objects that start in one place", "20,000", "at most 20000 objects")
def test_objects_in_a_place(n):
    cups = f"objects: [{{type: cup, in: den, count: {n - 1}}}, {{type: key, in: den}}]\n"
    run(ANN % "tasks: [search, get: key]" + cups + "expect: holding(ann, key_1)")


@limit("Objects in or on each other", "64", "64")
def test_objects_within_objects(n):
    boxes = numbered("{{type: box, name: b{n}, in: b{next}}},", n)
    run(DEN + f"objects: [{boxes} {{type: box, name: b{n}, in: den}}]\nexpect: inside(b0, den)")


@limit("Attributes of an object", "256", "at most 256 attributes")
def test_attributes(n):
    run(CUP % f"attributes: {{{numbered('a{next}: {next},', n)}}}" + f"expect: a{n}(cup, {n})")


@limit("Events", "5,000,000", "at most 5000000 events", full_size=BOTH)
def test_events(n):
    rounds, rest = divmod(n, 10000)
    events = numbered("{{tick: {next}, set: cup, to: {{wear: {next}}}}},", rounds)
    events += "{tick: 1, remove: cup_1}," * rest
    cups = "objects: {type: cup, name: cup, in: den, count: 10000}\n"
    run(DEN + cups + f"events: [{events}]\nexpect: wear(cup_10000, {rounds})")


def smelly(tokens):
    return {"type": "cup", "in": "den", "sensations": {"smell": {"odor": list(tokens)}}}


def smell(objects, token):
    agents = {"ann": {"in": "den", "tasks": "look"}}
    world = {"ranges": {"smell": 20}}
    expect = f"sense(_, ann, odor, {token})"
    run(
        {
            "places": {"den": {}},
            "world": world,
            "objects": objects,
            "agents": agents,
            "expect": expect,
        }
    )


@limit("Sensations", "10,000", "at most 10000 different sensations")
def test_different_sensations(n):
    tokens = numbered("t{next}", n).split()
    smell([smelly(tokens[start : start + 125]) for start in range(0, n, 125)], f"t{n}")


@limit("Sensations", "128", "at most 128 sensations")
def test_sensations_of_an_action(n):
    smell(smelly(numbered("t{next}", n).split()), f"t{n}")


@limit("Sensations", "20,000,000", "at most 20000000 sensations", (1200, 1250), BOTH)
def test_sensations_in_all(n):
    """An object with a range of its own lists 255 sensations for each of 64 states."""
    states = {f"s{state}": {"sensations": {"smell": {"hint": "x"}}} for state in range(64)}
    cup = {"sensations": smelly(numbered("t{n}", 127).split())["sensations"], "states": states}
    objects = [{"type": "cup", "in": "den", "ranges": {"smell": 1}}] * n
    run(
        {"places": {"den": {}}, "types": {"cup": cup}, "objects": objects, "expect": "state(_, s0)"}
    )


@limit("States of an object; rules of a body", "64", "at most 64 states")
def test_states(n):
    states = numbered("s{n}: {{after: 1, becomes: s{next}}},", n - 1) + f" s{n - 1}: "
    waits = f"agents: {{ann: {{in: den, tasks: {{wait: {n}}}}}}}\n"
    run(CUP % f"states: {{{states}}}" + waits + f"expect: state(cup, s{n - 1})")


@limit("States of an object; rules of a body", "256", "at most 256 rules")
def test_rules_of_a_body(n):
    rules = numbered("{{feel: {{mood: m{next}}}}},", n)
    run(ANN % f"tasks: look, body: [{rules}]" + f"expect: sense(_, ann, mood, m{n})")


@limit("Ticks", "10^12", "to 1000000000000")
def test_ticks(n):
    run(LOOKS, "--ticks", n)


@limit("The ticks of an action, a wait or a body's rule", "2^32 - 1", "to 4294967295")
def test_a_wait(n):
    assert run(ANN % f"tasks: {{wait: {n}}}" + "expect: \\+ done(_, _, _)")["ticks"] == 1000


@limit("The seed", "2^63 - 1", "to 9223372036854775807")
def test_the_seed(n):
    assert run(LOOKS + f"seed: {n}")["seed"] == n


@limit("A coordinate or a length", "1,000 km", "to 1000000")
def test_lengths(n):
    ann = f"agents: {{ann: {{in: den, at: [-{n}, -{n}], speed: {n}, tasks: {{get: cup}}}}}}\n"
    cup = "objects: {type: cup, in: den, at: [0, 0]}\nexpect: holding(ann, cup_1)"
    run(f"places: {{den: {{area: [-{n}, -{n}, {n}, {n}]}}}}\n" + ann + cup)


@limit("A rate under `knows.seen`; a reward", "10^12", "to 1e+12")
def test_a_rate(n):
    run(ANN % f"tasks: look, knows: {{seen: {{kitchen: {{cup: {n}}}}}}}")


@limit("A rate under `knows.seen`; a reward", "10^12", "to 1e+12")
def test_a_reward(n):
    run(ANN % f"tasks: look, rewards: [{{do: look, gives: {n}}}]")


@limit("The number of a `sense`", "99", "1 to 99")
def test_the_number_of_a_sense(n):
    """No noun has so many, so that is all there is left to say."""
    assert_refused(lambda: run(DEN + f"types: {{head: {{sense: {min(n, 99)}}}}}"), "no such sense")
    run(DEN + f"types: {{head: {{sense: {n if n > 99 else 33}}}}}")


@limit("`company`", "1,000", "0 to 1000")
def test_company(n):
    run(LOOKS + f"world: {{company: {n}}}")


@limit("`quota`, `mailbox`", "100,000", "1 to 100000")
def test_quota(n):
    run(LOOKS + f"quota: {n}")


@limit("`quota`, `mailbox`", "100,000", "1 to 100000")
def test_mailbox(n):
    run(LOOKS + f"mailbox: {n}")


@limit("`deadline`", "a day", "0.1 to 86400")
def test_the_longest_deadline(n):
    run(LOOKS + f"deadline: {n}")


@limit("`deadline`", "0.1 s", "0.1 to 86400", (0.1, 0.099))
def test_the_shortest_deadline(n):
    capped("check", write(LOOKS + f"deadline: {n}"))  # A busy machine could miss it.


@limit("Measures", "100", "at most 100 measures")
def test_measures(n):
    result = run(LOOKS + f"measures: {{{numbered('m{n}: look,', n)}}}")
    assert list(result["measures"].values()) == [1] * n


@limit("`restarts`", "1,000", "0 to 1000")
def test_restarts(n):
    run(LOOKS + f"restarts: {n}")


HEADER = "room_id,room_type,object_type"


def import_rooms(path):
    capped("import", "rooms", path, "--out", "rooms.yaml")
    return Path("rooms.yaml").read_text()


@limit("A table", "256 MiB", "at most 256 MiB", full_size=BOTH)
def test_bytes_in_a_table(n):
    header, row = HEADER + ",remark\n", "den,study,cup,"
    rows, rest = divmod(n - len(header), MIB)
    with open("rooms.csv", "w") as table:
        table.write(header)
        table.writelines(row.ljust(size - 1, "x") + "\n" for size in [MIB] * rows + [rest])
    assert "cup" in import_rooms("rooms.csv")


@limit("A table", "1,000", "at most 1000 columns")
def test_columns(n):
    table = f"{numbered('c{n},', n - 3, '')}{HEADER}\n{'x,' * (n - 3)}den,study,cup\n"
    assert "cup" in import_rooms(write(table, "rooms.csv"))


@limit("A table", "10,000,000", "at most 10000000 cells", (99999, 100000), BOTH)
def test_cells(n):
    rows = "".join("x," * 97 + f"r{row // 100},study,cup\n" for row in range(n))
    table = write(f"{numbered('c{n},', 97, '')}{HEADER}\n{rows}", "rooms.csv")
    assert "r999" in import_rooms(table)


@limit("A count in a table of rooms", "1,000,000", "0 to 1000000")
def test_a_count_in_a_table(n):
    table = write(f"{HEADER},count\nden,kitchen,stove,{n}\n", "rooms.csv")
    assert "kitchen" in capped("kb", "classify", table).stdout


@limit("A line of a table, a trace or a source of knowledge", "16 MiB", "at most 16 MiB")
def test_a_line(n):
    Path("trace").write_text('{"step": 0, "streams": {"a": ["b"]}'.ljust(n - 1) + "}\r\n")
    assert json.loads(capped("concepts", "trace").stdout)["steps"] == 1


TYPES = DEN + f"types: {{{numbered('t{n}: {{size: 1}},', 17)}}}"


def sweep(*options, scenario=DEN):
    capped("sweep", write(scenario), "--out=run", *options)
    with open("run/results.csv") as results:
        return len(list(csv.DictReader(results)))


def sweep_to_the_door(*options, scenario=DEN):
    """For sweeps too long to play: all is checked, and then the folder is found to be in use."""
    write("", "taken/file")
    try:
        capped("sweep", write(scenario), "--out=taken", *options)
    except Refused as refusal:
        if "other than a sweep" not in str(refusal):
            raise
    else:
        pytest.fail("the folder was used")


@limit("Runs", "100,000", "at most 100000 runs")
def test_runs_of_a_sweep(n):
    sweep_to_the_door(f"--seeds=1..{n}")


@limit("Runs", "10,000", "1 to 10000")
def test_runs_at_once(n):
    assert sweep("--seeds=1..2", "--jobs", n) == 2


@limit("Varied keys; combinations of their values", "16", "at most 16 keys")
def test_varied_keys(n):
    assert sweep("--seeds=1", *numbered("--vary=types.t{n}.size=1", n).split(), scenario=TYPES) == 1


@limit("Varied keys; combinations of their values", "1,000", "at most 1000 comb", full_size=WITHIN)
def test_combinations(n):
    assert sweep("--seeds=1", "--jobs=2", "--vary=ticks=" + numbered("{next}", n, ",")) == n


@limit("The combinations' resolved scenarios", "512 MiB", "at most 512 MiB", (511, 512), WITHIN)
def test_resolved_scenarios(n):
    scenario = ANN % f"run: [cat], settings: {{a: {'a' * MIB}}}"
    sweep_to_the_door("--seeds=1", "--vary=ticks=" + numbered("{n}", n, ","), scenario=scenario)


@limit("Measures of all combinations", "100", "at most 100 measures in all")
def test_measures_of_a_sweep(n):
    maps = f"{{{numbered('m{n}: look,', n - 1)}}},{{last: look}}"
    assert sweep("--seeds=1", f"--vary=measures={maps}") == 2


PER = "places:\n  p0: {count: 300}\n" + numbered("  p{next}: {{count: 300 per p{n}}}\n", 9, "")
ALIASES = "x-0: &a0 %s\n" + numbered("x-{next}: &a{next} [" + "*a{n}, " * 9 + "]\n", 12, "")
MERGES = "x-0: &a0 {a: 1}\n" + numbered("x-{next}: &a{next} {{<<: [*a{n}, *a{n}]}}\n", 60, "")
MULTIPLIED = {
    "counts per counts": (PER, "at most 100000 places"),
    "agents per place": (ROW % 9999 + "agents: {a: {in: lot, count: 999999 per lot}}", "1000000"),
    "objects per place": (
        ROW % 9999 + "objects: {type: a, in: lot, count: 999999 per lot}",
        "1000000",
    ),
    "doors between groups": ("places: {a: {count: 5000}, b: {count: 5000, doors: a}}", "1000000"),
    "a count past 64 bits": (ANN % f"count: {10**30}", "0 to 1000000"),
    "aliases of aliases": (ALIASES % "[x]", "aliases expand"),
    "aliases of a long text": (ALIASES % ("x" * MIB), "aliases expand"),
    "merges of merges": (MERGES, "aliases expand"),
    "brackets": ("a: " + "[" * 50000, "nested more than 64"),
    "an endless file": ("include: /dev/zero", "64 MiB"),
}


@pytest.mark.parametrize("kind", MULTIPLIED)
def test_scenarios_that_multiply_are_refused_before_they_swell(kind):
    text, complaint = MULTIPLIED[kind]
    assert_refused(lambda: run(text), complaint)


def test_aliases_in_many_files_add_up():
    for each in range(100):
        write(ALIASES.split("x-7")[0] % "[x]", f"{each}.yaml")
    assert_refused(lambda: run(f"include: [{numbered('{n}.yaml,', 100)}]"), "aliases expand")


def test_the_lists_of_many_files_are_joined_in_one_go():
    for each in range(1000):
        write(f"objects: [{'a,' * 300}]", f"{each}.yaml")
    included = f"include: [{numbered('{n}.yaml,', 1000)}]"
    assert_refused(lambda: run(DEN + included), "0.yaml:1:11: expected")


def test_includes_that_fork_and_meet_again_are_read_once():
    for level in range(31):
        for side in "ab":
            write(f"include: [a{level + 1}.yaml, b{level + 1}.yaml]", f"{side}{level}.yaml")
    write(LOOKS, "a31.yaml")
    write("objects: {type: cup, in: den}\nexpect: type(cup_1, cup)", "b31.yaml")
    assert len(run("include: [a0.yaml, b0.yaml]")["expectations"]) == 2


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([f"--seeds=0..{2**63 - 1}"], "at most 100000 runs"),
        (["--seeds=1..99999", "--vary=ticks=" + numbered("{n}", 999, ",")], "at most 100000 runs"),
        (
            ["--seeds=1", *numbered("--vary=types.t{n}.size=1,2,3,4,5,6,7", 16).split()],
            "1000 combinations",
        ),
    ],
)
def test_sweeps_that_multiply_are_refused_before_they_swell(options, complaint):
    assert_refused(lambda: sweep(*options), complaint)


def test_a_small_gzip_of_a_vast_line_is_refused_before_it_swells():
    Path("rooms.csv.gz").write_bytes(gzip.compress(b"x" * MIB) * 4000)
    assert_refused(lambda: import_rooms("rooms.csv.gz"), "at most 16 MiB")


@limit("Grids", "100", "at most 100 grids")
def test_grids(n):
    run({"places": {f"g{each}": {"grid": [2, 2]} for each in range(n)}})


@limit("Grids", "4,000,000", "4000000 cells", full_size=WITHIN)
def test_cells_of_grids(n):
    run(f"places: {{a: {{grid: [2000, 1999]}}, b: {{grid: [{n - 2000 * 1999}, 1]}}}}")


@limit("Laws; parameters; effects of a law or an action", "1,000", "at most 1000 laws")
def test_laws(n):
    laws = numbered("l{n}: {{effects: [{{set: cup, to: {{age: {n}}}}}]}},", n)
    run(CUP % "" + f"ticks: 2\nlaws: {{{laws}}}\nexpect: age(cup, {n - 1})")


@limit("Laws; parameters; effects of a law or an action", "1,000", "at most 1000 parameters")
def test_parameters(n):
    run(DEN + f"parameters: {{{numbered('p{n}: {next},', n)}}}\nticks: $p{n - 1}")


@limit("Laws; parameters; effects of a law or an action", "1,000", "at most 1000 effects")
def test_effects(n):
    effects = "{appear: {type: cup, in: den}}, " * n
    run(DEN + f"ticks: 1\nlaws: {{a: {{effects: [{effects}]}}}}\nexpect: inside(cup_{n}, den)")


@limit("Networks", "100", "at most 100 networks")
def test_networks(n):
    run(ANN % "count: 2" + "ties:\n" + numbered("  n{n}: {{among: ann, edges: '1,2'}}", n, "\n"))


@limit("Networks", "10,000,000", "10000000 ties", (2000, 2002), full_size=WITHIN)
def test_ties(n):
    run(ANN % "count: 10000" + f"ties: {{f: {{among: ann, small world: {{neighbours: {n}}}}}}}")


@limit("An edge list", "32 MiB", "limit of 32 MiB", full_size=WITHIN)
def test_bytes_in_an_edge_list(n):
    padded("edges.csv", "1,2\n", n)
    run(ANN % "count: 2" + "ties: {f: {among: ann, from: edges.csv}}\nexpect: f(ann_2, ann_1)")


@limit("`sees through`", "100", "0 to 100")
def test_doors_seen_through(n):
    run("places: {c: {grid: [101, 1]}}\nagents: {a: {in: c_1_1}}", f"--set=world.sees through={n}")


def stops(scenario, complaint):
    said = capped("run", write(scenario), "--out=run", status=1).stderr
    assert complaint in said and 'law "more"' in said
    capped("log", "run", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, capture_output=False)


def law_that(effect, when="tick(_)", grid="[100, 1]"):
    law = f"{{when: '{when}', effects: [{effect}]}}"
    return f"places: {{c: {{grid: {grid}}}}}\nlaws: {{more: {law}}}\n"


# Limit: Agents alive
def test_agents_alive():
    scenario = law_that("{spawn: a, in: c_1_1}") + "agents: {a: {count: 0}}\n"
    assert run(scenario + "world: {most agents: 9}\nticks: 9")["births"] == 9
    shutil.rmtree("run")
    stops(scenario + "world: {most agents: 9}\nticks: 10", "more than 9 agents")


# Limit: Objects that effects make
@pytest.mark.parametrize(
    ("effect", "when", "complaint"),
    [
        ("{appear: {type: cup, in: c_1_1, count: N}}", "N is 100001", "100000"),
        ("{appear: {type: cup, in: c_1_1, count: 5000}}", "tick(_)", "20000 objects in c_1_1"),
        pytest.param(
            "{appear: {type: cup, in: P, count: 6000}}",
            "type(P, c)",
            "1000000 objects",
            marks=pytest.mark.full_size,
        ),
    ],
)
def test_objects_that_effects_make(effect, when, complaint, monkeypatch):
    monkeypatch.setattr(limits, "caps", limits.FULL_SIZE_CAPS)
    stops(law_that(effect, when), complaint)


# Limit: Matches of a law; changes in a tick
@pytest.mark.parametrize(
    ("grid", "complaint"),
    [
        pytest.param("[1800, 1]", "3000000 matches", marks=pytest.mark.full_size),
        ("[100, 100]", "5000000"),
    ],
)
def test_a_match_that_explodes(grid, complaint, monkeypatch):
    monkeypatch.setattr(limits, "caps", limits.FULL_SIZE_CAPS)
    stops(law_that("{set: A, to: {next: B}}", "type(A, c), type(B, c)", grid), complaint)


# Limit: Processes started for the newborn
def test_processes_for_the_newborn():
    agents = f"agents: {{a: {{count: 0, run: [{WITS}, agent]}}}}"
    stops(law_that("{spawn: a, in: c_1_1, count: 1001}") + agents, "more than 1000 processes")
