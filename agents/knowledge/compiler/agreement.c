#include "agents/knowledge/compiler/agreement.h"

#include "common/base/text.h"

/* People draw the borders of a class with this many kinds differently. */
enum { FEWEST_KINDS_OF_A_LOOSE_CLASS = 15 };

static const char *last_word(const char *name) {
    return strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
}

bool agreement_is_vacuous(knowledge_draft *draft, const char *class_name) {
    lexicon known = draft_lexicon(draft);
    const char *singular = words_singular(&known, last_word(class_name));
    const char *const *vacuous =
        WORDS("category", "class", "concept", "entity", "good", "goods", "individual", "item",
              "kind", "object", "product", "resource", "stuff", "thing", "type");
    return text_is_among(last_word(class_name), vacuous) ||
           (singular && text_is_among(singular, vacuous));
}

static bool is_equipment(knowledge_draft *draft, uint32_t id) {
    for (const char *const *name = WORDS("instrumentality", "commodity", "covering", "fixture");
         *name; name++) {
        concept_ids senses = draft_senses(draft, draft_find_word(draft, *name));
        vec_each (sense, &senses)
            if (draft->concepts.items[*sense].flags & CONCEPT_MADE &&
                draft_is_below(draft, id, *sense))
                return true;
    }
    return false;
}

/* To WordNet a blender is no tool and a tomato no fruit, but it has them close by. */
static bool is_close_by(knowledge_draft *draft, uint32_t id, uint32_t category) {
    if (!draft_is_synset(draft, category) ||
        draft->concepts.items[category].kinds < FEWEST_KINDS_OF_A_LOOSE_CLASS)
        return false;
    if (is_equipment(draft, category))
        return is_equipment(draft, id);
    vec_each (parent, &draft->synsets.items[category].parents)
        if (draft->concepts.items[*parent].flags & CONCEPT_REALMS &&
            draft_is_below(draft, id, *parent))
            return true;
    return false;
}

/* The word that a class is, or else the head of its name. */
static uint32_t word_of_class(knowledge_draft *draft, const char *name, bool by_head) {
    lexicon known = draft_lexicon(draft);
    const char *spelling = by_head ? words_split(&known, name).head : name;
    uint32_t word = spelling ? draft_find_word(draft, spelling) : NONE;
    return draft_senses(draft, word).count > 0 ? word : NONE;
}

agreement agreement_with(knowledge_draft *draft, uint32_t word, const char *class_name) {
    uint32_t whole = word_of_class(draft, class_name, false);
    bool is_vacuous = agreement_is_vacuous(draft, class_name);
    uint32_t head = is_vacuous ? NONE : word_of_class(draft, class_name, true);
    if (whole == word || (is_vacuous && !strchr(class_name, ' ')))
        return (agreement){CLASS_IS_SILENT, NONE};
    const uint32_t *usual = draft->words.items[word].as;
    for (const uint32_t *each = (uint32_t[]){whole, head}, *end = each + 2; each < end; each++) {
        if (*each == NONE || *each == word)
            continue;
        uint32_t sense = draft_sense_below(draft, word, *each);
        for (word_role as = AS_THING; sense == NONE && as < ROLES; as++)
            if (is_close_by(draft, usual[as], draft->words.items[*each].as[as]))
                sense = usual[as];
        if (sense != NONE)
            return (agreement){CLASS_AGREES, sense};
    }
    if (whole == NONE || is_vacuous)
        return (agreement){head == NONE || head == word ? CLASS_IS_SILENT : CLASS_DIFFERS, NONE};
    bool is_particular =
        draft->concepts.items[draft->words.items[whole].as[AS_THING]].flags & CONCEPT_REALMS;
    return (agreement){is_particular ? CLASS_CONTRADICTS : CLASS_DIFFERS, NONE};
}
