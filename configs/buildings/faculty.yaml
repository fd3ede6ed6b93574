# Fifty rooms in the shape of an H, and what stands in them. Only the shared rooms have signs.
wits: 1
include: ../objects/furnishings.yaml

places:
  north_wing: {type: corridor, area: [0, 33, 66, 3], sign: true}
  main_hall:  {type: corridor, area: [30, 3, 6, 30], sign: true, doors: [north_wing, south_wing]}
  south_wing: {type: corridor, area: [0, 0, 66, 3], sign: true}

  north_office: {type: office, count: 9, doors: north_wing}
  north_lab:    {type: laboratory, count: 4, doors: north_wing}
  north_class:  {type: classroom, count: 3, doors: north_wing}
  kitchen:      {count: 2, doors: north_wing, sign: true}
  south_office: {type: office, count: 7, doors: south_wing}
  south_class:  {type: classroom, count: 4, doors: south_wing}
  storeroom:    {count: 3, doors: south_wing}
  workshop:     {count: 2, doors: south_wing}
  bathroom:     {count: 4, doors: south_wing, sign: true}
  meeting_room: {type: conference room, count: 3, doors: north_wing}
  lounge:       {count: 2, doors: main_hall}
  library:      {doors: main_hall, sign: true}
  gym:          {doors: main_hall, sign: true}
  infirmary:    {doors: main_hall}
  cafeteria:    {doors: main_hall, sign: true}

objects:
  # What every room of a kind has.
  - {type: desk, count: 9, in: north_office}
  - {type: computer, count: 9, in: north_office, size: 0.5}
  - {type: chair, count: 18, in: north_office}
  - {type: file cabinet, count: 9, in: north_office, size: 1.3}
  - {type: telephone, count: 9, in: north_office, size: 0.2}
  - {type: desk, count: 7, in: south_office}
  - {type: computer, count: 7, in: south_office, size: 0.5}
  - {type: chair, count: 14, in: south_office}
  - {type: bookcase, count: 7, in: south_office}
  - {type: telephone, count: 7, in: south_office, size: 0.2}
  - {type: workbench, count: 4, in: north_lab, size: 2}
  - {type: stool, count: 8, in: north_lab, size: 0.6}
  - {type: sink, count: 4, in: north_lab, size: 0.7}
  - {type: beaker, count: 8, in: north_lab, size: 0.15}
  - {type: test tube, count: 4, in: north_lab, size: 0.1}
  - {type: blackboard, count: 3, in: north_class}
  - {type: desk, count: 9, in: north_class}
  - {type: chalk, count: 3, in: north_class, size: 0.08}
  - {type: blackboard, count: 4, in: south_class}
  - {type: desk, count: 12, in: south_class}
  - {type: chalk, count: 4, in: south_class, size: 0.08}
  - {type: fridge, count: 2, in: kitchen, lid: none}
  - {type: stove, count: 2, in: kitchen}
  - {type: sink, count: 2, in: kitchen, size: 0.7}
  - {type: mug, count: 6, in: kitchen, size: 0.1}
  - {type: shelf, count: 6, in: storeroom, size: 2}
  - {type: box, count: 9, in: storeroom, size: 0.5}
  - {type: workbench, count: 2, in: workshop, size: 2}
  - {type: hammer, count: 2, in: workshop}
  - {type: saw, count: 2, in: workshop, size: 0.6}
  - {type: toilet, count: 4, in: bathroom, size: 0.7}
  - {type: sink, count: 4, in: bathroom, size: 0.7}
  - {type: mirror, count: 4, in: bathroom, size: 0.8}
  - {type: table, count: 3, in: meeting_room}
  - {type: chair, count: 15, in: meeting_room}
  - {type: blackboard, count: 3, in: meeting_room}
  - {type: sofa, count: 4, in: lounge}
  - {type: coffee table, count: 2, in: lounge, size: 1}
  - {type: magazine, count: 4, in: lounge}
  - {type: bookcase, count: 4, in: library}
  - {type: book, count: 6, in: library, size: 0.25}
  - {type: treadmill, count: 2, in: gym, size: 1.8}
  - {type: bench, in: gym, size: 1.5}
  - {type: bed, in: infirmary, size: 2}
  - {type: stethoscope, in: infirmary}
  - {type: table, count: 4, in: cafeteria}
  - {type: tray, count: 3, in: cafeteria, size: 0.4}

  # Scarce things, where one would look for them.
  - {type: stapler, in: north_office_4, size: 0.15}
  - {type: stapler, in: south_office_6, size: 0.15}
  - {type: calculator, in: south_office_2, size: 0.15}
  - {type: printer, in: north_office_8}
  - {type: microscope, count: 2, in: north_lab, size: 0.4}
  - {type: centrifuge, in: north_lab_4, size: 0.5}
  - {type: globe, in: south_class_3, size: 0.4}
  - {type: projector, count: 2, in: meeting_room, size: 0.4}
  - {type: kettle, in: kitchen_1, size: 0.25}
  - {type: toaster, in: kitchen_2}
  - {type: ladder, in: storeroom_2, size: 2.2}
  - {type: mop, in: storeroom_3, size: 1.3}
  - {type: screwdriver, in: workshop_2, size: 0.2}
  - {type: towel, in: bathroom_3, size: 0.6}
  - {type: dictionary, in: library}
  - {type: dumbbell, in: gym}
  - {type: bandage, in: infirmary, size: 0.1}

  # And where nobody would.
  - {type: umbrella, in: north_class_2, size: 0.8}
  - {type: guitar, in: south_office_4, size: 1}
  - {type: scissors, in: lounge_2, size: 0.15}
  - {type: camera, in: north_lab_3, size: 0.15}
