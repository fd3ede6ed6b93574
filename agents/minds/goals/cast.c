/* Chooses the places, people and things that a plan may need. Of those that are alike for the
 * purpose it takes only the nearest few, so a plan costs no more for all that the agent has seen.
 */
#include "agents/minds/goals/problem.h"
#include "common/base/heap.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"

enum {
    LEAST_COPIES = 2,
    WIDER = 3,
    MOST_PLACES_ALIKE = 4,
    MOST_SPARE_THINGS = 40,
    MOST_THINGS = 200
};

bool problem_wants(const problem *self, uint32_t predicate, literal_kind sign) {
    vec_each (each, &self->known->wanted)
        if (each->predicate == predicate && each->kind == sign)
            return true;
    return false;
}

static bool is_mentioned(const problem *self, const char *name) {
    uint32_t predicate = symbols_predicate_named(&self->known->words, name, 2);
    return problem_wants(self, predicate, LITERAL_POSITIVE) ||
           problem_wants(self, predicate, LITERAL_NEGATIVE);
}

static void add_person(problem *self, uint32_t person) {
    uint32_t place = self->request->memory->people.items[person].place;
    if (id_list_add(&self->people, person) && place != NONE)
        id_list_add(&self->places, place);
}

static void want_key(problem *self, const lock_memory *lock) {
    domain *known = self->known;
    term key = problem_atom(self, lock->key);
    domain_want(known,
                &(literal){LITERAL_POSITIVE, known->open, 1,
                           (term[]){problem_atom(
                               self, atlas_thing_name(self->request->memory, lock->thing))}});
    domain_want(known, &(literal){LITERAL_POSITIVE, known->holding, 2,
                                  (term[]){problem_atom(self, self->request->memory->own_name),
                                           lock->is_type ? TERM_ANY : key}});
    if (lock->is_type)
        domain_want(known,
                    &(literal){LITERAL_POSITIVE, PREDICATE_TYPE, 2, (term[]){TERM_ANY, key}});
}

static bool add_named(problem *self, const char *name);

static void add_thing(problem *self, uint32_t thing) {
    const atlas *memory = self->request->memory;
    const Wits__Thing *seen = memory->things.items[thing].seen;
    if (!id_list_add(&self->things, thing))
        return;
    id_list_add(&self->places, atlas_place_of(memory, thing));
    add_named(self, *seen->on ? seen->on : seen->n_inside ? seen->inside[0] : seen->beyond);
    if (atlas_lock_on(memory, thing))
        want_key(self, atlas_lock_on(memory, thing));
}

/* Returns whether the agent knows where that is. */
static bool add_named(problem *self, const char *name) {
    const atlas *memory = self->request->memory;
    uint32_t thing = names_find(&memory->thing_names, name);
    uint32_t place = names_find(&memory->place_names, name);
    uint32_t person = names_find(&memory->person_names, name);
    bool has_thing = thing != NONE && memory->things.items[thing].place != NONE;
    bool has_person = person != NONE && memory->people.items[person].place != NONE;
    if (has_thing)
        add_thing(self, thing);
    else if (place != NONE)
        id_list_add(&self->places, place);
    else if (has_person)
        add_person(self, person);
    return has_thing || has_person || place != NONE || text_equal(name, memory->own_name);
}

static void suppose(problem *self, term name, term type) {
    vec_each (each, &self->unseen)
        if (each->name == name)
            return;
    vec_push(&self->unseen, (supposition){name, type});
}

static void add_names_in(problem *self, const literal *fact, bool must_be_found) {
    domain *known = self->known;
    for (uint32_t i = 0; literal_has_predicate(fact) && i < fact->count; i++) {
        term name = fact->args[i];
        if (!term_is_constant(name) || !*symbols_text(&known->words, name))
            continue;
        if (fact->predicate == PREDICATE_TYPE && i == 1) {
            id_list_add(&self->types, name);
            continue;
        }
        bool is_a_name = i == 0 || literal_is_whereabouts(known, fact);
        if (!add_named(self, symbols_text(&known->words, name)) && is_a_name && must_be_found &&
            self->scope.supposes &&
            !domain_can_make(
                known, &(literal){LITERAL_POSITIVE, PREDICATE_TYPE, 2, (term[]){name, TERM_ANY}}))
            suppose(self, name, TERM_ANY);
    }
}

static void add_all_named(problem *self) {
    domain *known = self->known;
    for (size_t i = 0; i < known->wanted.count; i++) {
        literal each = known->wanted.items[i];
        add_names_in(self, &each, each.kind == LITERAL_POSITIVE);
    }
    for (size_t k = 0; k < known->skills.count; k++) {
        const operation *skill = &known->skills.items[k];
        for (uint32_t i = 0; skill->is_relevant && i < skill->then.body_count; i++)
            if (skill->then.body[i].predicate != PREDICATE_TYPE ||
                skill->then.body[i].kind == LITERAL_NEGATIVE)
                add_names_in(self, &skill->then.body[i], false);
    }
    /* Where a rule supplies the type, as a table of recipes does. */
    bool has_open_type = false;
    vec_each (each, &known->wanted)
        has_open_type |= each->predicate == PREDICATE_TYPE && each->args[1] == TERM_ANY;
    vec_each (used, &known->rules_used) {
        const literal *head = &known->rules.rules.items[*used].head;
        for (uint32_t i = 0; i < head->count; i++)
            if (term_is_constant(head->args[i]) &&
                !add_named(self, symbols_text(&known->words, head->args[i])) && has_open_type)
                id_list_add(&self->types, head->args[i]);
    }
}

