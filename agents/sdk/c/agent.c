/* What an agent can call during a step. */
#include "agents/sdk/c/host.h"

static arena *memory_of(wits_agent *agent) {
    return &agent->host->step_memory;
}

static char *copied(wits_agent *agent, const char *text) {
    return arena_text(memory_of(agent), text ? text : "");
}

static Wits__Decision *decision_of(wits_agent *agent) {
    agent->host->decided = true;
    return &agent->host->decision;
}

const char *wits_name(const wits_agent *agent) {
    return agent->seat->name;
}
uint64_t wits_tick(const wits_agent *agent) {
    return agent->host->tick;
}
const Wits__Profile *wits_profile(const wits_agent *agent) {
    return agent->host->welcome->profiles[agent->profile];
}

Wits__TypeDefinition *const *wits_types(const wits_agent *agent, size_t *count) {
    *count = agent->host->welcome->n_types;
    return agent->host->welcome->types;
}

const Wits__Heritage *wits_heritage(const wits_agent *agent) {
    return agent->seat->heritage;
}

uint64_t wits_random_below(wits_agent *agent, uint64_t bound) {
    return random_below(&agent->counters.random, bound);
}
double wits_random_fraction(wits_agent *agent) {
    return random_fraction(&agent->counters.random);
}

void wits_act(wits_agent *agent, wits_action action) {
    Wits__Action *wire = decision_of(agent)->action = wire_new(memory_of(agent), action);
    wire->verb = copied(agent, action.verb);
    wire->target = copied(agent, action.target);
    wire->other = copied(agent, action.other);
    wire->on_top = action.on_top;
    wire->ticks = action.ticks;
    wire->seeking = copied(agent, action.seeking);
    if (action.position)
        wire->position = arena_copy(memory_of(agent), action.position, sizeof *action.position);
}

static Wits__Message *add_message(wits_agent *agent, Wits__Channel channel, const char *to,
                                  const char *topic, Wits__Act act) {
    Wits__Message *message = wire_new(memory_of(agent), message);
    message->id = ++agent->counters.messages_sent;
    message->channel = channel;
    message->to = copied(agent, to);
    message->topic = copied(agent, topic);
    message->act = act;
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, messages, message);
    return message;
}

Wits__Message *wits_say(wits_agent *agent, const char *to, Wits__Act act) {
    return add_message(agent, WITS__CHANNEL__CHANNEL_SPEECH, to, NULL, act);
}
Wits__Message *wits_mail(wits_agent *agent, const char *to, Wits__Act act) {
    return add_message(agent, WITS__CHANNEL__CHANNEL_MAIL, to, NULL, act);
}
Wits__Message *wits_publish(wits_agent *agent, const char *topic, Wits__Act act) {
    return add_message(agent, WITS__CHANNEL__CHANNEL_MAIL, NULL, topic, act);
}

void wits_set_text(wits_agent *agent, Wits__Message *message, const char *text) {
    message->content_case = WITS__MESSAGE__CONTENT_TEXT;
    message->text = copied(agent, text);
}

void wits_set_data(wits_agent *agent, Wits__Message *message, const void *bytes, size_t size) {
    message->content_case = WITS__MESSAGE__CONTENT_DATA;
    message->data = wire_bytes((slice){arena_copy(memory_of(agent), bytes, size), size});
}

void wits_subscribe(wits_agent *agent, const char *topic) {
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, subscribe, copied(agent, topic));
}

void wits_unsubscribe(wits_agent *agent, const char *topic) {
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, unsubscribe, copied(agent, topic));
}

void wits_ask_directory(wits_agent *agent) {
    decision_of(agent)->ask_directory = true;
}

Wits__Note *wits_note(wits_agent *agent) {
    Wits__Note *note = wire_new(memory_of(agent), note);
    note->id = ++agent->counters.notes_made;
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, notes, note);
    return note;
}

void wits_wake_at(wits_agent *agent, uint64_t tick) {
    decision_of(agent)->wake_at = tick;
}

void wits_set_finished(wits_agent *agent, bool finished) {
    decision_of(agent)->progress =
        finished ? WITS__PROGRESS__PROGRESS_FINISHED : WITS__PROGRESS__PROGRESS_WORKING;
}

void *wits_allocate(wits_agent *agent, size_t size) {
    return arena_new(memory_of(agent), 1, size);
}
void wits_save(wits_agent *agent, const void *bytes, size_t size) {
    buffer_add(&agent->host->saved, bytes, size);
}
void wits_fail(wits_agent *agent, const char *reason) {
    error_set(&agent->host->failure, "%s", *reason ? reason : "no reason given");
}
