#include "agents/minds/concepts/analogy.h"

#define STREAM_ATTENTION 10.0
#define TELLTALE_ATTENTION 2.0
/* So many trials without it make a sensation half a telltale. */
#define TELLTALE_EVIDENCE 10.0

/* In how many trials of each side a sensation appeared. */
typedef struct {
    double on[2];
} appearances;

/* From 0 if a stream's tokens are spread alike on both sides, to about 1 if they share none. */
static double *stream_contrasts(const analogy *self, const vocabulary *words,
                                const appearances *seen) {
    double *contrasts = memory_new(names_count(&words->streams), sizeof *contrasts);
    for (size_t id = 0; id < words->words.count; id++) {
        double yes = seen[id].on[SIDE_YES] / (double)(self->counts[SIDE_YES] + 1);
        double no = seen[id].on[SIDE_NO] / (double)(self->counts[SIDE_NO] + 1);
        if (yes + no > 0)
            contrasts[words->words.items[id].stream] += (yes - no) * (yes - no) / (yes + no) / 2;
    }
    return contrasts;
}

void analogy_prepare(analogy *self, const vocabulary *words) {
    appearances *seen = memory_new(words->words.count, sizeof *seen);
    for (size_t index = 0; index < self->trials->count; index++) {
        side taken = self->sides[index];
        if (taken == SIDE_NEITHER)
            continue;
        self->counts[taken]++;
        vec_each (id, &self->trials->items[index].appearance)
            seen[*id].on[taken]++;
    }
    double *contrasts = stream_contrasts(self, words, seen);
    double against = (double)self->counts[SIDE_NO];
    self->weights = memory_new(words->words.count, sizeof *self->weights);
    for (size_t id = 0; id < words->words.count; id++) {
        double contrast = MIN(contrasts[words->words.items[id].stream], 1);
        self->weights[id] = 1 + STREAM_ATTENTION * contrast * contrast;
        if (seen[id].on[SIDE_YES] > 0 && seen[id].on[SIDE_NO] == 0)
            self->weights[id] *= 1 + TELLTALE_ATTENTION * against / (against + TELLTALE_EVIDENCE);
    }
    free(contrasts);
    free(seen);
}

void analogy_compare(const analogy *self, const id_list *appearance, precedent nearest[2]) {
    nearest[SIDE_NO] = nearest[SIDE_YES] = (precedent){NONE, 0};
    for (uint32_t index = 0; index < self->trials->count; index++) {
        side taken = self->sides[index];
        double alike =
            taken == SIDE_NEITHER
                ? 0
                : trial_likeness(appearance, &self->trials->items[index].appearance, self->weights);
        if (alike > 0 && alike > nearest[taken].likeness)
            nearest[taken] = (precedent){index, alike};
    }
}

void analogy_free(analogy *self) {
    free(self->weights);
}
