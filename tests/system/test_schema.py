"""The scenario's JSON Schema, the loader and the manual say the same."""

import json
import re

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


# For each map: a scenario with some keys in such a map, and the sections that describe it.
HOMES = {
    "scenario": (lambda k: scenario(**k), "scenarios#Top level"),
    "world": (lambda k: scenario(world=k), "world#Settings"),
    "ranges": (lambda k: scenario(world={"ranges": k}), "world#Settings"),
    "durations": (lambda k: scenario(world={"durations": k}), "world#Settings"),
    "place": (lambda k: scenario(places={"den": k}), "scenarios#Places"),
    "type": (lambda k: scenario(types={"cup": k}), "scenarios#Objects and types"),
    "object": (lambda k: thing(**k), "scenarios#Objects and types"),
    "state": (
        lambda k: thing(states={"new": {"after": 1, "becomes": "new", **k}}),
        "sensations#Smart objects",
    ),
    "feeling": (lambda k: scenario(body=[{"feel": {"a": "b"}, **k}]), "sensations#Bodies"),
    "agent": (lambda k: agent(**k), "scenarios#Agents"),
    "knowledge": (lambda k: agent(knows=k), "scenarios#Agents"),
    "theory": (lambda k: agent(theory=THEORY | k), "teaching#Scenario keys"),
    "revision": (lambda k: task(revise=THEORY | k), "teaching#Scenario keys"),
    "need": (
        lambda k: agent(needs=[{"seek": {"a": "b"}, "by": "taste", **k}]),
        "sensations#Needs",
    ),
    "reward": (lambda k: agent(rewards=[{"gives": 1, **k}]), "python#Reinforcement learning"),
    "job": (lambda k: task(do="look", **k), "scenarios#Tasks"),
    "lesson": (lambda k: task(teach="odd(cup_1)", to="ann", **k), "teaching#Scenario keys"),
    "play": (lambda k: task(play="touch", **k), "sensations#Needs"),
    "errand": (lambda k: task(**k), "scenarios#Tasks"),
    "step": (lambda k: task(do=[k]), "scenarios#Tasks"),
    "action": (lambda k: scenario(actions={"rub": k}), "scenarios#Actions"),
    "effect": (lambda k: scenario(actions={"rub": {"effects": [k]}}), "scenarios#Actions"),
    "event": (lambda k: scenario(events=[{"tick": 1, **k}]), "scenarios#Events scenarios#Actions"),
    "measure": (
        lambda k: scenario(measures={"m": {"count": "lesson", **k}}),
        "experiments#Measures",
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


def sections(name):
    for page, title in re.findall(r"(\w+)#(.+?)(?= \w+#|$)", HOMES[name][1]):
        text = (ROOT / f"docs/{page}.md").read_text()
        yield text.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_the_schema_is_sound_and_describes_every_key():
    Draft7Validator.check_schema(SCHEMA)
    assert MAPS.keys() == HOMES.keys()
    for part in MAPS.values():
        assert all(key.get("description") for key in part["properties"].values())


@pytest.mark.parametrize("name", MAPS)
def test_the_loader_takes_the_schemas_keys_choices_and_ranges(name):
    within, keys = HOMES[name][0], MAPS[name]["properties"]
    if name not in LED_BY_A_VERB:
        assert offered(within({NONSENSE: 1})) == keys.keys()
    for key, value in keys.items():
        for part in found_in(value, "enum") if key != "wits" else []:
            assert offered(within({key: NONSENSE})) == {*map(str, part["enum"])} - {"None"}, key
        for part in found_in(value, "maximum"):
            said = re.search(r"number from (\S+) to ([^\s,]+)", refusal(within({key: 10**20})))
            assert [*map(float, said.groups())] == [part["minimum"], float(part["maximum"])], key


def test_the_loader_takes_every_verb_of_the_schema():
    targets = {"ask": "cup", "fetch": "cup", "find": "cup", "get": "cup"}
    targets |= {"wait": 2, "visit": "den", "revise": THEORY}
    seconds = {"give": {"to": "ann"}, "mail": {"topic": "news"}, "touch": {"with": "cup_1"}}
    verbs = {verb for name in LED_BY_A_VERB for verb in MAPS[name]["properties"]}
    verbs -= {"in", "on", "to", "topic", "with"}
    tasks = [{verb: targets.get(verb, "cup_1"), **seconds.get(verb, {})} for verb in sorted(verbs)]
    tasks += [{"put": "cup_1", "in": "den"}, {"put": "cup_1", "on": "cup_1"}]
    tasks += SCHEMA["definitions"]["task"]["else"]["examples"]
    text = json.dumps(agent(theory=THEORY, tasks=tasks))
    assert faults(text) == [] and "is sound" in wits("check", write(text)).stdout


def test_the_loader_knows_no_word_that_the_schema_lacks():
    source = "".join(path.read_text() for path in (ROOT / "scenario").glob("*.c"))
    lists = r"KEYS\((.*?)\)|node_get\(\w+, (\"[^\"]+\")\)|(?:verbs|routines|others)\[\] = \{(.*?)\}"
    lines = " ".join(map(" ".join, re.findall(lists, source, re.DOTALL)))
    words = set(re.findall(r'"([^"]+)"', lines))
    assert len(words) > 100
    assert words - set(re.findall(r'"([a-z ]+)"', json.dumps(SCHEMA))) == set()


@pytest.mark.parametrize("name", MAPS)
def test_the_manual_has_every_key_of_the_schema(name):
    text = "".join(sections(name))
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    missing = [k for k in MAPS[name]["properties"] if not re.search(rf"\b{k}(`|:|\.)", code)]
    assert missing == []


def test_the_manuals_tables_have_only_the_schemas_keys_and_defaults():
    described = {}
    for name in MAPS:
        for section in sections(name):
            described.setdefault(section, {}).update(MAPS[name]["properties"])
    checked = 0
    for section, keys in described.items():
        for header, rows in re.findall(
            r"^(\| (?:Key|Task|Step).*)\n.*\n((?:\|.*\n)+)", section, re.M
        ):
            if header.startswith("| Key of an agent"):
                keys = keys | MAPS["agent"]["properties"]
            elif header.startswith("| Key | Meaning") and "states" in rows:
                keys = keys | MAPS["object"]["properties"]
            elif header.startswith(("| Task", "| Step")):
                keys = keys | dict.fromkeys(SCHEMA["definitions"]["task"]["else"]["examples"], {})
                for name in ("errand", "lesson", "play"):
                    keys = keys | MAPS[name]["properties"]
            for row in rows.splitlines():
                first, second = (cell.strip() for cell in row.split("|")[1:3])
                for key in re.findall(r"`(?:knows\.)?([a-z][a-z ]*)[`:]", first.split(", or ")[0]):
                    assert key in keys, row
                    if "| Default |" in header and "default" in keys[key] and second:
                        assert yaml.safe_load(second.strip("`")) == keys[key]["default"], row
                    checked += 1
    assert checked > 100


def test_the_manuals_settings_of_the_world_are_the_schemas_defaults():
    def defaults(name):
        keys = MAPS[name]["properties"]
        return {key: keys[key]["default"] for key in keys if "default" in keys[key]}

    [section] = sections("world")
    shown = yaml.safe_load(re.search(r"```yaml\n(.*?)```", section, re.DOTALL)[1])["world"]
    inner = {name: defaults(name) for name in ("ranges", "durations")}
    assert shown | {"trust save": False} == defaults("world") | inner | {
        "deadline": defaults("scenario")["deadline"]
    }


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
