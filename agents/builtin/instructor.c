/* The instructor's side of a lesson. It looks at the example first, to know what to point at. */
#include "agents/builtin/lesson.h"
#include "common/base/text.h"
#include "common/logic/encoding.h"
#include "common/logic/scene.h"

/* In ticks. */
enum { PATIENCE_FOR_CONSENT = 5, PATIENCE_FOR_ARRIVAL = 200, PATIENCE_FOR_VERDICT = 300 };
/* Keeps the example's part of a lesson small. */
enum { MOST_CLAIMS = 50, MOST_THINGS = 20 };

static lesson_stage await_consent, come, look_first, come_back, await_learner, point_and_explain,
    await_verdict, leave;
lesson_stage *const instructor_stages[] = {await_consent, come,          look_first,
                                           come_back,     await_learner, point_and_explain,
                                           await_verdict, leave,         NULL};

static bool end_with(mind *self, lesson *ongoing, const Wits__Verdict *verdict) {
    lesson_report(self, ongoing, verdict, NULL);
    teaching_has_ended(self, ongoing, verdict);
    ongoing->is_over = true;
    return lesson_move_on(self, ongoing, leave);
}

static bool call_off(mind *self, lesson *ongoing, const char *reason, const char *detail) {
    Wits__Verdict *verdict = verdict_new(self, 0, reason, detail);
    verdict_attach(lesson_say(self, ongoing, WITS__ACT__ACT_FAILURE), verdict);
    return end_with(self, ongoing, verdict);
}

lesson *instructor_begin(mind *self, const char *learner) {
    return lesson_begin(
        self, true, learner,
        mind_phrase(self, "%s/lesson %u", self->memory.own_name, ++self->lessons_given));
}

void instructor_invite(mind *self, lesson *ongoing, const char *rule_text, cause_list grounds) {
    arena *memory = &self->commons->step_memory;
    notebook_set_causes(lesson_announce(self, ongoing), grounds);
    Wits__Message *message = lesson_say(self, ongoing, WITS__ACT__ACT_REQUEST);
    message->content_case = WITS__MESSAGE__CONTENT_INVITATION;
    message->invitation = wire_new(memory, invitation);
    message->invitation->goal = literal_to_wire(memory, &self->commons->words, &ongoing->goal);
    message->invitation->place = wire_text(atlas_place_name(&self->memory, ongoing->place));
    message->invitation->rule = arena_text(memory, rule_text);
    message->invitation->origin = wire_copy(memory, &ongoing->origin->base);
    lesson_move_on(self, ongoing, await_consent);
}

/* A slow learner thinks before each of them. */
static uint32_t for_many_steps(const mind *self, uint32_t ticks) {
    return (uint32_t)MIN((uint64_t)ticks * (1 + wits_profile(self->agent)->allowance / 2),
                         INT32_MAX);
}

static bool await_consent(mind *self, lesson *ongoing) {
    return !lesson_wait(self, mind_patience(self, PATIENCE_FOR_CONSENT)) ||
           end_with(self, ongoing, verdict_new(self, 0, ENDED_LEARNER_LEFT, "no answer came"));
}

static void add_thing(mind *self, lesson *ongoing, const char *name) {
    uint32_t thing = names_find(&self->memory.thing_names, name);
    if (thing == NONE || atlas_place_of(&self->memory, thing) != self->memory.here ||
        ongoing->things.count == MOST_THINGS)
        return;
    vec_each (listed, &ongoing->things)
        if (text_equal(*listed, name))
            return;
    vec_push(&ongoing->things, atlas_thing_name(&self->memory, thing));
}

static bool come(mind *self, lesson *ongoing) {
    progress state = lesson_attend(self, ongoing);
    if (state != DONE)
        return state == WORKING ||
               call_off(self, ongoing, ENDED_NOT_IN_VIEW, account_so_far(&self->task));
    for (uint32_t i = 0; i < ongoing->goal.count; i++)
        add_thing(self, ongoing, symbols_text(&self->commons->words, ongoing->goal.args[i]));
    return lesson_move_on(self, ongoing, look_first);
}

