# A base small enough to keep with each release.
source: a small table (model-labelled)
places:
  kitchen: {usually: [stove, plum], often: [cup]}
  study: {usually: [desk]}
