/* Theories, and the task of teaching from one. */
#include "common/base/limits.h"
#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

/* A lesson is one message, and the example needs room in it too. */
#define MAX_THEORY_WIRE_BYTES (MAX_MESSAGE_BYTES / 4 * 3)

/* A theory may define the facts of time and of doors for itself, but none of these. */
static bool is_of_things(const reader *self, uint32_t predicate) {
    const char *name = symbols_predicate_name(&self->out->words, predicate);
    uint32_t arity = symbols_arity(&self->out->words, predicate);
    return scene_has_predicate(name, arity) ||
           (arity == 2 && names_find(&self->out->attributes, name) != NONE);
}

/* So that a learner who finds one absent knows that it is a fact that is missing, and not a rule.
 */
static void declare_attributes(reader *self, theory *rules, const rule *user) {
    for (uint32_t i = 0; i < user->body_count; i++) {
        uint32_t predicate = user->body[i].predicate;
        bool is_attribute =
            literal_has_predicate(&user->body[i]) && is_perceivable(self, predicate) &&
            !scene_has_predicate(symbols_predicate_name(&self->out->words, predicate),
                                 user->body[i].count);
        if (is_attribute && !theory_defines(rules, predicate))
            id_list_add(&rules->operational, predicate);
    }
}

static bool read_rules_of_theory(reader *self, const node *text, theory *rules) {
    symbols *words = &self->out->words;
    const char *source = "";
    logic_fault fault;
    if (!read_logic_text(self, text, &source))
        return false;
    if (!theory_parse(rules, NULL, words, source, &fault) || !theory_check(rules, words, &fault))
        return explain_fault(self, text, &fault);
    if (rules->goals.count > 0)
        return explain_fault(
            self, text,
            &(logic_fault){
                FAULT_SYNTAX, 1, 1,
                .cause = {"a theory holds no goal; give it as a task, `teach: concept(example)`"}});
    vec_each (each, &rules->rules) {
        if (!tidy_rule(self, text, each, 0))
            return false;
        declare_attributes(self, rules, each);
        if (rule_is_assertion(each) && is_of_things(self, each->head.predicate))
            return explain_fault(
                self, text,
                &(logic_fault){
                    FAULT_SYNTAX, each->line, each->column,
                    .cause = {
                        "a learner must perceive this for itself; remove it from the theory"}});
    }
    return true;
}

bool read_theory(reader *self, const node *entry, const Wits__OwnTheory *before,
                 Wits__OwnTheory **out) {
    if (!entry)
        return true;
    Wits__OwnTheory *own = *out = wire_new(self->memory, own_theory);
    own->name = before ? before->name : wire_text("");
    own->version = before ? before->version + 1 : 1;
    const node *text;
    if (!keys_check(before ? KEYS_OF_REVISION : KEYS_OF_THEORY, entry, self->err) ||
        !node_require(entry, "rules", "TEXT", &text, self->err) ||
        !node_name(node_get(entry, "name"), (const char **)&own->name, self->err) ||
        !node_count32(node_get(entry, "version"), 1, INT32_MAX, &own->version, self->err))
        return false;
    if (node_get(entry, "file"))
        return node_fail(node_get(entry, "file"), self->err,
                         "a theory has either one `file` or `rules`; remove one");
    theory rules = {0};
    bool read = read_rules_of_theory(self, text, &rules);
    if (read)
        own->theory = theory_to_wire(self->memory, &self->out->words, &rules, NULL);
    theory_free(&rules);
    return read &&
           (wits__theory__get_packed_size(own->theory) <= MAX_THEORY_WIRE_BYTES ||
            node_fail(
                entry, self->err,
                "this theory takes more than %zu KiB as a message; share it among instructors",
                MAX_THEORY_WIRE_BYTES / KIB));
}

