#include "mutation.h"

#include <float.h>

#include "words.h"

enum { VARINT = 0, FIXED_64 = 1, DELIMITED = 2 };
enum { GROWTH_BYTES = 1200 };

size_t mutation_below(mutation *self, size_t bound) {
    return random_below(&self->random, bound);
}

void mutation_free(mutation *self) {
    vec_free(&self->donors);
    arena_free(&self->memory);
}

static uint64_t take_varint(slice *rest) {
    uint64_t value = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80 && rest->size > 0; shift += 7) {
        byte = *rest->bytes++;
        rest->size--;
        value |= (uint64_t)(byte & 0x7f) << (shift % 64);
    }
    return value;
}

static void add_varint(buffer *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        vec_push(out, (uint8_t)(value | 0x80));
    vec_push(out, (uint8_t)value);
}

/* Stops at whatever is malformed. */
static bool take_field(const ProtobufCMessageDescriptor *type, slice *rest, encoded_field *field) {
    uint64_t tag = take_varint(rest);
    *field = (encoded_field){protobuf_c_message_descriptor_get_field(type, (unsigned)(tag >> 3)),
                             .wire_type = tag & 7};
    if (!field->type || field->wire_type > DELIMITED)
        return false;
    field->number = field->wire_type == FIXED_64 ? sizeof(double) : take_varint(rest);
    size_t size = field->wire_type == VARINT ? 0 : MIN(field->number, rest->size);
    field->bytes = (slice){rest->bytes, size};
    *rest = (slice){rest->bytes + size, rest->size - size};
    return true;
}

static void add_field(buffer *out, const encoded_field *field) {
    add_varint(out, (uint64_t)field->type->id << 3 | field->wire_type);
    if (field->wire_type != FIXED_64)
        add_varint(out, field->wire_type == VARINT ? field->number : field->bytes.size);
    buffer_add(out, field->bytes.bytes, field->bytes.size);
}

void mutation_add_donors(mutation *self, const ProtobufCMessageDescriptor *type, slice bytes) {
    for (encoded_field field; take_field(type, &bytes, &field);) {
        vec_push(&self->donors, field);
        if (field.type->type == PROTOBUF_C_TYPE_MESSAGE)
            mutation_add_donors(self, field.type->descriptor, field.bytes);
    }
}

static uint8_t *with_room_to_grow(mutation *self, slice bytes) {
    uint8_t *copy = arena_take(&self->memory, bytes.size + GROWTH_BYTES);
    if (bytes.size > 0)
        memcpy(copy, bytes.bytes, bytes.size);
    return copy;
}

slice mutate_raw(mutation *self, slice bytes) {
    uint8_t *copy = with_room_to_grow(self, bytes);
    return (slice){copy, self->mutate_bytes(copy, bytes.size, bytes.size + GROWTH_BYTES)};
}

static slice mutate_words(mutation *self, slice text) {
    uint8_t *copy = with_room_to_grow(self, text);
    unsigned seed = (unsigned)mutation_below(self, UINT32_MAX);
    return (slice){copy, words_mutate(copy, text.size, text.size + GROWTH_BYTES, seed)};
}

static bool borrow_value(mutation *self, encoded_field *field) {
    bool from_same_field = mutation_below(self, 2);
    size_t count = self->donors.count;
    for (size_t i = 0, first = count ? mutation_below(self, count) : 0; i < count; i++) {
        encoded_field donor = self->donors.items[(first + i) % count];
        bool is_alike = donor.type->type == field->type->type &&
                        donor.type->descriptor == field->type->descriptor;
        if (from_same_field ? donor.type == field->type : is_alike) {
            donor.type = field->type;
            *field = donor;
            return true;
        }
    }
    return false;
}

/* Small, or beside a power of two, or the negative of such a number. */
static uint64_t awkward_number(mutation *self) {
    if (mutation_below(self, 2))
        return mutation_below(self, 8);
    size_t bits = mutation_below(self, 2)
                      ? 31 + 32 * mutation_below(self, 2) + mutation_below(self, 2)
                      : mutation_below(self, 64);
    uint64_t near = (bits < 64 ? UINT64_C(1) << bits : 0) - mutation_below(self, 3);
    return mutation_below(self, 4) ? near : -near;
}

static void change_value(mutation *self, encoded_field *field) {
    static const double decimals[] = {0, 1, -1, 0.5, 1e-320, 1e19, -1e19, DBL_MAX, -DBL_MAX};
    const ProtobufCFieldDescriptor *type = field->type;
    if (mutation_below(self, 2) && borrow_value(self, field))
        return;
    if (type->type == PROTOBUF_C_TYPE_MESSAGE) {
        *field = (encoded_field){type, .wire_type = DELIMITED, .bytes = field->bytes};
        for (size_t changes = mutation_below(self, 4); changes > 0; changes--)
            field->bytes = mutate_message(self, type->descriptor, field->bytes);
    } else if (type->type == PROTOBUF_C_TYPE_STRING || type->type == PROTOBUF_C_TYPE_BYTES) {
        slice changed = mutation_below(self, 2) ? mutate_raw(self, field->bytes)
                                                : mutate_words(self, field->bytes);
        *field = (encoded_field){type, 0, changed, DELIMITED};
    } else if (type->type == PROTOBUF_C_TYPE_DOUBLE) {
        const double *value = &decimals[mutation_below(self, COUNT_OF(decimals))];
        *field = (encoded_field){type, 0, {(const uint8_t *)value, sizeof *value}, FIXED_64};
    } else {
        *field = (encoded_field){type, .number = awkward_number(self)};
    }
}

slice mutate_message(mutation *self, const ProtobufCMessageDescriptor *type, slice bytes) {
    field_list fields = {0};
    for (encoded_field field; take_field(type, &bytes, &field);)
        vec_push(&fields, field);
    size_t way = fields.count ? mutation_below(self, 8) : 0;
    if (way <= 1 && type->n_fields > 0)
        vec_push(&fields,
                 (encoded_field){.type = &type->fields[mutation_below(self, type->n_fields)]});
    if (fields.count == 0)
        return (slice){0};
    size_t at = way <= 1 ? fields.count - 1 : mutation_below(self, fields.count);
    encoded_field *field = &fields.items[at];
    if (way > 4 && field->type->type == PROTOBUF_C_TYPE_MESSAGE)
        field->bytes = mutate_message(self, field->type->descriptor, field->bytes);
    else if (way != 2 && way != 3)
        change_value(self, field);
    buffer out = {0};
    for (size_t i = 0; i < fields.count; i++)
        if (way != 2 || i != at)
            add_field(&out, &fields.items[i]);
    if (way == 3)
        add_field(&out, field);
    slice changed = {arena_copy(&self->memory, out.items, out.count), out.count};
    vec_free(&out);
    vec_free(&fields);
    return changed;
}
