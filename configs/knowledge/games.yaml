# The castles, villages, ships and spaceships of games and stories.
# Model-labelled: a language model wrote this from general knowledge. Fit nothing in it to the
# rooms that Wits is measured on.
source: Wits table (model-labelled)

places:
  armory:
    synonyms: [armoury, arsenal]
    near: [barracks, guardroom, smithy, training yard]
    usually: [weapon, sword, armor, shield, spear]
    often: [helmet, bow (weapon), arrow (projectile), crossbow, dagger, mace (war club), battle-ax,
            ax, chain mail, weapon rack, halberd, quiver (case), breastplate, gauntlet (glove),
            scabbard]
    sometimes: [pike (weapon), lance (weapon), flail (war club), club (war club), staff (weapon),
                bolt (projectile), sling (weapon), war hammer, morning star (war club), longbow,
                rapier, saber, broadsword, scimitar, javelin, buckler, greave, cuirass,
                mail (armor), whetstone, musket, rifle, pistol, shotgun, ammunition, bullet,
                cartridge (ammunition), shell (ammunition), grenade, gunpowder, bayonet, cannon,
                mortar (artillery), chest (box), crate, banner, torch, knife]
    rarely: [claymore (sword), katana, falchion, short sword, longsword, greatsword, dirk, stiletto,
             glaive, poleax, trident, tomahawk, cudgel, quarterstaff, throwing knife, blowgun,
             slingshot, arbalest, bowstring, arrowhead, sheath, holster, hauberk, visor, pauldron,
             bracer, surcoat, blunderbuss, flintlock, revolver, carbine, machine gun, powder horn,
             ramrod, cannonball, bomb, mine (explosive device), bulletproof vest, gas mask]
  smithy:
    synonyms: [forge, blacksmith shop, blacksmith]
    near: [stable, armory, market, town square]
    usually: [anvil, hammer, tongs, forge (furnace), bellows (blower)]
    often: [horseshoe, coal, ingot, iron (metal), grindstone, bucket, apron, nail (fastener),
            furnace, tool, sword, trough]
    sometimes: [charcoal, sledgehammer, chisel, file (hand tool), poker (fire iron), crucible,
                mold (container), whetstone, ax, shield, armor, chain, steel (alloy), ore, vise,
                workbench, barrel, rivet, blade, weapon, punch (tool)]
    rarely: [swage, mandrel, quenching tub, slag, flux, bronze, copper, tin (metal), brass (alloy),
             iron bar, plowshare, hinge, hilt, coke (fuel), flint, tinderbox]
  throne room:
    synonyms: [audience chamber]
    near: [great hall, treasury, guardroom, royal chamber]
    always: [throne]
    often: [banner, crown (headdress), scepter, tapestry, rug, column, chandelier, dais, brazier]
    sometimes: [statue, coat of arms, orb, torch, suit of armor, candelabra, shield, chair,
                stained glass]
  great hall:
    synonyms: [banquet hall, mead hall, feast hall]
    near: [throne room, kitchen, courtyard]
    usually: [table, bench, fireplace]
    often: [banner, goblet, tapestry, chandelier, platter, candle, tankard, torch, food, chair,
            wine]
    sometimes: [mead, roast (meat), shield, antler, suit of armor, lute, harp, throne, flagon,
                drinking horn, candelabra, bread, dog]
  royal chamber:
    synonyms: [bedchamber, solar]
    near: [throne room, tower]
    usually: [bed, chest (box), candle]
    often: [four-poster, tapestry, wardrobe, fireplace, mirror, rug, chamber pot, washbasin,
            jewelry, gown, canopy, chair, pillow]
  dungeon:
    near: [guardroom, torture chamber, crypt, cellar]
    usually: [chain, shackle, bars]
    often: [torch, straw (plant fiber), rat (rodent), skeleton, bone, cage, bucket, skull, manacle,
            lock]
    sometimes: [key, cobweb, trapdoor, spider, stocks, chest (box), moss, grate (barrier)]
  torture chamber:
    near: [dungeon]
    usually: [rack (instrument of torture), chain, shackle]
    often: [iron maiden, whip, thumbscrew, brazier, branding iron, cage, pincer (hand tool), torch]
  guardroom:
    synonyms: [guardhouse, gatehouse]
    near: [dungeon, armory, barracks, courtyard]
    usually: [table, spear, torch]
    often: [stool, key, weapon rack, shield, helmet, sword, bench, dice, lantern, brazier, weapon]
    sometimes: [portcullis, winch, drawbridge, horn (noisemaker), tankard, crossbow, bell, barrel,
                halberd, chair]
  barracks:
    near: [armory, training yard, guardroom, mess hall]
    usually: [bunk bed, bed, footlocker, blanket]
    often: [uniform, boot, helmet, cot, locker, weapon rack, armor, chest (box)]
    sometimes: [sword, rifle, canteen (flask), knapsack, table, playing card, bugle, lantern,
                shield, weapon]
  mess hall:
    synonyms: [mess]
    near: [barracks, kitchen]
    usually: [table, bench, food]
    often: [tray, bowl, mug, spoon, pot, bread, stew (dish), ladle]
  training yard:
    synonyms: [archery range]
    near: [barracks, armory, courtyard]
    usually: [target (sports equipment), training dummy]
    often: [bow (weapon), arrow (projectile), sword, shield, spear, weapon rack, staff (weapon),
            hay, quiver (case), weapon]
  courtyard:
    synonyms: [bailey]
    near: [great hall, stable, guardroom, smithy]
    often: [well (excavation), fountain, cart, gate, cobblestone, bench, tree]
    sometimes: [statue, barrel, trough, banner, horse (animal), hay, crate, flower, bucket]
  tower:
    synonyms: [watchtower, battlements, rampart]
    near: [guardroom, courtyard]
    often: [ladder, torch, flag, brazier, staircase, crossbow, arrow (projectile), spyglass, bell]
    sometimes: [catapult, ballista, cannon, cauldron, horn (noisemaker), bow (weapon), beacon,
                ram (tool)]
  treasury:
    synonyms: [treasure room, vault]
    near: [throne room, bank, guardroom]
    usually: [gold, coin, chest (box), treasure]
    often: [gem, jewel, ingot, silver (metal), crown (headdress), goblet, strongbox, ruby, emerald,
            diamond, sapphire, safe, money]
    sometimes: [pearl, scepter, amulet, ring, necklace, ledger, scale, lock, sack, tiara, chalice]
  alchemy lab:
    synonyms: [alchemist's laboratory, apothecary]
    near: [wizard's study, library, tower]
    usually: [potion, vial, flask, cauldron]
    often: [alembic, mortar (vessel), pestle, herb (flavorer), jar, retort (vessel), elixir, shelf,
            book, candle, scale, crucible, poison]
    sometimes: [scroll, mushroom, sulfur, mercury (metal), mandrake, nightshade, antidote, salve,
                skull, crystal, hourglass, leech (worm), brazier, table, root (plant organ), bottle]
  wizard's study:
    synonyms: [wizard's tower, mage tower]
    near: [alchemy lab, library, tower]
    usually: [spellbook, scroll, wand, candle]
    often: [crystal ball, staff (stick), potion, grimoire, tome, quill (pen), robe, amulet,
            bookcase, rune, orb, book]
    sometimes: [astrolabe, telescope, hourglass, skull, owl, raven, talisman, broomstick, inkwell,
                parchment, cloak, pentacle, desk, cauldron, ring]
  scriptorium:
    near: [library, church]
    usually: [parchment, quill (pen), ink, desk]
    often: [manuscript, scroll, inkwell, candle, book, vellum, lectern, sealing wax, seal (stamp),
            stool]
  crypt:
    synonyms: [tomb, catacomb, mausoleum]
    near: [church, graveyard, dungeon]
    usually: [coffin, sarcophagus, bone]
    often: [skull, skeleton, urn, cobweb, candle, torch, statue, shroud (burial garment),
            mummy (body), altar, relic, bat (animal), rat (rodent)]
  tavern:
    synonyms: [taproom, inn, alehouse]
    near: [kitchen, cellar, stable, town square, bedroom]
    usually: [table, ale, tankard, bench, barrel]
    often: [stool, counter, fireplace, mug, beer, keg, candle, bread, stew (dish), wine, bottle,
            chair]
    sometimes: [mead, cider, lute, dice, cheese, lantern, jug, coin, playing card, bowl, plate,
                flagon, broom, food, soup]
  cellar:
    synonyms: [wine cellar]
    near: [kitchen, tavern, pantry, stairwell]
    usually: [barrel, wine, bottle]
    often: [cask, keg, wine rack, crate, shelf, sack, cobweb, ale, beer, lantern]
    sometimes: [cheese, potato, apple, ham, jar, rat (rodent), cider, coal, candle, corkscrew,
                turnip, onion, jug, box, flour]
  scullery:
    near: [kitchen, pantry]
    usually: [sink, pot, bucket]
    often: [tub, dishcloth, scrub brush, soap, plate, mop, kettle, washboard, broom]
  brewery:
    synonyms: [distillery]
    near: [tavern, cellar]
    usually: [vat, barrel, beer]
    often: [hops, malt, barley, yeast, keg, still (apparatus), kettle, bottle, sack, ale]
  tannery:
    near: [market]
    usually: [hide (animal skin), leather, vat]
    often: [pelt, scraper, knife, rack, fur, awl, barrel]
  hut:
    synonyms: [cottage, hovel]
    near: [farmyard, forest]
    usually: [hearth, bed, table]
    often: [stool, pot, firewood, candle, blanket, broom, bucket, spinning wheel, basket,
            chest (box), bowl, bread, herb (flavorer), cauldron]
  deck:
    sense: 1
    synonyms: [main deck]
    near: [cargo hold, captain's cabin, kitchen, ship's bridge, harbor]
    usually: [mast, rope, sail (piece of cloth)]
    often: [anchor, cannon, rigging, barrel, helm (steering mechanism), lifeboat, capstan, railing,
            flag, hatch (movable barrier), bucket]
    sometimes: [crow's nest, plank, mop, bell, life buoy, life jacket, harpoon, fishnet, oar,
                lantern, cannonball, pulley, winch, figurehead, deck chair, cutlass]
    rarely: [bowsprit, boom (spar), yardarm, rudder, tiller, cleat, belaying pin, grappling hook,
             windlass, binnacle, dinghy, gangway, tar, sailcloth, pennant, flare (device), foghorn]
  captain's cabin:
    synonyms: [cabin, stateroom]
    near: [deck, ship's bridge]
    usually: [bed, desk, map]
    often: [chart, compass, sextant, spyglass, logbook, chest (box), lantern, chair, porthole, rum]
    sometimes: [cutlass, pistol, quill (pen), globe, parrot, hourglass, hammock, chronometer,
                treasure, coin, table]
  crew quarters:
    synonyms: [forecastle]
    near: [deck, kitchen]
    usually: [hammock, sea chest]
    often: [bunk bed, lantern, blanket, locker, duffel bag, dice, boot, porthole, rum]
  cargo hold:
    synonyms: [hold, cargo bay]
    near: [deck, engine room]
    usually: [crate, barrel, cargo]
    often: [sack, rope, chest (box), net, rat (rodent), cask, lantern, ballast, hardtack, salt pork,
            gunpowder, pallet, box]
  ship's bridge:
    synonyms: [wheelhouse, cockpit, command deck]
    near: [captain's cabin, deck, engine room]
    usually: [helm (steering mechanism), control panel, compass]
    often: [radar, radio, chart, chair, monitor, binoculars, throttle (valve), console (instrument),
            logbook, joystick, altimeter, sonar]
  engine room:
    synonyms: [reactor room]
    near: [cargo hold, control room]
    usually: [engine, pipe, valve]
    often: [gauge, boiler, generator, pump, turbine, wrench, oilcan, control panel, fuel, toolbox,
            reactor, piston (mechanical device), coal]
  airlock:
    near: [cargo hold]
    usually: [hatch (movable barrier), spacesuit]
    often: [helmet, oxygen tank, control panel, tether, locker]
  sickbay:
    synonyms: [medical bay, medbay]
    near: [crew quarters]
    usually: [bed, medicine, bandage]
    often: [first-aid kit, syringe, scalpel, monitor, stretcher, splint, cabinet]
  observatory:
    near: [tower, library]
    usually: [telescope]
    often: [star chart, astrolabe, orrery, globe, computer, lens, desk, notebook]
