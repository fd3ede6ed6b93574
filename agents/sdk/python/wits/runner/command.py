"""Starts the `wits` command, and sees that nothing of it outlives this process."""

import os
import select
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from wits import installation
from wits.errors import ScenarioError, WitsError
from wits.runner.source import Source

BAD_INPUT = 2
NO_SOURCE = Source("scenario")

# A shell stays beside the command, and prints its exit status. It ends the command and removes the
# folder on a line from us, or when our end of its pipe closes because we died.
KEEPER = """
{ "$@" <"$0/stdin" >"$0/stdout" 2>"$0/stderr" & trap '' TERM PIPE; wait $!; echo $?; } &
trap '' TERM
exec >/dev/null
read -r _
kill -TERM 0
wait
rm -rf "$0"
"""


def refusal(stderr: str, source: Source) -> ScenarioError:
    """Warnings come first, and the fault last."""
    return ScenarioError(source.explained(stderr.strip().rpartition("\n")[2]))


def output_of(*words: str | os.PathLike[str], source: Source = NO_SOURCE) -> str:
    """For a command that only reads."""
    done = subprocess.run(
        [installation.command(), *words],
        input=source.text,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == BAD_INPUT:
        raise refusal(done.stderr, source)
    if done.returncode != 0:
        raise WitsError(source.explained(done.stderr) or done.stdout.strip())
    return done.stdout


def _dismiss(keeper: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:  # A forked child that exits must not end its parent's run.
        keeper.communicate(b"\n")


class Command:
    """One that starts processes. Closing it interrupts it, and waits until they have gone."""

    def __init__(
        self, words: Sequence[str], source: Source = NO_SOURCE, scratch: Path | None = None
    ) -> None:
        program = installation.command()
        self.source = source
        self.status: int | None = None
        self.scratch = scratch or Path(tempfile.mkdtemp(prefix="wits-"))
        (self.scratch / "stdin").write_text(source.text, encoding="utf-8")
        (self.scratch / "stderr").touch()
        self._keeper = subprocess.Popen(
            ["/bin/sh", "-c", KEEPER, self.scratch, program, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for Python.
        )
        self.close = weakref.finalize(self, _dismiss, self._keeper, os.getpid())

    def ends_within(self, seconds: float | None) -> bool:
        assert self._keeper.stdout
        output = select.poll()
        output.register(self._keeper.stdout, select.POLLIN)
        if self.status is None and output.poll(seconds and seconds * 1000):
            self.status = int(self._keeper.stdout.readline() or 1)
        return self.status is not None

    def read(self, stream: str) -> str:
        return (self.scratch / stream).read_text(encoding="utf-8", errors="replace")

    def complaints(self) -> str:
        """Without the offers of open seats, which hold tokens."""
        lines = self.read("stderr").splitlines()
        kept = (line for line in lines if not line.startswith(("# The run waits", "WITS_")))
        return self.source.explained("\n".join(kept))

    def check_input(self) -> None:
        if self.status == BAD_INPUT:
            raise refusal(self.read("stderr"), self.source)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
