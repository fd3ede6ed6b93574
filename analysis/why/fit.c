#include "analysis/why/fit.h"

#include "common/base/text.h"

#define FILLERS \
    "why did do does is are was were has have had it he she they you the a an to of in on at for " \
    "from that about decide want t"
#define BELIEF_WORDS "believe think know"

/* What a word is worth, by where it is met. */
enum { IN_A_DETAIL = 1, IN_A_NAME = 2, AS_THE_TYPE = 3, AS_THE_NAME = 4, AS_THE_VERB = 4 };

typedef struct text_fit {
    word_set among; /* The words that the text has. */
    word_set whole; /* Those that spell all of it, in order. */
} text_fit;

static word_set first_words(size_t count) {
    return (word_set)((1ULL << count) - 1);
}

static text_fit fit_of_text(wording *self, const char *text) {
    if (!*text)
        return (text_fit){0};
    uint32_t index = names_add(&self->texts, text);
    if (index < self->fits.count)
        return self->fits.items[index];
    arena_reset(&self->scratch);
    stems own = stems_of(&self->scratch, text);
    text_fit found = {0};
    for (size_t i = 0; i < self->words.count; i++)
        found.among |= (word_set)stems_have(own, self->words.items[i]) << i;
    size_t start = own.count > 0 ? stems_find(self->words, own) : SIZE_MAX;
    if (start != SIZE_MAX)
        found.whole = first_words(own.count) << start;
    vec_push(&self->fits, found);
    return found;
}

bool wording_init(wording *self, const char *words, const char *agent, error *err) {
    *self = (wording){0};
    self->words = stems_of(&self->memory, words);
    if (self->words.count > MOST_QUESTION_WORDS)
        return fail(err,
                    "a question may have %d words, and this has %zu; a verb and a name are enough",
                    MOST_QUESTION_WORDS, self->words.count);
    for (size_t i = 0; i < self->words.count; i++)
        if (text_is_among(self->words.items[i], WORDS("not", "didn", "doesn", "won")))
            self->words.items[i] = "avoid";
    word_set beliefs = fit_of_text(self, BELIEF_WORDS).among;
    self->is_about_a_belief = beliefs != 0;
    self->fillers = beliefs | fit_of_text(self, FILLERS).among | fit_of_text(self, agent).whole;
    return true;
}

void wording_free(wording *self) {
    names_free(&self->texts);
    vec_free(&self->fits);
    arena_free(&self->memory);
    arena_free(&self->scratch);
}

bool wording_is_open(const wording *self) {
    return self->fillers == first_words(self->words.count);
}

bool wording_needs(wording *self, const char *word) {
    return (fit_of_text(self, word).among & ~self->fillers) != 0;
}

fit wording_fit(wording *self, const topic *about) {
    text_fit subject = fit_of_text(self, about->subject);
    text_fit type = fit_of_text(self, about->type);
    word_set details =
        fit_of_text(self, about->details[0]).among | fit_of_text(self, about->details[1]).among;
    const struct {
        word_set words;
        unsigned worth;
    } places[] = {{subject.whole, AS_THE_NAME},
                  {fit_of_text(self, about->verbs).among & ~self->fillers, AS_THE_VERB},
                  {type.whole & ~self->fillers, AS_THE_TYPE},
                  {(subject.among | type.among) & ~self->fillers, IN_A_NAME},
                  {details & ~self->fillers, IN_A_DETAIL}};
    word_set met = 0;
    fit found = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        found.score += places[i].worth * (unsigned)__builtin_popcount(places[i].words & ~met);
        met |= places[i].words;
    }
    found.is_whole = (met | self->fillers) == first_words(self->words.count);
    return found;
}
