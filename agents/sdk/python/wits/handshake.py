"""ZeroMQ retries or gives up on a connection in silence. This finds out which, and why."""

import sys
import time

import zmq

from wits.errors import WitsError
from wits.keys import BROKER_KEY, KEY_FILE

EVENTS = (
    zmq.EVENT_HANDSHAKE_SUCCEEDED
    | zmq.EVENT_HANDSHAKE_FAILED_AUTH
    | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
    | zmq.EVENT_DISCONNECTED
)
MOST_BROKEN_HANDSHAKES = 3  # One may be the network's doing, and ZeroMQ tries again.
POLL_MS = 200


def await_handshake(
    monitor: "zmq.Socket[bytes]", broker: str, has_key: bool, seconds: float
) -> None:
    """Once this has returned, any news on the monitor means that the connection was lost."""
    give_up_at = time.monotonic() + seconds
    broken = 0
    while time.monotonic() < give_up_at:
        if not monitor.poll(POLL_MS):
            continue
        event = int.from_bytes(monitor.recv_multipart()[0][:2], sys.byteorder)
        if event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
            return
        if event == zmq.EVENT_HANDSHAKE_FAILED_AUTH and has_key:
            raise WitsError(
                f"the broker at {broker} does not allow our key;"
                f" have the public key of {KEY_FILE} added to its list"
            )
        broken += 1
        if event != zmq.EVENT_DISCONNECTED or broken == MOST_BROKEN_HANDSHAKES:
            cause = (
                f"probably {BROKER_KEY} is not its public key, or it uses no keys"
                if has_key
                else f"it probably wants a key, so set {KEY_FILE} and {BROKER_KEY}"
            )
            raise WitsError(f"the broker at {broker} broke off the handshake; {cause}")
    raise WitsError(
        f"no broker answered at {broker} within {seconds:g} s; check the address,"
        " that the run has started, and that no firewall is in the way"
    )
