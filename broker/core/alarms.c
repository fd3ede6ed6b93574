#include "broker/core/alarms.h"

#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_ALARMS = 1000 };

/* Where the name is, or would be. */
static size_t position_of(const alarm_list *own, const char *name) {
    size_t at = 0;
    while (at < own->set.count && strcmp(own->set.items[at].name, name) < 0)
        at++;
    return at;
}

static bool is_at(const alarm_list *own, size_t at, const char *name) {
    return at < own->set.count && text_equal(own->set.items[at].name, name);
}

/* How many there are after the last word on each name. */
static size_t count_after(const alarm_list *own, const Wits__Decision *decision) {
    names settled = {0};
    size_t count = own->set.count;
    for (size_t i = decision->n_alarms; i-- > 0;) {
        const Wits__Alarm *wanted = decision->alarms[i];
        if (names_find(&settled, wanted->name) != NONE)
            continue;
        names_add(&settled, wanted->name);
        count += wanted->tick > 0;
        count -= is_at(own, position_of(own, wanted->name), wanted->name);
    }
    names_free(&settled);
    return count;
}

bool alarms_allow(const alarm_clock *self, uint32_t agent, const Wits__Decision *decision,
                  error *err) {
    static const alarm_list none;
    const alarm_list *own = agent < self->by_agent.count ? &self->by_agent.items[agent] : &none;
    for (size_t i = 0; i < decision->n_alarms; i++)
        if (strlen(decision->alarms[i]->name) > MAX_NAME_BYTES)
            return fail(err, "an alarm's name has at most %d bytes", MAX_NAME_BYTES);
    return own->set.count + decision->n_alarms <= MAX_ALARMS ||
           (decision->n_alarms <= 2 * (size_t)MAX_ALARMS &&
            count_after(own, decision) <= MAX_ALARMS) ||
           fail(err, "an agent has at most %d alarms; cancel some", MAX_ALARMS);
}

static void enqueue(alarm_clock *self, uint32_t agent) {
    alarm_list *own = &self->by_agent.items[agent];
    uint64_t first = UINT64_MAX;
    vec_each (each, &own->set)
        first = MIN(first, each->tick);
    if (first > INT64_MAX || (own->queued_for > 0 && own->queued_for <= first))
        return;
    own->queued_for = first;
    heap_push(&self->queue, (int64_t)first, agent);
}

static void set_one(alarm_list *own, const Wits__Alarm *wanted) {
    size_t at = position_of(own, wanted->name);
    if (!is_at(own, at, wanted->name)) {
        vec_push(&own->set, (named_alarm){0});
        memmove(own->set.items + at + 1, own->set.items + at,
                (own->set.count - 1 - at) * sizeof(named_alarm));
        own->set.items[at].name = memory_copy_text(wanted->name);
    }
    own->set.items[at].tick = wanted->tick;
}

static void drop_up_to(alarm_list *own, uint64_t tick) {
    uint32_t kept = 0;
    vec_each (each, &own->set) {
        if (each->tick <= tick)
            free(each->name);
        else
            own->set.items[kept++] = *each;
    }
    own->set.count = kept;
}

void alarms_set(alarm_clock *self, uint32_t agent, Wits__Alarm *const *alarms, size_t count) {
    if (count == 0)
        return;
    vec_extend(&self->by_agent, (size_t)agent + 1);
    for (size_t i = 0; i < count; i++)
        set_one(&self->by_agent.items[agent], alarms[i]);
    drop_up_to(&self->by_agent.items[agent], 0);
    enqueue(self, agent);
}

void alarms_drop(alarm_clock *self, uint32_t agent) {
    if (agent < self->by_agent.count)
        drop_up_to(&self->by_agent.items[agent], UINT64_MAX);
}

void alarms_ring(alarm_clock *self, uint64_t tick, post_office *post) {
    while (self->queue.count > 0 && (uint64_t)self->queue.items[0].key <= tick) {
        heap_entry due = heap_pop(&self->queue);
        alarm_list *own = &self->by_agent.items[due.id];
        if (own->queued_for != (uint64_t)due.key)
            continue;
        vec_each (each, &own->set)
            if (each->tick <= tick)
                post_ring(post, due.id, each->name);
        drop_up_to(own, tick);
        own->queued_for = 0;
        enqueue(self, due.id);
    }
}

void alarms_save(const alarm_clock *self, arena *memory, Wits__Checkpoint *saved) {
    vec_each (own, &self->by_agent) {
        if (own->set.count == 0)
            continue;
        Wits__Alarms *kept = wire_new(memory, alarms);
        kept->agent = (uint32_t)(own - self->by_agent.items);
        vec_each (each, &own->set) {
            Wits__Alarm *one = wire_new(memory, alarm);
            one->name = each->name;
            one->tick = each->tick;
            wire_append(memory, kept, alarms, one);
        }
        wire_append(memory, saved, alarms, kept);
    }
}

void alarms_free(alarm_clock *self) {
    vec_each (own, &self->by_agent) {
        drop_up_to(own, UINT64_MAX);
        vec_free(&own->set);
    }
    vec_free(&self->by_agent);
    vec_free(&self->queue);
}
