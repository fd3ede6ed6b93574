#include "common/storage/archive.h"

#include <endian.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/text.h"

enum { LONGEST_VARINT = 10, MORE_BIT = 0x80, CHECKSUM_BYTES = 4 };
enum { NO_TEXT, EMPTY_TEXT, NEW_TEXT, FIRST_RECENT_TEXT };

static uint32_t checksum_of(const uint8_t *bytes, size_t size) {
    return htole32((uint32_t)XXH3_64bits(bytes, size));
}

static bool is_intact(slice state) {
    if (state.size <= CHECKSUM_BYTES)
        return false;
    uint32_t checksum = checksum_of(state.bytes, state.size - CHECKSUM_BYTES);
    return memcmp(&checksum, state.bytes + state.size - CHECKSUM_BYTES, CHECKSUM_BYTES) == 0;
}

static bool demand(archive *self, bool holds, const char *fault) {
    if (!holds && !self->fault && archive_restores(self)) {
        self->fault = fault;
        self->rest.size = 0;
    }
    return !self->fault;
}

bool archive_require(archive *self, bool holds) {
    return demand(self, holds, "does not fit this scenario");
}

static void archive_heading(archive *self, uint32_t format, const char *owner) {
    self->format = (uint32_t)archive_value(self, format, UINT32_MAX);
    demand(self, text_equal(archive_text(self, owner), owner), "belongs to another");
    demand(self, self->format >= 1 && self->format <= format, "has another format");
}

archive archive_to_save(buffer *out, uint32_t format, const char *owner) {
    archive self = {out, .start = out->count};
    archive_heading(&self, format, owner);
    return self;
}

archive archive_to_restore(slice state, uint32_t format, const char *owner) {
    archive self = {.rest = state};
    if (demand(&self, is_intact(state), "is cut short or damaged"))
        self.rest.size -= CHECKSUM_BYTES;
    archive_heading(&self, format, owner);
    return self;
}

bool archive_close(archive *self, error *err) {
    if (self->out) {
        uint32_t sum = checksum_of(self->out->items + self->start, self->out->count - self->start);
        buffer_add(self->out, &sum, CHECKSUM_BYTES);
    }
    return archive_require(self, self->rest.size == 0) || fail(err, "the snapshot %s", self->fault);
}

/* NULL if there are fewer. */
static const uint8_t *take_bytes(archive *self, size_t size) {
    if (!archive_require(self, size <= self->rest.size))
        return NULL;
    self->rest = (slice){self->rest.bytes + size, self->rest.size - size};
    return self->rest.bytes - size;
}

static uint64_t read_varint(archive *self, uint64_t most) {
    uint64_t value = 0;
    for (size_t at = 0; at < MIN(self->rest.size, LONGEST_VARINT); at++) {
        uint8_t byte = self->rest.bytes[at];
        value |= (uint64_t)(byte & ~MORE_BIT) << (7 * at);
        if (byte >= MORE_BIT)
            continue;
        if (value > most)
            break;
        self->rest = (slice){self->rest.bytes + at + 1, self->rest.size - at - 1};
        return value;
    }
    archive_require(self, false);
    return 0;
}

static void write_varint(buffer *out, uint64_t value) {
    vec_reserve(out, out->count + LONGEST_VARINT);
    uint8_t *end = out->items + out->count;
    for (; value >= MORE_BIT; value >>= 7)
        *end++ = (uint8_t)(value | MORE_BIT);
    *end++ = (uint8_t)value;
    out->count = (size_t)(end - out->items);
}

uint64_t archive_value(archive *self, uint64_t value, uint64_t most) {
    if (archive_restores(self))
        return read_varint(self, most);
    write_varint(self->out, value);
    return value;
}

bool archive_flag(archive *self, bool value) {
    return archive_value(self, value, 1);
}

size_t archive_count(archive *self, size_t count) {
    return (size_t)archive_value(self, count, self->rest.size);
}

void archive_bool(archive *self, bool *value) {
    *value = archive_flag(self, *value);
}

void archive_u32(archive *self, uint32_t *value) {
    archive_up_to(self, value, UINT32_MAX);
}

void archive_u64(archive *self, uint64_t *value) {
    archive_up_to(self, value, UINT64_MAX);
}

void archive_size(archive *self, size_t *value) {
    archive_up_to(self, value, SIZE_MAX);
}

