"""What can go wrong, and how a program ends when it does."""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

INTERRUPTED = 130


class WitsError(Exception):
    """The run cannot go on. The message says why."""


class ScenarioError(WitsError, ValueError):
    """The input was refused, and nothing has run. What is not known of it is None."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        found = re.fullmatch(r"(.+?):(\d+)(?::(\d+))?: (.*)", message, re.DOTALL)
        file, line, column, rest = found.groups() if found else (None, None, None, message)
        self.file: str | None = file
        self.line = int(line) if line else None
        self.column = int(column) if column else None
        parts = re.fullmatch(r"(.*?)(?:; (.*)| \((did you mean .*)\))?", rest, re.DOTALL)
        self.cause: str = parts[1] if parts else rest
        self.remedy: str | None = parts and (parts[2] or parts[3])


class RunFailed(WitsError):
    """A run began, and did not reach its end. `wits.load(error.folder)` opens what there is."""

    def __init__(self, message: str, folder: Path | None = None) -> None:
        super().__init__(message)
        self.folder = folder


class CodeFailed(WitsError):
    """An agent's or a world's own code raised the exception that is this one's cause."""

    def __init__(self, name: str, tick: int) -> None:
        super().__init__(f"{name} failed at tick {tick}:")

    def as_run_failure(self, folder: Path | None) -> RunFailed:
        cause = traceback.TracebackException.from_exception(self.__cause__ or self)
        where = (
            f" ({cause.stack[-1].filename}, line {cause.stack[-1].lineno})" if cause.stack else ""
        )
        return RunFailed(f"{self} {''.join(cause.format_exception_only()).strip()}{where}", folder)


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
