/* WordNet has no "is found in". A place suggests its parts, the things named after it, the things
 * whose definition names it, and food if its own definition speaks of meals. A prior stays at its
 * class: copying it to every kind below would swamp the scores. */
#include "agents/knowledge/compiler/synsets.h"

#include <ctype.h>

#include "common/base/text.h"

enum { LONGEST_PLACE_NAME_WORDS = 3, LONGEST_PHRASE = 96 };

/* The definition of a broad class names a place as an example, not as the home of all its kinds. */
enum { MOST_KINDS_OF_A_MENTIONED_THING = 10 };

/* The strength of each kind of prior. */
enum { MEALS = 80, NAMED_AFTER_IT = 40, MENTIONED = 30 };

static const char *gloss_of(const wordnet *self, uint32_t id) {
    return names_text(&self->draft->phrases, self->draft->concepts.items[id].gloss);
}

static void add_prior(wordnet *self, uint32_t place, uint32_t thing, unsigned strength) {
    if (place == NONE || thing == NONE)
        return;
    const synset *sense = &self->synsets.items[thing];
    if (sense->classes & CLASS_THING && !(sense->classes & CLASS_PLACE) && !sense->is_instance)
        draft_add_fact(self->draft, thing, RELATION_FOUND_IN, place, strength);
}

static bool is_specific_place(const wordnet *self, uint32_t id) {
    return concept_is_specific_place(self->draft->concepts.items[id].flags);
}

/* In running text a word is taken for a place only if that is the first thing that it means,
 * and it is not more often an adjective or a verb, as "short" and "stand" are. */
static uint32_t place_named(const wordnet *self, const char *text, size_t length) {
    uint32_t word = names_find_bytes(&self->draft->spellings, text, length);
    if (word == NONE)
        return NONE;
    uint32_t first = draft_senses(self->draft, word).items[0];
    uint32_t as_no_noun = word < self->other_uses.count ? self->other_uses.items[word] : 0;
    return is_specific_place(self, first) && as_no_noun <= wordnet_uses(self, word, first) ? first
                                                                                           : NONE;
}

static uint32_t place_named_or_plural(const wordnet *self, const char *text, size_t length) {
    uint32_t place = place_named(self, text, length);
    if (place != NONE || length < 4 || length >= LONGEST_PHRASE || text[length - 1] != 's')
        return place;
    if (strncmp(text + length - 3, "ies", 3) != 0)
        return place_named(self, text, length - 1);
    char singular[LONGEST_PHRASE];
    memcpy(singular, text, length - 3);
    singular[length - 3] = 'y';
    return place_named(self, singular, length - 2);
}

static void add_compounds(wordnet *self, uint32_t word) {
    const char *spelling = names_text(&self->draft->spellings, word);
    uint32_t thing = self->draft->words.items[word].as[AS_THING];
    for (const char *space = strchr(spelling, ' '); space; space = strchr(space + 1, ' '))
        add_prior(self, place_named(self, spelling, (size_t)(space - spelling)), thing,
                  NAMED_AFTER_IT);
    const char *ware = strstr(spelling, "ware");
    if (ware && text_equal(ware, "ware"))
        add_prior(self, place_named(self, spelling, (size_t)(ware - spelling)), thing,
                  NAMED_AFTER_IT);
}

static const char *end_of_word(const char *text) {
    while (isalpha((unsigned char)*text) || *text == '-')
        text++;
    return text;
}

static void add_mentions(wordnet *self, uint32_t thing) {
    for (const char *start = gloss_of(self, thing); *start;
         start = MAX(end_of_word(start), start + 1)) {
        const char *end = end_of_word(start);
        for (unsigned words = 1; end > start && words <= LONGEST_PLACE_NAME_WORDS; words++) {
            add_prior(self, place_named_or_plural(self, start, (size_t)(end - start)), thing,
                      MENTIONED);
            if (*end != ' ')
                break;
            end = end_of_word(end + 1);
        }
    }
}

static bool speaks_of_meals(const char *gloss) {
    for (const char *found = strstr(gloss, " meal"); found; found = strstr(found + 1, " meal")) {
        const char *after = found + strlen(" meal");
        if (end_of_word(after) <= after + (*after == 's'))
            return true;
    }
    return false;
}

void wordnet_find_priors(wordnet *self) {
    for (uint32_t word = 0; word < self->draft->words.count; word++)
        add_compounds(self, word);
    for (uint32_t id = 0; id < self->synsets.count; id++) {
        const synset *sense = &self->synsets.items[id];
        if (sense->classes & CLASS_THING &&
            self->draft->concepts.items[id].kinds <= MOST_KINDS_OF_A_MENTIONED_THING)
            add_mentions(self, id);
        if (!is_specific_place(self, id))
            continue;
        vec_each (part, &self->synsets.items[id].parts)
            add_prior(self, id, *part, STRENGTH_OF_A_PART);
        if (speaks_of_meals(gloss_of(self, id))) {
            add_prior(self, id, wordnet_sense(self, "food", 1), MEALS);
            add_prior(self, id, wordnet_sense(self, "food", 2), MEALS);
        }
    }
}
