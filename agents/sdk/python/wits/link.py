"""A client's connection to the broker."""

import os
import weakref
from collections.abc import Iterable
from typing import Self

import zmq
from google.protobuf.message import DecodeError

from wits import schema
from wits.errors import WitsError
from wits.lifeline import hold_lifeline

WELCOME_TIMEOUT_SECONDS = 30
LINGER_MS = 200
LAST_WORDS_MS = 200  # News of a disconnection can overtake the frames sent before it.


class Link:
    """Connects, says hello and waits for `welcome`.

    The address and the token default to $WITS_BROKER and $WITS_TOKEN. `names` are the seats to
    claim; with none, it claims all that the token opens.
    """

    def __init__(
        self, broker: str | None = None, token: str | None = None, names: Iterable[str] = ()
    ) -> None:
        launched = broker is None and hold_lifeline()
        broker = broker or _from_environment("WITS_BROKER")
        token = token or _from_environment("WITS_TOKEN")
        context = zmq.Context()
        self._socket = context.socket(zmq.DEALER)
        self._socket.linger = LINGER_MS
        self._poller = zmq.Poller()
        self._poller.register(self._socket, zmq.POLLIN)
        if not launched:  # Otherwise the launcher reports a dead broker, and ends this process.
            monitor = self._socket.get_monitor_socket(zmq.EVENT_DISCONNECTED)
            self._poller.register(monitor, zmq.POLLIN)
        # Left to the garbage collector, a context can go before its sockets, and wait for them.
        self.close = weakref.finalize(self, _hang_up, context, self._poller)
        try:
            self.welcome = self._be_admitted(broker, token, names)
        except BaseException:
            self.close()
            raise

    def _be_admitted(self, broker: str, token: str, names: Iterable[str]) -> schema.Welcome:
        try:
            self._socket.connect(broker)
        except zmq.ZMQError as error:
            raise WitsError(
                f"cannot connect to {broker}: {zmq.strerror(error.errno or 0)};"
                " use the address that the run printed"
            ) from None
        hello = schema.Hello(protocol=schema.PROTOCOL_VERSION, token=token, agents=names)
        self.send(schema.ToBroker(hello=hello))
        if not self.has_news(WELCOME_TIMEOUT_SECONDS):
            raise WitsError(
                f"no broker answered within {WELCOME_TIMEOUT_SECONDS} s; check its address"
            )
        reply = self.receive()
        if reply.HasField("refusal"):
            raise WitsError(f"the broker refused us: {reply.refusal.detail}")
        if not reply.HasField("welcome"):
            raise WitsError("the broker sent no welcome")
        return reply.welcome

    def send(self, frame: schema.ToBroker) -> None:
        self._socket.send(frame.SerializeToString())

    def has_news(self, within_seconds: float) -> bool:
        """Whether `receive` would return or fail without waiting."""
        return bool(self._poller.poll(round(within_seconds * 1000)))

    def receive(self) -> schema.FromBroker:
        """Waits for the next frame, for as long as the broker lives."""
        if self._socket not in dict(self._poller.poll()) and not self._socket.poll(LAST_WORDS_MS):
            raise WitsError("the broker has gone")
        try:
            return schema.FromBroker.FromString(self._socket.recv())
        except DecodeError:
            raise WitsError("the broker sent a frame that is not Wits's protocol") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def wait_for_any(links: Iterable[Link]) -> Link:
    """Returns a link that has news."""
    owners = {socket: link for link in links for socket, _ in link._poller.sockets}
    readable, _, _ = zmq.select(list(owners), [], [])
    return owners[readable[0]]


def _hang_up(context: "zmq.Context[zmq.Socket[bytes]]", poller: zmq.Poller) -> None:
    for socket, _ in poller.sockets:
        socket.close()
    context.term()


def _from_environment(variable: str) -> str:
    if value := os.environ.get(variable):
        return value
    raise WitsError(
        f"{variable} is not set; start this through `wits run`,"
        " or give it the address and the token of an open seat"
    )
