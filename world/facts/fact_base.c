#include "world/facts/fact_base.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/logic/archive.h"
#include "common/logic/scene.h"
#include "common/wire/wire.h"
#include "scenario/map.h"

/* A law may have to look at every cell, and at what lies around it. */
enum { STEPS_PER_CELL = 200, SPARE_SYMBOLS = 4096 };

typedef enum { OF_NOTHING, OF_THINGS, OF_TIME, OF_TIES, OF_DOORS } subject_matter;

typedef struct {
    const char *name;
    uint32_t arity;
    bool is_wanted;
    subject_matter matter;
    id_list watchers;
} predicate_use;

typedef struct {
    uint32_t predicate;
    term args[2];
} short_fact;

struct fact_base {
    const scenario_spec *scenario;
    taxonomy common_sense;
    VEC(predicate_use) uses; /* By predicate. */
    id_list wanted;
    uint32_t leads_to; /* NONE unless it is wanted. */
    VEC(standing_query *) watched;

    symbols words;
    uint32_t symbols_when_filled;
    facts stated, events;
    id_list types;
    pair_index type_numbers;
    VEC(bool) is_closed; /* By door. */
    model *truth;

    VEC(short_fact) fresh;
    id_list old, neighbours;
};

static bool is_open_between(const fact_base *self, uint32_t from, uint32_t to) {
    uint32_t door = map_door_object(self->scenario, from, to);
    return door == NONE || !self->is_closed.items[door];
}

/* A door is two-way, so the known place is taken for the first and then put in its column. */
static void list_ways_from(fact_base *self, uint32_t from, size_t column, const term *pattern,
                           id_list *out) {
    self->neighbours.count = 0;
    map_list_neighbours(self->scenario, from, &self->neighbours);
    term row[2];
    row[column] = pattern[column] != TERM_ANY
                      ? pattern[column]
                      : symbols_atom(&self->words, map_name(self->scenario, from));
    vec_each (to, &self->neighbours) {
        row[1 - column] = symbols_atom(&self->words, map_name(self->scenario, *to));
        if (!is_open_between(self, from, *to) ||
            (pattern[1 - column] != TERM_ANY && pattern[1 - column] != row[1 - column]))
            continue;
        vec_push(out, row[0]);
        vec_push(out, row[1]);
    }
}

static void list_ways(void *context, const term *pattern, id_list *out) {
    fact_base *self = context;
    size_t column = pattern[0] == TERM_ANY && pattern[1] != TERM_ANY;
    if (pattern[column] == TERM_ANY) {
        for (uint32_t place = 0; place < scenario_count(self->scenario, A_PLACE); place++)
            list_ways_from(self, place, 0, pattern, out);
        return;
    }
    entity known = scenario_find(self->scenario, symbols_text(&self->words, pattern[column]));
    if (known.kind == A_PLACE)
        list_ways_from(self, known.index, column, pattern, out);
}

static subject_matter matter_of(const scenario_spec *scenario, uint32_t predicate, const char *name,
                                uint32_t arity) {
    if (scene_tells_time(scenario->plan->clock, name, arity))
        return theory_defines(&scenario->rules, predicate) ? OF_NOTHING : OF_TIME;
    if (arity == 2 && text_equal(name, LEADS_TO) && !scenario->has_own_leads_to)
        return OF_DOORS;
    vec_each (network, &scenario->networks)
        if (arity == 2 && text_equal(name, network->name))
            return OF_TIES;
    bool is_stated = scene_has_predicate(name, arity) ||
                     (arity == 2 && (scenario->outside_world.command ||
                                     names_find(&scenario->attributes, name) != NONE));
    return is_stated ? OF_THINGS : OF_NOTHING;
}

fact_base *fact_base_new(const scenario_spec *scenario, taxonomy common_sense) {
    fact_base *self = memory_new(1, sizeof *self);
    *self = (fact_base){scenario, common_sense, .leads_to = NONE};
    symbols_copy(&self->words, &scenario->words);
    for (uint32_t i = 0; i < names_count(&scenario->words.predicates); i++)
        vec_push(&self->uses, (predicate_use){symbols_predicate_name(&scenario->words, i),
                                              .arity = symbols_arity(&scenario->words, i)});
    for (size_t i = 0; i < scenario->objects.count && scenario->objects.items[i].is_door; i++)
        vec_push(&self->is_closed, scenario->objects.items[i].lid == WITS__LID__LID_CLOSED);
    return self;
}

static void empty(fact_base *self) {
    vec_each (watched, &self->watched)
        standing_clear(*watched);
    model_destroy(self->truth);
    self->truth = NULL;
    facts_free(&self->stated);
    pair_index_free(&self->type_numbers);
    vec_free(&self->types);
    symbols_free(&self->words);
}

