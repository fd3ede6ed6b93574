"""The least that an agent needs without an SDK. The first argument holds the generated modules."""

import os
import sys

import zmq

sys.path.insert(0, sys.argv[1])
from wits import turn_pb2, wire_pb2  # noqa: E402

socket = zmq.Context().socket(zmq.DEALER)
if identity := os.environ.get("IDENTITY"):
    socket.routing_id = identity.encode()
socket.connect(os.environ["WITS_BROKER"])
hello = wire_pb2.Hello(protocol=1, token=os.environ["WITS_TOKEN"])
socket.send(wire_pb2.ToBroker(hello=hello).SerializeToString())
welcome = wire_pb2.FromBroker.FromString(socket.recv()).welcome
[seat] = welcome.seats


def answer(tick, decision=b"", agent=seat.agent):
    decisions = wire_pb2.Packed(agents=[agent], lengths=[len(decision)], joined=decision)
    return wire_pb2.ToBroker(answer={"tick": tick, "decisions": decisions}).SerializeToString()


def encoded_decision(**fields):
    return turn_pb2.Decision(**fields).SerializeToString()


def turns():
    """Yields each tick with its percept, and prints refusals and the ticks that it is told of."""
    while not (frame := wire_pb2.FromBroker.FromString(socket.recv())).HasField("end"):
        if frame.HasField("refusal"):
            print("refused:", wire_pb2.RefusalCause.Name(frame.refusal.cause), flush=True)
        elif frame.HasField("past"):
            print("told:", *(turn.tick for turn in frame.past.turns), flush=True)
        else:
            yield frame.turn.tick, turn_pb2.Percept.FromString(frame.turn.percepts.joined)
