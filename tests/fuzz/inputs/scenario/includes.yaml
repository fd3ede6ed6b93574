include: other
places:
  hall: &room {type: corridor}
  den: {<<: *room, count: 2, doors: [hall]}
objects:
  - {type: cup, in: box}
agents:
  ann: {in: hall, tasks: [{fetch: cup}]}
objects: [{type: box, name: box, in: den_1, lid: closed}]
