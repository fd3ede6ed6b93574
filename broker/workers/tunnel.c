#include "broker/workers/tunnel.h"

#include "common/base/limits.h"
#include "common/base/version.h"

/* No protobuf message starts like this, so an agent's frame is never taken for one. */
#define MAGIC "WITSWORK"

void tunnel_put(tunnel *self, const Wits__Parcel *parcel) {
    buffer encoded = {0};
    wire_encode(&encoded, &parcel->base);
    self->kept_bytes += encoded.count;
    vec_push(&self->kept, encoded);
}

static uint64_t end_of_kept(const tunnel *self) {
    return self->first_kept + self->kept.count;
}

bool tunnel_has_news(const tunnel *self) {
    return self->next_to_send < end_of_kept(self) || self->has_found_gap ||
           self->unacknowledged_bytes >= FRAME_CHUNK_BYTES ||
           self->unacknowledged_parcels >= TUNNEL_PARCELS_PER_RECEIPT;
}

static void write_envelope(Wits__Envelope *envelope, buffer *out) {
    envelope->protocol = WITS__PROTOCOL__PROTOCOL_VERSION;
    envelope->simulation = SIMULATION_VERSION;
    out->count = 0;
    buffer_add_text(out, MAGIC);
    wire_encode(out, &envelope->base);
}

void tunnel_write(tunnel *self, slice worker_id, buffer *out) {
    Wits__Envelope envelope = WITS__ENVELOPE__INIT;
    envelope.worker = wire_bytes(worker_id);
    envelope.first = self->next_to_send;
    envelope.received = self->received;
    envelope.attempt = self->retries + 1;
    envelope.failed_attempt = self->failed_attempt;
    VEC(ProtobufCBinaryData) parcels = {0};
    for (size_t bytes = 0; self->next_to_send < end_of_kept(self) && bytes < FRAME_CHUNK_BYTES;) {
        const buffer *next = &self->kept.items[self->next_to_send++ - self->first_kept];
        vec_push(&parcels, wire_bytes(buffer_slice(next)));
        bytes += next->count;
    }
    envelope.parcels = parcels.items;
    envelope.n_parcels = parcels.count;
    write_envelope(&envelope, out);
    vec_free(&parcels);
    self->has_found_gap = false;
    self->unacknowledged_bytes = self->unacknowledged_parcels = 0;
}

static void forget_before(tunnel *self, uint64_t number) {
    if (number <= self->first_kept || number > end_of_kept(self))
        return;
    uint32_t count = (uint32_t)(number - self->first_kept);
    for (size_t i = 0; i < count; i++) {
        self->kept_bytes -= self->kept.items[i].count;
        vec_free(&self->kept.items[i]);
    }
    self->kept.count -= count;
    memmove(self->kept.items, self->kept.items + count,
            self->kept.count * sizeof *self->kept.items);
    self->first_kept = number;
    self->next_to_send = MAX(self->next_to_send, number);
}

/* A gap is blamed on an attempt, so that envelopes still on their way cause no second one. */
size_t tunnel_take(tunnel *self, const Wits__Envelope *envelope) {
    forget_before(self, envelope->received);
    if (envelope->failed_attempt == self->retries + 1) {
        self->retries++;
        self->next_to_send = self->first_kept;
    }
    if (envelope->first > self->received) {
        self->has_found_gap |= self->failed_attempt != envelope->attempt;
        self->failed_attempt = envelope->attempt;
        return envelope->n_parcels;
    }
    size_t first_new = MIN(self->received - envelope->first, envelope->n_parcels);
    for (size_t i = first_new; i < envelope->n_parcels; i++) {
        self->unacknowledged_bytes += envelope->parcels[i].len;
        self->unacknowledged_parcels++;
        self->received++;
    }
    return first_new;
}

void tunnel_free(tunnel *self) {
    vec_each (parcel, &self->kept)
        vec_free(parcel);
    vec_free(&self->kept);
}

bool is_envelope(slice frame) {
    return frame.size >= strlen(MAGIC) && memcmp(frame.bytes, MAGIC, strlen(MAGIC)) == 0;
}

const Wits__Envelope *envelope_read(arena *memory, slice frame, const char *sender, error *err) {
    const Wits__Envelope *envelope =
        is_envelope(frame)
            ? wire_decode(memory, envelope,
                          ((slice){frame.bytes + strlen(MAGIC), frame.size - strlen(MAGIC)}))
            : NULL;
    if (!envelope)
        error_set(err, "%s does not speak the protocol between brokers and workers", sender);
    else if (envelope->protocol != WITS__PROTOCOL__PROTOCOL_VERSION ||
             envelope->simulation != SIMULATION_VERSION)
        error_set(err,
                  "%s has protocol version %u and simulation version %u, against %d and %d here; "
                  "install the same Wits on every host",
                  sender, envelope->protocol, envelope->simulation,
                  WITS__PROTOCOL__PROTOCOL_VERSION, SIMULATION_VERSION);
    else
        return envelope;
    return NULL;
}

void envelope_write_enrolment(slice key, buffer *out) {
    Wits__Envelope envelope = WITS__ENVELOPE__INIT;
    envelope.enrolment = wire_bytes(key);
    write_envelope(&envelope, out);
}

void envelope_write_refusal(const char *reason, buffer *out) {
    Wits__Envelope envelope = WITS__ENVELOPE__INIT;
    envelope.refusal = wire_text(reason);
    write_envelope(&envelope, out);
}
