"""An agent on a bare socket, which misbehaves as its settings say and prints what it gets."""

import json
import os
import sys
import time

import zmq

sys.path.insert(0, sys.argv[1])
from wits import talk_pb2, turn_pb2, wire_pb2  # noqa: E402

socket = zmq.Context().socket(zmq.DEALER)
socket.connect(os.environ["WITS_BROKER"])


def answer(tick, decision=b"", agent=None):
    agents = [seat.agent if agent is None else agent]
    decisions = wire_pb2.Packed(agents=agents, lengths=[len(decision)], joined=decision)
    return wire_pb2.ToBroker(answer={"tick": tick, "decisions": decisions}).SerializeToString()


def misbehave(fault, tick):
    """Returns the decision to give afterwards."""
    if fault == "garbage":
        socket.send(b"\xff" * 9)
    elif fault == "frames":
        socket.send_multipart([b"", answer(tick)])
    elif fault == "early":
        socket.send(answer(tick + 1))
    elif fault == "late":
        socket.send(answer(tick - 1))
    elif fault == "impostor":
        socket.send(answer(tick, agent=0))
    elif fault == "large":
        socket.send(bytes(17 << 20))
    elif fault == "huge":
        socket.send(bytes(65 << 20))
        time.sleep(1000)
    elif fault == "bad text":
        return b"\x12\x07\x18\x01\x22\x03an\xff"
    elif fault == "flood":
        letter = talk_pb2.Message(channel=talk_pb2.CHANNEL_MAIL, to="ann", sender="bob")
        return turn_pb2.Decision(messages=[letter] * 1000).SerializeToString()
    return b""


hello = wire_pb2.Hello(protocol=1, token=os.environ["WITS_TOKEN"])
socket.send(wire_pb2.ToBroker(hello=hello).SerializeToString())
welcome = wire_pb2.FromBroker.FromString(socket.recv()).welcome
[seat] = welcome.seats
print(welcome, flush=True)
fault = json.loads(welcome.profiles[0].settings).get("fault")
while not (frame := wire_pb2.FromBroker.FromString(socket.recv())).HasField("end"):
    if frame.HasField("refusal"):
        print("refused:", wire_pb2.RefusalCause.Name(frame.refusal.cause), flush=True)
        continue
    percept = turn_pb2.Percept.FromString(frame.turn.percepts.joined)
    print("bounces:", len(percept.bounces), flush=True)
    tick = frame.turn.tick
    socket.send(answer(tick, misbehave(fault, tick) if tick == 2 else b""))
