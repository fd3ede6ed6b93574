# A learner is taught five concepts, in the office story of Li and Allbeck. The instructor explains
# each once and on one example. The learner proves each example from what it sees, and then does
# five jobs throughout a building that is full of near misses.
#
# Try `--set agents.instructor.count=0`: untaught, the learner can do none of them.
wits: 1
name: office
ticks: 3000
include: objects/furnishings.yaml

places:
  hallway_1: {type: hallway,  area: [0, 6, 24, 3]}
  office_0:  {type: office,   area: [0, 0, 6, 6],  doors: [hallway_1]}
  office_1:  {type: office,   area: [6, 0, 6, 6],  doors: [hallway_1]}
  mail_room: {type: post office, area: [12, 0, 6, 6], doors: [hallway_1]}
  library:   {type: library,  area: [0, 9, 12, 8], doors: [hallway_1]}
  lounge:    {type: lounge,   area: [12, 9, 8, 8], doors: [hallway_1]}

types:
  mail:     {sense: message}
  portable item: {is a: object}
  letter:   {is a: mail, size: 0.2}
  parcel:   {is a: mail, size: 0.4}
  flyer:    {sense: advertisement, size: 0.3}
  bookcase: {is a: shelf}
  book:     {is a: portable item, size: 0.25}
  backpack: {is a: portable item, size: 0.5}
  umbrella: {is a: portable item, size: 0.8}
  box:      {size: 0.5, fixed: true}

objects:                      # each lesson's example is named example_*, and each near miss miss_*
  - {name: desk_a, type: desk, in: office_0}
  - {name: box_a, type: box, in: office_0, color: green, attributes: {owner: prof_a}}
  - {name: red_box, type: box, in: office_0, color: red}
  - {name: green_basket, type: basket, in: office_0, color: green}
  - {name: example_mail, type: mail, in: box_a, color: red}
  - {name: old_parcel, type: parcel, in: box_a}
  - {name: miss_pen, type: pen, in: box_a, size: 0.15}
  - {name: miss_letter_in_red_box, type: letter, in: red_box}
  - {name: miss_letter_in_basket, type: letter, in: green_basket}
  - {name: box_b, type: box, in: office_1, color: green, attributes: {owner: prof_b}}
  - {name: miss_letter_next_door, type: letter, in: box_b}

  - {name: in_tray, type: tray, in: mail_room, size: 0.5, fixed: true}
  - {name: box_c, type: box, in: mail_room, color: blue, attributes: {owner: prof_c}}
  - {name: lost_and_found, type: crate, in: mail_room, size: 0.8, fixed: true}
  - {name: example_letter, type: letter, in: in_tray, attributes: {addressee: prof_c}}
  - {name: letter_for_a, type: letter, in: in_tray, attributes: {addressee: prof_a}}
  - {name: parcel_for_b, type: parcel, in: in_tray, attributes: {addressee: prof_b}}
  - {name: miss_letter_for_nobody, type: letter, in: in_tray, attributes: {addressee: prof_z}}
  - {name: miss_book_in_tray, type: book, in: in_tray, attributes: {addressee: prof_a}}

  - {name: board, type: bulletin board, in: hallway_1, size: 1.5, fixed: true}
  - {name: yellow_table, type: table, in: hallway_1, color: yellow}
  - {name: white_table, type: table, in: hallway_1, color: white}
  - {name: lounge_table, type: table, in: lounge, color: yellow}
  - {name: example_flyer, type: flyer, on: yellow_table}
  - {name: concert_flyer, type: flyer, on: yellow_table, color: blue}
  - {name: miss_cup, type: cup, on: yellow_table, size: 0.1}
  - {name: miss_flyer_on_white, type: flyer, on: white_table}
  - {name: miss_flyer_in_lounge, type: flyer, on: lounge_table}

  - {name: shelves, type: bookcase, in: library}
  - {name: reading_desk, type: desk, in: library}
  - {name: example_backpack, type: backpack, in: library}
  - {name: umbrella, type: umbrella, in: library}
  - {name: stray_book, type: book, on: reading_desk}
  - {name: miss_shelved_book, type: book, in: shelves, count: 4}
  - {name: miss_chair, type: chair, in: library, count: 2}
  - {name: miss_lamp, type: lamp, on: reading_desk}
  - {name: miss_carried_backpack, type: backpack, in: reader}
  - {name: miss_backpack_in_lounge, type: backpack, in: lounge}

  - {name: example_plant, type: plant, in: lounge, color: yellow, size: 0.7}
  - {name: fern, type: fern, in: office_1, color: yellow, size: 0.6}     # a plant, says WordNet
  - {name: cactus, type: cactus, in: library, color: yellow}
  - {name: miss_green_fern, type: fern, in: lounge, color: green, size: 0.6}
  - {name: miss_banana, type: banana, on: lounge_table, color: yellow, size: 0.2}
  - {name: miss_canary, type: canary, in: lounge, color: yellow, size: 0.1}

actions:
  water: {ticks: 2, effects: [{set: Target, to: {color: green}}]}

agents:
  instructor:
    in: office_0
    knows: {places: all}
    theory: theories/office.pl
    tasks:
      - {teach: mail_to_prof_a(example_mail), to: learner}
      - {teach: "belongs_in(example_letter, box_c)", to: learner}
      - {teach: ready_for_post(example_flyer), to: learner}
      - {teach: left_in_library(example_backpack), to: learner}
      - {teach: need_watering(example_plant), to: learner}
  learner:
    in: office_0
    knows: {places: all}
    tasks:                    # each waits until its concept has been taught
      - name: deliver mail
        for each: belongs_in(Mail, Box)
        do: [{put: Mail, in: Box}]
      - name: retrieve Prof. A's mail
        in every: office
        for each: mail_to_prof_a(Mail)
        do: [{put: Mail, on: desk_a}]
      - name: post flyers
        in every: hallway
        for each: ready_for_post(Flyer)
        do: [{put: Flyer, on: board}]
      - name: check the library
        in every: library
        for each: left_in_library(Thing)
        do: [{put: Thing, in: lost_and_found}]
      - name: water plants
        for each: need_watering(Plant)
        do: [water: Plant]
  reader:
    in: library

rules: |
  meant(example_mail). meant(old_parcel). meant(example_letter). meant(letter_for_a).
  meant(parcel_for_b). meant(example_flyer). meant(concert_flyer). meant(example_backpack).
  meant(umbrella). meant(stray_book). meant(example_plant). meant(fern). meant(cactus).
  handled(X) :- take(_, learner, X, _).
  handled(X) :- water(_, learner, X, _).
  mistake(X) :- handled(X), \+ meant(X).

expect:
  - inside(example_letter, box_c), inside(parcel_for_b, box_b), put(_, learner, letter_for_a, box_a)
  - above(example_mail, desk_a), above(old_parcel, desk_a), above(letter_for_a, desk_a)
  - above(example_flyer, board), above(concert_flyer, board)
  - inside(example_backpack, lost_and_found), inside(umbrella, lost_and_found), inside(stray_book, lost_and_found)
  - color(example_plant, green), color(fern, green), color(cactus, green)
  - \+ mistake(_)
