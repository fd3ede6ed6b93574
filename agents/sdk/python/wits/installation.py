"""Where the `wits` command and its libraries are."""

import os
import shutil
from pathlib import Path

from wits.errors import WitsError


def command() -> str:
    if found := shutil.which(os.environ.get("WITS") or "wits"):
        return os.path.abspath(found)
    raise WitsError("cannot find the wits command; put it on PATH, or set WITS to its path")


def library(name: str) -> str:
    """For ctypes. It is the bare name if the command has no such library beside it."""
    if found := shutil.which(os.environ.get("WITS") or "wits"):
        folder = Path(found).resolve().parent
        for place in (folder, folder.parent / "lib", folder.parent / "lib64"):
            if (place / name).exists():
                return str(place / name)
    return name
