/* Types, objects, predicates and functions. A type becomes a predicate of one argument, and its
 * place in the hierarchy becomes an axiom. A function becomes a predicate with its value last. */
#include "analysis/pddl/reader.h"

/* `type` is NULL for a name that has none. */
typedef bool name_reader(pddl_reader *self, const pddl_node *name, const pddl_node *type);

enum { OBJECT_TYPE };

void pddl_scope_clear(pddl_scope *scope) {
    names_free(&scope->known);
    vec_free(&scope->meanings);
}

/* Returns what the name means, which is not `meaning` if it was declared otherwise before. */
static uint32_t declare(pddl_scope *scope, const char *name, uint32_t meaning) {
    uint32_t index = names_add(&scope->known, name);
    if (index == scope->meanings.count)
        vec_push(&scope->meanings, meaning);
    return scope->meanings.items[index];
}

bool pddl_look_up(pddl_reader *self, const pddl_scope *scope, const pddl_node *name,
                  uint32_t *out) {
    if (!name->word)
        return refuse(self, name, "expected %s %s here, not a list; check the brackets",
                      text_article(scope->kind), scope->kind);
    uint32_t index = names_find(&scope->known, name->word);
    if (index != NONE) {
        *out = scope->meanings.items[index];
        return true;
    }
    suggestion nearest = {name->word};
    vec_each (entry, &scope->known.entries)
        suggestion_consider(&nearest, entry->text);
    pddl_blame(&self->source, name, "unknown %s \"%s\"", scope->kind, name->word);
    suggestion_explain(&nearest, self->source.err, scope->remedy);
    return false;
}

static bool check_name(pddl_reader *self, const pddl_node *name, const char *kind) {
    return (name->word && !strchr("?:-", *name->word)) ||
           refuse(self, name, "expected the name of %s %s here; start it with a letter",
                  text_article(kind), kind);
}

static bool check_variable(pddl_reader *self, const pddl_node *name) {
    return (name->word && name->word[0] == '?' && name->word[1]) ||
           refuse(self, name, "expected a variable here; write it as ?name, and a type as - type");
}

/* Reads `a b - type c`. */
static bool read_typed_list(pddl_reader *self, pddl_node list, name_reader *read) {
    for (uint32_t first = 0, end = 0; first < list.count; first = end + 2) {
        for (end = first; end < list.count && !pddl_is(&list.items[end], "-");)
            end++;
        if (end + 1 == list.count)
            return refuse(self, &list.items[end], "this \"-\" has no type after it; add one");
        for (uint32_t i = first; i < end; i++)
            if (!read(self, &list.items[i], end < list.count ? &list.items[end + 1] : NULL))
                return false;
    }
    return true;
}

/* The space keeps these apart from the domain's own predicates. */
static uint32_t hidden_predicate(pddl_reader *self, const char *kind, const char *name,
                                 uint32_t arity) {
    char *whole = arena_format(&self->task->memory, "%s %s", kind, name);
    return symbols_predicate_named(&self->task->words, whole, arity);
}

static uint32_t declare_type(pddl_reader *self, const char *name) {
    uint32_t index = names_find(&self->types.known, name);
    return index != NONE ? self->types.meanings.items[index]
                         : declare(&self->types, name, hidden_predicate(self, "type", name, 1));
}

void pddl_declare_object_type(pddl_reader *self) {
    declare_type(self, "object");
}

static bool add_subtype(pddl_reader *self, const pddl_node *at, uint32_t narrow, uint32_t broad) {
    if (self->task->problem.axioms.count == MAX_RULES)
        return refuse(self, at, "types have more than %d links to others; use fewer", MAX_RULES);
    term thing = term_variable(0);
    literal body = pddl_literal(self, LITERAL_POSITIVE, narrow, &thing, 1);
    vec_push(&self->task->problem.axioms,
             (rule){pddl_literal(self, LITERAL_POSITIVE, broad, &thing, 1),
                    arena_copy(&self->task->memory, &body, sizeof body), 1, 1});
    return true;
}

/* The names in `(either a b)`, or the one name of any other type. */
static pddl_node members_of(const pddl_node *type) {
    if (type && type->count > 1 && text_equal(pddl_head(type), "either"))
        return pddl_rest(type, 1);
    return (pddl_node){.items = (pddl_node *)type, .count = type != NULL};
}

static bool read_subtype(pddl_reader *self, const pddl_node *name, const pddl_node *type) {
    if (!check_name(self, name, "type"))
        return false;
    uint32_t narrow = declare_type(self, name->word);
    pddl_node members = members_of(type);
    vec_each (broad, &members)
        if (!check_name(self, broad, "type") ||
            (!pddl_is(broad, "object") &&
             !add_subtype(self, name, narrow, declare_type(self, broad->word))))
            return false;
    return true;
}