/* Whether a condition about any thing at all speaks of what shows of this one at a glance. */
static bool catches_the_eye(const problem *self, const Wits__Thing *seen) {
    domain *known = self->known;
    uint32_t color = symbols_predicate_named(&known->words, "color", 2);
    vec_each (each, &known->wanted) {
        if (each->count == 0 || literal_subject(known, each) != TERM_ANY)
            continue;
        if (each->predicate == color && *seen->color &&
            each->args[1] == problem_atom(self, seen->color))
            return true;
        if (each->kind != LITERAL_NEGATIVE)
            continue;
        if (each->predicate == (seen->lid == WITS__LID__LID_OPEN ? known->open : known->closed) &&
            seen->lid != WITS__LID__LID_NONE)
            return true;
        term holder = literal_is_whereabouts(known, each) ? literal_holder(known, each) : TERM_ANY;
        const char *name = holder == TERM_ANY ? "" : symbols_text(&known->words, holder);
        if (*name && (text_equal(name, seen->on) || text_equal(name, seen->place) ||
                      (seen->n_inside > 0 && text_equal(name, *seen->inside))))
            return true;
    }
    return false;
}

/* Whether some condition wants an attribute of a thing whose type it leaves open. */
static bool leaves_a_type_open(const domain *known, const rule *conditions) {
    const literal *end = rule_end(conditions);
    for (const literal *each = conditions->body; each < end; each++) {
        bool is_open = each->kind == LITERAL_POSITIVE && literal_is_attribute(known, each) &&
                       term_is_variable(each->args[0]) &&
                       each->args[0] != term_variable(VARIABLE_AGENT);
        for (const literal *other = conditions->body; is_open && other < end; other++)
            is_open = other->kind != LITERAL_POSITIVE || other->predicate != PREDICATE_TYPE ||
                      other->args[0] != each->args[0];
        if (is_open)
            return true;
    }
    return false;
}

/* Writes what the wanted conditions can tell of it. Returns whether any of them points to it. */
static bool describe(const problem *self, const char *type, const Wits__Thing *seen, buffer *out) {
    bool is_needed = false;
    out->count = 0;
    buffer_add_text(out, type);
    vec_each (wanted, &self->types)
        is_needed |= domain_is_a(self->known, problem_atom(self, type), *wanted);
    for (size_t i = 0; seen && i < seen->n_attributes; i++) {
        if (!is_mentioned(self, seen->attributes[i]->name))
            continue;
        is_needed = true;
        buffer_format(out, "\n%s ", seen->attributes[i]->name);
        print_value(out, constant_from_wire(seen->attributes[i]->value));
    }
    if (seen && is_mentioned(self, "color"))
        buffer_format(out, "\n%s", seen->color);
    return is_needed;
}

typedef struct {
    names kinds;
    id_list counts;
    buffer text;
} tally;

static bool has_room(tally *taken, uint32_t most) {
    uint32_t alike = names_add(&taken->kinds, buffer_text(&taken->text));
    vec_extend(&taken->counts, (size_t)alike + 1);
    return taken->counts.items[alike]++ < most;
}

static void tally_free(tally *self) {
    names_free(&self->kinds);
    vec_free(&self->counts);
    vec_free(&self->text);
}

/* Whether some wanted condition speaks of what is in this. */
static bool is_named_holder(const problem *self, const char *name) {
    vec_each (each, &self->known->wanted)
        if (literal_is_whereabouts(self->known, each) &&
            literal_holder(self->known, each) == problem_atom(self, name))
            return true;
    return false;
}

static void consider_thing(problem *self, uint32_t thing, bool takes_spares, tally *taken) {
    const atlas *memory = self->request->memory;
    const thing_memory *known = &memory->things.items[thing];
    const Wits__Thing *seen = known->seen;
    const char *place = atlas_place_name(memory, atlas_place_of(memory, thing));
    const char *holder = *seen->on ? seen->on : seen->n_inside ? seen->inside[0] : "";
    bool is_needed = describe(self, seen->type, seen, &taken->text) ||
                     catches_the_eye(self, seen) ||
                     (self->has_open_type && known->inspected == 0 && !*seen->beyond);
    bool is_shunned = false;
    vec_each (each, &self->request->shunned)
        is_shunned |= text_equal(each->target, seen->name);
    /* What is in or on another thing may be where a condition wants it, or may be out of reach. */
    buffer_format(&taken->text, "\n%d%d%d%d %s\n%s", known->inspected >= self->request->since,
                  seen->lid, seen->fixed, is_shunned, holder,
                  is_named_holder(self, place) ? place : "");
    if (is_needed != takes_spares &&
        self->things.count <
            (takes_spares ? self->needed_things + MOST_SPARE_THINGS : MOST_THINGS) &&
        has_room(taken, takes_spares ? 1 : self->copies))
        add_thing(self, thing);
}

