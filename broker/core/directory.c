#include "broker/core/directory.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/wire/services.h"

/* Names of topics are never forgotten, so their number needs a bound of its own. */
enum { MAX_TOPICS = 1000000 };

void directory_add_agent(directory *self, uint32_t agent, const char *name) {
    roster_put(&self->agents, agent, name);
    vec_extend(&self->listings, (size_t)agent + 1);
}

void directory_drop_topics_of(directory *self, uint32_t agent) {
    vec_each (topic, &self->listings.items[agent].topics)
        id_list_remove(&self->subscribers.items[*topic], agent);
    self->listings.items[agent].topics.count = 0;
}

uint32_t directory_add_topic(directory *self, const char *topic) {
    uint32_t id = names_add(&self->topics, topic);
    vec_extend(&self->subscribers, (size_t)id + 1);
    return id;
}

void directory_subscribe(directory *self, uint32_t agent, const char *topic) {
    uint32_t id = directory_add_topic(self, topic);
    if (id_list_add(&self->listings.items[agent].topics, id))
        vec_push(&self->subscribers.items[id], agent);
}

void directory_unsubscribe(directory *self, uint32_t agent, const char *topic) {
    uint32_t id = names_find(&self->topics, topic);
    if (id_list_remove(&self->listings.items[agent].topics, id))
        id_list_remove(&self->subscribers.items[id], agent);
}

void directory_drop_subscriptions(directory *self) {
    vec_each (entry, &self->listings)
        entry->topics.count = 0;
    vec_each (agents, &self->subscribers)
        agents->count = 0;
}

static bool is_listed(char *const *topics, size_t count, const char *topic) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(topics[i], topic))
            return true;
    return false;
}

bool directory_allows(const directory *self, uint32_t agent, const Wits__Decision *decision,
                      error *err) {
    if (decision->n_look_up > MAX_TOPICS_PER_AGENT)
        return fail(err, "an agent looks up at most %d services at once; ask for the directory",
                    MAX_TOPICS_PER_AGENT);
    if (decision->n_subscribe == 0 && decision->n_unsubscribe == 0)
        return true;
    size_t total = MAX(decision->n_subscribe, decision->n_unsubscribe);
    if (total <= MAX_TOPICS_PER_AGENT) {
        total = decision->n_subscribe;
        vec_each (held, &self->listings.items[agent].topics) {
            const char *topic = names_text(&self->topics, *held);
            total += !is_listed(decision->subscribe, decision->n_subscribe, topic) &&
                     !is_listed(decision->unsubscribe, decision->n_unsubscribe, topic);
        }
    }
    if (total > MAX_TOPICS_PER_AGENT)
        return fail(err, "an agent has at most %d topics; unsubscribe from some",
                    MAX_TOPICS_PER_AGENT);
    for (size_t i = 0; i < decision->n_subscribe; i++) {
        const char *topic = decision->subscribe[i];
        if (!*topic || strlen(topic) > MAX_NAME_BYTES)
            return fail(err, "a topic's name has 1 to %d bytes", MAX_NAME_BYTES);
        if (names_count(&self->topics) >= MAX_TOPICS && names_find(&self->topics, topic) == NONE)
            return fail(err, "a run has at most %d topics; use earlier ones again", MAX_TOPICS);
    }
    return true;
}

const id_list *directory_subscribers(const directory *self, const char *topic) {
    static const id_list nobody;
    uint32_t id = names_find(&self->topics, topic);
    return id == NONE ? &nobody : &self->subscribers.items[id];
}

static void list_service(const directory *self, arena *memory, char *topic, Wits__Directory *wire) {
    Wits__Service *service = wire_new(memory, service);
    service->name = topic + strlen(SERVICE_TOPIC);
    vec_each (agent, directory_subscribers(self, topic))
        if (self->listings.items[*agent].present)
            wire_append(memory, service, agents, wire_text(roster_name(&self->agents, *agent)));
    memory_sort(service->agents, service->n_agents, sizeof *service->agents, compare_texts);
    if (service->n_agents > 0)
        wire_append(memory, wire, services, service);
}

Wits__Directory *directory_look_up(const directory *self, arena *memory, char **services,
                                   size_t count) {
    Wits__Directory *wire = wire_new(memory, directory);
    memory_sort(services, count, sizeof *services, compare_texts);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !text_equal(services[i], services[i - 1]))
            list_service(self, memory, arena_format(memory, SERVICE_TOPIC "%s", services[i]), wire);
    return wire;
}

Wits__Directory *directory_to_wire(const directory *self, arena *memory) {
    Wits__Directory *wire = wire_new(memory, directory);
    for (uint32_t agent = 0; agent < self->listings.count; agent++)
        if (self->listings.items[agent].present)
            wire_append(memory, wire, agents, wire_text(roster_name(&self->agents, agent)));
    for (uint32_t topic = 0; topic < self->subscribers.count; topic++) {
        bool heard = false;
        vec_each (agent, &self->subscribers.items[topic])
            heard |= self->listings.items[*agent].present;
        if (heard)
            wire_append(memory, wire, topics, wire_text(names_text(&self->topics, topic)));
    }
    memory_sort(wire->agents, wire->n_agents, sizeof *wire->agents, compare_texts);
    memory_sort(wire->topics, wire->n_topics, sizeof *wire->topics, compare_texts);
    for (size_t i = 0; i < wire->n_topics; i++)
        if (strncmp(wire->topics[i], SERVICE_TOPIC, strlen(SERVICE_TOPIC)) == 0)
            list_service(self, memory, wire->topics[i], wire);
    return wire;
}

void directory_free(directory *self) {
    vec_each (entry, &self->listings)
        vec_free(&entry->topics);
    vec_each (agents, &self->subscribers)
        vec_free(agents);
    vec_free(&self->listings);
    vec_free(&self->subscribers);
    roster_free(&self->agents);
    names_free(&self->topics);
}
