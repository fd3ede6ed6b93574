# Cleo works out what an unknown room is, as in Li and Allbeck. Nobody has told her what room_9 is.
# She looks in, and sums how often she has seen its contents elsewhere: 3 + 20 + 15 + 12 = 50 for a
# laboratory, against 25 + 1 + 5 + 4 = 35 for a kitchen. Asked to put paper in the laboratories'
# copy machines, she then includes it, and leaves the library's machine alone.
wits: 1
name: laboratory
include: [buildings/department.yaml, objects/furnishings.yaml]

types:
  paper: {found in: storeroom, size: 0.3}

objects:
  - {type: fridge, in: room_9}
  - {type: laboratory desk, in: room_9}
  - {type: printer, in: room_9}
  - {type: copy machine, in: room_9, name: unknown_copier, attributes: {tray: empty}}

  - {type: copy machine, in: laboratory_1, name: first_copier, attributes: {tray: empty}}
  - {type: copy machine, in: laboratory_2, name: full_copier, attributes: {tray: full}}
  - {type: copy machine, in: library, name: library_copier, attributes: {tray: empty}}

  - {type: cupboard, in: store, name: supplies}
  - {type: paper, in: supplies, count: 5}

actions:
  load paper:
    ticks: 3
    when: type(Target, copy_machine), holding(Agent, Paper), type(Paper, paper)
    otherwise: no paper in hand
    effects:
      - {move: Paper, in: Target}
      - {set: Target, to: {tray: full}}

agents:
  cleo:
    in: office
    classify: sum
    knows:
      places: [hallway, office, store, library, laboratory_1, laboratory_2, near_kitchen]
      seen:
        laboratory: {fridge: 3, laboratory desk: 20, printer: 15, copy machine: 12}
        kitchen: {fridge: 25, laboratory desk: 1, printer: 5, copy machine: 4}
    tasks:
      - visit: room_9
      - name: put paper in the laboratories' copy machines
        in every: laboratory
        for each: type(Machine, copy_machine), tray(Machine, empty)
        do:
          - get: paper
          - load paper: Machine

expect:
  - classify(_, cleo, room_9, laboratory)
  - tray(unknown_copier, full), inside(Paper, unknown_copier), type(Paper, paper)
  - tray(first_copier, full)
  - tray(library_copier, empty)
  - \+ load_paper(_, cleo, full_copier, _)
