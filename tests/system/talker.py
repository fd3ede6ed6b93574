"""An agent that speaks JSON, keeps its state in globals, and errs as its settings say."""

import json
import os
import sys
import threading
import time

turns, fault = 0, None


def reply(text):
    os.write(1, text.encode())


for line in sys.stdin:
    turn, turns = json.loads(line), turns + 1
    sys.stderr.write(line)
    fault = turn["settings"].get("fault") if "settings" in turn else fault
    decision = json.dumps({"messages": [{"text": f"turn {turns}"}]})
    if fault in ("unflushed", "threaded"):
        if fault == "threaded":
            threading.Thread(target=time.sleep, args=[1000], daemon=True).start()
        sys.stdout.reconfigure(write_through=False)
        print(decision)
    elif fault == "windows":
        reply(f"\ufeff\r\n  {decision} \r\n\r\n")
    elif fault == "slow":
        time.sleep(0.6 * (turns == 1))
        reply(decision + "\n")
    elif fault == "late twice":
        time.sleep(0.05)
        reply(decision + "\n")
        time.sleep(0.05)
        reply(decision + "\n")
    elif fault == "crash":
        raise OSError("disk full")
    elif fault == "quits" and turns == 2:
        break
    else:
        faulty = {
            "mute": "\n",
            "unended": decision,
            "debug": f"thinking hard\n{decision}\n",
            "pretty": json.dumps({"wakeAt": 3}, indent=2) + "\n",
            "twice": f"{decision}\n{decision}\n",
            "typo": '{"action": {"verb": "go", "tagret": "den"}}\n',
        }
        reply(faulty.get(fault, decision + "\n"))
if fault == "farewell":
    reply("{}\n")
while fault == "clingy":
    sys.stdin.readline()
