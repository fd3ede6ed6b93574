/* Everything that the core says: frames, records, refusals and its last word. */
#include "broker/state.h"

/* Beyond this, a peer's refusals are answered and counted, but a flood cannot fill the journal. */
enum { MAX_RECORDED_REFUSALS = 20 };

slice peer_address(const broker *self, uint32_t index) {
    const name_entry *entry = &self->addresses.entries.items[index];
    return (slice){(const uint8_t *)entry->text, entry->length};
}

const char *peer_name(broker *self, uint32_t index) {
    if (index == NONE)
        return "a stranger";
    if (index == self->world)
        return "the world";
    const id_list *seats = &self->peers.items[index].seats;
    const char *first = names_text(&self->who.agents, seats->items[0]);
    return seats->count == 1
               ? first
               : arena_format(&self->frame_memory, "%s and %zu more", first, seats->count - 1);
}

static void put_out(broker *self, output_kind kind, slice address,
                    const ProtobufCMessage *message) {
    size_t offset = self->out->bytes.count;
    wire_encode(&self->out->bytes, message);
    vec_push(&self->out->outputs,
             (broker_output){kind, address, offset, self->out->bytes.count - offset});
}

void send_frame(broker *self, slice address, const Wits__FromBroker *frame) {
    put_out(self, OUTPUT_SEND, address, &frame->base);
}

void send_end(broker *self, uint32_t to, const char *reason) {
    Wits__End end = WITS__END__INIT;
    end.reason = wire_text(reason);
    if (!self->peers.items[to].gone)
        send_frame(self, peer_address(self, to), FROM_BROKER(END, end, &end));
    self->peers.items[to].gone = true;
}

void record(broker *self, const Wits__Record *entry) {
    put_out(self, entry->kind_case == WITS__RECORD__KIND_INCIDENT ? OUTPUT_INCIDENT : OUTPUT_RECORD,
            (slice){0}, &entry->base);
}

void record_loss(broker *self, const char *who, const char *how) {
    Wits__Incident incident = WITS__INCIDENT__INIT;
    incident.tick = self->tick;
    incident.peer = wire_text(who);
    incident.kind_case = WITS__INCIDENT__KIND_LOST;
    incident.lost = wire_text(how);
    record(self, RECORD(INCIDENT, incident, &incident));
}

void refuse(broker *self, sender from, Wits__RefusalCause cause, const char *format, ...) {
    error detail;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&detail, format, arguments);
    va_end(arguments);
    Wits__Refusal refusal = WITS__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.detail = detail.message;
    send_frame(self, from.address, FROM_BROKER(REFUSAL, refusal, &refusal));

    self->closing.refusals++;
    uint64_t *count =
        from.peer == NONE ? &self->stranger_refusals : &self->peers.items[from.peer].refusals;
    if (++*count > MAX_RECORDED_REFUSALS)
        return;
    Wits__Incident incident = WITS__INCIDENT__INIT;
    incident.tick = self->tick;
    incident.peer = wire_text(peer_name(self, from.peer));
    incident.kind_case = WITS__INCIDENT__KIND_REFUSAL;
    incident.refusal = &refusal;
    record(self, RECORD(INCIDENT, incident, &incident));
}

void close_run(broker *self, Wits__Ending ending, const char *reason) {
    self->phase = PHASE_OVER;
    self->closing.ending = ending;
    self->closing.reason = arena_text(&self->memory, reason);
    self->closing.ticks = self->tick;
    self->closing.digest = wire_bytes((slice){self->chain.bytes, sizeof self->chain.bytes});
    self->closing.undelivered = self->post.letters.count;
    record(self, RECORD(CLOSING, closing, &self->closing));
    for (uint32_t index = 0; index < self->peers.count; index++)
        send_end(self, index, reason);
}
