# Eight people spend three days at an inn, and are told only what they want and when.
# Try: wits run configs/inn.yaml, and then: wits why runs/inn-1 marta take cellar_key
ticks: 3 days
clock: {tick: 1 min, starts: "07:00"}
world: {speed: 4}

places:
  yard:       {area: [0, 0, 20, 8]}
  taproom:    {area: [0, 8, 12, 8], doors: [yard], type: barroom}
  kitchen:    {area: [12, 8, 8, 8], doors: [taproom, yard]}
  pantry:     {area: [20, 8, 4, 4], doors: [kitchen]}
  cellar:     {area: [20, 12, 4, 4], doors: [{to: kitchen, name: trapdoor, lid: closed, key: cellar_key}]}
  landing:    {area: [0, 16, 18, 3], doors: [taproom], type: hallway}
  office:     {area: [0, 19, 4, 5], doors: [landing]}
  guest_room: {area: [4, 19, 7, 5], doors: [landing], type: bedroom}
  attic:      {area: [11, 19, 7, 5], doors: [landing], type: bedroom}

types:
  stew: {is a: food, size: 0.2}
  fire: {fixed: true, size: 1.5, ranges: {smell: 12}, sensations: {smell: {air: smoke}}}
  guest bed: {is a: bed, size: 2, fixed: true, room for: 1}
  cot: {size: 2, fixed: true, room for: 1}

objects:
  - {type: well, name: well, in: yard, fixed: true, size: 2}
  - {type: bucket, name: bucket, in: yard, size: 0.4, attributes: {water: none}}
  - {type: table, name: table, in: taproom, fixed: true, size: 3}
  - {type: mug, count: 4, on: table, attributes: {contents: nothing}}
  - {type: stove, name: stove, in: kitchen, fixed: true, size: 1.5}
  - {type: oven, name: oven, in: kitchen, fixed: true, size: 1.5}
  - {type: sink, name: sink, in: kitchen, fixed: true, size: 1}
  - {type: barrel, name: barrel, in: cellar, fixed: true, size: 1}
  - {type: desk, name: desk, in: office, fixed: true, size: 1.5, lid: closed}
  - {type: key, name: cellar_key, in: desk}
  - {type: guest bed, count: 3, in: guest_room}
  - {type: cot, count: 5, in: attic}

actions:
  cook:
    ticks: 20 min
    when: type(Target, stove), holding(Agent, O), type(O, onion), holding(Agent, M), type(M, mutton)
    effects: [remove: O, remove: M, appear: {type: stew, in: Agent}]
  knead:
    ticks: 15 min
    when: holding(Agent, Target), type(Target, flour)
    effects: [remove: Target, appear: {type: dough, in: Agent}]
  bake:
    ticks: 30 min
    when: type(Target, oven), holding(Agent, D), type(D, dough)
    effects: [remove: D, appear: {type: loaf, in: Agent}]
  tap:
    when: type(Target, barrel), holding(Agent, M), type(M, mug), contents(M, nothing)
    effects: [{set: M, to: {contents: ale}}]
  wash:
    ticks: 3 min
    when: type(Target, sink), holding(Agent, M), contents(M, dregs)
    effects: [{set: M, to: {contents: nothing}}]
  eat:
    ticks: 15 min
    when: holding(Agent, Target), type(Target, food)
    effects: [remove: Target]
  drink:
    ticks: 30 min
    when: holding(Agent, Target), contents(Target, ale)
    effects: [{set: Target, to: {contents: dregs}}]
  fill:
    when: type(Target, well), holding(Agent, B), type(B, bucket)
    effects: [{set: B, to: {water: full}}]
  douse:
    when: type(Target, fire), holding(Agent, B), type(B, bucket), water(B, full)
    effects: [remove: Target, {set: B, to: {water: none}}]
  sleep: {ticks: 7 h}

laws:
  delivery:
    when: hour(7), minute(5)
    effects:
      - appear: {type: onion, count: 3, in: pantry}
      - appear: {type: mutton, count: 3, in: pantry}
      - appear: {type: flour, count: 1, in: pantry}
  sparks:
    when: day(2), hour(12), minute(20)
    effects: [appear: {type: fire, in: taproom}]
  closing:
    when: hour(23), minute(0)
    effects: [{set: trapdoor, to: {lid: closed}}]

