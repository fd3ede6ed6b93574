"""Starts the `wits` command, and sees that nothing of it outlives this process."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wits.errors import WitsError

POLL_SECONDS = 0.002
PATIENCE_SECONDS = 5

# A run with an open seat would wait for ever, so a shell stays beside it. The shell ends the run
# and removes the folder on a line from us, or when our end of its pipe closes because we died.
KEEPER = """
"$@" 2>"$0/stderr" &
exec >/dev/null 2>&1
read -r _
kill $!
wait
rm -rf "$0"
"""


def find_wits() -> str:
    if found := shutil.which(os.environ.get("WITS") or "wits"):
        return os.path.abspath(found)
    raise WitsError("cannot find the wits command; put it on PATH, or set WITS to its path")


def output_of(command: Sequence[str]) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise WitsError(done.stderr.strip() or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def _dismiss(keeper: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:  # A forked child that exits must not end its parent's run.
        keeper.communicate(b"\n")


class LaunchedRun:
    """`wits run`, into `out` or else into a temporary folder."""

    def __init__(self, command: Sequence[str], out: str | os.PathLike[str] | None) -> None:
        if out and Path(out, "seats.json").exists():
            raise WitsError(f"{out} holds another run; name a new folder")
        scratch = Path(tempfile.mkdtemp(prefix="wits-env-"))
        self._stderr = scratch / "stderr"
        self._folder = Path(out or scratch / "run").absolute()
        self._keeper = subprocess.Popen(
            ["sh", "-c", KEEPER, scratch, *command, "--out", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the trainer.
        )
        self.close = weakref.finalize(self, _dismiss, self._keeper, os.getpid())

    def _ends_within(self, seconds: float) -> bool:
        """Only the run holds the other end of the keeper's stdout."""
        assert self._keeper.stdout
        output = select.poll()
        output.register(self._keeper.stdout, select.POLLHUP)
        return bool(output.poll(seconds * 1000))

    def wait_for_seats(self) -> Any:
        """The contents of seats.json."""
        while not self._ends_within(POLL_SECONDS):
            with contextlib.suppress(FileNotFoundError):
                return json.loads((self._folder / "seats.json").read_text(encoding="utf-8"))
        raise WitsError("the run did not start")

    def explain(self, error: WitsError) -> WitsError:
        """Adds the launcher's own account, which it gives as it ends."""
        self._ends_within(PATIENCE_SECONDS)
        said = self._stderr.read_text(encoding="utf-8", errors="replace")
        return WitsError(f"{error}\n{said}".strip())
