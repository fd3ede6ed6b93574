"""Small agents in each language, from the bodies of their classes."""

import os
import shutil
import subprocess
import textwrap
from pathlib import Path

from harness import BUILD, ROOT, play, wits, write


def python(name, body):
    code = textwrap.indent(textwrap.dedent(body), "    ")
    head = "import asyncio, os, time, wits\nfrom wits import schema"
    write(f"{head}\nclass A(wits.Agent):{code}\nwits.run(A)\n", name)
    return f"[python3, {name}]"


def javascript(name, body):
    if not Path("node_modules").exists():
        os.symlink(ROOT / "agents/node_modules", "node_modules")
    head = 'import { Act, Agent, contentOf, run } from "wits-agent";'
    write(f"{head}\nawait run(class extends Agent {{{body}}});", name)
    return f"[node, {name}]"


def c(name, body):
    main = "int main(void) { return wits_run(&(wits_agent_kind){.step = step}, NULL); }"
    step = "static void step(wits_agent *agent, void *state, const Wits__Percept *percept)"
    headers = "".join(f"#include <{h}.h>\n" for h in ("stdio", "stdlib", "string", "wits/agent"))
    write(f"{headers}{step} {{{body}}}\n{main}", f"{name}.c")
    folders = [f"-I{ROOT}/agents/sdk/c/include", f"-I{BUILD}/schemas", f"-Wl,-rpath,{BUILD}"]
    libraries = [f"-L{BUILD}", "-lwits-agent", "-lwits-schemas"]
    subprocess.run([shutil.which("cc"), f"{name}.c", "-o", name, *folders, *libraries], check=True)
    return f"[./{name}]"


def remarks(run):
    lines = wits("log", run.folder, "--all").stdout.splitlines()
    return [" ".join(line.replace("notes: ", "").split()) for line in lines if "notes: " in line]


def in_a_den(*options, ticks=40, status=0, **programs):
    entries = ", ".join(f"{name}: {{in: den, {keys}}}" for name, keys in programs.items())
    scenario = f"{{ticks: {ticks}, snapshots: 2, places: {{den: }}, agents: {{{entries}}}}}"
    return play(scenario, *options, status=status)
