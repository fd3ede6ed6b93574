"""An agent that misbehaves as its settings say, and prints what it gets."""

import json
import time

from bare import answer, encoded_decision, socket, turns, welcome


def misbehave(fault, tick):
    """Returns the decision to give afterwards."""
    if fault == "garbage":
        socket.send(b"\xff" * 9)
    elif fault == "torrent":
        for _ in range(9001):
            socket.send(b"\xff")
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
        socket.send(bytes(100_000_000))
        time.sleep(1000)
    elif fault == "barrage":
        for _ in range(20000):
            socket.send(answer(tick))
    elif fault == "endless":
        while True:
            socket.send(b"\xff")
    elif fault == "bad text":
        return b"\x12\x07\x18\x01\x22\x03an\xff"
    elif fault == "flood":
        letter = {"channel": "CHANNEL_MAIL", "to": "ann", "sender": "bob"}
        return encoded_decision(messages=[letter] * 1000)
    return b""


print(welcome, flush=True)
fault = json.loads(welcome.profiles[0].settings).get("fault")
for tick, percept in turns():
    print("bounces:", len(percept.bounces), flush=True)
    socket.send(answer(tick, misbehave(fault, tick) if tick == 2 else b""))
