# A child finds concepts by playing, as in the study of Sequeira, Vala and Paiva. It starts with
# none, goes from thing to thing at random, touching and tasting, and finds which sensations belong
# together.
#
#   wits mind RUN child            its concepts, in words
#   wits mind RUN child --dot      their chains, for Graphviz
#   wits trace RUN child           all that it sensed, for `wits concepts`
#
# Try `--set agents.child.concepts=paper` for the paper's own method. Give the body's rules a `hold`
# or a `delay`, as in `--set body.2.hold=15`, and that method no longer ties illness to its cause.
wits: 1
name: playground
ticks: 30000

world:                # as on a grid with diagonal steps, where sight reaches 5 cells and the rest 3
  speed: 1.2
  ranges: {look: 6, listen: 4, smell: 4}

places:
  playground: {area: [0, 0, 20, 20], sign: true}

templates:
  - &sweet {taste: [sweet, pleasant], pain: pleasant, power: energizing}
  - &toxic {taste: [metallic, bad], pain: painful, power: hazardous}

objects:
  - name: grill
    type: grill
    in: playground
    size: 1.2
    sensations:
      look: {color: black, shape: box}
      listen: {sound: frying}
      smell: burnt
      touch: {texture: hot, pain: painful}
  - name: radio
    type: radio
    in: playground
    size: 0.8
    sensations:
      look: {color: grey, shape: box}
      listen: {sound: music}
      touch: {texture: hard}
  - name: orange
    type: orange
    in: playground
    sensations:
      look: {color: orange, shape: spherical}
      smell: fragrant
      touch: {texture: rough}
      taste: *sweet
  - name: cake
    type: cake
    in: playground
    sensations:
      look: {color: white, shape: cylinder}
      smell: vanilla
      touch: {texture: soft}
      taste: *sweet
  - name: bread
    type: bread
    in: playground
    sensations:
      look: {color: brown, shape: long}
      smell: yeasty
      touch: {texture: rough}
      taste: {taste: salty, power: energizing}
  - name: battery
    type: battery
    in: playground
    sensations:
      look: {color: black, shape: cylinder}
      touch: {texture: hard}
      taste: *toxic
  - name: nail
    type: nail
    in: playground
    sensations:
      look: {color: grey, shape: long}
      touch: {texture: hard}
      taste: *toxic
  - name: teddy
    type: teddy bear
    in: playground
    sensations:
      look: {color: brown, shape: furry}
      smell: dusty
      touch: {texture: soft, pain: pleasant}
      taste: bad

actions:
  taste: {when: "size(Target, Size), Size < 0.5", otherwise: too big}

body:
  - {when: {power: energizing}, feel: {health: healthy}}
  - {when: {power: energizing}, feel: {hunger: full}}
  - {when: {power: hazardous}, feel: {health: ill}}
  - {when: {pain: pleasant}, feel: {mood: happy}}
  - {when: {sound: music}, feel: {mood: happy}}
  - {when: {pain: painful}, feel: {mood: sad}}
  - {when: {smell: burnt}, unless: {hunger: full}, feel: {hunger: hungry}}
  - {unless: {hunger: full}, after: 40, feel: {hunger: hungry}}

agents:
  child:
    in: playground
    at: [10, 10]
    avoids: {pain: painful}
    tasks:
      - {play: [touch, taste], ticks: [2, 4]}
