"""The scenario's JSON Schema, the loader and the manual say the same."""

import json
import re
import runpy

import pytest
import yaml
from harness import CONFIGS, ROOT, shared, wits, write
from jsonschema import Draft7Validator

SCHEMA = json.loads((ROOT / "schemas/scenario.schema.json").read_text())
VALIDATOR = Draft7Validator(SCHEMA)
MAPS = {
    name: part
    for name, part in {"scenario": SCHEMA, **SCHEMA["definitions"]}.items()
    if "properties" in part
}
NONSENSE = "zzzzzzzzzzzz"
THEORY = {"rules": "odd(X) :- color(X, red)."}


def scenario(**keys):
    return {"places": {"den": None}, "objects": [{"type": "cup", "in": "den"}], **keys}


def agent(**keys):
    return scenario(agents={"ann": {"in": "den", **keys}})


def task(**keys):
    return agent(theory=THEORY, tasks=[keys])


def thing(**keys):
    return scenario(objects=[{"type": "cup", "in": "den", **keys}])


def network(**keys):
    return agent(count=9) | {"ties": {"friend": {"among": "ann", **keys}}}


# For each map: a scenario with some keys in such a map.
HOMES = {
    "scenario": lambda k: scenario(**k),
    "world": lambda k: scenario(world=k),
    "ranges": lambda k: scenario(world={"ranges": k}),
    "durations": lambda k: scenario(world={"durations": k}),
    "clock": lambda k: scenario(clock={"tick": "1 min", **k}),
    "place": lambda k: scenario(places={"den": {"grid": [2, 2], **k} if "neighbours" in k else k}),
    "door": lambda k: scenario(places={"den": None, "hall": {"doors": [{"to": "den", **k}]}}),
    "any": lambda k: agent(**{"in": {"any": "den", **k}}),
    "made": lambda k: scenario(events=[{"tick": 1, "appear": {"type": "cup", "in": "den", **k}}]),
    "change": lambda k: scenario(changes=[{"tick": 1, "set": {"seed": 2}, **k}]),
    "law": lambda k: scenario(laws={"loss": {"effects": [{"remove": "cup_1"}], **k}}),
    "network": lambda k: network(**k),
    "random": lambda k: network(random={"neighbours": 2, **k}),
    "ring": lambda k: network(**{"small world": {"neighbours": 2, **k}}),
    "hubs": lambda k: network(**{"scale free": {"links": 2, **k}}),
    "type": lambda k: scenario(types={"cup": k}),
    "object": lambda k: thing(**k),
    "state": lambda k: thing(states={"new": {"after": 1, "becomes": "new", **k}}),
    "feeling": lambda k: scenario(body=[{"feel": {"a": "b"}, **k}]),
    "agent": lambda k: agent(**k),
    "knowledge": lambda k: agent(knows=k),
    "model": lambda k: agent(llm={"model": "m", **k}),
    "theory": lambda k: agent(theory=THEORY | k),
    "revision": lambda k: task(revise=THEORY | k),
    "need": lambda k: agent(needs=[{"seek": {"a": "b"}, "by": "taste", **k}]),
    "reward": lambda k: agent(rewards=[{"gives": 1, **k}]),
    "reaction": lambda k: agent(reacts=[{"when": "type(X, cup)", "do": "look", **k}]),
    "habit": lambda k: (
        agent(routine=[{"from": "08:00", "until": "09:00", "do": "look", **k}])
        | {"clock": {"tick": "1 min"}}
    ),
    "request": lambda k: task(request="look", to="ann", **k),
    "provider": lambda k: task(request="look", to={"offers": "tea", **k}),
    "job": lambda k: task(do="look", **k),
    "lesson": lambda k: task(teach="odd(cup_1)", to="ann", **k),
    "play": lambda k: task(play="touch", **k),
    "errand": lambda k: task(**k),
    "step": lambda k: task(do=[{"get": "cup", **k} if "count" in k else k]),
    "action": lambda k: scenario(actions={"rub": k}),
    "effect": lambda k: scenario(actions={"rub": {"effects": [k]}}),
    "event": lambda k: scenario(events=[{"tick": 1, **k}]),
    "measure": lambda k: scenario(
        measures={"m": {"reported" if "as" in k else "count": "lesson", **k}}
    ),
}
# In these the first key is a verb, which decides what else may follow.
LED_BY_A_VERB = {"errand", "step"}


class EditorsLoader(yaml.CSafeLoader):
    """As in YAML 1.2, `on` and `no` are words."""


EditorsLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def faults(text):
    return [
        f"{list(fault.path)}: {fault.message}"
        for fault in VALIDATOR.iter_errors(yaml.load(text, EditorsLoader))
    ]


def refusal(document):
    """What the loader says of something that the schema refuses too."""
    assert not VALIDATOR.is_valid(document), document
    return wits("check", write(json.dumps(document)), status=2).stderr.strip()


def offered(document):
    return set(refusal(document).split("use one of: ")[1].split(";")[0].split(", "))


def found_in(part, keyword):
    """The parts that have the keyword, short of entering another map."""
    if "allOf" in part and keyword != "enum":  # That of true and false is explained otherwise.
        part = SCHEMA["definitions"][part["allOf"][0]["$ref"].split("/")[-1]]
    if keyword in part:
        yield part
    for inner in [*part.get("anyOf", []), *filter(None, [part.get("else")])]:
        yield from found_in(inner, keyword)


