"""The shape of the C sources."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A top-level folder uses only those before it.
ORDER = ["common", "scenario", "world", "broker", "agents", "analysis", "runner", "viewer", "cli"]
PRODUCT = [top for top in ORDER if top != "agents"]
PRODUCT += [f"agents/{part}" for part in ("builtin", "knowledge", "library", "minds", "sdk/c")]
SOURCES = {path: path.read_text() for top in PRODUCT for path in (ROOT / top).rglob("*.[ch]")}


def uses_between_top_folders():
    return {
        (path.relative_to(ROOT).parts[0], Path(name).parts[0])
        for path, text in SOURCES.items()
        for name in re.findall(r'#include "(.+)"', text)
        if ROOT / name in SOURCES
    }


def test_a_top_folder_uses_only_those_before_it():
    uses = uses_between_top_folders()
    assert {used for _, used in uses} == set(ORDER)
    assert [(user, used) for user, used in uses if ORDER.index(used) > ORDER.index(user)] == []


def test_the_world_the_broker_and_the_agents_know_nothing_of_each_other():
    apart = {"world", "broker", "agents"}
    assert [pair for pair in uses_between_top_folders() if len(apart & set(pair)) == 2] == []


def test_the_built_in_agents_files_are_in_layers():
    files = {p.name: t for p, t in SOURCES.items() if p.match("agents/builtin/*.c")}
    homes = {
        name: file
        for file, text in files.items()
        for name in re.findall(r"^(?!static|typedef)\w[^(;=\n]*?(\w+)\(", text, re.M)
    }
    uses = {
        file: {homes[word] for word in re.findall(r"\w+", text) if word in homes} - {file}
        for file, text in files.items()
    }
    assert sum(map(len, uses.values())) > 40
    graphlib.TopologicalSorter(uses).prepare()  # Raises on a cycle.


def test_the_command_line_is_small():
    assert (
        sum(text.count("\n") for path, text in SOURCES.items() if ROOT / "cli" in path.parents)
        < 4000
    )


def test_every_function_in_a_private_header_is_used_by_the_product():
    words = defaultdict(int)
    for text in SOURCES.values():
        for word in re.findall(r"\w+", text):
            words[word] += 1
    declared = {
        name
        for path, text in SOURCES.items()
        if path.suffix == ".h" and "include" not in path.relative_to(ROOT).parts
        for name in re.findall(
            r"^(?!typedef|static)\w[^(;#]*?(\w+)\((?!\d|\*)[^{};]*\);", text, re.M
        )
    }
    assert len(declared) > 500
    # Its declaration and its definition are two.
    assert {name for name in declared if words[name] <= 2} == set()
