"""The shape of the C sources."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRODUCT = ("agents/builtin", "agents/library", "agents/minds", "agents/sdk/c")
PRODUCT += ("broker", "cli", "common", "viewer", "world")
SOURCES = {path: path.read_text() for top in PRODUCT for path in (ROOT / top).rglob("*.[ch]")}


def test_no_folders_include_each_other_in_a_cycle():
    needs = defaultdict(set)
    for path, text in SOURCES.items():
        for name in re.findall(r'#include "(.+)"', text):
            if ROOT / name in SOURCES and (ROOT / name).parent != path.parent:
                needs[path.parent].add((ROOT / name).parent)
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order[0] == ROOT / "common"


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
