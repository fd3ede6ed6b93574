# What the framework itself costs: everyone is woken on every tick, and nobody does anything.
# `./dev bench barrier` runs this.
wits: 1
name: barrier
ticks: 2000

places:
  field: {type: field, area: [0, 0, 1000, 1000]}

agents:
  idler: {count: 20, in: field, wake: every tick, tasks: [idle]}
