#include "world/encoding.h"

enum { VARINT = 0, DELIMITED = 2 };
enum { LONGEST_VARINT = 10, LONGEST_POINT = 3 * (1 + LONGEST_VARINT) };
enum { POINT_X = 1, POINT_Y, POINT_Z };
enum { OUTCOME_VERB = 1, OUTCOME_TARGET, OUTCOME_SUCCEEDED, OUTCOME_REASON };
enum { COMPANY_FIGURES = 1 };
enum { FIGURE_NAME = 1, FIGURE_POSITION, FIGURE_IN_EARSHOT };

/* Where the next bytes go. The put_ functions take such a place, and return the one after. */
static uint8_t *room_for(buffer *out, size_t most) {
    vec_reserve(out, out->count + most);
    return out->items + out->count;
}

static void end_at(buffer *out, const uint8_t *end) {
    out->count = (size_t)(end - out->items);
}

static uint8_t *put_varint(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_head(uint8_t *at, unsigned field, unsigned wire_type, uint64_t number) {
    return put_varint(put_varint(at, field << 3 | wire_type), number);
}

static uint8_t *put_signed(uint8_t *at, unsigned field, int64_t number) {
    uint64_t zigzag = number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
    return number ? put_head(at, field, VARINT, zigzag) : at;
}

static void encode_head(buffer *out, unsigned field, unsigned wire_type, uint64_t number) {
    end_at(out, put_head(room_for(out, 2 * (size_t)LONGEST_VARINT), field, wire_type, number));
}

void encode_number(buffer *out, unsigned field, uint64_t number) {
    if (number)
        encode_head(out, field, VARINT, number);
}

void encode_text(buffer *out, unsigned field, const char *text) {
    size_t length = strlen(text);
    if (length == 0)
        return;
    encode_head(out, field, DELIMITED, length);
    end_at(out, mempcpy(room_for(out, length), text, length));
}

void encode_message(buffer *out, unsigned field, const ProtobufCMessage *message) {
    size_t opening = encode_opening(out, field);
    wire_encode(out, message);
    encode_closing(out, opening);
}

/* One byte is left for the length, which is enough for most. */
size_t encode_opening(buffer *out, unsigned field) {
    encode_head(out, field, DELIMITED, 0);
    return out->count;
}

void encode_closing(buffer *out, size_t opening) {
    size_t length = out->count - opening;
    if (length >= 0x80) {
        uint8_t varint[LONGEST_VARINT];
        size_t more = (size_t)(put_varint(varint, length) - varint) - 1;
        buffer_claim(out, more);
        memmove(out->items + opening + more, out->items + opening, length);
    }
    put_varint(out->items + opening - 1, length);
}

void encode_point(buffer *out, unsigned field, point spot) {
    size_t opening = encode_opening(out, field);
    uint8_t *at = room_for(out, LONGEST_POINT);
    at = put_signed(at, POINT_X, spot.x);
    at = put_signed(at, POINT_Y, spot.y);
    end_at(out, put_signed(at, POINT_Z, spot.z));
    encode_closing(out, opening);
}

void encode_outcome(buffer *out, const Wits__Outcome *outcome) {
    size_t opening = encode_opening(out, PERCEPT_OUTCOME);
    encode_text(out, OUTCOME_VERB, outcome->verb);
    encode_text(out, OUTCOME_TARGET, outcome->target);
    encode_number(out, OUTCOME_SUCCEEDED, outcome->succeeded != 0);
    encode_text(out, OUTCOME_REASON, outcome->reason);
    encode_closing(out, opening);
}

void encode_figure(buffer *out, const char *name, point position, bool in_earshot) {
    size_t opening = encode_opening(out, COMPANY_FIGURES);
    encode_text(out, FIGURE_NAME, name);
    encode_point(out, FIGURE_POSITION, position);
    encode_number(out, FIGURE_IN_EARSHOT, in_earshot);
    encode_closing(out, opening);
}
