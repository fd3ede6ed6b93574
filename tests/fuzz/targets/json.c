/* A line from a program that speaks JSON. */
#include "../fuzz.h"
#include "common/json/mapping.h"

static void try_as(const ProtobufCMessageDescriptor *type, slice input) {
    error err = {{0}};
    const ProtobufCMessage *message = wire_from_json(&fuzz_memory, type, input, &err);
    fuzz_require(message || *err.message, "a refusal is explained", "");
    if (!message)
        return;
    slice encoded = fuzz_encode(message);
    fuzz_require_sound(type, encoded);
    json_t *written = wire_to_json(wire_decode_message(&fuzz_memory, type, encoded));
    char *text = json_dumps(written, JSON_COMPACT);
    const ProtobufCMessage *again = wire_from_json(&fuzz_memory, type, text_slice(text), &err);
    fuzz_require(again, "what is written can be read", err.message);
    fuzz_require(slice_equal(fuzz_encode(again), encoded), "nothing is lost on the way", text);
    free(text);
    json_decref(written);
}

static void run(slice input) {
    try_as(&wits__decision__descriptor, input);
    try_as(&wits__percept__descriptor, input);
}

const fuzz_target json_target = {"json", run};
