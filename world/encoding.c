#include "world/encoding.h"

#include <endian.h>

enum { LONGEST_POINT = 3 * LONGEST_HEAD };

static uint8_t *put_signed(uint8_t *at, unsigned field, int64_t number) {
    return number ? wire_put_varint(wire_put_tag(at, field, WIRE_VARINT), wire_zigzag(number)) : at;
}

void encode_number(buffer *out, unsigned field, uint64_t number) {
    if (number)
        wire_add_varint(out, field, number);
}

void encode_text(buffer *out, unsigned field, const char *text) {
    if (*text)
        wire_add_bytes(out, field, text_slice(text));
}

void encode_point(buffer *out, unsigned field, point spot) {
    size_t opening = wire_open(out, field);
    uint8_t *at = wire_room_for(out, LONGEST_POINT);
    at = put_signed(at, TAG_POINT_X, spot.x);
    at = put_signed(at, TAG_POINT_Y, spot.y);
    wire_end_at(out, put_signed(at, TAG_POINT_Z, spot.z));
    wire_close(out, opening);
}

void encode_attribute(buffer *out, unsigned field, const char *name, constant value) {
    size_t opening = wire_open(out, field);
    encode_text(out, TAG_ATTRIBUTE_NAME, name);
    size_t inner = wire_open(out, TAG_ATTRIBUTE_VALUE);
    if (value.kind == CONSTANT_ATOM) {
        wire_add_bytes(out, TAG_CONSTANT_TEXT, text_slice(value.atom));
    } else if (value.kind == CONSTANT_INTEGER) {
        wire_add_varint(out, TAG_CONSTANT_INTEGER, wire_zigzag(value.integer));
    } else {
        uint64_t bits = htole64((uint64_t)value.integer);
        uint8_t *at = wire_room_for(out, LONGEST_HEAD);
        at = wire_put_tag(at, TAG_CONSTANT_DECIMAL, WIRE_FIXED_64);
        wire_end_at(out, mempcpy(at, &bits, sizeof bits));
    }
    wire_close(out, inner);
    wire_close(out, opening);
}

void encode_outcome(buffer *out, const Wits__Outcome *outcome) {
    size_t opening = wire_open(out, TAG_PERCEPT_OUTCOME);
    encode_text(out, TAG_OUTCOME_VERB, outcome->verb);
    encode_text(out, TAG_OUTCOME_TARGET, outcome->target);
    encode_number(out, TAG_OUTCOME_SUCCEEDED, outcome->succeeded != 0);
    encode_text(out, TAG_OUTCOME_REASON, outcome->reason);
    encode_text(out, TAG_OUTCOME_OBSTACLE, outcome->obstacle);
    encode_text(out, TAG_OUTCOME_KEY, outcome->key);
    encode_number(out, TAG_OUTCOME_KEY_IS_TYPE, outcome->key_is_type != 0);
    wire_close(out, opening);
}
