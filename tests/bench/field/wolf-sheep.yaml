# Wolves and sheep at the large size of the field's shared comparison. Each animal chooses its way.
ticks: 100
world: {company: 0, doors seen: names}
places:
  cell: {grid: [100, 100], neighbours: 8, attributes: {ripe: 0}}
agents:
  sheep: &animal
    {count: 1000, type: sheep, in: {any: cell}, attributes: {energy: 5}, per process: 100000}
  wolf: {<<: *animal, count: 500, type: wolf, attributes: {energy: 13}}
# The sheep eat, starve and breed before the wolves do, as in the other frameworks.
laws:
  hunger: {when: "energy(A, E), Less is E - 1", effects: [{set: A, to: {energy: Less}}]}
  grazing:
    when: type(S, sheep), inside(S, C), ripe(C, R), tick(T), R =< T, energy(S, E),
      More is E + 5, Next is T + 10
    for each: C
    effects: [{set: C, to: {ripe: Next}}, {set: S, to: {energy: More}}]
  sheep starve: {when: "energy(A, E), E < 0, type(A, sheep)", effects: [{remove: A}]}
  lambing:
    when: type(A, sheep), energy(A, E), Half is E / 2
    chance: 0.4
    effects: [{spawn: sheep, in: A, attributes: {energy: Half}}, {set: A, to: {energy: Half}}]
  hunting:
    when: type(W, wolf), inside(W, C), inside(S, C), type(S, sheep), energy(W, E), More is E + 13
    for each: W
    effects: [{remove: S}, {set: W, to: {energy: More}}]
  wolves starve: {when: "energy(A, E), E < 0", effects: [{remove: A}]}
  whelping:
    when: type(A, wolf), energy(A, E), Half is E / 2
    chance: 0.2
    effects: [{spawn: wolf, in: A, attributes: {energy: Half}}, {set: A, to: {energy: Half}}]
measures:
  lambs: {count: spawn, law: lambing}
  cubs: {count: spawn, law: whelping}
