# The rooms of homes, and what lies around them.
# Model-labelled: a language model wrote this from general knowledge. Fit nothing in it to the
# rooms that Wits is measured on.
source: Wits table (model-labelled)

places:
  room:
    usually: [wall, floor, ceiling, door, window, lamp, light, light switch, outlet]
    often: [picture, doorway, door frame, window frame, ceiling light]
    sometimes: [chair, table, shelf, cabinet, curtain, blind, rug, houseplant, plant, decoration,
                radiator, vent, column, beam, box, trash can, book, vase, clock, smoke detector]
  kitchen:
    common: true
    synonyms: [kitchenette, galley]
    near: [dining room, pantry, living room, laundry room, scullery, cellar, restaurant, cafeteria]
    usually: [refrigerator, stove, oven, sink, faucet, countertop, counter, cabinet, microwave oven,
              pan, pot, plate, bowl, cup, mug, knife, fork, spoon, cutting board, trash can, drawer,
              food]
    often: [blender, toaster, kettle, coffee maker, dishwasher, range hood, spatula, ladle,
            frying pan, drinking glass, bottle, sponge, dish soap, dish towel, paper towel,
            cupboard, shelf, table, chair, saltshaker, pepper shaker, bread, egg, fruit, vegetable,
            jar, window, kitchen utensil, lamp, door, spice, milk, butter, cheese, salt, sugar,
            coffee, tea, saucepan, tableware, cookware, beverage]
    sometimes: [freezer, stool, colander, grater, whisk, mixer, tray, apron, wine bottle,
                can opener, dish rack, clock, houseplant, radio, broom, cookbook, towel, picture,
                blind, curtain, vase, box, basket, soap, kitchen island, dining table, teapot,
                pitcher, wineglass, napkin, tongs, peeler, rolling pin, measuring cup, baking sheet,
                oven mitt, corkscrew, bottle opener, strainer, wok, casserole, food processor,
                aluminum foil, plastic wrap, knife block, fruit bowl, spice rack, recycling bin,
                saucer, platter, lid, can, flour, rice, pasta, cereal, oil, vinegar, pepper, onion,
                garlic, potato, tomato, carrot, lettuce, apple, orange, lemon, meat, chicken (food),
                fish (food), yogurt, juice, jam, honey, ketchup, mustard, mayonnaise, cookie, cake,
                snack, soup, sandwich, water, herb (flavorer), condiment, dairy product, chopsticks,
                thermos, lunch box, canister, dishcloth, kitchen appliance, mace (spice)]
    rarely: [juicer, waffle iron, rice cooker, slow cooker, pressure cooker, air fryer, griddle,
             masher, garlic press, nutcracker, skewer, sieve, funnel, cleaver, bread knife,
             breadbox, egg timer, ice tray, trivet, coaster, sugar bowl, butter dish, gravy boat,
             tureen, cake pan, muffin tin, coffee grinder, espresso machine, mortar (vessel),
             pestle, scale, match, toothpick, straw (tube), magnet, calendar, mop, dustpan, rug,
             television, book, paper, bag, candle, mirror, bench, pet bowl, highchair,
             fire extinguisher, radiator, telephone, broccoli, cucumber, celery, spinach,
             cauliflower, zucchini, eggplant, bell pepper, chili pepper, radish, leek, asparagus,
             pea, avocado, lime (fruit), grapefruit, strawberry, blueberry, raspberry, pineapple,
             mango, watermelon, kiwi (fruit), grape, pear, peach, mushroom, ginger, parsley, basil,
             cinnamon, nutmeg, paprika, oregano, thyme, rosemary, olive, tofu, bacon, ham, sausage,
             salmon (food), tuna (food), shrimp (food), steak, pizza, salad, toast, pancake, waffle,
             ice cream, ice cube, margarine, sour cream, soy sauce, salad dressing, lemonade,
             soda (soft drink), beer, wine, leftovers, teaspoon, tablespoon, butter knife,
             wooden spoon, mixing bowl, salad bowl, salad spinner, pizza cutter, ice cream scoop,
             pastry brush, baster, zester, mandoline, meat thermometer, pot holder, stockpot,
             steamer (cooking utensil), roasting pan, pie plate, ramekin, carafe, teacup,
             tea strainer, tumbler (glass), eggcup, cookie jar, cookie cutter, food container,
             water filter, garbage disposal, cooktop, toaster oven, scouring pad, rubber glove,
             trash bag, parchment paper, water bottle]
  pantry:
    near: [kitchen, cellar]
    usually: [shelf, food, jar, can, box]
    often: [cabinet, bottle, basket, flour, rice, cereal, pasta, spice, bag, door, sugar, oil,
            canned food]
    sometimes: [refrigerator, freezer, stepladder, broom, wine bottle, potato, onion, bean, lentil,
                oatmeal, cracker, nut (seed), raisin, honey, jam, pickle, vinegar, salt, coffee,
                tea, cocoa, yeast, baking powder, syrup, peanut butter, sack, crate, canister,
                bread, cheese, lamp, countertop, paper towel, potato chip, cookie, candy, chocolate,
                popcorn, pretzel, granola, noodle, spaghetti, macaroni, sauce, olive oil, soup,
                snack, dried fruit, almond, walnut, peanut, tea bag, juice, soda (soft drink),
                condiment, ketchup, baking soda, cornmeal, cornstarch, breadcrumb, molasses,
                marmalade, chickpea, sardine (food), tomato paste, bouillon, gelatin, biscuit,
                candy bar, chewing gum, grain (foodstuff), food container, water bottle, bin]
  dining room:
    common: true
    near: [kitchen, living room]
    always: [table, chair]
    usually: [dining table]
    often: [plate, drinking glass, fork, knife, spoon, napkin, tablecloth, chandelier, sideboard,
            cabinet, picture, window, rug, vase, candle, lamp, door, curtain]
    sometimes: [bowl, mirror, houseplant, highchair, bench, shelf, clock, food, wineglass,
                place mat, candlestick, centerpiece, china cabinet, pitcher, decanter, platter,
                tray, cup, bottle, flower, painting, blind, fruit bowl, saltshaker, teapot,
                tableware, decoration]
    rarely: [tureen, gravy boat, napkin ring, coaster, wine rack, fireplace, stool, sofa, cushion,
             book, statue, armchair, radiator, counter]
  living room:
    common: true
    synonyms: [sitting room, family room]
    near: [dining room, kitchen, entrance hall, balcony, study, porch]
    usually: [sofa, coffee table, table, lamp, window, cushion]
    often: [television, armchair, rug, pillow, remote control, bookcase, shelf, picture, curtain,
            houseplant, floor lamp, side table, chair, book, cabinet, vase, loudspeaker, door,
            decoration, tv stand]
    sometimes: [fireplace, ottoman, magazine, newspaper, blanket, piano, clock, candle, mirror,
                laptop, game console, statue, painting, key, tissue box, telephone, blind, box,
                basket, bowl, stool, chandelier, recliner, love seat, stereo, dvd player,
                photograph, coaster, drawer, sideboard, console table, figurine, flower, board game,
                toy, radiator, ceiling fan, game controller, playing card, headphone, mantel]
    rarely: [desk, bench, rocking chair, beanbag, record player, phonograph record, compact disc,
             dvd, videocassette, aquarium, birdcage, guitar, chessboard, jigsaw puzzle, photo album,
             ashtray, poker (fire iron), firewood, knitting needle, yarn, spectacles, charger,
             router, cat, dog, trash can, cup, mug, bottle, plate, tray, paper, pen, bag, wallet,
             watch, credit card, dining table, counter, staircase, thermostat, air conditioner,
             vacuum cleaner, futon, sectional, chaise longue, footstool, end table, magazine rack,
             lampshade, picture frame, wall clock, grandfather clock, fire screen, andiron,
             throw pillow, soundbar, subwoofer, turntable, set-top box, video game, comic book,
             crossword puzzle, checkers, backgammon, puzzle, stuffed animal, doll, ball, bonsai,
             terrarium, snow globe, incense, potpourri, souvenir, trophy, tapestry, scratching post,
             dog bed, slipper, tablet, cellphone, notebook]
  bedroom:
    common: true
    synonyms: [guest room]
    near: [bathroom, closet, nursery, dressing room, balcony, bedroom]
    always: [bed]
    usually: [pillow, blanket, mattress, lamp, nightstand, window]
    often: [wardrobe, dresser, mirror, alarm clock, curtain, rug, clothing, book, chair, picture,
            shelf, cabinet, drawer, sheet, cellphone, door, cushion, table, duvet, headboard,
            closet]
    sometimes: [desk, television, laptop, armchair, laundry basket, teddy bear, houseplant,
                bookcase, blind, shoe, hanger, tissue box, pen, trash can, bench, box, vase,
                pajamas, slipper, bathrobe, sock, shirt, trousers, dress, sweater, underwear, jeans,
                jacket, skirt, jewelry, necklace, earring, bracelet, ring, watch, jewelry box,
                dressing table, quilt, bedspread, pillowcase, charger, perfume, hairbrush, diary,
                poster, photograph, clock, bag, backpack, ottoman, stool, decoration, ceiling fan,
                radiator, toy, spectacles, cosmetic, belt, hat, scarf]
    rarely: [sofa, suitcase, bunk bed, crib, candle, towel, hot-water bottle, earplug, sleep mask,
             piggy bank, trophy, guitar, headphone, wallet, key, pencil, paper, magazine, computer,
             fireplace, chandelier, basket, humidifier, night-light, mug, credit card, compact disc,
             trunk, t-shirt, blouse, shorts, sweatshirt, hoodie, cardigan, vest, coat, suit,
             necktie, bra, underpants, undershirt, nightgown, stocking, tights, leggings, swimsuit,
             sweatpants, tank top, cap, glove, mitten, sneaker, sandal, boot, handbag, cufflink,
             locket, barrette, headband, comb, lipstick, lotion, music box, bolster, bedpost,
             box spring, mosquito net, electric blanket, clock radio, reading lamp, armoire,
             valet stand, shoebox, stuffed animal, doll, notebook, tablet, sunglasses,
             dream catcher]
  nursery:
    synonyms: [child's room, children's room]
    near: [bedroom, bathroom, playroom]
    usually: [toy, bed, blanket, window]
    often: [crib, teddy bear, doll, dresser, lamp, rug, shelf, book, picture, pillow, chair,
            cabinet, door, curtain, stuffed animal]
    sometimes: [desk, diaper, rocking chair, ball, toy box, wardrobe, bunk bed, crayon, table,
                changing table, baby bottle, pacifier, rattle (toy), bib, cradle, playpen,
                night-light, baby monitor, rocking horse, picture book, clothing, nightstand,
                bookcase, stroller, box]
  playroom:
    near: [nursery, living room]
    usually: [toy, rug, shelf]
    often: [ball, doll, teddy bear, puzzle, board game, table, chair, toy box, book, window,
            building block]
    sometimes: [television, sofa, easel, crayon, beanbag, game console, dollhouse, puppet,
                marble (ball), yo-yo, kite, balloon, coloring book, rocking horse, lego,
                action figure, frisbee, hula hoop, domino, dice, spinning top, modeling clay,
                stuffed animal, cushion, lamp, door, picture, cabinet]
    rarely: [toy car, toy train, toy soldier, jack-in-the-box, kaleidoscope, rubik's cube, slinky,
             water pistol, pogo stick, pinwheel, rag doll, marionette, hobbyhorse, tea set, sticker,
             finger paint, jump rope, xylophone, slingshot, boomerang, costume, play tent]
  game room:
    synonyms: [recreation room, rec room, billiard room]
    near: [living room, bar, basement]
    often: [pool table, table, chair, sofa, television, lamp, picture, window, door]
    sometimes: [cue (sports implement), billiard ball, dartboard, dart, table-tennis table,
                foosball table, pinball machine, arcade game, game console, board game,
                playing card, chessboard, dice, stool, cabinet, shelf, rug, loudspeaker, cushion,
                counter, jukebox, poker chip]
  home theater:
    synonyms: [tv room, media room]
    near: [living room, game room]
    usually: [television, sofa, loudspeaker]
    often: [projector, projection screen, armchair, recliner, cushion, lamp, remote control, door,
            chair]
    sometimes: [table, curtain, cabinet, picture, dvd player, popcorn, rug, shelf, game console,
                blanket]
  bathroom:
    common: true
    synonyms: [washroom]
    near: [bedroom, dressing room, hotel room, nursery, laundry room]
    usually: [toilet, sink, faucet, mirror, towel, toilet paper, soap]
    often: [bathtub, shower, toothbrush, toothpaste, shampoo, towel rack, bath mat, cabinet,
            trash can, shower curtain, showerhead, hand towel, plunger, toilet brush,
            soap dispenser, door, lamp, countertop, counter, window, bath towel, toiletry]
    sometimes: [razor, hair dryer, comb, bathroom scale, bidet, sponge, shelf, laundry basket,
                candle, tissue box, medicine, washcloth, spray bottle, picture, rug, bottle, basket,
                drawer, curtain, blind, houseplant, vase, bathrobe, deodorant, conditioner, lotion,
                shaving cream, dental floss, mouthwash, cotton swab, hairbrush, nail clipper,
                tweezers, medicine chest, soap dish, cosmetic, lipstick, perfume, shower gel,
                vanity, hook, radiator, cup]
    rarely: [aftershave, sunscreen, mascara, nail polish, nail file, hairpin, curling iron,
             shower cap, loofah, pumice, rubber duck, tampon, sanitary napkin, contact lens,
             aspirin, bandage, thermometer, air freshener, bleach, talcum, washing machine, stool,
             chair, box, clothing, bench, table, squeegee, electric razor, razor blade, cologne,
             moisturizer, face cream, lip balm, eyeliner, eye shadow, face powder, makeup, hair gel,
             hair spray, bubble bath, bath salts, scrub brush, toilet seat, drain, washbasin,
             shower stall, grab bar, toothbrush holder, toilet paper holder, cotton ball, wet wipe,
             diaper, potty, denture, pill, vitamin, first-aid kit, disinfectant, exhaust fan,
             hamper, tile]
  restroom:
    synonyms: [public toilet]
    near: [lobby, office, restaurant, break room]
    usually: [toilet, sink, faucet, mirror, toilet paper, soap dispenser, trash can]
    often: [urinal, hand dryer, paper towel, partition, soap, door, lamp]
    sometimes: [changing table, countertop, toilet brush, towel, picture, window, air freshener,
                cabinet]
  sauna:
    synonyms: [spa, steam room]
    near: [locker room, swimming pool, gym]
    usually: [bench, towel]
    often: [heater, bucket, door, lamp, hot tub]
    sometimes: [ladle, bathrobe, shower, thermometer, massage table, candle, lounge chair, window,
                houseplant, bathtub]
  laundry room:
    common: true
    synonyms: [utility room, laundry]
    near: [kitchen, garage, bathroom, basement]
    usually: [washing machine, clothes dryer, detergent]
    often: [laundry basket, iron, ironing board, sink, shelf, cabinet, clothing, towel, hanger,
            door, lamp]
    sometimes: [broom, mop, bucket, water heater, vacuum cleaner, bleach, countertop, counter,
                boiler, window, faucet, clothespin, drying rack, fabric softener, stain remover,
                basket, box, trash can, dustpan, washboard, sheet, bottle, rug, starch]
  boiler room:
    synonyms: [furnace room, mechanical room]
    near: [basement, storeroom]
    usually: [boiler, pipe]
    often: [furnace, water heater, valve, fuse box, duct, gauge, door]
    sometimes: [pump, meter (measuring instrument), circuit breaker, tank (vessel), coal, generator,
                fire extinguisher, shelf, lamp, bucket]
  closet:
    common: true
    synonyms: [walk-in closet]
    near: [bedroom, entrance hall, bathroom]
    usually: [shelf, clothing, hanger]
    often: [box, shoe, coat, door, clothes rail]
    sometimes: [broom, vacuum cleaner, suitcase, towel, blanket, mop, umbrella, cabinet, mirror,
                bucket, lamp, drawer, dresser, wardrobe, bag, handbag, basket, hat, belt, necktie,
                suit, dress, shirt, jacket, boot, scarf, glove, shoe rack, pillow, sheet, safe]
    rarely: [ironing board, iron, stool, window, rug, picture, chair, sleeping bag, shoe polish,
             mothball]
  dressing room:
    near: [bedroom, theater, bathroom]
    usually: [mirror, clothing, chair]
    often: [wardrobe, dressing table, hanger, lamp, cosmetic, shoe]
    sometimes: [costume, wig, hairbrush, jewelry, perfume, stool, shelf, hat, lipstick]
  storeroom:
    common: true
    synonyms: [storage room, stockroom, supply room]
    near: [workshop, garage, office, kitchen, warehouse]
    usually: [shelf, box]
    often: [crate, cabinet, ladder, broom, mop, bucket, carton, paper, door]
    sometimes: [vacuum cleaner, tool, suitcase, chair, hand truck, paint, light bulb, detergent,
                lamp, barrel, sack, rope, battery, extension cord, flashlight, tape, toilet paper,
                trash bag, tarpaulin, table, bag, basket, dustpan, rag, disinfectant]
  garage:
    common: true
    near: [driveway, laundry room, workshop, storeroom, kitchen]
    usually: [car, tool, shelf, garage door]
    often: [bicycle, toolbox, workbench, ladder, box, lawn mower, tire, broom, trash can,
            garden hose, door, lamp]
    sometimes: [motorcycle, paint, shovel, rake, freezer, cabinet, bucket, gas can, jack (tool),
                wrench, motor oil, antifreeze, jumper cable, tire pump, helmet, skateboard, scooter,
                sled, ski, snow shovel, extension cord, chain saw, tarpaulin, rope,
                cooler (refrigerator), tent, golf club, fishing rod, water heater, window,
                recycling bin, pipe, refrigerator, roller skate, surfboard, kayak]
    rarely: [lug wrench, spare tire, car battery, windshield wiper, roof rack, car seat,
             ice scraper, leaf blower, snowblower, hedge trimmer, pressure washer, stepladder,
             tricycle, snowboard, ice skate, tennis racket, baseball bat, basketball, football, oar,
             camping chair, propane tank, kerosene, birdseed, rock salt, trailer, moped]
  basement:
    near: [stairwell, laundry room, boiler room, storeroom]
    usually: [box, shelf, pipe]
    often: [furnace, water heater, boiler, washing machine, tool, staircase, lamp]
    sometimes: [clothes dryer, freezer, wine bottle, workbench, bicycle, dehumidifier, fuse box,
                sump pump, paint, mousetrap, cobweb, door, chair, table, jar]
  attic:
    near: [stairwell]
    usually: [box]
    often: [trunk, suitcase, insulation, ladder, beam, cobweb]
    sometimes: [toy, book, lamp, picture, clothing, chair, photo album, christmas tree,
                rocking horse, window, chest (box), mirror, mousetrap, bat (animal), mouse (animal)]
  study:
    synonyms: [home office]
    near: [living room, library, bedroom]
    usually: [desk, chair, book, bookcase, lamp]
    often: [computer, laptop, monitor, keyboard, mouse, pen, paper, printer, shelf, window, door,
            picture, table, cabinet]
    sometimes: [armchair, filing cabinet, rug, globe, houseplant, telephone, swivel chair, curtain,
                blind, notebook, pencil, letter, envelope, paperweight, letter opener, ink,
                fountain pen, diploma, dictionary, safe, clock, sofa, trash can, magnifying glass,
                typewriter, box, map, document]
  entrance hall:
    sense: new
    is a: room
    synonyms: [entryway, mudroom, foyer]
    near: [living room, porch, stairwell, closet]
    always: [door]
    often: [doormat, coat rack, shoe, coat, mirror, umbrella, key, bench, light switch, lamp, rug,
            picture]
    sometimes: [console table, shoe rack, houseplant, cabinet, staircase, table, window, chandelier,
                vase, chair, boot, hat, umbrella stand, hook, doorbell, leash, mail (message),
                raincoat, handrail, shelf, bag, glove, scarf, intercom, clock, column]
  hallway:
    common: true
    synonyms: [corridor]
    near: [stairwell, lobby, entrance hall]
    always: [door]
    often: [light switch, picture, lamp, rug]
    sometimes: [fire extinguisher, sign, bench, bulletin board, houseplant, drinking fountain,
                mirror, trash can, locker, window, staircase, fire alarm, console table, clock,
                handrail, smoke detector, table, cabinet, painting, vase, radiator, thermostat,
                column, decoration]
    rarely: [chair, shelf, curtain, coat rack, elevator, bookcase, chandelier, statue,
             vending machine, sofa, box]
  stairwell:
    common: true
    synonyms: [stair, stairs, staircase, stairway]
    near: [hallway, entrance hall, basement, attic]
    always: [staircase]
    usually: [handrail, railing]
    often: [door, window, step (support), lamp, banister]
    sometimes: [sign, fire extinguisher, picture, rug, chandelier, light switch]
    rarely: [houseplant, mirror, table]
  balcony:
    near: [living room, bedroom]
    usually: [railing, door]
    often: [chair, table, flowerpot, plant]
    sometimes: [clothesline, grill, parasol, bicycle, window, lamp, bench, lounge chair, cushion,
                ashtray, awning]
  porch:
    synonyms: [terrace, patio, veranda]
    near: [garden, living room, entrance hall]
    often: [chair, table, door, plant, flowerpot, railing, lamp, window]
    sometimes: [bench, doormat, grill, parasol, lounge chair, swing, hammock, cushion, lantern,
                column, sofa, rocking chair, wind chime, staircase, charcoal, hot tub, fire pit,
                awning, doorbell, fence]
  garden:
    synonyms: [backyard, yard]
    near: [porch, shed, greenhouse, garage]
    usually: [plant, flower, tree, grass, bush, fence]
    often: [flowerpot, garden hose, bench, watering can, shovel, rake, gate, chair, table]
    sometimes: [lawn mower, wheelbarrow, grill, swing, fountain, parasol, vegetable, lantern,
                statue, hedge, rose, tulip, daisy, weed, sprinkler, birdbath, bird feeder, compost,
                trellis, trowel, hoe, pruning shears, pond, sundial, garden gnome, doghouse,
                clothesline, trampoline, hammock, bee, butterfly, snail, worm, bird, soil, rock,
                fruit, herb (flavorer), mushroom, berry, well (excavation), mole (mammal)]
    rarely: [daffodil, lily, lavender, geranium, marigold, pansy, petunia, peony, dahlia, hydrangea,
             lilac, poppy, violet, iris (plant), sunflower, ivy, fern, mint (herb), mulch, planter,
             arbor (framework), pergola, birdhouse, rain barrel, stepping stone, ladybug,
             caterpillar, slug (gastropod), toad, sparrow, robin, blackbird, hedgehog, sandbox]
  shed:
    synonyms: [tool shed, garden shed]
    near: [garden, barn]
    usually: [tool, shovel, rake]
    often: [lawn mower, hoe, wheelbarrow, shelf, flowerpot, watering can, bucket, ladder, ax]
    sometimes: [spade (hand shovel), pitchfork, shears, fertilizer, seed, garden hose, rope, saw,
                firewood, bicycle, pesticide, sack, twine, paint, workbench, hatchet, sickle]
  driveway:
    near: [garage, street, garden]
    usually: [car]
    sometimes: [gate, mailbox, trash can, bicycle, basketball hoop, gravel, hedge]
  hotel room:
    near: [bathroom, lobby, hotel room]
    always: [bed]
    usually: [pillow, blanket, lamp, television, nightstand, curtain]
    often: [desk, chair, telephone, wardrobe, mirror, towel, suitcase, armchair, picture, window,
            door, table]
    sometimes: [minibar, safe, kettle, iron, coffee maker, sofa, cushion, rug, luggage rack,
                key card, bathrobe, slipper, cabinet, remote control]
  dormitory:
    synonyms: [dorm room]
    near: [bathroom, lounge, dormitory]
    usually: [bed, desk, chair, pillow, blanket]
    often: [bunk bed, lamp, wardrobe, book, laptop, poster, backpack, clothing, window]
    sometimes: [locker, textbook, laundry basket, shelf, refrigerator, alarm clock]
