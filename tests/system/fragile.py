"""An agent with no snapshot code, whose mail depends on its whole past. Files in its folder make it
fail: `exit-5` at tick 5, once; `always-exit-5` every time; and so on for the other mishaps."""

import hashlib
import json
import os
import signal
import time
from pathlib import Path

from bare import answer, encoded_decision, socket, turns, welcome


def is_due(mishap, tick):
    once = Path(f"{mishap}-{tick}")
    if not once.exists():
        return Path(f"always-{once}").exists()
    once.unlink()
    return True


settings = json.loads(welcome.profiles[0].settings)
past = hashlib.sha256(os.urandom(8) if settings.get("fickle") else b"")
for tick, percept in turns():
    if is_due("exit", tick):
        os._exit(7)
    if is_due("hang", tick):
        os.kill(os.getpid(), signal.SIGSTOP)
    if is_due("dawdle", tick):
        Path("napping").write_text(str(os.getpid()))
        Path("napping").rename("dawdling")
        time.sleep(1000)
    print("asked:", tick, flush=True)
    past.update(percept.SerializeToString())
    letter = {"channel": "CHANNEL_MAIL", "topic": "news", "text": past.hexdigest()}
    decision = encoded_decision(messages=[letter], subscribe=["news"], ask_directory=tick % 3 == 0)
    socket.send(answer(tick, decision))
    if is_due("answer-and-exit", tick):
        socket.close(linger=1000)
        socket.context.term()
        os._exit(7)
