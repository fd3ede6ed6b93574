/* What an agent can call during a step. */
#include "agents/sdk/c/host.h"
#include "common/base/text.h"
#include "common/wire/json_content.h"
#include "common/wire/revisions.h"
#include "common/wire/services.h"
#include "common/wire/time_of_day.h"
#include <inttypes.h>
#include <math.h>

static arena *memory_of(wits_agent *agent) {
    return &agent->host->step_memory;
}

static char *copied(wits_agent *agent, const char *text) {
    return arena_text(memory_of(agent), text ? text : "");
}

static Wits__Decision *decision_of(wits_agent *agent) {
    if (!agent->host->decided)
        agent->host->decision = (Wits__Decision)WITS__DECISION__INIT;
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
    return agent->host->profiles.items[agent->profile];
}

Wits__TypeDefinition *const *wits_types(const wits_agent *agent, size_t *count) {
    *count = agent->host->welcome->n_types;
    return agent->host->welcome->types;
}

const Wits__Heritage *wits_heritage(const wits_agent *agent) {
    return agent->seat->heritage;
}

uint64_t wits_seed(const wits_agent *agent) {
    return agent->host->welcome->seed;
}

const char *wits_parameters(const wits_agent *agent) {
    const Wits__Welcome *told = agent->host->welcome;
    return revised_json(told->parameters, told->revisions, told->n_revisions, wits_tick(agent));
}

const char *wits_settings(const wits_agent *agent) {
    const Wits__Profile *own = wits_profile(agent);
    return revised_json(own->settings, own->revisions, own->n_revisions, wits_tick(agent));
}

double wits_parameter(const wits_agent *agent, const char *name, double otherwise) {
    agent_host *host = agent->host;
    if (host->parameters_text != wits_parameters(agent)) {
        host->parameters_text = wits_parameters(agent);
        json_decref(host->parameters);
        host->parameters = json_loads(host->parameters_text, 0, NULL);
    }
    const json_t *value = json_object_get(host->parameters, name);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const Wits__Clock *wits_clock(const wits_agent *agent) {
    return agent->host->welcome->clock;
}

wits_time wits_time_now(const wits_agent *agent) {
    time_of_day now = time_at(wits_clock(agent), wits_tick(agent));
    return (wits_time){now.day, now.hour, now.minute};
}

static const Wits__Constant *find_value(Wits__Attribute *const *attributes, size_t count,
                                        const char *name) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(attributes[i]->name, name))
            return attributes[i]->value;
    return NULL;
}

double wits_number_among(Wits__Attribute *const *attributes, size_t count, const char *name) {
    const Wits__Constant *value = find_value(attributes, count, name);
    return !value                                               ? 0
           : value->value_case == WITS__CONSTANT__VALUE_INTEGER ? (double)value->integer
           : value->value_case == WITS__CONSTANT__VALUE_DECIMAL ? value->decimal
                                                                : 0;
}

const char *wits_text_among(Wits__Attribute *const *attributes, size_t count, const char *name) {
    const Wits__Constant *value = find_value(attributes, count, name);
    return value && value->value_case == WITS__CONSTANT__VALUE_TEXT ? value->text : "";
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
    message->data = wire_bytes(slice_copy(memory_of(agent), bytes, size));
}

void wits_set_json(wits_agent *agent, Wits__Message *message, const char *json) {
    message->content_case = WITS__MESSAGE__CONTENT_JSON;
    message->json = json_content_normalised(memory_of(agent), json ? json : "");
    if (!*message->json)
        wits_fail(agent, "it gave wits_set_json a text that is no JSON object");
}

const char *wits_open_conversation(wits_agent *agent, Wits__Message *message, uint64_t within) {
    message->reply_by = wits_tick(agent) + within;
    return message->conversation =
               arena_format(memory_of(agent), "%s/%" PRIu64, wits_name(agent), message->id);
}

Wits__Message *wits_reply(wits_agent *agent, const Wits__Message *heard, Wits__Act act) {
    Wits__Message *reply = add_message(agent, heard->channel, heard->sender, NULL, act);
    reply->conversation = copied(agent, heard->conversation);
    return reply;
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

static const char *topic_of(wits_agent *agent, const char *service) {
    return arena_format(memory_of(agent), SERVICE_TOPIC "%s", service);
}

void wits_offer(wits_agent *agent, const char *service) {
    wits_subscribe(agent, topic_of(agent, service));
}

void wits_withdraw(wits_agent *agent, const char *service) {
    wits_unsubscribe(agent, topic_of(agent, service));
}

Wits__Message *wits_mail_service(wits_agent *agent, const char *service, Wits__Act act) {
    return wits_publish(agent, topic_of(agent, service), act);
}

void wits_look_up(wits_agent *agent, const char *service) {
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, look_up, copied(agent, service));
}

Wits__Note *wits_note(wits_agent *agent) {
    Wits__Note *note = wire_new(memory_of(agent), note);
    note->id = ++agent->counters.notes_made;
    Wits__Decision *decision = decision_of(agent);
    wire_append(memory_of(agent), decision, notes, note);
    return note;
}

void wits_report(wits_agent *agent, const char *name, double value) {
    if (!isfinite(value)) {
        wits_fail(agent, "it reported a number that is not finite");
        return;
    }
    Wits__Note *note = wits_note(agent);
    note->change_case = WITS__NOTE__CHANGE_REPORT;
    note->report = wire_new(memory_of(agent), reading);
    note->report->name = copied(agent, name);
    note->report->value = value;
}

void wits_count_calls(wits_agent *agent, uint32_t calls) {
    decision_of(agent)->calls += calls;
}

void wits_wake_at(wits_agent *agent, uint64_t tick) {
    decision_of(agent)->wake_at = tick;
}

void wits_set_alarm(wits_agent *agent, const char *name, uint64_t tick) {
    Wits__Decision *decision = decision_of(agent);
    Wits__Alarm *wanted = wire_new(memory_of(agent), alarm);
    wanted->name = copied(agent, name);
    wanted->tick = tick;
    wire_append(memory_of(agent), decision, alarms, wanted);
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
