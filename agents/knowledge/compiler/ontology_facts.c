/* Gives an ontology's classes their concepts, and turns its statements into facts. */
#include "agents/knowledge/compiler/ontology_parts.h"

#include "common/base/limits.h"
#include "common/base/text.h"

enum { STRENGTH_OF_A_STATEMENT = 85, MOST_ANCESTORS_ASKED = 8 };

typedef struct {
    ontology *from;
    knowledge_draft *draft;
    names taken; /* The concepts that a class has become. */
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

/* The sense that WordNet has below what the ontology has it below, or NONE. */
static uint32_t sense_by_ancestors(const translator *self, uint32_t id) {
    uint32_t word = draft_find_word(self->draft, name_of(self, id));
    uint32_t sense = NONE;
    for (unsigned asked = 0; word != NONE && sense == NONE && asked < MOST_ANCESTORS_ASKED;
         asked++) {
        id = resource_at(self, id)->parent;
        if (id == NONE)
            break;
        uint32_t class_word = draft_find_word(self->draft, name_of(self, id));
        sense = class_word == word ? NONE : draft_sense_below(self->draft, word, class_word);
    }
    return sense;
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

static void assign_classes(translator *self, bool by_ancestors) {
    for (uint32_t id = 0; id < self->from->resources.count; id++) {
        arena_reset(&self->draft->scratch);
        if (!resource_at(self, id)->is_class || resource_at(self, id)->is_blank)
            continue;
        uint32_t sense = by_ancestors ? sense_by_ancestors(self, id) : concept_for(self, id);
        if (sense != NONE)
            assign(self, id, sense);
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
    } else if (draft_senses(draft, word).count == 1 && !draft_is_synset(draft, own)) {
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
    if (!*name)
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

static void add_superclass(translator *self, uint32_t id, uint32_t parent) {
    const resource *above = resource_at(self, parent);
    if (above->property != NONE && above->filler != NONE && !above->may_be_none)
        add_property(self, id, above->property, above->filler, "");
    else if (above->property != NONE && above->value != NONE)
        add_property(self, id, above->property, NONE, names_text(&self->from->texts, above->value));
    else if (!above->is_blank && !resource_at(self, id)->is_blank)
        draft_add_fact(self->draft, concept_for(self, id), RELATION_IS_A, concept_for(self, parent),
                       FULL_STRENGTH);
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
    translator translating = {self, .draft = draft};
    assign_classes(&translating, true);
    assign_classes(&translating, false);
    vec_each (said, &self->statements) {
        arena_reset(&draft->scratch);
        translate(&translating, said);
    }
    names_free(&translating.taken);
    return draft_check_size(draft, err);
}
