"""A client's connection to the broker."""

import os
import socket
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

import zmq
from google.protobuf.message import DecodeError

from wits import schema
from wits.errors import WitsError
from wits.handshake import EVENTS, await_handshake
from wits.keys import keys_from_environment
from wits.lifeline import hold_lifeline

CONNECT_SECONDS = 30
LONGEST_WAIT_SECONDS = 2_000_000  # ZeroMQ counts milliseconds in 31 bits.
LINGER_MS = 200
LAST_WORDS_MS = 200  # News of a disconnection can overtake the frames sent before it.


class Link:
    """Connects, says hello and waits for `welcome`.

    The address and the token default to $WITS_BROKER and $WITS_TOKEN. `names` are the seats to
    claim; with none, it claims all that the token opens. The flags are the Hello's.
    """

    def __init__(
        self,
        broker: str | None = None,
        token: str | None = None,
        names: Iterable[str] = (),
        *,
        snapshots: bool = False,
        answers_early: bool = False,
        recalls: bool = False,
        births: bool = False,
        concurrent: bool = False,
    ) -> None:
        launched = broker is None and hold_lifeline()
        broker = broker or _from_environment("WITS_BROKER")
        self._keys = keys_from_environment()
        self._patience_seconds = _patience_seconds()
        if not token:  # A key is tied to its seats, and needs none.
            token = os.getenv("WITS_TOKEN", "") if self._keys else _from_environment("WITS_TOKEN")
        hello = schema.Hello(
            protocol=schema.PROTOCOL_VERSION,
            token=token,
            agents=names,
            snapshots=snapshots,
            answers_early=answers_early,
            recalls=recalls,
            births=births,
            concurrent=concurrent,
        )
        context = zmq.Context()
        self._socket = context.socket(zmq.DEALER)
        self._socket.linger = LINGER_MS
        monitor = self._socket.get_monitor_socket(EVENTS)
        self._poller = zmq.Poller()
        self._poller.register(self._socket, zmq.POLLIN)
        self._poller.register(monitor, zmq.POLLIN)
        # Left to the garbage collector, a context can go before its sockets, and wait for them.
        self.close = weakref.finalize(self, _hang_up, context, self._socket, monitor)
        try:
            self._connect(broker)
            await_handshake(monitor, broker, self._keys is not None, self._patience_seconds)
            if launched:  # The launcher reports a dead broker, and ends this process.
                self._poller.unregister(monitor)
                self._socket.disable_monitor()
            self.welcome = self._be_admitted(hello)
        except BaseException:
            self.close()
            raise

    def _connect(self, broker: str) -> None:
        self._socket.ipv6 = _needs_ipv6(broker)
        # The kernel then breaks the connection if the broker's host falls silent.
        self._socket.tcp_keepalive = 1
        self._socket.tcp_keepalive_idle = self._socket.tcp_keepalive_intvl = 1
        self._socket.tcp_maxrt = round(max(self._patience_seconds, 1) * 1000)
        if self._keys:
            self._socket.curve_serverkey = self._keys.broker
            self._socket.curve_publickey = self._keys.public
            self._socket.curve_secretkey = self._keys.secret
        try:
            self._socket.connect(broker)
        except zmq.ZMQError as error:
            raise WitsError(
                f"cannot connect to {broker}: {zmq.strerror(error.errno or 0)};"
                " use the address that the run printed"
            ) from None

    def _be_admitted(self, hello: schema.Hello) -> schema.Welcome:
        self.send(schema.ToBroker(hello=hello))
        if not self.has_news(self._patience_seconds):
            raise WitsError(
                "the broker took the connection but sent no welcome within"
                f" {self._patience_seconds:g} s; check that the address is that of a run,"
                " and that the run is not stopped"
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


def wait_for_any(links: Iterable[Link], bells: Iterable[int] = ()) -> Link | None:
    """Returns a link that has news, or None if one of those descriptors can be read."""
    owners: dict[Any, Link] = {each: link for link in links for each, _ in link._poller.sockets}
    readable, _, _ = zmq.select([*owners, *bells], [], [])
    return owners.get(readable[0])


def _hang_up(
    context: "zmq.Context[zmq.Socket[bytes]]",
    socket: "zmq.Socket[bytes]",
    monitor: "zmq.Socket[bytes]",
) -> None:
    socket.disable_monitor()  # News for a closed monitor would block ZeroMQ's thread.
    monitor.close()
    socket.close()
    context.term()


def _needs_ipv6(broker: str) -> bool:
    """With IPv6 on, ZeroMQ would take a name's IPv6 address, and miss a broker on its IPv4 one."""
    if not broker.startswith("tcp://"):
        return False
    try:
        return not socket.getaddrinfo(broker[len("tcp://") :].rpartition(":")[0], 0, socket.AF_INET)
    except (OSError, UnicodeError):
        return True


def _patience_seconds() -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get("WITS_CONNECT_SECONDS") or CONNECT_SECONDS)) > 0:
            return min(seconds, LONGEST_WAIT_SECONDS)
    raise WitsError("WITS_CONNECT_SECONDS must be a number above 0")


def _from_environment(variable: str) -> str:
    if value := os.environ.get(variable):
        return value
    raise WitsError(
        f"{variable} is not set; start this through `wits run`,"
        " or give it the address and the token of an open seat"
    )
