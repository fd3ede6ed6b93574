"""Births and deaths, attributes, doors, grids and networks, with built-in agents and C programs."""

import json
import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, Run, play, result_after_kills, wits, write

ANIMALS = [f"--set=agents.{entry}.run={BUILD}/wits-animal" for entry in ("sheep", "wolf")]
SETTLER = BUILD / "bench-settler"
MEADOW = (CONFIGS / "wolf-sheep.yaml", *ANIMALS, "--ticks=40")
SMALL = "--set=agents.sheep.count=8", "--set=agents.wolf.count=2", "--set=places.cell.grid=[5, 5]"
WARREN = """
    ticks: 60
    snapshots: 7
    world: {sees through: 1}
    places:
      field: {grid: [4, 4], room for: 3}
      burrow: {doors: [{to: field_1_1, name: flap, lid: closed}], room for: 2}
    objects: [{type: carrot, in: {any: field}, count: 6}]
    agents:
      rabbit:
        count: 2
        in: {any: field}
        attributes: {born: 0}
        shows: [born]
        tasks: [get: carrot, visit: burrow, {mail: home, along: kin}, wander]
    ties: {kin: {among: rabbit}}
    laws:
      birth:
        every: 9
        when: born(R, _), tick(T)
        effects: [{spawn: rabbit, attributes: {born: T}, as: Young}, {tie: [R, Young]}]
      death: {when: "born(R, B), tick(T), T - B > 20", effects: [remove: R]}
      draught: {every: 5, effects: [{set: flap, to: {lid: closed}}]}
    measures: {rabbits: {solutions: "born(R, _)"}, metres: {walked: rabbit}}
"""


def test_the_newborn_are_real_agents_that_every_command_knows():
    run = play(WARREN)
    last = run.log("spawn")[-1]["agent"]
    assert run.result["births"] > 10 and run.result["measures"]["metres"] > 100
    assert run.mind("rabbit_3")["tasks"] and run.mind(last)["places"]
    assert "vanishes" in wits("log", run.folder, "--agent", "rabbit_3").stdout
    assert 'by the law "death"' in wits("why", run.folder, "rabbit_3", "die").stdout
    assert "rabbit_3 decides" in wits("why", run.folder, "rabbit_3").stdout
    assert run.log("mail") and run.digest in wits("replay", run.folder).stdout
    wits("report", run.folder)


@pytest.mark.parametrize("packing", [1, 3])
def test_births_give_one_result_for_any_packing(packing):
    usual, packed = play(WARREN), play(WARREN, f"--per-process={packing}")
    assert usual.result["processes"] == 1 and (packing > 1 or packed.result["processes"] > 10)
    wits("diff", usual.folder, packed.folder)


