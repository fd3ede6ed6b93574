#!/usr/bin/env python3
"""Writes wits/schema from schemas/wits, or with --check says whether it is in step.

Use protoc 3.21, as in Debian 12: its code loads in every later protobuf, and not the reverse.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCHEMAS = HERE.parents[2] / "schemas"
PACKAGE = HERE / "wits" / "schema"
PROTOC_VERSION = "libprotoc 3.21."
NOT_FOR_CLIENTS = {"control.proto", "journal.proto", "worker.proto"}
HEADER = "# Written by generate.py. Do not edit.\n# fmt: off\n# ruff: noqa\n# mypy: ignore-errors\n"


def compile_schemas() -> dict[str, str]:
    sources = sorted(p for p in SCHEMAS.glob("wits/*.proto") if p.name not in NOT_FOR_CLIENTS)
    with tempfile.TemporaryDirectory() as out:
        options = [f"--proto_path={SCHEMAS}", f"--python_out={out}", f"--pyi_out={out}"]
        subprocess.run(["protoc", *options, *sources], check=True)
        return {path.name: path.read_text() for path in sorted(Path(out, "wits").iterdir())}


def moved_into_package(code: str) -> str:
    code = code.replace("from wits import ", "from wits.schema import ")
    return re.sub(r"'wits\.(\w+_pb2)'", r"'wits.schema.\1'", code)


def index(compiled: dict[str, str]) -> str:
    lines = ['"""Every message, enum and constant of the protocol, as protobuf classes."""']
    for file, stub in compiled.items():
        if file.endswith(".pyi"):
            names = set(re.findall(r"^(?:class )?([A-Z]\w*)[(:]", stub, re.MULTILINE))
            lines.append(f"from wits.schema.{file.removesuffix('.pyi')} import (")
            lines += [f"    {name} as {name}," for name in sorted(names - {"DESCRIPTOR"})]
            lines.append(")")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    check = parser.parse_args().check
    try:
        version = subprocess.check_output(["protoc", "--version"], text=True).strip()
    except FileNotFoundError:
        version = "none"
    if not version.startswith(PROTOC_VERSION):
        sys.exit(f"this needs {PROTOC_VERSION}x (Debian 12's protobuf-compiler); found {version}")

    compiled = compile_schemas()
    wanted = {name: HEADER + moved_into_package(code) for name, code in compiled.items()}
    wanted["__init__.py"] = HEADER + index(compiled)
    found = {path.name: path.read_text() for path in PACKAGE.glob("*.py*")}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    if check and stale:
        sys.exit(
            f"out of step with schemas/: {', '.join(stale)}; run agents/sdk/python/generate.py"
        )
    for name in stale:
        if name in wanted:
            (PACKAGE / name).write_text(wanted[name])
        else:
            (PACKAGE / name).unlink()


if __name__ == "__main__":
    main()
