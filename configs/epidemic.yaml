# An illness spreads along the ties of a small world, while people are born and die.
# To see its curves: wits sweep configs/epidemic.yaml --seeds 1..20 --vary parameters.catching=0.03,0.06,0.12 --out curves
ticks: 150
parameters: {catching: 0.06, recovery: 0.1, turnover: 0.002}
places: {town: }
agents: {person: {count: 500, in: town, attributes: {health: well}}}
ties: {contact: {among: person, small world: {neighbours: 6, rewire: 0.1}}}
laws:
  outbreak: {when: "tick(1), health(P, well)", chance: 0.02, effects: [{set: P, to: {health: ill}}]}
  catching:
    when: health(A, ill), contact(A, B), health(B, well)
    chance: $catching
    effects: [{set: B, to: {health: ill}}]
  recovery: {when: "health(P, ill)", chance: $recovery, effects: [{set: P, to: {health: immune}}]}
  death: {when: "health(P, _)", chance: $turnover, effects: [{remove: P}]}
  birth:
    when: health(Parent, _)
    chance: $turnover
    effects: [{spawn: person, as: Child}, {tie: [Child, Parent]}]
measures:
  well: {solutions: "health(P, well)"}
  ill: {solutions: "health(P, ill)"}
  immune: {solutions: "health(P, immune)"}
  cases: {count: change, law: [outbreak, catching]}
