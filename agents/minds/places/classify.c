#include "agents/minds/places/classify.h"

#include "agents/minds/places/balanced.h"
#include "common/base/text.h"

/* Below this, the balanced rule says that it cannot tell. */
#define LEAST_CONFIDENCE 0.15
/* A type that nothing shows to be about needs more, and a lead over the next. */
#define LEAST_CONFIDENCE_IN_A_STRANGER 0.25
#define LEAST_LEAD_OF_A_STRANGER 1.5

const char *const classifier_rule_names[] = {
    [RULE_BALANCED] = "balanced", [RULE_SUM] = "sum", NULL};

bool classifier_rule_named(const char *name, classifier_rule *out) {
    for (classifier_rule rule = 0; classifier_rule_names[rule]; rule++) {
        if (text_equal(name, classifier_rule_names[rule])) {
            *out = rule;
            return true;
        }
    }
    return false;
}

static void add_candidates(const rate_table *self, const id_list *places, pair_index *meanings,
                           score_list *out) {
    vec_each (place, places) {
        kind_entry added = commonsense_kind(self->sense, *place);
        if (pair_index_add(meanings, added.means, 0) == out->count)
            vec_push(out, (place_score){*place, added.name, 0});
    }
}

/* The paper's rule. */
static void score_by_sum(const rate_table *self, const id_list *seen, score_list *candidates) {
    vec_each (each, candidates)
        vec_each (thing, seen)
            each->score += rates_lookup(self, each->place, *thing, false).rate;
}

static int best_first(const void *left, const void *right) {
    const place_score *a = left;
    const place_score *b = right;
    return a->score != b->score ? COMPARE(b->score, a->score) : strcmp(a->name, b->name);
}

static bool is_sure_enough(const rate_table *self, const score_list *scores, bool equals) {
    place_score best = scores->items[0];
    if (equals || commonsense_is_dated(self->sense) ||
        id_list_has(&self->vouched_types, commonsense_kind(self->sense, best.place).means))
        return best.score >= LEAST_CONFIDENCE;
    return best.score >= LEAST_CONFIDENCE_IN_A_STRANGER &&
           (scores->count == 1 || best.score >= LEAST_LEAD_OF_A_STRANGER * scores->items[1].score);
}

classification classify(const rate_table *self, room_view room, const id_list *among) {
    const id_list *seen = room.seen;
    score_list scores = {0};
    pair_index meanings = {0};
    add_candidates(self, among ? among : &self->place_kinds, &meanings, &scores);
    for (size_t i = 0; !among && i < seen->count; i++)
        add_candidates(self, commonsense_rooms_for(self->sense, seen->items[i]), &meanings,
                       &scores);
    pair_index_free(&meanings);
    if (self->rule == RULE_SUM)
        score_by_sum(self, seen, &scores);
    else if (commonsense_is_dated(self->sense))
        balanced_score_dated(self, seen, among != NULL, &scores);
    else
        balanced_score(self, room, among != NULL, &scores);
    vec_sort(&scores, best_first);
    while (scores.count > 0 && vec_last(&scores)->score <= 0)
        scores.count--;
    double total = 0;
    vec_each (each, &scores)
        total += each->score;
    if (scores.count == 0)
        return (classification){NONE, 0, scores};
    place_score best = scores.items[0];
    if (self->rule == RULE_SUM)
        return (classification){best.place, best.score / total, scores};
    return (classification){is_sure_enough(self, &scores, among != NULL) ? best.place : NONE,
                            best.score, scores};
}
