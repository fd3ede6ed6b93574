/* When an agent teaches, and what: as a task, or by passing its own rules on to whoever it meets.
 */
#include "agents/builtin/lesson.h"
#include "agents/minds/teaching/partial.h"
#include "common/base/text.h"
#include "common/logic/encoding.h"

progress mind_hold_theory(mind *self, const Wits__OwnTheory *own) {
    logic_fault fault;
    theory_free(&self->own_rules);
    Wits__OwnTheory *copy =
        own == wits_profile(self->agent)->theory ? NULL : wire_clone(&own->base);
    wits__own_theory__free_unpacked(self->revised_theory, NULL);
    self->revised_theory = copy;
    own = self->own_theory = copy ? copy : own;
    self->revisions++;
    if (theory_from_wire(&self->own_rules, &self->commons->words, own->theory, &fault))
        return DONE;
    theory_free(&self->own_rules);
    return give_up(self, "its theory is refused: %s", fault.cause.message);
}

bool mind_knows_concept(const mind *self, uint32_t predicate) {
    return theory_defines(&self->own_rules, predicate) || rulebook_defines(&self->rules, predicate);
}

static void teach_from_own_theory(mind *self, lesson *ongoing) {
    theory_add_all(&ongoing->rules, &self->own_rules);
    ongoing->origin = wire_new(&ongoing->memory, origin);
    ongoing->origin->instructor = wire_text(self->memory.own_name);
    ongoing->origin->theory = *self->own_theory->name
                                  ? arena_text(&ongoing->memory, self->own_theory->name)
                                  : ongoing->origin->instructor;
    ongoing->origin->version = self->own_theory->version;
}

/* A learner's theory is the rule that it learned, with that rule's support. */
static void teach_from_rule(lesson *ongoing, const known_rule *known) {
    rule general = rule_copy(&ongoing->rules.memory, &known->learned.general);
    for (uint32_t i = 0; i < general.body_count; i++)
        general.body[i].facts_only = false;
    vec_push(&ongoing->rules.rules, general);
    theory_add_all(&ongoing->rules, &known->learned.support);
    if (!ongoing->origin)
        ongoing->origin = wire_copy(&ongoing->memory, &known->origin->base);
}

static void start_lesson(mind *self, const Wits__Teaching *task, const literal *goal,
                         const char *learner) {
    lesson *ongoing = instructor_begin(self, learner);
    ongoing->goal = literal_copy(&ongoing->memory, goal);
    ongoing->place = atlas_place(&self->memory, task->place);
    ongoing->is_brief = task->brief != 0;
    cause_list grounds = {0};
    notebook_gather(&self->memory.notes, &grounds, intention_at(self, 1)->note);
    if (theory_defines(&self->own_rules, goal->predicate))
        teach_from_own_theory(self, ongoing);
    vec_each (known, &self->rules.rules) {
        bool same_source =
            !ongoing->origin || (ongoing->origin->hops > 0 &&
                                 text_equal(ongoing->origin->theory, known->origin->theory));
        if (known->goal.predicate == goal->predicate && same_source) {
            teach_from_rule(ongoing, known);
            notebook_gather(&self->memory.notes, &grounds, known->note);
        }
    }
    instructor_invite(self, ongoing, "", grounds);
}

progress teaching_pursue(mind *self, const Wits__Task *entry) {
    const Wits__Teaching *task = entry->teach;
    teaching_state *state = &self->task.teaching;
    literal goal;
    if (!fact_from_wire(&goal, &self->commons->step_memory, &self->commons->words, task->goal,
                        account_of(&self->task)))
        return GAVE_UP;
    if (!mind_knows_concept(self, goal.predicate))
        return give_up(self, "it no longer knows the concept");
    while (state->learner < task->n_learners) {
        const char *learner = task->learners[state->learner];
        if (text_equal(learner, self->memory.own_name)) {
            state->learner++;
            continue;
        }
        if (state->must_wait && !mind_has_just(self, "wait", true))
            return mind_act(self, (wits_action){"wait", .ticks = teaching_pause(self)},
                            (motive){.text = mind_phrase(self, "until %s is free", learner)});
        state->must_wait = false;
        progress search = find_person(self, learner, true);
        if (search == DONE)
            start_lesson(self, task, &goal, learner);
        if (search != GAVE_UP)
            return WORKING;
        teaching_move_on(&self->task, learner, "it was not to be found");
    }
    return state->failures > 0 ? GAVE_UP : DONE;
}

/* The nearest thing that the agent remembers to match the rule. Returns its place, or NONE. */
static uint32_t find_example(mind *self, const known_rule *known, literal *goal) {
    const rule *general = &known->learned.general;
    recollection recalled;
    recollection_init(&recalled, &self->memory, NULL, &self->commons->words, 1);
    model_options options = recollection_options(&recalled, &known->learned.support);
    partial_model *beliefs = partial_new(&options);
    facts matches = {0};
    term *bindings = rule_new_bindings(general);
    model_collect(partial_truths(beliefs), general, bindings, &matches);
    int64_t *distances = atlas_distances(&self->memory, &self->commons->routes);
    const relation *rows = facts_relation(&matches, 0);
    uint32_t nearest = NONE;
    for (uint32_t row = 0; rows && rows->arity > 0 && row < rows->count; row++) {
        uint32_t thing = names_find(&self->memory.thing_names,
                                    symbols_text(&self->commons->words, *relation_row(rows, row)));
        uint32_t place = thing == NONE ? NONE : atlas_place_of(&self->memory, thing);
        if (place == NONE || (nearest != NONE && distances[place] >= distances[nearest]))
            continue;
        nearest = place;
        *goal = known->goal;
        goal->args = arena_copy(&self->commons->step_memory, relation_row(rows, row),
                                rows->arity * sizeof(term));
    }
    free(distances);
    free(bindings);
    facts_free(&matches);
    partial_destroy(beliefs);
    recollection_free(&recalled);
    return nearest;
}

static const char *find_untaught(const mind *self, const known_rule *known) {
    vec_each (person, &self->memory.company) {
        const char *name = names_text(&self->memory.person_names, *person);
        bool has_it = text_equal(name, known->teacher) ||
                      text_equal(name, known->origin->instructor) ||
                      names_find_pair(&self->offers_settled, *person, known->serial) != NONE;
        if (self->memory.people.items[*person].in_earshot && !has_it)
            return name;
    }
    return NULL;
}

void teaching_offer(mind *self) {
    for (size_t i = 0; !self->ongoing && wits_tick(self->agent) >= self->next_offer &&
                       i < self->rules.rules.count;
         i++) {
        const known_rule *known = &self->rules.rules.items[i];
        const char *learner = find_untaught(self, known);
        literal goal;
        uint32_t place = learner ? find_example(self, known, &goal) : NONE;
        if (place == NONE)
            continue;
        lesson *ongoing = instructor_begin(self, learner);
        ongoing->goal = literal_copy(&ongoing->memory, &goal);
        ongoing->place = place;
        ongoing->offered = known->serial;
        teach_from_rule(ongoing, known);
        cause_list grounds = {0};
        notebook_gather(&self->memory.notes, &grounds, known->note);
        instructor_invite(self, ongoing, known->text, grounds);
    }
}
