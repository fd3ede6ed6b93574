# Three languages that have no SDK. Seekers in Perl look for the kettle, a clerk in shell and jq
# passes their finds on, and a crier in Ruby calls them out.
wits: 1
name: languages

places:
  hall:
  study:   {doors: [hall]}
  cellar:  {doors: [hall]}
  kitchen: {doors: [hall]}
  pantry:  {doors: [kitchen]}

objects:
  - {type: kettle, in: pantry}

agents:
  seeker: {count: 3, in: hall, speaks: json, run: [perl, seeker.pl], settings: {wants: kettle}}
  clerk:  {in: study, speaks: json, run: [sh, clerk.sh]}
  crier:  {in: hall, speaks: json, run: [ruby, crier.rb], settings: {awaits: 3}}

expect:
  - enter(_, seeker_1, pantry), enter(_, seeker_2, pantry), enter(_, seeker_3, pantry)
  - say(_, crier, inform, _)
