/* Goals, and what else starts an agent off: `achieve`, `reacts` and `routine`. */
#include "common/logic/print.h"
#include "common/wire/sensations.h"
#include "scenario/reader.h"

bool read_agents_query(reader *self, const node *text, bool is_goal, rule *out) {
    const rule *outer = &self->within.variables;
    logic_fault fault;
    if (!read_query(self, text, outer->variable_names, outer->variable_count, out))
        return false;
    vec_push(is_goal ? &self->out->goals : &self->out->job_queries,
             (query_spec){text->text, *out, text});
    return rule_check_for_agent(out, &fault) || explain_fault(self, text, &fault);
}

/* It is given the scenario's rules that the query uses. Any other word must be taught to it. */
static bool read_wish(reader *self, const node *text, rule *query, Wits__Task *task,
                      Wits__Goal **out) {
    Wits__Goal *goal = *out = wire_new(self->memory, goal);
    if (!read_agents_query(self, text, true, query) ||
        !read_logic_text(self, text, (const char **)&goal->query))
        return false;
    bool *needed = arena_new(self->memory, self->out->rules.rules.count, sizeof *needed);
    for (literal *each = query->body; each < rule_end(query); each++) {
        bool is_given =
            literal_has_predicate(each) && theory_defines(&self->out->rules, each->predicate);
        if (is_given && !mark_rules_for_agent(self, each->predicate, needed))
            return node_fail(text, self->err,
                             "an agent cannot judge %s, as its rules count or speak of events; let "
                             "a law set an attribute that the agent can see",
                             symbols_predicate_name(&self->out->words, each->predicate));
        if (!is_given && !list_concepts(self, text, &(rule){.body = each, .body_count = 1}, task))
            return false;
    }
    goal->rules = rules_in_words(self, needed);
    return true;
}

bool read_goal(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    const node *text;
    rule query;
    if (!node_require(entry, kind->key, "QUERY", &text, self->err) ||
        !read_wish(self, text, &query, task, &task->achieve) ||
        !node_check_keys(entry, "a task", KEYS(kind->key), self->err))
        return false;
    task->title = arena_format(
        self->memory, "achieve %s",
        text_trimmed(self->memory, task->achieve->query, strlen(task->achieve->query)));
    return true;
}

static bool read_named_steps(reader *self, const node *entry, const char *title, Wits__Task *task) {
    const node *steps;
    vec_push(&self->out->tasks, (task_source){task, entry});
    if (!node_require(entry, "do", "[look]", &steps, self->err) || !read_steps(self, steps, task))
        return false;
    task->title = wire_text(title);
    return node_name(node_get(entry, "name"), (const char **)&task->title, self->err);
}

static bool read_reaction(reader *self, const node *entry, Wits__Reaction *out) {
    const node *when = node_get(entry, "when");
    rule query = self->within.variables;
    out->task = wire_new(self->memory, task);
    if (!keys_check(KEYS_OF_REACTION, entry, self->err) ||
        (when && !read_wish(self, when, &query, out->task, &out->when)) ||
        !read_told_sensations(self, node_get(entry, "feels"), &out->feels, &out->n_feels))
        return false;
    if (!when && out->n_feels == 0)
        return node_fail(entry, self->err,
                         "a reaction needs a cause; add `when: QUERY` or `feels: {STREAM: TOKEN}`");
    self->within.variables = query;
    buffer title = {0};
    buffer_format(&title, "react to %s", when ? out->when->query : "");
    if (!when)
        sensations_add_words(&title, out->feels, out->n_feels);
    bool read =
        read_named_steps(self, entry, arena_text(self->memory, buffer_text(&title)), out->task);
    vec_free(&title);
    return read;
}

bool read_reactions(reader *self, const node *list, Wits__Profile *profile) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        wire_append(self->memory, profile, reactions, wire_new(self->memory, reaction));
        begin_task_scope(self);
        if (!read_reaction(self, node_item(list, i), profile->reactions[i]))
            return false;
    }
    return true;
}

bool read_daily_routine(reader *self, const node *list, Wits__Profile *profile) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        const node *entry = node_item(list, i);
        const node *from;
        const node *until;
        Wits__Habit *habit = wire_new(self->memory, habit);
        wire_append(self->memory, profile, routine, habit);
        habit->task = wire_new(self->memory, task);
        begin_task_scope(self);
        if (!keys_check(KEYS_OF_HABIT, entry, self->err) ||
            !node_require(entry, "from", "\"22:00\"", &from, self->err) ||
            !node_require(entry, "until", "\"06:00\"", &until, self->err) ||
            !read_time_of_day(self, from, &habit->from_ms) ||
            !read_time_of_day(self, until, &habit->until_ms) ||
            !read_named_steps(self, entry,
                              arena_format(self->memory, "the routine from %s", from->text),
                              habit->task))
            return false;
    }
    return true;
}
