# Households move until enough of their neighbours are like them, and the town sorts itself.
# Each is a program that sees only the eight cells around it. This one needs the Python SDK. Its twin
# in C, agents/examples/household.c, gives the same digest.
ticks: 100
parameters: {alike: 3}
world: {sees through: 1}
places:
  cell: {grid: [20, 20], neighbours: 8, wrap: true, room for: 1}
actions:
  move house: {effects: [{move: Agent, in: {any: cell}}]}
agents:
  red: &household
    {count: 160, color: red, in: {any: cell}, per process: 1000, run: [python3, ../agents/examples/household.py]}
  blue: {<<: *household, color: blue}
measures:
  content: {reported: content}
  share alike: {reported: share alike}
  moves: {count: move house}
