"""A broker that a test plays, on loopback, with or without CURVE."""

import json
import os
import subprocess
from pathlib import Path

import zmq
from harness import PATIENCE_SECONDS
from wits import schema
from wits.packed import pack
from zmq.auth.thread import ThreadAuthenticator
from zmq.utils import z85


def key_in(path, half):
    return json.loads(Path(path).read_text())[half]


def z85_in(path, half):
    return z85.encode(bytes.fromhex(key_in(path, half)))


def column(kind, agent=0, **fields):
    return pack([(agent, kind(**fields).SerializeToString())])


class MockBroker:
    def __init__(self):
        self.context = zmq.Context()
        self.socket = self.context.socket(zmq.ROUTER)
        self.socket.rcvtimeo = PATIENCE_SECONDS * 1000
        self.guard = None
        self.children = []

    def require_keys(self, own, allowed):
        self.allowed = z85_in(allowed, "public")
        self.guard = ThreadAuthenticator(self.context)
        self.guard.start()
        self.guard.configure_curve_callback(credentials_provider=self)
        self.socket.curve_server = True
        self.socket.curve_secretkey = z85_in(own, "secret")

    def callback(self, _domain, key):
        return key == self.allowed

    def start(self, command, **variables):
        if not self.socket.last_endpoint:
            self.socket.bind("tcp://127.0.0.1:*")
        given = {"WITS_BROKER": self.socket.last_endpoint.decode(), "NODE_EXTRA_CA_CERTS": ""}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        child = subprocess.Popen(command, env=os.environ | given | variables, text=True, **pipes)
        self.children.append(child)
        return child

    def admit(self, command, **welcome):
        """Gives the process and its hello."""
        child = self.start(command, WITS_TOKEN="open")
        hello = self.receive().hello
        self.send(welcome=welcome)
        return child, hello

    def send(self, **kind):
        self.socket.send_multipart([self.peer, schema.FromBroker(**kind).SerializeToString()])

    def receive(self):
        self.peer, encoded = self.socket.recv_multipart()
        return schema.ToBroker.FromString(encoded)

    def snapshot(self, tick):
        self.send(snapshot_request={"tick": tick})
        frames = [self.receive().snapshot]
        while frames[-1].more:
            frames.append(self.receive().snapshot)
        return frames

    def close(self):
        for child in self.children:
            child.kill()
            with child:
                pass
        if self.guard:
            self.guard.stop()
        self.context.destroy(linger=0)
