# What common types of place hold. Model-labelled: a language model wrote this from general
# knowledge, without sight of the room data that Wits is measured on. Keep it that way.
source: Wits table (model-labelled)

places:
  # Homes
  kitchen:
    synonyms: [kitchenette]
    usually: [refrigerator, stove, oven, sink, faucet, countertop, cabinet, microwave oven, pan, pot,
              plate, bowl, cup, mug, knife, fork, spoon, cutting board, trash can, drawer, food]
    often: [blender, toaster, kettle, coffee maker, dishwasher, range hood, spatula, ladle, frying pan,
            drinking glass, bottle, sponge, dish soap, dish towel, paper towel, cupboard, shelf, table,
            chair, saltshaker, pepper shaker, bread, egg, fruit, vegetable, jar, window, kitchen utensil]
    sometimes: [freezer, stool, colander, grater, whisk, mixer, tray, apron, wine bottle, can opener,
                dish rack, clock, houseplant, radio, broom, cookbook]
  pantry:
    usually: [shelf, food, jar, can, box]
    often: [cabinet, bottle, basket, flour, rice, cereal, pasta, spice, bag]
    sometimes: [refrigerator, freezer, stepladder, broom, wine bottle]
  dining room:
    usually: [dining table, table, chair]
    often: [plate, drinking glass, fork, knife, spoon, napkin, tablecloth, chandelier, sideboard,
            cabinet, picture, window, rug, vase, candle]
    sometimes: [bowl, mirror, houseplant, curtain, lamp, highchair, bench, shelf, clock, food, wineglass]
  living room:
    synonyms: [sitting room, family room]
    usually: [sofa, coffee table, television, lamp, armchair, window]
    often: [rug, cushion, pillow, remote control, bookcase, shelf, picture, curtain, houseplant,
            floor lamp, side table, table, chair, book, cabinet, vase, loudspeaker]
    sometimes: [fireplace, ottoman, magazine, newspaper, blanket, piano, clock, candle, mirror, laptop,
                game console, statue, painting, key, tissue box, telephone]
  bedroom:
    usually: [bed, pillow, blanket, mattress, lamp, nightstand, window]
    often: [wardrobe, dresser, mirror, alarm clock, curtain, rug, clothing, book, chair, desk, picture,
            shelf, cabinet, drawer, sheet, cellphone]
    sometimes: [television, laptop, armchair, laundry basket, teddy bear, houseplant, bookcase, blind,
                shoe, hanger, tissue box, pen, trash can, bench]
  nursery:
    synonyms: [child's room, children's room]
    usually: [toy, bed, blanket, window]
    often: [crib, teddy bear, doll, dresser, lamp, rug, shelf, book, picture, pillow, chair, cabinet]
    sometimes: [desk, diaper, rocking chair, ball, toy box, wardrobe, bunk bed, crayon]
  playroom:
    usually: [toy, rug, shelf]
    often: [ball, doll, teddy bear, puzzle, board game, table, chair, toy box, book]
    sometimes: [television, sofa, easel, crayon, beanbag, game console]
  bathroom:
    usually: [toilet, sink, faucet, mirror, towel, toilet paper, soap]
    often: [bathtub, shower, toothbrush, toothpaste, shampoo, towel rack, bath mat, cabinet, trash can,
            shower curtain, showerhead, hand towel, plunger, toilet brush, soap dispenser]
    sometimes: [razor, hair dryer, comb, bathroom scale, bidet, sponge, countertop, shelf, window,
                laundry basket, candle, tissue box, medicine, washcloth, spray bottle]
  restroom:
    synonyms: [public toilet]
    usually: [toilet, sink, faucet, mirror, toilet paper, soap dispenser, trash can]
    often: [urinal, hand dryer, paper towel, partition, soap]
    sometimes: [changing table, countertop, toilet brush]
  laundry room:
    synonyms: [utility room]
    usually: [washing machine, clothes dryer, detergent]
    often: [laundry basket, iron, ironing board, sink, shelf, cabinet, clothing, towel, hanger]
    sometimes: [broom, mop, bucket, water heater, vacuum cleaner, bleach, countertop, boiler]
  closet:
    usually: [shelf, clothing, hanger]
    often: [box, shoe, coat, broom]
    sometimes: [vacuum cleaner, suitcase, towel, blanket, mop, umbrella, cabinet, mirror, bucket]
  storeroom:
    synonyms: [storage room, stockroom, supply room]
    usually: [shelf, box]
    often: [crate, cabinet, ladder, broom, mop, bucket, carton, paper]
    sometimes: [vacuum cleaner, tool, suitcase, chair, hand truck, paint, light bulb, detergent]
  garage:
    usually: [car, tool, shelf]
    often: [bicycle, toolbox, workbench, ladder, box, lawn mower, tire, broom, trash can, garden hose]
    sometimes: [motorcycle, paint, shovel, rake, freezer, cabinet, bucket, gas can]
  basement:
    usually: [box, shelf, pipe]
    often: [furnace, water heater, boiler, washing machine, tool, staircase]
    sometimes: [clothes dryer, freezer, wine bottle, workbench, bicycle, dehumidifier]
  attic:
    usually: [box]
    often: [trunk, suitcase, insulation, ladder]
    sometimes: [toy, book, lamp, picture, clothing, chair]
  study:
    synonyms: [home office]
    usually: [desk, chair, book, bookcase, lamp]
    often: [computer, laptop, monitor, keyboard, mouse, pen, paper, printer, shelf, window]
    sometimes: [armchair, filing cabinet, rug, picture, globe, houseplant, telephone]
  entrance hall:
    sense: new      # to WordNet it is a lobby
    is a: room
    synonyms: [entryway, mudroom]
    usually: [door, doormat]
    often: [coat rack, shoe, coat, mirror, umbrella, key, bench, light switch]
    sometimes: [console table, shoe rack, rug, picture, houseplant, cabinet, staircase]
  hallway:
    synonyms: [corridor]
    usually: [door, light switch]
    often: [picture, fire extinguisher, sign, rug]
    sometimes: [bench, bulletin board, houseplant, drinking fountain, mirror, trash can, locker,
                window, staircase, fire alarm, console table, clock]
  stairwell:
    usually: [staircase, handrail]
    often: [door, sign, window]
    sometimes: [fire extinguisher, picture]
  balcony:
    usually: [railing]
    often: [chair, table, flowerpot, plant]
    sometimes: [clothesline, grill, parasol, bicycle]
  garden:
    synonyms: [backyard]
    usually: [plant, flower, tree, grass, bush, fence]
    often: [flowerpot, garden hose, bench, watering can, shovel, rake, gate, chair, table]
    sometimes: [lawn mower, wheelbarrow, grill, swing, fountain, parasol, vegetable, lantern, statue]

  # Work and school
  office:
    usually: [desk, chair, swivel chair, computer, monitor, keyboard, mouse, pen, paper]
    often: [telephone, filing cabinet, stapler, printer, laptop, bookcase, shelf, cabinet, lamp,
            trash can, folder, notebook, book, pencil, whiteboard, window, mug, paper clip, envelope]
    sometimes: [scissors, calendar, houseplant, clock, copy machine, scanner, calculator, partition,
                shredder, picture, table, armchair, tape, binder, coat rack, letter]
  meeting room:
    synonyms: [conference room, boardroom]
    usually: [conference table, table, chair]
    often: [whiteboard, projector, projection screen, swivel chair, television, marker, telephone, window]
    sometimes: [laptop, flip chart, clock, houseplant, cabinet, trash can, pen, notepad, picture,
                loudspeaker, drinking glass]
  copy room:
    synonyms: [print room]
    usually: [copy machine, printer, paper]
    often: [shelf, stapler, shredder, scanner, cabinet, trash can, toner, table]
    sometimes: [paper cutter, envelope, fax machine, hole punch, box, scissors]
  mail room:
    synonyms: [mailroom]
    usually: [mailbox, letter, envelope, parcel, shelf]
    often: [box, stamp, table, tape, cart]
    sometimes: [scale, copy machine, printer, scissors]
  break room:
    synonyms: [staff room]
    usually: [table, chair, coffee maker, microwave oven, refrigerator]
    often: [sink, mug, trash can, cabinet, kettle, water cooler, vending machine, countertop, sofa]
    sometimes: [television, bulletin board, toaster, snack, dishwasher, clock, houseplant]
  lounge:
    sense: new      # to WordNet it is a waiting room
    is a: room
    usually: [sofa, armchair, coffee table]
    often: [table, chair, lamp, television, magazine, houseplant, rug, picture]
    sometimes: [coffee maker, vending machine, bookcase, cushion, pool table, piano]
  lobby:
    synonyms: [reception area]
    usually: [reception desk, door, chair]
    often: [sofa, armchair, houseplant, coffee table, sign, elevator, picture, computer, telephone]
    sometimes: [bench, rug, lamp, brochure, clock, chandelier, trash can, statue, fountain]
  waiting room:
    usually: [chair, magazine]
    often: [coffee table, clock, houseplant, sofa, water cooler, poster, reception desk]
    sometimes: [television, toy, bench, coat rack, vending machine]
  server room:
    usually: [server, rack, cable, computer]
    often: [router, air conditioner, monitor, keyboard, fire extinguisher]
    sometimes: [battery, desk, chair]
  classroom:
    usually: [desk, chair, blackboard, whiteboard, book]
    often: [chalk, eraser, marker, projector, pencil, pen, paper, notebook, clock, map, poster,
            bookcase, backpack, trash can, window, table, textbook]
    sometimes: [globe, computer, ruler, cabinet, lectern, projection screen, shelf, bulletin board]
  lecture hall:
    synonyms: [auditorium]
    usually: [seat, chair, lectern, projector, projection screen]
    often: [microphone, blackboard, whiteboard, loudspeaker, stage]
    sometimes: [desk, clock, computer, curtain, piano]
  computer room:
    synonyms: [computer lab]
    usually: [computer, monitor, keyboard, mouse, desk, chair]
    often: [printer, swivel chair, whiteboard, cable, projector]
    sometimes: [scanner, headphone, trash can, laptop]
  laboratory:
    usually: [laboratory bench, beaker, test tube, flask, microscope, sink]
    often: [pipette, fume hood, bunsen burner, goggles, lab coat, glove, centrifuge, balance, computer,
            stool, cabinet, shelf, refrigerator, petri dish, thermometer, graduated cylinder, bottle]
    sometimes: [oscilloscope, incubator, whiteboard, fire extinguisher, printer, desk, chair, funnel,
                freezer, notebook]
  library:
    usually: [book, bookcase, shelf, table, chair]
    often: [desk, lamp, computer, magazine, newspaper, armchair, dictionary]
    sometimes: [copy machine, printer, cart, globe, atlas, sofa, ladder, clock]
  workshop:
    usually: [workbench, tool, hammer, screwdriver, saw, drill]
    often: [vise, wrench, pliers, nail, screw, toolbox, shelf, clamp, lumber, tape measure, sandpaper]
    sometimes: [lathe, goggles, glue, paint, ladder, stool, broom, soldering iron]
  art studio:
    usually: [easel, paint, paintbrush, canvas]
    often: [palette, table, stool, painting, pencil, paper, sink, shelf]
    sometimes: [clay, sculpture, apron, lamp]
  music room:
    usually: [musical instrument, piano, music stand, chair]
    often: [guitar, drum, violin, sheet music, loudspeaker]
    sometimes: [microphone, amplifier, metronome]
  locker room:
    synonyms: [changing room]
    usually: [locker, bench]
    often: [towel, shower, mirror, hook, sink, clothing]
    sometimes: [hair dryer, shoe, toilet, bag, trash can]
  gym:
    usually: [exercise mat, dumbbell, bench]
    often: [treadmill, barbell, exercise bike, mirror, ball, basketball, towel, water bottle]
    sometimes: [rowing machine, basketball hoop, bleachers, scoreboard, jump rope, punching bag, locker,
                clock, net]
  warehouse:
    usually: [pallet, box, shelf, crate]
    often: [forklift, hand truck, ladder, carton, rack]
    sometimes: [conveyor belt, barrel, tape, scale]
  factory:
    usually: [machine, tool, conveyor belt]
    often: [pallet, forklift, crate, hard hat, workbench, robot]
    sometimes: [crane, barrel, locker, fire extinguisher]

  # Eating, shopping and going out
  cafeteria:
    synonyms: [canteen, dining hall]
    usually: [table, chair, tray, food, plate]
    often: [counter, fork, knife, spoon, cup, napkin, cash register, trash can, bench]
    sometimes: [vending machine, microwave oven, coffee maker, refrigerator, menu]
  restaurant:
    usually: [table, chair, menu, plate, fork, knife, drinking glass, napkin, food]
    often: [tablecloth, spoon, wineglass, saltshaker, booth, cash register, counter, bottle, lamp]
    sometimes: [candle, vase, picture, houseplant, stool, tray, highchair, bench]
  cafe:
    usually: [coffee maker, cup, table, chair, counter, coffee]
    often: [cash register, menu, pastry, cake, mug, stool, napkin, sugar, display case]
    sometimes: [sofa, newspaper, houseplant, teapot, sandwich]
  bar:
    usually: [counter, stool, bottle, drinking glass, beer]
    often: [wine, wineglass, liquor, table, chair, shelf, cash register, refrigerator, sink]
    sometimes: [television, pool table, dartboard, jukebox, loudspeaker, booth]
  grocery store:
    synonyms: [supermarket]
    usually: [shelf, food, shopping cart, cash register, fruit, vegetable]
    often: [basket, refrigerator, freezer, checkout counter, bread, milk, can, bottle, bag, sign]
    sometimes: [scale, display case, detergent, magazine, flower, crate]
  bakery:
    usually: [bread, oven, cake, pastry, counter]
    often: [flour, mixer, display case, cash register, tray, shelf, rolling pin]
    sometimes: [coffee maker, table, chair, scale]
  clothing store:
    usually: [clothing, hanger, rack, mirror, cash register]
    often: [mannequin, shelf, shoe, counter, bag]
    sometimes: [bench, hat, belt, curtain]
  bookstore:
    usually: [book, bookcase, shelf, cash register]
    often: [magazine, table, counter, greeting card]
    sometimes: [armchair, calendar, map, notebook]
  pharmacy:
    usually: [medicine, shelf, counter, cash register]
    often: [bandage, pill, vitamin, toothpaste, shampoo, computer]
    sometimes: [thermometer, scale, refrigerator, chair]
  post office:
    usually: [letter, parcel, stamp, envelope, counter, mailbox]
    often: [scale, box, cash register, pen]
    sometimes: [tape, computer, postcard]
  hair salon:
    synonyms: [barbershop]
    usually: [chair, mirror, scissors, comb, hair dryer]
    often: [sink, shampoo, towel, hairbrush, razor]
    sometimes: [magazine, cash register, broom]
  hotel room:
    usually: [bed, pillow, blanket, lamp, television, nightstand, curtain]
    often: [desk, chair, telephone, wardrobe, mirror, towel, suitcase, armchair, picture]
    sometimes: [minibar, safe, kettle, iron, coffee maker]
  theater:
    synonyms: [cinema]
    usually: [seat, curtain, loudspeaker]
    often: [stage, projection screen, projector, spotlight, ticket]
    sometimes: [popcorn, poster, microphone]
  museum:
    usually: [painting, sculpture, display case, sign]
    often: [bench, statue, spotlight]
    sometimes: [fossil, vase, brochure, map]
  church:
    usually: [pew, altar, cross, candle]
    often: [bible, pulpit, organ, hymnal]
    sometimes: [statue, bell, flower, microphone]

  # Care
  hospital room:
    synonyms: [ward]
    usually: [hospital bed, bed, pillow, blanket, monitor]
    often: [chair, curtain, medicine, syringe, sink, glove, nightstand, television, tray]
    sometimes: [wheelchair, bandage, thermometer, flower, stethoscope]
  examination room:
    synonyms: [doctor's office, infirmary]
    usually: [examination table, stethoscope, sink, glove, chair]
    often: [thermometer, syringe, bandage, scale, cabinet, computer, desk, stool, medicine]
    sometimes: [bed, poster, lamp, first-aid kit, wheelchair]
  operating room:
    usually: [operating table, scalpel, monitor, lamp, glove, mask]
    often: [forceps, syringe, tray, ventilator, gauze]
    sometimes: [sink, defibrillator, stool]

  # Outdoors
  park:
    usually: [tree, grass, bench]
    often: [flower, bush, trash can, streetlight, bird, dog]
    sometimes: [fountain, statue, picnic table, swing, bicycle]
  playground:
    usually: [swing, slide]
    often: [seesaw, sandbox, bench, ball, fence]
    sometimes: [tree, trash can, jungle gym]
  street:
    usually: [car, streetlight, sign]
    often: [traffic light, tree, bicycle, bus, trash can, fire hydrant]
    sometimes: [bench, mailbox, truck, parking meter]
  parking lot:
    usually: [car]
    often: [sign, streetlight, parking meter]
    sometimes: [truck, motorcycle, shopping cart, bicycle]
