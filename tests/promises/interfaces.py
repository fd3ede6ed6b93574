"""Lists a checkout's public interfaces, a line for each thing that a program could rely on. A later
release keeps its promise if it has all the lines of an earlier one."""

import inspect
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build"))
HEADERS = [ROOT / "agents/sdk/c/include/wits/agent.h", ROOT / "agents/library/include/wits/minds.h"]
PRIVATE_SCHEMAS = {"control.proto", "worker.proto"}
PYTHON_MODULES = ["wits", "wits.minds", "wits.world", "wits.pettingzoo"]


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def commands() -> Iterator[str]:
    for name in re.findall(r"^  (\w+) +[A-Z]", output_of(BUILD / "wits", "--help"), re.MULTILINE):
        text = output_of(BUILD / "wits", name, "--help")
        for option, value in re.findall(r"^  (--[\w-]+)( [A-Z])?", text, re.MULTILINE):
            yield f"wits {name} {option}{' VALUE' if value else ''}"


def messages() -> Iterator[str]:
    schemas = [p for p in sorted(ROOT.glob("schemas/wits/*")) if p.name not in PRIVATE_SCHEMAS]
    with tempfile.NamedTemporaryFile() as out:
        output_of("protoc", f"-I{ROOT / 'schemas'}", f"--descriptor_set_out={out.name}", *schemas)
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read()).file
    for file in files:
        for enum in file.enum_type:
            yield from (f"{file.name} {enum.name}.{v.name} = {v.number}" for v in enum.value)
        for message in file.message_type:
            for field in message.field:
                kind = field.type_name or field.Type.Name(field.type)
                many = "repeated " * (field.label == field.LABEL_REPEATED)
                yield f"{file.name} {message.name}.{field.name} = {field.number}: {many}{kind}"


def c_functions() -> Iterator[str]:
    """As the compiler spells them, without the names of parameters."""
    for header in HEADERS:
        with tempfile.NamedTemporaryFile("r") as out:
            options = ["-fsyntax-only", "-w", f"-I{BUILD / 'schemas'}", "-aux-info", out.name]
            output_of("gcc", *options, "-x", "c", header)
            lines = [line for line in out if str(header) in line]
        yield from (line.split("*/ extern ")[1].strip() for line in lines)


def python_members(path: str, value: Any) -> Iterator[str]:
    yield path
    if inspect.isfunction(value):
        for index, parameter in enumerate(inspect.signature(value).parameters.values()):
            place = "" if parameter.kind == parameter.KEYWORD_ONLY else f" at {index}"
            yield f"{path}({parameter.name}){place}"
    if inspect.isclass(value):
        for name, member in sorted(vars(value).items()):
            if name == "__init__" or not name.startswith("_"):
                yield from python_members(f"{path}.{name}", member)


def python_names() -> Iterator[str]:
    for name in PYTHON_MODULES:
        module = __import__(name, fromlist=["__all__"])
        for member in sorted(module.__all__):
            yield from python_members(f"{name}.{member}", getattr(module, member))


def javascript_names() -> Iterator[str]:
    script = """
        const sdk = await import(process.argv[1]);
        for (const [name, value] of Object.entries(sdk))
          for (const member of ["", ...Object.getOwnPropertyNames(value?.prototype ?? {})])
            console.log(member ? `${name}.${member}` : name);
    """
    index = ROOT / "agents/sdk/js/dist/index.js"
    yield from output_of("node", "--input-type=module", "-e", script, index).splitlines()


def routes() -> Iterator[str]:
    table = (ROOT / "viewer/server/routes.c").read_text()
    for method, name, parameters in re.findall(r'{"(GET|POST)", "(\w+)", WORDS\((.*?)\)', table):
        yield f"{method} {name}"
        yield from (f"{method} {name}?{each}" for each in re.findall(r'"(\w+)"', parameters))


def format_versions() -> Iterator[str]:
    """Of what is stored. Each version that the code writes must be among some release's files."""
    for folder in (
        "agents/knowledge",
        "agents/library",
        "analysis",
        "broker",
        "common",
        "runner",
        "scenario",
        "viewer",
    ):
        for path in sorted((ROOT / folder).rglob("*.[ch]")):
            for name, version in re.findall(r"\b(\w*FORMAT_VERSION) = (\d+)", path.read_text()):
                yield f"{name if name != 'FORMAT_VERSION' else path.stem} {version}"


LISTS = {
    "commands": commands,
    "messages": messages,
    "routes": routes,
    "c": c_functions,
    "python": python_names,
    "javascript": javascript_names,
}
