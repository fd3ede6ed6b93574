"""Follows each page of the manual as a reader would. docs/developing.md has the conventions."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import interfaces
import pytest
from command_page import helps, options_in
from harness import BUILD, PATIENCE_SECONDS, ROOT, Run, wits, write
from test_install import install
from test_install import pytestmark as needs_a_plain_build

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]

# What is not run here, and why. Commands are matched a line at a time.
COMMANDS_LEFT_OUT = {
    r"^\./dev (?!run)": "it builds, tests or measures the whole project",
    r"^sudo |^cmake --install": "it changes the machine; test_install.py uses a folder",
    r"^(pip|npm) install": "it downloads; tests/sdk installs both packages",
    r"--launcher slurm": "it needs a cluster; test_sweep.py runs it on one",
    r"seat=open|gdb |wits view |--view": "it waits for a person",
}
BLOCKS_LEFT_OUT = {
    ("docs/clusters.md", "sh"): "they need a cluster; test_launchers.py runs them on one",
    ("docs/stored-minds.md", "sql text"): "test_stored_minds.py runs them",
    ("docs/install.md", "cmake yaml"): "test_install.py uses them",
    ("docs/python.md", "python yaml"): "they need the SDK; tests/sdk runs them",
    ("README.md", "python"): "likewise",
    ("docs/notebooks.md", "python"): "likewise",
    ("docs/conversations.md", "python"): "likewise",
    ("docs/models.md", "python yaml"): "likewise",
    ("docs/thinking.md", "python"): "likewise",
    ("docs/training.md", "python"): "likewise",
    ("docs/javascript.md", "js ts yaml"): "likewise",
    ("docs/minds.md", "pycon python yaml"): "likewise",
    ("docs/why.md", "python"): "test_why_strangers.py runs it",
}
SUFFIXES = {"c": "c", "csv": "csv", "pddl": "pddl", "prolog": "pl", "yaml": "yaml"}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.S | re.M)


class Block(NamedTuple):
    language: str
    text: str
    lead: str  # The paragraph before it.


def blocks_of(page):
    parts = FENCE.split((ROOT / page).read_text())
    leads = [prose.strip().split("\n\n")[-1] for prose in parts[:-1:3]]
    return [Block(*each) for each in zip(parts[1::3], parts[2::3], leads, strict=True)]


def blocks(page, language):
    return [block.text for block in blocks_of(page) if block.language == language]


def is_left_out(page, language):
    return any(page == name and language in kinds.split() for name, kinds in BLOCKS_LEFT_OUT)


def run_commands(text):
    script = []
    for line in text.splitlines():
        if not any(re.search(pattern, line) for pattern in COMMANDS_LEFT_OUT):
            line = re.sub(r"^\./dev run", "wits run", line)
            script.append(re.sub(r"(.*)# exits (\d)$", r"s=0; \1 || s=$?; test $s = \2", line))
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", "\n".join(script)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, text + done.stdout
    return done.stdout


def check_excerpt(shown, printed):
    """A page may wrap a long line, so each of its lines need only be a part of one."""
    rest = "".join(f" {' '.join(line.split())} \n" for line in printed.splitlines())
    for line in filter(str.strip, shown.splitlines()):
        pattern = ".*?".join(map(re.escape, " ".join(line.split()).split("...")))
        found = re.search(f" {pattern}(?= )", rest)
        assert found, f"{line}\nis not in\n{printed}"
        rest = rest[found.end() :]


def check_json(text):
    """One value, or several one after another."""
    while text := text.strip():
        text = text[json.JSONDecoder().raw_decode(text)[1] :]


def check_rules(text):
    probe = "probe(X) :- type(X, cup). type(a, cup). goal(probe(a)).\n"
    wits("learn", write(text + probe, "case.pl"))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("installed"))
        return install("prefix")


@pytest.fixture
def reader(prefix, monkeypatch):
    """Has Wits installed, and a folder that also passes for the checkout."""
    [packages] = prefix.rglob("pkgconfig")
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(packages))
    monkeypatch.setenv("WITS", str(Path.cwd()))
    Path("build").symlink_to(BUILD)
    for name in ("agents", "configs"):
        Path(name).symlink_to(ROOT / name)
    shutil.copy(ROOT / "agents/examples/greeter.c", "agent.c")


@needs_a_plain_build
@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)])
def test_a_page_works_as_it_says(page, reader):
    printed, parts = None, []
    for language, text, lead in blocks_of(page):
        if is_left_out(page, language):
            continue
        names = re.findall(rf"`([\w-]+\.{SUFFIXES.get(language)})`", lead)
        if names:
            write(text, names[-1])
        elif language == "yaml":
            parts.append(str(write(text, f"part-{len(parts)}.yaml")))
        elif language == "sh":
            printed = run_commands(text)
        elif language == "text" and printed is not None:
            check_excerpt(text, printed)
        elif language == "prolog":
            check_rules(text)
        elif language == "json":
            check_json(text)
        else:
            assert language == "text", f"nothing checks this block:\n{text}"
    if parts:
        Run(write(json.dumps({"include": parts, "places": {"elsewhere": None}}), "parts.yaml"))


def test_every_exception_is_needed():
    lines = [line for page in PAGES for text in blocks(page, "sh") for line in text.splitlines()]
    for pattern in COMMANDS_LEFT_OUT:
        assert any(re.search(pattern, line) for line in lines), pattern
    for page, kinds in BLOCKS_LEFT_OUT:
        assert all(blocks(page, language) for language in kinds.split()), page


def prose_of(path):
    return FENCE.sub("", path.read_text())


def anchors_of(path):
    titles = re.findall(r"^#+ (.*)", prose_of(path), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(ROOT / page)):
        file, _, anchor = link.partition("#")
        yield ((ROOT / page).parent / file).resolve() if file else ROOT / page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_what_a_page_names_exists(page):
    for path, anchor in links_of(page):
        assert path.exists() and (not anchor or anchor in anchors_of(path)), f"{path}#{anchor}"
    text = (ROOT / page).read_text()
    folders = "agents|broker|cli|common|configs|schemas|tests|viewer|world"
    for path in re.findall(rf"[` ]((?:{folders})/[\w./-]*\w)[` ]", text):
        assert "NAME" in path or (ROOT / path).exists(), path
    # Also in running text, and in commands that are left out.
    commands = re.findall(r"`wits (\w+)([^`]*)`", prose_of(ROOT / page))
    commands += re.findall(r"\bwits (\w+)([^#|&;)\n]*)", "".join(blocks(page, "sh")))
    for name, rest in commands:
        if name != "COMMAND":
            used = re.findall(r" (--[\w-]+)", rest.split(" -- ")[0])
            assert set(used) <= set(options_in(helps()[name])), name + rest
    for name in re.findall(r"\./dev bench ([a-z]+)", text):
        assert (ROOT / f"tests/bench/{name}.py").exists()


def test_the_index_has_every_page():
    listed = {path for path, _ in links_of("docs/README.md")}
    assert {ROOT / page for page in PAGES if not page.endswith("README.md")} <= listed


def test_the_formats_have_the_versions_that_the_code_writes():
    files = {
        "scenario": "A scenario",
        "JOURNAL": "`journal`",
        "manifest": "`run.json`",
        "RESULT": "`result.json`",
        "MINDS": "`minds.sqlite`",
        "SEATS": "`seats.json`",
        "answers": "`report.html`",
        "SWEEP": "`sweep.json`",
        "KNOWLEDGE": "A knowledge base",
        "SAVED_GAME": "A saved game",
        "SAVED_MIND": "A saved mind",
        "allowed": "Allowed keys",
    }
    page = (ROOT / "docs/formats.md").read_text()
    for name, version in map(str.split, interfaces.format_versions()):
        assert f"| {files[name.removesuffix('_FORMAT_VERSION')]} | {version} |" in page