void fact_base_destroy(fact_base *self) {
    if (!self)
        return;
    vec_each (watched, &self->watched)
        (*watched)->on_change = NULL;
    empty(self);
    vec_each (watched, &self->watched)
        free(*watched);
    vec_each (use, &self->uses)
        vec_free(&use->watchers);
    facts_free(&self->events);
    vec_free(&self->watched);
    vec_free(&self->uses);
    vec_free(&self->wanted);
    vec_free(&self->is_closed);
    vec_free(&self->fresh);
    vec_free(&self->old);
    vec_free(&self->neighbours);
    free(self);
}

bool fact_base_has_events(const fact_base *self) {
    return self->events.count > 0;
}

void fact_base_clear(fact_base *self) {
    empty(self);
    symbols_copy(&self->words, &self->scenario->words);
    self->symbols_when_filled = 0;
}

bool fact_base_shed(fact_base *self) {
    uint32_t count = names_count(&self->words.constants);
    if (self->symbols_when_filled == 0)
        self->symbols_when_filled = count;
    if (count <= 2 * (uint64_t)self->symbols_when_filled + SPARE_SYMBOLS || self->events.count > 0)
        return false;
    fact_base_clear(self);
    return true;
}

static void want(fact_base *self, const rule *query, uint32_t watcher) {
    bool *used = memory_new(names_count(&self->scenario->words.predicates), sizeof *used);
    scenario_mark_predicates(self->scenario, query, used);
    for (uint32_t predicate = 0; predicate < self->uses.count; predicate++) {
        predicate_use *use = &self->uses.items[predicate];
        if (used[predicate] && watcher != NONE)
            vec_push(&use->watchers, watcher);
        if (!used[predicate] || use->is_wanted)
            continue;
        use->is_wanted = true;
        use->matter = matter_of(self->scenario, predicate, use->name, use->arity);
        self->leads_to = use->matter == OF_DOORS ? predicate : self->leads_to;
        vec_push(&self->wanted, predicate);
    }
    free(used);
}

void fact_base_want(fact_base *self, const rule *query) {
    want(self, query, NONE);
}

standing_query *fact_base_watch(fact_base *self, const rule *query) {
    standing_query *watched = memory_new(1, sizeof *watched);
    watched->query = query;
    want(self, query, (uint32_t)self->watched.count);
    vec_push(&self->watched, watched);
    return watched;
}

bool fact_base_needs_state(const fact_base *self, const standing_query *watched) {
    vec_each (use, &self->uses) {
        vec_each (watcher, &use->watchers)
            if (self->watched.items[*watcher] == watched && use->matter != OF_NOTHING &&
                use->matter != OF_TIME)
                return true;
    }
    return false;
}

bool fact_base_is_of_things(const fact_base *self, uint32_t predicate) {
    return self->uses.items[predicate].matter == OF_THINGS;
}

bool fact_base_wants_events(const fact_base *self) {
    vec_each (predicate, &self->wanted)
        if (self->uses.items[*predicate].arity >
            2) /* No fact of the scene has so many arguments. */
            return true;
    return false;
}

uint32_t fact_base_predicate(const fact_base *self, const char *name, uint32_t arity) {
    vec_each (predicate, &self->wanted)
        if (self->uses.items[*predicate].arity == arity &&
            text_equal(self->uses.items[*predicate].name, name))
            return *predicate;
    return NONE;
}

static void announce(fact_base *self, uint32_t predicate, const term *args) {
    const predicate_use *use = &self->uses.items[predicate];
    vec_each (watcher, &use->watchers)
        standing_note_change(self->watched.items[*watcher], predicate, args, use->arity);
}

static void set_fact(fact_base *self, uint32_t predicate, const term *args, bool holds) {
    if (holds ? facts_add(&self->stated, predicate, args, self->uses.items[predicate].arity)
              : facts_remove(&self->stated, predicate, args, NULL) > 0)
        announce(self, predicate, args);
    if (predicate == PREDICATE_TYPE &&
        pair_index_add(&self->type_numbers, args[1], 0) == self->types.count)
        vec_push(&self->types, args[1]);
}

static void gather(void *context, const char *name, const constant *args, uint32_t arity) {
    fact_base *self = context;
    short_fact fact = {fact_base_predicate(self, name, arity), {TERM_ANY, TERM_ANY}};
    if (fact.predicate == NONE || self->uses.items[fact.predicate].matter == OF_NOTHING)
        return;
    for (uint32_t i = 0; i < arity; i++)
        fact.args[i] = symbols_add(&self->words, args[i]);
    vec_push(&self->fresh, fact);
}

static bool is_fresh(const fact_base *self, uint32_t predicate, const term *row) {
    vec_each (fact, &self->fresh)
        if (fact->predicate == predicate &&
            memcmp(fact->args, row, self->uses.items[predicate].arity * sizeof *row) == 0)
            return true;
    return false;
}

