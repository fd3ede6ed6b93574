# Ann finds a banana by common sense, in the kitchen story of Li and Allbeck. She has never seen one
# here, but common sense says that food is found in kitchens, and she knows of one. On her way back,
# Bob tells her of a closer kitchen, so that is where she starts her next search.
#
# Try `--set agents.bob.shares=false`: nobody tells her, and the last two expectations fail.
wits: 1
name: kitchen
include: [buildings/department.yaml, objects/furnishings.yaml]

objects:
  - {type: desk, in: office}
  - {type: chair, in: office}

  - {type: fridge, in: far_kitchen}
  - {type: stove, in: far_kitchen}
  - {type: table, in: far_kitchen, name: long_table}
  - {type: chair, in: far_kitchen, count: 4}
  - {type: microwave oven, in: far_kitchen}
  - {type: banana, on: long_table, size: 0.2, color: yellow}

  - {type: stove, in: near_kitchen}
  - {type: cupboard, in: near_kitchen, name: cupboard}
  - {type: blender, in: cupboard, size: 0.4}
  - {type: pan, in: cupboard, size: 0.4}

  - {type: blackboard, in: classroom}
  - {type: bookcase, in: library}
  - {type: sofa, in: lounge}

agents:
  ann:
    in: office
    knows: {places: [hallway, office, far_kitchen]}
    tasks:
      - fetch: banana
      - fetch: blender
  bob:
    in: hallway
    at: [12, 7]
    knows: {places: [hallway, near_kitchen]}
    shares: true

events:
  - {tick: 45, join: bob}     # by then, Ann has reached the far kitchen

rules: |
  delivered(Tick) :- done(Tick, ann, 1).
  entered_after_delivery(Tick, Room) :- delivered(D), enter(Tick, ann, Room), Tick > D, Room \= hallway.
  entered_earlier(Tick) :- entered_after_delivery(Tick, _), entered_after_delivery(Before, _), Before < Tick.

expect:
  - type(X, banana), inside(X, office)
  - type(X, blender), inside(X, office)
  - take(Taken, ann, _, far_kitchen), say(Told, bob, inform, ann), delivered(D), Taken < Told, Told < D
  - entered_after_delivery(Tick, near_kitchen), \+ entered_earlier(Tick)
