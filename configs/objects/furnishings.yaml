# Usual sizes of furniture and appliances, in metres. An object's own keys win over these.
wits: 1

types:
  blackboard:      {size: 3.0, fixed: true}
  bookcase:        {size: 2.0, fixed: true}
  chair:           {size: 0.9}
  copy machine:    {size: 1.2, fixed: true, is a: photocopier}
  cupboard:        {size: 1.9, fixed: true, lid: closed}
  desk:            {size: 1.6, fixed: true}
  fridge:          {size: 1.8, fixed: true, lid: closed}
  laboratory desk: {size: 2.0, fixed: true, is a: desk}
  microwave oven:  {size: 0.5}
  printer:         {size: 0.5}
  sofa:            {size: 2.1, fixed: true}
  stove:           {size: 0.9, fixed: true}
  table:           {size: 1.5, fixed: true}
