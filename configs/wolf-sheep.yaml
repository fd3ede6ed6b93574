# Sheep graze, wolves hunt them, and both breed and starve. Each animal is a program that decides
# from what it perceives. This one needs the Python SDK. Its twin in C, agents/examples/animal.c,
# gives the same digest.
ticks: 300
parameters: {grass_gives: 6, sheep_gives: 25, regrowth: 0.1, breeds_at: 24}
until: \+ type(_, sheep)
places:
  cell: {grid: [20, 20], neighbours: 8, wrap: true, attributes: {grass: 1}}
agents:
  sheep: &animal
    count: 80
    type: sheep
    in: {any: cell}
    attributes: {energy: 12}
    per process: 1000
    run: [python3, ../agents/examples/animal.py]
  wolf: {<<: *animal, count: 15, type: wolf}
actions:
  graze:
    when: type(Agent, sheep), inside(Agent, C), grass(C, 1), energy(Agent, E), More is E + $grass_gives
    effects: [{set: C, to: {grass: 0}}, {set: Agent, to: {energy: More}}]
  eat:
    when: type(Agent, wolf), type(Target, sheep), energy(Agent, E), More is E + $sheep_gives
    effects: [{remove: Target}, {set: Agent, to: {energy: More}}]
  lamb:
    when: &halved energy(Agent, E), Half is E / 2
    effects: [{spawn: sheep, in: Agent, attributes: {energy: Half}}, {set: Agent, to: {energy: Half}}]
  whelp:
    when: *halved
    effects: [{spawn: wolf, in: Agent, attributes: {energy: Half}}, {set: Agent, to: {energy: Half}}]
laws:
  hunger: {when: "energy(A, E), Less is E - 1", effects: [{set: A, to: {energy: Less}}]}
  starvation: {when: "energy(A, E), E =< 0", effects: [{remove: A}]}
  regrowth: {when: "grass(C, 0)", chance: $regrowth, effects: [{set: C, to: {grass: 1}}]}
measures:
  sheep: {solutions: "type(A, sheep)"}
  wolves: {solutions: "type(A, wolf)"}
  grass: {solutions: "grass(C, 1)"}
