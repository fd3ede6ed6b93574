/* Queries that come with a goal or a reaction, judged on memory. */
#include "agents/builtin/mind.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "common/wire/time_of_day.h"

const char *mind_personalise(mind *self, const char *query) {
    if (!strstr(query, SELF_VARIABLE))
        return query;
    return query_substitute(
        &self->commons->step_memory, query,
        (binding_list){&(binding){SELF_VARIABLE, constant_atom(self->memory.own_name)}, 1});
}

bool inquiry_open(mind *self, inquiry *out, const Wits__Goal *asked, moment since, error *err) {
    symbols *words = &self->commons->words;
    logic_fault fault;
    *out = (inquiry){0};
    theory_add_all(&out->rules, &self->own_rules);
    if (!theory_parse(&out->rules, NULL, words, asked->rules, &fault) ||
        (*asked->rules && !theory_check(&out->rules, words, &fault)) ||
        !query_parse(&out->query, &out->memory, words, mind_personalise(self, asked->query), NULL,
                     0, &fault) ||
        !rule_check_for_agent(&out->query, &fault)) {
        theory_free(&out->rules);
        arena_free(&out->memory);
        return fail(err, "it cannot read its query: %s", fault.cause.message);
    }
    rule_fold_argument(&out->query, words, symbols_predicate_named(words, "color", 2), 1);
    judgement_init(&out->verdicts, &self->memory, NULL, &self->rules, &out->rules, &out->query,
                   since);
    return true;
}

void inquiry_close(inquiry *self) {
    judgement_free(&self->verdicts);
    theory_free(&self->rules);
    arena_free(&self->memory);
}

void mind_watch_the_clock(mind *self, const char *text) {
    enum { MS_PER_MINUTE = 60000, MS_PER_HOUR = 3600000 };
    const Wits__Clock *clock = self->memory.clock;
    uint64_t now = wits_tick(self->agent);
    uint64_t unit = strstr(text, "minute(") ? MS_PER_MINUTE
                    : strstr(text, "hour(") ? MS_PER_HOUR
                    : strstr(text, "day(")  ? MS_PER_DAY
                                            : 0;
    if (strstr(text, "tick("))
        mind_wake_by(self, now + 1);
    if (clock && unit)
        mind_wake_by(self,
                     now + ticks_until(clock, now, (ms_since(clock, now, 0) / unit + 1) * unit));
}

uint64_t mind_note_match(mind *self, judgement *verdicts, const rule *query, const term *values) {
    const notebook *notes = &self->memory.notes;
    Wits__Match *match = wire_new(notes->memory, match);
    cause_list causes = {0};
    buffer text = {0};
    for (uint32_t i = 0; i < query->body_count; i++) {
        const literal *condition = &query->body[i];
        buffer_add_text(&text, i ? ", " : "");
        print_literal(&text, &self->commons->words, condition, values);
        const known_rule *used = judgement_rule_behind(verdicts, condition, values, &causes);
        if (used)
            wire_append(notes->memory, match, rules, arena_text(notes->memory, used->text));
    }
    match->query = arena_text(notes->memory, buffer_text(&text));
    vec_free(&text);
    Wits__Note *note = NOTE(notes, MATCH, REASONED);
    note->match = match;
    notebook_set_causes(note, causes);
    return note->id;
}

binding_list mind_list_values(mind *self, const rule *query, const term *values) {
    binding_list known = {
        arena_new(&self->commons->step_memory, query->head.count + 1, sizeof(binding))};
    for (; known.count < query->head.count; known.count++) {
        uint32_t variable = term_variable_index(query->head.args[known.count]);
        known.items[known.count] =
            (binding){query->variable_names[variable],
                      symbols_value(&self->commons->words, values[variable])};
    }
    return known;
}
