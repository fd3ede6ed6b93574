#include "world/encoding.h"

enum { LONGEST_POINT = 3 * LONGEST_HEAD };
enum { POINT_X = 1, POINT_Y, POINT_Z };
enum { OUTCOME_VERB = 1, OUTCOME_TARGET, OUTCOME_SUCCEEDED, OUTCOME_REASON };
enum { COMPANY_FIGURES = 1 };
enum { FIGURE_NAME = 1, FIGURE_POSITION, FIGURE_IN_EARSHOT };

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
    at = put_signed(at, POINT_X, spot.x);
    at = put_signed(at, POINT_Y, spot.y);
    wire_end_at(out, put_signed(at, POINT_Z, spot.z));
    wire_close(out, opening);
}

void encode_outcome(buffer *out, const Wits__Outcome *outcome) {
    size_t opening = wire_open(out, PERCEPT_OUTCOME);
    encode_text(out, OUTCOME_VERB, outcome->verb);
    encode_text(out, OUTCOME_TARGET, outcome->target);
    encode_number(out, OUTCOME_SUCCEEDED, outcome->succeeded != 0);
    encode_text(out, OUTCOME_REASON, outcome->reason);
    wire_close(out, opening);
}

void encode_figure(buffer *out, const char *name, point position, bool in_earshot) {
    size_t opening = wire_open(out, COMPANY_FIGURES);
    encode_text(out, FIGURE_NAME, name);
    encode_point(out, FIGURE_POSITION, position);
    encode_number(out, FIGURE_IN_EARSHOT, in_earshot);
    wire_close(out, opening);
}