static void add_alike(problem *self, bool takes_spares) {
    const atlas *memory = self->request->memory;
    const int64_t *distances = self->request->distances;
    tally taken = {0};
    heap nearest = {0};
    for (uint32_t thing = 0; thing < memory->things.count; thing++) {
        uint32_t place = atlas_place_of(memory, thing);
        /* What someone else had earlier may be anywhere by now. */
        bool is_long_gone = atlas_is_with_another(memory, thing) &&
                            memory->things.items[thing].seen_at < self->request->since;
        if (place != NONE && distances[place] != UNREACHABLE && !is_long_gone)
            heap_push(&nearest, id_list_has(&memory->carried, thing) ? -1 : distances[place],
                      thing);
    }
    while (nearest.count > 0)
        consider_thing(self, heap_pop(&nearest).id, takes_spares, &taken);

    for (uint32_t person = 0; person < memory->people.count; person++) {
        const person_memory *known = &memory->people.items[person];
        const Wits__Thing *looks = atlas_looks_of(memory, person);
        if (known->place != NONE &&
            describe(self, looks && *looks->type ? looks->type : AGENT_TYPE, looks, &taken.text))
            heap_push(&nearest, distances[known->place], person);
    }
    for (uint32_t count = 0; nearest.count > 0 && count < WIDER * self->copies; count++)
        add_person(self, heap_pop(&nearest).id);

    nearest.count = 0;
    for (uint32_t place = 0; place < memory->places.count; place++)
        if (distances[place] != UNREACHABLE)
            heap_push(&nearest, distances[place], place);
    while (nearest.count > 0) {
        uint32_t place = heap_pop(&nearest).id;
        const place_memory *known = &memory->places.items[place];
        bool is_needed = describe(
            self,
            known->type == NONE ? "" : commonsense_kind(memory->rates.sense, known->type).name,
            known->inside->seen, &taken.text);
        if (!is_needed)
            taken.text.count = 0; /* A few of any kind, to get away to. */
        if ((is_needed || problem_wants(self, self->known->inside, LITERAL_NEGATIVE)) &&
            has_room(&taken, MOST_PLACES_ALIKE))
            id_list_add(&self->places, place);
    }
    vec_free(&nearest);
    tally_free(&taken);
}

static uint32_t most_of_one_type(const rule *conditions) {
    uint32_t most = 0;
    for (const literal *each = conditions->body; each < rule_end(conditions); each++) {
        uint32_t count = 0;
        for (const literal *other = conditions->body;
             each->predicate == PREDICATE_TYPE && other <= each; other++)
            count += other->predicate == PREDICATE_TYPE && other->args[1] == each->args[1];
        most = MAX(most, count);
    }
    return most;
}

/* What can be made is not searched for, so that a failure names what is really missing. */
static void suppose_types(problem *self) {
    vec_each (type, &self->types) {
        const char *name =
            text_folded(&self->known->memory, symbols_text(&self->known->words, *type));
        bool is_made = domain_can_make(self->known, &(literal){LITERAL_POSITIVE, PREDICATE_TYPE, 2,
                                                               (term[]){TERM_ANY, *type}});
        for (uint32_t copy = 0; !is_made && *name && copy < self->copies; copy++)
            suppose(self,
                    problem_atom(
                        self, arena_format(
                                  &self->known->memory, "some %s%s", name,
                                  copy ? arena_format(&self->known->memory, " %u", copy + 1) : "")),
                    *type);
    }
}

void problem_cast(problem *self, const literal *earlier, size_t count) {
    domain *known = self->known;
    self->copies = MAX(LEAST_COPIES, most_of_one_type(&known->goal.when));
    vec_each (skill, &known->skills)
        self->copies = MAX(self->copies, skill->is_relevant ? most_of_one_type(&skill->when) : 0);
    self->has_open_type = leaves_a_type_open(known, &known->goal.when);
    self->copies *= self->scope.is_wide ? WIDER : 1;
    id_list_add(&self->places, self->request->memory->here);
    for (size_t i = 0; i < count; i++)
        add_names_in(self, &earlier[i], false);
    /* A thing may be locked away, and its key is then wanted too. */
    for (size_t settled = 0; settled == 0 || settled < known->wanted.count;) {
        settled = MAX(known->wanted.count, 1);
        add_all_named(self);
        add_alike(self, false);
    }
    self->needed_things = self->things.count;
    if (self->scope.is_wide)
        add_alike(self, true);
    if (self->scope.supposes)
        suppose_types(self);
}
