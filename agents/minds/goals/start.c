/* What the agent remembers of a problem's cast, and what it hopes, as the facts to start from. */
#include "agents/minds/goals/problem.h"
#include "common/base/text.h"
#include "common/logic/scene.h"
#include "common/wire/time_of_day.h"
#include <math.h>

/* In ticks. */
enum { COST_OF_FINDING = 100, COST_OF_LUCK = 300, LONGEST_TRIP = 100000 };

typedef struct {
    problem *owner;
    id_list kinds; /* Terms. */
    id_list cast;
} stating;

static void state_if_wanted(void *context, const char *name, const constant *args, uint32_t arity) {
    problem *self = context;
    domain *known = self->known;
    uint32_t predicate = symbols_predicate_named(&known->words, name, arity);
    bool is_wanted = arity == 1 || problem_wants(self, predicate, LITERAL_POSITIVE) ||
                     problem_wants(self, predicate, LITERAL_NEGATIVE);
    if (!is_wanted || predicate == PREDICATE_TYPE ||
        literal_is_whereabouts(known, &(literal){.predicate = predicate}) ||
        theory_defines(&known->rules, predicate))
        return;
    facts_add(
        &self->posed.start, predicate,
        (term[]){symbols_add(&known->words, args[0]), symbols_add(&known->words, args[arity - 1])},
        arity);
}

static void state_pair(problem *self, const char *name, const char *first, const char *second) {
    state_if_wanted(self, name, (constant[]){constant_atom(first), constant_atom(second)}, 2);
}

static term aspect_term(const problem *self, const literal *fact) {
    return problem_atom(self, symbols_predicate_name(&self->known->words, fact->predicate));
}

/* Of what is yet to be found, it hopes only for what no action could give it. */
static void state_doubts(problem *self, term name, bool is_unseen, bool is_known_to_lack) {
    domain *known = self->known;
    vec_each (each, &known->wanted) {
        bool is_color =
            text_equal(symbols_predicate_name(&known->words, each->predicate), "color") &&
            each->count == 2;
        if (each->kind != LITERAL_POSITIVE ||
            !(literal_is_attribute(known, each) || (is_color && is_unseen)) ||
            (each->args[0] != TERM_ANY && each->args[0] != name) ||
            (is_unseen && domain_can_make(known, each)))
            continue;
        STATE(self, "doubt", name, aspect_term(self, each),
              problem_number(self, self->request->doubt_cost +
                                       (is_unseen || is_known_to_lack ? COST_OF_LUCK : 0)));
    }
}

/* `seen` may be NULL. */
static term state_entity(stating *self, const char *name, const char *type, const Wits__Thing *seen,
                         const char *sort) {
    problem *owner = self->owner;
    term entity = problem_atom(owner, name);
    Wits__Thing looks = seen ? *seen : (Wits__Thing)WITS__THING__INIT;
    looks.name = wire_text(name);
    scene_state_thing(&looks, state_if_wanted, owner);
    STATE(owner, sort, entity);
    vec_push(&self->cast, entity);
    if (*type) {
        id_list_add(&self->kinds, problem_atom(owner, type));
        STATE(owner, "kind", entity, problem_atom(owner, type));
    }
    return entity;
}

static void state_person(stating *self, const char *name, const Wits__Thing *seen, uint32_t place) {
    term person =
        state_entity(self, name, seen && *seen->type ? seen->type : AGENT_TYPE, seen, "agent");
    STATE(self->owner, "in", person,
          problem_atom(self->owner, atlas_place_name(self->owner->request->memory, place)));
}

/* What it is directly in or on, as far as that is among the cast. */
static const char *holder_of(const problem *self, uint32_t thing) {
    const atlas *memory = self->request->memory;
    const Wits__Thing *seen = memory->things.items[thing].seen;
    const char *name = *seen->on ? seen->on : seen->n_inside ? seen->inside[0] : "";
    if (text_equal(name, memory->own_name) ||
        id_list_has(&self->things, names_find(&memory->thing_names, name)) ||
        id_list_has(&self->people, names_find(&memory->person_names, name)))
        return name;
    /* Whoever has it may have gone anywhere. */
    return atlas_is_with_another(memory, thing)
               ? ""
               : atlas_place_name(memory, atlas_place_of(memory, thing));
}

/* A key or an ingredient is there for another reason, and a thing is much like others of its type.
 */
