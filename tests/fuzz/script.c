#include "script.h"

#include "mutation.h"

enum { HEADER_BYTES = 4 };

typedef VEC(script_step) step_list;

bool script_next(slice *rest, script_step *step) {
    if (rest->size < HEADER_BYTES)
        return false;
    const uint8_t *header = rest->bytes;
    size_t size = MIN(header[2] + ((size_t)header[3] << 8), rest->size - HEADER_BYTES);
    *step = (script_step){header[0], header[1], {header + HEADER_BYTES, size}};
    *rest = (slice){header + HEADER_BYTES + size, rest->size - HEADER_BYTES - size};
    return true;
}

void script_add(buffer *script, script_step step) {
    size_t size = step.payload.size <= UINT16_MAX ? step.payload.size : 0;
    buffer_add(script, (uint8_t[]){step.kind, step.who, (uint8_t)size, (uint8_t)(size >> 8)},
               HEADER_BYTES);
    buffer_add(script, step.payload.bytes, size);
}

void script_add_message(buffer *script, unsigned step_kind, uint32_t who,
                        const ProtobufCMessage *payload) {
    script_add(script, (script_step){(uint8_t)step_kind, (uint8_t)who, fuzz_encode(payload)});
}

static const ProtobufCMessageDescriptor *type_of(const fuzz_target *target, script_step step) {
    return step.kind < target->step_kinds ? target->payload_types[step.kind] : NULL;
}

static void insert_step(step_list *steps, size_t at, script_step step) {
    vec_push(steps, step);
    memmove(steps->items + at + 1, steps->items + at, (steps->count - 1 - at) * sizeof step);
    steps->items[at] = step;
}

static void mutate_steps(mutation *self, const fuzz_target *target, step_list *steps) {
    enum { FEW_PEERS = 8 };
    size_t at = 1 + mutation_below(self, steps->count);
    size_t way = mutation_below(self, 16);
    if (at == steps->count || way == 0)
        insert_step(steps, at,
                    (script_step){(uint8_t)mutation_below(self, target->step_kinds),
                                  .who = (uint8_t)mutation_below(self, FEW_PEERS)});
    else if (way <= 2)
        insert_step(steps, at, steps->items[1 + mutation_below(self, steps->count - 1)]);
    script_step *step = &steps->items[at];
    if (way == 3)
        memmove(step, step + 1, (--steps->count - at) * sizeof *step);
    else if (way == 4)
        step->who = (uint8_t)mutation_below(self, mutation_below(self, 2) ? FEW_PEERS : 256);
    else if (way == 5)
        step->payload = mutate_raw(self, step->payload);
    else if (way != 1 && type_of(target, *step))
        step->payload = mutate_message(self, type_of(target, *step), step->payload);
}

size_t script_mutate(const fuzz_target *target, uint8_t *bytes, size_t size, size_t room,
                     unsigned seed, byte_mutator *mutate_bytes) {
    mutation self = {{seed}, .mutate_bytes = mutate_bytes};
    step_list steps = {0};
    script_step step;
    for (slice rest = {bytes, size}; script_next(&rest, &step);) {
        if (steps.count > 0 && type_of(target, step))
            mutation_add_donors(&self, type_of(target, step), step.payload);
        vec_push(&steps, step);
    }
    if (steps.count == 0)
        return mutate_bytes(bytes, size, room);
    /* Inputs are slow to run, so most get several changes. */
    for (size_t changes = (size_t)1 << mutation_below(&self, 7); changes > 0; changes--)
        mutate_steps(&self, target, &steps);
    if (mutation_below(&self, 64) == 0)
        steps.count = 1 + (uint32_t)mutation_below(&self, steps.count);
    buffer script = {0};
    vec_each (each, &steps)
        script_add(&script, *each);
    size = MIN(script.count, room);
    if (size > 0)
        memcpy(bytes, script.items, size);
    vec_free(&script);
    vec_free(&steps);
    mutation_free(&self);
    return size;
}
