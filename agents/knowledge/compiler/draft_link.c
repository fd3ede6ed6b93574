/* Joins up what the sources said. This waits for the last of them, since a synonym or a singular
 * may be named after the facts that need it. */
#include "agents/knowledge/compiler/draft.h"

enum {
    INHERITED_FLAGS = CONCEPT_PLACE | CONCEPT_ROOM | CONCEPT_PHYSICAL | CONCEPT_CONTAINER |
                      CONCEPT_REALMS | CONCEPT_FIXTURE
};
enum { DEEPEST_INHERITANCE = 32, STRENGTH_OF_A_NAMESAKE = 40 };

typedef struct {
    knowledge_draft *draft;
    lexicon known;
    uint32_t first_new; /* The first concept that is not WordNet's. */
    uint32_t *same_as;  /* By concept: one that it was merged into, or itself. */
} linker;

static source_format format_of(const linker *self, uint16_t source) {
    return self->draft->sources.items[source].format;
}

static bool is_from_crowd(const linker *self, uint32_t id) {
    return format_of(self, self->draft->concepts.items[id].source) == SOURCE_CONCEPTNET;
}

static uint32_t merged(linker *self, uint32_t id) {
    while (self->same_as[id] != id)
        id = self->same_as[id] = self->same_as[self->same_as[id]];
    return id;
}

/* The older concept stays. Two of WordNet's are never one: it told them apart on purpose. */
static void merge(linker *self, uint32_t one, uint32_t other) {
    one = merged(self, one);
    other = merged(self, other);
    uint32_t newer = MAX(one, other);
    if (newer < self->first_new)
        return;
    self->same_as[newer] = MIN(one, other);
    self->draft->concepts.items[MIN(one, other)].flags |= self->draft->concepts.items[newer].flags;
}

static uint32_t sense_of(const linker *self, const char *spelling, word_role as) {
    return self->draft->words.items[names_find(&self->draft->spellings, spelling)].as[as];
}

static void merge_plurals(linker *self) {
    for (uint32_t id = self->first_new; id < self->draft->concepts.count; id++) {
        arena_reset(&self->draft->scratch);
        const char *singular = words_singular(&self->known, draft_concept_name(self->draft, id));
        bool is_further_sense =
            draft_senses(self->draft, self->draft->concepts.items[id].name).count > 0;
        if (singular && !is_further_sense)
            merge(self, id, sense_of(self, singular, AS_THING));
    }
}

/* A crowd's synonyms are loose, and chains of them would join everything. So they may give a name
 * of its own one meaning, by preference one of WordNet's. */
static void merge_synonyms(linker *self, bool only_into_wordnet) {
    vec_each (fact, &self->draft->facts) {
        uint32_t newer = MAX(fact->subject, fact->object);
        uint32_t older = MIN(fact->subject, fact->object);
        if (fact->how != RELATION_SAME_AS || (only_into_wordnet && older >= self->first_new))
            continue;
        if (format_of(self, fact->source) != SOURCE_CONCEPTNET ||
            (self->same_as[newer] == newer && is_from_crowd(self, newer)))
            merge(self, newer, older);
    }
}

static bool are_siblings(const knowledge_draft *draft, uint32_t one, uint32_t other) {
    vec_each (parent, &draft->synsets.items[one].parents)
        if (id_list_has(&draft->synsets.items[other].parents, *parent))
            return true;
    return false;
}

/* Whether to keep an is-a whose subject is WordNet's. Nobody may turn WordNet upside down. A
 * crowd's claim is often about another sense, or confuses neighbours, so it has to fit in; even
 * then it is not passed on to other concepts. */
static bool vet_class(const linker *self, knowledge_fact *fact) {
    const knowledge_draft *draft = self->draft;
    if (draft_is_below(draft, fact->object, fact->subject))
        return false;
    if (format_of(self, fact->source) != SOURCE_CONCEPTNET ||
        draft_is_below(draft, fact->subject, fact->object))
        return true;
    fact->how = RELATION_PASSES_FOR;
    return !draft_is_synset(draft, fact->object) ||
           (draft->synsets.items[fact->subject].domain ==
                draft->synsets.items[fact->object].domain &&
            !are_siblings(draft, fact->subject, fact->object));
}

