#include "analysis/minds/rows.h"

#include "common/space/geometry.h"
#include "common/wire/sensations.h"

typedef struct {
    database *out;
    place_finder *places;
    const char *agent;
    const belief *held;
    size_t number; /* Among the agent's beliefs of that kind, from 1. */
} row_writer;

/* These are part of the format, so they do not follow the names in the protocol. */
static const char *const source_words[] = {"reasoned", "given",        "seen",
                                           "told",     "common sense", "inherited"};
static const char *const task_words[] = {"started", "done", "gave up", "put off"};
static const char *const lid_words[] = {"", "open", "closed"};

#define WORD(words, value) text_or_null((size_t)(value) < COUNT_OF(words) ? (words)[value] : "")
#define METRES(length) REAL((double)(length) / METRE)

#define add_part(self, table, ...) \
    database_add((self)->out, table, TEXT((self)->agent), __VA_ARGS__)
#define add_stamped(self, table, ...) \
    add_part(self, table, __VA_ARGS__, INTEGER((self)->held->tick), \
             WORD(source_words, (self)->held->source), text_or_null((self)->held->origin), \
             (self)->held->note ? INTEGER((self)->held->note) : NULL_CELL)

static void add_place(const row_writer *self) {
    const Wits__Place *place = self->held->content;
    add_stamped(self, TABLE_PLACES, TEXT(place->name), text_or_null(place->type),
                INTEGER(place->guessed != 0));
    for (size_t i = 0; i < place->n_doors; i++)
        add_part(self, TABLE_DOORS, TEXT(place->name), TEXT(place->doors[i]->to));
}

static cell constant_cell(const Wits__Constant *value) {
    switch (value ? value->value_case : WITS__CONSTANT__VALUE__NOT_SET) {
    case WITS__CONSTANT__VALUE_TEXT:
        return TEXT(value->text);
    case WITS__CONSTANT__VALUE_INTEGER:
        return INTEGER(value->integer);
    case WITS__CONSTANT__VALUE_DECIMAL:
        return REAL(value->decimal);
    default:
        return NULL_CELL;
    }
}

static void add_thing(const row_writer *self) {
    const Wits__Thing *thing = self->held->content;
    const Wits__Point *at = thing->position;
    add_stamped(self, TABLE_THINGS, TEXT(thing->name), text_or_null(thing->type),
                text_or_null(thing->color), thing->size ? METRES(thing->size) : NULL_CELL,
                text_or_null(thing->place), thing->n_inside ? TEXT(thing->inside[0]) : NULL_CELL,
                text_or_null(thing->on), text_or_null(thing->held_by), WORD(lid_words, thing->lid),
                INTEGER(thing->fixed != 0), at ? METRES(at->x) : NULL_CELL,
                at ? METRES(at->y) : NULL_CELL, at ? METRES(at->z) : NULL_CELL);
    for (size_t i = 0; i < thing->n_attributes; i++)
        add_part(self, TABLE_ATTRIBUTES, TEXT(thing->name), TEXT(thing->attributes[i]->name),
                 constant_cell(thing->attributes[i]->value));
}

static void add_hearsay(const row_writer *self) {
    const Wits__Sighting *told = self->held->content;
    add_stamped(self, TABLE_HEARSAY, TEXT(told->thing), text_or_null(told->type),
                text_or_null(told->place ? told->place->name : ""), text_or_null(told->witness),
                INTEGER(told->tick), INTEGER((int64_t)told->hops + 1));
}

static void add_visits(const row_writer *self) {
    const Wits__Visits *visits = self->held->content;
    add_stamped(self, TABLE_VISITS, TEXT(self->held->name), INTEGER(visits->certain),
                INTEGER(visits->guessed));
}

static void add_rate(const row_writer *self) {
    const Wits__Score *rate = self->held->content;
    add_stamped(self, TABLE_RATES, TEXT(self->held->name), TEXT(rate->type), REAL(rate->value),
                REAL(rate->sightings), REAL(rate->guessed_sightings));
}

static void add_task(const row_writer *self) {
    const Wits__TaskReport *task = self->held->content;
    add_stamped(self, TABLE_TASKS, INTEGER(task->number), TEXT(task->title),
                WORD(task_words, task->state), text_or_null(task->detail));
}

