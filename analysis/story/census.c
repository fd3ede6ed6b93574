#include "analysis/story/census.h"

void census_take_births(census *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++) {
        const Wits__Birth *birth = chunk->born[i];
        uint32_t row = birth->agent - names_count(&self->first);
        if (birth->agent < names_count(&self->first) || row > roster_count(&self->born) ||
            census_find(self, birth->name) != NONE)
            continue;
        if (row < roster_count(&self->born))
            roster_release(&self->born, row);
        roster_put(&self->born, row, birth->name);
        vec_extend(&self->entry_of, (size_t)row + 1);
        self->entry_of.items[row] = names_add(&self->entries, birth->entry);
    }
}

void census_free(census *self) {
    names_free(&self->first);
    roster_free(&self->born);
    names_free(&self->entries);
    vec_free(&self->entry_of);
}

uint32_t census_find(const census *self, const char *name) {
    uint32_t agent = names_find(&self->first, name);
    uint32_t row = agent == NONE ? roster_find(&self->born, name) : NONE;
    return row == NONE ? agent : names_count(&self->first) + row;
}

const char *census_name(const census *self, uint32_t agent) {
    uint32_t first_born = names_count(&self->first);
    return agent < first_born ? names_text(&self->first, agent)
                              : roster_name(&self->born, agent - first_born);
}

const char *census_entry(const census *self, uint32_t agent) {
    uint32_t first_born = names_count(&self->first);
    return agent < first_born || agent == NONE
               ? NULL
               : names_text(&self->entries, self->entry_of.items[agent - first_born]);
}
