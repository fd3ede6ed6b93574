/* The end of a tick: decisions are taken in order of agent, whatever order they came in. */
#include "broker/state.h"

static void update_seat(broker *self, uint32_t agent, const Wits__Decision *decision) {
    seat *decider = &self->seats.items[agent];
    bool finished = decision->progress == WITS__PROGRESS__PROGRESS_FINISHED;
    if (decision->progress != WITS__PROGRESS__PROGRESS_UNCHANGED && finished != decider->finished) {
        decider->finished = finished;
        if (self->who.listings.items[agent].present)
            self->working += finished ? (size_t)-1 : 1;
    }
    for (size_t i = 0; i < decision->n_unsubscribe; i++)
        directory_unsubscribe(&self->who, agent, decision->unsubscribe[i]);
    for (size_t i = 0; i < decision->n_subscribe; i++)
        directory_subscribe(&self->who, agent, decision->subscribe[i]);
    if (decision->ask_directory)
        post_request_directory(&self->post, agent);
}

static void digest_deed(broker *self, uint32_t agent, const ProtobufCMessage *deed) {
    digest_add_number(&self->values, self->tick);
    digest_add_text(&self->values, names_text(&self->who.agents, agent));
    digest_add_text(&self->values, deed->descriptor->short_name);
    digest_add_message(&self->values, deed);
}

static void take_decision(broker *self, uint32_t agent, Wits__Decision *decision) {
    update_seat(self, agent, decision);
    Wits__Decision move = WITS__DECISION__INIT;
    move.action = decision->action;
    move.wake_at = decision->wake_at;
    if (move.action)
        digest_deed(self, agent, &move.action->base);
    for (size_t i = 0; i < decision->n_messages; i++) {
        Wits__Message *message = decision->messages[i];
        message->sender = wire_text(names_text(&self->who.agents, agent));
        message->id = ++self->seats.items[agent].messages_sent;
        if (!post_accept(&self->post, agent, message, i))
            continue;
        digest_deed(self, agent, &message->base);
        if (message->channel == WITS__CHANNEL__CHANNEL_SPEECH)
            wire_append(&self->tick_memory, &move, messages, message);
    }
    if (move.action || move.wake_at || move.n_messages > 0)
        packed_add(&self->moves, agent, &move.base);
    packed_add(&self->accepted, agent, &decision->base);
}

static void send_moves(broker *self) {
    Wits__Packed decisions = packed_view(&self->moves);
    Wits__Moves moves = WITS__MOVES__INIT;
    moves.tick = self->tick;
    moves.decisions = &decisions;
    vec_sort(&self->newly_lost, compare_ids);
    moves.n_lost = self->newly_lost.count;
    moves.lost = self->newly_lost.items;
    send_frame(self, peer_address(self, self->world), FROM_BROKER(MOVES, moves, &moves));
    self->newly_lost.count = 0;
    packed_clear(&self->moves);
}

static void record_round(broker *self) {
    if (self->values.count > 0)
        digest_extend(&self->chain, &self->values);
    Wits__Packed decisions = packed_view(&self->accepted);
    Wits__Round round = WITS__ROUND__INIT;
    round.tick = self->tick;
    round.decisions = &decisions;
    round.digest = wire_bytes((slice){self->chain.bytes, sizeof self->chain.bytes});
    record(self, RECORD(ROUND, round, &round));
    packed_clear(&self->accepted);
}

void close_round(broker *self) {
    vec_each (agent, &self->awake) {
        seat *decider = &self->seats.items[*agent];
        if (decider->decision)
            take_decision(self, *agent, decider->decision);
        decider->decision = NULL;
        decider->turn = SEAT_ASLEEP;
    }
    send_moves(self);
    record_round(self);
    self->awake.count = 0;
    arena_reset(&self->tick_memory);
}
