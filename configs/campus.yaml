# A hundred students who know nothing of a building each need twelve scarce things in it. They search
# by common sense, learn the rooms as they go, and ask whoever they meet.
#
# Try `--set agents.student.asks=false`, and then also
# `--set "agents.student.searches by=common sense"` or `=nothing`. `--per-process 50` is quicker.
wits: 1
name: campus
ticks: 20000
include: buildings/faculty.yaml

templates:
  - &errand                   # one of these, drawn anew each time
    find: [stapler, calculator, printer, microscope, centrifuge, globe, projector, kettle, toaster,
           ladder, mop, screwdriver, towel, dictionary, dumbbell, bandage, umbrella, guitar,
           scissors, camera]

agents:
  student:
    count: 100
    in: [north_office, north_lab, north_class, south_office, south_class, storeroom, bathroom,
         meeting_room, lounge, library]
    asks: true
    tasks: [*errand, *errand, *errand, *errand, *errand, *errand,
            *errand, *errand, *errand, *errand, *errand, *errand]

measures:
  things found:  {count: done}
  metres walked: {walked: student, per agent: true}
  questions:     {count: say, act: query}

expect:
  - \+ give_up(_, _, _)
