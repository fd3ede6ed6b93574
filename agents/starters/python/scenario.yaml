# Gus is agent.py, beside this file. He greets Ann when she walks in.
wits: 1
name: greeting

places:
  hall:
  kitchen: {doors: hall}

agents:
  ann: {in: hall, tasks: [visit: kitchen, say: Good morning.]}
  gus: {in: kitchen, run: [.venv/bin/python, agent.py]}

expect:
  - say(_, gus, inform, ann)
