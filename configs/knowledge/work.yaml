# Offices, schools, workshops and hospitals.
# Model-labelled: a language model wrote this from general knowledge. Fit nothing in it to the
# rooms that Wits is measured on.
source: Wits table (model-labelled)

places:
  office:
    common: true
    near: [meeting room, copy room, break room, lobby, mail room, office]
    usually: [desk, chair, swivel chair, computer, monitor, keyboard, mouse, pen, paper]
    often: [telephone, filing cabinet, stapler, printer, laptop, bookcase, shelf, cabinet, lamp,
            trash can, folder, notebook, book, pencil, whiteboard, window, mug, paper clip,
            envelope, table, door, picture, document]
    sometimes: [scissors, calendar, houseplant, clock, copy machine, scanner, calculator, partition,
                shredder, armchair, tape, binder, coat rack, letter, blind, box, drawer, rug, sofa,
                highlighter, marker, eraser, ruler, notepad, sticky note, rubber band, thumbtack,
                staple (paper fastener), hole punch, clipboard, briefcase, business card, mouse pad,
                headset, webcam, bulletin board, desk lamp, report (document), flash drive, cable,
                charger, stationery, curtain, tablet]
    rarely: [fax machine, typewriter, rubber stamp, paperweight, letter opener, pencil sharpener,
             glue, ledger, invoice, contract, nameplate, diploma, safe, water cooler, router,
             television, vase, fan, radiator, bottle, bag, magazine, mirror, coffee maker,
             ballpoint, felt-tip pen, mechanical pencil, correction fluid, staple remover,
             binder clip, index card, rolodex, in-tray, blotter, ink pad, label maker,
             tape dispenser, planner, memo, form (document), receipt, spreadsheet, manual (book),
             catalog, brochure, lanyard, docking station, power strip, surge protector, hard disk,
             modem, dictaphone, intercom, footrest, cubicle, credenza]
  meeting room:
    common: true
    synonyms: [conference room, boardroom]
    near: [office, lobby, break room]
    always: [table, chair]
    usually: [conference table]
    often: [whiteboard, projector, projection screen, swivel chair, television, marker, telephone,
            window, door, lamp]
    sometimes: [laptop, flip chart, clock, houseplant, cabinet, trash can, pen, notepad, picture,
                loudspeaker, drinking glass, blind, microphone, monitor, paper, pitcher,
                laser pointer, webcam, remote control, curtain]
  copy room:
    synonyms: [print room]
    near: [office, mail room, storeroom]
    usually: [copy machine, printer, paper]
    often: [shelf, stapler, shredder, scanner, cabinet, trash can, toner, table, door]
    sometimes: [paper cutter, envelope, fax machine, hole punch, box, scissors, laminator,
                ink cartridge, recycling bin, counter, binder, lamp]
  mail room:
    synonyms: [mailroom]
    near: [copy room, lobby, office]
    usually: [mailbox, letter, envelope, parcel, shelf]
    often: [box, stamp, table, tape, cart]
    sometimes: [scale, copy machine, printer, scissors, label, mailbag, postage meter, bubble wrap]
  archive:
    synonyms: [records room, file room]
    near: [office, library]
    usually: [shelf, box, document, folder]
    often: [filing cabinet, binder, ledger, book, ladder]
    sometimes: [microfilm, map, table, chair, manuscript, scanner]
  break room:
    synonyms: [staff room]
    near: [office, restroom, meeting room]
    usually: [table, chair, coffee maker, microwave oven, refrigerator]
    often: [sink, mug, trash can, cabinet, kettle, water cooler, vending machine, countertop, sofa]
    sometimes: [television, bulletin board, toaster, snack, dishwasher, clock, houseplant, coffee,
                tea, cup, paper towel, lunch box, door, window, lamp, sugar]
  lounge:
    sense: new
    is a: room
    near: [lobby, bar, dining room]
    usually: [sofa, armchair, coffee table]
    often: [table, chair, lamp, television, magazine, houseplant, rug, picture, window, cushion,
            door]
    sometimes: [coffee maker, vending machine, bookcase, pool table, piano, curtain, fireplace,
                vase, stool, ottoman, shelf]
  lobby:
    synonyms: [reception area, reception]
    near: [office, waiting room, stairwell, restroom, lounge]
    usually: [reception desk, door, chair]
    often: [sofa, armchair, houseplant, coffee table, sign, elevator, picture, computer, telephone,
            lamp, window, table]
    sometimes: [bench, rug, brochure, clock, chandelier, trash can, statue, fountain, counter, desk,
                column, turnstile, revolving door, luggage cart, bell, guest book, umbrella stand,
                vase, staircase, monitor, badge]
  waiting room:
    near: [examination room, lobby, restroom]
    usually: [chair, magazine]
    often: [coffee table, clock, houseplant, sofa, water cooler, poster, reception desk, door]
    sometimes: [television, toy, bench, coat rack, vending machine, brochure, window, lamp, table,
                picture]
  server room:
    synonyms: [data center]
    near: [office, computer room, control room]
    usually: [server, rack, cable, computer]
    often: [router, air conditioner, monitor, keyboard, fire extinguisher]
    sometimes: [battery, desk, chair, modem, hard disk, network switch, power supply, fan, door]
  control room:
    synonyms: [security room]
    near: [server room, factory, engine room]
    usually: [monitor, control panel, chair]
    often: [computer, console (instrument), telephone, desk, keyboard, switch, radio]
    sometimes: [gauge, alarm, microphone, headset, map, walkie-talkie, lever, logbook,
                security camera]
  classroom:
    common: true
    near: [classroom, library, computer room, laboratory, gym]
    always: [chair]
    usually: [desk, blackboard, whiteboard]
    often: [book, chalk, eraser, marker, projector, pencil, pen, paper, notebook, clock, map,
            poster, backpack, trash can, window, table, textbook, door, lamp]
    sometimes: [bookcase, globe, computer, ruler, cabinet, lectern, projection screen, shelf,
                bulletin board, crayon, glue, scissors, calculator, protractor, pencil sharpener,
                pencil case, abacus, workbook, chart, flag, locker, picture, blind, lunch box,
                compass (drafting instrument)]
  lecture hall:
    synonyms: [auditorium]
    near: [classroom, lobby]
    usually: [seat, chair, lectern, projector, projection screen]
    often: [microphone, blackboard, whiteboard, loudspeaker, stage, door, lamp]
    sometimes: [desk, clock, computer, curtain, piano, table, window, laser pointer, staircase]
  computer room:
    synonyms: [computer lab]
    near: [classroom, server room, library]
    usually: [computer, monitor, keyboard, mouse, desk, chair]
    often: [printer, swivel chair, whiteboard, cable, projector, table]
    sometimes: [scanner, headphone, trash can, laptop, door, window, lamp, mouse pad, router]
  laboratory:
    common: true
    near: [office, storeroom, classroom, laboratory]
    usually: [laboratory bench, beaker, test tube, flask, microscope, sink]
    often: [pipette, fume hood, bunsen burner, goggles, lab coat, glove, centrifuge, balance,
            computer, stool, cabinet, shelf, refrigerator, petri dish, thermometer,
            graduated cylinder, bottle, table, chemical]
    sometimes: [oscilloscope, incubator, whiteboard, fire extinguisher, printer, desk, chair,
                funnel, freezer, notebook, burette, crucible, retort (vessel), vial, reagent, acid,
                autoclave, spectrometer, hot plate, litmus paper, microscope slide, specimen,
                mortar (vessel), pestle, forceps, tongs, tripod, magnet, prism, laser, voltmeter,
                skeleton, periodic table, eyewash, door, window, countertop, syringe, dropper]
    rarely: [erlenmeyer flask, test tube rack, stopper, stirring rod, watch glass, desiccator,
             condenser, spatula, ph meter, barometer, hydrometer, manometer, calorimeter,
             geiger counter, ammeter, galvanometer, electrode, pendulum, lens, magnifying glass,
             vacuum pump, water bath, agar, solvent, ethanol, distilled water, liquid nitrogen,
             gas cylinder, sample, lab rat]
  library:
    common: true
    synonyms: [reading room]
    near: [study, classroom, archive, office]
    always: [book]
    usually: [bookcase, shelf, table, chair]
    often: [desk, lamp, computer, magazine, newspaper, armchair, dictionary, window, door]
    sometimes: [backpack, notebook, copy machine, printer, cart, globe, atlas, sofa, ladder, clock,
                encyclopedia, novel, journal, card catalog, bookend, bookmark, map, manuscript,
                scroll, textbook, picture, rug, houseplant, lectern, bust (sculpture), cabinet,
                stool, paper, pen]
  workshop:
    common: true
    near: [storeroom, garage, factory]
    usually: [workbench, tool, hammer, screwdriver, saw, drill]
    often: [vise, wrench, pliers, nail (fastener), screw, toolbox, shelf, clamp, lumber,
            tape measure, sandpaper]
    sometimes: [lathe, goggles, glue, paint, ladder, stool, broom, soldering iron, chisel,
                file (hand tool), plane (hand tool), rasp, mallet, level (indicator),
                square (hand tool), awl, hacksaw, jigsaw, circular saw, band saw, sander,
                grinder (machine tool), drill press, drill bit, router (power tool), bolt (screw),
                nut (block), washer (seal), rivet, hinge, wire, duct tape, crowbar, caliper,
                sawhorse, sawdust, plywood, plank, varnish, paintbrush, blowtorch, oilcan,
                utility knife, multimeter, apron, glove, lamp, cabinet, table,
                spring (elastic device), gear (wheel)]
    rarely: [allen wrench, socket wrench, monkey wrench, pipe wrench, ratchet, wire cutter,
             wire stripper, bolt cutter, tin snips, staple gun, nail gun, glue gun, caulking gun,
             putty knife, paint roller, scraper, spokeshave, drawknife, adze, gouge (edge tool),
             auger, gimlet, coping saw, table saw, miter box, plumb bob, micrometer, dowel, bracket,
             tack (nail), solder, putty, epoxy, shellac, paint thinner, steel wool, wire brush,
             masking tape, electrical tape, zip tie, respirator, welding mask,
             fuse (electrical device), resistor, capacitor, transistor, circuit board, ball bearing,
             gasket]
  repair shop:
    synonyms: [auto shop]
    near: [garage, gas station]
    usually: [car, tool, wrench, tire]
    often: [jack (tool), hoist, toolbox, motor oil, workbench, engine, battery, air compressor]
    sometimes: [spark plug, muffler (silencer), hubcap, brake, funnel, rag, welder, tire iron,
                radiator, bumper, motorcycle, grease]
  art studio:
    synonyms: [studio]
    near: [classroom, museum]
    usually: [easel, paint, paintbrush, canvas]
    often: [palette, table, stool, painting, pencil, paper, sink, shelf]
    sometimes: [clay, sculpture, apron, lamp, charcoal, sketchbook, watercolor, pastel, turpentine,
                palette knife, picture frame, kiln, potter's wheel, chisel, ink, window, chair, jar]
  sewing room:
    synonyms: [tailor shop]
    near: [clothing store, laundry room]
    usually: [sewing machine, fabric, thread, needle, scissors]
    often: [pin, thimble, tape measure, button, mannequin, iron, table, chair, spool]
    sometimes: [pincushion, zipper, yarn, ribbon, loom, spinning wheel, knitting needle, mirror,
                lace, wool, silk, ironing board]
  music room:
    near: [classroom, theater]
    usually: [musical instrument, piano, music stand, chair]
    often: [guitar, drum, violin, sheet music, loudspeaker]
    sometimes: [microphone, amplifier, metronome, flute, trumpet, cello, clarinet, saxophone, harp,
                trombone, xylophone, tambourine, cymbal, drumstick (stick), bow (stick),
                horn (brass), recorder (musical instrument), triangle (percussion instrument),
                bass (musical instrument), tuning fork, accordion, banjo, harmonica, synthesizer,
                stool]
    rarely: [viola, oboe, bassoon, piccolo, tuba, french horn, ukulele, mandolin, bagpipe,
             harpsichord, bongo, snare drum, timpani, maraca, castanets, glockenspiel, baton,
             plectrum, rosin, piano stool]
  recording studio:
    near: [music room, control room]
    usually: [microphone, headphone, loudspeaker, mixing console]
    often: [computer, amplifier, cable, guitar, monitor, chair]
    sometimes: [drum, synthesizer, camera, tripod, spotlight, sofa]
  darkroom:
    near: [art studio]
    usually: [photograph, tray, enlarger]
    often: [film (photographic equipment), camera, sink, timer, tongs, chemical, lens]
  locker room:
    synonyms: [changing room]
    near: [gym, swimming pool, sauna]
    usually: [locker, bench]
    often: [towel, shower, mirror, hook, sink, clothing]
    sometimes: [hair dryer, shoe, toilet, bag, trash can, padlock, jersey, sneaker, deodorant, door,
                lamp]
  gym:
    synonyms: [gymnasium, exercise room, fitness room]
    near: [locker room, swimming pool]
    usually: [exercise mat, dumbbell, bench, exercise equipment]
    often: [treadmill, barbell, exercise bike, mirror, ball, basketball, towel, water bottle,
            weight (sports equipment)]
    sometimes: [rowing machine, basketball hoop, bleachers, scoreboard, jump rope, punching bag,
                locker, clock, net, kettlebell, medicine ball, yoga mat, elliptical trainer,
                weight machine, volleyball, racket (sports implement), shuttlecock, whistle,
                stopwatch, boxing glove, trampoline, balance beam, parallel bars, television,
                window, door, lamp, fan, scale, sports equipment]
    rarely: [weight plate, squat rack, chin-up bar, resistance band, foam roller, exercise ball,
             stair climber, pommel horse, vaulting horse, climbing rope, badminton racket,
             table-tennis table, hockey stick, bowling ball, foil (sword), kneepad, sweatband,
             gym bag]
  warehouse:
    near: [factory, loading dock, storeroom]
    usually: [pallet, box, shelf, crate]
    often: [forklift, hand truck, ladder, carton, rack]
    sometimes: [conveyor belt, barrel, tape, scale, parcel, sack, bar code scanner,
                shipping container, bubble wrap, clipboard, drum (vessel)]
  loading dock:
    near: [warehouse]
    usually: [truck, pallet]
    often: [forklift, crate, ramp, hand truck, box, dumpster]
  factory:
    near: [warehouse, control room, workshop]
    usually: [machine, tool, conveyor belt]
    often: [pallet, forklift, crate, hard hat, workbench, robot]
    sometimes: [crane (lifting device), barrel, locker, fire extinguisher, press (machine), lathe,
                motor, compressor, generator, turbine, furnace, vat, welder, earmuff, goggles,
                control panel, hoist, pipe, valve]
  construction site:
    synonyms: [building site]
    near: [street]
    usually: [scaffolding, brick, cement, hard hat]
    often: [crane (lifting device), ladder, wheelbarrow, lumber, shovel, sand, cement mixer, girder]
    sometimes: [bulldozer, excavator, jackhammer, trowel, blueprint, traffic cone, gravel, pipe,
                sledgehammer, dump truck, mortar (building material), tile, drywall]
  courtroom:
    near: [office, waiting room]
    usually: [bench, chair, table, gavel]
    often: [witness box, jury box, flag, microphone, document, robe, bible, lectern]
  police station:
    near: [prison cell, office]
    usually: [desk, chair, handcuffs, radio]
    often: [badge, uniform, pistol, computer, locker, telephone, filing cabinet, truncheon,
            police car, flashlight]
  fire station:
    near: [garage, dormitory]
    usually: [fire engine, fire hose, helmet, ladder]
    often: [ax, boot, fire extinguisher, locker, siren (acoustic device), oxygen mask, pole]
  prison cell:
    synonyms: [jail cell, cell, jail, prison]
    near: [guardroom, police station, prison cell]
    usually: [bed, bars]
    often: [toilet, sink, blanket, bunk bed, lock, door]
    sometimes: [bucket, tray, handcuffs, chain, mattress, stool]
  hospital room:
    synonyms: [ward, hospital ward]
    near: [nurses' station, examination room, operating room, hospital room]
    usually: [hospital bed, bed, pillow, blanket, monitor]
    often: [chair, curtain, medicine, syringe, sink, glove, nightstand, television, tray, iv stand]
    sometimes: [wheelchair, bandage, thermometer, flower, stethoscope, bedpan, oxygen mask,
                catheter, crutch, walker (framework), hospital gown, call button, chart, ventilator,
                oxygen tank, window, door, lamp]
  examination room:
    synonyms: [doctor's office, infirmary, clinic]
    near: [waiting room, hospital room, pharmacy]
    usually: [examination table, stethoscope, sink, glove, chair]
    often: [thermometer, syringe, bandage, scale, cabinet, computer, desk, stool, medicine]
    sometimes: [bed, poster, lamp, first-aid kit, wheelchair, otoscope, sphygmomanometer,
                tongue depressor, eye chart, reflex hammer, swab, gauze, splint, sling (bandage),
                antiseptic, vaccine, needle, prescription, cotton ball, medical instrument, crutch,
                skeleton, door, curtain]
    rarely: [ophthalmoscope, speculum, lancet, glucometer, nebulizer, electrocardiograph,
             cast (bandage), neck brace, cane (walking stick), hearing aid, prosthesis, ice pack,
             adhesive tape, iodine, rubbing alcohol, saline, painkiller, sedative, penicillin,
             morphine, ampule, sharps container, specimen cup]
  operating room:
    synonyms: [operating theater]
    near: [hospital room, emergency room]
    usually: [operating table, scalpel, monitor, lamp, glove, mask]
    often: [forceps, syringe, tray, ventilator, gauze, surgical instrument]
    sometimes: [sink, defibrillator, stool, suture, clamp, retractor, anesthetic, gown, catheter,
                sterilizer, oxygen tank, iv stand]
  emergency room:
    near: [operating room, waiting room, radiology room]
    usually: [stretcher, defibrillator, monitor, bandage]
    often: [gurney, wheelchair, oxygen mask, syringe, curtain, splint, iv stand, glove, tourniquet,
            first-aid kit, medicine, bed]
  nurses' station:
    near: [hospital room]
    usually: [desk, computer, chair, telephone]
    often: [chart, clipboard, medicine, cart, stethoscope, counter, printer, glove, hand sanitizer]
  radiology room:
    synonyms: [x-ray room]
    near: [examination room, emergency room]
    usually: [x-ray machine, monitor]
    often: [ct scanner, lead apron, examination table, computer, ultrasound machine]
  dental office:
    synonyms: [dentist's office]
    near: [waiting room]
    usually: [dental chair, lamp, sink, dentist's drill]
    often: [glove, mask, tray, toothbrush, dental floss, denture, x-ray machine, stool, mouthwash,
            cabinet]
  morgue:
    near: [laboratory]
    usually: [corpse, gurney]
    often: [refrigerator, scalpel, body bag, sheet, sink, glove, scale, coffin]
  veterinary clinic:
    near: [waiting room, kennel]
    usually: [examination table, cage]
    often: [dog, cat, scale, syringe, stethoscope, leash, muzzle (restraint), medicine, pet food]
