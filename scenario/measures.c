/* `measures`: what each one counts, and which entries of the log it picks. */
#include "scenario/measures.h"

#include "common/logic/parse.h"
#include "common/wire/fields.h"
#include "scenario/events.h"
#include "scenario/reader.h"

#define COMMON_KEYS "agent", "from", "until", "per agent"
#define NAME_FIELDS "place", "object", "other", "teacher", "partner"
#define WORD_FIELDS \
    "type", "verb", "reason", "state", "act", "topic", "cause", "task", "title", "concept", \
        "role", "status", "law"

/* Changes of belief that `wits log` shows as `note`, by their names in notes.proto. */
static const char *const *const note_kinds = WORDS("hearsay", "affordance", "faded", "remark");

/* By kind. */
static const char *const subject_keys[] = {"count",   "agents",    "first", "last", "walked",
                                           "feeling", "solutions", "sum",   "mean", "min",
                                           "max",     "reported",  NULL};

static bool is_defined_action(const reader *self, const char *kind) {
    uint32_t verb = names_find(&self->out->verbs, kind);
    return verb != NONE && verb >= built_in_verb_count;
}

static const char *const *fields_of(const reader *self, const char *kind) {
    static const char *const none[] = {NULL};
    if (!is_defined_action(self, kind) && text_is_among(kind, note_kinds))
        return none;
    return (event_kind_find(kind) && !is_defined_action(self, kind) ? event_kind_find(kind)
                                                                    : &defined_action.event)
        ->filters;
}

static bool read_entry_kind(reader *self, const node *word, const char **out) {
    suggestion hint = {.typed = ""};
    if (!node_folded(self->memory, word, &hint.typed, self->err))
        return false;
    const char *joined = text_joined(self->memory, hint.typed);
    *out = event_kind_find(joined) ? joined : hint.typed;
    /* An outside world may have events of its own. */
    if (event_kind_find(joined) || is_defined_action(self, *out) ||
        text_is_among(*out, note_kinds) || self->out->outside_world.command)
        return true;
    for (size_t i = 0; event_kind_at(i); i++)
        suggestion_consider(&hint, event_kind_at(i)->name);
    for (uint32_t verb = built_in_verb_count; verb < names_count(&self->out->verbs); verb++)
        suggestion_consider(&hint, names_text(&self->out->verbs, verb));
    for (const char *const *kind = note_kinds; *kind; kind++)
        suggestion_consider(&hint, *kind);
    node_explain(word, self->err, "nothing of the kind \"%s\" can happen", hint.typed);
    suggestion_explain(&hint, self->err,
                       "name a kind that `wits log --json` shows, such as done, learn or take");
    return false;
}

static bool check_not_empty(reader *self, const node *list) {
    return node_item_count(list) > 0 ||
           node_fail(list, self->err, "nothing matches an empty list; put something in it");
}

static bool read_entry_kinds(reader *self, const node *kinds, measure_spec *out) {
    out->entry_kinds = arena_new(self->memory, node_item_count(kinds) + 1, sizeof(char *));
    for (size_t i = 0; i < node_item_count(kinds); i++)
        if (!read_entry_kind(self, node_item(kinds, i), &out->entry_kinds[i]))
            return false;
    return check_not_empty(self, kinds);
}

static bool read_names(reader *self, const node *list, unsigned kinds, measure_filter *out) {
    out->count = node_item_count(list);
    out->entities = arena_new(self->memory, out->count, sizeof *out->entities);
    out->words = arena_new(self->memory, out->count + 1, sizeof *out->words);
    for (size_t i = 0; i < out->count; i++)
        if (!node_name(node_item(list, i), &out->words[i], self->err) ||
            (!scenario_may_make(self->out, out->words[i]) &&
             !reader_resolve(self, node_item(list, i), kinds, &out->entities[i])))
            return false;
    return !list || check_not_empty(self, list);
}