static bool is_unlikely(const problem *self, const Wits__Thing *seen) {
    const atlas *memory = self->request->memory;
    vec_each (type, &self->types)
        if (domain_is_a(self->known, problem_atom(self, seen->type), *type))
            return true;
    vec_each (lock, &memory->locks)
        if (text_equal(lock->key, seen->name))
            return true;
    vec_each (other, &memory->things)
        if (other->inspected > 0 && other->seen->n_attributes == 0 &&
            text_equal(other->seen->type, seen->type))
            return true;
    return false;
}

static void state_thing(stating *self, uint32_t index, bool is_needed) {
    problem *owner = self->owner;
    const atlas *memory = owner->request->memory;
    const thing_memory *known = &memory->things.items[index];
    const Wits__Thing *seen = known->seen;
    const lock_memory *lock = atlas_lock_on(memory, index);
    term thing = state_entity(self, seen->name, seen->type, seen, "object");
    term holder = problem_atom(owner, holder_of(owner, index));
    STATE(owner, "in", thing, holder);
    if (*seen->on && holder == problem_atom(owner, seen->on))
        facts_add(&owner->posed.start, owner->known->above, (term[]){thing, holder}, 2);
    if (*seen->beyond)
        STATE(owner, "in", thing, problem_atom(owner, seen->beyond));
    if (seen->lid != WITS__LID__LID_NONE)
        STATE(owner, "has_lid", thing);
    if (lock) {
        STATE(owner, "locked", thing);
        STATE(owner, lock->is_type ? "key_type" : "key", thing, problem_atom(owner, lock->key));
    }
    if (is_needed && known->inspected < owner->request->since)
        state_doubts(owner, thing, false,
                     known->inspected > 0 || (owner->has_open_type && is_unlikely(owner, seen)));
}

uint32_t problem_travel_ticks(const problem *self, uint32_t from, uint32_t to) {
    int64_t length =
        atlas_length_between(self->request->memory, self->request->distances, from, to);
    return (uint32_t)MIN(length / MAX(self->request->speed, 1), LONGEST_TRIP) + 1;
}

static void state_place(stating *self, uint32_t index) {
    problem *owner = self->owner;
    const atlas *memory = owner->request->memory;
    const place_memory *known = &memory->places.items[index];
    const char *name = atlas_place_name(memory, index);
    term place = state_entity(
        self, name,
        known->type == NONE ? "" : commonsense_kind(memory->rates.sense, known->type).name,
        known->inside->seen, "place");
    if (index != memory->here && known->visits == 0)
        state_doubts(owner, place, false, true);
    vec_each (exit, door_map_exits(&memory->doors, index))
        state_pair(owner, LEADS_TO, name,
                   atlas_place_name(memory, memory->doors.doorways.items[*exit].to));
    const int64_t *distances = owner->request->distances;
    vec_each (to, &owner->places)
        if (*to != index && distances[*to] != UNREACHABLE && distances[index] != UNREACHABLE)
            STATE(owner, "way", place, problem_atom(owner, atlas_place_name(memory, *to)),
                  problem_number(owner, problem_travel_ticks(owner, index, *to)));
}

/* A name often says what a thing is. If it does not, one that the goal names may be of any type. */
static bool could_be_anything(problem *self, term name) {
    const rule *goal = &self->known->goal.when;
    vec_each (type, &self->types)
        if (domain_is_a(self->known, name, *type))
            return false;
    for (const literal *each = goal->body; each < rule_end(goal); each++)
        if (literal_subject(self->known, each) == name)
            return true;
    return false;
}

static void state_unseen(stating *self, const supposition *each) {
    problem *owner = self->owner;
    const char *name = symbols_text(&owner->known->words, each->name);
    bool is_a_person = names_find(&owner->request->memory->person_names, name) != NONE;
    state_entity(self, name, "", NULL, is_a_person ? "agent" : "object");

    term type = each->type != TERM_ANY
                    ? each->type
                    : problem_atom(owner, is_a_person                            ? AGENT_TYPE
                                          : could_be_anything(owner, each->name) ? " anything"
                                                                                 : name);
    id_list_add(&self->kinds, type);
    STATE(owner, "unseen", each->name, type, problem_number(owner, COST_OF_FINDING));
    STATE(owner, "has_lid", each->name);
    facts_add(&owner->posed.start, owner->known->closed, &each->name, 1);
    state_doubts(owner, each->name, true, false);
}

