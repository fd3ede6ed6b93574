/* Gathers the statements that matter. Predicates go by their local names, since each release of a
 * vocabulary has a namespace of its own. */
#include "agents/knowledge/compiler/ontology_parts.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_GATHERED = 20000000 };

/* OpenCyc's export with opaque ids has this name for prettyString. */
#define OPAQUE_PRETTY_STRING "Mx4rwLSVCpwpEbGdrcN5Y29ycA"

ontology *ontology_new(void) {
    return memory_new(1, sizeof(ontology));
}

void ontology_destroy(ontology *self) {
    names_free(&self->ids);
    names_free(&self->texts);
    vec_free(&self->resources);
    vec_free(&self->statements);
    arena_free(&self->scratch);
    free(self);
}

const char *ontology_local_name(const char *iri) {
    const char *name = iri + strlen(iri);
    while (name > iri && !strchr("/#:", name[-1]))
        name--;
    return name;
}

char *ontology_words(arena *scratch, const char *name) {
    char *parted = arena_take(scratch, 2 * strlen(name) + 1);
    char *end = parted;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (end > parted && isupper(*at) &&
            (islower(at[-1]) || (isupper(at[-1]) && islower(at[1]))))
            *end++ = ' ';
        *end++ = (char)*at;
    }
    *end = '\0';
    return text_folded(scratch, parted);
}

const known_property *ontology_property_named(arena *scratch, const char *name) {
    static const known_property properties[] = {
        {"at location", RELATION_FOUND_IN, false},
        {"found in", RELATION_FOUND_IN, false},
        {"located in", RELATION_FOUND_IN, false},
        {"location", RELATION_FOUND_IN, false},
        {"stored in", RELATION_FOUND_IN, false},
        {"contains", RELATION_FOUND_IN, true},
        {"on", RELATION_ON, false},
        {"on top of", RELATION_ON, false},
        {"under", RELATION_UNDER, false},
        {"near", RELATION_NEAR, false},
        {"next to", RELATION_NEAR, false},
        {"located near", RELATION_NEAR, false},
        {"part of", RELATION_PART_OF, false},
        {"part", RELATION_PART_OF, true},
        {"color", RELATION_COLOR, false},
        {"colour", RELATION_COLOR, false},
        {"used for", RELATION_USED_FOR, false},
    };
    static const char *const preambles[] = {"is ", "has ", "typically ", "typical "};
    name = ontology_words(scratch, name);
    for (size_t i = 0; i < COUNT_OF(preambles); i++)
        if (strncmp(name, preambles[i], strlen(preambles[i])) == 0)
            name += strlen(preambles[i]);
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (text_equal(name, properties[i].name))
            return &properties[i];
    return NULL;
}

static uint32_t resource_for(ontology *self, rdf_term term) {
    bool is_blank = term.form == RDF_BLANK;
    uint32_t id = names_add(&self->ids,
                            is_blank ? arena_format(&self->scratch, "_:%s", term.text) : term.text);
    if (id == self->resources.count)
        vec_push(&self->resources,
                 (resource){NONE, NONE, NONE, NONE, NONE, NONE, .is_blank = is_blank});
    return id;
}

static resource *resource_of(ontology *self, rdf_term term) {
    uint32_t id = resource_for(self, term);
    return &self->resources.items[id];
}

static void add_statement(ontology *self, statement_kind what, rdf_term subject, uint32_t object,
                          uint32_t property) {
    statement said = {what, resource_for(self, subject), object, property};
    vec_push(&self->statements, said);
}

#define IS_AMONG(name, ...) text_is_among(name, WORDS(__VA_ARGS__))

/* The first sentence, without markup, and no longer than a name. */
static uint32_t summarise(ontology *self, const char *comment) {
    char summary[MAX_NAME_BYTES + 1];
    size_t length = 0;
    for (const char *at = comment; *at && length < MAX_NAME_BYTES; at++) {
        if (at[0] == '.' && (!at[1] || at[1] == ' '))
            break;
        if (*at == '<' && strchr(at, '>'))
            at = strchr(at, '>');
        else
            summary[length++] = (char)(isspace((unsigned char)*at) ? ' ' : *at);
    }
    return names_add_bytes(&self->texts, summary, text_valid_length(summary, length));
}

