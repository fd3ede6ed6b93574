/* Which matches of a job's query are still to be handled, and where. */
#include "agents/builtin/mind.h"

const Wits__Job *job_given(const mind *self) {
    return self->task.given->job;
}

names *job_handled(const mind *self) {
    return &intention_record(self)->handled;
}

bool job_covers(mind *self, uint32_t place) {
    const char *wanted = job_given(self)->place_type;
    commonsense *sense = self->commons->sense;
    if (!*wanted)
        return true;
    kind type = place == NONE ? NONE : self->memory.places.items[place].type;
    return type != NONE && commonsense_is_a(sense, type, commonsense_place(sense, wanted));
}

/* The query's first variable is its subject: the thing that decides where a match is. */
static uint32_t subject_of(const mind *self, const term *row) {
    return names_find(&self->memory.thing_names, symbols_text(&self->commons->words, row[0]));
}

uint32_t job_site_of(const mind *self, const term *row) {
    uint32_t place =
        names_find(&self->memory.place_names, symbols_text(&self->commons->words, row[0]));
    if (subject_of(self, row) != NONE)
        return atlas_place_of(&self->memory, subject_of(self, row));
    return place == NONE ? self->memory.here : place;
}

bool job_is_open(mind *self, const term *row) {
    uint32_t thing = subject_of(self, row);
    uint32_t place = job_site_of(self, row);
    size_t size = job_so_far(&self->task)->query.head.count * sizeof *row;
    return place != NONE && job_covers(self, place) &&
           (thing == NONE || !atlas_is_with_another(&self->memory, thing)) &&
           names_find_bytes(job_handled(self), row, size) == NONE;
}

/* The subject may be TERM_ANY. The caller frees them. */
static term *bindings_for(const rule *query, term name) {
    term *bindings = rule_new_bindings(query);
    bindings[term_variable_index(query->head.args[0])] = name;
    return bindings;
}

const relation *job_collect(mind *self, judgement *verdicts, term name, facts *matches) {
    term *bindings = bindings_for(&job_so_far(&self->task)->query, name);
    model_collect(partial_truths(verdicts->beliefs), &job_so_far(&self->task)->query, bindings,
                  matches);
    free(bindings);
    return facts_relation(matches, 0);
}

bool job_has_open_match(mind *self, judgement *verdicts, term name) {
    facts matches = {0};
    const relation *rows = job_collect(self, verdicts, name, &matches);
    bool found = false;
    for (uint32_t index = 0; !found && rows && index < rows->count; index++)
        found = job_is_open(self, relation_row(rows, index));
    facts_free(&matches);
    return found;
}

uint32_t job_doubt_about(mind *self, judgement *verdicts, term name) {
    const rule *query = &job_so_far(&self->task)->query;
    term *bindings = bindings_for(query, name);
    verdicts->recalled.to_inspect.count = 0;
    bool settled = partial_is_settled(verdicts->beliefs, query->body, query->body_count, bindings);
    free(bindings);
    vec_each (thing, &verdicts->recalled.to_inspect)
        if (!settled && !id_list_has(&self->task.refused, *thing))
            return *thing;
    return NONE;
}

void job_forget_lapsed(mind *self, judgement *verdicts) {
    const rule *query = &job_so_far(&self->task)->query;
    term *bindings = rule_new_bindings(query);
    names kept = {0};
    vec_each (entry, &job_handled(self)->entries) {
        for (uint32_t i = 0; i < query->head.count; i++)
            memcpy(&bindings[term_variable_index(query->head.args[i])],
                   entry->text + i * sizeof(term), sizeof(term));
        bool holds = model_holds(partial_truths(verdicts->beliefs), query->body, query->body_count,
                                 bindings);
        verdicts->recalled.to_inspect.count = 0;
        if (holds ||
            (!partial_is_settled(verdicts->beliefs, query->body, query->body_count, bindings) &&
             verdicts->recalled.to_inspect.count > 0))
            names_add_bytes(&kept, entry->text, entry->length);
    }
    names_free(job_handled(self));
    *job_handled(self) = kept;
    free(bindings);
}
