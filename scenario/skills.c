/* The scenario's actions as agents know them. What an agent could not judge, such as a count or an
 * effect that chance decides, is left out. */
#include "common/logic/parse.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "scenario/reader.h"

/* Of the copies that one effect makes. */
enum { MOST_COPIES_KNOWN = 4 };

bool mark_rules_for_agent(reader *self, uint32_t predicate, bool *marked) {
    const theory *all = &self->out->rules;
    dependencies graph;
    dependencies_init(&graph, all, &self->out->words);
    bool *needed = memory_new(all->rules.count, sizeof *needed);
    dependencies_mark_rules(&graph, all, predicate, needed);
    bool can_judge = true;
    for (size_t i = 0; i < all->rules.count; i++) {
        const rule *helper = &all->rules.items[i];
        for (const literal *each = helper->body; needed[i] && each < rule_end(helper); each++)
            can_judge &= literal_has_predicate(each) ? is_perceivable(self, each->predicate) ||
                                                           theory_defines(all, each->predicate)
                                                     : each->kind != LITERAL_AGGREGATE;
    }
    for (size_t i = 0; can_judge && i < all->rules.count; i++)
        marked[i] |= needed[i];
    free(needed);
    dependencies_free(&graph);
    return can_judge;
}

static char *kept(reader *self, buffer *text) {
    char *copy = arena_text(self->memory, buffer_text(text));
    vec_free(text);
    return copy;
}

char *rules_in_words(reader *self, const bool *marked) {
    buffer text = {0};
    for (size_t i = 0; i < self->out->rules.rules.count; i++) {
        if (!marked[i])
            continue;
        buffer_add_text(&text, text.count ? " " : "");
        print_rule(&text, &self->out->words, &self->out->rules.rules.items[i]);
    }
    return kept(self, &text);
}

typedef struct {
    reader *owner;
    const rule *condition;
    bool *is_bound; /* By variable. */
    buffer text;
    unsigned made;
} describer;

/* Whether a condition can be judged after those that were kept. */
static bool has_its_inputs(const describer *self, const literal *each) {
    uint32_t missing = 0;
    for (uint32_t i = each->kind == LITERAL_IS; i < each->count; i++)
        missing +=
            term_is_variable(each->args[i]) && !self->is_bound[term_variable_index(each->args[i])];
    return each->kind == LITERAL_POSITIVE || missing <= (each->kind == LITERAL_EQUAL);
}

static void describe_condition(describer *self, Wits__Skill *out) {
    const rule *condition = self->condition;
    bool *needed =
        arena_new(&self->owner->scratch, self->owner->out->rules.rules.count, sizeof *needed);
    for (const literal *each = condition->body; each < rule_end(condition);
         each = literal_next(each)) {
        if (each->kind == LITERAL_AGGREGATE || !has_its_inputs(self, each) ||
            (literal_has_predicate(each) &&
             !mark_rules_for_agent(self->owner, each->predicate, needed)))
            continue;
        buffer_add_text(&self->text, self->text.count ? ", " : "");
        print_named(&self->text, &self->owner->out->words, each, condition, NULL);
        for (uint32_t i = 0; i < each->count; i++)
            if (term_is_variable(each->args[i]))
                self->is_bound[term_variable_index(each->args[i])] = true;
    }
    out->when = kept(self->owner, &self->text);
    out->rules = rules_in_words(self->owner, needed);
}

static const char *spelling_of(describer *self, constant value) {
    buffer text = {0};
    print_value(&text, value);
    return kept(self->owner, &text);
}

/* NULL if the agent cannot know it. */
static const char *operand_in_words(describer *self, operand given) {
    if (given.variable != NONE)
        return self->is_bound[given.variable] ? rule_variable_name(self->condition, given.variable)
                                              : NULL;
    return constant_equal(given.value, constant_atom("")) ? NULL : spelling_of(self, given.value);
}

/* `second` is empty for a fact with one argument. */
static void state(describer *self, const char *sign, const char *name, const char *first,
                  const char *second) {
    if (first && second)
        buffer_format(&self->text, "%s%s%s(%s%s%s)", self->text.count ? ", " : "", sign,
                      spelling_of(self, constant_atom(name)), first, *second ? "," : "", second);
}

static void state_change(describer *self, const char *subject, const property_change *change) {
    bool is_removal =
        change->value.variable == NONE && constant_equal(change->value.value, constant_atom(""));
    if (!text_equal(change->name, "lid"))
        state(self, is_removal ? "\\+ " : "", change->name, subject,
              is_removal ? "_" : operand_in_words(self, change->value));
    else if (change->value.variable == NONE)
        state(self, "", change->value.value.atom, subject, "");
}

static void state_whereabouts(describer *self, const effect *what, const char *subject,
                              const char *destination) {
    if (what->destination.variable == VARIABLE_AGENT)
        state(self, "", "holding", destination, subject);
    else
        state(self, "", what->on_top ? "above" : "inside", subject, destination);
}

