"""A process of language agents."""

import os
import sys
from collections.abc import Callable

from wits.errors import CodeFailed, WitsError, exit_on_failure
from wits.llm.agent import LanguageAgent
from wits.llm.server import SetupFault
from wits.running import serve, take_seats


def run(make_agent: Callable[[], LanguageAgent] = LanguageAgent) -> None:
    """As `wits.run`, for a program that `wits` starts."""
    try:
        with exit_on_failure():
            _serve(make_agent)
    except SystemExit as end:
        # Unloading the client is so slow that the broker would report a lost connection instead.
        sys.stderr.flush()
        os._exit(end.code if isinstance(end.code, int) else 1)


def _serve(make_agent: Callable[[], LanguageAgent]) -> None:
    link, host = take_seats(make_agent, None, None)
    try:
        serve({link: host})
    except CodeFailed as failure:
        if isinstance(failure.__cause__, SetupFault):  # A traceback would only hide the remedy.
            raise WitsError(f"{failure} {failure.__cause__}") from None
        raise