static void remove_outdated(fact_base *self, uint32_t predicate, term subject) {
    const predicate_use *use = &self->uses.items[predicate];
    term pattern[2] = {TERM_ANY, TERM_ANY};
    pattern[text_equal(use->name, "holding")] = subject; /* What is held says who holds it. */
    row_scan scan = row_scan_start(facts_relation(&self->stated, predicate), pattern, 0);
    self->old.count = 0;
    for (const term *row; (row = row_scan_next(&scan, &(uint64_t){0}));)
        for (uint32_t i = 0; i < use->arity && !is_fresh(self, predicate, row); i++)
            vec_push(&self->old, row[i]);
    for (size_t i = 0; i < self->old.count; i += use->arity)
        set_fact(self, predicate, &self->old.items[i], false);
}

/* Makes the gathered facts the only ones of their matter about the subject, which may be TERM_ANY.
 */
static void replace(fact_base *self, subject_matter matter, term subject, bool has_old_ones) {
    for (size_t i = 0; has_old_ones && i < self->wanted.count; i++)
        if (self->uses.items[self->wanted.items[i]].matter == matter)
            remove_outdated(self, self->wanted.items[i], subject);
    vec_each (fact, &self->fresh)
        set_fact(self, fact->predicate, fact->args, true);
    self->fresh.count = 0;
}

static void set_door(fact_base *self, const Wits__Thing *thing) {
    entity door = scenario_find(self->scenario, thing->name);
    bool is_closed = thing->lid == WITS__LID__LID_CLOSED;
    if (door.kind != AN_OBJECT || door.index >= self->is_closed.count ||
        self->is_closed.items[door.index] == is_closed)
        return;
    self->is_closed.items[door.index] = is_closed;
    const object_spec *spec = &self->scenario->objects.items[door.index];
    term near = symbols_atom(&self->words, map_name(self->scenario, spec->start.parent.index));
    term far = symbols_atom(&self->words, map_name(self->scenario, spec->beyond));
    announce(self, self->leads_to, (term[]){near, far});
    announce(self, self->leads_to, (term[]){far, near});
}

void fact_base_put(fact_base *self, const Wits__Thing *thing) {
    term subject = names_find(&self->words.constants, thing->name);
    scene_state_thing(thing, gather, self);
    replace(self, OF_THINGS, subject, subject != NONE);
    if (self->leads_to != NONE && thing->lid != WITS__LID__LID_NONE)
        set_door(self, thing);
}

void fact_base_put_cells(fact_base *self) {
    arena memory = {0};
    vec_each (grid, &self->scenario->grids) {
        Wits__Thing cell = WITS__THING__INIT;
        cell.type = wire_text(grid->cell.type);
        cell.attributes =
            attributes_to_wire(&memory, grid->cell.attributes, NULL, &cell.n_attributes);
        for (uint32_t i = 0; self->wanted.count > 0 && i < grid->width * grid->height; i++) {
            cell.name = wire_text(map_name(self->scenario, grid->first + i));
            fact_base_put(self, &cell);
        }
    }
    arena_free(&memory);
}

void fact_base_set_tie(fact_base *self, const char *network, const char *one, const char *other,
                       bool holds) {
    uint32_t predicate = fact_base_predicate(self, network, 2);
    if (predicate == NONE)
        return;
    term ends[] = {symbols_atom(&self->words, one), symbols_atom(&self->words, other)};
    set_fact(self, predicate, ends, holds);
    set_fact(self, predicate, (term[]){ends[1], ends[0]}, holds);
}

void fact_base_set_tick(fact_base *self, uint64_t tick) {
    scene_state_time(self->scenario->plan->clock, tick, gather, self);
    replace(self, OF_TIME, TERM_ANY, true);
}

void fact_base_add_event(fact_base *self, uint32_t predicate, const term *args) {
    facts_add(&self->events, predicate, args, self->uses.items[predicate].arity);
    set_fact(self, predicate, args, true);
}

void fact_base_archive_events(fact_base *self, archive *file) {
    archive_facts(file, &self->words, &self->events);
    if (archive_restores(file))
        facts_add_from(&self->stated, &self->events, NULL);
}

symbols *fact_base_words(fact_base *self) {
    return &self->words;
}

model *fact_base_model(fact_base *self) {
    if (!self->truth)
        self->truth = model_new(&(model_options){
            &self->words, &self->stated, &self->scenario->rules, self->common_sense,
            .context = self, .types_in_use = &self->types, .listed_predicate = self->leads_to,
            .list_rows = self->leads_to == NONE ? NULL : list_ways});
    model_forget(self->truth,
                 DEFAULT_STEP_BUDGET + (uint64_t)STEPS_PER_CELL * self->scenario->cell_count);
    return self->truth;
}

bool fact_base_update(fact_base *self, standing_query *watched, error *err) {
    if (watched->is_traceable && watched->changed.count == 0)
        return true;
    standing_update(watched, fact_base_model(self));
    if (!model_is_sound(self->truth, err))
        standing_clear(watched);
    return watched->is_traceable;
}