static void state_unless_changed(describer *self, const effect *what, const char *subject,
                                 const char *name, constant value) {
    for (size_t i = 0; i < what->change_count; i++)
        if (text_equal(what->changes[i].name, name))
            return;
    if (!constant_equal(value, constant_atom("")))
        state_change(self, subject, &(property_change){name, {value, NONE}});
}

static const char *name_new_thing(describer *self, const effect *what, const object_spec *made) {
    const char *name = what->made != NONE ? rule_variable_name(self->condition, what->made) : NULL;
    while (!name || (what->made == NONE && query_variable(self->condition, name) != NONE))
        name = arena_format(self->owner->memory, "New%.0u", self->made++);
    if (what->made != NONE)
        self->is_bound[what->made] = !made->name;
    return made->name ? spelling_of(self, constant_atom(made->name)) : name;
}

static void describe_appearance(describer *self, const effect *what) {
    const object_spec *made = scenario_prototype(self->owner->out, what->source);
    const char *destination = operand_in_words(self, what->destination);
    if (!destination && made->start.has_spot)
        destination = spelling_of(
            self, constant_atom(scenario_name_of(self->owner->out, made->start.parent)));
    if (!destination)
        return;
    const char *subject = name_new_thing(self, what, made);
    state_unless_changed(self, what, subject, "type", constant_atom(made->type));
    state_unless_changed(self, what, subject, "color", constant_atom(made->color));
    if (made->lid != WITS__LID__LID_NONE)
        state_unless_changed(self, what, subject, "lid",
                             constant_atom(made->lid == WITS__LID__LID_OPEN ? "open" : "closed"));
    vec_each (each, &made->attributes)
        state_unless_changed(self, what, subject, each->name, each->value);
    for (size_t i = 0; i < what->change_count; i++)
        state_change(self, subject, &what->changes[i]);
    state(self, "", "fixed", subject, made->fixed ? "" : NULL);
    state_whereabouts(self, what, subject, destination);
}

static void describe_effect(describer *self, const effect *what) {
    const char *subject = operand_in_words(self, what->subject);
    const char *destination = operand_in_words(self, what->destination);
    if (what->kind == EFFECT_MOVE)
        state_whereabouts(self, what, subject, destination);
    if (what->kind == EFFECT_REMOVE)
        state(self, "\\+ ", "type", subject, "_");
    for (size_t i = 0; what->kind == EFFECT_SET && i < what->change_count; i++)
        state_change(self, subject, &what->changes[i]);
    for (int64_t copy = 0;
         what->kind == EFFECT_APPEAR && copy < MIN(what->copies.value.integer, MOST_COPIES_KNOWN);
         copy++)
        describe_appearance(self, what);
    for (int way = 0; (what->kind == EFFECT_TIE || what->kind == EFFECT_UNTIE) && way < 2; way++)
        state(self, what->kind == EFFECT_TIE ? "" : "\\+ ",
              self->owner->out->networks.items[what->source].name, way ? destination : subject,
              way ? subject : destination);
}

static Wits__Skill *skill_of(reader *self, uint32_t verb) {
    vec_extend(&self->skills, self->out->actions.count);
    if (self->skills.items[verb])
        return self->skills.items[verb];
    const action_spec *action = &self->out->actions.items[verb];
    Wits__Skill *skill = self->skills.items[verb] = wire_new(self->memory, skill);
    skill->verb = wire_text(names_text(&self->out->verbs, verb));
    skill->ticks = action->ticks;
    describer writer = {self, &action->condition,
                        arena_new(&self->scratch, action->condition.variable_count, sizeof(bool))};
    memset(writer.is_bound, true, GIVEN_VARIABLES);
    describe_condition(&writer, skill);
    vec_each (each, &action->effects)
        describe_effect(&writer, each);
    skill->then = kept(self, &writer.text);
    return skill;
}

bool read_known_actions(reader *self, const node *list, Wits__Profile *profile) {
    const scenario_spec *out = self->out;
    bool is_a_word =
        list && list->kind == NODE_SCALAR && names_find(&out->verbs, list->text) == NONE;
    profile->lacks_skills = list && !(is_a_word && text_equal(list->text, "all"));
    for (uint32_t verb = 0; !profile->lacks_skills && verb < out->actions.count; verb++)
        if (out->actions.items[verb].source || (self->is_worldless && verb >= built_in_verb_count))
            wire_append(self->memory, profile, skills, skill_of(self, verb));
    if (!profile->lacks_skills || (is_a_word && text_equal(list->text, "none")))
        return true;
    for (size_t i = 0; i < node_item_count(list); i++) {
        uint32_t verb;
        if (!read_verb(self, node_item(list, i), &verb))
            return false;
        wire_append(self->memory, profile, skills, skill_of(self, verb));
    }
    return true;
}
