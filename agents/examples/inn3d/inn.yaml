# The minds of the inn in 3D. level.py describes its rooms, doors and furniture, and play.py runs it.
include: ../../../configs/inn.yaml
name: inn3d
clock: {tick: 15 s} # So people walk as far in a minute as they do there.
world: {speed: 1, reach: 1.5}

laws: # A minute now has four ticks, and each of these is to happen once.
  delivery: {when: "hour(7), minute(5), \\+ type(_, flour)"}
  sparks: {when: "day(2), hour(12), minute(20), \\+ type(_, fire)"}

agents:
  you:
    in: taproom
    theory: {rules: "empty_bottle(B) :- type(B, bottle), contents(B, nothing)."}
  nell: # She would clear the empty bottles away, if she knew what those are.
    in: taproom
    color: purple
    tasks:
      - {name: clear up, for each: empty_bottle(B), do: [take: B, {put: B, in: crate}]}
  scholar: {in: taproom, color: black, run: [python3, scholar.py]}
  patron: {count: 4, in: [yard, taproom], tasks: [wander]}
