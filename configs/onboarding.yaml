# One instructor teaches two of fifty newcomers, and no more. The newcomers wander, and pass each
# rule on to whoever they meet, on an example that they have seen for themselves.
# `wits mind RUN newcomer_50` shows through how many hands a rule has come.
wits: 1
name: onboarding
ticks: 2000

places:
  hallway:  {sign: true}
  workshop: {count: 6, doors: [hallway], sign: true}

types:
  cable: {sense: conductor}

objects:
  - {name: old, type: fire extinguisher, in: workshop, count: 3, size: 0.6, attributes: {months since check: 20}}
  - {name: new, type: fire extinguisher, in: workshop, count: 6, size: 0.6, attributes: {months since check: 3}}
  - {name: bin, type: bin, in: workshop, count: 6, size: 0.5}
  - {name: loose_cable, type: cable, in: workshop, count: 4}
  - {name: stowed_cable, type: cable, in: bin, count: 6}

actions:
  report: {ticks: 2}

agents:
  instructor:
    in: workshop_1
    theory: theories/safety.pl
    tasks:
      - {teach: overdue(old_1), to: [newcomer_1, newcomer_7]}
      - {teach: trip_hazard(loose_cable_1), to: [newcomer_1, newcomer_7]}
  newcomer:
    count: 50
    in: workshop
    teaches: true
    tasks:
      - {name: report overdue extinguishers, for each: overdue(X), do: [report: X]}
      - {name: report trip hazards, for each: trip_hazard(X), do: [report: X]}
      - wander

rules: |
  newcomer(A) :- join(_, A, _), A \= instructor.
  untaught(A) :- newcomer(A), \+ learn(_, A, overdue, _).
  untaught(A) :- newcomer(A), \+ learn(_, A, trip_hazard, _).
  negligent(A) :- newcomer(A), \+ report(_, A, loose_cable_4, _).
  false_alarm(X) :- report(_, _, X, _), months_since_check(X, 3).
  false_alarm(X) :- report(_, _, X, _), inside(X, Bin), type(Bin, bin).

measures:
  taught overdue:     {agents: learn, concept: overdue}
  taught trip hazard: {agents: learn, concept: trip_hazard}
  last taught at:     {last: learn}
  reports:            {count: report}
  still untaught:     {solutions: untaught(A)}

expect:
  - \+ untaught(_)
  - learn(_, Second, overdue, newcomer_1), learn(_, Third, overdue, Second), report(_, Third, old_3, _)
  - \+ negligent(_)
  - \+ false_alarm(_)