/* The sign goes in the lowest bit. */
void archive_i64(archive *self, int64_t *value) {
    uint64_t bits = *value < 0 ? ~((uint64_t)*value << 1) : (uint64_t)*value << 1;
    archive_u64(self, &bits);
    *value = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

/* Back to front, since a round number ends in zeroes. */
void archive_double(archive *self, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = __builtin_bswap64(archive_value(self, __builtin_bswap64(bits), UINT64_MAX));
    memcpy(value, &bits, sizeof bits);
}

void archive_index(archive *self, uint32_t *index, size_t count) {
    archive_require(self, count > 0);
    archive_up_to(self, index, count - 1);
}

void archive_index_or_none(archive *self, uint32_t *index, size_t count) {
    *index = (uint32_t)archive_value(self, (uint32_t)(*index + 1), count) - 1;
}

void archive_indices(archive *self, id_list *list, size_t count) {
    archive_each (self, index, list)
        archive_index(self, index, count);
}

static size_t slot_of(const char *text, size_t length) {
    return XXH3_64bits(text, length) % RECENT_TEXTS;
}

static void write_text(archive *self, const char *text) {
    if (!text || !*text) {
        write_varint(self->out, text ? EMPTY_TEXT : NO_TEXT);
        return;
    }
    size_t length = strlen(text);
    size_t slot = slot_of(text, length);
    bool is_recent = self->recent[slot] && text_equal(self->recent[slot], text);
    write_varint(self->out, is_recent ? FIRST_RECENT_TEXT + slot : NEW_TEXT);
    if (!is_recent)
        buffer_add(self->out, text, length + 1);
    self->recent[slot] = text;
}

static const char *read_text(archive *self) {
    uint64_t code = read_varint(self, FIRST_RECENT_TEXT + RECENT_TEXTS - 1);
    if (code < NEW_TEXT)
        return code == EMPTY_TEXT ? "" : NULL;
    if (code > NEW_TEXT)
        return self->recent[code - FIRST_RECENT_TEXT];
    const char *text = (const char *)self->rest.bytes;
    size_t length = strnlen(text, self->rest.size);
    if (!take_bytes(self, length + 1))
        return NULL;
    self->recent[slot_of(text, length)] = text;
    return text;
}

const char *archive_text_or_null(archive *self, const char *text) {
    if (archive_restores(self))
        return read_text(self);
    write_text(self, text);
    return text;
}

const char *archive_text(archive *self, const char *text) {
    text = archive_text_or_null(self, text);
    archive_require(self, text);
    return text ? text : "";
}

void archive_owned_text(archive *self, char **text) {
    const char *found = archive_text_or_null(self, *text);
    if (archive_restores(self) && found)
        *text = memory_copy_text(found);
}

void archive_arena_text(archive *self, const char **text, arena *memory) {
    const char *found = archive_text_or_null(self, *text);
    if (archive_restores(self) && found)
        *text = arena_text(memory, found);
}

void archive_names(archive *self, names *table) {
    size_t count = archive_count(self, names_count(table));
    for (uint32_t i = 0; i < count; i++) {
        if (archive_restores(self))
            archive_require(self, names_add(table, archive_text(self, NULL)) == i);
        else
            archive_text(self, names_text(table, i));
    }
}

void archive_pairs(archive *self, names *table, size_t first_count, size_t second_count) {
    size_t count = archive_count(self, names_count(table));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pair[2] = {0};
        if (!archive_restores(self))
            memcpy(pair, names_text(table, i), sizeof pair);
        archive_index(self, &pair[0], first_count);
        archive_index(self, &pair[1], second_count);
        if (archive_restores(self))
            archive_require(self, names_add_pair(table, pair[0], pair[1]) == i);
    }
}

void archive_bytes(archive *self, buffer *bytes) {
    size_t size = archive_count(self, bytes->count);
    const uint8_t *source = self->out ? bytes->items : take_bytes(self, size);
    if (source)
        buffer_add(self->out ? self->out : bytes, source, size);
}

void *archive_message(archive *self, void *message, const ProtobufCMessageDescriptor *type,
                      arena *memory) {
    if (!archive_flag(self, message))
        return NULL;
    size_t size = archive_count(self, self->out ? protobuf_c_message_get_packed_size(message) : 0);
    if (self->out) {
        protobuf_c_message_pack(message, buffer_claim(self->out, size));
        return message;
    }
    const uint8_t *bytes = take_bytes(self, size);
    if (!bytes)
        return NULL;
    message = memory ? wire_decode_message(memory, type, (slice){bytes, size})
                     : protobuf_c_message_unpack(type, NULL, size, bytes);
    memory_require(message || memory);
    archive_require(self, message);
    return message;
}

void archive_point(archive *self, point *spot) {
    int64_t *coordinates[] = {&spot->x, &spot->y, &spot->z};
    for (size_t i = 0; i < COUNT_OF(coordinates); i++)
        archive_i64(self, coordinates[i]);
}
