/* Usage: codec-bench SCENARIO TICKS [KEY=VALUE...]
 * Plays a scenario in one process, and decodes and encodes each tick's percepts and decisions once
 * more with Wits's codec and once with protobuf-c's. Prints the seconds of each, as JSON. */
#include <stdio.h>

#include "common/base/clock.h"
#include "runner/loading/loading.h"
#include "runner/simulation/simulation.h"

typedef struct {
    arena memory;
    buffer out;
    double seconds;
} contender;

static void *take(void *memory, size_t size) {
    return arena_take(memory, size);
}

static void keep(void *memory, void *pointer) {
    (void)memory, (void)pointer;
}

/* protobuf-c gets an arena too, which spares it every malloc. */
static void recode(contender *self, bool is_ours, const ProtobufCMessageDescriptor *type,
                   const Wits__Packed *messages) {
    ProtobufCAllocator allocator = {take, keep, &self->memory};
    double start = clock_seconds();
    for (packed_reader piece = {.packed = messages}; packed_next(&piece);) {
        arena_reset(&self->memory);
        self->out.count = 0;
        if (is_ours) {
            wire_encode(&self->out, wire_decode_message(&self->memory, type, piece.bytes));
            continue;
        }
        ProtobufCMessage *message =
            protobuf_c_message_unpack(type, &allocator, piece.bytes.size, piece.bytes.bytes);
        protobuf_c_message_pack(
            message, buffer_claim(&self->out, protobuf_c_message_get_packed_size(message)));
    }
    self->seconds += clock_seconds() - start;
}

static bool compare(simulation *run, uint64_t ticks, error *err) {
    contender codecs[2] = {0};
    double playing = 0;
    for (uint64_t tick = 0; tick < ticks; tick++) {
        double start = clock_seconds();
        if (!simulation_step(run, err))
            return false;
        playing += clock_seconds() - start;
        Wits__Packed decisions = packed_view(&run->decisions);
        for (uint64_t turn = 0; turn < 2; turn++) {
            bool is_ours = (tick + turn) % 2;
            recode(&codecs[is_ours], is_ours, &wits__percept__descriptor, run->batch->percepts);
            recode(&codecs[is_ours], is_ours, &wits__decision__descriptor, &decisions);
        }
    }
    printf("{\"simulation\": %f, \"wits\": %f, \"protobuf_c\": %f}\n", playing, codecs[1].seconds,
           codecs[0].seconds);
    return true;
}

int main(int argc, char **argv) {
    error err = {"usage: codec-bench SCENARIO TICKS [KEY=VALUE...]"};
    loaded_scenario loaded;
    simulation *run = NULL;
    if (argc >= 3 &&
        scenario_load_requested(
            &loaded,
            &(scenario_request){argv[1], .settings = {(const char **)argv + 3, (uint32_t)argc - 3}},
            &err))
        run = simulation_new(
            &(simulation_setup){loaded.scenario, builtin_commons_new(loaded.knowledge.base, false),
                                .common_sense = commonsense_taxonomy(loaded.knowledge.sense)},
            (slice){0}, &err);
    if (run && compare(run, strtoull(argv[2], NULL, 10), &err))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", err.message);
    return EXIT_FAILURE;
}
