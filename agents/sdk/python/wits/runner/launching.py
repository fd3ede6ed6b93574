"""Takes a run to its end, by `wits run`, `wits resume` or `wits fork`."""

import contextlib
import itertools
import json
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from wits.errors import CodeFailed, RunFailed, WitsError
from wits.runner.casting import Cast, play_seats, wait_for_seats
from wits.runner.command import NO_SOURCE, Command
from wits.runner.source import Source

PATIENCE_SECONDS = 5
FAILED_ENDINGS = ("failed", "interrupted")


@contextlib.contextmanager
def new_folder(out: str | os.PathLike[str] | None, name: str) -> Iterator[Path]:
    """By default the next free one under runs/, which is given back if it is left empty."""
    if out is not None:
        yield Path(out).absolute()
        return
    Path("runs").mkdir(exist_ok=True)
    for number in itertools.count(1):
        folder = Path("runs", f"{name}-{number}").absolute()
        with contextlib.suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            break
    try:
        yield folder
    finally:
        with contextlib.suppress(OSError):
            folder.rmdir()


def launch(words: Sequence[str], folder: Path, cast: Cast, source: Source = NO_SOURCE) -> None:
    with Command([*words, "--json"], source) as command:
        try:
            if offer := wait_for_seats(command, folder) if cast else None:
                play_seats(offer, cast)
        except CodeFailed as failure:
            raise failure.as_run_failure(folder) from failure.__cause__
        except WitsError as error:  # The launcher knows more, and says so as it ends.
            command.ends_within(PATIENCE_SECONDS)
            raise RunFailed(f"{error}\n{command.complaints()}".strip(), folder) from None
        command.ends_within(None)
        command.check_input()
        result, complaints = json.loads(command.read("stdout") or "null"), command.complaints()
    has_failed = not result or result["ending"] in FAILED_ENDINGS
    if has_failed or (command.status and all(each["met"] for each in result["expectations"])):
        raise RunFailed(complaints, folder)
    for line in complaints.splitlines():
        if not line.startswith("The run had finished") and not line.endswith("run is resumed"):
            warnings.warn(line, stacklevel=3)
