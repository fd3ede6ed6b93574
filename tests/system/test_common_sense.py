"""Common sense on rooms, words and ontologies that it was not written for."""

import csv
import json
from collections import defaultdict
from statistics import mean

import pytest
from harness import CONFIGS, Run, play, shared, wits, write


def test_what_is_telling_outweighs_what_is_everywhere():
    assert wits("kb", "classify", shared("cases/faults/kitchen.csv")).stdout == "r1\tkitchen\n"


def classed(things, *options):
    table = write("room_id,object_type\n" + "".join(f"r,{t}\n" for t in things), "rooms.csv")
    return wits("kb", "classify", table, *options).stdout.split("\t")[1].strip()


def test_fruit_that_lies_about_makes_no_kitchen():
    assert classed(["sofa", "coffee table", "apple", "banana", "pear", "plum"]) == "living room"


def test_missing_furniture_counts_against_a_type():
    among = ("--among", "bedroom,living room")
    shared_by_both = ["lamp", "pillow", "blanket", "mirror", "chair", "cabinet", "shelf", "table"]
    assert classed(shared_by_both, *among) == "living room"
    assert classed([*shared_by_both, "bed"], *among) == "bedroom"


@pytest.mark.parametrize(("name", "least"), [("hypersim", 62), ("tidybot", 85), ("alfred", 100)])
def test_public_rooms_are_classed_with_honest_confidence(name, least):
    table = shared(f"data/rooms/{name}.tsv")
    with table.open() as file:
        types = {row["room_id"]: row["room_type"] for row in csv.DictReader(file, delimiter="\t")}
    said = wits(
        "kb", "classify", table, "--confidence", "--among", ",".join(sorted({*types.values()}))
    )
    answers = [line.split("\t") for line in said.stdout.splitlines()]
    right = defaultdict(list)
    for room, answer, _ in answers:
        right[types[room]].append(answer == types[room])
    assert 100 * mean(map(mean, right.values())) >= least
    share = mean(answer == types[room] for room, answer, _ in answers)
    assert abs(mean(float(confidence) for *_, confidence in answers) - share) <= 0.1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_room_of_the_office_is_taken_for_another(seed):
    visitor = "agents.visitor={in: office_0, tasks: [explore, find: anvil]}"
    guesses = Run(CONFIGS / "office.yaml", "--seed", seed, "--set", visitor).log("classify")
    right = {"office_0": "office", "office_1": "office", "library": "library"}
    assert guesses and all(g["type"] in ("unknown", right.get(g["place"])) for g in guesses)


@pytest.mark.parametrize(
    ("thing", "place"),
    [
        ("sword", "armory"),
        ("anvil", "smithy"),
        ("saddle", "stable"),
        ("sextant", "captain's cabin"),
    ],
)
def test_the_places_of_games_are_known(thing, place):
    assert wits("kb", "where", thing).stdout.startswith(f"{place}:")


def test_a_word_for_a_place_still_names_its_thing():
    assert wits("kb", "isa", "blacksmith", "person").stdout == "yes\n"
    assert "anvil" in wits("kb", "place", "blacksmith").stdout
    assert "railing" in wits("kb", "place", "stairs").stdout


def test_an_adjective_in_a_definition_names_no_place():
    assert "short" not in wits("kb", "where", "dagger").stdout


def test_the_shared_case_of_senses():
    assert len(Run(shared("cases/faults/senses.yaml")).result["expectations"]) == 2


def is_a(thing, place, right, wrong, types=None, beside=()):
    scenario = {
        "places": {"here": {"type": place}},
        "types": types or {},
        "objects": [{"type": thing, "name": "it", "in": "here"}]
        + [{"type": other, "in": "here"} for other in beside],
        "agents": {"ann": {"in": "here", "tasks": [{"find": right}]}},
        "expect": [f"type(it, '{right}'), \\+ type(it, '{wrong}')", "done(_, ann, 1)"],
    }
    return len(play(json.dumps(scenario)).result["expectations"]) == 2


@pytest.mark.parametrize(
    ("thing", "place", "right", "wrong"),
    [
        ("mace", "armory", "weapon", "food"),
        ("iron mace", "armory", "weapon", "food"),
        ("mace", "kitchen", "food", "weapon"),
        ("bat", "cave", "animal", "artifact"),
        ("mouse", "barn", "animal", "device"),
        ("mouse", "office", "device", "animal"),
        ("apple", "orchard", "food", "tree"),
        ("stool", "bathroom", "seat", "plumbing fixture"),
        ("chair #12", "office", "chair", "number"),
        ("cup2", "office", "cup", "number"),
        ("desk b", "office", "desk", "letter"),
        ("red toy fire truck", "nursery", "toy", "vehicle"),
        ("toy box", "nursery", "box", "toy"),
        ("stuffed tiger", "nursery", "toy", "animal"),
        ("wax apple", "kitchen", "imitation", "food"),
        ("plastic cup", "kitchen", "cup", "imitation"),
    ],
)
def test_a_name_is_read_by_its_parts_and_its_setting(thing, place, right, wrong):
    assert is_a(thing, place, right, wrong)


