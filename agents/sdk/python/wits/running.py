"""The SDK's shell: it carries frames between the broker and the host."""

import sys
from collections.abc import Callable, Iterable

from wits import schema
from wits.agent import Agent
from wits.errors import WitsError, exit_on_failure
from wits.host import Host, is_concurrent
from wits.link import Link, wait_for_any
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
    with exit_on_failure():
        link, host = take_seats(make_agent, broker, token, names)
        serve({link: host})


def take_seats(
    make_agent: Callable[[], Agent],
    broker: str | None,
    token: str | None,
    names: Iterable[str] = (),
) -> tuple[Link, Host]:
    make_agent, kind = _find_class(make_agent)
    offers = {"snapshots": has_save_code(kind, Agent), "recalls": _recalls(kind), "births": True}
    link = Link(broker, token, names, answers_early=True, concurrent=is_concurrent(kind), **offers)
    if link.welcome.scenario:
        link.close()
        raise WitsError("this token is the world's, and opens no agent's seat")
    return link, Host(make_agent, link.welcome)


def serve(hosts: dict[Link, Host]) -> None:
    """Until the run has ended, and the agents have been stopped. It closes the links."""
    serving = dict(hosts)
    try:
        while serving:
            link = _await_news(serving)
            if link and not _take_frame(link, serving[link]):
                del serving[link]
            for each, host in serving.items():
                _send(each, host.answers())
    finally:
        for link, host in hosts.items():
            host.close()
            link.close()


def _await_news(hosts: dict[Link, Host]) -> Link | None:
    bells = [host.thinkers.bell for host in hosts.values() if host.thinkers]
    return wait_for_any(hosts, bells) if bells or len(hosts) > 1 else next(iter(hosts))


def _send(link: Link, frames: Iterable[schema.ToBroker]) -> None:
    for frame in frames:
        sys.stdout.flush()  # The log must be whole if this process is killed.
        link.send(frame)


def _take_frame(link: Link, host: Host) -> bool:
    frame = link.receive()
    if frame.HasField("end"):
        host.stop()
        return False
    if frame.HasField("refusal"):
        print(f"the broker refused something: {frame.refusal.detail}", file=sys.stderr)
    _send(link, host.handle(frame))
    return True


def _find_class(make_agent: Callable[[], Agent]) -> tuple[Callable[[], Agent], type]:
    """Only its product tells what a function makes, so the first seat's agent is made early."""
    if isinstance(make_agent, type):
        return make_agent, make_agent
    try:
        early = [make_agent()]
    except Exception:  # It will fail again at the first turn, where the agent can be named.
        return make_agent, Agent
    return lambda: early.pop() if early else make_agent(), type(early[0])


def _recalls(kind: type) -> bool:
    return issubclass(kind, Agent) and kind.recall is not Agent.recall
