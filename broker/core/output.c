/* Everything that the core says: frames, records, refusals and its last word. */
#include "broker/core/state.h"

/* Beyond this, a peer's refusals are only counted, so that a flood cannot fill the journal. */
enum { MAX_RECORDED_REFUSALS = 20 };
/* Beyond this they are not answered, or they would fill the queue that its next turn needs. */
enum { MAX_REFUSALS_BETWEEN_TURNS = 100 };

slice peer_address(const broker *self, uint32_t index) {
    const name_entry *entry = &self->addresses.entries.items[self->peers.items[index].address];
    return (slice){(const uint8_t *)entry->text, entry->length};
}

const char *seats_name(broker *self, const id_list *seats) {
    const char *first = course_name_of(&self->now, seats->items[0]);
    return seats->count == 1
               ? first
               : arena_format(&self->frame_memory, "%s and %u more", first, seats->count - 1);
}

const char *peer_name(broker *self, uint32_t index) {
    if (index == NONE)
        return "a stranger";
    const id_list *seats = &self->peers.items[index].seats;
    return seats->count                                            ? seats_name(self, seats)
           : self->peers.items[index].ticket == world_ticket(self) ? "the world"
                                                                   : "a process without agents";
}

void put_out(broker *self, output_kind kind, const ProtobufCMessage *message) {
    size_t offset = self->out->bytes.count;
    wire_encode(&self->out->bytes, message);
    vec_push(&self->out->outputs,
             (broker_output){kind, .offset = offset, .size = self->out->bytes.count - offset});
}

void send_frame(broker *self, slice address, const Wits__FromBroker *frame) {
    put_out(self, OUTPUT_SEND, &frame->base);
    vec_last(&self->out->outputs)->address = address;
}

void send_end(broker *self, uint32_t to, const char *reason) {
    Wits__End end = WITS__END__INIT;
    end.reason = wire_text(reason);
    send_frame(self, peer_address(self, to), FROM_BROKER(END, end, &end));
}

void broker_record(broker *self, const Wits__Record *entry) {
    put_out(self, OUTPUT_RECORD, &entry->base);
}

void broker_count_divergence(broker *self, const char *name) {
    uint32_t known = names_count(&self->diverged);
    if (names_add(&self->diverged, name) == known)
        wire_append(&self->memory, &self->closing, diverged,
                    wire_text(names_text(&self->diverged, known)));
}

void broker_count_incident(broker *self, const Wits__Incident *incident) {
    self->closing.refusals += incident->kind_case == INCIDENT(REFUSAL);
    self->closing.restarts += incident->kind_case == INCIDENT(RESTART);
    self->closing.resumes += incident->kind_case == INCIDENT(RESUME);
    self->closing.reminders += incident->kind_case == INCIDENT(REMINDED);
    if (incident->kind_case == INCIDENT(DIVERGED))
        broker_count_divergence(self, incident->peer);
}

static void put_out_incident(broker *self, Wits__Incident *incident, const char *who) {
    incident->tick = self->now.tick;
    incident->peer = wire_text(who);
    broker_count_incident(self, incident);
    put_out(self, OUTPUT_INCIDENT, &RECORD(INCIDENT, incident, incident)->base);
}

void broker_record_incident(broker *self, Wits__Incident__KindCase kind, const char *who,
                            const char *format, ...) {
    error detail;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&detail, format, arguments);
    va_end(arguments);
    Wits__Incident incident = WITS__INCIDENT__INIT;
    incident.kind_case = kind;
    incident.lost = detail.message; /* They share their place. */
    put_out_incident(self, &incident, who);
}

void broker_refuse(broker *self, sender from, Wits__RefusalCause cause, const char *format, ...) {
    error detail;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&detail, format, arguments);
    va_end(arguments);
    Wits__Refusal refusal = WITS__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.detail = detail.message;
    bool floods = from.peer != NONE &&
                  ++self->peers.items[from.peer].refusals_since_turn > MAX_REFUSALS_BETWEEN_TURNS;
    if (from.address.size > 0 && !floods)
        send_frame(self, from.address, FROM_BROKER(REFUSAL, refusal, &refusal));

    uint64_t *count =
        from.peer == NONE ? &self->stranger_refusals : &self->peers.items[from.peer].refusals;
    if (++*count > MAX_RECORDED_REFUSALS) {
        self->closing.refusals++;
        return;
    }
    Wits__Incident incident = WITS__INCIDENT__INIT;
    incident.kind_case = INCIDENT(REFUSAL);
    incident.refusal = &refusal;
    put_out_incident(self, &incident, peer_name(self, from.peer));
}

void broker_close_run(broker *self, Wits__Ending ending, const char *reason) {
    const course *now = &self->now;
    self->closing.ending = ending;
    self->closing.reason = arena_text(&self->memory, reason);
    course_fill_closing(now, &self->closing);
    if (self->phase == PHASE_ANSWERS)
        self->closing.undelivered = 0;
    self->phase = PHASE_OVER;
    for (uint32_t agent = 0; agent < self->seats.count; agent++)
        if (self->seats.items[agent].lost)
            wire_append(&self->memory, &self->closing, lost, wire_text(course_name_of(now, agent)));
    put_out(self, OUTPUT_ENDING, &RECORD(CLOSING, closing, &self->closing)->base);
    for (uint32_t index = 0; index < self->peers.count; index++)
        if (self->peers.items[index].state < PEER_REPLACED)
            send_end(self, index, reason);
}
