/* Decodes into an arena in one pass, where protobuf-c takes two and merges wrongly. Fields that the
 * schema lacks are skipped. docs/performance.md compares the two. */
#include "common/base/limits.h"
#include "common/wire/messages.h"
#include "common/wire/wire.h"
#include "common/wire/wire_walk.h"

/* The input is copied once, and texts and bulk bytes point into the copy. The NUL after a text
 * takes the place of a tag, which is read from the original. */
typedef struct {
    arena *memory;
    const uint8_t *original;
    uint8_t *copy;
} decoder;

/* Merges into a message, which is made first if it is NULL. Returns it, or NULL on a fault. */
typedef void *merger(const decoder *self, void *message, slice rest);
static merger *const mergers[NO_MESSAGE];

static decoder decoder_for(arena *memory, slice bytes) {
    return (decoder){memory, bytes.bytes,
                     (uint8_t *)arena_text_part(memory, (const char *)bytes.bytes, bytes.size)};
}

ALWAYS_INLINE uint8_t *copy_of(const decoder *self, slice part) {
    return self->copy + (part.bytes - self->original);
}

/* What fits in a message may be a user's own struct, and so is aligned. */
static ProtobufCBinaryData read_bytes(const decoder *self, slice part) {
    return (ProtobufCBinaryData){part.size, part.size == 0 ? NULL
                                            : part.size <= MAX_MESSAGE_BYTES
                                                ? arena_copy(self->memory, part.bytes, part.size)
                                                : copy_of(self, part)};
}

ALWAYS_INLINE size_t item_size(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        return sizeof(uint32_t);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    default:
        return sizeof(uint64_t);
    }
}

ALWAYS_INLINE bool read_value(const decoder *self, const ProtobufCFieldDescriptor *field,
                              message_type inner, slice *rest, void *at) {
    wire_field value = {.type = wire_type_of(field)};
    if (!wire_take_value(rest, &value))
        return false;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return (*(void **)at = mergers[inner](self, *(void **)at, value.bytes)) != NULL;
    case PROTOBUF_C_TYPE_STRING:
        *(char **)at = (char *)copy_of(self, value.bytes);
        (*(char **)at)[value.bytes.size] = '\0';
        return true;
    case PROTOBUF_C_TYPE_BYTES:
        *(ProtobufCBinaryData *)at = read_bytes(self, value.bytes);
        return true;
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)at = value.number != 0;
        return true;
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        *(uint32_t *)at = (uint32_t)value.number;
        return true;
    case PROTOBUF_C_TYPE_SINT64:
        *(uint64_t *)at = value.number >> 1 ^ -(value.number & 1);
        return true;
    default:
        memcpy(at, &value.number, sizeof value.number);
        return true;
    }
}

ALWAYS_INLINE bool append(const decoder *self, const ProtobufCFieldDescriptor *field,
                          message_type inner, slice *rest, void **items, size_t *count) {
    size_t size = item_size(field);
    *items = arena_grown(self->memory, *items, *count, size);
    void *at = (char *)*items + (*count)++ * size;
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        *(ProtobufCMessage **)at = NULL;
    return read_value(self, field, inner, rest, at);
}

/* A Packed has two such columns, as long as a population. */
static bool read_numbers(arena *memory, slice rest, uint32_t **items, size_t *count) {
    size_t room = 1; /* A power of two, as `arena_grown` expects. */
    while (room < rest.size)
        room *= 2;
    uint32_t *at = *items = arena_take(memory, room * sizeof **items);
    for (uint64_t number; rest.size > 0; *at++ = (uint32_t)number)
        if (!wire_take_varint(&rest, LONGEST_VARINT, &number))
            return false;
    *count = (size_t)(at - *items);
    return true;
}

