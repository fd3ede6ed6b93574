"""The program that an agent's `llm` implies."""

from wits.errors import CodeFailed, WitsError, exit_on_failure
from wits.llm import LanguageAgent, SetupFault
from wits.running import serve, take_seats

with exit_on_failure():
    try:
        link, host = take_seats(LanguageAgent, None, None)
        serve({link: host})
    except CodeFailed as failure:
        if isinstance(failure.__cause__, SetupFault):  # A traceback would only hide the remedy.
            raise WitsError(f"{failure} {failure.__cause__}") from None
        raise
