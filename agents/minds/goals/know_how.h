/* The actions that an agent can plan with: those that it was given, was told, or has inferred. */
#pragma once

#include "agents/minds/places/atlas.h"
#include "common/storage/archive.h"
#include "wits/goals.pb-c.h"

typedef struct {
    Wits__Skill *skill;      /* NULL while it has seen only failures. */
    bool is_given;           /* Then the skill is borrowed. */
    VEC(Wits__Deed *) deeds; /* Those that have taught it something. */
    uint32_t revision;       /* Of the whole, when this was last learned. */
    uint64_t note;           /* 0 until a given one is first relied on. */
} known_skill;

typedef struct {
    notebook notes;
    taxonomy common_sense;
    VEC(known_skill) skills;
    uint32_t revision;
} know_how;

/* Borrows the profile. */
know_how *know_how_new(const Wits__Profile *profile, notebook notes, taxonomy common_sense);
void know_how_destroy(know_how *self);
/* Restores into one that is fresh from know_how_new. */
void archive_know_how(archive *file, know_how *self);

/* NONE if it knows nothing of that verb. */
uint32_t know_how_find(const know_how *self, const char *verb);
/* The note that says where a skill came from. */
uint64_t know_how_cite(know_how *self, uint32_t index);
void know_how_inherit(know_how *self, const Wits__Heritage *heritage);
void know_how_hear(know_how *self, const Wits__Message *message);
/* The memory supplies what else was in the place. */
void know_how_watch(know_how *self, const atlas *memory, const Wits__Deed *deed);

/* For what comes from outside. */
bool skill_check(const Wits__Skill *skill, error *err);
