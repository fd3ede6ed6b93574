/* Saves a structure as varints, or restores it, by one walk that serves both directions, so that
 * the two cannot drift apart. A walk restores into a structure that is new, and only reads when it
 * saves. After the first fault every value restores as zero and every list as empty, so a walk need
 * only ask archive_is_sound before it follows an index. */
#pragma once

#include "common/base/names.h"
#include "common/space/geometry.h"
#include "common/wire/wire.h"

enum { RECENT_TEXTS = 256 };

typedef struct {
    buffer *out; /* NULL when restoring. */
    size_t start;
    slice rest;
    uint32_t format; /* When restoring, it may be an earlier one. */
    const char *fault;
    const char *recent[RECENT_TEXTS]; /* By hash. Both directions fill it alike. */
} archive;

/* A state is a format number, its owner's name, the values and a checksum. */
archive archive_to_save(buffer *out, uint32_t format, const char *owner);
archive archive_to_restore(slice state, uint32_t format, const char *owner);
/* Saving cannot fail, and needs no `err`. */
bool archive_close(archive *self, error *err);

static inline bool archive_restores(const archive *self) {
    return !self->out;
}
static inline bool archive_is_sound(const archive *self) {
    return !self->fault;
}
/* Makes it a fault if `holds` is false. Returns whether all is still well. */
bool archive_require(archive *self, bool holds);

/* Each of these four returns what it was given, or what it has restored. */
uint64_t archive_value(archive *self, uint64_t value, uint64_t most);
bool archive_flag(archive *self, bool value);
/* Of items that take at least a byte each. */
size_t archive_count(archive *self, size_t count);
/* A text that has come lately is not written again, so each must outlive the archive. It is
 * restored as part of the state's own bytes. */
const char *archive_text_or_null(archive *self, const char *text);
NEVER_NULL const char *archive_text(archive *self, const char *text);

void archive_bool(archive *self, bool *value);
void archive_u32(archive *self, uint32_t *value);
void archive_u64(archive *self, uint64_t *value);
void archive_i64(archive *self, int64_t *value);
void archive_size(archive *self, size_t *value);
void archive_double(archive *self, double *value);
/* For an enum, or any number with a bound. */
#define archive_up_to(self, value, most) \
    ((void)(*(value) = (__typeof__(*(value)))archive_value(self, (uint64_t)(*(value)), most)))

void archive_index(archive *self, uint32_t *index, size_t count);
void archive_index_or_none(archive *self, uint32_t *index, size_t count);
void archive_indices(archive *self, id_list *list, size_t count);

/* Both texts may be NULL. The first is restored for `free`, the second into `memory`. */
void archive_owned_text(archive *self, char **text);
void archive_arena_text(archive *self, const char **text, arena *memory);
/* A table whose entries are texts. */
void archive_names(archive *self, names *table);
/* A table whose entries are pairs of indices. */
void archive_pairs(archive *self, names *table, size_t first_count, size_t second_count);
void archive_bytes(archive *self, buffer *bytes);
/* Returns the message, which may be NULL. With no `memory`, it is restored for free_unpacked. */
void *archive_message(archive *self, void *message, const ProtobufCMessageDescriptor *type,
                      arena *memory);
void archive_point(archive *self, point *spot);

/* Gives a VEC its length, and points `item` at each element in turn. */
#define archive_each(self, item, vec) \
    for (size_t item##_count = archive_count(self, (vec)->count); \
         vec_extend(vec, item##_count), item##_count > 0; item##_count = 0) \
        vec_each (item, vec)
