#include "memory_store.h"

void memory_store_take(memory_store *self, output_kind kind, slice record) {
    Wits__Record *decoded = wire_decode(&self->memory, record, record);
    if (kind == OUTPUT_CHECKPOINT) {
        self->unfinished.count = 0;
        self->journal_start = self->journal.count;
    }
    record_list *list = kind >= OUTPUT_CHECKPOINT ? &self->unfinished : &self->journal;
    vec_push(list, decoded);
    if (kind != OUTPUT_SEAL)
        return;
    decoded->seal->journal_start = self->journal_start;
    vec_free(&self->snapshot);
    self->snapshot = self->unfinished;
    self->unfinished = (record_list){0};
}

static const Wits__Seal *last_seal(void *context) {
    const memory_store *self = context;
    return self->snapshot.count ? (*vec_last(&self->snapshot))->seal : NULL;
}

static bool open_journal(void *context, uint64_t offset, error *err) {
    (void)err;
    memory_store *self = context;
    self->reading = &self->journal;
    self->next = offset;
    return true;
}

static bool open_snapshot(void *context, error *err) {
    (void)err;
    memory_store *self = context;
    self->reading = &self->snapshot;
    self->next = 0;
    return true;
}

static const Wits__Record *read_record(void *context, error *err) {
    (void)err;
    memory_store *self = context;
    return self->next < self->reading->count ? self->reading->items[self->next++] : NULL;
}

/* Secrets that tests can foresee: the first is all 01, the next all 02, and so on. */
static bool draw_secret(void *context, uint8_t *bytes, size_t size) {
    memory_store *self = context;
    memset(bytes, ++self->secrets_drawn, size);
    bytes[0] += (uint8_t)(self->secrets_drawn >> 8);
    return true;
}

broker_store memory_store_lend(memory_store *self) {
    return (broker_store){self, last_seal, open_snapshot, open_journal, read_record, draw_secret};
}

void memory_store_free(memory_store *self) {
    vec_free(&self->journal);
    vec_free(&self->snapshot);
    vec_free(&self->unfinished);
    arena_free(&self->memory);
}