static void describe_example(mind *self, lesson *ongoing, const study *attempt) {
    id_list subjects = {0};
    study_list_subjects(attempt, &subjects);
    vec_each (subject, &subjects)
        add_thing(self, ongoing, symbols_text(&self->commons->words, *subject));
    vec_free(&subjects);
    vec_each (step, &attempt->example.steps) {
        bool was_perceived = step->rule == NONE && step->proved.kind == LITERAL_POSITIVE &&
                             facts_relation(&attempt->recalled.known, step->proved.predicate);
        if (was_perceived && ongoing->claims.count < MOST_CLAIMS)
            vec_push(&ongoing->claims, literal_copy(&ongoing->memory, &step->proved));
    }
}

/* An instructor that cannot prove its example teaches all the same: the learner is the judge. */
static bool look_first(mind *self, lesson *ongoing) {
    study attempt;
    progress state = lesson_observe(self, ongoing, &attempt);
    if (state != DONE)
        return state == WORKING ||
               call_off(self, ongoing, ENDED_NOT_IN_VIEW, account_so_far(&self->task));
    describe_example(self, ongoing, &attempt);
    study_free(&attempt);
    ongoing->things_handled = 0;
    return lesson_move_on(self, ongoing, come_back);
}

static bool come_back(mind *self, lesson *ongoing) {
    return lesson_attend(self, ongoing) == WORKING || lesson_move_on(self, ongoing, await_learner);
}

static bool await_learner(mind *self, lesson *ongoing) {
    if (ongoing->learner_is_ready)
        return lesson_move_on(self, ongoing, point_and_explain);
    return !lesson_wait(self, for_many_steps(self, PATIENCE_FOR_ARRIVAL)) ||
           call_off(self, ongoing, ENDED_LEARNER_LEFT, "it did not come to the example");
}

/* A learner would not think to ask for the rules of something that it can perceive. */
static void mark_negated_percepts(mind *self, const dependencies *graph, const theory *rules,
                                  bool *chosen) {
    vec_each (each, &rules->rules) {
        for (uint32_t i = 0; i < each->body_count; i++) {
            const literal *used = &each->body[i];
            if (used->kind == LITERAL_NEGATIVE &&
                (used->count == 2 ||
                 scene_has_predicate(symbols_predicate_name(&self->commons->words, used->predicate),
                                     used->count)))
                dependencies_mark_rules(graph, rules, used->predicate, chosen);
        }
    }
}

/* The rules behind these predicates that have not been told yet. Being brief stops at their own. */
static Wits__Theory *tell_rules(mind *self, lesson *ongoing, const id_list *predicates,
                                bool briefly) {
    const theory *rules = &ongoing->rules;
    dependencies graph;
    dependencies_init(&graph, rules, &self->commons->words);
    bool *chosen = arena_new(&self->commons->step_memory, rules->rules.count, sizeof *chosen);
    /* An operational predicate would pass for a perceivable one if its rules were held back. */
    vec_each (predicate, briefly ? &rules->operational : predicates)
        dependencies_mark_rules(&graph, rules, *predicate, chosen);
    if (briefly)
        mark_negated_percepts(self, &graph, rules, chosen);
    if (!ongoing->told)
        ongoing->told = arena_new(&ongoing->memory, rules->rules.count, sizeof *ongoing->told);
    for (size_t i = 0; i < rules->rules.count; i++) {
        /* A corrected theory is told whole, so that the learner can learn its other rules again. */
        chosen[i] |= id_list_has(predicates, rules->rules.items[i].head.predicate) ||
                     (ongoing->origin->version > 1 && !briefly);
        chosen[i] &= !ongoing->told[i];
        ongoing->told[i] |= chosen[i];
    }
    dependencies_free(&graph);
    return theory_to_wire(&self->commons->step_memory, &self->commons->words, rules, chosen);
}

