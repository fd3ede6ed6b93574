"""A broker or a worker of protocol 99, as its second argument says. It prints what it is told."""

import sys

import zmq

sys.path.insert(0, sys.argv[1])
from wits import worker_pb2  # noqa: E402

MAGIC = b"WITSWORK"
role, endpoint = sys.argv[2:]
envelope = MAGIC + worker_pb2.Envelope(protocol=99, worker=bytes(16)).SerializeToString()
with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
    (socket.bind if role == "broker" else socket.connect)(endpoint)
    socket.send(envelope)
    print(worker_pb2.Envelope.FromString(socket.recv().removeprefix(MAGIC)).refusal)
