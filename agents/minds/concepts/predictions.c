#include "agents/minds/concepts/predictions.h"

#include <math.h>

void predictions_add_fluents(prediction_list *self, const concept_report *report,
                             const uint32_t *word_at, const vocabulary *words) {
    vec_each (fluent, &report->fluents) {
        id_list signs = {0};
        vec_each (member, fluent)
            if (!words->words.items[word_at[*member]].is_bodily)
                vec_push(&signs, word_at[*member]);
        vec_each (member, fluent) {
            const word *feeling = &words->words.items[word_at[*member]];
            if (feeling->is_bodily && (feeling->is_avoided || feeling->is_sought))
                vec_push(self, (prediction){word_at[*member], id_list_copy(&signs), false});
        }
        vec_free(&signs);
    }
}

/* How well the context's cause foretells this feeling; 0 if it is no context of that kind. */
static double strength(const concept_report *report, const context *link, const uint32_t *word_at,
                       const vocabulary *words, uint32_t feeling) {
    const base_fluent *cause = &report->base_fluents.items[link->cause];
    const base_fluent *effect = &report->base_fluents.items[link->effect];
    bool fits = (word_at[effect->first] == feeling || word_at[effect->second] == feeling) &&
                !words->words.items[word_at[cause->first]].is_bodily &&
                !words->words.items[word_at[cause->second]].is_bodily;
    return fits ? (double)link->table.both / (double)(link->table.both + link->table.only_x) : 0;
}

/* A context is only precedence, so of those that end in a feeling, only the most reliable count.
 * The others tend to be what the true cause has in common with harmless things. */
void predictions_add_contexts(prediction_list *self, const concept_report *report,
                              const uint32_t *word_at, const vocabulary *words) {
    const double least_reliable = 0.6;
    const double share_of_the_best = 0.95;
    for (uint32_t feeling = 0; feeling < words->words.count; feeling++) {
        if (!words->words.items[feeling].is_avoided && !words->words.items[feeling].is_sought)
            continue;
        double needed = least_reliable;
        vec_each (link, &report->contexts)
            needed =
                fmax(needed, share_of_the_best * strength(report, link, word_at, words, feeling));
        vec_each (link, &report->contexts) {
            const base_fluent *cause = &report->base_fluents.items[link->cause];
            uint32_t signs[] = {word_at[cause->first], word_at[cause->second]};
            if (strength(report, link, word_at, words, feeling) >= needed)
                vec_push(self, (prediction){feeling, id_list_copy(&(id_list){signs, 2, 0}), true});
        }
    }
}

/* A fluent's members come within the time that a try is watched, so where a try could have shown
 * one, the try decides. */
bool predictions_foretell(const prediction_list *self, const trial *tried, uint32_t feeling) {
    vec_each (each, self) {
        if (each->feeling != feeling ||
            (!each->comes_later && !id_list_has(&tried->masked, feeling)))
            continue;
        size_t shown = 0;
        vec_each (sign, &each->signs)
            shown += trial_expects(tried, *sign);
        if (2 * shown > each->signs.count)
            return true;
    }
    return false;
}

void predictions_free(prediction_list *self) {
    vec_each (each, self)
        vec_free(&each->signs);
    vec_free(self);
}