ALWAYS_INLINE bool append_column(const decoder *self, const ProtobufCFieldDescriptor *field,
                                 slice *rest, void **items, size_t *count) {
    wire_field column = {.type = WIRE_DELIMITED};
    if (!wire_take_value(rest, &column))
        return false;
    if (field->type == PROTOBUF_C_TYPE_UINT32 && *count == 0 && column.bytes.size > 0)
        return read_numbers(self->memory, column.bytes, (uint32_t **)items, count);
    while (column.bytes.size > 0)
        if (!append(self, field, NO_MESSAGE, &column.bytes, items, count))
            return false;
    return true;
}

/* As the encoding's specification has it: a later value replaces an earlier one, except that lists
 * are joined and messages are merged. */
ALWAYS_INLINE bool read_field(const decoder *self, void *message,
                              const ProtobufCFieldDescriptor *field, message_type inner,
                              unsigned type, slice *rest) {
    void *at = (char *)message + field->offset;
    void *quantifier = (char *)message + field->quantifier_offset;
    if (type != wire_type_of(field))
        return field->flags & PROTOBUF_C_FIELD_FLAG_PACKED && type == WIRE_DELIMITED &&
               append_column(self, field, rest, at, quantifier);
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return append(self, field, inner, rest, at, quantifier);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(uint32_t *)quantifier != field->id) {
        *(uint32_t *)quantifier = field->id;
        memset(at, 0, item_size(field));
    }
    return read_value(self, field, inner, rest, at);
}

/* What follows a field that the schema lacks. Its `bytes` are NULL on a fault. */
static slice skip_value(slice rest, wire_field unknown) {
    return unknown.id != 0 && wire_take_value(&rest, &unknown) ? rest : (slice){0};
}

#define READ_FIELD(id, inner, ...) \
    case id: { \
        CONSTANT_FIELD(__VA_ARGS__); \
        if (!read_field(self, message, &field, inner, next.type, &rest)) \
            return NULL; \
        continue; \
    }

#define DEFINE_MERGER(Name, descriptor, initializer) \
    static void *merge_##Name(const decoder *self, void *message, slice rest) { \
        if (!message) { \
            message = arena_take(self->memory, sizeof(Wits__##Name)); \
            *(Wits__##Name *)message = (Wits__##Name)initializer; \
        } \
        for (wire_field next; rest.size > 0;) { \
            if (!wire_take_tag(&rest, &next)) \
                return NULL; \
            switch (next.id) { EACH_FIELD_OF_##Name(READ_FIELD) } \
            if (!(rest = skip_value(rest, next)).bytes) \
                return NULL; \
        } \
        return message; \
    }
EACH_MESSAGE(DEFINE_MERGER)

#define MERGER(Name, ...) merge_##Name,
static merger *const mergers[] = {EACH_MESSAGE(MERGER)};

void *wire_decode_message(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes) {
    decoder self = decoder_for(memory, bytes);
    return mergers[message_type_of(type)](&self, NULL, bytes);
}

/* Encoders put a repeated field's values side by side. */
void *wire_decode_except(arena *memory, const ProtobufCMessageDescriptor *type, slice bytes,
                         uint32_t id) {
    slice kept = {0};
    wire_field next;
    for (slice rest = bytes, before = rest; wire_take_field(&rest, &next); before = rest) {
        if (next.id != id)
            continue;
        if (next.type != WIRE_DELIMITED || (kept.bytes && kept.bytes + kept.size != before.bytes))
            return wire_decode_message(memory, type, bytes);
        kept = (slice){kept.bytes ? kept.bytes : before.bytes, kept.size + before.size - rest.size};
    }
    if (!kept.bytes)
        return wire_decode_message(memory, type, bytes);
    decoder self = decoder_for(memory, bytes);
    merger *merge = mergers[message_type_of(type)];
    size_t head = (size_t)(kept.bytes - bytes.bytes);
    ProtobufCMessage *message = merge(&self, NULL, (slice){bytes.bytes, head});
    if (!message ||
        !merge(&self, message, (slice){kept.bytes + kept.size, bytes.size - head - kept.size}))
        return NULL;
    /* A NUL may have taken the place of the first tag. */
    wire_take_tag(&kept, &next);
    wire_attach_rest(memory, message, id, (slice){copy_of(&self, kept), kept.size});
    return message;
}
