#include "agents/knowledge/senses.h"

#include "agents/knowledge/commonsense_parts.h"
#include "common/base/text.h"

/* A place speaks for a sense if it expects it with this chance, and this many times as much as it
 * expects another. */
#define LEAST_SUPPORT 0.15
#define CLEAR_LEAD 3

bool senses_is_listed(const commonsense *self, meaning sense) {
    fact_range places = knowledge_facts(self->base, sense, RELATION_FOUND_IN);
    vec_each (fact, &places)
        if (fact->source > 0) /* WordNet is the first, and its places are only inferred. */
            return true;
    return false;
}

bool senses_is_rival(const commonsense *self, const word_entry *word, meaning sense) {
    concept_entry other = knowledge_concept(self->base, sense);
    uint32_t usual = knowledge_concept(self->base, word->as_thing).flags;
    /* "Can" is a nickname of the toilet, and an apple in an orchard is still no tree. */
    bool is_its_own = text_equal(other.head, word->spelling);
    return sense != word->as_thing && is_its_own && other.flags & CONCEPT_PHYSICAL &&
           !(usual & CONCEPT_FOOD && other.flags & CONCEPT_PLANT);
}

/* In the places that expect it most and least. */
typedef struct {
    double most, least;
} support;

static support support_for(commonsense *self, meaning sense, const id_list *places) {
    support found = {0, places->count > 0};
    vec_each (place, places) {
        double chance = expectation_of(self, *place, commonsense_thing_meaning(self, sense)).chance;
        found = (support){MAX(found.most, chance), MIN(found.least, chance)};
    }
    return found;
}

static bool differ_plainly(const commonsense *self, meaning usual, meaning other) {
    uint32_t one = knowledge_concept(self->base, usual).flags & CONCEPT_REALMS;
    uint32_t another = knowledge_concept(self->base, other).flags & CONCEPT_REALMS;
    return one && another && !(one & another);
}

sense_choice senses_choose(commonsense *self, kind thing, const id_list *places) {
    const kind_state *state = self->kinds.items[thing];
    sense_choice choice = {state->entry.means, 0, NONE};
    word_entry word;
    if (state->pinned || !knowledge_find_word(self->base, state->entry.word, &word))
        return choice;
    support usual = support_for(self, word.as_thing, places);
    double best = 0;
    for (uint32_t i = 0; i < word.senses.count; i++) {
        meaning sense = word.senses.items[i];
        if (!senses_is_rival(self, &word, sense))
            continue;
        double most = support_for(self, sense, places).most;
        if (most >= LEAST_SUPPORT && most > MAX(best, CLEAR_LEAD * usual.most)) {
            choice = (sense_choice){sense, i + 1, NONE};
            best = most;
        }
        /* An everyday word is not doubted for the sake of a sense that nobody lists. */
        bool is_open = senses_is_listed(self, sense) || !senses_is_listed(self, word.as_thing);
        if (choice.number == 0 && choice.rival == NONE && is_open && usual.least < LEAST_SUPPORT &&
            (most >= LEAST_SUPPORT ||
             (usual.most < LEAST_SUPPORT && differ_plainly(self, word.as_thing, sense))))
            choice.rival = sense;
    }
    return choice;
}
