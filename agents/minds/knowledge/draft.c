#include "agents/minds/knowledge/draft.h"

uint32_t draft_add_word(knowledge_draft *self, const char *spelling) {
    uint32_t word = names_add(&self->spellings, spelling);
    vec_extend(&self->words, (size_t)word + 1);
    return word;
}

void draft_add_prior(knowledge_draft *self, uint32_t place, uint32_t thing) {
    if (id_list_add(&self->concepts.items[thing].found_in, place))
        vec_push(&self->concepts.items[place].contents, thing);
}

void draft_free(knowledge_draft *self) {
    vec_each (each, &self->concepts) {
        vec_free(&each->parents);
        vec_free(&each->contents);
        vec_free(&each->found_in);
    }
    vec_each (word, &self->words)
        vec_free(&word->senses);
    vec_free(&self->concepts);
    vec_free(&self->words);
    vec_free(&self->singulars);
    names_free(&self->spellings);
    names_free(&self->plurals);
    arena_free(&self->memory);
}
