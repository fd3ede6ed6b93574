#include "viewer/model/frame_store.h"

#include <zstd.h>

#include "common/base/arena.h"

/* A reel holds this many rows for each actor, so that its start is a small part of it. */
enum { ROWS_PER_ACTOR = 6, LEAST_ROWS = 20000, COMPRESSION_LEVEL = 1 };
/* Where a row has what. */
enum { MOMENT, ACTOR, VALUE };

void frame_store_init(frame_store *self, scratch *store, const char *table, size_t size) {
    arena memory = {0};
    scratch_execute(
        store, arena_format(&memory, "CREATE TABLE %s (tick INTEGER PRIMARY KEY, rows)", table));
    *self = (frame_store){store, .width = size / sizeof(uint32_t)};
    self->put_reel =
        scratch_prepare(store, arena_format(&memory, "INSERT INTO %s VALUES (?, ?)", table));
    self->get_reel = scratch_prepare(
        store, arena_format(&memory,
                            "SELECT tick, rows FROM %s WHERE tick = (SELECT max(tick) FROM %s "
                            "WHERE tick <= ?) AND tick >= ?",
                            table, table));
    arena_free(&memory);
}

void frame_store_free(frame_store *self) {
    vec_free(&self->now);
    vec_free(&self->filling);
    vec_free(&self->packed);
}

static size_t actor_count(const frame_store *self) {
    return self->now.count / self->width;
}

static void add_row(frame_store *self, uint32_t actor) {
    vec_push(&self->filling, (uint32_t)(self->tick - self->reel_tick));
    vec_push(&self->filling, actor);
    for (size_t i = 0; i < self->width; i++)
        vec_push(&self->filling, self->now.items[actor * self->width + i]);
}

static void change_reel(frame_store *self) {
    size_t size = self->filling.count * sizeof(uint32_t);
    vec_reserve(&self->packed, ZSTD_compressBound(size));
    self->packed.count = ZSTD_compress(self->packed.items, self->packed.capacity,
                                       self->filling.items, size, COMPRESSION_LEVEL);
    if (ZSTD_isError(self->packed.count))
        abort(); /* It has room enough, so it is out of memory. */
    scratch_bind(self->put_reel, self->reel_tick);
    scratch_bind_bytes(self->put_reel, buffer_slice(&self->packed));
    scratch_step(self->store, self->put_reel);
    self->reel_tick = self->tick;
    self->filling.count = 0;
    for (uint32_t actor = 0; actor < actor_count(self); actor++)
        add_row(self, actor);
}

void frame_store_begin_tick(frame_store *self, uint64_t tick) {
    if (tick <= self->tick)
        return;
    self->tick = tick;
    size_t rows = self->filling.count / (VALUE + self->width);
    if (rows >= MAX(ROWS_PER_ACTOR * actor_count(self), LEAST_ROWS) ||
        tick - self->reel_tick > UINT32_MAX)
        change_reel(self);
}

const void *frame_store_get(frame_store *self, uint32_t actor) {
    vec_extend(&self->now, ((size_t)actor + 1) * self->width);
    return self->now.items + actor * self->width;
}

/* Returns whether they differed. */
static bool overwrite(uint32_t *numbers, const void *value, size_t width) {
    bool differs = memcmp(numbers, value, width * sizeof *numbers) != 0;
    if (differs)
        memcpy(numbers, value, width * sizeof *numbers);
    return differs;
}

bool frame_store_set(frame_store *self, uint32_t actor, const void *value) {
    frame_store_get(self, actor);
    bool is_change = overwrite(self->now.items + actor * self->width, value, self->width);
    if (is_change)
        add_row(self, actor);
    return is_change;
}

static void mount(projector *self, const id_list *rows, uint64_t tick) {
    self->playing = rows;
    self->reel_tick = tick;
    self->played = 0;
}

static void find_reel(projector *self, uint64_t tick) {
    frame_store *shown = self->shown;
    if (tick >= shown->reel_tick) {
        if (self->playing != &shown->filling)
            mount(self, &shown->filling, shown->reel_tick);
        return;
    }
    scratch_bind(shown->get_reel, tick, self->playing ? self->reel_tick + 1 : 0);
    if (!scratch_step(shown->store, shown->get_reel))
        return;
    slice packed = scratch_bytes(shown->get_reel, 1);
    size_t size = ZSTD_getFrameContentSize(packed.bytes, packed.size);
    self->unpacked.count = (uint32_t)(size / sizeof(uint32_t));
    vec_reserve(&self->unpacked, self->unpacked.count);
    ZSTD_decompress(self->unpacked.items, size, packed.bytes, packed.size);
    mount(self, &self->unpacked, scratch_number(shown->get_reel, 0));
    sqlite3_reset(shown->get_reel);
}

static void list_those_present(projector *self) {
    for (uint32_t actor = 0; actor < self->is_changed.count; actor++)
        if (self->now.items[actor * self->shown->width])
            vec_push(&self->changed, actor);
}

void projector_wind(projector *self, uint64_t tick) {
    size_t width = self->shown->width;
    vec_extend(&self->now, self->shown->now.count);
    vec_extend(&self->is_changed, actor_count(self->shown));
    vec_each (actor, &self->changed)
        self->is_changed.items[*actor] = false;
    self->changed.count = 0;
    bool is_first = !self->playing;
    find_reel(self, tick);
    for (; self->playing && self->played < self->playing->count; self->played += VALUE + width) {
        const uint32_t *row = &self->playing->items[self->played];
        if (self->reel_tick + row[MOMENT] > tick)
            break;
        if (!overwrite(self->now.items + row[ACTOR] * width, row + VALUE, width) || is_first ||
            self->is_changed.items[row[ACTOR]])
            continue;
        vec_push(&self->changed, row[ACTOR]);
        self->is_changed.items[row[ACTOR]] = true;
    }
    if (is_first)
        list_those_present(self);
    else
        vec_sort(&self->changed, compare_ids);
}

void projector_free(projector *self) {
    vec_free(&self->now);
    vec_free(&self->changed);
    vec_free(&self->is_changed);
    vec_free(&self->unpacked);
}