static bool restate(linker *self, knowledge_fact *fact) {
    fact->subject = merged(self, fact->subject);
    if (relation_takes_phrase(fact->how))
        return true;
    fact->object = merged(self, fact->object);
    if (fact->how == RELATION_SAME_AS || fact->subject == fact->object)
        return false;
    return fact->how != RELATION_IS_A || fact->subject >= self->first_new ||
           format_of(self, fact->source) == SOURCE_WORDNET || vet_class(self, fact);
}

static void apply_merges(linker *self) {
    knowledge_draft *draft = self->draft;
    vec_each (word, &draft->words)
        for (word_role as = AS_THING; as < ROLES; as++)
            word->as[as] = merged(self, word->as[as]);
    vec_each (senses, &draft->senses) {
        vec_each (sense, senses)
            *sense = merged(self, *sense);
    }
    uint32_t kept = 0;
    vec_each (fact, &draft->facts)
        if (restate(self, fact))
            draft->facts.items[kept++] = *fact;
    draft->facts.count = kept;
}

/* What follows from a concept's name is credited to the source that named it. */
static void infer(linker *self, uint32_t id, fact_relation how, uint32_t object,
                  unsigned strength) {
    knowledge_draft *draft = self->draft;
    if (object != id)
        vec_push(&draft->facts, (knowledge_fact){id, object, draft->concepts.items[id].source,
                                                 (uint8_t)how, (uint8_t)strength});
}

enum { HAS_CLASS = 1, HAS_SURE_CLASS = 2, HAS_CONTENTS = 4 };

static void class_by_name(linker *self, uint32_t id, unsigned said) {
    draft_concept *concepts = self->draft->concepts.items;
    compound parts = words_split(&self->known, draft_concept_name(self->draft, id));
    if (!parts.head)
        return;
    uint32_t place = sense_of(self, parts.head, AS_PLACE);
    bool is_place = said & HAS_CONTENTS && concepts[place].flags & CONCEPT_PLACE;
    if (concepts[id].flags & CONCEPT_PLACE && !is_place)
        return;
    infer(self, id, RELATION_IS_A, is_place ? place : sense_of(self, parts.head, AS_THING),
          FULL_STRENGTH);
    if (parts.filling)
        infer(self, id, RELATION_IS_A, sense_of(self, parts.filling, AS_THING), FULL_STRENGTH);
    if (!said)
        concepts[id].flags |= CONCEPT_BY_HEAD_WORD;
}

static void class_compounds(linker *self) {
    knowledge_draft *draft = self->draft;
    uint8_t *said = memory_new(draft->concepts.count, sizeof *said);
    vec_each (fact, &draft->facts) {
        if (fact->how == RELATION_IS_A)
            said[fact->subject] |=
                format_of(self, fact->source) == SOURCE_CONCEPTNET ? HAS_CLASS : HAS_SURE_CLASS;
        if (fact->how == RELATION_FOUND_IN)
            said[fact->object] |= HAS_CONTENTS;
    }
    for (uint32_t id = self->first_new; id < draft->concepts.count; id++) {
        arena_reset(&draft->scratch);
        if (self->same_as[id] == id && !(said[id] & HAS_SURE_CLASS))
            class_by_name(self, id, said[id]);
    }
    free(said);
}

/* A crowd's phrases, such as "my messy room", would swamp the types that a room might be. */
static bool pass_flags_down(linker *self) {
    bool changed = false;
    draft_concept *concepts = self->draft->concepts.items;
    vec_each (fact, &self->draft->facts) {
        if (fact->how != RELATION_IS_A || fact->subject < self->first_new)
            continue;
        uint16_t gained = concepts[fact->object].flags & INHERITED_FLAGS;
        if (is_from_crowd(self, fact->subject))
            gained &= (uint16_t)~CONCEPT_ROOM;
        changed |= (gained & ~concepts[fact->subject].flags) != 0;
        concepts[fact->subject].flags |= gained;
    }
    return changed;
}