static void explain(mind *self, lesson *ongoing) {
    arena *memory = &self->commons->step_memory;
    Wits__Message *message = lesson_say(self, ongoing, WITS__ACT__ACT_EXPLAIN);
    message->content_case = WITS__MESSAGE__CONTENT_LESSON;
    Wits__Lesson *told = message->lesson = wire_new(memory, lesson);
    told->goal = literal_to_wire(memory, &self->commons->words, &ongoing->goal);
    vec_each (name, &ongoing->things)
        wire_append(memory, told, things, wire_text(*name));
    vec_each (claim, &ongoing->claims)
        wire_append(memory, told, example, literal_to_wire(memory, &self->commons->words, claim));
    told->theory = tell_rules(self, ongoing, &(id_list){&ongoing->goal.predicate, 1, 1},
                              ongoing->is_brief && ongoing->origin->version <= 1);
    told->origin = wire_copy(memory, &ongoing->origin->base);
}

static bool point_and_explain(mind *self, lesson *ongoing) {
    if (self->doing.state == DEED_UNDER_WAY)
        return true;
    if (ongoing->things_handled < ongoing->things.count) {
        mind_act(self,
                 (wits_action){"point", .target = ongoing->things.items[ongoing->things_handled++]},
                 (motive){.text = "to show the example"});
        return true;
    }
    explain(self, ongoing);
    return lesson_move_on(self, ongoing, await_verdict);
}

static bool await_verdict(mind *self, lesson *ongoing) {
    return !lesson_wait(self, for_many_steps(self, PATIENCE_FOR_VERDICT)) ||
           end_with(self, ongoing, verdict_new(self, 0, ENDED_LEARNER_LEFT, "no verdict came"));
}

/* A new action ends the wait that the lesson left running. */
static bool leave(mind *self, lesson *ongoing) {
    (void)ongoing;
    wits_act(self->agent, (wits_action){.verb = "wait"});
    mind_note_intent(self, "wait", "", (motive){.text = "as the lesson is over"});
    return lesson_close(self);
}

static void answer(mind *self, lesson *ongoing, const Wits__Question *question) {
    id_list asked = {0};
    for (size_t i = 0; i < question->n_gaps; i++) {
        const Wits__Literal *gap = question->gaps[i]->goal;
        if (gap && gap->n_terms <= MAX_ARITY)
            vec_push(&asked, symbols_predicate_named(&self->commons->words, gap->predicate,
                                                     (uint32_t)gap->n_terms));
    }
    Wits__Message *message = lesson_say(self, ongoing, WITS__ACT__ACT_EXPLAIN);
    message->content_case = WITS__MESSAGE__CONTENT_REPLY;
    message->reply = wire_new(&self->commons->step_memory, reply);
    message->reply->theory = tell_rules(self, ongoing, &asked, false);
    /* The lesson had those. */
    message->reply->theory->n_classes = message->reply->theory->n_operational = 0;
    vec_free(&asked);
}

void instructor_hears(mind *self, lesson *ongoing, const Wits__Message *message) {
    if (message->content_case == WITS__MESSAGE__CONTENT_VERDICT) {
        lesson_note_hearing(self, message, "the verdict");
        end_with(self, ongoing, message->verdict);
    } else if (message->content_case == WITS__MESSAGE__CONTENT_QUESTION &&
               ongoing->stage == await_verdict) {
        answer(self, ongoing, message->question);
    } else if (message->act == WITS__ACT__ACT_AGREE && ongoing->stage == await_consent) {
        lesson_move_on(self, ongoing, come);
    } else if (message->act == WITS__ACT__ACT_INFORM) {
        ongoing->learner_is_ready = true;
    }
}

void instructor_was_not_heard(mind *self, lesson *ongoing) {
    end_with(self, ongoing, verdict_new(self, 0, ENDED_UNHEARD, ""));
}
