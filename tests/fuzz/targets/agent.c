/* Turns into the built-in agent. The broker forwards percepts unread, so they can be anything. */
#include "../rehearsal.h"

enum { PERCEIVE, SLEEP, STEP_KINDS };
static const ProtobufCMessageDescriptor *const payload_types[STEP_KINDS] = {
    [PERCEIVE] = &wits__percept__descriptor};

static bool perceive(local_agents *agents, uint64_t tick, uint32_t agent, slice percept,
                     bool is_sound) {
    packed_writer percepts = {0};
    packed_add_bytes(&percepts, agent, percept);
    packed_writer decided = {0};
    bool answered =
        local_agents_decide(agents, tick, packed_view(&percepts), &decided, &(error){{0}});
    if (answered && is_sound)
        fuzz_require_sound(&wits__decision__descriptor, buffer_slice(&decided.joined));
    packed_free(&percepts);
    packed_free(&decided);
    return answered;
}

static void run(slice input) {
    scenario_spec *scenario = script_scenario(&input);
    if (!scenario)
        return;
    builtin_commons *commons = builtin_commons_new(fuzz_knowledge()->base, false);
    local_agents *agents =
        local_agents_new(scenario, builtin_kind(commons), 0, (uint32_t)scenario->cohorts.count);
    uint64_t tick = 0;
    bool all_sound = true;
    for (script_step step; script_next(&input, &step);) {
        if (step.kind != PERCEIVE) {
            tick += 1 + (uint64_t)step.who * step.who;
            continue;
        }
        if (!wire_decode(&fuzz_memory, percept, step.payload))
            continue; /* It would end the process, and so the script. */
        all_sound &= wire_check(&wits__percept__descriptor, step.payload, &(error){{0}});
        if (!perceive(agents, tick, step.who % (uint32_t)scenario->agents.count, step.payload,
                      all_sound))
            break;
    }
    local_agents_destroy(agents);
    builtin_commons_destroy(commons);
    scenario_destroy(scenario);
}

static void write_tick(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions) {
    (void)decisions;
    for (packed_reader piece = {.packed = batch->percepts}; packed_next(&piece);)
        script_add(script, (script_step){PERCEIVE, (uint8_t)piece.agent, piece.bytes});
    script_add(script, (script_step){.kind = SLEEP});
}

static void make_seeds(void) {
    sow_rehearsals(&(script_writer){.on_tick = write_tick});
}

const fuzz_target agent_target = {"agent", run, make_seeds, payload_types, STEP_KINDS};