events:
  - {tick: 1 day 4 h, join: ines}

templates:
  flee: &flee {name: flee the smoke, feels: {air: smoke}, do: [visit: yard, wait: 10 min]}
  bedtime: &bedtime {name: bedtime, from: "22:30", until: "07:00", do: [sleep: {any: cot}, idle]}
  staff: &staff
    in: attic
    knows: {places: all, actions: [tap, wash, fill, douse]}
    watches: false
    avoids: {air: smoke}
    reacts: [*flee]
    routine: [*bedtime]
  guest: &guest
    knows: {actions: none}
    watches: false
    asks: true
    avoids: {air: smoke}
    reacts: [*flee]
    routine:
      - name: dinner
        from: "12:00"
        until: "15:00"
        do:
          - visit: taproom
          - {request: {achieve: "holding(Asker, S), type(S, stew)"}, to: {offers: meals}}
          - eat: {any: stew}
      - name: a pint
        from: "19:00"
        until: "22:00"
        do:
          - visit: taproom
          - request: {achieve: "holding(Asker, M), type(M, mug), contents(M, ale)"}
            to: {offers: ale}
          - get: mug
          - drink: it
          - {put: it, on: table}
          - idle
      - {name: bedtime, from: "22:00", until: "07:00", do: [sleep: {any: guest bed}, idle]}

agents:
  marta: # The innkeeper.
    <<: *staff
    offers: [ale]
    routine: [*bedtime, {name: open up, from: "07:00", until: "08:00", do: [visit: taproom]}]
    reacts:
      - name: raise the alarm
        when: type(F, fire)
        do: [visit: yard, {request: {achieve: "\\+ type(F, _)"}, to: tom}, visit: taproom]
  bruno: # The cook.
    <<: *staff
    knows: {places: all}
    offers: [meals]
    routine: [*bedtime, {name: light the stove, from: "07:00", until: "08:00", do: [visit: kitchen]}]
  pip: # His apprentice, who knows nothing yet.
    <<: *staff
    knows: {places: all, actions: none}
    watches: true
    asks: true
    routine:
      - *bedtime
      - {name: bake, from: "07:30", until: "11:00", do: [achieve: "type(L, loaf), above(L, table)"]}
  elsa: # The maid.
    <<: *staff
    routine: [*bedtime, {name: come down, from: "07:00", until: "08:00", do: [visit: taproom]}]
    tasks:
      - name: wash up
        for each: above(M, table), type(M, mug), contents(M, dregs)
        do: [achieve: "contents(M, nothing), above(M, table)"]
        repeat: true
  tom: # The stable hand, who does not mind smoke.
    in: attic
    knows: {places: all, actions: [fill, douse]}
    watches: false
    obeys: [marta]
    routine:
      - *bedtime
      - {name: see to the yard, from: "07:00", until: "08:00", do: [visit: yard]}
      - {name: elevenses, from: "11:00", until: "12:00", do: [get: loaf, visit: yard, eat: it]}
  guest: {<<: *guest, count: 2, in: guest_room, tasks: [wander]}
  ines: {<<: *guest, in: yard, tasks: [find: guest bed, wander]} # She arrives on the second day.

measures:
  meals cooked: {count: cook}
  pints drunk: {count: drink}
  loaves baked: {count: bake}

expect:
  - aggregate_all(count, cook(_, bruno, _, _), 8), aggregate_all(count, eat(_, _, _, _), 11)
  - aggregate_all(count, drink(_, _, _, _), 8)
  - take(_, marta, cellar_key, office), open(_, marta, trapdoor, kitchen)
  - learn(_, pip, bake, _), aggregate_all(count, bake(_, pip, _, _), 3)
  - douse(_, tom, _, taproom), \+ type(_, fire)
  - say(_, ines, query, _), sleep(_, ines, _, guest_room)
  - \+ give_up(_, _, _)