@pytest.mark.parametrize("snapshots", ["7", "none"])
def test_a_run_with_births_resumes_from_anywhere(snapshots):
    whole = play(WARREN, f"--set=snapshots={snapshots}")
    size = (whole.folder / "journal").stat().st_size
    for ticks in (9, 21, 44):
        part = play(WARREN, f"--set=snapshots={snapshots}", f"--ticks={ticks}")
        wits("resume", part.folder, "--ticks=60")
        wits("diff", whole.folder, part.folder)
        assert (part.folder / "measures.csv").read_text() == (
            whole.folder / "measures.csv"
        ).read_text()
    folder = Path(shutil.copytree(whole.folder, "cut"))
    os.truncate(folder / "journal", size * 2 // 3)
    assert whole.digest in wits("resume", folder).stdout


def test_programs_that_are_born_give_one_digest_packed_or_not():
    packed, apart = Run(*MEADOW, *SMALL), Run(*MEADOW, *SMALL, "--per-process=1")
    assert packed.result["processes"] == 2 and apart.result["processes"] > 12
    assert packed.digest == apart.digest


@pytest.mark.parametrize("packing", [1, 1000])
def test_any_process_can_be_killed_among_births_and_deaths(packing):
    expected = Run(*MEADOW, *SMALL).digest
    options = f"--per-process={packing}", "--pace=40"
    result = result_after_kills(*MEADOW, *SMALL, *options, seed=packing)
    assert result["restarts"] > 0 and result["digest"] == expected


def test_entries_are_packed_as_each_says_and_many_built_in_agents_by_default():
    run = play(f"""
        ticks: 2
        places: {{hall: }}
        agents:
          cheap: {{count: 500, in: hall}}
          slow: {{count: 6, in: hall, per process: 2, run: "{BUILD}/wits-rambler"}}
    """)
    assert 3 < run.result["processes"] <= 3 + 5


def test_households_sort_themselves_and_report_it():
    programs = [f"--set=agents.{color}.run={BUILD}/wits-household" for color in ("red", "blue")]
    run = Run(CONFIGS / "schelling.yaml", *programs)
    first = [entry["value"] for entry in run.log("report") if entry["tick"] == 0][1::2]
    assert 0.4 < sum(first) / 320 < 0.6 < 0.7 < run.result["measures"]["share alike"]
    assert (run.result["measures"]["content"], run.result["ending"]) == (1, "all finished")


HOUSE = """
    ticks: 200
    places:
      hall:
      pantry: {doors: [{to: hall, name: hatch, lid: closed}]}
      cellar: {doors: [{to: pantry, name: trapdoor, lid: closed, key: iron_key}]}
    objects: [{type: key, name: iron_key, in: hall}, {type: apple, in: cellar}]
"""


@pytest.mark.parametrize("wrap", ["true", "false"])
def test_headcounts_tell_households_as_much_as_views_do(wrap):
    town = f"""
        ticks: 6
        world: {{sees through: 2}}
        actions:
          move house: {{effects: [{{move: Agent, in: {{any: cell}}}}]}}
        agents:
          red: &household
            {{count: 50, color: red, in: {{any: cell}}, per process: 50, run: {SETTLER}}}
          blue: {{<<: *household, color: blue}}
        places:
          cell: {{grid: [14, 9], neighbours: 8, wrap: {wrap}, room for: 1}}
    """
    counted = play(town, "--set=world.headcounts=true")
    moves = counted.log("move")
    assert 10 < len(moves) < 500 and counted.digest == play(town).digest
    # With a door anywhere, what each cell has in sight is searched for.
    searched = play(town + "      hall: {doors: [shed]}\n          shed:").log("move")
    assert [move["place"] for move in searched] == [move["place"] for move in moves]


def percepts_of_ann(text, *options):
    talker = json.dumps([sys.executable, str(Path(__file__).with_name("talker.py"))])
    run = play(text, f"--set=agents.ann.run={talker}", "--set=agents.ann.speaks=json", *options)
    return [json.loads(line)["percept"] for line in run.output_of("ann").splitlines()]


def test_headcounts_follow_who_is_in_sight_and_how_they_look():
    percepts = percepts_of_ann("""
        ticks: 9
        world: {sees through: 1, headcounts: true}
        places: {cell: {grid: [4, 1]}}
        agents:
          ann: {in: cell_2_1}
          dog: {count: 2, type: dog, in: cell_1_1}
          bob: {color: red, in: cell_3_1}
        events:
          - {tick: 2, set: bob, to: {color: blue}}
          - {tick: 4, move: dog_1, in: cell_3_1}
          - {tick: 6, move: dog, in: cell_4_1}
          - {tick: 8, remove: bob}
    """)
    dogs, blue = {"type": "dog", "count": 2}, {"color": "blue", "count": 1}
    assert [each["beyond"].get("headcounts") for each in percepts if "beyond" in each] == [
        [{"color": "red", "count": 1}, dogs],
        [blue, dogs],
        [blue],
        None,
    ]


def test_programs_can_be_spared_what_they_do_not_use_of_doors():
    scenario = "{ticks: 1, places: {cell: {grid: [2, 1]}}, agents: {ann: {in: cell_1_1}}}"
    whole, names, none = (
        percepts_of_ann(scenario, f"--set=world.doors seen={seen}")[0]["entered"].get("doors")
        for seen in ("whole", "names", "none")
    )
    assert (list(whole[0]), names, none) == (["to", "at", "exit"], [{"to": "cell_2_1"}], None)
    refused = wits("run", write(scenario), "--set=world.doors seen=none", status=2)
    assert 'the built-in agent "ann" finds its way by whole doors' in refused.stderr


def test_a_walker_opens_doors_and_fetches_the_key_of_a_locked_one():
    run = play(
        HOUSE
        + """
    agents: {ann: {in: hall, tasks: [fetch: apple]}}
    expect: ["done(_, ann, 1), inside(apple_1, hall), open(trapdoor), holding(ann, iron_key)"]
    """
    )
    assert [entry["reason"] for entry in run.log("failed")].count("locked") <= 1


def test_a_walker_without_the_key_says_which_it_lacks():
    run = play(
        HOUSE.replace("iron_key, in: hall", "iron_key, in: cellar")
        + """
    agents: {ann: {in: hall, tasks: [visit: cellar]}}
    """
    )
    assert "trapdoor is locked" in run.log("give_up")[0]["detail"]
    assert "iron_key" in run.log("give_up")[0]["detail"]


def test_a_walker_waits_a_while_for_room():
    run = play("""
        places: {street: , booth: {doors: [street], room for: 1}}
        agents:
          first: {in: booth, tasks: [wait: 8, visit: street]}
          next: {count: 2, in: street, tasks: [visit: booth]}
        expect: ["aggregate_all(count, (type(A, person), inside(A, booth)), 1)"]
    """)
    assert [entry["detail"] for entry in run.log("give_up")] == [
        "cannot get to booth: booth is full"
    ]


def test_an_agent_knows_only_what_is_shown_and_what_open_doors_let_it_see():
    run = play("""
        ticks: 20
        world: {sees through: 1}
        places:
          ward: {attributes: {wing: east}}
          near: {doors: [ward], sign: true}
          far: {doors: [near], sign: true}
          shut: {doors: [{to: ward, name: gate, lid: closed}], sign: true}
        objects: [{type: bed, in: near}, {type: bed, in: far}, {type: bed, in: shut}]
        agents: {nurse: {in: ward}}
    """)
    mind = run.mind("nurse")
    assert set(mind["things"]) == {"gate", "bed_1"}
    assert [
        name
        for name, place in mind["places"].items()
        if place["source"] == "seen" and place["type"] == name
    ] == ["near"]
    run = play("""
        places: {ward: {attributes: {wing: east}}}
        agents:
          open: {in: ward, type: patient, attributes: {health: ill}, shows: [health]}
          shy: {in: ward, type: patient, attributes: {health: ill}}
          nurse:
            in: ward
            attributes: {shift: day}
            tasks:
              - for each: health(P, ill), type(P, patient), shift(nurse, day), wing(ward, east)
                do: [{mail: rest, to: P}]
    """)
    assert [entry["to"] for entry in run.log("mail")] == ["open"]


def test_cells_are_one_step_apart_and_any_picks_one_with_room():
    run = play("""
        places: {cell: {grid: [9, 9], neighbours: 8, wrap: true, room for: 1}}
        agents:
          ann: {in: cell_1_1, tasks: [visit: cell_7_8]}
          bob: {in: cell_3_3, tasks: [go: {any: cell}]}
        expect: ["enter(3, ann, cell_7_8)", "done(_, bob, 1), \\\\+ inside(bob, cell_3_3)"]
    """)
    assert len(run.log("enter", "ann")) == 3
    play("""
        ticks: 1
        places: {cell: {grid: [5, 4], room for: 1}}
        agents: {ant: {count: 20, in: {any: cell}, per process: 20}}
        rules: "taken(C) :- type(A, person), inside(A, C)."
        expect: ["aggregate_all(count, taken(_), 20)"]
    """)


def degrees(shape, seed=1):
    run = play(
        f"""
        ticks: 2
        places: {{town: }}
        agents: {{p: {{count: 400, in: town, tasks: [{{mail: hi, along: friend}}]}}}}
        ties: {{friend: {{among: p, {shape}}}}}
        """,
        f"--seed={seed}",
    )
    pairs = [(entry["agent"], entry["to"]) for entry in run.log("mail")]
    assert {*pairs} == {(b, a) for a, b in pairs if a != b} and len({*pairs}) == len(pairs)
    return Counter(a for a, _ in pairs)


def test_each_kind_of_network_has_its_shape():
    assert set(degrees("small world: {neighbours: 4, rewire: 0}").values()) == {4}
    rewired = degrees("small world: {neighbours: 4, rewire: 0.5}")
    assert rewired.total() == 1600 and min(rewired.values()) >= 2 and max(rewired.values()) > 5
    drawn = degrees("random: {neighbours: 6}")
    assert 2200 < drawn.total() < 2600 and drawn != degrees("random: {neighbours: 6}", seed=2)
    grown = degrees("scale free: {links: 2}")
    assert 1580 < grown.total() <= 1600 and max(grown.values()) > 25


@pytest.mark.parametrize(
    "text",
    [
        "from,to\n1,2\n2,3\n",
        "\ufeffSource;Target;Weight\r\np_1;p_2;0,5\r\np_3;p_2;1\r\n\r\n",
        "Who knows whom\nMay 2026,,\n\nweight,from,to\n5,1,2\n7,2,3\n",
        "0 1 {}\n1 2 {'weight': 3}\n",
        "# written by networkx\n1\t2\n2\t3\n3\t2\n",
    ],
)
def test_an_edge_list_reads_as_people_save_it(text):
    Path("edges.csv").write_text(text, newline="")
    play("""
        places: {town: }
        agents: {p: {count: 3, in: town}}
        ties: {friend: {among: p, from: edges.csv}}
        expect: ["friend(p_2, p_1), friend(p_2, p_3), aggregate_all(count, friend(_, _), 4)"]
    """)


def test_a_wrong_node_is_named_with_its_line():
    write("a,b\n1,2\n2,9\n", "edges.csv")
    text = "places: {t: }\nagents: {p: {count: 3, in: t}}\nties: {f: {among: p, from: edges.csv}}"
    assert "edges.csv:3" in wits("check", write(text), status=2).stderr
