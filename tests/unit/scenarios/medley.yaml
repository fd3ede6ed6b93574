# For snapshots: what the shipped scenarios leave out, all at once.
wits: 1
ticks: 700

places:
  hall:    {area: [0, 6, 24, 3]}
  garden:  {area: [0, 0, 6, 6], doors: [hall], sign: true}
  room_a:  {type: kitchen, area: [6, 0, 6, 6], doors: [hall]}
  room_b:  {type: office, area: [12, 0, 6, 6], doors: [hall]}
  annex:   {type: office, doors: [hall, garden], sign: true}

objects:
  - {name: example, type: plant, in: garden, color: yellow, attributes: {soil: dry}}
  - {name: lush, type: plant, in: garden, color: green, attributes: {soil: dry}}
  - {name: fern, type: fern, in: room_b, color: yellow, attributes: {soil: dry, height: 0.4}}
  - {name: cactus, type: cactus, in: annex, color: yellow, attributes: {soil: wet}}
  - {name: banana, type: banana, in: garden, color: yellow}
  - {name: fridge, type: refrigerator, in: room_a, lid: closed, fixed: true, size: 1.8}
  - {name: cheese, type: cheese, in: fridge, count: 3}
  - {name: crate, type: crate, in: room_a, lid: open}
  - {name: spoon, type: spoon, in: crate, count: 9}
  - {name: desk, type: desk, in: [room_b, annex], count: 2, fixed: true}
  - {name: stapler, type: stapler, on: desk_1}
  - {name: pen, type: pen, in: [room_b, annex], count: 14}
  - {name: zorblat, type: zorblat, in: annex}
  - {name: quux, type: quux, in: room_a}
  - name: bush
    type: bush
    in: garden
    count: 2
    color: red
    sensations: {look: {shape: round}, smell: fruity, eat: {power: nourishing, taste: sweet}}
    states:
      ripe: {on: {eat: bare}}
      bare: {color: brown, after: 60, becomes: ripe, sensations: {look: {shape: twiggy}, eat: ~}}
  - {name: toadstool, type: toadstool, in: [garden, room_a], count: 3,
     sensations: {look: {shape: capped}, smell: musty, eat: {toxin: slow, taste: bitter}}}

actions:
  eat: {ticks: 3}
  water: {ticks: 2, effects: [{set: Target, to: {color: green, soil: wet, litres: 2}}]}
  tag: {ticks: 2}

events:
  - {tick: 40, move: stapler, in: annex}
  - {tick: 60, leave: guest}
  - {tick: 90, join: guest}
  - {tick: 120, remove: crate}
  - {tick: 150, appear: {name: letter, type: letter, in: room_b}}

agents:
  instructor:
    in: garden
    theory:
      rules: |
        need_watering(X) :- type(X, plant), \+ fine(X).
        fine(X) :- color(X, green).
        ripe(X) :- color(X, yellow).
    tasks:
      - {teach: need_watering(example), to: [learner, guest], brief: true}
      - {teach: ripe(banana), to: [learner, nobody_home]}
      - revise:
          rules: |
            need_watering(X) :- soil(X, dry).
            ripe(X) :- color(X, yellow), type(X, fruit).
      - {teach: need_watering(lush), to: [learner, guest]}
      - wander
  nobody_home: {in: annex, tasks: [wait: 30, wander]}
  learner:
    in: garden
    teaches: true
    tasks:
      - {for each: need_watering(X), do: [water: X]}
      - {for each: ripe(X), do: [tag: X]}
      - wander
  guest:
    in: garden
    teaches: true
    shares: true
    tasks: [explore, {in every: office, do: [get: spoon, tag: it, put: it]}, wander]
  seeker:
    count: 3
    in: [hall, annex]
    asks: true
    attends: true
    shares: true
    forgets: 40
    classify: sum
    knows: {seen: {kitchen: {quux: 3}}}
    tasks: [fetch: cheese, find: [stapler, zorblat], find: quux, fetch: pen, fetch: pen,
            find: letter, {give: stapler, to: guest}, find: unicorn, wander]
  gourmet: &gourmet
    count: 2
    in: garden
    warns: true
    curious: eat
    avoids: {health: ill}
    needs:
      - {when: {hunger: hungry}, seek: {hunger: full}, by: eat}
    body:
      - {when: {power: nourishing}, feel: {hunger: full}, hold: 20}
      - {unless: {hunger: full}, after: 5, feel: {hunger: hungry}}
      - {when: {toxin: slow}, feel: {health: ill}, delay: 6, hold: 10}
    tasks: [fetch: stapler, wander]
  glutton: {<<: *gourmet, count: 1, chooses: at random, concepts: paper}
