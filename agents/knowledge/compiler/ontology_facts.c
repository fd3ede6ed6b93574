/* Gives an ontology's classes their concepts, and turns its statements into facts. */
#include "agents/knowledge/compiler/ontology_parts.h"

#include "agents/knowledge/compiler/agreement.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum { STRENGTH_OF_A_STATEMENT = 85, MOST_ANCESTORS_ASKED = 24 };

typedef struct {
    ontology *from;
    knowledge_draft *draft;
    names taken;      /* The concepts that a class has become. */
    id_list *parents; /* By resource: its named superclasses. */
} translator;

static resource *resource_at(const translator *self, uint32_t id) {
    return &self->from->resources.items[id];
}

/* A label that is one word may still be CamelCase. Valid until the draft's scratch is reset. */
static const char *spelled(const translator *self, const char *text) {
    arena *scratch = &self->draft->scratch;
    char *name = strchr(text, ' ') ? text_folded(scratch, text) : ontology_words(scratch, text);
    name[text_valid_length(name, MIN(strlen(name), MAX_NAME_BYTES))] = '\0';
    return name;
}

static const char *name_of(const translator *self, uint32_t id) {
    uint32_t label = resource_at(self, id)->label;
    const char *iri = names_text(&self->from->ids, id);
    const char *name = spelled(self, label == NONE ? ontology_local_name(iri)
                                                   : names_text(&self->from->texts, label));
    return *name ? name : spelled(self, iri);
}

/* A class's name speaks only for the sense that the class has itself been found to have. */
static agreement ask_class(const translator *self, uint32_t id, uint32_t word) {
    const resource *above = resource_at(self, id);
    const draft_concept *concepts = self->draft->concepts.items;
    agreement said = agreement_with(self->draft, word, name_of(self, id));
    bool is_of_another_realm =
        said.sense != NONE && above->concept_id != NONE &&
        !draft_is_below(self->draft, said.sense, above->concept_id) &&
        (concepts[said.sense].flags ^ concepts[above->concept_id].flags) & CONCEPT_REALMS;
    return above->is_namesake || is_of_another_realm ? (agreement){CLASS_CONTRADICTS, NONE} : said;
}

/* What the classes above a class say of a word, nearest first. */
static agreement ask_ancestors(const translator *self, uint32_t id, uint32_t word) {
    agreement verdict = {CLASS_IS_SILENT, NONE};
    id_list asked = {0};
    vec_push(&asked, id);
    for (size_t i = 0; i < MIN(asked.count, MOST_ANCESTORS_ASKED) && verdict.sense == NONE; i++) {
        vec_each (parent, &self->parents[asked.items[i]]) {
            agreement said = ask_class(self, *parent, word);
            if (said.how != CLASS_IS_SILENT && verdict.sense == NONE)
                verdict = said;
            if (said.how != CLASS_CONTRADICTS && asked.count < MOST_ANCESTORS_ASKED)
                id_list_add(&asked, *parent);
        }
    }
    vec_free(&asked);
    return verdict;
}

static void assign(translator *self, uint32_t id, uint32_t concept_id) {
    resource *each = resource_at(self, id);
    draft_concept *entry = &self->draft->concepts.items[concept_id];
    each->concept_id = concept_id;
    names_add_pair(&self->taken, concept_id, 0);
    if (entry->gloss == NONE && each->comment != NONE)
        entry->gloss =
            names_add(&self->draft->phrases, names_text(&self->from->texts, each->comment));
}

/* Two classes with one label are two senses, of which the word keeps the first. */
static uint32_t concept_for(translator *self, uint32_t id) {
    knowledge_draft *draft = self->draft;
    if (resource_at(self, id)->concept_id != NONE)
        return resource_at(self, id)->concept_id;
    const char *name = name_of(self, id);
    uint32_t found = draft_concept_named(draft, name, AS_THING);
    if (resource_at(self, id)->is_class && names_find_pair(&self->taken, found, 0) != NONE &&
        text_equal(name, draft_concept_name(draft, found)))
        found = draft_add_concept(draft, draft_add_word(draft, name));
    /* Without WordNet, nothing else says which classes are places. */
    if (!draft_is_synset(draft, found) &&
        (text_equal(name, "room") || strncmp(name, "room in ", strlen("room in ")) == 0))
        draft->concepts.items[found].flags |= CONCEPT_PLACE | CONCEPT_ROOM | CONCEPT_GENERAL;
    assign(self, id, found);
    return found;
}