def test_the_schema_is_sound_and_describes_every_key():
    Draft7Validator.check_schema(SCHEMA)
    assert MAPS.keys() == HOMES.keys()
    for part in MAPS.values():
        assert all(key.get("description") for key in part["properties"].values())


@pytest.mark.parametrize("name", MAPS)
def test_the_loader_takes_the_schemas_keys_choices_and_ranges(name):
    within, keys = HOMES[name], MAPS[name]["properties"]
    if name not in LED_BY_A_VERB:
        assert offered(within({NONSENSE: 1})) == keys.keys()
    for key, value in keys.items():
        for part in found_in(value, "enum") if key != "wits" else []:
            assert offered(within({key: NONSENSE})) == {*map(str, part["enum"])} - {"None"}, key
        for part in found_in(value, "maximum"):
            said = re.search(r"number from (\S+) to ([^\s,]+)", refusal(within({key: 10**20})))
            assert [*map(float, said.groups())] == [part["minimum"], float(part["maximum"])], key


def verbs_on_any_of_a_type():
    """The `any` of `go` is a group of places."""
    keys = MAPS["step"]["properties"]
    verbs = sorted({verb for verb in keys if "definitions/any" in json.dumps(keys[verb])} - {"go"})
    assert "take" in verbs
    return verbs


def test_the_loader_takes_every_verb_of_the_schema():
    targets = {"ask": "cup", "fetch": "cup", "find": "cup", "get": "cup"}
    targets |= {"wait": 2, "visit": "den", "revise": THEORY, "achieve": "holding(Self, cup_1)"}
    seconds = {"give": {"to": "ann"}, "mail": {"topic": "news"}, "touch": {"with": "cup_1"}}
    seconds |= {"get": {"count": 2}}
    verbs = {verb for name in LED_BY_A_VERB for verb in MAPS[name]["properties"]}
    verbs -= {"in", "on", "to", "topic", "with", "along", "count"}
    tasks = [{verb: targets.get(verb, "cup_1"), **seconds.get(verb, {})} for verb in sorted(verbs)]
    tasks += [{"put": "cup_1", "in": "den"}, {"put": "cup_1", "on": "cup_1"}]
    tasks += [{verb: {"any": "cup"}, **seconds.get(verb, {})} for verb in verbs_on_any_of_a_type()]
    tasks += SCHEMA["definitions"]["task"]["else"]["examples"]
    text = json.dumps(agent(theory=THEORY, tasks=tasks))
    assert faults(text) == [] and "is sound" in wits("check", write(text)).stdout


def test_the_loader_knows_no_word_that_the_schema_lacks():
    source = "".join(path.read_text() for path in (ROOT / "scenario").glob("*.c"))
    lists = r"KEYS\((.*?)\)|node_get\(\w+, (\"[^\"]+\")\)|(?:verbs|routines|others)\[\] = \{(.*?)\}"
    lines = " ".join(map(" ".join, re.findall(lists, source, re.DOTALL)))
    words = set(re.findall(r'"([a-z][^"]*)"', lines))
    assert len(words) > 60
    assert words - set(re.findall(r'"([a-z ]+)"', json.dumps(SCHEMA))) == set()


def test_the_schema_and_the_manuals_tables_are_made_from_the_table_of_keys():
    made = runpy.run_path(str(ROOT / "scenario/generate.py"))["files"]()
    stale = [path.name for path, text in made.items() if path.read_text() != text]
    assert stale == [], "run ./dev generate"


def test_the_manual_shows_every_key():
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    maps = yaml.load((ROOT / "scenario/keys.yaml").read_text(), yaml.BaseLoader)
    meanings = {key["means"] for each in maps.values() for key in each["keys"].values()}
    assert len(meanings) > 150 and {each for each in meanings if each not in manual} == set()


def test_the_projects_scenarios_fit():
    paths = [p for p in CONFIGS.rglob("*.yaml") if p.parent.name != "knowledge"]
    paths += [*ROOT.glob("agents/starters/*/*.yaml"), *ROOT.glob("tests/unit/scenarios/*.yaml")]
    texts = [path.read_text() for path in paths]
    texts += re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text(), re.S)
    assert len(texts) > 20 and [fault for text in texts for fault in faults(text)] == []


def test_the_shared_scenarios_fit():
    paths = list(shared("cases/scenarios").glob("*.yaml"))
    assert paths and [fault for path in paths for fault in faults(path.read_text())] == []


@pytest.mark.parametrize(
    "document",
    [
        scenario(wits=2),
        scenario(mail="maybe"),
        scenario(deadline="never"),
        scenario(places=["den"]),
        scenario(places={"den": {"area": [0, 0, 5]}}),
        scenario(objects=[{"in": "den"}]),
        thing(count="many"),
        task(fetch=["cup", "mug"]),
        task(**{"for each": "type(X, cup)"}),
        task(teach="odd(cup_1)"),
    ],
    ids=lambda _: "",
)
def test_both_refuse_a_value_of_the_wrong_shape(document):
    assert "scenario.yaml:1:" in refusal(document)
