#include "broker/core/batch_values.h"

#include "common/wire/digest.h"
#include "common/wire/packed.h"

void batch_values_add(batch_values *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++)
        digest_add_message(&self->births, &chunk->born[i]->base);
    for (size_t i = 0; i < chunk->n_events; i++)
        digest_add_event(&self->events, chunk->events[i]);
    for (packed_reader piece = {.packed = chunk->percepts}; packed_next(&piece);) {
        digest_add_number(&self->percepts, piece.agent);
        digest_add_bytes(&self->percepts, piece.bytes.bytes, piece.bytes.size);
    }
    Wits__Batch rest = *chunk;
    rest.tick = rest.n_events = rest.n_born = 0;
    rest.more = false;
    rest.percepts = NULL;
    wire_encode(&self->rest, &rest.base);
    self->is_whole = !chunk->more;
}

const char *batch_values_differ(const batch_values *self, const batch_values *other) {
    if (!slice_equal(buffer_slice(&self->births), buffer_slice(&other->births)))
        return "births";
    if (!slice_equal(buffer_slice(&self->events), buffer_slice(&other->events)))
        return "events";
    if (!slice_equal(buffer_slice(&self->percepts), buffer_slice(&other->percepts)))
        return "percepts";
    return slice_equal(buffer_slice(&self->rest), buffer_slice(&other->rest)) ? NULL : "changes";
}

void batch_values_clear(batch_values *self) {
    self->births.count = self->events.count = self->percepts.count = self->rest.count = 0;
    self->is_whole = false;
}

void batch_values_free(batch_values *self) {
    vec_free(&self->births);
    vec_free(&self->events);
    vec_free(&self->percepts);
    vec_free(&self->rest);
}
