/* Moves into the world's core: decisions as the broker lets them through, and whole frames. */
#include "../rehearsal.h"

enum { DECIDE, PASS_TIME, SEND_MOVES, STEP_KINDS, MOST_TICKS_IN_A_STEP = 16 };
static const ProtobufCMessageDescriptor *const payload_types[STEP_KINDS] = {
    [DECIDE] = &wits__decision__descriptor, [SEND_MOVES] = &wits__moves__descriptor};

typedef struct {
    scenario_spec *scenario;
    world *core;
    const Wits__Batch *batch; /* NULL once the world has given up. */
    slice decisions[UINT8_MAX + 1];
    bool had_raw_moves;
} game;

static void send_moves(game *self, Wits__Moves *moves) {
    moves->tick = self->batch->tick;
    self->batch = world_step(self->core, moves, &(error){{0}});
    if (!self->batch || self->had_raw_moves)
        return;
    fuzz_require_sound(&wits__batch__descriptor, fuzz_encode(&self->batch->base));
    for (packed_reader piece = {.packed = self->batch->percepts}; packed_next(&piece);)
        fuzz_require_sound(&wits__percept__descriptor, piece.bytes);
}

static void pass_tick(game *self) {
    packed_writer decided = {0};
    for (uint32_t agent = 0; agent < self->scenario->agents.count; agent++) {
        slice *bytes = &self->decisions[agent];
        Wits__Decision *decision = bytes->size ? wire_decode(&fuzz_memory, decision, *bytes) : NULL;
        for (size_t i = 0; decision && i < decision->n_messages; i++)
            decision->messages[i]->sender = wire_text(self->scenario->agents.items[agent].name);
        if (decision)
            packed_add(&decided, agent, &decision->base);
        *bytes = (slice){0};
    }
    Wits__Packed decisions = packed_view(&decided);
    Wits__Moves moves = WITS__MOVES__INIT;
    moves.decisions = &decisions;
    send_moves(self, &moves);
    packed_free(&decided);
}

static void take_step(game *self, script_step step) {
    Wits__Moves *moves =
        step.kind == SEND_MOVES ? wire_decode(&fuzz_memory, moves, step.payload) : NULL;
    self->had_raw_moves |= moves && moves->decisions;
    if (moves)
        send_moves(self, moves);
    if (step.kind == DECIDE && wire_check(&wits__decision__descriptor, step.payload, &(error){{0}}))
        self->decisions[step.who % self->scenario->agents.count] = step.payload;
    for (int i = 0; step.kind == PASS_TIME && self->batch && i <= step.who % MOST_TICKS_IN_A_STEP;
         i++)
        pass_tick(self);
}

static void run(slice input) {
    game self = {.scenario = script_scenario(&input)};
    if (!self.scenario)
        return;
    commonsense *sense = commonsense_new(fuzz_knowledge()->base);
    commonsense_define(sense, self.scenario->plan->types, self.scenario->plan->n_types,
                       &(size_t){0}, &(error){{0}});
    self.core = world_new(self.scenario, commonsense_taxonomy(sense));
    self.batch = world_step(self.core, NULL, &(error){{0}});
    for (script_step step; self.batch && script_next(&input, &step);)
        take_step(&self, step);
    world_state(self.core, &fuzz_memory);
    world_destroy(self.core);
    commonsense_destroy(sense);
    scenario_destroy(self.scenario);
}

static void write_tick(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions) {
    (void)batch;
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        Wits__Decision *decision = wire_decode(&fuzz_memory, decision, piece.bytes);
        decision->n_notes = 0;
        if (decision->action || decision->n_messages > 0)
            script_add_message(script, DECIDE, piece.agent, &decision->base);
    }
    script_add(script, (script_step){.kind = PASS_TIME});
}

static void make_seeds(void) {
    sow_rehearsals(&(script_writer){.on_tick = write_tick});
}

const fuzz_target world_target = {"world", run, make_seeds, payload_types, STEP_KINDS};
