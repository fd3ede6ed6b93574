/* Listens to a run's story, and then writes its minds.sqlite. */
#pragma once

#include "analysis/story/story.h"
#include "scenario/scenario.h"

typedef struct minds_writer minds_writer;

/* Borrows both. The scenario's plan must hold its heritages, if the run had any. */
NEVER_NULL minds_writer *minds_writer_new(const scenario_spec *scenario, const story *told);
/* NULL is harmless. */
void minds_writer_destroy(minds_writer *self);

void minds_writer_add(minds_writer *self, const story_entry *entry);
void minds_writer_add_births(minds_writer *self, const Wits__Batch *chunk);
/* An agent that was both born and removed in the run is left out, as there can be any number. */
void minds_writer_remove(minds_writer *self, uint32_t agent);

/* Tells it the whole story, if it is the only listener. */
bool minds_writer_hear_all(minds_writer *self, story *told, error *err);

/* Once the story has been told. An older file stays until the new one is whole. */
bool minds_writer_write(minds_writer *self, const char *folder, error *err);
