# A forager that knows only what it wants: to be full, and not to be ill. It learns what feeds it
# and what harms it, and judges things that it has never met by what they resemble. Half way
# through, the plums go bad without looking any different.
#
# Try `--set "agents.forager.chooses=at random"`, or `--set agents.forager.concepts=none`.
wits: 1
name: forager
ticks: 6000

places:
  meadow: {area: [0, 0, 24, 24], sign: true}

templates:
  - &regrows
    ripe:   {on: {eat: picked}}
    picked: {after: 150, becomes: ripe, sensations: {look: {color: green, shape: bare}, smell: ~, eat: ~}}
  - &sweet  {taste: sweet, power: nourishing}
  - &bitter {taste: bitter, toxin: quick}
  - &musty  {taste: musty, power: nourishing, toxin: slow}

types:
  apple:
    states: *regrows
    sensations: {look: {color: red, shape: round}, smell: fruity, eat: *sweet}
  plum:
    states:
      <<: *regrows
      bad: {sensations: {eat: {taste: bitter, toxin: quick, power: ~}}}
    sensations: {look: {color: purple, shape: oval}, smell: honeyed, eat: *sweet}
  toadstool:
    states: *regrows
    sensations: {look: {color: red, shape: cap}, smell: acrid, eat: *bitter}
  nightshade:
    states: *regrows
    sensations: {look: {color: black, shape: cluster}, smell: rank, eat: *bitter}
  tuber:
    states: *regrows
    sensations: {look: {color: brown, shape: knobbly}, smell: earthy, eat: *musty}
  pebble:
    sensations: {look: {color: grey, shape: flat}, eat: {texture: hard}}
  pinecone:
    sensations: {look: {color: brown, shape: scaly}, smell: resinous, eat: {texture: hard}}

  # These appear later. The first three resemble something that it knows; the rest do not.
  peach:
    states: *regrows
    sensations: {look: {color: orange, shape: round}, smell: fruity, eat: *sweet}
  death cap:
    states: *regrows
    sensations: {look: {color: white, shape: cap}, smell: acrid, eat: *bitter}
  truffle:
    states: *regrows
    sensations: {look: {color: black, shape: knobbly}, smell: earthy, eat: *musty}
  banana:
    states: *regrows
    sensations: {look: {color: yellow, shape: curved}, smell: mild, eat: *sweet}
  hemlock:
    states: *regrows
    sensations: {look: {color: pale, shape: feathery}, smell: mousy, eat: *bitter}

objects:
  - {type: apple, name: apple, count: 4, in: meadow}
  - {type: plum, name: plum, count: 4, in: meadow}
  - {type: toadstool, count: 4, in: meadow}
  - {type: nightshade, count: 3, in: meadow}
  - {type: tuber, count: 3, in: meadow}
  - {type: pebble, count: 4, in: meadow}
  - {type: pinecone, count: 3, in: meadow}

events:
  - {tick: 1500, appear: [{type: peach, in: meadow}, {type: death cap, in: meadow}]}
  - {tick: 3000, set: plum, to: {state: bad}}
  - tick: 4000
    appear:
      - {type: truffle, in: meadow}
      - {type: banana, count: 2, in: meadow}
      - {type: hemlock, count: 2, in: meadow}

actions:
  eat: {ticks: 2}

body:
  - {when: {power: nourishing}, feel: {hunger: full, mood: content}, hold: 50}
  - {unless: {hunger: full}, feel: {hunger: hungry}}
  - {when: {toxin: quick}, feel: {health: ill, stomach: sick}, delay: 2, hold: 60}
  - {when: {toxin: slow}, feel: {health: ill, stomach: sick}, delay: 15, hold: 30}

agents:
  forager:
    in: meadow
    needs:
      - {when: {hunger: hungry}, seek: {hunger: full}, by: eat}
    avoids: {health: ill}
    curious: eat
    tasks: wander

rules: |
  ate(Tick, Type) :- eat(Tick, forager, Thing, _), type(Thing, Type).
  tried_a_new_food :- ate(_, peach).
  tried_a_new_food :- ate(_, banana).
  ate_bad_plums_twice :- ate(First, plum), First > 3000, ate(Second, plum), Second > First.

measures:
  meals:           {count: eat}
  ticks hungry:    {feeling: {hunger: hungry}}
  ticks ill:       {feeling: {health: ill}}
  bad plums eaten: {count: eat, type: plum, from: 3001}
  first new food:  {first: eat, type: [peach, banana]}

expect:
  - tried_a_new_food
  - \+ ate_bad_plums_twice