static void add_lesson(const row_writer *self) {
    const Wits__LessonReport *lesson = self->held->content;
    add_stamped(self, TABLE_LESSONS, TEXT(lesson->conversation),
                TEXT(lesson->as_instructor ? "instructor" : "learner"), TEXT(lesson->partner),
                text_or_null(lesson->concept_name), text_or_null(lesson->goal),
                INTEGER(lesson->status), TEXT(lesson->reason), text_or_null(lesson->detail));
    for (size_t i = 0; i < lesson->n_proof; i++) {
        const Wits__ProofStep *step = lesson->proof[i];
        add_part(self, TABLE_PROOF_STEPS, TEXT(lesson->conversation), INTEGER(i + 1),
                 INTEGER(step->depth), TEXT(step->proved), text_or_null(step->rule));
    }
}

/* Returns whether any of them is absent. */
static bool add_rule_places(const row_writer *self, const Wits__LearnedRule *learned) {
    text_list named = {0};
    for (size_t i = 0; i < learned->n_places; i++)
        vec_push(&named, learned->places[i]);
    place_finder_add(self->places, learned->text, &named);
    for (size_t i = 0; i < learned->n_support; i++)
        place_finder_add(self->places, learned->support[i], &named);
    bool lacks_one = false;
    vec_each (place, &named) {
        bool is_present = scenario_has_place(self->places->scenario, *place);
        add_part(self, TABLE_RULE_PLACES, INTEGER(self->number), TEXT(*place), INTEGER(is_present));
        lacks_one |= !is_present;
    }
    vec_free(&named);
    return lacks_one;
}

static void add_rule(const row_writer *self) {
    const Wits__LearnedRule *learned = self->held->content;
    const Wits__Origin *origin = learned->origin;
    bool is_dormant = add_rule_places(self, learned);
    add_stamped(
        self, TABLE_RULES, INTEGER(self->number), TEXT(learned->concept_name), TEXT(learned->text),
        INTEGER(is_dormant), INTEGER(self->held->uses), text_or_null(belief_teacher(self->held)),
        origin ? TEXT(origin->instructor) : NULL_CELL, origin ? TEXT(origin->theory) : NULL_CELL,
        origin ? INTEGER(origin->version) : NULL_CELL, origin ? INTEGER(origin->hops) : NULL_CELL,
        text_or_null(learned->declarations), text_or_null(learned->example));
    for (size_t i = 0; i < learned->n_support; i++)
        add_part(self, TABLE_RULE_SUPPORT, INTEGER(self->number), INTEGER(i + 1),
                 TEXT(learned->support[i]));
    for (size_t i = 0; i < learned->n_classes; i++)
        add_part(self, TABLE_RULE_CLASSES, INTEGER(self->number), INTEGER(i + 1),
                 TEXT(learned->classes[i]->type), TEXT(learned->classes[i]->kind_of));
}

static void add_sensations(const row_writer *self, minds_table table, size_t owner,
                           Wits__Sensation *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_part(self, table, INTEGER(owner), TEXT(list[i]->stream), TEXT(list[i]->token));
}

/* Concepts count from 0, as their links and `wits mind` do. */
static void add_concepts(const row_writer *self) {
    const Wits__Concepts *concepts = self->held->content;
    for (size_t i = 0; i < concepts->n_fluents; i++) {
        const Wits__Fluent *fluent = concepts->fluents[i];
        add_stamped(self, TABLE_CONCEPTS, INTEGER(i), TEXT(concepts->method),
                    INTEGER(concepts->steps));
        add_sensations(self, TABLE_CONCEPT_SENSATIONS, i, fluent->sensations, fluent->n_sensations);
        for (size_t k = 0; k < fluent->n_leads_to; k++)
            add_part(self, TABLE_CONCEPT_LINKS, INTEGER(i), INTEGER(fluent->leads_to[k]));
    }
    for (size_t i = 0; i < concepts->n_omens; i++) {
        const Wits__Omen *prediction = concepts->omens[i];
        if (!prediction->feeling)
            continue;
        add_part(self, TABLE_PREDICTIONS, INTEGER(i + 1), TEXT(prediction->feeling->stream),
                 TEXT(prediction->feeling->token), INTEGER(prediction->comes_later != 0));
        add_sensations(self, TABLE_PREDICTION_SIGNS, i + 1, prediction->signs, prediction->n_signs);
    }
}

