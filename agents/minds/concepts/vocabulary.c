#include "agents/minds/concepts/vocabulary.h"

#include "agents/minds/concepts/experience.h"
#include "common/wire/sensations.h"
#include "common/wire/wire.h"

uint32_t vocabulary_add(vocabulary *self, const Wits__Sensation *named, bool is_hearsay) {
    uint32_t known = names_find_pair(&self->pairs, names_find(&self->streams, named->stream),
                                     names_find(&self->tokens, named->token));
    if (known != NONE || self->words.count >= (size_t)MAX_SENSATIONS * (is_hearsay ? 1 : 2))
        return known;
    uint32_t stream = names_add(&self->streams, named->stream);
    vec_push(&self->words,
             (word){wire_copy(&self->memory, &named->base), stream, .in_experience = NONE});
    return names_add_pair(&self->pairs, stream, names_add(&self->tokens, named->token));
}

void vocabulary_read(vocabulary *self, Wits__Sensation *const *list, size_t count, bool is_hearsay,
                     id_list *out) {
    out->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = vocabulary_add(self, list[i], is_hearsay);
        if (id != NONE)
            id_list_add(out, id);
    }
    vec_sort(out, compare_ids);
}

Wits__Sensation **vocabulary_write(const vocabulary *self, arena *memory, const id_list *ids,
                                   size_t *count) {
    Wits__Sensation **list = arena_new(memory, ids->count, sizeof *list);
    for (size_t i = 0; i < ids->count; i++)
        list[i] = self->words.items[ids->items[i]].wire;
    memory_sort((void *)list, ids->count, sizeof *list, compare_wire_sensations);
    *count = ids->count;
    return list;
}

void vocabulary_free(vocabulary *self) {
    names_free(&self->streams);
    names_free(&self->tokens);
    names_free(&self->pairs);
    vec_free(&self->words);
    arena_free(&self->memory);
}
