#!/usr/bin/python3
"""Writes the reference in docs/commands.md from what the commands' --help says."""

import re
from functools import cache

from harness import ROOT, wits

PAGE = ROOT / "docs/commands.md"
MARK = "<!-- tests/system/command_page.py writes the rest from --help. -->\n"


@cache
def helps():
    listed = wits("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return {name: wits(name, "--help").stdout for name in re.findall(r"^  (\S+)", listed, re.M)}


def options_in(text):
    return re.findall(r"^  (--\S+)", text.split("\nOptions:\n")[1], re.M)


def row(name, meaning):
    return f"| `{name}` | {' '.join(meaning.split())} |".replace("*", r"\*")


def paragraph(text):
    """An indented one lists actions, and each may go on over further lines."""
    if not text.startswith("  "):
        return text
    actions = re.findall(r"^  (\S.*?)  +(.*(?:\n   .*)*)", text, re.M)
    return "\n".join(["| Action | Does |", "| --- | --- |", *(row(*each) for each in actions)])


def section(name, text, said_of_run):
    usage, *about = text.split("\n\nOptions:\n")[0].split("\n\n")
    options = re.findall(r"^  (--(?!help).*?)  +(.*)", text, re.M)
    shared = [f"`{option[0].split()[0]}`" for option in options if option in said_of_run]
    own = [row(*option) for option in options if option not in said_of_run]
    parts = [f"## wits {name}", f"`{usage.removeprefix('Usage: ')}`", *map(paragraph, about)]
    if own:
        parts.append("\n".join(["| Option | Meaning |", "| --- | --- |", *own]))
    if shared:
        parts.append(f"As for [`wits run`](#wits-run): {', '.join(shared)}.")
    if name == "run":
        said_of_run.update(options)
    return "\n\n".join(parts)


def page():
    said_of_run = set()
    sections = [section(name, text, said_of_run) for name, text in helps().items()]
    return PAGE.read_text().split(MARK)[0] + MARK + "\n" + "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