bool list_concepts(reader *self, const node *source, const rule *query, Wits__Task *task) {
    for (uint32_t i = 0; !self->trusts_predicates && i < query->body_count; i++) {
        const literal *condition = &query->body[i];
        if (!literal_has_predicate(condition) || (task->kind_case == WITS__TASK__KIND_TEACH
                                                      ? is_of_things
                                                      : is_perceivable)(self, condition->predicate))
            continue;
        Wits__Predicate *needed = wire_new(self->memory, predicate);
        needed->name = wire_text(symbols_predicate_name(&self->out->words, condition->predicate));
        needed->arity = condition->count;
        wire_append(self->memory, task, concepts, needed);
        if (condition->kind == LITERAL_NEGATIVE)
            return node_fail(
                source, self->err,
                "no object has the attribute %s, and as a learned concept it cannot be negated: "
                "its rules may not be all that there are; teach the opposite as a concept of its "
                "own",
                needed->name);
    }
    return true;
}

/* Where the first thing or place that the goal names starts out. */
static bool find_example(reader *self, const node *source, const literal *goal,
                         Wits__Teaching *lesson) {
    const scenario_spec *out = self->out;
    entity found = {NOWHERE, NONE};
    for (uint32_t i = 0; i < goal->count && found.kind == NOWHERE; i++)
        found = scenario_find(out, symbols_text(&out->words, goal->args[i]));
    if (found.kind == NOWHERE) {
        node name = *source;
        name.text = goal->count > 0 ? symbols_text(&out->words, goal->args[0]) : "";
        if (*name.text)
            return resolve_one(self, &name, KIND_BIT(A_PLACE) | KIND_BIT(AN_OBJECT), &found);
        return node_fail(
            source, self->err,
            "a lesson needs something to look at; name an object, as in concept(example)");
    }
    bool is_drawn = false;
    while (found.kind > A_PLACE) {
        const location *start = found.kind == AN_AGENT ? &out->agents.items[found.index].start
                                                       : &out->objects.items[found.index].start;
        is_drawn |= start->choices > 1;
        found = start->parent;
    }
    if (found.kind == NOWHERE || is_drawn)
        return node_fail(source, self->err,
                         "this example has no one place at the start; say where it is, with `in`");
    lesson->place = wire_text(scenario_name_of(out, found));
    return true;
}

static bool read_learners(reader *self, const node *list, Wits__Teaching *lesson) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        named_entities found;
        if (!reader_resolve(self, node_item(list, i), KIND_BIT(AN_AGENT), &found))
            return false;
        for (uint32_t k = 0; k < found.count; k++)
            wire_append(self->memory, lesson, learners,
                        wire_text(self->out->agents.items[found.first.index + k].name));
    }
    return true;
}

bool read_teaching(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    Wits__Teaching *lesson = task->teach = wire_new(self->memory, teaching);
    const node *text;
    const node *place = node_get(entry, "in");
    const node *learners;
    rule goal;
    bool brief = false;
    if (!node_require(entry, kind->key, "concept(example)", &text, self->err) ||
        !read_query(self, text, NULL, 0, &goal) || !keys_check(KEYS_OF_LESSON, entry, self->err) ||
        !node_require(entry, "to", "AGENT", &learners, self->err) ||
        !read_learners(self, learners, lesson) ||
        !node_bool(node_get(entry, "brief"), &brief, self->err))
        return false;
    if (goal.body_count != 1 || goal.body->kind != LITERAL_POSITIVE || goal.variable_count > 0 ||
        is_of_things(self, goal.body->predicate))
        return node_fail(text, self->err,
                         "a lesson is on one concept and one example; write concept(example), with "
                         "no variable and no attribute");
    lesson->brief = brief;
    lesson->goal = literal_to_wire(self->memory, &self->out->words, goal.body);
    lesson->place = wire_text(place ? place->text : "");
    task->title = arena_format(self->memory, "teach %s",
                               literal_text(self->memory, &self->out->words, goal.body));
    return list_concepts(self, text, &goal, task) &&
           (!self->is_worldless || node_require(entry, "in", "PLACE", &place, self->err)) &&
           (place ? resolve_one(self, place, KIND_BIT(A_PLACE), &(entity){0})
                  : find_example(self, text, goal.body, lesson));
}
