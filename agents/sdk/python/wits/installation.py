"""Where the `wits` command and its libraries are: at $WITS, or else in the wheel, or on PATH."""

import os
import shutil
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from wits.errors import WitsError

# Only the wheel has this folder. The SDK alone does not.
_WHEEL = Path(__file__).resolve().parents[1] / "wits_command"


def _wheels_command() -> str | None:
    program = shutil.which(str(_WHEEL / "bin/wits"))
    if program and _WHEEL.parent == Path(sysconfig.get_path("platlib")).resolve():
        # The script that pip wrote also gives a scenario's programs this environment's Python.
        return shutil.which("wits", path=sysconfig.get_path("scripts")) or program
    return program


def _find_command() -> str | None:
    if named := os.environ.get("WITS"):
        return shutil.which(named)
    return _wheels_command() or shutil.which("wits")


def _library_folders(program: Path) -> Iterator[Path]:
    """Those of a build, of the wheel whose script this is, and of a prefix."""
    prefix = program.parent.parent
    yield program.parent
    yield from sorted(prefix.glob("lib*/python*/*-packages/wits_command/lib"))
    yield from (prefix / "lib", prefix / "lib64")


def command() -> str:
    if found := _find_command():
        return os.path.abspath(found)
    if named := os.environ.get("WITS"):
        raise WitsError(
            f"cannot find the wits command at {named}; set WITS to its path, or unset it"
        )
    raise WitsError(
        "cannot find the wits command; install the wheel, put the command on PATH,"
        " or set WITS to its path"
    )


def library(name: str) -> str:
    """For ctypes. It is the bare name if the command has no such library beside it."""
    if found := _find_command():
        for folder in _library_folders(Path(found).resolve()):
            if (folder / name).exists():
                return str(folder / name)
    return name