bool measure_filter_picks(const measure_filter *self, const scenario_spec *scenario,
                          const char *name, const char *entry) {
    if (self->count == 0)
        return true;
    entity which = scenario_find(scenario, name);
    for (size_t i = 0; i < self->count; i++) {
        const named_entities *named = &self->entities[i];
        if (text_equal(name, self->words[i]) || (entry && text_equal(entry, self->words[i])) ||
            (which.kind == NOWHERE ? !entry && text_is_copy_name(name, self->words[i])
                                   : which.kind == named->first.kind &&
                                         which.index - named->first.index < named->count))
            return true;
    }
    return false;
}

static const char *const *words_of_enum(arena *memory, const ProtobufCEnumDescriptor *type,
                                        unsigned skipped) {
    const char **words = arena_new(memory, type->n_values + 1, sizeof *words);
    for (unsigned i = skipped; i < type->n_values; i++)
        words[i - skipped] = field_enum_words(memory, type, type->values[i].value);
    return words;
}

static const char *const *names_of_laws(reader *self) {
    const char **words = arena_new(self->memory, self->out->laws.count + 1, sizeof *words);
    for (size_t i = 0; i < self->out->laws.count; i++)
        words[i] = text_folded(self->memory, self->out->laws.items[i].name);
    return words;
}

/* NULL if the field can hold anything. */
static const char *const *choices_for(reader *self, const char *field) {
    arena *memory = self->memory;
    static const char *const roles[] = {"instructor", "learner", NULL};
    static const char *const statuses[] = {"0", "1", NULL};
    if (text_equal(field, "act"))
        return words_of_enum(memory, &wits__act__descriptor, 0);
    if (text_equal(field, "cause"))
        return words_of_enum(memory, &wits__bounce_cause__descriptor, 1);
    if (text_equal(field, "role"))
        return roles;
    if (text_equal(field, "law") && !self->out->outside_world.command)
        return names_of_laws(self);
    return text_equal(field, "status") ? statuses : NULL;
}

static bool read_word(reader *self, const char *field, const node *word, const char **out) {
    const char *const *choices = choices_for(self, field);
    if (choices && !node_choice(word, choices, &(unsigned){0}, self->err))
        return false;
    if (!text_equal(field, "task"))
        return node_folded(self->memory, word, out, self->err);
    uint32_t number = 0;
    if (!node_count32(word, 1, UINT32_MAX, &number, self->err)) {
        error_append(self->err, "; to pick a task by its name, write `title`");
        return false;
    }
    *out = arena_format(self->memory, "%u", number);
    return true;
}

static bool read_filter(reader *self, const node *values, measure_filter *out) {
    if (text_equal(out->field, "place"))
        return read_names(self, values, KIND_BIT(A_PLACE), out);
    if (text_is_among(out->field, WORDS("teacher", "partner")))
        return read_names(self, values, KIND_BIT(AN_AGENT), out);
    if (text_is_among(out->field, WORDS(NAME_FIELDS)))
        return read_names(self, values, ANY_KIND, out);
    out->count = node_item_count(values);
    out->words = arena_new(self->memory, out->count + 1, sizeof *out->words);
    for (size_t i = 0; i < out->count; i++)
        if (!read_word(self, out->field, node_item(values, i), &out->words[i]))
            return false;
    return check_not_empty(self, values);
}

/* A field that the kind lacks would make the measure 0 without a word. */
static bool check_field(reader *self, const measure_spec *measure, const measure_filter *filter) {
    for (const char *const *kind = measure->entry_kinds; *kind; kind++) {
        const char *const *fields = fields_of(self, *kind);
        if (text_is_among(filter->field, fields))
            continue;
        node_explain(filter->source, self->err, "\"%s\" has no `%s`; pick it by agent", *kind,
                     filter->field);
        for (; *fields; fields++)
            error_append(self->err, "%s%s", fields[1] ? ", " : " or ", *fields);
        return false;
    }
    return true;
}

