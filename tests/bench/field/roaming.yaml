# About as many steps as wolf-sheep.yaml takes, and nothing else: no laws, energy, births or deaths.
ticks: 100
world: {company: 0, doors seen: names}
places:
  cell: {grid: [100, 100], neighbours: 8}
agents:
  sheep: &animal {count: 2300, in: {any: cell}, per process: 100000}
  wolf: *animal
