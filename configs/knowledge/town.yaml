# Shops, places to eat and go out, and streets.
# Model-labelled: a language model wrote this from general knowledge. Fit nothing in it to the
# rooms that Wits is measured on.
source: Wits table (model-labelled)

places:
  cafeteria:
    synonyms: [canteen, dining hall]
    near: [kitchen, restroom]
    usually: [table, chair, tray, food, plate]
    often: [counter, fork, knife, spoon, cup, napkin, cash register, trash can, bench]
    sometimes: [vending machine, microwave oven, coffee maker, refrigerator, menu, sandwich, salad,
                soup, window, door, lamp, drinking fountain]
  restaurant:
    synonyms: [diner]
    near: [kitchen, bar, restroom]
    always: [table, chair]
    usually: [menu, plate, fork, knife, drinking glass, napkin, food]
    often: [tablecloth, spoon, wineglass, saltshaker, booth, cash register, counter, bottle, lamp,
            window, door]
    sometimes: [candle, vase, picture, houseplant, stool, tray, highchair, bench, wine, steak,
                pizza, salad, soup, dessert, hamburger, french fries, pepper mill, chopsticks, sofa,
                shelf, curtain, mirror, chandelier, bowl, cup]
  cafe:
    synonyms: [coffee shop]
    near: [street, bakery, restroom]
    usually: [coffee maker, cup, table, chair, counter, coffee]
    often: [cash register, menu, pastry, cake, mug, stool, napkin, sugar, display case,
            espresso machine, tea]
    sometimes: [sofa, newspaper, houseplant, teapot, sandwich, croissant, muffin, doughnut, bagel,
                saucer, coffee grinder, lamp, window, door, shelf, picture]
  bar:
    synonyms: [pub]
    near: [restaurant, restroom, cellar, lounge]
    usually: [counter, stool, bottle, drinking glass, beer]
    often: [wine, wineglass, liquor, table, chair, shelf, cash register, refrigerator, sink, lamp]
    sometimes: [television, pool table, dartboard, jukebox, loudspeaker, booth, whiskey, vodka, rum,
                gin, cocktail, cocktail shaker, beer tap, keg, ice bucket, coaster, corkscrew,
                shot glass, ashtray, mirror, cabinet, picture, door, window]
  store:
    synonyms: [shop, retail store, general store]
    near: [street, storeroom]
    usually: [shelf, counter, cash register]
    often: [sign, box, bag, basket, display case, price tag, door, lamp, rack]
    sometimes: [shopping cart, mannequin, mirror, table, clothing, bottle, scale, receipt, coin,
                window, poster]
  grocery store:
    synonyms: [supermarket]
    near: [parking lot, storeroom, bakery]
    usually: [shelf, food, shopping cart, cash register, fruit, vegetable]
    often: [basket, refrigerator, freezer, checkout counter, bread, milk, can, bottle, bag, sign,
            meat, cheese, cereal, beverage]
    sometimes: [scale, display case, detergent, magazine, flower, crate, candy, chocolate,
                ice cream, soda (soft drink), potato chip, egg, rice, pasta, coupon, box, door,
                lamp]
    rarely: [apricot, papaya, pomegranate, fig, date (fruit), tangerine, cranberry, blackberry,
             cantaloupe, artichoke, kale, squash (vegetable), yam, shallot, lobster (food),
             oyster (food), salami, hot dog, tortilla, pudding, lollipop, licorice, baby food,
             pet food, toilet paper, diaper]
  market:
    synonyms: [marketplace, bazaar]
    near: [town square, street]
    usually: [stall (booth), fruit, vegetable, basket]
    often: [crate, scale, fish (food), bread, cheese, spice, cart, awning, coin, sack]
    sometimes: [flower, fabric, pottery, meat, egg, honey, barrel, jewelry, melon, cabbage, grape]
  bakery:
    near: [cafe, street]
    usually: [bread, oven, cake, pastry, counter]
    often: [flour, mixer, display case, cash register, tray, shelf, rolling pin, dough, bun]
    sometimes: [coffee maker, table, chair, scale, baguette, croissant, pie, cookie, muffin,
                doughnut, pretzel, tart (pastry), yeast, sugar, butter, apron, baking sheet,
                roll (bread)]
  butcher shop:
    near: [market]
    usually: [meat, knife, cleaver, counter]
    often: [sausage, ham, beef, pork, bacon, steak, chicken (food), lamb (meat), scale, hook,
            chopping block, freezer, apron, meat grinder]
  clothing store:
    synonyms: [boutique]
    near: [street, dressing room]
    usually: [clothing, hanger, rack, mirror, cash register]
    often: [mannequin, shelf, shoe, counter, bag]
    sometimes: [bench, hat, belt, curtain, dress, shirt, jeans, blouse, suit, coat, handbag,
                sunglasses, scarf, sandal, sneaker, boot, price tag, table, lamp]
    rarely: [tuxedo, blazer, overcoat, parka, poncho, kimono, gown, overalls, turtleneck,
             polo shirt, bow tie, suspenders, beret, bonnet, fedora, shawl, loafer, moccasin,
             high heel, bikini, lingerie, purse, wallet]
  bookstore:
    near: [street, cafe]
    usually: [book, bookcase, shelf, cash register]
    often: [magazine, table, counter, greeting card]
    sometimes: [armchair, calendar, map, notebook, novel, comic book, paperback, bookmark]
  pharmacy:
    synonyms: [drugstore]
    near: [examination room, street]
    usually: [medicine, shelf, counter, cash register]
    often: [bandage, pill, vitamin, toothpaste, shampoo, computer]
    sometimes: [thermometer, scale, refrigerator, chair, aspirin, antibiotic, ointment, cough syrup,
                inhaler, insulin, prescription, sunscreen, antacid, capsule (medicine), laxative,
                eye drop, condom]
  hardware store:
    near: [street]
    usually: [tool, shelf, nail (fastener), screw, paint, cash register]
    often: [ladder, rope, chain, padlock, light bulb, lumber, pipe, wire, hinge, bucket, glue,
            hammer]
  jewelry store:
    near: [street]
    usually: [jewelry, display case, ring, necklace]
    often: [bracelet, earring, watch, diamond, gem, pearl, brooch, pendant, safe, mirror, loupe]
  toy store:
    near: [street]
    usually: [toy, shelf, cash register]
    often: [doll, board game, puzzle, teddy bear, ball, kite, balloon, video game]
  electronics store:
    near: [street]
    usually: [television, laptop, cellphone, shelf, cash register]
    often: [camera, headphone, tablet, cable, charger, battery, game console, loudspeaker, printer]
  flower shop:
    synonyms: [florist]
    near: [street, greenhouse]
    usually: [flower, bouquet, vase]
    often: [rose, tulip, lily, orchid, carnation, houseplant, ribbon, bucket, wreath, flowerpot,
            cash register]
  pet shop:
    synonyms: [pet store]
    near: [street]
    usually: [cage, aquarium, pet food]
    often: [goldfish, hamster, parrot, rabbit (animal), puppy, kitten, leash, collar (band),
            birdcage, canary (bird), guinea pig, turtle (reptile)]
  bank:
    sense: depository
    near: [street, vault, office]
    usually: [counter, money, safe, computer]
    often: [cash machine, desk, chair, banknote, coin, check (bill of exchange), pen,
            security camera, credit card]
  post office:
    near: [street]
    usually: [letter, parcel, stamp, envelope, counter, mailbox]
    often: [scale, box, cash register, pen]
    sometimes: [tape, computer, postcard, mailbag]
  hair salon:
    synonyms: [barbershop]
    near: [street]
    usually: [chair, mirror, scissors, comb, hair dryer]
    often: [sink, shampoo, towel, hairbrush, razor]
    sometimes: [magazine, cash register, broom, clipper (shears), curler, hair spray, hair dye, wig,
                nail polish, cape (garment)]
  laundromat:
    near: [street]
    usually: [washing machine, clothes dryer]
    often: [laundry basket, detergent, bench, coin, vending machine, clothing, table]
  gas station:
    near: [street, repair shop]
    usually: [gas pump, car, gasoline]
    often: [cash register, motor oil, snack, air pump, squeegee, trash can, sign]
  theater:
    synonyms: [cinema]
    near: [lobby, dressing room]
    usually: [seat, curtain, loudspeaker]
    often: [stage, projection screen, projector, spotlight, ticket, chair]
    sometimes: [popcorn, poster, microphone, costume, scenery, mask, script, opera glasses]
  museum:
    synonyms: [gallery, art gallery]
    near: [lobby]
    usually: [painting, sculpture, display case, sign]
    often: [bench, statue, spotlight, picture]
    sometimes: [fossil, vase, brochure, map, skeleton, mummy (body), pottery, pedestal, tapestry,
                armor, coin, bust (sculpture)]
  casino:
    near: [bar]
    usually: [slot machine, playing card, poker chip, table]
    often: [roulette wheel, dice, stool, chip (counter), money, chandelier]
  church:
    synonyms: [chapel]
    near: [graveyard, crypt, town square]
    usually: [pew, altar, cross, candle]
    often: [bible, pulpit, organ, hymnal, stained glass, crucifix]
    sometimes: [statue, bell, flower, microphone, font (basin), chalice, censer, incense, rosary,
                icon (painting), candlestick, lectern, prayer book, holy water, vestment, bench,
                window, column]
  temple:
    synonyms: [shrine]
    near: [courtyard, crypt]
    usually: [altar, statue, incense]
    often: [candle, idol, column, bell, brazier, gong, scroll, prayer mat, urn, relic]
  swimming pool:
    near: [locker room, sauna, gym]
    usually: [water, ladder, towel]
    often: [diving board, lounge chair, swimsuit, goggles, life buoy, parasol, chlorine,
            flipper (shoe), beach ball, shower]
  stadium:
    synonyms: [sports field, ballpark, playing field]
    near: [locker room]
    usually: [bleachers, ball, scoreboard, grass]
    often: [goalpost, net, floodlight, football, soccer ball, baseball, bat (club), whistle, flag,
            helmet]
    sometimes: [hurdle, javelin, discus, hockey stick, puck, tennis ball, racket (sports implement),
                baseball glove, trophy, medal]
  train station:
    synonyms: [railway station, subway station]
    near: [street, waiting room]
    usually: [train, platform, bench, ticket]
    often: [clock, timetable, turnstile, suitcase, sign, vending machine, escalator, locomotive,
            kiosk]
  airport:
    near: [parking lot, hangar]
    usually: [airplane, suitcase, seat]
    often: [passport, boarding pass, luggage cart, metal detector, escalator, counter, sign,
            conveyor belt, plane (aircraft)]
  hangar:
    near: [airport]
    usually: [airplane]
    often: [helicopter, tool, fuel, ladder, propeller, parachute, plane (aircraft), glider,
            drone (aircraft)]
  park:
    near: [playground, street]
    usually: [tree, grass, bench]
    often: [flower, bush, trash can, streetlight, bird, dog]
    sometimes: [fountain, statue, picnic table, swing, bicycle, pond, duck (bird), squirrel, pigeon,
                kite, frisbee, gazebo, stroller]
  playground:
    near: [park, classroom]
    usually: [swing, slide]
    often: [seesaw, sandbox, bench, ball, fence]
    sometimes: [tree, trash can, jungle gym, merry-go-round, jump rope, tricycle]
  street:
    near: [parking lot, store, park, town square]
    usually: [car, streetlight, sign]
    often: [traffic light, tree, bicycle, bus, trash can, fire hydrant]
    sometimes: [bench, mailbox, truck, parking meter, taxi, van (truck), motorcycle, scooter,
                billboard, manhole, bus stop, crosswalk, curb, bollard, newsstand, ambulance,
                dumpster, pigeon, traffic cone]
  town square:
    synonyms: [plaza, village square]
    near: [market, church, street, tavern]
    often: [fountain, statue, bench, well (excavation), pigeon]
    sometimes: [stall (booth), cart, notice board, pillory, gallows, flagpole, tree, streetlight]
  parking lot:
    near: [street, grocery store]
    usually: [car]
    often: [sign, streetlight, parking meter]
    sometimes: [truck, motorcycle, shopping cart, bicycle, van (truck), traffic cone]
  zoo:
    near: [park]
    usually: [cage, animal, fence]
    often: [lion, tiger (big cat), elephant, giraffe, zebra, monkey, bear (carnivore), penguin,
            seal (mammal), snake, crocodile, gorilla, camel, kangaroo, flamingo, hippopotamus,
            crane (bird)]
