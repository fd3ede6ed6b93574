#include "analysis/pddl/reader.h"
#include "common/base/files.h"
#include "common/base/limits.h"

#define MAX_PDDL_BYTES (16 * MIB)

typedef struct {
    const char *key;
    bool (*read)(pddl_reader *self, const pddl_node *section);
    bool is_required;
} section_kind;

static bool read_domain_name(pddl_reader *self, const pddl_node *section) {
    if (section->count != 2 || !section->items[1].word)
        return refuse(self, section, "expected one name here; write (:domain %s)",
                      self->domain_name);
    return pddl_is(&section->items[1], self->domain_name) ||
           refuse(
               self, section,
               "this problem is for the domain \"%s\", and the domain's file defines \"%s\"; give "
               "the right file, or correct the name",
               section->items[1].word, self->domain_name);
}

static bool read_metric(pddl_reader *self, const pddl_node *section) {
    self->has_metric = section->count == 3 && pddl_is(&section->items[1], "minimize") &&
                       text_equal(pddl_head(&section->items[2]), "total-cost");
    return self->has_metric || refuse(self, section,
                                      "the only metric that Wits supports is (:metric minimize "
                                      "(total-cost)); use that, or leave it out");
}

/* They are read in this order, wherever they stand in the file. */
static const section_kind domain_sections[] = {{":requirements", pddl_read_requirements},
                                               {":types", pddl_read_types},
                                               {":constants", pddl_read_objects},
                                               {":predicates", pddl_read_predicates},
                                               {":functions", pddl_read_functions},
                                               {":action", pddl_read_action},
                                               {0}};
static const section_kind problem_sections[] = {{":domain", read_domain_name},
                                                {":requirements", pddl_read_requirements},
                                                {":objects", pddl_read_objects},
                                                {":init", pddl_read_init},
                                                {":goal", pddl_read_goal, true},
                                                {":metric", read_metric},
                                                {0}};

static bool check_sections(pddl_reader *self, const pddl_node *sections,
                           const section_kind *kinds) {
    const char *keys[MAX(COUNT_OF(domain_sections), COUNT_OF(problem_sections))] = {0};
    for (size_t i = 0; kinds[i].key; i++)
        keys[i] = kinds[i].key;
    vec_each (section, sections) {
        if (section->word)
            return refuse(self, section,
                          "\"%s\" is in no section; put \";\" before a comment, or check the "
                          "brackets before it",
                          section->word);
        if (text_is_among(pddl_head(section), keys))
            continue;
        pddl_blame_keyword(self, section, pddl_head(section), keys,
                           "remove it, or check the brackets before it");
        return false;
    }
    return true;
}

static bool read_sections(pddl_reader *self, const pddl_node *sections, const section_kind *kinds) {
    for (const section_kind *kind = kinds; kind->key; kind++) {
        bool is_missing = kind->is_required;
        vec_each (section, sections) {
            if (!text_equal(pddl_head(section), kind->key))
                continue;
            if (!kind->read(self, section))
                return false;
            is_missing = false;
        }
        if (is_missing)
            return refuse(self, sections, "this has no %s; add (%s ...)", kind->key, kind->key);
    }
    return true;
}

static bool read_definition(pddl_reader *self, const pddl_node *file, const char *what,
                            const section_kind *kinds) {
    const pddl_node *whole = file->count > 0 ? file->items : file;
    const pddl_node *title = whole->count > 1 ? &whole->items[1] : NULL;
    if (!title || !pddl_is(whole->items, "define") || title->count != 2 || !title->items[1].word)
        return refuse(self, whole, "this is not a PDDL %s; start it with (define (%s NAME)", what,
                      what);
    if (!pddl_is(title->items, what))
        return refuse(self, title,
                      "expected (%s NAME) here; give the domain's file first, and then "
                      "the problem's",
                      what);
    if (file->count > 1)
        return refuse(self, &file->items[1],
                      "this comes after the end of the %s; remove it, or the "
                      "\")\" that comes too early",
                      what);
    if (!self->domain_name)
        self->domain_name = arena_text(&self->task->memory, title->items[1].word);
    pddl_node sections = pddl_rest(whole, 2);
    return check_sections(self, &sections, kinds) && read_sections(self, &sections, kinds);
}

static bool read_file(pddl_reader *self, const char *path, const char *what,
                      const section_kind *kinds) {
    buffer text = {0};
    arena memory = {0};
    pddl_node file;
    self->source.path = path;
    bool well = file_read_text(path, MAX_PDDL_BYTES, &text, self->source.err) &&
                pddl_parse(&self->source, buffer_text(&text), &memory, &file) &&
                read_definition(self, &file, what, kinds);
    arena_free(&memory);
    vec_free(&text);
    return well;
}

static void free_reader(pddl_reader *self) {
    pddl_scope_clear(&self->types);
    pddl_scope_clear(&self->objects);
    pddl_scope_clear(&self->predicates);
    pddl_scope_clear(&self->functions);
    pddl_scope_clear(&self->variables);
    names_free(&self->actions);
    names_free(&self->unions);
    facts_free(&self->valued);
    vec_free(&self->conditions);
}

bool pddl_read(pddl_task *self, const char *domain_path, const char *problem_path, error *err) {
    *self = (pddl_task){.problem = {&self->words}};
    symbols_init(&self->words);
    pddl_reader reader = {
        self,
        {.err = err},
        .types = {"type", "declare it under :types"},
        .objects = {"object", "declare it under the problem's :objects or the domain's :constants"},
        .predicates = {"predicate", "declare it under :predicates"},
        .functions = {"function", "declare it under :functions"},
        .variables = {"variable", "only an action's :parameters can be used"},
    };
    pddl_declare_object_type(&reader);
    bool well = read_file(&reader, domain_path, "domain", domain_sections) &&
                read_file(&reader, problem_path, "problem", problem_sections);
    vec_each (schema, &self->problem.schemas)
        if (!reader.has_metric)
            schema->cost = pddl_number(&reader, 1);
    free_reader(&reader);
    return well;
}

void pddl_free(pddl_task *self) {
    vec_each (schema, &self->problem.schemas) {
        vec_free(&schema->adds);
        vec_free(&schema->deletes);
    }
    vec_free(&self->problem.schemas);
    vec_free(&self->problem.axioms);
    vec_free(&self->problem.goal);
    facts_free(&self->problem.start);
    vec_free(&self->parameter_counts);
    symbols_free(&self->words);
    arena_free(&self->memory);
}

static void print_list(buffer *out, const pddl_task *self, const char *head, const term *args,
                       uint32_t count) {
    buffer_format(out, "(%s", head);
    for (uint32_t i = 0; i < count; i++)
        buffer_format(out, " %s", symbols_text(&self->words, args[i]));
    buffer_add_text(out, ")");
}

void pddl_print_step(buffer *out, const pddl_task *self, const plan_step *step) {
    print_list(out, self, self->problem.schemas.items[step->schema].name, step->values,
               self->parameter_counts.items[step->schema]);
}

void pddl_print_fact(buffer *out, const pddl_task *self, const literal *fact) {
    print_list(out, self, symbols_predicate_name(&self->words, fact->predicate), fact->args,
               fact->count);
}
