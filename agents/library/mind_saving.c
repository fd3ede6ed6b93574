/* A saved mind: its Welcome, its counters and the built-in agent's snapshot. */
#include "common/storage/archive.h"
#include "mind_handle.h"

enum { SAVED_MIND_FORMAT_VERSION = 1 };
#define OWNER "a saved mind"

typedef struct {
    buffer welcome, state;
    agent_counters counters;
    uint64_t next_tick;
} saved_mind;

/* Closes the file. */
static bool archive_saved_mind(archive *file, saved_mind *self, error *err) {
    archive_bytes(file, &self->welcome);
    archive_u64(file, &self->next_tick);
    archive_u64(file, &self->counters.random.state);
    archive_u64(file, &self->counters.messages_sent);
    archive_u64(file, &self->counters.notes_made);
    archive_bytes(file, &self->state);
    return archive_close(file, err);
}

wits_bytes *wits_mind_save(wits_mind *self, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the mind", &cause), &cause, err))
        return NULL;
    saved_mind saved = {.counters = agent_of(self)->counters, self->next_tick};
    wire_encode(&saved.welcome, &self->host->welcome->base);
    mind_save(state_of(self), &saved.state);
    buffer bytes = {0};
    archive file = archive_to_save(&bytes, SAVED_MIND_FORMAT_VERSION, OWNER);
    archive_saved_mind(&file, &saved, NULL);
    wits_bytes *result = result_from_bytes((slice){bytes.items, bytes.count});
    vec_free(&bytes);
    vec_free(&saved.welcome);
    vec_free(&saved.state);
    return result;
}

static wits_mind *revive(wits_knowledge *knowledge, const saved_mind *saved, wits_error *err) {
    wits_bytes welcome = {(const uint8_t *)saved->welcome.items, saved->welcome.count};
    wits_mind *self = wits_mind_new(knowledge, welcome, NULL, err);
    error cause;
    if (!self)
        return NULL;
    self->next_tick = saved->next_tick;
    agent_of(self)->counters = saved->counters;
    if (conclude(
            mind_restore(state_of(self), (slice){saved->state.items, saved->state.count}, &cause),
            &cause, err))
        return self;
    wits_mind_free(self);
    return NULL;
}

wits_mind *wits_mind_load(wits_knowledge *knowledge, wits_bytes bytes, wits_error *err) {
    error cause;
    if (!conclude(check_given(bytes.data, "the saved mind", &cause), &cause, err))
        return NULL;
    saved_mind saved = {0};
    archive file =
        archive_to_restore((slice){bytes.data, bytes.size}, SAVED_MIND_FORMAT_VERSION, OWNER);
    wits_mind *self = conclude(archive_saved_mind(&file, &saved, &cause), &cause, err)
                          ? revive(knowledge, &saved, err)
                          : NULL;
    vec_free(&saved.welcome);
    vec_free(&saved.state);
    return self;
}
