# A world that is another program, with heights. It needs the Python SDK: see docs/python.md.
#
# The keeper teaches the apprentice which books are precious. Looking for a kettle, the apprentice
# works out which room upstairs is the kitchen, finds the kettle there too high to reach, and climbs
# the ladder in the attic for another. Then it brings the precious books down.
wits: 1
name: tower
ticks: 2000
include: objects/furnishings.yaml

world:
  run: [python3, ../agents/examples/world.py]
  settings:
    storeys: [[hall, workshop], [landing, west room, east room], [attic]]
    spacing: 10   # The plan below draws each storey this far east of the one beneath it.
    height: 3

places:
  hall:      {type: hallway,   area: [0, 0, 10, 3]}
  workshop:  {type: workshop,  area: [0, 3, 10, 5], doors: [hall], sign: true}
  landing:   {type: hallway,   area: [10, 0, 10, 3], doors: [hall]}
  west room: {type: kitchen,   area: [10, 3, 5, 5], doors: [landing]}
  east room: {type: library,   area: [15, 3, 5, 5], doors: [landing]}
  attic:     {type: storeroom, area: [20, 0, 10, 3], doors: [landing], sign: true}

types:
  shelf: {size: 1.2, fixed: true}

objects:
  - {type: table, name: bench, in: workshop}
  - {type: book, name: almanac, on: bench, attributes: {year: 1710}}

  - {type: stove, in: west room}
  - {type: fridge, in: west room}
  - {type: sink, in: west room, fixed: true}
  - {type: shelf, name: top_shelf, in: west room, at: [11, 7, 2.6]}
  - {type: kettle, name: copper_kettle, on: top_shelf}

  - {type: bookcase, name: bookcase, in: east room}
  - {type: desk, in: east room}
  - {type: globe, in: east room}
  - {type: book, name: herbal, in: bookcase, attributes: {year: 1633}}
  - {type: book, name: novel, in: bookcase, attributes: {year: 1987}}

  - {type: ladder, in: attic, size: 2.5, fixed: true}
  - {type: shelf, name: rafter_shelf, in: attic, at: [28, 2, 3.2]}
  - {type: kettle, name: iron_kettle, on: rafter_shelf}
  - {type: book, name: atlas, on: rafter_shelf, attributes: {year: 1595}}

agents:
  keeper:
    in: workshop
    theory:
      rules: |
        precious(X) :- type(X, book), old(X).
        old(X) :- year(X, Year), Year < 1800.
    tasks: [{teach: precious(almanac), to: apprentice}]
  apprentice:
    in: workshop
    tasks:
      - wait: 10
      - fetch: kettle
      - name: bring the precious books down
        for each: precious(Book), \+ above(Book, bench)
        do: [{put: Book, on: bench}]

expect:
  - learn(_, apprentice, precious, keeper)
  - classify(_, apprentice, 'west room', kitchen)
  - failed(_, apprentice, take, 'too high'), above(copper_kettle, top_shelf)
  - inside(iron_kettle, workshop)
  - above(herbal, bench), above(atlas, bench), inside(novel, bookcase)
