/* Our encoder and decoder against protobuf-c's, on random messages of every type. */
#include "check.h"
#include "common/base/random.h"
#include "common/wire/messages.h"
#include "common/wire/wire.h"
#include "common/wire/wire_put.h"
#include "wits/control.pb-c.h"

static const ProtobufCMessageDescriptor *const roots[] = {
    &wits__to_broker__descriptor, &wits__from_broker__descriptor, &wits__percept__descriptor,
    &wits__decision__descriptor,  &wits__record__descriptor,      &wits__order__descriptor};

static void add_random_fields(buffer *out, const ProtobufCMessageDescriptor *type,
                              random_stream *dice);

static void add_random_value(buffer *out, const ProtobufCFieldDescriptor *field,
                             random_stream *dice) {
    uint64_t number = random_next(dice) >> random_below(dice, 64);
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        add_random_fields(out, field->descriptor, dice);
    } else if (wire_type_of(field) == WIRE_DELIMITED) {
        size_t length = random_below(dice, number % 8 ? 6 : 300);
        memset(buffer_claim(out, length), 'a', length);
    } else if (wire_type_of(field) == WIRE_FIXED_64) {
        buffer_add(out, &number, sizeof number);
    } else {
        wire_end_at(out, wire_put_varint(wire_room_for(out, LONGEST_VARINT), number));
    }
}

/* In any order, as no encoder would write them but any may. A message comes in one part, since
 * protobuf-c merges two wrongly. */
static void add_random_fields(buffer *out, const ProtobufCMessageDescriptor *type,
                              random_stream *dice) {
    const ProtobufCFieldDescriptor *chosen[4] = {0};
    for (uint64_t left = type->n_fields ? random_below(dice, 4) : 0; left > 0; left--) {
        const ProtobufCFieldDescriptor *field = &type->fields[random_below(dice, type->n_fields)];
        chosen[left] = field;
        bool is_second_part = false;
        for (uint64_t i = left + 1; i < COUNT_OF(chosen); i++)
            is_second_part |= chosen[i] == field && field->label != PROTOBUF_C_LABEL_REPEATED;
        if (is_second_part && field->type == PROTOBUF_C_TYPE_MESSAGE)
            continue;
        bool is_column = field->flags & PROTOBUF_C_FIELD_FLAG_PACKED && random_below(dice, 8);
        if (!is_column && wire_type_of(field) != WIRE_DELIMITED) {
            uint8_t *at = wire_room_for(out, LONGEST_HEAD);
            wire_end_at(out, wire_put_tag(at, field->id, wire_type_of(field)));
            add_random_value(out, field, dice);
            continue;
        }
        size_t opening = wire_open(out, field->id);
        for (uint64_t items = is_column ? random_below(dice, 40) : 1; items > 0; items--)
            add_random_value(out, field, dice);
        wire_close(out, opening);
    }
}

static slice packed_by_protobuf_c(const ProtobufCMessage *message) {
    uint8_t *bytes = arena_take(&test_memory, protobuf_c_message_get_packed_size(message));
    return (slice){bytes, protobuf_c_message_pack(message, bytes)};
}

static void compare_codecs(const ProtobufCMessageDescriptor *type, slice bytes) {
    ProtobufCMessage *theirs = protobuf_c_message_unpack(type, NULL, bytes.size, bytes.bytes);
    const ProtobufCMessage *ours = wire_decode_message(&test_memory, type, bytes);
    REQUIRE(ours && theirs);
    buffer encoded = {0};
    wire_encode(&encoded, ours);
    CHECK(slice_equal(packed_by_protobuf_c(ours), packed_by_protobuf_c(theirs)));
    CHECK(slice_equal(buffer_slice(&encoded), packed_by_protobuf_c(theirs)));
    vec_free(&encoded);
    protobuf_c_message_free_unpacked(theirs, NULL);
}

TEST(both_codecs_agree_on_sound_bytes_and_damaged_ones_do_no_harm) {
    enum { TRIALS = 30000 };
    random_stream dice = {1};
    buffer bytes = {0};
    size_t refused = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        const ProtobufCMessageDescriptor *type = roots[trial % COUNT_OF(roots)];
        bytes.count = 0;
        add_random_fields(&bytes, type, &dice);
        compare_codecs(type, buffer_slice(&bytes));
        if (bytes.count > 0)
            bytes.items[random_below(&dice, bytes.count)] = (uint8_t)random_next(&dice);
        refused += !wire_decode_message(&test_memory, type, buffer_slice(&bytes));
    }
    CHECK(refused > TRIALS / 10);
    vec_free(&bytes);
}

