#include "analysis/minds/minds_writer.h"

#include "analysis/minds/rows.h"
#include "common/storage/run_folder.h"
#include "common/wire/packed.h"

typedef struct {
    const char *name; /* Only as the file is written. */
    uint32_t number;
    slice heritage;
    bool has_noted_heritage, is_dead;
} mind_owner;

struct minds_writer {
    const scenario_spec *scenario;
    const story *told;
    ledger *beliefs;
    VEC(mind_owner) owners; /* By agent. */
};

static mind_owner *owner_at(minds_writer *self, uint32_t agent) {
    vec_extend(&self->owners, (size_t)agent + 1);
    return &self->owners.items[agent];
}

minds_writer *minds_writer_new(const scenario_spec *scenario, const story *told) {
    minds_writer *self = memory_new(1, sizeof *self);
    *self = (minds_writer){scenario, told, .beliefs = ledger_new()};
    for (packed_reader piece = {.packed = scenario->plan->heritages}; packed_next(&piece);)
        owner_at(self, piece.agent)->heritage = piece.bytes;
    return self;
}

void minds_writer_destroy(minds_writer *self) {
    if (!self)
        return;
    ledger_destroy(self->beliefs);
    vec_free(&self->owners);
    free(self);
}

void minds_writer_add(minds_writer *self, const story_entry *entry) {
    if (!entry->note)
        return;
    owner_at(self, entry->number)->has_noted_heritage |=
        entry->note->source == WITS__SOURCE__SOURCE_INHERITED;
    ledger_add_note(self->beliefs, entry->number, entry->tick, entry->note);
}

void minds_writer_add_births(minds_writer *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++)
        if (chunk->born[i]->agent < self->owners.count)
            self->owners.items[chunk->born[i]->agent].is_dead = false;
}

void minds_writer_remove(minds_writer *self, uint32_t agent) {
    if (agent < names_count(story_agents(self->told)))
        return;
    *owner_at(self, agent) = (mind_owner){.is_dead = true};
    ledger_forget(self->beliefs, agent);
}

static void hear_entry(void *self, const story_entry *entry) {
    minds_writer_add(self, entry);
}

static void hear_record(void *self, const Wits__Record *record) {
    if (record->kind_case == WITS__RECORD__KIND_BATCH)
        minds_writer_add_births(self, record->batch);
}

static void hear_removal(void *self, uint32_t agent) {
    minds_writer_remove(self, agent);
}

bool minds_writer_hear_all(minds_writer *self, story *told, error *err) {
    return story_tell(told, &(story_listener){self, hear_entry, hear_record, hear_removal}, err);
}

/* An agent that never joined, or that takes up no heritage, still passes it on. */
static void pass_on(ledger *beliefs, uint32_t agent, const Wits__Heritage *heritage) {
    Wits__Note note = WITS__NOTE__INIT;
    note.source = WITS__SOURCE__SOURCE_INHERITED;
    note.origin = heritage->origin;
    note.change_case = WITS__NOTE__CHANGE_RATES;
    for (size_t i = 0; i < heritage->n_rates; i++) {
        note.rates = heritage->rates[i];
        ledger_add_default(beliefs, agent, &note);
    }
    note.change_case = WITS__NOTE__CHANGE_RULE;
    for (size_t i = 0; i < heritage->n_rules; i++) {
        note.rule = heritage->rules[i];
        ledger_add_default(beliefs, agent, &note);
    }
    note.change_case = WITS__NOTE__CHANGE_AFFORDANCE;
    for (size_t i = 0; i < heritage->n_affordances; i++) {
        note.affordance = heritage->affordances[i];
        ledger_add_default(beliefs, agent, &note);
    }
    note.change_case = WITS__NOTE__CHANGE_SKILL;
    for (size_t i = 0; i < heritage->n_skills; i++) {
        note.skill = heritage->skills[i];
        ledger_add_default(beliefs, agent, &note);
    }
    note.change_case = WITS__NOTE__CHANGE_CONCEPTS;
    note.concepts = heritage->concepts;
    if (note.concepts)
        ledger_add_default(beliefs, agent, &note);
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(const mind_owner *const *)left)->name,
                  (*(const mind_owner *const *)right)->name);
}

/* Every key starts with the agent's name, so in that order tables grow only at their ends. */
static void add_minds(minds_writer *self, database *out) {
    VEC(const mind_owner *) sorted = {0};
    const census *agents = story_census(self->told);
    vec_extend(&self->owners, census_count(agents));
    for (uint32_t agent = 0; agent < census_count(agents); agent++) {
        mind_owner *owner = &self->owners.items[agent];
        owner->name = census_name(agents, agent);
        owner->number = agent;
        if (!owner->is_dead)
            vec_push(&sorted, owner);
    }
    vec_sort(&sorted, compare_names);
    place_finder places = {.scenario = self->scenario};
    arena memory = {0};
    for (size_t i = 0; i < sorted.count && !database_has_failed(out); i++) {
        const mind_owner *owner = sorted.items[i];
        arena_reset(&memory);
        const Wits__Heritage *heritage =
            owner->heritage.size ? wire_decode(&memory, heritage, owner->heritage) : NULL;
        if (heritage && !owner->has_noted_heritage)
            pass_on(self->beliefs, owner->number, heritage);
        database_add(out, TABLE_AGENTS, TEXT(owner->name), INTEGER(owner->number),
                     heritage ? TEXT(heritage->origin) : NULL_CELL);
        rows_add_beliefs(out, &places, owner->name, ledger_beliefs(self->beliefs, owner->number));
    }
    arena_free(&memory);
    place_finder_free(&places);
    vec_free(&sorted);
}

bool minds_writer_write(minds_writer *self, const char *folder, error *err) {
    arena memory = {0};
    database *out = database_begin(run_folder_file(&memory, folder, MINDS_FILE));
    arena_free(&memory);
    const Wits__Plan *plan = self->scenario->plan;
    database_add(out, TABLE_RUN, TEXT(plan->name), INTEGER(plan->seed),
                 INTEGER(story_last_tick(self->told)));
    add_minds(self, out);
    return database_finish(out, err);
}
