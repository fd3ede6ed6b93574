"""Asks, with its key, for the seat that its second argument names, and fails with the refusal."""

import json
import os
import sys
from pathlib import Path

import zmq

sys.path.insert(0, sys.argv[1])
from wits import wire_pb2  # noqa: E402

pair = json.loads(Path(os.environ["WITS_KEY_FILE"]).read_text())
socket = zmq.Context().socket(zmq.DEALER)
socket.curve_serverkey = bytes.fromhex(os.environ["WITS_BROKER_KEY"])
socket.curve_publickey = bytes.fromhex(pair["public"])
socket.curve_secretkey = bytes.fromhex(pair["secret"])
socket.connect(os.environ["WITS_BROKER"])
socket.send(wire_pb2.ToBroker(hello={"protocol": 1, "agents": [sys.argv[2]]}).SerializeToString())
sys.exit(wire_pb2.FromBroker.FromString(socket.recv()).refusal.detail or 0)