static void state_kinds(stating *self) {
    problem *owner = self->owner;
    vec_each (skill, &owner->known->skills) {
        for (const literal *each = skill->then.body;
             skill->is_relevant && each < rule_end(&skill->then); each++)
            if (each->predicate == PREDICATE_TYPE && term_is_constant(each->args[1]))
                id_list_add(&self->kinds, each->args[1]);
    }
    vec_each (type, &owner->types) {
        vec_each (each, &self->kinds)
            if (*each == problem_atom(owner, " anything") ||
                domain_is_a(owner->known, *each, *type))
                STATE(owner, "is_a", *each, *type);
    }
}

static void hope_for_numbers(problem *self, term aspect, const rule *conditions) {
    for (const literal *each = conditions->body; each < rule_end(conditions); each++) {
        for (uint32_t i = 0; !literal_has_predicate(each) && i < each->count; i++) {
            constant value = term_is_constant(each->args[i])
                                 ? symbols_value(&self->known->words, each->args[i])
                                 : constant_atom("");
            double number = value.kind == CONSTANT_INTEGER   ? (double)value.integer
                            : value.kind == CONSTANT_DECIMAL ? value.decimal
                                                             : 0;
            for (int step = -1; value.kind != CONSTANT_ATOM && fabs(number) < 1e15 && step <= 1;
                 step++)
                STATE(self, "hoped", aspect, problem_number(self, (int64_t)number + step));
        }
    }
}

/* A value that is a variable may be any name, or any number near those that it is compared with. */
static void state_hopes(stating *self) {
    problem *owner = self->owner;
    domain *known = owner->known;
    vec_each (each, &known->wanted) {
        if (each->kind != LITERAL_POSITIVE || each->count != 2 ||
            each->predicate == PREDICATE_TYPE || literal_is_whereabouts(known, each))
            continue;
        term aspect = aspect_term(owner, each);
        STATE(owner, "hoped", aspect,
              each->args[1] == TERM_ANY ? problem_number(owner, 1) : each->args[1]);
        if (each->args[1] != TERM_ANY)
            continue;
        vec_each (name, &self->cast)
            STATE(owner, "hoped", aspect, *name);
        hope_for_numbers(owner, aspect, &known->goal.when);
        vec_each (skill, &known->skills)
            if (skill->is_relevant)
                hope_for_numbers(owner, aspect, &skill->when);
        vec_each (used, &known->rules_used)
            hope_for_numbers(owner, aspect, &known->rules.rules.items[*used]);
    }
}

static void state_time(problem *self) {
    enum { HOURS = 24, MS_PER_HOUR = 3600000 };
    const atlas *memory = self->request->memory;
    uint64_t tick = memory->now - 1;
    scene_state_time(memory->clock, tick, state_if_wanted, self);
    for (uint64_t hour = 0; memory->clock && hour < HOURS; hour++)
        STATE(
            self, "hour_comes", problem_number(self, (int64_t)hour),
            problem_number(self, (int64_t)MIN(ticks_until(memory->clock, tick, hour * MS_PER_HOUR),
                                              MAX_ACTION_COST)));
}

void problem_state_facts(problem *self) {
    const atlas *memory = self->request->memory;
    stating so_far = {self};
    STATE(self, "self", problem_atom(self, memory->own_name));
    STATE(self, "nothing", problem_atom(self, ""));
    state_person(&so_far, memory->own_name, memory->own, memory->here);
    vec_each (person, &self->people)
        state_person(&so_far, names_text(&memory->person_names, *person),
                     atlas_looks_of(memory, *person), memory->people.items[*person].place);
    vec_each (place, &self->places)
        state_place(&so_far, *place);
    for (size_t i = 0; i < self->things.count; i++)
        state_thing(&so_far, self->things.items[i], i < self->needed_things);
    vec_each (each, &self->unseen)
        state_unseen(&so_far, each);
    for (size_t i = 0; memory->ties && i < memory->ties->n_ties; i++) {
        state_pair(self, memory->ties->ties[i]->by, memory->own_name, memory->ties->ties[i]->to);
        state_pair(self, memory->ties->ties[i]->by, memory->ties->ties[i]->to, memory->own_name);
    }
    vec_each (each, &self->request->shunned)
        STATE(self, "shunned", problem_atom(self, each->verb), problem_atom(self, each->target));
    state_kinds(&so_far);
    state_hopes(&so_far);
    state_time(self);
    vec_free(&so_far.kinds);
    vec_free(&so_far.cast);
}
