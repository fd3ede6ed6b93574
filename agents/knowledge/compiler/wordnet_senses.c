/* Chooses each word's sense for a physical scene. WordNet's first sense is the most common one in
 * print, which for about half of the ambiguous names of things is not the thing. */
#include "agents/knowledge/compiler/synsets.h"

#include <math.h>

enum { CLASSES_KNOWN = 1 << 30 };

/* The tops of WordNet's hierarchy that give everything below them a class. */
static const struct {
    const char *word;
    size_t sense;
    uint32_t classes;
} anchors[] = {
    {"artifact", 1, CLASS_THING | CLASS_MADE},
    {"food", 1, CLASS_THING | CLASS_PHYSICAL | CLASS_FOOD},
    {"food", 2, CLASS_THING | CLASS_PHYSICAL | CLASS_FOOD},
    {"plant", 2, CLASS_PLANT},
    {"plant part", 1, CLASS_PLANT},
    {"fungus", 1, CLASS_PLANT},
    {"animal", 1, CLASS_CREATURE},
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
    {"floor", 2, CLASS_PLACE},
    {"facility", 1, CLASS_PLACE},
    {"tract", 1, CLASS_PLACE},
    {"furniture", 1, CLASS_HOUSEHOLD | CLASS_FIXTURE},
    {"tableware", 1, CLASS_HOUSEHOLD},
    {"utensil", 1, CLASS_HOUSEHOLD},
    {"home appliance", 1, CLASS_HOUSEHOLD},
    {"electronic equipment", 1, CLASS_HOUSEHOLD},
    {"hand tool", 1, CLASS_HOUSEHOLD},
    {"furnishing", 2, CLASS_HOUSEHOLD},
    {"clothing", 1, CLASS_HOUSEHOLD},
    {"electronic device", 1, CLASS_HOUSEHOLD},
    {"foodstuff", 2, CLASS_HOUSEHOLD},
    {"receiver", 1, CLASS_HOUSEHOLD},
    {"fixture", 1, CLASS_HOUSEHOLD | CLASS_FIXTURE},
    {"white goods", 1, CLASS_FIXTURE},
    {"stove", 1, CLASS_FIXTURE},
    {"bathtub", 1, CLASS_FIXTURE},
    {"blackboard", 1, CLASS_FIXTURE},
    {"exercise device", 1, CLASS_FIXTURE},
    {"shelf", 1, CLASS_FIXTURE},
    {"container", 1, CLASS_CONTAINER},
    {"message", 2, CLASS_DOCUMENT},
    {"message", 1, CLASS_DOCUMENT},
    {"written communication", 1, CLASS_DOCUMENT},
    {"sign", 2, CLASS_DOCUMENT},
    {"code", 3, CLASS_INTANGIBLE},
    {"medium", 1, CLASS_INTANGIBLE},
    {"communication system", 1, CLASS_INTANGIBLE},
    {"communication system", 2, CLASS_INTANGIBLE},
    {"network", 5, CLASS_INTANGIBLE},
    {"person", 1, CLASS_INTANGIBLE | CLASS_CREATURE},
};

static uint32_t inherit_classes(wordnet *self, uint32_t id) {
    uint32_t *classes = &self->synsets.items[id].classes;
    if (!(*classes & CLASSES_KNOWN)) {
        *classes |= CLASSES_KNOWN;
        vec_each (parent, &self->draft->synsets.items[id].parents)
            *classes |= inherit_classes(self, *parent);
    }
    return *classes;
}

static void count_kind(wordnet *self, uint32_t id) {
    enum { DEEPEST_TAXONOMY = 32 };
    const id_list *parents = &self->draft->synsets.items[id].parents;
    for (unsigned depth = 0; parents->count > 0 && depth < DEEPEST_TAXONOMY; depth++) {
        self->draft->concepts.items[parents->items[0]].kinds++;
        parents = &self->draft->synsets.items[parents->items[0]].parents;
    }
}

static unsigned flags_for(uint32_t classes, uint32_t kinds) {
    if (classes & CLASS_PLACE)
        return CONCEPT_PLACE | (classes & CLASS_ROOM ? CONCEPT_ROOM : 0U) |
               (kinds > MOST_KINDS_OF_A_SPECIFIC_PLACE ? CONCEPT_GENERAL : 0U);
    bool is_physical = classes & (CLASS_PHYSICAL | CLASS_DOCUMENT) && !(classes & CLASS_INTANGIBLE);
    return (is_physical ? CONCEPT_PHYSICAL : 0U) |
           (classes & CLASS_CONTAINER ? CONCEPT_CONTAINER : 0U) |
           (classes & CLASS_FIXTURE ? CONCEPT_FIXTURE : 0U);
}

static unsigned realms_for(uint32_t classes) {
    if (classes & CLASS_FOOD)
        return CONCEPT_FOOD;
    return (classes & CLASS_MADE ? CONCEPT_MADE : 0U) |
           (classes & CLASS_PLANT ? CONCEPT_PLANT : 0U) |
           (classes & CLASS_CREATURE ? CONCEPT_CREATURE : 0U);
}

