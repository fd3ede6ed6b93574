# A newcomer is taught, gets hungry and picks its food: both papers in one story. It tastes what is
# on offer at reception, takes a lesson, and does the job that it was taught. When it gets hungry,
# nothing that it knows of is left, so common sense takes it to the kitchen. All the food there is
# new to it, and it picks by resemblance.
wits: 1
name: first day
ticks: 1000
include: objects/furnishings.yaml

places:
  hallway:   {area: [0, 6, 30, 3]}
  reception: {type: lobby,    area: [0, 0, 6, 6],  doors: [hallway]}
  office:    {type: office,   area: [6, 0, 6, 6],  doors: [hallway]}
  library:   {type: library,  area: [6, 9, 8, 6],  doors: [hallway]}
  washroom:  {type: bathroom, area: [14, 9, 4, 6], doors: [hallway]}
  kitchen:   {type: kitchen,  area: [24, 0, 6, 6], doors: [hallway]}

templates:
  - &sweet   {taste: sweet, power: nourishing}
  - &burning {taste: hot, pain: burning}

objects:
  - {name: apple, type: apple, in: reception,
     sensations: {look: {color: red, shape: round}, smell: fruity, eat: *sweet}}
  - {name: chili, type: chili pepper, in: reception,
     sensations: {look: {color: red, shape: pointed}, smell: sharp, eat: *burning}}

  - {name: example_plant, type: plant, in: reception, color: yellow, size: 0.7}
  - {name: fern, type: fern, in: office, color: yellow, size: 0.6}
  - {name: cactus, type: cactus, in: library, color: green}
  - {type: desk, in: office}
  - {type: bookcase, in: library}

  - {type: stove, in: kitchen}
  - {name: jalapeno, type: jalapeno, in: kitchen, at: [27, 5],
     sensations: {look: {color: green, shape: pointed}, smell: sharp, eat: *burning}}
  - {name: cracker, type: cracker, in: kitchen, at: [26, 4],
     sensations: {look: {color: beige, shape: square}, eat: {taste: bland}}}
  - {name: peach, type: peach, in: kitchen, at: [29, 1],
     sensations: {look: {color: orange, shape: round}, smell: fruity, eat: *sweet}}

actions:
  water: {ticks: 2, effects: [{set: Target, to: {color: green}}]}
  eat:   {ticks: 2, effects: [{remove: Target}]}

body:
  - {when: {power: nourishing}, feel: {hunger: full}, hold: 5}
  - {unless: {hunger: full}, after: 90, feel: {hunger: hungry}}

agents:
  mentor:
    in: reception
    body: []
    knows: {places: all}
    theory: theories/office.pl
    tasks:
      - wait: 15
      - {teach: need_watering(example_plant), to: newcomer}
  newcomer:
    in: reception
    knows: {places: all}      # their types, but not what is in them
    needs:
      - {when: {hunger: hungry}, seek: {hunger: full}, by: eat, among: food}
    avoids: {pain: burning}
    tasks:
      - eat: chili
      - eat: apple
      - wait: 15
      - name: water plants
        in every: office
        for each: need_watering(Plant)
        do: [water: Plant]
      - name: work
        do: [wait: 20, wait: 20, wait: 20, wait: 20, wait: 20, wait: 20]

rules: |
  ate(Thing) :- eat(_, newcomer, Thing, _).
  entered(Place) :- enter(_, newcomer, Place).

expect:
  - learn(_, newcomer, need_watering, mentor), color(fern, green)
  - sense(Hungry, newcomer, hunger, hungry), enter(Arrived, newcomer, kitchen), Hungry < Arrived
  - \+ entered(washroom), \+ entered(library)
  - ate(peach), \+ ate(jalapeno), \+ ate(cracker)
