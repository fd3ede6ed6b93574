#include "agents/minds/concepts/experience.h"

uint32_t pair_count(const pair_counts *self, uint32_t first, uint32_t second) {
    uint32_t row = MAX(first, second);
    return row < self->count && self->items[row] ? self->items[row][MIN(first, second)] : 0;
}

static void count_pairs(pair_counts *self, const id_list *together) {
    for (size_t i = 1; i < together->count; i++) {
        for (size_t k = 0; k < i; k++) {
            uint32_t row = MAX(together->items[i], together->items[k]);
            vec_extend(self, (size_t)row + 1);
            if (!self->items[row])
                self->items[row] = memory_new(row, sizeof(uint32_t));
            self->items[row][MIN(together->items[i], together->items[k])]++;
        }
    }
}

uint32_t experience_sensation(experience *self, const char *stream, const char *token) {
    uint32_t known = names_find_pair(&self->pairs, names_find(&self->stream_names, stream),
                                     names_find(&self->token_names, token));
    if (known != NONE || self->sensations.count == MAX_SENSATIONS)
        return known;
    uint32_t stream_id = names_add(&self->stream_names, stream);
    uint32_t token_id = names_add(&self->token_names, token);
    vec_extend(&self->streams, (size_t)stream_id + 1);
    vec_push(&self->sensations,
             (sensation_record){stream_id, .token = names_text(&self->token_names, token_id)});
    return names_add_pair(&self->pairs, stream_id, token_id);
}

static void count_change(experience *self, uint32_t which, bool starts) {
    if (self->steps == 0 || self->method != METHOD_PAPER)
        return;
    sensation_record *changed = &self->sensations.items[which];
    id_list *alike = starts ? &self->starting : &self->stopping;
    vec_push(alike, which);
    changed->starts += starts;
    changed->stops += !starts;
    stream_record *stream = &self->streams.items[changed->stream];
    if (stream->last_changed == self->steps)
        return;
    stream->last_changed = self->steps;
    stream->changes++;
    vec_push(&self->changing, changed->stream);
}

static void record_change(experience *self, uint32_t which, bool starts) {
    vec_push(&self->log, (log_entry){self->steps, which});
    self->changes_lived++;
    count_change(self, which, starts);
}

static void count_what_changed_together(experience *self) {
    count_pairs(&self->started, &self->starting);
    count_pairs(&self->stopped, &self->stopping);
    count_pairs(&self->streams_changed, &self->changing);
    self->starting.count = self->stopping.count = self->changing.count = 0;
}

/* Makes the step in the middle of the log its step 0. */
static void forget_older_half(experience *self) {
    log_entry *log = self->log.items;
    uint32_t cut = log[self->log.count / 2].step;
    bool *was_active = memory_new(self->sensations.count, sizeof *was_active);
    size_t next = 0;
    for (; next < self->log.count && log[next].step <= cut; next++)
        was_active[log[next].which] ^= true;
    uint32_t kept = 0;
    for (uint32_t which = 0; which < self->sensations.count; which++)
        if (was_active[which])
            log[kept++] = (log_entry){0, which};
    for (; next < self->log.count; next++)
        log[kept++] = (log_entry){log[next].step - cut, log[next].which};
    self->log.count = kept;
    self->steps -= cut;
    free(was_active);
}

/* A long quiet is cut short in the tolerant log, so that its steps can be counted for ever. */
void experience_rest(experience *self, uint64_t steps) {
    enum { LONGEST_QUIET = 10000 };
    uint64_t quiet_since = self->log.count > 0 ? vec_last(&self->log)->step : 0;
    uint64_t most = self->method == METHOD_PAPER ? MAX_PAPER_STEPS : quiet_since + LONGEST_QUIET;
    self->steps = (uint32_t)MIN(self->steps + steps, most);
    self->steps_lived += steps;
}

void experience_add_step(experience *self, const uint32_t *sensed, size_t count) {
    if (self->method == METHOD_PAPER && self->steps == MAX_PAPER_STEPS)
        return;
    if (self->method == METHOD_TOLERANT &&
        self->log.count + count + self->active.count > MAX_CHANGES_KEPT)
        forget_older_half(self);
    uint64_t now = ++self->steps_added;
    self->next_active.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t *last_sensed = &self->sensations.items[sensed[i]].last_sensed;
        if (*last_sensed == now)
            continue;
        if (*last_sensed == 0 || *last_sensed < now - 1)
            record_change(self, sensed[i], true);
        *last_sensed = now;
        vec_push(&self->next_active, sensed[i]);
    }
    vec_each (before, &self->active)
        if (self->sensations.items[*before].last_sensed != now)
            record_change(self, *before, false);
    count_what_changed_together(self);
    id_list spare = self->active;
    self->active = self->next_active;
    self->next_active = spare;
    experience_rest(self, 1);
}

void experience_count_log(experience *self) {
    uint32_t steps = self->steps;
    bool *is_active = memory_new(self->sensations.count, sizeof *is_active);
    vec_each (entry, &self->log) {
        self->steps = entry->step;
        is_active[entry->which] ^= true;
        count_change(self, entry->which, is_active[entry->which]);
        if (entry == vec_last(&self->log) || entry[1].step != entry->step)
            count_what_changed_together(self);
    }
    self->steps = steps;
    free(is_active);
}

void experience_free(experience *self) {
    pair_counts *tables[] = {&self->streams_changed, &self->started, &self->stopped};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        vec_each (row, tables[i])
            free(*row);
        vec_free(tables[i]);
    }
    id_list *lists[] = {&self->active, &self->next_active, &self->starting, &self->stopping,
                        &self->changing};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_free(lists[i]);
    names_free(&self->stream_names);
    names_free(&self->token_names);
    names_free(&self->pairs);
    vec_free(&self->streams);
    vec_free(&self->sensations);
    vec_free(&self->log);
}
