/* Listens to a run's story, and then writes its minds.sqlite. */
#pragma once

#include "cli/story/story.h"
#include "world/scenario/scenario.h"

typedef struct minds_archive minds_archive;

/* Borrows both. The scenario's plan must hold its heritages, if the run had any. */
NEVER_NULL minds_archive *minds_archive_new(const scenario *plan, const story *told);
/* NULL is harmless. */
void minds_archive_destroy(minds_archive *self);

void minds_archive_add(minds_archive *self, const story_entry *entry);

/* Once the story has been told. An older file stays until the new one is whole. */
bool minds_archive_write(minds_archive *self, const char *folder, error *err);
