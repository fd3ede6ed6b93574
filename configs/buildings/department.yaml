# One floor of a university department, with nothing in it.
#
#   +-----------+--------------+-----------+-----------+--------------+
#   | library   | laboratory_1 | lounge    | room_9    | laboratory_2 |
#   +-----------+--------------+-----------+-----------+--------------+
#   | hallway                                                         |
#   +-----------+--------------+-----------+-----------+--------------+
#   | office    | near_kitchen | store     | classroom | far_kitchen  |
#   +-----------+--------------+-----------+-----------+--------------+
wits: 1

places:                       # area: [x, y, width, depth] in metres
  hallway:      {type: hallway,    area: [0, 6, 40, 2]}
  office:       {type: office,     area: [0, 0, 8, 6],  doors: [hallway]}
  near_kitchen: {type: kitchen,    area: [8, 0, 8, 6],  doors: [hallway]}
  store:        {type: storeroom,  area: [16, 0, 8, 6], doors: [hallway]}
  classroom:    {type: classroom,  area: [24, 0, 8, 6], doors: [hallway]}
  far_kitchen:  {type: kitchen,    area: [32, 0, 8, 6], doors: [hallway]}
  library:      {type: library,    area: [0, 8, 8, 6],  doors: [hallway], sign: true}
  laboratory_1: {type: laboratory, area: [8, 8, 8, 6],  doors: [hallway]}
  lounge:       {type: lounge,     area: [16, 8, 8, 6], doors: [hallway], sign: true}
  room_9:       {type: laboratory, area: [24, 8, 8, 6], doors: [hallway]}
  laboratory_2: {type: laboratory, area: [32, 8, 8, 6], doors: [hallway]}
