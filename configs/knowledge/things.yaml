# Senses, colours, uses and neighbours of everyday things. Model-labelled, from general knowledge.
source: Wits table (model-labelled)

types:
  # Words whose sense Wits would not choose well from WordNet alone
  balance:        {sense: measuring instrument, used for: weighing}
  bat:            {sense: club}
  beaker:         {sense: jar, used for: holding liquids}
  binder:         {sense: protective covering, used for: keeping papers}
  bulb:           {sense: lamp}
  bulletin board: {sense: board, used for: posting notices}
  calendar:       {sense: 3}
  cart:           {sense: 2, used for: carrying loads}
  chip:           {sense: food}
  file:           {sense: furniture}
  folder:         {sense: covering, used for: keeping papers, on: desk}
  forge:          {sense: furnace}
  fossil:         {sense: 2}
  fountain:       {sense: 1}
  locker:         {sense: compartment, used for: storing belongings}
  marker:         {sense: writing implement, used for: writing, near: whiteboard}
  monitor:        {sense: display, color: black, on: desk, near: [keyboard, computer]}
  net:            {sense: game equipment}
  organ:          {sense: keyboard instrument}
  outlet:         {sense: receptacle}
  pallet:         {sense: platform}
  pastry:         {sense: baked goods}
  pill:           {sense: medicine}
  plug:           {sense: 5}
  ring:           {sense: jewelry}
  sandbox:        {sense: toy}
  server:         {sense: computer}
  sheet:          {sense: bed linen, color: white, on: bed}
  slide:          {sense: toy}
  stamp:          {sense: 4, on: envelope}
  toner:          {sense: 2, color: black, near: printer}
  ballast:        {sense: material}
  beetle:         {sense: insect}
  bronze:         {sense: alloy}
  cage:           {sense: enclosure}
  caterpillar:    {sense: larva}
  charcoal:       {sense: carbon}
  column:         {sense: upright}
  crystal:        {sense: solid}
  domino:         {sense: block}
  dragon:         {sense: mythical monster}
  fur:            {sense: animal skin}
  gem:            {sense: jewelry}
  label:          {sense: marker}
  lid:            {sense: top}
  log:            {sense: wood}
  millstone:      {sense: stone}
  nest:           {sense: natural object}
  pendant:        {sense: adornment}
  pig:            {sense: swine}
  pinwheel:       {sense: toy}
  pony:           {sense: horse}
  rye:            {sense: grain}
  scepter:        {sense: staff}
  skeleton:       {sense: system}
  spider:         {sense: arachnid}
  sticker:        {sense: label}
  stopper:        {sense: plug}
  tile:           {sense: slab}
  tiller:         {sense: lever}
  treasure:       {sense: wealth}
  trophy:         {sense: award}
  turntable:      {sense: platform}

  # Everyday classes that WordNet draws otherwise
  clothing: {synonyms: clothes}
  lamp:     {is a: light, on: [desk, table], used for: lighting}
  knife:    {is a: cutlery, color: silver, used for: cutting}
  novel:    {sense: book, is a: book}
  rose:     {is a: flower}
  tulip:    {is a: flower}
  water:    {sense: food, is a: beverage}
  tablet:   {sense: new, is a: portable computer}
  blind:     {sense: protective covering, synonyms: [blinds, window blind]}
  bookcase:  {synonyms: [bookshelf], used for: keeping books}
  doormat:   {sense: mat}
  floor mat: {is a: rug}
  nightstand: {is a: furniture, synonyms: [bedside table, night table]}
  war club:  {is a: [cudgel, weapon]}
  whiteboard: {is a: [board, fixture]}
  shower stall: {is a: shower}
  houseplant: {synonyms: [pot plant, potted plant, indoor plant]}
  replica:   {sense: copy}
  imitation: {sense: 2}
  cellphone: {synonyms: [mobile, smartphone]}

  # Food and plants
  apple:      {color: [red, green], used for: eating}
  banana:     {color: yellow, used for: eating}
  bread:      {color: brown, used for: eating}
  carrot:     {color: orange, used for: eating}
  cheese:     {color: yellow, used for: eating}
  coffee:     {color: [brown, black], used for: drinking}
  cucumber:   {color: green, used for: eating}
  egg:        {color: [white, brown], used for: cooking}
  lemon:      {color: yellow, used for: cooking}
  lettuce:    {color: green, used for: eating}
  milk:       {color: white, used for: drinking}
  orange:     {color: orange, used for: eating}
  strawberry: {color: red, used for: eating}
  sugar:      {color: white, used for: sweetening}
  tomato:     {color: red, used for: eating}
  grass:      {color: green}
  plant:      {color: green}

  # Furniture and fittings
  bed:               {used for: sleeping}
  blackboard:        {color: [black, green], used for: teaching}
  blanket:           {on: bed, used for: keeping warm}
  chair:             {near: [table, desk], used for: sitting}
  curtain:           {near: window, used for: blocking light}
  cushion:           {on: sofa}
  desk:              {used for: [working, writing]}
  fire extinguisher: {color: red, used for: putting out fires}
  pillow:            {color: white, on: bed, used for: sleeping}
  rug:               {under: table}
  sink:              {color: [white, silver], used for: washing}
  sofa:              {near: coffee table, used for: sitting}
  toilet:            {color: white}
  wastebasket:       {under: desk, used for: throwing things away}

  # Appliances, tools and supplies
  blender:        {on: countertop, used for: mixing food}
  book:           {on: [shelf, desk], used for: reading}
  broom:          {used for: sweeping}
  chalk:          {color: white, near: blackboard, used for: writing}
  cup:            {on: table, used for: drinking}
  fork:           {color: silver, near: plate, used for: eating}
  hammer:         {used for: driving nails}
  kettle:         {on: [stove, countertop], used for: boiling water}
  key:            {used for: opening locks}
  keyboard:       {on: desk, used for: typing}
  microwave oven: {on: countertop, used for: heating food}
  mouse:          {on: desk, near: keyboard, used for: pointing}
  pan:            {on: stove, used for: cooking}
  paper:          {color: white, near: printer, used for: [writing, printing]}
  pen:            {on: desk, used for: writing}
  plate:          {color: white, on: table, used for: serving food}
  printer:        {used for: printing}
  refrigerator:   {synonyms: fridge, color: [white, silver], used for: keeping food cold}
  scissors:       {used for: cutting}
  soap:           {near: sink, used for: washing}
  stapler:        {on: desk, used for: fastening papers}
  stove:          {used for: cooking}
  telephone:      {on: desk, used for: calling}
  television:     {color: black, near: sofa, used for: watching}
  toothbrush:     {near: sink, used for: brushing teeth}
  towel:          {near: [sink, shower], used for: drying}
  watering can:   {near: plant, used for: watering plants}
