"""Makes the JSON Schema and the manual's tables of keys from keys.yaml."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parent.parent
Schema = dict[str, Any]
# The base loader leaves every value as text, so that `on` and `off` stay words.
MAPS: dict[str, Any] = yaml.load((ROOT / "scenario/keys.yaml").read_text(), yaml.BaseLoader)
TASKS = ["errand", "job", "lesson", "play", "request", "step"]
TEXT = ["string", "number", "boolean", "null"]
PARAMETER = r"^\$"
A_TIME = {"type": ["integer", "null", "string"], "pattern": r"^[0-9.]+ *[a-zA-Z]|^[0-9]+:"}
TABLE = re.compile(r"(<!-- keys: (\w+)(?: on ([a-z ]+))? -->\n)(?:\|.*\n)*")


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def numbers(least: int, most: int) -> Schema:
    items = {"type": ["number", "string"], "pattern": PARAMETER}
    return {"type": ["array", "null"], "items": items, "minItems": least, "maxItems": most}


def between(kind: str, least: float, most: float) -> Schema:
    return {"type": [kind, "null"], "minimum": least, "maximum": most}


def plain(text: str) -> Any:
    return json.loads(text) if re.fullmatch(r"-?[\d.]+|true|false", text) else text


def shape(kind: str, value: dict[str, Any]) -> Schema:
    """The schema for a kind of value, such as "list of ticks"."""
    if kind.startswith("map of "):
        inner = shape(kind.removeprefix("map of "), value)
        return {"type": ["object", "null"], "additionalProperties": inner}
    if kind.startswith("list of "):
        inner = shape(kind.removeprefix("list of "), value)
        return {"if": {"type": "array"}, "then": {"items": inner}, "else": inner}
    if " or " in kind:
        long, short = kind.split(" or ")
        return {"if": {"type": "object"}, "then": ref(long), "else": ref(short)}
    least, most = plain(value.get("min", "0")), plain(value.get("max", "0"))
    return {
        "anything": {},
        "any map": {"type": ["object", "null"]},
        "area": numbers(4, 4),
        "point": numbers(2, 3),
        "version": {"enum": [1, None]},
        "sides": numbers(2, 2),
        "choice": {"enum": [*map(plain, value.get("of", [])), None]},
        "whole": between("integer", least, most),
        "ticks": between("integer", *((least, most) if most else (1, 2**32 - 1))) | A_TIME,
        "number": between("number", least, most),
        "metres": between("number", least, 10**6),
        "delay": {"anyOf": [{"enum": ["freely", None]}, between("integer", 0, 2**32 - 1) | A_TIME]},
        "interval": {
            "anyOf": [{"enum": ["auto", "none", None]}, between("integer", 1, 10**12) | A_TIME]
        },
    }.get(kind, {"allOf": [ref(kind)]})


def or_parameter(plain_shape: Schema) -> Schema:
    return {"if": {"type": "string", "pattern": PARAMETER}, "else": plain_shape}


def map_schema(keys: dict[str, Any]) -> Schema:
    properties = {}
    for name, key in keys.items():
        value = key["value"]
        meaning = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", key["means"])
        if "otherwise" in value:
            meaning += f" The default is: {value['otherwise']}."
        properties[name] = {"description": meaning, **or_parameter(shape(value["is"], value))}
        if "default" in value:
            properties[name]["default"] = plain(value["default"])
    whole = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    required = [name for name, key in keys.items() if "required" in key["value"]]
    return whole | ({"required": required} if required else {})


def schema() -> Schema:
    maps = {name: map_schema(each["keys"]) for name, each in MAPS.items()}
    maps["errand"]["maxProperties"] = 1
    leading = [*MAPS["errand"]["keys"], "do", "for each", "in every", "teach", "play", "request"]
    maps["step"] |= {
        "type": ["object", "string"],
        "examples": ["look", "search"],
        "additionalProperties": {
            "description": "One of the scenario's own actions, and its target.",
            **shape("any or text", {}),
        },
        "propertyNames": {"not": {"enum": leading}},
        "maxProperties": 2,
    }
    # In an effect, a variable may stand for an object's value.
    maps["made"] = maps["object"] | {
        "properties": {
            name: each | {"if": {"type": "string", "pattern": f"{PARAMETER}|^[A-Z]"}}
            for name, each in maps["object"]["properties"].items()
        }
    }
    values = {
        "text": {"type": TEXT},
        "texts": {"type": [*TEXT, "array"], "items": ref("text")},
        "flag": {"enum": [True, False, "yes", "no", "on", "off", None]},
        "count": {"type": ["integer", "string", "null"], "minimum": 0, "pattern": "^[0-9]+ per ."},
        "deadline": {"anyOf": [between("number", 0.1, 86400), {"const": "none"}]},
        "sensations": shape("map of texts", {}),
        "responses": shape("map of sensations or texts", {}),
        "task": {
            "if": {"type": "object"},
            "then": {"anyOf": [*map(ref, TASKS)]},
            "else": {"type": "string", "examples": ["explore", "wander", "idle", "look", "search"]},
        },
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Wits scenario",
        "description": "A scenario in format 1, or a file that one includes. "
        "`wits check` also checks names, paths and rules.",
        **maps.pop("scenario"),
        "patternProperties": {"^x-": {"description": "Ignored, so that it can hold anchors."}},
        "definitions": values | maps,
    }


def default_of(value: dict[str, Any]) -> str:
    if "default" in value:
        return f"`{value['default']}`"
    return "required" if "required" in value else str(value.get("otherwise", ""))


def table(marker: re.Match[str]) -> str:
    """The keys of one map and topic. Those that mean the same share a row."""
    rows: dict[tuple[str, str], list[str]] = {}
    for name, key in MAPS[marker[2]]["keys"].items():
        if key["value"].get("topic") == marker[3]:
            rows.setdefault((default_of(key["value"]), key["means"]), []).append(f"`{name}`")
    lines = [["Key", "Default", "Meaning"], ["---"] * 3]
    lines += [[", ".join(names), *rest] for rest, names in rows.items()]
    if not any(default for default, _ in rows):
        lines = [line[::2] for line in lines]
    return marker[1] + "".join(f"| {' | '.join(line)} |\n".replace("|  |", "| |") for line in lines)


def files() -> dict[Path, str]:
    made = {page: TABLE.sub(table, page.read_text()) for page in ROOT.glob("docs/*.md")}
    return made | {ROOT / "schemas/scenario.schema.json": json.dumps(schema(), indent=2) + "\n"}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text)
