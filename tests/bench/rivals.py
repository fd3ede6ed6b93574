"""Runs the programs in peers/, in an environment of their own that is made on first use."""

import functools
import shutil
import sys
import tempfile
from pathlib import Path

from measure import BUILD, output_of

PEERS = Path(__file__).resolve().parent / "peers"


@functools.cache
def peers_python() -> Path:
    folder = BUILD / "peers"
    if not (folder / "bin/pip").exists():
        print(f"Installing the peers from PyPI into {folder}", file=sys.stderr)
        output_of(sys.executable, "-m", "venv", folder)
    output_of(folder / "bin/pip", "install", "--quiet", "-r", PEERS / "requirements.txt")
    return folder / "bin/python"


def run_peer(name: str, *arguments: object) -> str:
    """The last line that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        # Or osBrain would keep its sockets in the home folder.
        python = ["env", f"XDG_RUNTIME_DIR={folder}", peers_python()]
        return output_of(*python, PEERS / f"{name}.py", *arguments).splitlines()[-1]


@functools.cache
def compiled_peer(name: str) -> Path:
    """A crate in peers/. It is built in a copy, so that the checkout stays clean."""
    folder = BUILD / name
    shutil.copytree(PEERS / name, folder, dirs_exist_ok=True)
    output_of("cargo", "build", "--quiet", "--release", "--manifest-path", folder / "Cargo.toml")
    return folder / "target/release" / f"{name}-field"
