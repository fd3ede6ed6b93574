#include "common/wire/packed.h"

void packed_extend(packed_writer *self) {
    *vec_last(&self->lengths) += (uint32_t)(self->joined.count - self->closed);
    self->closed = self->joined.count;
}

void packed_add(packed_writer *self, uint32_t agent, const ProtobufCMessage *message) {
    wire_encode(&self->joined, message);
    packed_close(self, agent);
}

void packed_add_bytes(packed_writer *self, uint32_t agent, slice bytes) {
    buffer_add(&self->joined, bytes.bytes, bytes.size);
    packed_close(self, agent);
}

Wits__Packed packed_view(const packed_writer *self) {
    Wits__Packed packed = WITS__PACKED__INIT;
    packed.n_agents = packed.n_lengths = self->agents.count;
    packed.agents = self->agents.items;
    packed.lengths = self->lengths.items;
    packed.joined = wire_bytes(buffer_slice(&self->joined));
    return packed;
}

Wits__Packed packed_take(Wits__Packed *rest, size_t count) {
    Wits__Packed front = *rest;
    front.n_agents = front.n_lengths = MIN(count, rest->n_agents);
    front.joined.len = 0;
    for (size_t i = 0; i < front.n_agents; i++)
        front.joined.len += front.lengths[i];
    rest->n_agents = rest->n_lengths = rest->n_agents - front.n_agents;
    rest->joined.len -= front.joined.len;
    if (rest->n_agents > 0) {
        rest->agents += front.n_agents;
        rest->lengths += front.n_agents;
    }
    if (rest->joined.len > 0)
        rest->joined.data += front.joined.len;
    return front;
}

void packed_clear(packed_writer *self) {
    vec_clear(&self->joined);
    self->closed = self->agents.count = self->lengths.count = 0;
}

void packed_free(packed_writer *self) {
    vec_free(&self->agents);
    vec_free(&self->lengths);
    vec_free(&self->joined);
    self->closed = 0;
}

bool packed_is_sound(const Wits__Packed *packed) {
    if (!packed)
        return true;
    uint64_t total = 0;
    for (size_t i = 0; i < packed->n_lengths; i++)
        total += packed->lengths[i];
    return packed->n_agents == packed->n_lengths && total == packed->joined.len;
}
