# A pupil for reinforcement learning, by agents/examples/train.py. It must learn that there are figs
# in the pantry, to leave the toadstools alone, and to be quick. The cook, a built-in agent, comes for
# a fig of its own.
wits: 1
name: training
ticks: 40

places:
  hall:   {area: [0, 3, 9, 2]}
  pantry: {area: [0, 0, 3, 3], doors: [hall]}
  cellar: {area: [3, 0, 3, 3], doors: [hall]}
  study:  {area: [6, 0, 3, 3], doors: [hall]}

objects:
  - {type: fig, in: pantry, count: 2, sensations: {eat: {taste: sweet}}}
  - {type: toadstool, in: [hall, pantry, cellar], count: 3, sensations: {eat: {taste: bitter}}}
  - {type: book, in: study}

actions:
  eat: {effects: [{remove: Target}]}

body:
  - {when: {taste: bitter}, feel: {health: ill}, hold: 5}

agents:
  cook: {in: cellar, tasks: [fetch: fig]}
  pupil:
    in: study
    rewards:
      - {gives: 1, do: eat, type: fig, ends: true}
      - {gives: -0.5, feel: {health: ill}}
      - {gives: -0.05, fail: any}
      - {gives: -0.01}