static bool read_filters(reader *self, const node *entry, measure_spec *out) {
    const char *const *fields = WORDS(NAME_FIELDS, WORD_FIELDS);
    for (; *fields; fields++) {
        measure_filter filter = {*fields, .source = node_get(entry, *fields)};
        if (!filter.source)
            continue;
        if (!check_field(self, out, &filter) || !read_filter(self, filter.source, &filter))
            return false;
        arena_append(self->memory, out->filters, out->filter_count, filter);
    }
    return true;
}

static bool check_only(reader *self, const node *entry, const char *const *allowed) {
    for (size_t i = 0; i < entry->count; i++) {
        const char *key = text_folded(self->memory, entry->keys[i]->text);
        if (!text_is_among(key, allowed) && !node_is_empty(entry->values[i]))
            return node_fail(entry->keys[i], self->err, "`%s` does not go with `%s`; remove it",
                             key, allowed[0]);
    }
    return true;
}

static bool read_measured_query(reader *self, const node *text, measure_spec *out) {
    out->query = (query_spec){text->text, .source = text};
    return read_query(self, text, NULL, 0, &out->query.query) &&
           check_predicates(self, text, &out->query.query, true);
}

static bool read_statistic(reader *self, const node *entry, const node *name, measure_spec *out) {
    const node *where;
    if (!check_only(self, entry, KEYS(subject_keys[out->kind], "where")) ||
        !node_require(entry, "where", "\"age(_A, N)\"", &where, self->err) ||
        !read_measured_query(self, where, out))
        return false;
    const rule *query = &out->query.query;
    uint32_t variable = query_variable(query, name->text);
    /* Two agents of one age both count, so the variables without names are told apart too. */
    literal *head = &out->query.query.head;
    *head = (literal){.predicate = NONE};
    out->column = NONE;
    for (uint32_t i = 0; i < query->variable_count; i++) {
        out->column = i == variable && !text_equal(name->text, "_") ? head->count : out->column;
        if (strncmp(query->variable_names[i], LOCAL_MARK, strlen(LOCAL_MARK)) != 0)
            arena_append(self->memory, head->args, head->count, term_variable(i));
    }
    return out->column != NONE ||
           node_fail(name, self->err,
                     "`where` has no variable \"%.80s\"; write one of its variables here",
                     name->text);
}

static bool read_reported(reader *self, const node *entry, const node *name, measure_spec *out) {
    unsigned how = 0;
    bool read = check_only(self, entry, KEYS("reported", "as", "agent")) &&
                node_folded(self->memory, name, &out->reported, self->err) &&
                node_choice(node_get(entry, "as"), KEYS("mean", "sum"), &how, self->err);
    out->adds_reports = how != 0;
    return read;
}

static bool check_has_no_query_keys(reader *self, const node *entry) {
    for (const char *const *key = KEYS("where", "as"); *key; key++)
        if (node_get(entry, *key))
            return node_fail(node_get(entry, *key), self->err, "`%s` goes only with %s; remove it",
                             *key, **key == 'w' ? "sum, mean, min or max" : "`reported`");
    return true;
}

static bool read_subject(reader *self, const node *entry, const node *subject, measure_spec *out) {
    switch (out->kind) {
    case MEASURE_WALKED: {
        bool is_everyone = text_equal(text_folded(self->memory, subject->text), "all") &&
                           names_find(&self->out->names, subject->text) == NONE;
        return check_only(self, entry, KEYS("walked", "from", "until", "per agent")) &&
               (is_everyone || read_names(self, subject, KIND_BIT(AN_AGENT), &out->agents));
    }
    case MEASURE_FEELING:
        return check_only(self, entry, KEYS("feeling", COMMON_KEYS)) &&
               read_told_sensations(self, subject, &out->sensations, &out->sensation_count) &&
               (out->sensation_count > 0 ||
                node_fail(subject, self->err, "this names no sensation; write {STREAM: TOKEN}"));
    case MEASURE_SOLUTIONS:
        return check_only(self, entry, KEYS("solutions")) &&
               read_measured_query(self, subject, out);
    case MEASURE_SUM:
    case MEASURE_MEAN:
    case MEASURE_MIN:
    case MEASURE_MAX:
        return read_statistic(self, entry, subject, out);
    case MEASURE_REPORTED:
        return read_reported(self, entry, subject, out);
    default:
        if (out->per_agent && out->kind >= MEASURE_FIRST)
            return node_fail(node_get(entry, "per agent"), self->err,
                             "a tick cannot be shared out among agents; remove `per agent`");
        return check_has_no_query_keys(self, entry) && read_entry_kinds(self, subject, out) &&
               read_filters(self, entry, out);
    }
}

