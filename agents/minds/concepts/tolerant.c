/* The tolerant method's scopes and contexts, which follow from its base fluents. */
#include "agents/minds/concepts/structures.h"

static contingency changes_together(const id_list *first, const id_list *second, int32_t lag,
                                    uint64_t steps) {
    uint64_t both = 0;
    for (size_t i = 0, k = 0; i < first->count && k < second->count;) {
        int order = COMPARE((int64_t)first->items[i] + lag, second->items[k]);
        both += order == 0;
        i += order <= 0;
        k += order >= 0;
    }
    return contingency_of(both, first->count, second->count, steps);
}

static int compare_scopes(const void *left, const void *right) {
    const scope *a = left;
    const scope *b = right;
    int order = strcmp(a->first, b->first);
    return order ? order : strcmp(a->second, b->second);
}

/* Here a scope is no gate: it is any two streams that a base fluent joins. */
static void list_scopes(const experience *lived, const history *past, concept_report *out) {
    names listed = {0};
    vec_each (pair, &out->base_fluents) {
        const named_sensation *first = &out->sensations.items[pair->first];
        const named_sensation *second = &out->sensations.items[pair->second];
        uint32_t x = lived->sensations.items[first->id].stream;
        uint32_t y = lived->sensations.items[second->id].stream;
        if (x != y && names_add_pair(&listed, x, y) == out->scopes.count)
            vec_push(&out->scopes,
                     (scope){first->stream, second->stream,
                             changes_together(&past->of_stream.items[x], &past->of_stream.items[y],
                                              pair->lag, lived->steps - 1)});
    }
    vec_sort(&out->scopes, compare_scopes);
    names_free(&listed);
}

/* When a base fluent started, and the steps on which it could have set another off. */
typedef struct {
    id_list starts;
    episode_list wake; /* They do not overlap. */
    uint64_t wake_steps;
} occurrences;

static occurrences occurrences_of(episode_match each, uint32_t steps) {
    occurrences self = {0};
    while (episode_match_next(&each)) {
        uint32_t start = each.leader->start;
        uint32_t stop = MIN(each.leader->stop, each.follower->stop);
        episode wake = {start + 1, .stop = MIN(MAX(stop, start + CONTEXT_REACH) + 1, steps)};
        if (self.wake.count > 0)
            wake.start = MAX(wake.start, vec_last(&self.wake)->stop);
        vec_push(&self.starts, start);
        if (wake.start >= wake.stop)
            continue;
        vec_push(&self.wake, wake);
        self.wake_steps += wake.stop - wake.start;
    }
    return self;
}

/* Counts in slots as long as the cause's usual wake, not in steps: an effect starts only once in a
 * wake, so a table of steps would make a long wake look like a weak cause. */
static contingency table_of_slots(const occurrences *cause, const id_list *effects,
                                  uint64_t steps) {
    const episode_list *wakes = &cause->wake;
    uint64_t slot = MAX(cause->wake_steps / MAX(wakes->count, 1), 1);
    contingency table = {0};
    size_t passed = 0;
    uint64_t counted_until = 0;
    vec_each (step, effects) {
        while (passed < wakes->count && wakes->items[passed].stop <= *step)
            passed++;
        const episode *next = passed < wakes->count ? &wakes->items[passed] : NULL;
        bool is_in_wake = next && next->start <= *step;
        if (*step < counted_until)
            continue;
        table.both += is_in_wake;
        table.only_y += !is_in_wake;
        counted_until = is_in_wake ? next->stop : MIN(*step + slot, next ? next->start : steps);
    }
    table.only_x = wakes->count - table.both;
    table.neither = MAX((steps - cause->wake_steps) / slot, table.only_y) - table.only_y;
    return table;
}

/* Of the later events, how many come within reach of one of the earlier. */
static uint64_t count_soon_after(const id_list *earlier, const id_list *later) {
    uint64_t count = 0;
    size_t passed = 0;
    vec_each (step, later) {
        while (passed < earlier->count && earlier->items[passed] < *step)
            passed++;
        count += passed > 0 && *step - earlier->items[passed - 1] <= CONTEXT_REACH;
    }
    return count;
}

/* Two things that merely share a busy spell come in either order equally often. */
static bool is_context(const occurrences *cause, const occurrences *effect, significance needed,
                       uint64_t steps, contingency *table) {
    const double one_order_tested = 1;
    *table = table_of_slots(cause, &effect->starts, steps);
    uint64_t reversed = count_soon_after(&effect->starts, &cause->starts);
    return contingency_passes(*table, needed) &&
           count_exceeds(table->both, (double)reversed + 1,
                         (significance){.alpha = needed.alpha, .candidates = one_order_tested});
}

static bool find_tolerant_contexts(const history *past, uint32_t steps,
                                   const concept_settings *settings, concept_report *out,
                                   error *err) {
    size_t count = out->base_fluents.count;
    const base_fluent *pairs = out->base_fluents.items;
    occurrences *all = memory_new(count, sizeof *all);
    uint64_t work = 0;
    for (size_t i = 0; i < count && work <= WORK_BUDGET; i++) {
        all[i] = occurrences_of(meetings_of(past, out, &pairs[i]), steps);
        work += 2 * count * all[i].starts.count;
    }
    significance needed = {settings->context_phi, settings->least_count, settings->alpha,
                           2 * pairs_among(count)};
    bool found =
        work <= WORK_BUDGET ||
        fail(err, "there are too many base fluents to count their contexts; " OMIT_REPEATS);
    for (uint32_t cause = 0; cause < count; cause++) {
        for (uint32_t effect = 0; found && effect < count; effect++) {
            context link = {cause, .effect = effect};
            if (!share_a_sensation(&pairs[cause], &pairs[effect]) &&
                is_context(&all[cause], &all[effect], needed, steps - 1, &link.table))
                found = concepts_add_context(out, link, err);
        }
    }
    for (size_t i = 0; i < count; i++) {
        vec_free(&all[i].starts);
        vec_free(&all[i].wake);
    }
    free(all);
    return found;
}

bool find_by_tolerant(const experience *lived, const concept_settings *settings,
                      concept_report *out, error *err) {
    history past = history_of(lived);
    bool found = find_tolerant_pairs(lived, &past, settings, out, err) &&
                 find_tolerant_contexts(&past, lived->steps, settings, out, err);
    list_scopes(lived, &past, out);
    history_free(&past);
    return found;
}
