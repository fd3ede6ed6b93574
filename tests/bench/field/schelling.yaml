# Schelling's model at the large size of the field's shared comparison.
ticks: 20
parameters: {alike: 8}
world: {sees through: 2, headcounts: true, company: 0, doors seen: none}
places:
  cell: {grid: [100, 100], neighbours: 8, room for: 1}
actions:
  move house: {effects: [{move: Agent, in: {any: cell}}]}
agents:
  red: &household {count: 4000, color: red, in: {any: cell}, per process: 100000}
  blue: {<<: *household, color: blue}
measures:
  moves: {count: move house}
