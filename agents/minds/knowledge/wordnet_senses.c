/* Chooses each word's sense for a physical scene. WordNet's first sense is the most common one in
 * print, which for about half of the ambiguous names of things is not the thing. */
#include "agents/minds/knowledge/synsets.h"

/* A physical first sense that is used this often beats an artifact named after it. */
enum { USES_OF_A_DOMINANT_SENSE = 30 };
/* A place with more kinds than this under it is too broad to suggest anything. */
enum { MOST_KINDS_OF_A_SPECIFIC_PLACE = 40 };
enum { CLASSES_KNOWN = 1 << 30 };

/* The tops of WordNet's hierarchy that give everything below them a class. */
static const struct {
    const char *word;
    size_t sense;
    uint32_t classes;
} anchors[] = {
    {"artifact", 1, CLASS_THING},
    {"food", 1, CLASS_THING | CLASS_PHYSICAL},
    {"food", 2, CLASS_THING | CLASS_PHYSICAL},
    {"whole", 2, CLASS_PHYSICAL},
    {"matter", 3, CLASS_PHYSICAL},
    {"room", 1, CLASS_ROOM},
    {"area", 5, CLASS_PLACE},
    {"building", 1, CLASS_PLACE},
    {"building complex", 1, CLASS_PLACE},
    {"housing", 1, CLASS_PLACE},
    {"establishment", 4, CLASS_PLACE | CLASS_ROOM},
    {"passageway", 1, CLASS_PLACE | CLASS_ROOM},
    {"road", 1, CLASS_PLACE},
    {"workplace", 1, CLASS_PLACE | CLASS_ROOM},
    {"facility", 1, CLASS_PLACE},
    {"tract", 1, CLASS_PLACE},
    {"furniture", 1, CLASS_HOUSEHOLD},
    {"tableware", 1, CLASS_HOUSEHOLD},
    {"utensil", 1, CLASS_HOUSEHOLD},
    {"home appliance", 1, CLASS_HOUSEHOLD},
    {"electronic equipment", 1, CLASS_HOUSEHOLD},
};

static uint32_t inherit_classes(wordnet *self, uint32_t id) {
    uint32_t *classes = &self->synsets.items[id].classes;
    if (!(*classes & CLASSES_KNOWN)) {
        *classes |= CLASSES_KNOWN;
        vec_each (parent, &self->draft->concepts.items[id].parents)
            *classes |= inherit_classes(self, *parent);
    }
    return *classes;
}

static void count_kind(wordnet *self, uint32_t id) {
    enum { DEEPEST_TAXONOMY = 32 };
    const id_list *parents = &self->draft->concepts.items[id].parents;
    for (unsigned depth = 0; parents->count > 0 && depth < DEEPEST_TAXONOMY; depth++) {
        self->synsets.items[parents->items[0]].kinds++;
        parents = &self->draft->concepts.items[parents->items[0]].parents;
    }
}

static void mark_classes(wordnet *self) {
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        uint32_t anchor = wordnet_sense(self, anchors[i].word, anchors[i].sense);
        if (anchor != NONE)
            self->synsets.items[anchor].classes |= anchors[i].classes;
    }
    uint32_t count = (uint32_t)self->synsets.count;
    for (uint32_t id = 0; id < count; id++)
        if (!self->synsets.items[id].is_instance)
            count_kind(self, id);
    for (uint32_t id = 0; id < count; id++) {
        const synset *sense = &self->synsets.items[id];
        if (inherit_classes(self, id) & CLASS_PLACE && !sense->is_instance)
            self->draft->concepts.items[id].flags =
                CONCEPT_PLACE | (sense->classes & CLASS_ROOM ? CONCEPT_ROOM : 0U) |
                (sense->kinds > MOST_KINDS_OF_A_SPECIFIC_PLACE ? CONCEPT_GENERAL : 0U);
    }
}

/* Lower is better. A sense that lists another word first is usually a nickname or a shortening. */
static unsigned rank_as_thing(const wordnet *self, uint32_t word, size_t position) {
    uint32_t id = self->draft->words.items[word].senses.items[position];
    const synset *sense = &self->synsets.items[id];
    bool is_own = position == 0 || self->draft->concepts.items[id].head == word;
    uint32_t uses = position == 0 ? self->first_sense_uses.items[word] : 0;
    if (sense->is_instance)
        return 8;
    if (sense->classes & CLASS_PLACE)
        return position == 0 ? 6 : 7;
    if (sense->classes & CLASS_PHYSICAL && uses >= USES_OF_A_DOMINANT_SENSE)
        return 0;
    if (sense->classes & CLASS_THING && self->draft->concepts.items[id].head == word &&
        position == 0)
        return 0;
    if (sense->classes & CLASS_HOUSEHOLD)
        return 1;
    if (sense->classes & CLASS_THING)
        return is_own ? 2 : 4;
    if (sense->classes & CLASS_PHYSICAL)
        return uses > 0 ? 3 : 5;
    return 7;
}

static unsigned rank_as_place(const wordnet *self, uint32_t word, size_t position) {
    uint32_t id = self->draft->words.items[word].senses.items[position];
    const synset *sense = &self->synsets.items[id];
    bool is_own = position == 0 || self->draft->concepts.items[id].head == word;
    if (sense->is_instance)
        return 4;
    if (sense->classes & CLASS_PLACE)
        return is_own ? 0 : 1;
    return sense->classes & CLASS_THING ? 2 : 3;
}

static uint32_t best_sense(const wordnet *self, uint32_t word,
                           unsigned (*rank)(const wordnet *, uint32_t, size_t)) {
    const id_list *senses = &self->draft->words.items[word].senses;
    size_t best = 0;
    for (size_t position = 1; position < senses->count; position++)
        if (rank(self, word, position) < rank(self, word, best))
            best = position;
    return senses->items[best];
}

void wordnet_choose_senses(wordnet *self) {
    mark_classes(self);
    for (uint32_t word = 0; word < self->draft->words.count; word++) {
        self->draft->words.items[word].as_thing = best_sense(self, word, rank_as_thing);
        self->draft->words.items[word].as_place = best_sense(self, word, rank_as_place);
    }
}
