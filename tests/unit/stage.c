#include "stage.h"

#include <stdarg.h>
#include <stdio.h>

#include "check.h"

void stage_open(stage *self, const char *scenario_format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, scenario_format);
    int length = vasprintf(&text, scenario_format, arguments);
    va_end(arguments);
    REQUIRE(length >= 0);
    error err;
    *self = (stage){.scenario = scenario_parse(text, &err)};
    free(text);
    if (!self->scenario)
        abandon_test(err.message, __FILE__, __LINE__);
    self->core = world_new(self->scenario, (taxonomy){0});
    self->batch = world_step(self->core, NULL, &err);
}

void stage_close(stage *self) {
    world_destroy(self->core);
    scenario_destroy(self->scenario);
    packed_free(&self->moves);
    arena_free(&self->memory);
}

void stage_decide(stage *self, uint32_t agent, const Wits__Decision *decision) {
    packed_add(&self->moves, agent, &decision->base);
}

void stage_act(stage *self, uint32_t agent, const char *verb, const char *target,
               const char *other) {
    Wits__Decision *decision = wire_new(&self->memory, decision);
    decision->action = wire_new(&self->memory, action);
    decision->action->verb = wire_text(verb);
    decision->action->target = wire_text(target);
    decision->action->other = wire_text(other);
    stage_decide(self, agent, decision);
}

void stage_tick(stage *self) {
    Wits__Packed decisions = packed_view(&self->moves);
    Wits__Moves moves = WITS__MOVES__INIT;
    moves.tick = self->batch->tick;
    moves.decisions = &decisions;
    self->batch = world_step(self->core, &moves, &(error){{0}});
    REQUIRE(self->batch);
    packed_clear(&self->moves);
    arena_reset(&self->memory);
}

const Wits__Percept *stage_percept(stage *self, uint32_t agent) {
    for (packed_reader piece = {.packed = self->batch->percepts}; packed_next(&piece);)
        if (piece.agent == agent)
            return wire_decode(&self->memory, percept, piece.bytes);
    return NULL;
}

const char *stage_perform(stage *self, uint32_t agent, const char *verb, const char *target,
                          const char *other) {
    stage_act(self, agent, verb, target, other);
    for (int ticks = 0; ticks < 1000; ticks++) {
        stage_tick(self);
        const Wits__Percept *percept = stage_percept(self, agent);
        if (percept && percept->outcome)
            return percept->outcome->reason;
    }
    return "never ended";
}

const char *things_in(const Wits__Percept *percept) {
    REQUIRE(percept);
    const char **seen = arena_new(&test_memory, percept->n_things, sizeof *seen);
    for (size_t i = 0; i < percept->n_things; i++)
        seen[i] = percept->things[i]->name;
    memory_sort(seen, percept->n_things, sizeof *seen, compare_texts);
    const char *text = "";
    for (size_t i = 0; i < percept->n_things; i++)
        text = arena_format(&test_memory, "%s%s%s", text, i ? " " : "", seen[i]);
    return text;
}