def test_a_place_of_unknown_type_is_a_setting_by_what_it_holds():
    assert is_a(
        "mace", "zorb", "weapon", "food", beside=["halberd", "crossbow", "scabbard", "sword"]
    )


@pytest.mark.parametrize(
    ("thing", "category", "right", "wrong"),
    [
        ("mace", "weapon", "weapon", "food"),
        ("mouse", "animal", "rodent", "device"),
        ("jaguar", "car", "vehicle", "animal"),
        ("hammer", "weapon", "tool", "food"),
        ("horse", "vehicle", "animal", "food"),
    ],
)
def test_is_a_replaces_the_senses_that_it_rules_out(thing, category, right, wrong):
    assert is_a(thing, "kitchen", right, wrong, {thing: {"is a": category}})


def test_check_says_which_sense_it_took_where_that_is_open():
    def notes(place, extra=""):
        text = f"places: {{{place}: }}\nobjects: {{type: mouse, in: {place}}}\n{extra}"
        return wits("check", write(text + f"\nagents: {{ann: {{in: {place}}}}}")).stderr

    assert 'scenario.yaml:2:17: note: "mouse" is taken for a kind of electronic' in notes("hallway")
    assert notes("office") == notes("hallway", "types: {mouse: {sense: animal}}") == ""


def with_ontology(*pairs):
    lines = [f":{lower} rdfs:subClassOf :{upper} ." for lower, upper in map(str.split, pairs)]
    head = (
        "@prefix : <http://example.org/#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    )
    wits("kb", "build", write("\n".join([head, *lines, ""]), "o.ttl"), "--out", "o.kb")


def holds(thing, category, status):
    return wits("kb", "isa", thing, category, "--kb", "o.kb", status=status).stdout


def test_a_class_is_merged_with_a_word_only_where_they_agree():
    with_ontology(
        *("Mushroom NamedPizza", "American NamedPizza", "NamedPizza Pizza", "Pizza Food"),
        *("Table WebPageElement", "WebPageElement CreativeWork", "CreativeWork Thing"),
        *("Role Abstraction", "Instrument Role", "Container Instrument"),
        *("Kettle KitchenAppliance", "Sofa DesignedFurniture", "Zorb Sofa", "Hammer StockItem"),
    )
    for thing, category in [
        ("texan", "food"),
        ("mushroom", "pizza"),
        ("table", "web page element"),
    ]:
        assert holds(thing, category, 1).startswith("no")
    assert holds("cup", "role", 1).startswith("no")
    for thing, category in [
        ("kettle", "kitchen appliance"),
        ("zorb", "seat"),
        ("hammer", "stock item"),
    ]:
        assert holds(thing, category, 0).startswith("yes")
    assert "named pizza" in wits("kb", "senses", "mushroom", "--kb", "o.kb").stdout


def test_conceptnets_sense_tags_are_honoured():
    tags = ["crane/n/opencyc/wading_bird", "table/n/opencyc/spreadsheet", "bed/n/wikt/en_2"]
    edges = "".join(f"/r/AtLocation\t/c/en/{tag}\t/c/en/zorb\t1\n" for tag in tags)
    wits("kb", "build", write(edges, "edges.csv"), "--out", "o.kb")
    listed = wits("kb", "place", "zorb", "--kb", "o.kb").stdout
    assert listed.count("\n") == 1 and "whooping crane" in listed


BUILDING = """
    world: {sees through: 1}
    places:
      hall: {type: hallway}
      a: {type: bedroom, doors: hall}
      b: {type: office, doors: hall}
      c: {type: bathroom, doors: hall}
      d: {type: kitchen, doors: hall}
    objects:
      - {type: bed, size: 2, in: a}
      - {type: desk, size: 2, in: b}
      - {type: bathtub, size: 2, in: c}
      - {type: stove, size: 2, in: d}
      - {type: box, size: 1, lid: closed, name: box, in: d}
      - {type: cinnamon, in: box}
    agents: {ann: {in: hall, tasks: [find: cinnamon]}}
"""


def entered(run):
    return [entry["place"] for entry in run.log("enter") if entry["place"] != "hall"]


def test_a_search_goes_by_what_shows_through_doors():
    assert entered(play(BUILDING)) == ["d"]
    assert len(entered(play(BUILDING, "--set", "agents.ann.searches by=nothing"))) > 1


def test_a_search_goes_by_which_rooms_lie_near_each_other():
    def first(wanted):
        run = play(f"""
            places:
              hall: {{type: hallway, area: [4, 0, 4, 4]}}
              east: {{type: bedroom, area: [8, 0, 4, 4], doors: hall, sign: true}}
              west: {{type: dining room, area: [0, 0, 4, 4], doors: hall, sign: true}}
              far_east: {{type: bathroom, area: [12, 0, 4, 4], doors: east}}
              far_west: {{type: kitchen, area: [0, 4, 4, 4], doors: west}}
            world: {{sees through: 1}}
            agents: {{ann: {{in: hall, tasks: [find: {wanted}]}}}}
        """)
        return entered(run)[0]

    assert (first("plunger"), first("dishwasher")) == ("east", "west")
