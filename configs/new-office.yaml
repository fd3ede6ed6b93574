# The learner of office.yaml has moved to another building, and has no instructor there. The rooms
# have the old names, so the rules that it learned there still apply:
#
#   wits run configs/office.yaml --out trained
#   wits run configs/new-office.yaml --minds trained
#
# Without `--minds` it can do none of its jobs, and the run fails.
#
#   +-----------+-----------+-----------+
#   | office_1  |           | office_0  |
#   +-----------+ hallway_1 +-----------+
#   | lounge    |           | mail_room |
#   +-----------+-----------+-----------+
#   | library   | hallway_2             |
#   +-----------+-----------------------+
wits: 1
name: new-office
ticks: 3000
include: objects/furnishings.yaml

places:
  hallway_1: {type: hallway, area: [8, 4, 3, 14]}
  hallway_2: {type: hallway, area: [8, 0, 11, 4],  doors: [hallway_1]}
  office_0:  {type: office,  area: [11, 11, 8, 7], doors: [hallway_1]}
  office_1:  {type: office,  area: [0, 11, 8, 7],  doors: [hallway_1]}
  mail_room: {type: post office, area: [11, 4, 8, 7], doors: [hallway_2]}
  lounge:    {type: lounge,  area: [0, 4, 8, 7],   doors: [hallway_1]}
  library:   {type: library, area: [0, 0, 8, 4],   doors: [hallway_2, lounge]}

types:
  mail:     {sense: message}
  portable item: {is a: object}
  letter:   {is a: mail, size: 0.2}
  postcard: {is a: mail, size: 0.15}
  flyer:    {sense: advertisement, size: 0.3}
  bookcase: {is a: shelf}
  book:     {is a: portable item, size: 0.25}
  scarf:    {is a: portable item, size: 0.5}
  box:      {size: 0.5, fixed: true}

objects:                      # each near miss is named miss_*
  - {name: writing_desk, type: desk, in: office_0}
  - {name: pigeonhole_a, type: box, in: office_0, color: green, attributes: {owner: prof_a}}
  - {name: grey_box, type: box, in: office_0, color: grey}
  - {name: invitation, type: letter, in: pigeonhole_a}
  - {name: miss_letter_in_grey_box, type: letter, in: grey_box}
  - {name: pigeonhole_d, type: box, in: office_1, color: green, attributes: {owner: prof_d}}
  - {name: miss_letter_opposite, type: letter, in: pigeonhole_d}

  - {name: sorting_tray, type: tray, in: mail_room, size: 0.5, fixed: true}
  - {name: lost_property, type: crate, in: mail_room, size: 0.8, fixed: true}
  - {name: postcard_for_a, type: postcard, in: sorting_tray, attributes: {addressee: prof_a}}
  - {name: letter_for_d, type: letter, in: sorting_tray, attributes: {addressee: prof_d}}
  - {name: miss_letter_for_b, type: letter, in: sorting_tray, attributes: {addressee: prof_b}}

  - {name: noticeboard, type: bulletin board, in: hallway_1, size: 1.5, fixed: true}
  - {name: upper_table, type: table, in: hallway_1, color: yellow}
  - {name: lower_table, type: table, in: hallway_2, color: yellow}
  - {name: seminar_flyer, type: flyer, on: upper_table}
  - {name: miss_plate, type: plate, on: upper_table, size: 0.2}
  - {name: miss_flyer_in_other_hallway, type: flyer, on: lower_table}

  - {name: stacks, type: bookcase, in: library}
  - {name: scarf, type: scarf, in: library}
  - {name: atlas, type: book, in: library}
  - {name: miss_stacked_book, type: book, in: stacks, count: 3}
  - {name: miss_scarf_in_lounge, type: scarf, in: lounge}

  - {name: ivy, type: ivy, in: office_1, color: yellow, size: 0.6}
  - {name: orchid, type: orchid, in: hallway_2, color: yellow, size: 0.4}
  - {name: miss_green_ivy, type: ivy, in: lounge, color: green, size: 0.6}
  - {name: miss_yellow_sofa, type: sofa, in: lounge, color: yellow}

actions:
  water: {ticks: 2, effects: [{set: Target, to: {color: green}}]}

agents:
  learner:
    in: lounge
    knows: {places: all}
    tasks:
      - name: deliver mail
        for each: belongs_in(Mail, Box)
        do: [{put: Mail, in: Box}]
      - name: retrieve Prof. A's mail
        in every: office
        for each: mail_to_prof_a(Mail)
        do: [{put: Mail, on: writing_desk}]
      - name: post flyers
        in every: hallway
        for each: ready_for_post(Flyer)
        do: [{put: Flyer, on: noticeboard}]
      - name: check the library
        in every: library
        for each: left_in_library(Thing)
        do: [{put: Thing, in: lost_property}]
      - name: water plants
        for each: need_watering(Plant)
        do: [water: Plant]

rules: |
  meant(invitation). meant(postcard_for_a). meant(letter_for_d). meant(seminar_flyer).
  meant(scarf). meant(atlas). meant(ivy). meant(orchid).
  handled(X) :- take(_, learner, X, _).
  handled(X) :- water(_, learner, X, _).
  mistake(X) :- handled(X), \+ meant(X).

expect:
  - inside(letter_for_d, pigeonhole_d), put(_, learner, postcard_for_a, pigeonhole_a)
  - above(invitation, writing_desk), above(postcard_for_a, writing_desk)
  - above(seminar_flyer, noticeboard)
  - inside(scarf, lost_property), inside(atlas, lost_property)
  - color(ivy, green), color(orchid, green)
  - \+ mistake(_)
