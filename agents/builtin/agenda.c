#include "agents/builtin/mind.h"
#include "agents/minds/teaching/locality.h"

/* Of the nearest things, and of the nearest places, this many are weighed against each other. */
enum { CANDIDATES = 16 };

static agenda *agenda_of(mind *self) {
    agenda *kept = &job_of(&self->task)->verdicts;
    size_t place_kinds = self->memory.rates.place_kinds.count;
    if (!kept->is_planned || kept->revisions != self->revisions ||
        kept->rule_serials != self->rules.serials || kept->rule_count != self->rules.rules.count ||
        kept->place_kinds != place_kinds) {
        agenda_free(kept);
        *kept = (agenda){true, .revisions = self->revisions, self->rules.serials,
                         self->rules.rules.count, place_kinds};
        kept->is_local = query_is_local(&job_of(&self->task)->query, &self->own_rules, &self->rules,
                                        &kept->links);
    }
    vec_extend(&kept->of_things, self->memory.things.count);
    vec_extend(&kept->of_places, self->memory.places.count);
    return kept;
}

static const char *name_of(const atlas *memory, referent which) {
    return which.is_place ? atlas_place_name(memory, which.index)
                          : atlas_thing_name(memory, which.index);
}

/* Its index is NONE for an agent, a value, or what was never seen. */
static referent subject_named(const mind *self, term name) {
    const char *text = symbols_text(&self->commons->words, name);
    uint32_t thing = names_find(&self->memory.thing_names, text);
    return thing == NONE ? (referent){true, names_find(&self->memory.place_names, text)}
                         : (referent){false, thing};
}

static bool add_to(excerpt *part, referent which) {
    return which.index != NONE &&
           id_list_add(which.is_place ? &part->places : &part->things, which.index);
}

/* Adds what the facts lead to. Returns whether that was more, and clears `is_closed` if they lead
 * out of things and places. */
static bool follow_links(mind *self, const facts *known, excerpt *part, bool *is_closed) {
    bool has_grown = false;
    vec_each (link, &job_of(&self->task)->verdicts.links) {
        const relation *rows = facts_relation(known, *link);
        for (uint32_t row = 0; rows && row < rows->count; row++) {
            referent next = subject_named(self, relation_row(rows, row)[1]);
            has_grown |= add_to(part, next);
            *is_closed &=
                next.index != NONE || subject_named(self, relation_row(rows, row)[0]).index == NONE;
        }
    }
    return has_grown;
}

/* Returns whether the judgement rests on the part's things and places alone. */
static bool judge_part(mind *self, excerpt *part, judgement *out) {
    for (bool is_closed = true;; judgement_free(out)) {
        vec_sort(&part->things, compare_ids);
        vec_sort(&part->places, compare_ids);
        judgement_init(out, &self->memory, part, &self->rules, &self->own_rules,
                       &job_of(&self->task)->query, self->task.began);
        if (!follow_links(self, &out->recalled.known, part, &is_closed))
            return is_closed;
    }
}

static uint64_t mark_of(const mind *self, referent which) {
    if (which.is_place)
        return (uint64_t)self->memory.attribute_changes << 32 |
               self->memory.places.items[which.index].type;
    const thing_memory *known = &self->memory.things.items[which.index];
    return 2 * known->note + (known->inspected >= self->task.began);
}

static void keep_premises(mind *self, const excerpt *part, ruling *kept) {
    vec_each (thing, &part->things) {
        const thing_memory *known = &self->memory.things.items[*thing];
        const Wits__Thing *seen = known->seen;
        /* What an agent carries goes elsewhere without a word. */
        if (*seen->held_by ||
            (seen->n_inside > 0 &&
             names_find(&self->memory.thing_names, seen->inside[seen->n_inside - 1]) == NONE)) {
            kept->premises.count = 0;
            return;
        }
        vec_push(&kept->premises, (premise){.about = {false, *thing}});
        if (known->place != NONE)
            vec_push(&kept->premises, (premise){.about = {true, known->place}});
    }
    vec_each (place, &part->places)
        vec_push(&kept->premises, (premise){.about = {true, *place}});
    vec_each (each, &kept->premises)
        each->mark = mark_of(self, each->about);
}