/* A label that lost to a better one is still a synonym, unless it is Cyc's name for a formula. */
static void add_label(ontology *self, rdf_term subject, const char *predicate, rdf_term label) {
    bool is_cycs = strstr(predicate, "CycAnnotations") != NULL;
    uint8_t rank = is_cycs ? 1 : label.language ? 3 : 2;
    uint32_t text = names_add(&self->texts, label.text);
    resource *labelled = resource_of(self, subject);
    if (rank > labelled->label_rank) {
        labelled->label = text;
        labelled->label_rank = rank;
    }
    if (!is_cycs)
        add_statement(self, STATED_SYNONYM, subject, text, NONE);
}

static void add_literal(ontology *self, rdf_term subject, const char *predicate, rdf_term value) {
    const char *name = ontology_local_name(predicate);
    if (value.language && strcasecmp(value.language, "en") != 0 &&
        strncasecmp(value.language, "en-", strlen("en-")) != 0)
        return;
    if (IS_AMONG(name, "comment", "definition")) {
        resource_of(self, subject)->comment = summarise(self, value.text);
        return;
    }
    if (strlen(value.text) > MAX_NAME_BYTES)
        return;
    if (IS_AMONG(name, "label", "prefLabel"))
        add_label(self, subject, predicate, value);
    else if (IS_AMONG(name, "prettyString", OPAQUE_PRETTY_STRING, "altLabel", "hasExactSynonym"))
        add_statement(self, STATED_SYNONYM, subject, names_add(&self->texts, value.text), NONE);
    else if (strstr(name, "ardinality") && strtod(value.text, NULL) == 0)
        resource_of(self, subject)->may_be_none = true;
    else if (text_equal(name, "hasValue"))
        resource_of(self, subject)->value = names_add(&self->texts, value.text);
    else if (ontology_property_named(&self->scratch, name))
        add_statement(self, STATED_VALUE, subject, names_add(&self->texts, value.text),
                      resource_for(self, (rdf_term){RDF_IRI, predicate, NULL}));
}

static void add_subclass(ontology *self, rdf_term subject, rdf_term object) {
    uint32_t parent = resource_for(self, object);
    add_statement(self, STATED_SUBCLASS, subject, parent, NONE);
    self->resources.items[parent].is_class = true;
    resource_of(self, subject)->is_class = true;
}

static void add_link(ontology *self, rdf_term subject, const char *predicate, rdf_term object) {
    const char *name = ontology_local_name(predicate);
    if (text_equal(name, "type")) {
        if (IS_AMONG(ontology_local_name(object.text), "Class", "Concept"))
            resource_of(self, subject)->is_class = true;
    } else if (strstr(object.text, "www.w3.org/")) {
        /* Being below owl:Thing says only that it is a class. */
        if (text_equal(name, "subClassOf"))
            resource_of(self, subject)->is_class = true;
    } else if (IS_AMONG(name, "subClassOf", "broader")) {
        add_subclass(self, subject, object);
    } else if (IS_AMONG(name, "equivalentClass", "sameAs")) {
        add_statement(self, STATED_EQUIVALENT, subject, resource_for(self, object), NONE);
    } else if (text_equal(name, "onProperty")) {
        uint32_t property = resource_for(self, object);
        resource_of(self, subject)->property = property;
    } else if (IS_AMONG(name, "someValuesFrom", "allValuesFrom", "hasValue", "onClass")) {
        uint32_t filler = resource_for(self, object);
        resource_of(self, subject)->filler = filler;
    } else if (ontology_property_named(&self->scratch, name)) {
        uint32_t property = resource_for(self, (rdf_term){RDF_IRI, predicate, NULL});
        add_statement(self, STATED_PROPERTY, subject, resource_for(self, object), property);
    }
}

bool ontology_add(ontology *self, rdf_term subject, const char *predicate, rdf_term object,
                  error *err) {
    arena_reset(&self->scratch);
    if (object.form == RDF_LITERAL)
        add_literal(self, subject, predicate, object);
    else
        add_link(self, subject, predicate, object);
    return self->resources.count + self->statements.count <= MAX_GATHERED ||
           fail(err, "an ontology has at most %d ids and useful statements; import a part of it",
                MAX_GATHERED);
}
