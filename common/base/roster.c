#include "common/base/roster.h"

static void spell(roster *self, uint32_t number, const char *name, bool is_found) {
    uint32_t spelling = self->spelling_of.items[number] = names_add(&self->spellings, name);
    if (spelling == self->numbers.count)
        vec_push(&self->numbers, NONE);
    if (is_found)
        self->numbers.items[spelling] = number;
}

static void drop_unused_spellings(roster *self) {
    roster old = *self;
    *self = (roster){.spelling_of = old.spelling_of};
    for (uint32_t number = 0; number < roster_count(self); number++)
        spell(self, number, roster_name(&old, number),
              old.numbers.items[old.spelling_of.items[number]] == number);
    names_free(&old.spellings);
    vec_free(&old.numbers);
}

void roster_put(roster *self, uint32_t number, const char *name) {
    if (self->numbers.count > 2 * self->spelling_of.count)
        drop_unused_spellings(self);
    vec_extend(&self->spelling_of, (size_t)number + 1);
    spell(self, number, name, true);
}

void roster_release(roster *self, uint32_t number) {
    uint32_t *found = &self->numbers.items[self->spelling_of.items[number]];
    *found = *found == number ? NONE : *found;
}

uint32_t roster_find(const roster *self, const char *name) {
    uint32_t spelling = names_find(&self->spellings, name);
    return spelling == NONE ? NONE : self->numbers.items[spelling];
}

void roster_free(roster *self) {
    names_free(&self->spellings);
    vec_free(&self->numbers);
    vec_free(&self->spelling_of);
}
