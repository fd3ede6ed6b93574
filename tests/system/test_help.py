"""Help, and what is made from it: the man page, the manual's page and bash completion."""

import re
import subprocess
from pathlib import Path

import pytest
from command_page import PAGE, helps, options_in, page
from harness import BUILD, ROOT, WITS, wits


def completions(line):
    script = """
        source "$1"; shift
        COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        "$(complete -p wits | sed 's/.*-F //; s/ .*//')" "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[*]}"
    """
    words = [ROOT / "packaging/completion.bash", WITS, *line.split(" ")]
    return subprocess.check_output(["bash", "-c", script, "-", *words], text=True).split()


def test_every_command_is_listed_and_has_an_example_that_uses_its_own_options():
    sources = "".join(path.read_text() for path in (ROOT / "cli/commands").glob("*.c"))
    assert helps().keys() == set(re.findall(r"^const command (\w+)_command", sources, re.M))
    assert "\nExample:\n  wits " in wits("--help").stdout
    for name, text in helps().items():
        example = text.split("\nExample:\n")[1]
        assert f"wits {name} " in example
        assert set(re.findall(r"--\w[\w-]*", example)) <= set(options_in(text))


def test_every_subcommand_has_an_example_of_its_own():
    pairs = [
        (name, word) for name in helps() if name != "examples" for word in completions(f"{name} ")
    ]
    assert {("kb", "build"), ("kb", "classify"), ("import", "rooms")} <= set(pairs)
    for name, word in pairs:
        assert f"wits {name} {word}" in wits(name, word, "--help").stdout.split("\nExample:\n")[1]


def test_help_is_asked_for_in_any_usual_way():
    assert wits("help", "run").stdout == wits("run", "-h").stdout == helps()["run"]
    assert wits("help").stdout == wits("-h").stdout == wits(status=2).stderr
    assert 'did you mean "run"' in wits("help", "rnu", status=2).stderr


def test_the_version_is_the_same_everywhere():
    version = re.fullmatch(r"wits (\d+\.\d+\.\d+)\n", wits("--version").stdout)[1]
    for file in ("agents/sdk/python/pyproject.toml", "agents/sdk/js/package.json"):
        assert f'"{version}"' in (ROOT / file).read_text()
    assert f"Version: {version}\n" in (BUILD / "packaging/wits.pc").read_text()


def test_the_man_page_has_every_word_of_the_help():
    subprocess.run(["sh", ROOT / "packaging/man-page.sh", WITS, "wits.1"], check=True)
    groff = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", Path("wits.1")]
    shown = subprocess.run(groff, capture_output=True, text=True, check=True)
    assert shown.stderr == ""
    for text in helps().values():
        words = re.sub(r"^(Usage|Options):|`", "", text, flags=re.M).split()
        assert " ".join(words) in " ".join(shown.stdout.split())


def test_the_manuals_page_is_the_help():
    assert PAGE.read_text() == page(), "run tests/system/command_page.py"
    for name, text in helps().items():
        assert f"[`{name}`](#wits-{name})" in PAGE.read_text()
        section = PAGE.read_text().split(f"\n## wits {name}\n")[1].split("\n## ")[0]
        assert set(options_in(text)) <= {"--help", *re.findall(r"`(--[\w-]+)", section)}


def test_completion_offers_every_command_and_option():
    assert set(completions("")) == {*helps(), "help", "--help", "--version"}
    for name, text in helps().items():
        assert completions(f"{name} -") == options_in(text)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sw", ["sweep"]),
        ("help sw", ["sweep"]),
        ("run x.yaml --se", ["--seed", "--set"]),
        ("kb s", ["senses", "sources"]),
        ("examples of", ["office"]),
        ("run ", []),
        ("conform -- python3 -", []),
        ("nonsense -", []),
    ],
)
def test_completion_fits_the_place_or_leaves_it_to_files(line, offered):
    assert completions(line) == offered
