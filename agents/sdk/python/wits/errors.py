"""What can go wrong, and how a program ends when it does."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130


class WitsError(Exception):
    """The run cannot go on. The message says why."""


class CodeFailed(WitsError):
    """An agent's or a world's own code raised the exception that is this one's cause."""

    def __init__(self, name: str, tick: int) -> None:
        super().__init__(f"{name} failed at tick {tick}:")


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        yield
    except WitsError as error:
        sys.stdout.flush()
        print(error, file=sys.stderr)
        if isinstance(error, CodeFailed) and error.__cause__:
            traceback.print_exception(error.__cause__)
        raise SystemExit(1) from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