/* A class that disagrees with WordNet becomes a further sense of its word. */
static void compare_with_wordnet(translator *self, uint32_t id, unsigned depth) {
    resource *each = resource_at(self, id);
    if (each->is_compared || depth == MOST_ANCESTORS_ASKED)
        return;
    each->is_compared = true;
    vec_each (parent, &self->parents[id])
        compare_with_wordnet(self, *parent, depth + 1);
    arena_reset(&self->draft->scratch);
    uint32_t word = draft_find_word(self->draft, name_of(self, id));
    if (draft_senses(self->draft, word).count == 0)
        return;
    agreement verdict = ask_ancestors(self, id, word);
    if (verdict.how == CLASS_IS_SILENT)
        return;
    each->is_namesake = verdict.how != CLASS_AGREES;
    assign(self, id, each->is_namesake ? draft_add_sense(self->draft, word) : verdict.sense);
}

static void assign_classes(translator *self) {
    const ontology *from = self->from;
    vec_each (said, &from->statements)
        if (said->what == STATED_SUBCLASS && !resource_at(self, said->object)->is_blank)
            vec_push(&self->parents[said->subject], said->object);
    for (uint32_t id = 0; id < from->resources.count; id++)
        if (resource_at(self, id)->is_class && !resource_at(self, id)->is_blank)
            compare_with_wordnet(self, id, 0);
    for (uint32_t id = 0; id < from->resources.count; id++) {
        arena_reset(&self->draft->scratch);
        if (resource_at(self, id)->is_class && !resource_at(self, id)->is_blank)
            concept_for(self, id);
    }
}

/* A synonym never takes a word from another concept, but it may show that a class is WordNet's. */
static void add_synonym(translator *self, uint32_t id, const char *text) {
    knowledge_draft *draft = self->draft;
    uint32_t own = resource_at(self, id)->concept_id;
    const char *name = spelled(self, text);
    if (own == NONE || !*name)
        return;
    uint32_t word = draft_find_word(draft, name);
    if (word == NONE) {
        word = draft_add_word(draft, name);
        draft->words.items[word].as[AS_THING] = draft->words.items[word].as[AS_PLACE] = own;
    } else if (draft_senses(draft, word).count == 1 && !draft_is_synset(draft, own) &&
               !resource_at(self, id)->is_namesake &&
               ask_ancestors(self, id, word).how <= CLASS_AGREES) {
        draft_add_fact(draft, own, RELATION_SAME_AS, draft_senses(draft, word).items[0],
                       FULL_STRENGTH);
    }
}

/* A class that was read as a thing is meant as a place here, if its word has such a sense. */
static uint32_t location_for(translator *self, uint32_t id) {
    knowledge_draft *draft = self->draft;
    uint32_t own = concept_for(self, id);
    if (!draft_is_synset(draft, own))
        draft->concepts.items[own].flags |= CONCEPT_PLACE;
    return draft->concepts.items[own].flags & CONCEPT_PLACE
               ? own
               : draft_location_named(draft, name_of(self, id));
}

static bool is_top_class(const translator *self, uint32_t id) {
    const char *name = name_of(self, id);
    return agreement_is_vacuous(self->draft, name) &&
           (!strchr(name, ' ') || strncmp(name, "physical ", strlen("physical ")) == 0);
}

