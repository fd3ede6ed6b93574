"""An agent with one fault, which its second argument names. The first holds the modules."""

import os
import sys
import time

import zmq

sys.path.insert(0, sys.argv[1])
from wits import turn_pb2, wire_pb2  # noqa: E402

fault = sys.argv[2]
socket = zmq.Context().socket(zmq.DEALER)
socket.connect(os.environ["WITS_BROKER"])
token = "guess" if fault == "token" else os.environ["WITS_TOKEN"]
hello = {
    "protocol": 2 if fault == "version" else 1,
    "token": token,
    "snapshots": fault == "boastful",
}
socket.send(wire_pb2.ToBroker(hello=hello).SerializeToString())
[seat] = wire_pb2.FromBroker.FromString(socket.recv()).welcome.seats

while not (frame := wire_pb2.FromBroker.FromString(socket.recv())).HasField("end"):
    assert frame.HasField("turn") or fault != "strict"
    assert not frame.HasField("snapshot_request") or fault == "boastful"
    if not frame.HasField("turn") or fault == "silent":
        continue
    decision = {
        "text": b"\x12\x05\x52\x03an\xff",
        "random": turn_pb2.Decision(wake_at=time.time_ns()).SerializeToString(),
    }.get(fault, b"")
    tick = {"ahead": frame.turn.tick + 1, "stuck": 0}.get(fault, frame.turn.tick)
    agent = 0 if fault == "seat" else seat.agent
    decisions = {"agents": [agent], "lengths": [len(decision)], "joined": decision}
    answer = wire_pb2.ToBroker(answer={"tick": tick, "decisions": decisions}).SerializeToString()
    for _ in range(2 if fault == "twice" else 1):
        socket.send_multipart([b"", answer] if fault == "frames" else [answer])
if fault == "clingy":
    time.sleep(1000)
