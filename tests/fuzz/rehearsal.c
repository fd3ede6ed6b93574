#include "rehearsal.h"

enum { SEED_BYTES = 24 * 1024, MOST_AGENTS = 16, MOST_THINGS = 500 };

void troupe_init(troupe *self, const scenario *plan) {
    Wits__Welcome *welcome = wire_new(&fuzz_memory, welcome);
    welcome->n_types = plan->plan->n_types;
    welcome->types = plan->plan->types;
    vec_each (cohort, &plan->cohorts)
        wire_append(&fuzz_memory, welcome, profiles, cohort->seats->profile);
    for (uint32_t agent = 0; agent < plan->agents.count; agent++) {
        Wits__Seat *seat = wire_new(&fuzz_memory, seat);
        seat->agent = agent;
        seat->name = wire_text(plan->agents.items[agent].name);
        seat->profile = plan->agents.items[agent].cohort;
        wire_append(&fuzz_memory, welcome, seats, seat);
    }
    *self = (troupe){.commons = builtin_commons_new(fuzz_knowledge()->base, false)};
    self->kind = builtin_kind(self->commons);
    self->host = host_new(&self->kind, welcome);
}

static bool keep_answer(void *decided, const Wits__ToBroker *frame, error *err) {
    (void)err;
    for (packed_reader piece = {.packed = frame->answer->decisions}; packed_next(&piece);) {
        buffer_add(&((packed_writer *)decided)->joined, piece.bytes.bytes, piece.bytes.size);
        packed_close(decided, piece.agent);
    }
    return true;
}

bool troupe_take_turn(troupe *self, uint64_t tick, Wits__Packed *percepts) {
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = tick;
    turn.percepts = percepts;
    packed_clear(&self->decided);
    return host_handle(self->host, FROM_BROKER(TURN, turn, &turn), keep_answer, &self->decided,
                       &(error){{0}});
}

void troupe_free(troupe *self) {
    host_destroy(self->host);
    builtin_commons_destroy(self->commons);
    packed_free(&self->decided);
}

static void stamp_senders(const scenario *plan, const Wits__Packed *decisions, packed_writer *out) {
    packed_clear(out);
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        fuzz_require_sound(&wits__decision__descriptor, piece.bytes);
        Wits__Decision *decision = wire_decode(&fuzz_memory, decision, piece.bytes);
        for (size_t i = 0; i < decision->n_messages; i++)
            decision->messages[i]->sender = wire_text(plan->agents.items[piece.agent].name);
        decision->n_notes = 0;
        packed_add(out, piece.agent, &decision->base);
    }
}

void rehearse(scenario *plan, uint64_t ticks, const script_writer *writer, buffer *script) {
    error err;
    commonsense *sense = commonsense_new(fuzz_knowledge()->base);
    if (!commonsense_define(sense, plan->plan->types, plan->plan->n_types, &(size_t){0}, &err)) {
        commonsense_destroy(sense);
        return;
    }
    world *core = world_new(plan, commonsense_taxonomy(sense));
    troupe agents;
    troupe_init(&agents, plan);
    packed_writer stamped = {0};
    if (writer->on_start)
        writer->on_start(script, plan);
    const Wits__Batch *batch = world_step(core, NULL, &err);
    while (batch && batch->tick < ticks && script->count < SEED_BYTES &&
           troupe_take_turn(&agents, batch->tick, batch->percepts)) {
        fuzz_require_sound(&wits__batch__descriptor, fuzz_encode(&batch->base));
        Wits__Packed decisions = packed_view(&agents.decided);
        if (writer->on_tick)
            writer->on_tick(script, batch, &decisions);
        stamp_senders(plan, &decisions, &stamped);
        decisions = packed_view(&stamped);
        Wits__Moves moves = WITS__MOVES__INIT;
        moves.tick = batch->tick;
        moves.decisions = &decisions;
        batch = world_step(core, &moves, &err);
    }
    if (writer->on_end)
        writer->on_end(script, world_state(core, &fuzz_memory));
    packed_free(&stamped);
    troupe_free(&agents);
    world_destroy(core);
    commonsense_destroy(sense);
}

bool is_small_scenario(const scenario *plan) {
    return plan->agents.count <= MOST_AGENTS &&
           plan->places.count + plan->objects.count <= MOST_THINGS;
}

static const script_writer *sowing;

static void sow_rehearsal(const char *path) {
    error err = {{0}};
    scenario *plan = scenario_load(path, &(text_list){0}, &err);
    fuzz_require(plan, "the scenarios in configs/ are sound", err.message);
    /* A short one is quick to run, and a long one gets further. */
    static const uint64_t lengths[] = {2, 25, 400};
    bool is_fit = is_small_scenario(plan) && !plan->outside_world.command;
    for (size_t i = 0; is_fit && i < COUNT_OF(lengths); i++) {
        buffer script = {0};
        script_add(&script, (script_step){.payload = text_slice(plan->plan->scenario)});
        rehearse(plan, lengths[i], sowing, &script);
        fuzz_sow(buffer_slice(&script));
        vec_free(&script);
    }
    scenario_destroy(plan);
}

void sow_rehearsals(const script_writer *writer) {
    sowing = writer;
    fuzz_each_file("configs/*.yaml", sow_rehearsal);
}

scenario *script_scenario(slice *rest) {
    script_step first;
    scenario *plan =
        script_next(rest, &first) ? scenario_parse(fuzz_text(first.payload), &(error){{0}}) : NULL;
    if (plan && is_small_scenario(plan) && plan->agents.count > 0 && !plan->outside_world.command)
        return plan;
    scenario_destroy(plan);
    return NULL;
}
