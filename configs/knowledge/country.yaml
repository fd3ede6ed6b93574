# Farms, the wild and the shore.
# Model-labelled: a language model wrote this from general knowledge. Fit nothing in it to the
# rooms that Wits is measured on.
source: Wits table (model-labelled)

places:
  barn:
    synonyms: [cowshed]
    near: [stable, farmyard, granary, pasture, henhouse]
    usually: [hay, straw (plant fiber), pitchfork]
    often: [cow, bale, trough, bucket, tractor, ladder, sack, rope, livestock, shovel]
    sometimes: [plow, wheelbarrow, cart, goat, sheep, pig, calf (young mammal), ox, milk can,
                scythe, sickle, yoke (stable gear), harness, lantern, cat, mouse (animal), owl,
                feed (food), manure, rake, harrow, flail (implement), ram (sheep), kid (goat),
                chicken (bird), egg, milk, stool]
  stable:
    near: [barn, farmyard, courtyard, smithy, pasture]
    usually: [horse (animal), hay, saddle]
    often: [bridle, trough, straw (plant fiber), bucket, horseshoe, harness, pitchfork,
            halter (headgear), oats]
    sometimes: [stirrup, rein, bit (stable gear), currycomb, whip, spur (prod), pony, donkey,
                mule (equine), foal, manger, blanket, saddlebag, carriage (vehicle), manure,
                lantern, brush]
  henhouse:
    synonyms: [chicken coop]
    near: [farmyard, barn]
    usually: [chicken (bird), hen (bird), egg]
    often: [nest, straw (plant fiber), rooster, chick (bird), perch (support), feed (food), feather,
            grain (foodstuff)]
  pigsty:
    near: [farmyard, barn]
    usually: [pig, trough, mud]
    often: [piglet, straw (plant fiber), bucket, fence, sow]
  kennel:
    near: [farmyard]
    usually: [dog]
    often: [leash, bowl, bone, collar (band), dog food, puppy, cage, straw (plant fiber)]
  farmyard:
    synonyms: [farm, barnyard]
    near: [barn, stable, field, henhouse, pigsty]
    usually: [tractor, fence, chicken (bird)]
    often: [cart, well (excavation), trough, haystack, goose (bird), duck (bird), dog, gate,
            wheelbarrow, pump, cow, pig, livestock]
    sometimes: [turkey (bird), silo, plow, wagon, woodpile, beehive, goat, sheep, horse (animal),
                egg, bucket, pen (enclosure), vegetable]
  dairy:
    near: [barn]
    usually: [milk, churn, cheese]
    often: [butter, cream (dairy product), milk can, bucket, vat, cheesecloth, milking machine, cow,
            yogurt]
  granary:
    synonyms: [silo]
    near: [barn, mill, field]
    usually: [grain (foodstuff), sack]
    often: [wheat, barley, corn, oats, rye, shovel, scoop (shovel), mouse (animal), rat (rodent),
            bin]
  mill:
    synonyms: [gristmill, windmill]
    near: [granary, field]
    usually: [millstone, flour, sack, grain (foodstuff)]
    often: [waterwheel, wheat, hopper (receptacle), sieve, gear (wheel), scale]
  field:
    synonyms: [cropland]
    near: [farmyard, pasture, orchard]
    usually: [soil]
    often: [wheat, corn, barley, scarecrow, plow, tractor, fence, grass, weed]
    sometimes: [potato, cabbage, turnip, pumpkin, beet, sunflower, haystack, scythe, hoe,
                combine (harvester), crow (bird), sheaf, rock, carrot, bean, seed, flower]
  pasture:
    synonyms: [meadow, paddock]
    near: [barn, field, forest]
    usually: [grass]
    often: [cow, sheep, fence, horse (animal), flower, gate, trough, livestock]
    sometimes: [goat, lamb (young mammal), bull (cattle), clover, thistle, dandelion,
                rabbit (animal), bee, butterfly, ram (sheep), mushroom, berry]
  orchard:
    synonyms: [vineyard]
    near: [field, farmyard]
    always: [tree]
    usually: [fruit, apple]
    often: [pear, cherry, plum, peach, grape, basket, ladder, vine, grass, beehive, crate]
  greenhouse:
    synonyms: [conservatory]
    near: [garden, shed]
    usually: [plant, flowerpot, watering can, soil]
    often: [seedling, tomato, trowel, fertilizer, flower, seed, garden hose, cucumber, orchid, fern,
            cactus, thermometer, bench, vegetable, bulb (stalk)]
  apiary:
    near: [orchard]
    usually: [beehive, bee, honey]
    often: [honeycomb, beeswax, veil, flower]
  forest:
    synonyms: [woods, woodland]
    near: [campsite, cave, river, pasture]
    always: [tree]
    usually: [bush, leaf]
    often: [mushroom, moss, fern, log, berry, bird, deer, squirrel, stump (plant part),
            branch (stalk), rock, oak (tree), pine (tree), acorn, pinecone]
    sometimes: [wolf (canine), bear (carnivore), fox (canine), boar, owl, rabbit (animal), badger,
                hedgehog, snake, nest, ivy, birch (tree), nut (seed), herb (flavorer), firewood,
                trap, stick, flower, toadstool, ant, fruit]
    rarely: [maple (tree), beech (tree), elm (tree), willow, spruce (tree), fir (tree),
             cedar (tree), holly, bramble, nettle, lichen, twig, bark (covering), sapling,
             truffle (fungus), elk, moose, lynx, raccoon, skunk (mammal), weasel, porcupine,
             woodpecker, hawk (bird), pheasant, beetle, anthill, burrow, snare (trap)]
  cave:
    synonyms: [cavern]
    near: [forest, mine]
    usually: [rock]
    often: [stalactite, stalagmite, bat (animal), boulder, bone, moss, crystal, puddle]
    sometimes: [torch, mushroom, spider, ore, bear (carnivore), skull, treasure, cobweb, dragon]
  mine:
    sense: excavation
    synonyms: [quarry]
    near: [cave, smithy]
    usually: [ore, pickax, rock]
    often: [coal, mine cart, lantern, shovel, helmet, dynamite, pick (edge tool), timber, rope,
            gold, iron ore, gem, drill]
  campsite:
    synonyms: [camp]
    near: [forest, river]
    usually: [tent, campfire, sleeping bag]
    often: [backpack, lantern, firewood, canteen (flask), flashlight, pot, rope, map, compass,
            match, bedroll, camp stove, hatchet, marshmallow, binoculars, pocketknife]
  beach:
    synonyms: [shore]
    near: [harbor]
    usually: [sand, water]
    often: [seashell, shell (covering), towel, parasol, seaweed, gull (bird), crab (crustacean),
            driftwood, pebble, deck chair]
    sometimes: [surfboard, beach ball, sunscreen, starfish, boat, sandcastle, jellyfish,
                palm (tree), coconut, snorkel]
  river:
    synonyms: [lake, pond, riverbank]
    near: [forest, mill]
    usually: [water, fish (animal)]
    often: [reed (plant), frog, duck (bird), boat, rock, bridge, fishing rod, water lily]
    sometimes: [canoe, raft, swan, heron, otter (carnivore), beaver (rodent), trout (fish),
                pike (fish), bass (fish), perch (fish), crane (bird), dragonfly, fishnet, paddle]
  harbor:
    synonyms: [dock, wharf, pier, port]
    near: [warehouse, deck, beach]
    usually: [boat, ship, rope]
    often: [crate, barrel, anchor, fishnet, buoy, crane (lifting device), gull (bird), bollard,
            fish (food), shipping container, gangplank, lighthouse, lobster pot]
  graveyard:
    synonyms: [cemetery]
    near: [church, crypt]
    usually: [gravestone, grave]
    often: [cross, flower, wreath, tomb, tree, statue, shovel, coffin, urn, crow (bird), gate]