/* An ontology seldom says where things are, but it names classes of them after places. */
static void place_namesakes(linker *self, uint32_t id) {
    knowledge_draft *draft = self->draft;
    const char *name = draft_concept_name(draft, id);
    for (const char *space = strchr(name, ' '); space; space = strchr(space + 1, ' ')) {
        uint32_t word =
            draft_find_word(draft, arena_text_part(&draft->scratch, name, (size_t)(space - name)));
        uint32_t place = word == NONE ? id : draft->words.items[word].as[AS_PLACE];
        if (concept_is_specific_place(draft->concepts.items[place].flags))
            infer(self, id, RELATION_FOUND_IN, place, STRENGTH_OF_A_NAMESAKE);
    }
}

/* A class of few but broad kinds must not pass for a narrow one, or all below it would be kin. */
static void count_kinds(linker *self) {
    enum { DEEPEST_COUNT = 8 };
    knowledge_draft *draft = self->draft;
    draft_concept *concepts = draft->concepts.items;
    uint32_t *counts = memory_new(draft->concepts.count, sizeof *counts);
    for (unsigned depth = 0; depth < DEEPEST_COUNT; depth++) {
        vec_each (fact, &draft->facts)
            if (fact->how == RELATION_IS_A && fact->object >= self->first_new)
                counts[fact->object] =
                    (uint32_t)MIN(counts[fact->object] + 1 + concepts[fact->subject].kinds,
                                  draft->concepts.count);
        for (uint32_t id = self->first_new; id < draft->concepts.count; id++) {
            concepts[id].kinds = counts[id];
            counts[id] = 0;
        }
    }
    free(counts);
}

static void describe_new_concepts(linker *self) {
    knowledge_draft *draft = self->draft;
    for (unsigned depth = 0; depth < DEEPEST_INHERITANCE && pass_flags_down(self);)
        depth++;
    for (uint32_t id = self->first_new; id < draft->concepts.count; id++) {
        const draft_concept *each = &draft->concepts.items[id];
        arena_reset(&draft->scratch);
        if (self->same_as[id] == id && format_of(self, each->source) == SOURCE_ONTOLOGY &&
            !(each->flags & CONCEPT_PLACE))
            place_namesakes(self, id);
    }
    count_kinds(self);
}

/* RELATIONS if the reverse is not kept. */
static fact_relation reverse_of(const knowledge_draft *draft, knowledge_fact fact) {
    if (fact.how == RELATION_FOUND_IN)
        return RELATION_HOLDS;
    if (fact.how == RELATION_IS_A &&
        concept_is_specific_place(draft->concepts.items[fact.object].flags))
        return RELATION_HAS_KIND;
    return fact.how == RELATION_NEAR ? RELATION_NEAR : RELATIONS;
}

static void add_reverse_facts(knowledge_draft *draft) {
    for (size_t i = draft->facts.count; i-- > 0;) {
        knowledge_fact fact = draft->facts.items[i];
        fact_relation reverse = reverse_of(draft, fact);
        if (reverse != RELATIONS)
            vec_push(&draft->facts, (knowledge_fact){fact.object, fact.subject, fact.source,
                                                     (uint8_t)reverse, fact.strength});
    }
}

void draft_link(knowledge_draft *self) {
    linker links = {self, draft_lexicon(self), (uint32_t)self->synsets.count,
                    memory_new(self->concepts.count, sizeof(uint32_t))};
    for (uint32_t id = 0; id < self->concepts.count; id++)
        links.same_as[id] = id;
    merge_plurals(&links);
    merge_synonyms(&links, true);
    merge_synonyms(&links, false);
    apply_merges(&links);
    class_compounds(&links);
    describe_new_concepts(&links);
    add_reverse_facts(self);
    draft_tidy_facts(self);
    free(links.same_as);
}
