"""The SDK's shell: it carries frames between the broker and the host."""

import sys
from collections.abc import Callable, Iterable

from wits.agent import Agent
from wits.errors import WitsError, exit_on_failure
from wits.host import Host
from wits.link import Link
from wits.snapshots import has_save_code


def run(
    make_agent: Callable[[], Agent],
    *,
    broker: str | None = None,
    token: str | None = None,
    names: Iterable[str] = (),
) -> None:
    """Hosts agents until the run ends. On a failure, it explains on stderr and exits with 1.

    `make_agent` is a subclass of Agent, or any function that makes one, and is called once for
    each seat. The address and the token default to $WITS_BROKER and $WITS_TOKEN. `names` picks
    some of the seats that the token opens.
    """
    make_agent, snapshots = _ask_about_snapshots(make_agent)
    with exit_on_failure(), Link(broker, token, names, snapshots=snapshots) as link:
        if not link.welcome.seats:
            raise WitsError("this token is the world's, and opens no agent's seat")
        host = Host(make_agent, link.welcome)
        while not (frame := link.receive()).HasField("end"):
            if frame.HasField("refusal"):
                print(f"the broker refused something: {frame.refusal.detail}", file=sys.stderr)
            for reply in host.handle(frame):
                sys.stdout.flush()  # The log must be whole if this process is killed.
                link.send(reply)
        host.stop()


def _ask_about_snapshots(make_agent: Callable[[], Agent]) -> tuple[Callable[[], Agent], bool]:
    """Only its product tells what a function makes, so the first seat's agent is made early."""
    if isinstance(make_agent, type):
        return make_agent, has_save_code(make_agent, Agent)
    try:
        early = [make_agent()]
    except Exception:  # It will fail again at the first turn, where the agent can be named.
        return make_agent, False
    return lambda: early.pop() if early else make_agent(), has_save_code(type(early[0]), Agent)
