/* Saving and restoring an experience. */
#include "agents/minds/concepts/experience.h"

static void archive_sensation(archive *file, experience *self, size_t id) {
    const sensation_record *saved = archive_restores(file) ? NULL : &self->sensations.items[id];
    const char *stream =
        archive_text(file, saved ? names_text(&self->stream_names, saved->stream) : NULL);
    const char *token = archive_text(file, saved ? saved->token : NULL);
    if (!saved)
        archive_require(file, experience_sensation(self, stream, token) == id);
}

/* An entry is one number, mostly of one byte: the steps since the last, and then the sensation. */
static void archive_log(archive *file, experience *self) {
    size_t count = self->sensations.count;
    unsigned bits = 0;
    while (count > 1U << bits)
        bits++;
    uint64_t step = 0;
    bool fits = true;
    archive_each (file, entry, &self->log) {
        uint64_t code = archive_value(file, (entry->step - step) << bits | entry->which, INT64_MAX);
        step += code >> bits;
        *entry = (log_entry){(uint32_t)step, (uint32_t)code & ((1U << bits) - 1)};
        fits &= step <= self->steps && entry->which < count;
    }
    archive_require(file, fits);
}

/* All the counts follow from the log. */
void archive_experience(archive *file, experience *self) {
    size_t count = archive_count(file, self->sensations.count);
    for (size_t id = 0; id < count; id++)
        archive_sensation(file, self, id);
    archive_u32(file, &self->steps);
    archive_log(file, self);
    archive_u64(file, &self->steps_lived);
    archive_u64(file, &self->changes_lived);
    archive_u64(file, &self->steps_added);
    archive_indices(file, &self->active, count);
    if (!archive_restores(file) || !archive_is_sound(file))
        return;
    if (self->method == METHOD_PAPER)
        experience_count_log(self);
    vec_each (id, &self->active)
        self->sensations.items[*id].last_sensed = self->steps_added;
}
