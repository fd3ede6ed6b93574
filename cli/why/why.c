#include "cli/why/why.h"

#include <inttypes.h>

#include "cli/why/chain.h"

struct why {
    story *told;
    sources from;
    arena memory;
};

why *why_open(const char *folder, error *err) {
    story *told = story_open(folder, err);
    if (!told)
        return NULL;
    why *self = memory_new(1, sizeof *self);
    const names *agents = story_agents(told);
    self->told = told;
    self->from = (sources){agents, diaries_new(names_count(agents)), &self->memory};
    return self;
}

void why_close(why *self) {
    if (!self)
        return;
    diaries_destroy(self->from.kept);
    story_close(self->told);
    arena_free(&self->memory);
    free(self);
}

void why_add_round(why *self, const Wits__Round *round) {
    diaries_add_round(self->from.kept, round);
}

bool why_catch_up(why *self, error *err) {
    for (const Wits__Record *record; (record = story_next_record(self->told));)
        if (record->kind_case == WITS__RECORD__KIND_ROUND)
            why_add_round(self, record->round);
    return story_is_sound(self->told, err);
}

const story *why_story(const why *self) {
    return self->told;
}

/* NONE if the run has no such agent. */
static uint32_t begin_question(why *self, const char *typed, error *err) {
    arena_reset(&self->memory);
    diaries_tidy(self->from.kept);
    const char *name;
    return story_find_agent(self->told, typed, &name, err) ? names_find(self->from.agents, name)
                                                           : NONE;
}

static json_t *answer_with(why *self, uint32_t agent, const diary_line *line, json_t *others) {
    bool is_cut = false;
    json_t *answer = line ? chain_follow(&self->from, agent, line, &is_cut) : NULL;
    return json_pack("{so* sb so}", "answer", answer, "cut", is_cut, "others", others);
}

json_t *why_note(why *self, const char *agent, uint64_t note, error *err) {
    uint32_t number = begin_question(self, agent, err);
    if (number == NONE)
        return NULL;
    const diary_line *line = diary_find_note(diaries_open(self->from.kept, number), note);
    if (line)
        return answer_with(self, number, line, json_array());
    error_set(err, "%s made no note %" PRIu64, agent, note);
    return NULL;
}

json_t *why_ask(why *self, const char *agent, const char *words, uint64_t tick, error *err) {
    uint32_t number = begin_question(self, agent, err);
    if (number == NONE)
        return NULL;
    const diary *book = diaries_open(self->from.kept, number);
    const diary_line *found = NULL;
    for (size_t i = diary_count_until(&book->notes, tick); !found && i-- > 0;) {
        const diary_line *line = &book->notes.items[i];
        story_entry entry = {.note = diary_note(book, line, &self->memory)};
        if (*words ? strstr(entry_in_words(&self->memory, &entry), words) != NULL
                   : line->change == WITS__NOTE__CHANGE_INTENT)
            found = line;
    }
    return answer_with(self, number, found, json_array());
}
