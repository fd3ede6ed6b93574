/* Saving and restoring what an agent knows of places and things. */
#pragma once

#include "agents/minds/places/hearsay.h"
#include "common/storage/archive.h"

/* Restores into an atlas that is fresh from atlas_init. */
void archive_atlas(archive *file, atlas *self);
/* Of places and agents, with its ties. After the above. */

void archive_hearsay(archive *file, hearsay *self, const atlas *memory);