static void mark_classes(wordnet *self) {
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        uint32_t anchor = wordnet_sense(self, anchors[i].word, anchors[i].sense);
        if (anchor != NONE)
            self->synsets.items[anchor].classes |= anchors[i].classes;
    }
    uint32_t count = (uint32_t)self->synsets.count;
    for (uint32_t id = 0; id < count; id++) {
        if (!self->synsets.items[id].is_instance)
            count_kind(self, id);
    }
    for (uint32_t id = 0; id < count; id++) {
        uint32_t classes = inherit_classes(self, id);
        draft_concept *entry = &self->draft->concepts.items[id];
        if (!self->synsets.items[id].is_instance)
            entry->flags = (uint16_t)(flags_for(classes, entry->kinds) | realms_for(classes));
    }
}

/* A sense that lists another word first is usually a nickname or a shortening. */
static bool is_borrowed(const wordnet *self, uint32_t word, size_t position) {
    uint32_t id = draft_senses(self->draft, word).items[position];
    return position > 0 && self->draft->concepts.items[id].head != word;
}

/* A person counts here, though never by a lesser sense of a word. */
static bool can_be_met(uint32_t classes) {
    bool is_intangible_artifact = classes & CLASS_INTANGIBLE && classes & CLASS_THING;
    return classes & CLASS_PHYSICAL && !(classes & CLASS_PLACE) && !is_intangible_artifact;
}

static double merit_of_class(uint32_t classes) {
    if (classes & CLASS_INTANGIBLE)
        return -3;
    if (classes & CLASS_PLACE)
        return -3;
    if (classes & CLASS_HOUSEHOLD)
        return 5.7;
    if (classes & CLASS_CONTAINER)
        return 5.2;
    if (classes & CLASS_THING)
        return 4;
    if (classes & CLASS_PHYSICAL)
        return 1.5;
    return classes & CLASS_DOCUMENT ? 2.7 : -4;
}

/* Everyday things are much spoken of, have many kinds, and are not parts of something else. The
 * weights were chosen on 200 ambiguous names of things, with model-labelled senses. */
static double merit_as_thing(const wordnet *self, uint32_t word, size_t position) {
    enum { MOST_KINDS_COUNTED = 30, USES_OF_A_DOMINANT_SENSE = 25 };
    uint32_t id = draft_senses(self->draft, word).items[position];
    const synset *sense = &self->synsets.items[id];
    if (sense->is_instance)
        return -INFINITY;
    uint32_t kinds = MIN(self->draft->concepts.items[id].kinds, MOST_KINDS_COUNTED);
    uint32_t uses = wordnet_uses(self, word, id);
    if (position == 0 && uses >= USES_OF_A_DOMINANT_SENSE && can_be_met(sense->classes))
        return INFINITY;
    return merit_of_class(sense->classes) + 0.25 * log2(1 + uses) + 0.4 * log2(1 + kinds) -
           0.4 * log2(1 + (double)position) - 0.8 * is_borrowed(self, word, position) -
           0.5 * sense->is_part;
}

static double merit_as_place(const wordnet *self, uint32_t word, size_t position) {
    const synset *sense = &self->synsets.items[draft_senses(self->draft, word).items[position]];
    if (sense->is_instance || !(sense->classes & CLASS_PLACE))
        return 0;
    return is_borrowed(self, word, position) ? 1 : 2;
}

static uint32_t best_sense(const wordnet *self, uint32_t word,
                           double (*merit)(const wordnet *, uint32_t, size_t)) {
    concept_ids senses = draft_senses(self->draft, word);
    size_t best = 0;
    for (size_t position = 1; position < senses.count; position++)
        if (merit(self, word, position) > merit(self, word, best))
            best = position;
    return senses.items[best];
}

/* Things are also found in and on other things. So a word is read as a place only if that sense is
 * a room, or its more common sense is not the thing. */
static bool suits_as_place(const wordnet *self, uint32_t word, uint32_t place, uint32_t thing) {
    uint32_t classes = self->synsets.items[place].classes;
    bool is_mainly_a_thing = draft_senses(self->draft, word).items[0] == thing &&
                             self->synsets.items[thing].classes & CLASS_THING;
    return classes & CLASS_PLACE && (classes & CLASS_ROOM || !is_mainly_a_thing);
}

void wordnet_choose_senses(wordnet *self) {
    mark_classes(self);
    for (uint32_t word = 0; word < self->draft->words.count; word++) {
        uint32_t thing = best_sense(self, word, merit_as_thing);
        uint32_t place = best_sense(self, word, merit_as_place);
        self->draft->words.items[word].as[AS_THING] = thing;
        self->draft->words.items[word].as[AS_PLACE] =
            suits_as_place(self, word, place, thing) ? place : thing;
    }
}
