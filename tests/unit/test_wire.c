#include "check.h"
#include "common/base/random.h"
#include "common/wire/digest.h"
#include "common/wire/packed.h"
#include "wits/control.pb-c.h"

#define BYTES(text) ((slice){(const uint8_t *)(text), sizeof(text) - 1})

static void check_schema(const ProtobufCMessageDescriptor *type, unsigned depth) {
    static const ProtobufCType understood[] = {PROTOBUF_C_TYPE_MESSAGE, PROTOBUF_C_TYPE_STRING,
                                               PROTOBUF_C_TYPE_BYTES,   PROTOBUF_C_TYPE_DOUBLE,
                                               PROTOBUF_C_TYPE_BOOL,    PROTOBUF_C_TYPE_ENUM,
                                               PROTOBUF_C_TYPE_UINT32,  PROTOBUF_C_TYPE_SINT64,
                                               PROTOBUF_C_TYPE_UINT64,  PROTOBUF_C_TYPE_FIXED64};
    REQUIRE(depth < 16);
    for (const ProtobufCFieldDescriptor *field = type->fields;
         field < type->fields + type->n_fields; field++) {
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(understood); i++)
            known |= field->type == understood[i];
        CHECK(known);
        if (field->type == PROTOBUF_C_TYPE_MESSAGE)
            check_schema(field->descriptor, depth + 1);
    }
}

TEST(no_message_contains_itself_or_a_type_that_fields_c_cannot_read) {
    const ProtobufCMessageDescriptor *roots[] = {
        &wits__to_broker__descriptor, &wits__from_broker__descriptor, &wits__percept__descriptor,
        &wits__decision__descriptor,  &wits__record__descriptor,      &wits__order__descriptor,
        &wits__report__descriptor};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        check_schema(roots[i], 0);
}

static const char *fault_in(const ProtobufCMessageDescriptor *type, slice bytes) {
    error err;
    return wire_check(type, bytes, &err) ? "" : arena_text(&test_memory, err.message);
}

TEST(bytes_that_would_harm_a_recipient_are_refused) {
    const ProtobufCMessageDescriptor *action = &wits__action__descriptor;
    CHECK_TEXT(fault_in(action, BYTES("\n\x02go")), "");
    CHECK_CONTAINS(fault_in(action, BYTES("\n\x02g\xff")), "verb is not UTF-8");
    CHECK_CONTAINS(fault_in(action, BYTES("\n\x03g\0o")), "holds a NUL");
    CHECK_CONTAINS(fault_in(action, BYTES("\n\x03\xed\xa0\x80")), "not UTF-8");
    CHECK_CONTAINS(fault_in(action, BYTES("\n\x09go")), "cut off");
    CHECK_CONTAINS(fault_in(action, BYTES("\x78\x01")), "no field number 15");
    CHECK_CONTAINS(fault_in(&wits__message__descriptor, BYTES("\x30\x63")),
                   "act has the unknown value 99");
    CHECK_CONTAINS(fault_in(&wits__score__descriptor, BYTES("\x11\0\0\0\0\0\0\xf8\x7f")),
                   "not a finite number");
}

/* Limit: A frame */
TEST(a_million_empty_parts_are_refused_before_they_swell) {
    buffer bytes = {0};
    for (int i = 0; i < 1000000; i++)
        buffer_add(&bytes, "\x12\0", 2);
    CHECK_TEXT(fault_in(&wits__decision__descriptor, buffer_slice(&bytes)), "");
    buffer_add(&bytes, "\x12\0", 2);
    CHECK_CONTAINS(fault_in(&wits__decision__descriptor, buffer_slice(&bytes)),
                   "more than 1000000 parts");
    vec_free(&bytes);
}

static bool same_digest(slice first, slice second) {
    digest digests[2] = {0};
    buffer values = {0};
    for (size_t i = 0; i < 2; i++) {
        digest_add_message(&values, wire_decode(&test_memory, action, i ? second : first));
        digest_extend(&digests[i], &values);
    }
    vec_free(&values);
    return memcmp(&digests[0], &digests[1], sizeof(digest)) == 0;
}

TEST(a_digest_follows_values_and_not_their_encoding) {
    CHECK(same_digest(BYTES("\n\x02go\x12\x01x"), BYTES("\x12\x01x\x30\0\n\x02go")));
    CHECK(!same_digest(BYTES("\n\x02go\x12\x01x"), BYTES("\n\x02go\x1a\x01x")));
    CHECK(!same_digest(BYTES("\n\x02go\x12\x01x"), BYTES("\n\x01g\x12\x02ox")));
}

TEST(columns_that_disagree_are_unsound) {
    packed_writer writer = {0};
    packed_close(&writer, 3);
    buffer_add_text(&writer.joined, "abc");
    packed_close(&writer, 7);
    Wits__Packed packed = packed_view(&writer);
    packed_reader piece = {.packed = &packed};
    CHECK(packed_is_sound(&packed));
    CHECK(packed_next(&piece) && piece.agent == 3 && piece.bytes.size == 0);
    CHECK(packed_next(&piece) && piece.agent == 7 && piece.bytes.size == 3);
    CHECK(!packed_next(&piece));
    packed.joined.len--;
    CHECK(!packed_is_sound(&packed));
    packed_free(&writer);
}

TEST(the_generator_is_splitmix64) {
    random_stream stream = {1234567};
    CHECK(random_next(&stream) == 6457827717110365317U);
    CHECK(random_next(&stream) == 3203168211198807973U);
}

TEST(whatever_passes_the_check_decodes_and_loses_nothing_that_is_left_encoded) {
    enum { NOTES = 3, TRIALS = 20000 };
    const slice sound =
        BYTES("\n\x04\n\x02go\x1a\x06\x08\x01\x12\x02\x81\x01\x1a\x02\x08\x02\x20\x09");
    const ProtobufCMessageDescriptor *type = &wits__decision__descriptor;
    random_stream dice = {1};
    buffer encoded = {0};
    size_t passed = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        uint8_t *bytes = arena_copy(&test_memory, sound.bytes, sound.size);
        for (size_t i = 0; i < trial % 3; i++)
            bytes[random_below(&dice, sound.size)] =
                (uint8_t)random_below(&dice, trial % 2 ? 256 : 40);
        slice changed = {bytes, sound.size};
        if (!wire_check(type, changed, &(error){{0}}))
            continue;
        passed++;
        const ProtobufCMessage *whole = wire_decode_message(&test_memory, type, changed);
        const ProtobufCMessage *partial = wire_decode_except(&test_memory, type, changed, NOTES);
        REQUIRE(whole && partial);
        encoded.count = 0;
        wire_encode(&encoded, whole);
        size_t half = encoded.count;
        wire_encode(&encoded, wire_copy(&test_memory, partial));
        CHECK(slice_equal((slice){encoded.items, half},
                          (slice){encoded.items + half, encoded.count - half}));
    }
    CHECK(passed > TRIALS / 3 && passed < TRIALS);
    vec_free(&encoded);
}