/* The object is a resource, or NONE and a text. */
static void add_property(translator *self, uint32_t subject, uint32_t property, uint32_t object,
                         const char *text) {
    knowledge_draft *draft = self->draft;
    const known_property *said = ontology_property_named(&draft->scratch, name_of(self, property));
    if (!said)
        said = ontology_property_named(&draft->scratch,
                                       ontology_local_name(names_text(&self->from->ids, property)));
    if (!said || resource_at(self, subject)->is_blank ||
        (object != NONE && resource_at(self, object)->is_blank))
        return;
    const char *name = object == NONE ? spelled(self, text) : name_of(self, object);
    /* An upper ontology says that objects have locations and parts, which tells of no room. */
    if (!*name || is_top_class(self, subject) || (object != NONE && is_top_class(self, object)))
        return;
    bool in_object = said->how == RELATION_FOUND_IN && !said->reversed;
    bool in_subject = said->how == RELATION_FOUND_IN && said->reversed;
    uint32_t ends[2];
    ends[0] = in_subject ? location_for(self, subject) : concept_for(self, subject);
    if (relation_takes_phrase(said->how))
        ends[1] = names_add(&draft->phrases, name);
    else if (object == NONE)
        ends[1] = draft_concept_named(draft, name, in_object ? AS_PLACE : AS_THING);
    else
        ends[1] = in_object ? location_for(self, object) : concept_for(self, object);
    draft_add_fact(draft, ends[said->reversed], said->how, ends[!said->reversed],
                   STRENGTH_OF_A_STATEMENT);
}

/* A class at the top of a file is read in its word's usual sense, for want of better. What WordNet
 * has below another sense of that word, or what could be below anything, stays where it is. */
static void add_is_a(translator *self, uint32_t id, uint32_t parent) {
    knowledge_draft *draft = self->draft;
    uint32_t lower = concept_for(self, id);
    uint32_t upper = concept_for(self, parent);
    bool is_news = !draft_is_synset(draft, lower) || !draft_is_synset(draft, upper) ||
                   draft_is_below(draft, lower, upper);
    if (!is_news) {
        is_news = !is_top_class(self, parent);
        concept_ids senses = draft_senses(draft, draft_find_word(draft, name_of(self, parent)));
        vec_each (sense, &senses)
            is_news &= !draft_is_below(draft, lower, *sense);
    }
    if (is_news)
        draft_add_fact(draft, lower, RELATION_IS_A, upper, FULL_STRENGTH);
}

static void add_superclass(translator *self, uint32_t id, uint32_t parent) {
    const resource *above = resource_at(self, parent);
    if (above->property != NONE && above->filler != NONE && !above->may_be_none)
        add_property(self, id, above->property, above->filler, "");
    else if (above->property != NONE && above->value != NONE)
        add_property(self, id, above->property, NONE, names_text(&self->from->texts, above->value));
    else if (!above->is_blank && !resource_at(self, id)->is_blank)
        add_is_a(self, id, parent);
}

static void translate(translator *self, const statement *said) {
    uint32_t subject = resource_at(self, said->subject)->concept_id;
    switch (said->what) {
    case STATED_SUBCLASS:
        add_superclass(self, said->subject, said->object);
        break;
    case STATED_EQUIVALENT:
        if (subject != NONE && resource_at(self, said->object)->concept_id != NONE)
            draft_add_fact(self->draft, subject, RELATION_SAME_AS,
                           resource_at(self, said->object)->concept_id, FULL_STRENGTH);
        break;
    case STATED_SYNONYM:
        add_synonym(self, said->subject, names_text(&self->from->texts, said->object));
        break;
    case STATED_PROPERTY:
        add_property(self, said->subject, said->property, said->object, "");
        break;
    case STATED_VALUE:
        add_property(self, said->subject, said->property, NONE,
                     names_text(&self->from->texts, said->object));
        break;
    }
}

bool ontology_finish(ontology *self, knowledge_draft *draft, error *err) {
    translator translating = {self, draft,
                              .parents = memory_new(self->resources.count, sizeof(id_list))};
    assign_classes(&translating);
    vec_each (said, &self->statements) {
        arena_reset(&draft->scratch);
        translate(&translating, said);
    }
    names_free(&translating.taken);
    for (size_t id = 0; id < self->resources.count; id++)
        vec_free(&translating.parents[id]);
    free(translating.parents);
    return draft_check_size(draft, err);
}
