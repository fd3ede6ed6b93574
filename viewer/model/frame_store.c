#include "viewer/model/frame_store.h"

#include <zstd.h>

/* A reel holds this many rows for each actor, so that its start is a small part of it. */
enum { ROWS_PER_ACTOR = 8, LEAST_ROWS = 20000, COMPRESSION_LEVEL = 1 };

void frame_store_init(frame_store *self, scratch *store) {
    scratch_execute(store, "CREATE TABLE reels (tick INTEGER PRIMARY KEY, rows)");
    *self =
        (frame_store){store, scratch_prepare(store, "INSERT INTO reels VALUES (?, ?)"),
                      .get_reel = scratch_prepare(
                          store, "SELECT tick, rows FROM reels WHERE tick = (SELECT max(tick) FROM "
                                 "reels WHERE tick <= ?) AND tick >= ?")};
    names_add(&self->words, "");
}

void frame_store_free(frame_store *self) {
    names_free(&self->words);
    vec_free(&self->now);
    vec_free(&self->filling);
    vec_free(&self->packed);
}

static void change_reel(frame_store *self) {
    size_t size = self->filling.count * sizeof(frame_store_row);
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
    for (uint32_t actor = 0; actor < self->now.count; actor++)
        vec_push(&self->filling, (frame_store_row){0, actor, self->now.items[actor]});
}

void frame_store_begin_tick(frame_store *self, uint64_t tick) {
    if (tick <= self->tick)
        return;
    self->tick = tick;
    if (self->filling.count >= MAX(ROWS_PER_ACTOR * self->now.count, LEAST_ROWS) ||
        tick - self->reel_tick > UINT32_MAX)
        change_reel(self);
}

pose frame_store_pose(frame_store *self, uint32_t actor) {
    vec_extend(&self->now, (size_t)actor + 1);
    return self->now.items[actor];
}

static bool pose_equal(pose a, pose b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

void frame_store_set_pose(frame_store *self, uint32_t actor, pose taken) {
    if (pose_equal(frame_store_pose(self, actor), taken))
        return;
    self->now.items[actor] = taken;
    vec_push(&self->filling,
             (frame_store_row){(uint32_t)(self->tick - self->reel_tick), actor, taken});
}

uint32_t frame_store_word(frame_store *self, const char *text, uint32_t likely) {
    if (!*text)
        return 0;
    return strcmp(names_text(&self->words, likely), text) == 0 ? likely
                                                               : names_add(&self->words, text);
}

static void mount(projector *self, const reel *rows, uint64_t tick) {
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
    self->unpacked.count = (uint32_t)(size / sizeof(frame_store_row));
    vec_reserve(&self->unpacked, self->unpacked.count);
    ZSTD_decompress(self->unpacked.items, size, packed.bytes, packed.size);
    mount(self, &self->unpacked, scratch_number(shown->get_reel, 0));
    sqlite3_reset(shown->get_reel);
}

static void drop_the_absent(projector *self) {
    uint32_t kept = 0;
    vec_each (actor, &self->changed) {
        self->is_changed.items[*actor] = self->now.items[*actor].place != 0;
        if (self->is_changed.items[*actor])
            self->changed.items[kept++] = *actor;
    }
    self->changed.count = kept;
}

void projector_wind(projector *self, uint64_t tick) {
    vec_extend(&self->now, self->shown->now.count);
    vec_extend(&self->is_changed, self->shown->now.count);
    vec_each (actor, &self->changed)
        self->is_changed.items[*actor] = false;
    self->changed.count = 0;
    bool is_first = !self->playing;
    find_reel(self, tick);
    for (; self->playing && self->played < self->playing->count; self->played++) {
        const frame_store_row *row = &self->playing->items[self->played];
        if (self->reel_tick + row->moment > tick)
            break;
        if (pose_equal(self->now.items[row->actor], row->taken))
            continue;
        self->now.items[row->actor] = row->taken;
        if (!self->is_changed.items[row->actor])
            vec_push(&self->changed, row->actor);
        self->is_changed.items[row->actor] = true;
    }
    if (is_first)
        drop_the_absent(self);
    vec_sort(&self->changed, compare_ids);
}

void projector_free(projector *self) {
    vec_free(&self->now);
    vec_free(&self->changed);
    vec_free(&self->is_changed);
    vec_free(&self->unpacked);
}
