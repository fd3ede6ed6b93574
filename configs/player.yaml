# You play a guest, who must bring the host a cup. It knows where one is, if you ask. This needs the
# Python SDK (docs/python.md). In two terminals:
#
#   wits run configs/player.yaml --pace 4 --out runs/game
#   python3 agents/examples/player.py runs/game --live
#
# Without --live, the world waits whenever it is your move. Type quit when you have done.
wits: 1
name: player
ticks: 5000
include: objects/furnishings.yaml

places:
  hallway: {area: [0, 5, 15, 2]}
  lounge:  {type: living room, area: [0, 0, 5, 5], doors: [hallway]}
  study:   {area: [5, 0, 5, 5], doors: [hallway]}
  kitchen: {area: [10, 0, 5, 5], doors: [hallway], sign: true}

objects:
  - {type: sofa, in: lounge}
  - {type: desk, name: desk, in: study}
  - {type: cup, name: cup, color: blue, on: desk}
  - {type: stove, in: kitchen}
  - {type: cupboard, name: cupboard, in: kitchen}
  - {type: biscuit, in: cupboard, sensations: {taste: sweet}}

agents:
  guest: {in: lounge, seat: open, deterministic: false}
  host: {in: study, tasks: [visit: lounge]}

expect:
  - give(_, guest, cup, host)