static void add_in_role(const row_writer *self, const char *role, const Wits__Sensation *sensation,
                        cell share) {
    add_part(self, TABLE_AFFORDANCE_SENSATIONS, INTEGER(self->number), TEXT(role),
             TEXT(sensation->stream), TEXT(sensation->token), share);
}

static bool is_outcome(const Wits__Affordance *affordance, Wits__Sensation *const *sensation) {
    for (size_t i = 0; i < affordance->n_outcome; i++)
        if (compare_wire_sensations((const void *)&affordance->outcome[i],
                                    (const void *)sensation) == 0)
            return true;
    return false;
}

static void add_affordance(const row_writer *self) {
    const Wits__Affordance *affordance = self->held->content;
    add_stamped(self, TABLE_AFFORDANCES, INTEGER(self->number), TEXT(affordance->verb),
                TEXT(affordance->thing), INTEGER(affordance->tries), REAL(affordance->confidence),
                text_or_null(affordance->like));
    for (size_t i = 0; i < affordance->n_appearance; i++)
        add_in_role(self, ROLE_APPEARANCE, affordance->appearance[i], NULL_CELL);
    for (size_t i = 0; i < affordance->n_masked; i++)
        add_in_role(self, ROLE_MASKED, affordance->masked[i], NULL_CELL);
    /* These go first, since a key's first row is the one that is kept. */
    for (size_t i = 0; i < affordance->n_tendencies; i++) {
        const Wits__Tendency *each = affordance->tendencies[i];
        if (each->sensation)
            add_in_role(self,
                        is_outcome(affordance, &each->sensation) ? ROLE_OUTCOME : ROLE_OCCASIONAL,
                        each->sensation, REAL(each->share));
    }
    for (size_t i = 0; i < affordance->n_outcome; i++)
        add_in_role(self, ROLE_OUTCOME, affordance->outcome[i], REAL(1));
}

static void add_skill(const row_writer *self) {
    const Wits__Skill *skill = self->held->content;
    add_stamped(self, TABLE_SKILLS, TEXT(skill->verb), INTEGER(skill->ticks), TEXT(skill->when),
                TEXT(skill->then), TEXT(skill->rules), INTEGER(skill->successes));
    for (size_t i = 0; i < skill->n_failures; i++)
        add_part(self, TABLE_SKILL_FAILURES, TEXT(skill->verb), INTEGER(i + 1),
                 INTEGER(skill->failures[i]));
}

/* Rules and affordances are numbered in the order in which they were learned. */
static int compare_keys(const void *left, const void *right) {
    const belief *a = *(const belief *const *)left;
    const belief *b = *(const belief *const *)right;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    if (a->kind == BELIEF_RULE || a->kind == BELIEF_AFFORDANCE)
        return COMPARE(a, b);
    int order = strcmp(a->name, b->name);
    if (order != 0 || a->kind != BELIEF_RATE)
        return order;
    return strcmp(((const Wits__Score *)a->content)->type, ((const Wits__Score *)b->content)->type);
}

void rows_add_beliefs(database *out, place_finder *places, const char *agent,
                      const belief_list *beliefs) {
    static void (*const adders[BELIEF_KINDS])(const row_writer *) = {
        [BELIEF_PLACE] = add_place,       [BELIEF_THING] = add_thing,
        [BELIEF_HEARSAY] = add_hearsay,   [BELIEF_VISITS] = add_visits,
        [BELIEF_RATE] = add_rate,         [BELIEF_TASK] = add_task,
        [BELIEF_LESSON] = add_lesson,     [BELIEF_RULE] = add_rule,
        [BELIEF_CONCEPTS] = add_concepts, [BELIEF_AFFORDANCE] = add_affordance,
        [BELIEF_SKILL] = add_skill,
    };
    size_t counts[BELIEF_KINDS] = {0};
    VEC(const belief *) sorted = {0}; /* SQLite appends faster than it inserts. */
    vec_each (held, beliefs)
        vec_push(&sorted, held);
    vec_sort(&sorted, compare_keys);
    for (size_t i = 0; i < sorted.count; i++) {
        const belief *held = sorted.items[i];
        adders[held->kind](&(row_writer){out, places, agent, held, ++counts[held->kind]});
    }
    vec_free(&sorted);
}
