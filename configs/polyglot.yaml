# Three languages in one run. The chef, in C, explains ripeness on a pear. The apprentice, in Python,
# finds the one ripe fruit in the stores and mails the waiter, in JavaScript, who fetches it.
# It needs both SDKs, which `./dev sdks` installs.
wits: 1
name: polyglot
ticks: 600

places:
  hallway:     {sign: true}
  kitchen:     {doors: [hallway], sign: true}
  dining room: {doors: [hallway], sign: true}
  store:       {count: 2, type: pantry, doors: [hallway], sign: true}

objects:
  - {name: pear,   type: pear,   in: kitchen, attributes: {softness: 7}}
  - {name: plum,   type: plum,   in: store_1, attributes: {softness: 2}}
  - {name: sponge, type: sponge, in: store_1, attributes: {softness: 9}}
  - {name: peach,  type: peach,  in: store_2, attributes: {softness: 8, state: mouldy}}
  - {name: crate,  type: crate,  in: store_2, size: 0.8, lid: closed, fixed: true}
  - {name: mango,  type: mango,  in: crate,   attributes: {softness: 6}}

agents:
  chef:
    in: kitchen
    theory:
      rules: |
        ripe(X) :- type(X, fruit), soft(X), \+ spoiled(X).
        soft(X) :- softness(X, S), S >= 5.
        spoiled(X) :- state(X, mouldy).
    tasks: [{teach: ripe(pear), to: apprentice}]
  apprentice:
    in: kitchen
    run: [python3, ../agents/examples/learner.py]
    knows: {places: all}
    tasks:
      - in every: pantry
        for each: &ripe_in_store ripe(X), inside(X, Room), type(Room, pantry)
        do: [point: X]
    settings: {about: *ripe_in_store, tells: waiter}
  waiter:
    in: dining room
    run: [node, ../agents/examples/fetcher.mjs]

rules: |
  other_fruit_moved :- take(_, _, X, _), X \= mango.
  too_early :- mail(Tick, apprentice, inform, waiter), enter(Left, waiter, hallway), Left =< Tick.

expect:
  - learn(Learned, apprentice, ripe, chef), inspect(Seen, apprentice, mango, store_2),
    mail(Told, apprentice, inform, waiter), take(Taken, waiter, mango, store_2),
    Learned < Seen, Seen =< Told, Told < Taken
  - inside(mango, 'dining room'), put(_, waiter, mango, _)
  - \+ other_fruit_moved
  - \+ too_early
  - \+ enter(_, waiter, store_1)
