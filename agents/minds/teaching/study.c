#include "agents/minds/teaching/study.h"

#include "agents/minds/teaching/partial.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"

static bool is_perceivable(const study *self, uint32_t predicate) {
    const symbols *words = self->recalled.words;
    return scene_has_predicate(symbols_predicate_name(words, predicate),
                               symbols_arity(words, predicate)) ||
           predicate == PREDICATE_ISA || facts_relation(&self->recalled.known, predicate);
}

static bool states_percepts(study *self, const theory *rules) {
    vec_each (each, &rules->rules) {
        if (!rule_is_assertion(each) || !is_perceivable(self, each->head.predicate))
            continue;
        error_set(&self->fault, "it states %s, which must be perceived",
                  literal_text(&self->why.memory, self->recalled.words, &each->head));
        return true;
    }
    return false;
}

/* A predicate whose rules were simply not sent would be false, and its negation true of anything.
 */
static void list_gaps(study *self, const dependencies *graph, const rule *leaning) {
    for (uint32_t i = 0; i < leaning->body_count; i++) {
        literal used = leaning->body[i];
        if (!literal_has_predicate(&used) || is_perceivable(self, used.predicate) ||
            dependencies_rules_of(graph, used.predicate)->count > 0)
            continue;
        used.kind = LITERAL_POSITIVE;
        diagnosis_add(&self->why, self->recalled.words, WITS__OBSTACLE__OBSTACLE_GAP, &used);
    }
}

static study_outcome generalise_proof(study *self, const theory *rules, const dependencies *graph) {
    if (!generalise(rules, graph, &self->example, &self->lesson, &self->fault))
        return STUDY_TOO_COSTLY;
    list_gaps(self, graph, &self->lesson.general);
    vec_each (each, &self->lesson.support.rules)
        list_gaps(self, graph, each);
    return STUDY_PROVED;
}

static bool finds_false_claims(study *self, const study_request *request, partial_model *beliefs) {
    for (const literal *claim = request->claims;
         claim && claim < request->claims + request->claim_count; claim++) {
        if (is_perceivable(self, claim->predicate) &&
            !model_holds(partial_truths(beliefs), claim, 1, NULL) &&
            partial_is_settled(beliefs, claim, 1, NULL))
            diagnosis_add(&self->why, request->words, WITS__OBSTACLE__OBSTACLE_MISSING, claim);
    }
    return self->why.failed.count > 0;
}

static study_outcome look_or_give_up(study *self, const study_request *request,
                                     partial_model *beliefs) {
    recollection *recalled = &self->recalled;
    uint32_t here = request->memory->here;
    recalled->to_inspect.count = recalled->to_survey.count = 0;
    bool settled = partial_is_settled(beliefs, request->goal, 1, NULL);
    for (size_t i = 0; !settled && i < recalled->to_inspect.count; i++) {
        self->thing = recalled->to_inspect.items[i];
        if (atlas_place_of(request->memory, self->thing) == here &&
            !id_list_has(request->uninspectable, self->thing))
            return STUDY_INSPECT;
    }
    if (!settled && id_list_has(&recalled->to_survey, here))
        return STUDY_SURVEY;
    id_list perceivable = {0};
    for (size_t i = 0; i < scene_predicate_count; i++)
        vec_push(&perceivable, symbols_predicate_named(request->words, scene_predicates[i].name,
                                                       scene_predicates[i].arity));
    diagnose(partial_truths(beliefs), request->goal, &perceivable, &self->why, &self->fault);
    vec_free(&perceivable);
    if (self->why.failed.count == 0)
        diagnosis_add(&self->why, request->words, WITS__OBSTACLE__OBSTACLE_GAP, request->goal);
    return settled ? STUDY_STUCK : STUDY_UNSURE;
}

static study_outcome reason(study *self, const study_request *request, partial_model *beliefs) {
    model *truths = partial_truths(beliefs);
    if (states_percepts(self, request->rules))
        return STUDY_UNFIT;
    if (finds_false_claims(self, request, beliefs))
        return STUDY_STUCK;
    if (!proof_find(truths, request->goal, &self->example, &self->fault))
        return STUDY_TOO_COSTLY;
    if (self->example.steps.count > 0)
        return generalise_proof(self, request->rules, model_dependencies(truths));
    return look_or_give_up(self, request, beliefs);
}

void study_example(study *self, const study_request *request) {
    *self = (study){0};
    recollection_init(&self->recalled, request->memory, NULL, request->words, request->since);
    model_options options = recollection_options(&self->recalled, request->rules);
    partial_model *beliefs = partial_new(&options);
    self->outcome = reason(self, request, beliefs);
    if (!model_is_sound(partial_truths(beliefs), &self->fault))
        self->outcome = STUDY_TOO_COSTLY;
    partial_destroy(beliefs);
}

void study_free(study *self) {
    proof_free(&self->example);
    theory_free(&self->lesson.support);
    diagnosis_free(&self->why);
    recollection_free(&self->recalled);
}

void study_list_subjects(const study *self, id_list *out) {
    vec_each (step, &self->example.steps) {
        for (uint32_t i = 0; step->proved.kind == LITERAL_POSITIVE && i < step->proved.count; i++)
            id_list_add(out, step->proved.args[i]);
    }
}
