# A short run that leaves beliefs, rates, a lesson, a rule, concepts and affordances.
name: stored
ticks: 600
snapshots: 20
places:
  hall: {sign: true}
  kitchen: {doors: hall}
  study: {doors: hall}
types:
  plum: {sensations: {look: {color: purple}, taste: {taste: sweet, texture: soft}}}
objects:
  - {name: damson, type: plum, in: hall, attributes: {softness: 7}}
  - {type: stove, in: kitchen, size: 1}
  - {type: desk, in: study, size: 1}
  - {type: cup, in: study}
agents:
  tutor:
    in: hall
    shares: true
    theory: {rules: "ripe(X) :- type(X, plum), softness(X, S), S >= 5."}
    tasks: [{teach: ripe(damson), to: pupil}, {mail: "Grüß dich", to: pupil}, explore]
  pupil:
    in: hall
    curious: taste
    tasks: [wait: 20, explore, visit: hall, {play: taste, ticks: [2, 4]}]
measures: {rules learned: {count: learn}}
