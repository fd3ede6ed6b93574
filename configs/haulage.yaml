# A manager calls for bids from five hauliers, four in Python and one in JavaScript.
# Try: wits run configs/haulage.yaml, and then: wits log runs/haulage-1 --conversations
places: {depot: }
agents:
  manager:
    in: depot
    run: [python3, ../agents/examples/haulage.py, manager]
    settings: {loads: [3, 8, 5, 2, 6]}
  haulier:
    count: 4
    in: depot
    offers: [haulage]
    run: [python3, ../agents/examples/haulage.py, haulier]
  trucker: {in: depot, offers: [haulage], run: [node, ../agents/examples/haulier.mjs]}
measures:
  paid: {reported: paid}
expect:
  - mail(_, Winner, inform, manager)
