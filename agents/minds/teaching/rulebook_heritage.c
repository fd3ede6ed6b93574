/* A known rule as text that a later run can take up, and taking it up. */
#include "agents/minds/teaching/rulebook.h"

#include "common/base/text.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

static char *joined_lines(arena *memory, const text_list *lines) {
    buffer text = {0};
    vec_each (line, lines)
        buffer_format(&text, "%s%s.", text.count ? "\n" : "", *line);
    char *kept = arena_text(memory, buffer_text(&text));
    vec_free(&text);
    return kept;
}

static const char *fact_text(const rulebook *self, uint32_t predicate, const term *args,
                             uint32_t count) {
    literal fact = {LITERAL_POSITIVE, predicate, count, (term *)args, false};
    return literal_text(self->notes.memory, self->words, &fact);
}

static void list_declarations(const rulebook *self, const theory *support, text_list *out) {
    vec_each (predicate, &support->operational)
        vec_push(out, arena_format(self->notes.memory, "operational(%s/%u)",
                                   fact_text(self, *predicate, NULL, 0),
                                   symbols_arity(self->words, *predicate)));
    vec_each (edge, &support->classes)
        vec_push(out, fact_text(self, PREDICATE_ISA, (term[]){edge->type, edge->category}, 2));
}

/* Sorted, since the numbers of predicates depend on who shares the process. */
static void list_example(const rulebook *self, const known_rule *known, text_list *out) {
    arena *memory = self->notes.memory;
    vec_push(out,
             arena_format(memory, "goal(%s)", literal_text(memory, self->words, &known->goal)));
    for (uint32_t predicate = 0; predicate < known->example.relations.count; predicate++) {
        const relation *rows = facts_relation(&known->example, predicate);
        if (!rows ||
            !predicate_is_allowed(symbols_predicate_name(self->words, predicate), rows->arity))
            continue;
        for (uint32_t row = 0; row < rows->count; row++)
            vec_push(out, fact_text(self, predicate, relation_row(rows, row), rows->arity));
    }
    memory_sort((void *)(out->items + 1), out->count - 1, sizeof *out->items, compare_texts);
}

void rulebook_describe_grounds(const rulebook *self, const known_rule *known,
                               Wits__LearnedRule *out) {
    text_list lines = {0};
    list_declarations(self, &known->learned.support, &lines);
    out->declarations = joined_lines(self->notes.memory, &lines);
    lines.count = 0;
    list_example(self, known, &lines);
    out->example = joined_lines(self->notes.memory, &lines);
    vec_free(&lines);
}

/* Free `out->support` even after a failure. */
static bool read_rule(symbols *words, const Wits__LearnedRule *noted, learned_rule *out,
                      logic_fault *fault) {
    theory *support = &out->support;
    if (!theory_parse(support, NULL, words, noted->text, fault))
        return false;
    if (support->rules.count != 1)
        return fail(&fault->cause, "it is not one rule");
    out->general = support->rules.items[--support->rules.count];
    for (size_t i = 0; i < noted->n_support; i++)
        if (!theory_parse(support, NULL, words, noted->support[i], fault))
            return false;
    if (!theory_parse(support, NULL, words, noted->declarations, fault))
        return false;
    for (uint32_t i = 0; i < out->general.body_count; i++) {
        literal *condition = &out->general.body[i];
        condition->facts_only = condition->kind == LITERAL_POSITIVE &&
                                !id_list_has(&support->operational, condition->predicate);
    }
    return rule_check(&out->general, fault) && rule_check_for_agent(&out->general, fault) &&
           theory_check(support, words, fault);
}

/* A rule serves without its example, but cannot be learned again from a corrected theory. */
static void read_example(symbols *words, const char *text, known_rule *out) {
    const literal *head = &out->learned.general.head;
    theory goals = {0};
    logic_fault ignored;
    theory_parse(&goals, &out->example, words, text, &ignored);
    bool has_goal = goals.goals.count > 0 && goals.goals.items->predicate == head->predicate;
    out->goal = literal_copy(&out->learned.support.memory, has_goal ? goals.goals.items : head);
    for (uint32_t i = 0; !has_goal && i < head->count; i++)
        out->goal.args[i] = symbols_atom(words, "");
    theory_free(&goals);
}

static void take_up(rulebook *self, const Wits__LearnedRule *noted, uint64_t note) {
    known_rule added = {.note = note};
    logic_fault fault;
    if (!read_rule(self->words, noted, &added.learned, &fault)) {
        theory_free(&added.learned.support);
        Wits__Note *remark = NOTE(&self->notes, REMARK, REASONED);
        remark->remark = arena_format(self->notes.memory, "it cannot use the rule %.200s: %s",
                                      noted->text, fault.cause.message);
        text_repair(remark->remark);
        notebook_add_cause(&self->notes, remark, note);
        return;
    }
    arena *memory = &added.learned.support.memory;
    read_example(self->words, noted->example, &added);
    added.serial = self->serials++;
    added.text = arena_text(memory, noted->text);
    added.teacher = arena_text(memory, noted->teacher);
    added.origin =
        noted->origin ? wire_copy(memory, &noted->origin->base) : wire_new(memory, origin);
    vec_push(&self->rules, added);
}

/* A rule that was dormant while its theory was corrected. */
static void drop_outdated(rulebook *self, const Wits__LearnedRule *noted, uint64_t cause) {
    Wits__Note *note = NOTE(&self->notes, FORGOTTEN, REASONED);
    note->forgotten = wire_new(self->notes.memory, forgotten_rule);
    note->forgotten->concept_name = noted->concept_name;
    note->forgotten->text = noted->text;
    note->forgotten->reason = wire_text("its theory was corrected");
    notebook_add_cause(&self->notes, note, cause);
}

void rulebook_inherit(rulebook *self, const Wits__Heritage *heritage) {
    for (size_t i = 0; i < heritage->n_rules; i++) {
        const Wits__Origin *origin = heritage->rules[i]->origin;
        if (!origin)
            continue;
        uint32_t index = names_add(&self->theories, origin->theory);
        vec_extend(&self->versions, (size_t)index + 1);
        self->versions.items[index] = MAX(self->versions.items[index], origin->version);
    }
    for (size_t i = 0; i < heritage->n_rules; i++) {
        Wits__LearnedRule *noted = heritage->rules[i];
        Wits__Note *note = NOTE(&self->notes, RULE, INHERITED);
        note->origin = heritage->origin;
        note->rule = noted;
        if (noted->origin && noted->origin->version < rulebook_version(self, noted->origin->theory))
            drop_outdated(self, noted, note->id);
        else if (noted->n_absent_places == 0)
            take_up(self, noted, note->id);
    }
}