static bool still_holds(const mind *self, const ruling *kept) {
    vec_each (each, &kept->premises)
        if (each->mark != mark_of(self, each->about))
            return false;
    return kept->premises.count > 0 &&
           (kept->doubt == NONE || !id_list_has(&self->task.refused, kept->doubt));
}

static bool review(mind *self, referent which, ruling *kept) {
    if (still_holds(self, kept))
        return true;
    excerpt part = {0};
    judgement verdicts;
    add_to(&part, which);
    bool is_closed = judge_part(self, &part, &verdicts);
    term name = symbols_atom(&self->commons->words, name_of(&self->memory, which));
    kept->has_match = job_has_open_match(self, &verdicts, name);
    kept->doubt = job_doubt_about(self, &verdicts, name);
    kept->premises.count = 0;
    bool is_sound = judgement_is_sound(&verdicts, account_of(&self->task));
    if (is_closed && is_sound)
        keep_premises(self, &part, kept);
    judgement_free(&verdicts);
    excerpt_free(&part);
    return is_sound;
}

typedef struct {
    excerpt *part;
    int64_t *distances; /* NULL until a match is elsewhere. */
    int64_t least;
} shortlister;

static void consider(mind *self, shortlister *list, referent which) {
    const atlas *memory = &self->memory;
    uint32_t site = which.is_place ? which.index : atlas_place_of(memory, which.index);
    if (site != memory->here && !list->distances)
        list->distances = atlas_distances(memory, &self->commons->routes);
    int64_t distance = site == memory->here ? 0 : list->distances[site];
    if (distance < list->least) {
        list->least = distance;
        list->part->things.count = list->part->places.count = 0;
    }
    id_list *chosen = which.is_place ? &list->part->places : &list->part->things;
    if (distance == list->least && chosen->count < CANDIDATES)
        vec_push(chosen, which.index);
}

bool judge_nearest(mind *self, excerpt *part, judgement *out) {
    agenda *kept = agenda_of(self);
    if (!kept->is_local) {
        judge_all(self, out);
        return true;
    }
    shortlister list = {part, .least = INT64_MAX};
    bool is_sound = true;
    for (int is_place = 0; is_place <= 1; is_place++) {
        ruling *verdicts = is_place ? kept->of_places.items : kept->of_things.items;
        size_t count = is_place ? kept->of_places.count : kept->of_things.count;
        for (uint32_t i = 0; is_sound && i < count; i++) {
            is_sound = review(self, (referent){is_place, i}, &verdicts[i]);
            if (verdicts[i].has_match)
                consider(self, &list, (referent){is_place, i});
        }
    }
    free(list.distances);
    judge_part(self, part, out);
    return is_sound;
}

void judge_all(mind *self, judgement *out) {
    judgement_init(out, &self->memory, NULL, &self->rules, &self->own_rules,
                   &job_of(&self->task)->query, self->task.began);
}

void judge_subject(mind *self, term name, excerpt *part, judgement *out) {
    add_to(part, subject_named(self, name));
    if (agenda_of(self)->is_local)
        judge_part(self, part, out);
    else
        judge_all(self, out);
}

bool agenda_covers(const mind *self, const judgement *verdicts, term name) {
    const excerpt *part = verdicts->recalled.part;
    referent which = subject_named(self, name);
    return !part || which.index == NONE ||
           id_list_has(which.is_place ? &part->places : &part->things, which.index);
}

uint32_t agenda_doubt(mind *self, judgement *verdicts, referent which) {
    const agenda *kept = &job_of(&self->task)->verdicts;
    if (kept->is_local)
        return (which.is_place ? kept->of_places.items : kept->of_things.items)[which.index].doubt;
    return job_doubt_about(self, verdicts,
                           symbols_atom(&self->commons->words, name_of(&self->memory, which)));
}

void agenda_reopen(mind *self, term name) {
    agenda *kept = agenda_of(self);
    referent which = subject_named(self, name);
    if (which.index != NONE)
        (which.is_place ? kept->of_places.items : kept->of_things.items)[which.index]
            .premises.count = 0;
}