static bool find_subject(reader *self, const node *entry, measure_spec *out, const node **subject) {
    const char *const *keys = subject_keys;
    *subject = NULL;
    for (measure_kind kind = MEASURE_COUNT; keys[kind]; kind++) {
        const node *value = node_get(entry, keys[kind]);
        if (value && *subject)
            return node_fail(value, self->err, "a measure has `%s` or `%s`, not both; %s",
                             keys[out->kind], keys[kind],
                             kind == MEASURE_AGENTS || out->kind == MEASURE_AGENTS
                                 ? "to pick agents, write `agent`"
                                 : "write two measures");
        if (value) {
            *subject = value;
            out->kind = kind;
        }
    }
    return *subject ||
           node_fail(entry, self->err,
                     "this does not say what to measure; add one of count, agents, "
                     "first, last, walked, feeling, solutions, sum, mean, min, max or reported");
}

static bool read_measure(reader *self, const node *entry, measure_spec *out) {
    if (entry->kind != NODE_MAP)
        return read_entry_kinds(self, entry, out);
    const node *subject;
    /* It comes first, as YAML cuts a query at its commas and takes the pieces for keys. */
    const node *query = node_get(entry, node_get(entry, "where") ? "where" : "solutions");
    if (query && entry->count > 1 && !read_query(self, query, NULL, 0, &(rule){0}))
        return false;
    return keys_check(KEYS_OF_MEASURE, entry, self->err) &&
           find_subject(self, entry, out, &subject) &&
           read_names(self, node_get(entry, "agent"), KIND_BIT(AN_AGENT), &out->agents) &&
           read_moment(self, node_get(entry, "from"), 0, &out->from) &&
           read_moment(self, node_get(entry, "until"), out->from, &out->until) &&
           node_bool(node_get(entry, "per agent"), &out->per_agent, self->err) &&
           read_subject(self, entry, subject, out);
}

static bool read_measure_name(reader *self, const node *key, const char **out) {
    if (!node_name(key, out, self->err))
        return false;
    if (text_is_among(text_folded(self->memory, *out),
                      WORDS("tick", "ticks", "seed", "digest", "ending", "expectations met", "run",
                            "command")))
        return node_fail(key, self->err,
                         "the tables of results have a column \"%s\" already; choose another name",
                         *out);
    return self->out->measures.count < MAX_MEASURES ||
           node_fail(key, self->err, "a scenario has at most %d measures; remove some",
                     MAX_MEASURES);
}

bool read_measures(reader *self, const node *measures) {
    if (!node_check_map(measures, "measures by name, as in `tasks done: {count: done}`", self->err))
        return false;
    for (size_t i = 0; measures && i < measures->count; i++) {
        const node *entry = measures->values[i];
        measure_spec measure = {.until = MAX_TICKS};
        if (node_is_empty(entry) && *entry->text)
            continue; /* `~` takes a measure away. */
        if (node_is_empty(entry))
            return node_fail(measures->keys[i], self->err,
                             "this does not say what to measure; write, say, {count: done}");
        if (!read_measure_name(self, measures->keys[i], &measure.name) ||
            !read_measure(self, entry, &measure))
            return false;
        vec_push(&self->out->measures, measure);
    }
    return true;
}
