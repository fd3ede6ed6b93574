/* Saving and restoring the rules that an agent has learned. */
#include "agents/minds/teaching/rulebook.h"
#include "common/logic/archive.h"

static void archive_known_rule(archive *file, symbols *words, known_rule *known) {
    arena *memory = &known->learned.support.memory;
    archive_rule(file, words, &known->learned.general, memory);
    archive_theory(file, words, &known->learned.support);
    archive_u32(file, &known->serial);
    archive_arena_text(file, &known->text, memory);
    archive_arena_text(file, &known->teacher, memory);
    known->origin = archive_message(file, known->origin, &wits__origin__descriptor, memory);
    archive_require(file, known->text && known->teacher && known->origin);
    archive_fact(file, words, &known->goal, memory);
    archive_facts(file, words, &known->example);
    archive_u64(file, &known->note);
}

void archive_rulebook(archive *file, rulebook *self) {
    archive_each (file, known, &self->rules)
        archive_known_rule(file, self->words, known);
    archive_u32(file, &self->serials);
    archive_names(file, &self->theories);
    vec_extend(&self->versions, names_count(&self->theories));
    vec_each (version, &self->versions)
        archive_u32(file, version);
}
