#include "world/encoding.h"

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
