"""The cost of a day at an inn of 1,000 people, beside that of configs/inn.yaml itself.

The big inn has a wing like the small one for every eight people, with no way between them."""

import argparse
import json
import re
import resource
import tempfile
from pathlib import Path
from typing import Any

import yaml
from measure import ROOT, WITS, output_of, report

PEOPLE_IN_A_WING, WING_WIDTH = 8, 30
SERVICE = r'(?<="offers": \[")\w+|(?<="offers": ")\w+'


def wing(inn: dict[str, Any], number: int) -> dict[str, Any]:
    """The inn's places, things, people, laws and services, with this number after each name."""
    names = [*inn["places"], *inn["agents"], *inn["laws"], "trapdoor"]
    names += [thing["name"] for thing in inn["objects"] if "name" in thing]
    text = json.dumps({key: inn[key] for key in ("places", "objects", "laws", "events", "agents")})
    named = rf'(?<!"type": ")(?<!"any": ")\b({"|".join(names)})\b(?! bed)'
    part: dict[str, Any] = json.loads(re.sub(f"{named}|{SERVICE}", rf"\g<0>_w{number}", text))
    for name, place in part["places"].items():
        place["area"][0] += number * WING_WIDTH
        place.setdefault("type", name.rsplit("_", 1)[0])
    for agent in part["agents"].values():
        if "places" in agent["knows"]:
            agent["knows"]["places"] = list(part["places"])
    return part


def day_at(people: int) -> dict[str, Any]:
    # To PyYAML a bare `on` is true.
    inn = yaml.safe_load((ROOT / "configs/inn.yaml").read_text().replace(" on:", ' "on":'))
    inn["events"] = [{**event, "tick": "4 h"} for event in inn["events"]]
    wings = [wing(inn, number) for number in range(people // PEOPLE_IN_A_WING)]
    for key in "places", "laws", "agents":
        inn[key] = {name: entry for part in wings for name, entry in part[key].items()}
    for key in "objects", "events":
        inn[key] = [entry for part in wings for entry in part[key]]
    del inn["templates"], inn["expect"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "inn.yaml")
        path.write_text(json.dumps({**inn, "ticks": "1 day"}))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = json.loads(output_of(WITS, "run", path, "--json", f"--out={folder}/run"))
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return {
        **{key: result[key] for key in ("agents", "ticks", "agent_steps", "measures")},
        "seconds": round(result["startup_seconds"] + result["run_seconds"], 2),
        "processor seconds": round(seconds, 2),
        "microseconds per agent and tick": round(
            seconds * 1e6 / result["agents"] / result["ticks"], 1
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=1000)
    people = parser.parse_args().people
    report({"one wing": day_at(PEOPLE_IN_A_WING), "whole": day_at(people)})


if __name__ == "__main__":
    main()