bool pddl_read_types(pddl_reader *self, const pddl_node *section) {
    return read_typed_list(self, pddl_rest(section, 1), read_subtype);
}

/* The predicate that holds for whatever has this type. */
static bool read_type(pddl_reader *self, const pddl_node *type, uint32_t *out) {
    pddl_node members = members_of(type);
    *out = self->types.meanings.items[OBJECT_TYPE];
    if (members.count <= 1)
        return !members.items || pddl_look_up(self, &self->types, members.items, out);
    uint32_t *parts = arena_new(&self->task->memory, members.count, sizeof *parts);
    for (uint32_t i = 0; i < members.count; i++)
        if (!pddl_look_up(self, &self->types, &members.items[i], &parts[i]))
            return false;
    uint32_t known = names_count(&self->unions);
    uint32_t number = names_add_bytes(&self->unions, parts, members.count * sizeof *parts);
    *out = hidden_predicate(self, "either", arena_format(&self->task->memory, "%u", number), 1);
    for (uint32_t i = 0; number == known && i < members.count; i++)
        if (!add_subtype(self, type, parts[i], *out))
            return false;
    return true;
}

static bool read_object(pddl_reader *self, const pddl_node *name, const pddl_node *type) {
    if (!check_name(self, name, "object"))
        return false;
    facts *start = &self->task->problem.start;
    term object = declare(&self->objects, name->word, symbols_atom(&self->task->words, name->word));
    facts_add(start, self->types.meanings.items[OBJECT_TYPE], &object, 1);
    pddl_node members = members_of(type);
    vec_each (member, &members) {
        uint32_t predicate;
        if (!pddl_look_up(self, &self->types, member, &predicate))
            return false;
        facts_add(start, predicate, &object, 1);
    }
    return true;
}

bool pddl_read_objects(pddl_reader *self, const pddl_node *section) {
    return read_typed_list(self, pddl_rest(section, 1), read_object);
}

static bool count_argument(pddl_reader *self, const pddl_node *name, const pddl_node *type) {
    self->variable_count++;
    return check_variable(self, name) && read_type(self, type, &(uint32_t){0});
}

static bool read_signature(pddl_reader *self, pddl_scope *scope, const pddl_node *signature) {
    if (signature->count == 0)
        return refuse(self, signature, "expected a %s here; write it as (name ?argument ...)",
                      scope->kind);
    self->variable_count = 0;
    if (!check_name(self, signature->items, scope->kind) ||
        !read_typed_list(self, pddl_rest(signature, 1), count_argument))
        return false;
    const char *name = pddl_head(signature);
    bool has_value = scope == &self->functions;
    uint32_t arity = self->variable_count + has_value;
    if (arity > MAX_ARITY)
        return refuse(self, signature, "a %s may have at most %d arguments; split this one",
                      scope->kind, MAX_ARITY - has_value);
    uint32_t predicate = has_value ? hidden_predicate(self, "function", name, arity)
                                   : symbols_predicate_named(&self->task->words, name, arity);
    return declare(scope, name, predicate) == predicate ||
           refuse(self, signature, "there is another %s \"%s\"; rename one", scope->kind, name);
}

bool pddl_read_predicates(pddl_reader *self, const pddl_node *section) {
    for (uint32_t i = 1; i < section->count; i++)
        if (!read_signature(self, &self->predicates, &section->items[i]))
            return false;
    return true;
}

static bool read_function(pddl_reader *self, const pddl_node *signature, const pddl_node *type) {
    if (type && !pddl_is(type, "number"))
        return !pddl_blame_feature(self, type, "- TYPE");
    return read_signature(self, &self->functions, signature);
}

bool pddl_read_functions(pddl_reader *self, const pddl_node *section) {
    return read_typed_list(self, pddl_rest(section, 1), read_function);
}

static bool read_parameter(pddl_reader *self, const pddl_node *name, const pddl_node *type) {
    uint32_t predicate;
    if (!check_variable(self, name) || !read_type(self, type, &predicate))
        return false;
    term variable = term_variable(self->variable_count++);
    if (declare(&self->variables, name->word, variable) != variable)
        return refuse(self, name, "there is another parameter %s; rename one", name->word);
    vec_push(&self->conditions, pddl_literal(self, LITERAL_POSITIVE, predicate, &variable, 1));
    return true;
}

bool pddl_read_parameters(pddl_reader *self, const pddl_node *list) {
    if (list->word)
        return refuse(self, list, "expected a list of parameters here; put them in brackets");
    return read_typed_list(self, *list, read_parameter);
}
