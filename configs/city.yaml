# A hundred thousand newcomers, on a thousand blocks of one long street, each run three errands.
# They look into rooms, guess what each is, learn what such rooms hold here, and ask the way.
#
#   wits run configs/city.yaml --per-process 50000
#
# Everything is counted per block, so `--set places.block.count=100` is a tenth of the city.
wits: 1
name: city
ticks: 1000
deadline: 60                  # One process answers for tens of thousands.
include: objects/furnishings.yaml

world: {speed: 0.1, sight: 1, earshot: 1, company: 2}   # In a crowd, one heeds only the nearest.

places:
  block:     {type: street, count: 1000, area: [0, 0, 30, 12], row: true, sign: true}
  kitchen:   {count: 2 per block, off: block, sign: true}
  library:   {count: 1 per block, off: block, sign: true}
  office:    {count: 2 per block, off: block}
  workshop:  {count: 2 per block, off: block}
  storeroom: {count: 2 per block, off: block}

objects:
  - {type: stove,     count: 1 per kitchen,   in: kitchen}
  - {type: kettle,    count: 1 per kitchen,   in: kitchen}
  - {type: bookcase,  count: 1 per library,   in: library}
  - {type: globe,     count: 1 per library,   in: library}
  - {type: desk,      count: 1 per office,    in: office}
  - {type: stapler,   count: 1 per office,    in: office}
  - {type: workbench, count: 1 per workshop,  in: workshop}
  - {type: hammer,    count: 1 per workshop,  in: workshop}
  - {type: shelf,     count: 1 per storeroom, in: storeroom}
  - {type: mop,       count: 1 per storeroom, in: storeroom}
  # What common sense would not look for there, and only in one of a block's two.
  - {type: guitar,    count: 1 per block,     in: workshop}
  - {type: umbrella,  count: 1 per block,     in: kitchen}

templates:
  - &errand {find: [kettle, globe, stapler, hammer, mop, guitar, umbrella]}

agents:
  citizen:
    count: 100 per block
    in: block
    asks: true
    tasks: [*errand, *errand, *errand]

measures:
  metres walked:  {walked: citizen, per agent: true}
  rooms entered:  {count: enter, per agent: true}
  rooms guessed:  {count: classify, per agent: true}
  things found:   {count: done, per agent: true}
  tips taken:     {count: hearsay, per agent: true}

expect:
  - \+ give_up(_, _, _)