typedef struct {
    message_type inner;
    ProtobufCFieldDescriptor field;
} table_row;

/* The rows end with one whose id is 0. */
static void check_table(const ProtobufCMessageDescriptor *type, const table_row *row) {
    for (unsigned i = 0; i < type->n_fields; i++, row++) {
        const ProtobufCFieldDescriptor *ours = &row->field;
        const ProtobufCFieldDescriptor *theirs = &type->fields[i];
        REQUIRE(ours->id == theirs->id);
        CHECK_TEXT(ours->name, theirs->name);
        CHECK(ours->label == theirs->label && ours->type == theirs->type &&
              ours->flags == theirs->flags && ours->descriptor == theirs->descriptor);
        CHECK(ours->offset == theirs->offset &&
              ours->quantifier_offset == theirs->quantifier_offset);
        CHECK(row->inner == (ours->type == PROTOBUF_C_TYPE_MESSAGE
                                 ? message_type_of(ours->descriptor)
                                 : NO_MESSAGE));
    }
    CHECK_NUMBER(row->field.id, 0);
}

#define TABLE_ROW(id, inner, ...) {inner, {__VA_ARGS__}},
#define TABLE(Name, descriptor, ...) \
    {&descriptor, (const table_row[]){EACH_FIELD_OF_##Name(TABLE_ROW){0}}},
static const struct {
    const ProtobufCMessageDescriptor *type;
    const table_row *rows;
} tables[] = {EACH_MESSAGE(TABLE)};

TEST(the_generated_tables_say_what_protobuf_c_says) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        CHECK_NUMBER(message_type_of(tables[i].type), i);
        check_table(tables[i].type, tables[i].rows);
    }
}

TEST(what_is_decoded_outlasts_its_input_and_no_text_cuts_what_follows) {
    Wits__Decision *decision = wire_new(&test_memory, decision);
    for (size_t i = 0; i < 2; i++) {
        wire_append(&test_memory, decision, messages, wire_new(&test_memory, message));
        wire_append(&test_memory, decision, notes, wire_new(&test_memory, note));
        decision->messages[i]->to = decision->notes[i]->origin = wire_text("ann");
    }
    decision->messages[0]->content_case = WITS__MESSAGE__CONTENT_DATA;
    decision->messages[0]->data = wire_bytes(text_slice("bytes"));
    buffer bytes = {0};
    wire_encode(&bytes, &decision->base);
    const ProtobufCMessage *partial = wire_decode_except(&test_memory, decision->base.descriptor,
                                                         buffer_slice(&bytes), TAG_DECISION_NOTES);
    memset(bytes.items, 0, bytes.count);
    CHECK((uintptr_t)((const Wits__Decision *)partial)->messages[0]->data.data % ARENA_ALIGNMENT ==
          0);
    CHECK(slice_equal(packed_by_protobuf_c(partial), packed_by_protobuf_c(&decision->base)));
    vec_free(&bytes);
}

TEST(a_message_in_two_parts_is_merged) {
    Wits__Decision parts[2] = {WITS__DECISION__INIT, WITS__DECISION__INIT};
    buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].action = wire_new(&test_memory, action);
        parts[i].action->position = wire_new(&test_memory, point);
    }
    parts[0].action->verb = wire_text("go");
    parts[0].action->ticks = 3;
    parts[0].action->position->x = 1;
    parts[0].action->position->y = 2;
    parts[1].action->target = wire_text("den");
    parts[1].action->position->y = 5;
    wire_encode(&bytes, &parts[0].base);
    wire_encode(&bytes, &parts[1].base);
    const Wits__Decision *whole = wire_decode(&test_memory, decision, buffer_slice(&bytes));
    CHECK_TEXT(whole->action->verb, "go");
    CHECK_TEXT(whole->action->target, "den");
    CHECK(whole->action->ticks == 3 && whole->action->position->x == 1);
    CHECK(whole->action->position->y == 5);
    vec_free(&bytes);
}
