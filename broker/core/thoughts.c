/* Agents that take ticks to decide. Such an agent has one thought at a time, and what reaches it
 * meanwhile is kept for its next. */
#include <inttypes.h>

#include "broker/core/course.h"
#include "common/base/limits.h"
#include "common/wire/moments.h"

#define MAX_BACKLOG_BYTES (4 * MIB)

void thought_answer(thought *self, const Wits__Decision *decision) {
    self->is_answered = true;
    self->decision.count = 0;
    if (decision)
        wire_encode(&self->decision, &decision->base);
}

void thoughts_drop(course *self, uint32_t agent) {
    thought *own = self->agents.items[agent].thinking;
    if (!own)
        return;
    vec_free(&own->turn);
    vec_free(&own->decision);
    vec_free(&own->backlog);
    if (own->is_listed)
        id_list_remove(&self->thinkers, agent);
    memset(own, 0, sizeof *own);
}

static void add_moment(course *self, thought *own, slice percept) {
    Wits__Percept holder = WITS__PERCEPT__INIT;
    Wits__Moment *added = wire_new(&self->tick_memory, moment);
    added->tick = self->tick;
    added->percept = wire_bytes(percept);
    wire_append(&self->tick_memory, &holder, meanwhile, added);
    wire_encode(&own->backlog, &holder.base);
}

static Wits__Percept *merge_backlog(course *self, uint32_t agent) {
    const thought *own = self->agents.items[agent].thinking;
    const Wits__Percept *kept =
        wire_decode(&self->tick_memory, percept, buffer_slice(&own->backlog));
    return moments_merged(&self->tick_memory, kept ? kept->meanwhile : NULL,
                          kept ? kept->n_meanwhile : 0, own->stale_before,
                          course_name_of(self, agent));
}

#define KEEP_LATER_HALF(message, field) \
    ((message)->field = \
         (message)->n_##field ? (message)->field + ((message)->n_##field + 1) / 2 : NULL, \
     (message)->n_##field /= 2)

/* It becomes one moment, and the oldest news goes if that is not enough. */
static void shrink_backlog(course *self, uint32_t agent) {
    thought *own = self->agents.items[agent].thinking;
    Wits__Percept *all = merge_backlog(self, agent);
    Wits__Sensing *sensing = all->sensing ? all->sensing : wire_new(&self->tick_memory, sensing);
    while (wits__percept__get_packed_size(all) > MAX_BACKLOG_BYTES / 2 &&
           all->n_messages + all->n_bounces + all->n_pointings + all->n_deeds + sensing->n_stimuli >
               0) {
        KEEP_LATER_HALF(all, messages);
        KEEP_LATER_HALF(all, bounces);
        KEEP_LATER_HALF(all, pointings);
        KEEP_LATER_HALF(all, deeds);
        KEEP_LATER_HALF(sensing, stimuli);
    }
    buffer encoded = {0};
    wire_encode(&encoded, &all->base);
    own->backlog.count = 0;
    add_moment(self, own, buffer_slice(&encoded));
    vec_free(&encoded);
}

static void stir(course *self, uint32_t agent) {
    participant *woken = &self->agents.items[agent];
    thought *own = woken->thinking;
    buffer news = {0};
    course_write_news(self, agent, &news);
    if (news.count > 0)
        add_moment(self, own, buffer_slice(&news));
    vec_free(&news);
    if (own->backlog.count > MAX_BACKLOG_BYTES && own->is_under_way)
        shrink_backlog(self, agent);
    if (!own->is_listed)
        vec_push(&self->thinkers, agent);
    own->is_listed = own->is_stirred = true;
    woken->is_awake = false;
    woken->percept = (slice){0};
}

static void begin(course *self, uint32_t agent) {
    thought *own = self->agents.items[agent].thinking;
    own->turn.count = 0;
    wire_encode(&own->turn, &merge_backlog(self, agent)->base);
    buffer_add(&own->turn, own->backlog.items, own->backlog.count);
    own->backlog.count = 0;
    own->began_at = self->tick;
    own->is_under_way = true;
    own->is_stirred = own->is_answered = false;
    vec_push(&self->begun, agent);
}

static const Wits__Profile *profile_of(const course *self, uint32_t agent) {
    return self->plan->cohorts[self->agents.items[agent].cohort]->profile;
}

void thoughts_take_turns(course *self) {
    uint32_t kept = 0;
    vec_each (agent, &self->awake) {
        if (self->agents.items[*agent].thinking)
            stir(self, *agent);
        else
            self->awake.items[kept++] = *agent;
    }
    self->awake.count = kept;
    vec_sort(&self->thinkers, compare_ids);
    self->begun.count = self->due.count = kept = 0;
    vec_each (agent, &self->thinkers) {
        thought *own = self->agents.items[*agent].thinking;
        if (!own->is_under_way && own->is_stirred && self->who.listings.items[*agent].present)
            begin(self, *agent);
        const Wits__Profile *profile = profile_of(self, *agent);
        if (own->is_under_way && !profile->thinks_freely &&
            own->began_at + profile->thinks <= self->tick)
            vec_push(&self->due, *agent);
        own->is_listed = own->is_under_way;
        if (own->is_listed)
            self->thinkers.items[kept++] = *agent;
    }
    self->thinkers.count = (uint32_t)kept;
}

/* A turn with nothing in it, as under `wake: every tick`, does not keep a run going. */
bool thoughts_hold_news(const course *self) {
    vec_each (agent, &self->thinkers) {
        const thought *own = self->agents.items[*agent].thinking;
        if (own->backlog.count > 0 || (own->is_under_way && own->turn.count > 0))
            return true;
    }
    return false;
}

/* The agent is then awake, for the round to take its decision like any other. */
static void land(course *self, uint32_t agent) {
    participant *thinker = &self->agents.items[agent];
    thinker->thinking->is_under_way = false;
    thinker->is_awake = true;
    vec_push(&self->awake, agent);
    vec_push(&self->landed, agent);
    vec_push(&self->landed_from, thinker->thinking->began_at);
}

static void finish_landings(course *self) {
    uint32_t kept = 0;
    vec_each (agent, &self->thinkers) {
        thought *own = self->agents.items[*agent].thinking;
        own->is_listed = own->is_under_way || own->is_stirred;
        if (own->is_listed)
            self->thinkers.items[kept++] = *agent;
    }
    self->thinkers.count = kept;
    if (self->landed.count > 0)
        vec_sort(&self->awake, compare_ids);
}

void course_land_thoughts(course *self) {
    self->landed.count = self->landed_from.count = 0;
    vec_each (agent, &self->thinkers) {
        const thought *own = course_thought_of(self, *agent);
        bool is_due = ids_include(self->due.items, self->due.count, *agent);
        if (!own || !(is_due || (own->is_answered && profile_of(self, *agent)->thinks_freely)))
            continue;
        land(self, *agent);
        if (own->is_answered && own->decision.count > 0)
            self->agents.items[*agent].decision = course_decode(
                self, slice_copy(&self->tick_memory, own->decision.items, own->decision.count));
    }
    finish_landings(self);
}

bool thoughts_land_as_recorded(course *self, const Wits__Round *round) {
    self->landed.count = self->landed_from.count = 0;
    for (size_t i = 0; i < round->n_landed; i++) {
        if (!course_thought_of(self, round->landed[i]))
            return false;
        land(self, round->landed[i]);
    }
    finish_landings(self);
    return true;
}

bool course_repeat_thoughts(course *self, const Wits__Answer *answer, error *err) {
    if (answer->tick == self->tick && self->batch_is_whole)
        course_open_turns(self);
    bool is_sound = packed_is_sound(answer->decisions);
    for (packed_reader piece = {.packed = answer->decisions}; is_sound && packed_next(&piece);) {
        thought *own = course_thought_of(self, piece.agent);
        const Wits__Decision *decision = course_decode(self, piece.bytes);
        is_sound = own && own->began_at == answer->tick && decision;
        if (is_sound)
            thought_answer(own, decision);
    }
    return is_sound ||
           fail(err, "at tick %" PRIu64 ", the journal has a thought that does not fit this run",
                self->tick);
}

void thoughts_save(const course *self, arena *memory, Wits__Checkpoint *saved) {
    for (uint32_t agent = 0; agent < self->agents.count; agent++) {
        const thought *own = self->agents.items[agent].thinking;
        if (!own)
            continue;
        Wits__Thought *kept = wire_new(memory, thought);
        kept->agent = agent;
        kept->is_under_way = own->is_under_way;
        kept->is_answered = own->is_answered;
        kept->is_stirred = own->is_stirred;
        kept->began_at = own->began_at;
        kept->stale_before = own->stale_before;
        kept->turn = wire_bytes(own->is_under_way ? buffer_slice(&own->turn) : (slice){0});
        kept->decision = wire_bytes(own->is_under_way ? buffer_slice(&own->decision) : (slice){0});
        kept->backlog = wire_bytes(buffer_slice(&own->backlog));
        wire_append(memory, saved, thoughts, kept);
    }
}

void thoughts_restore(course *self, const Wits__Checkpoint *saved) {
    for (size_t i = 0; i < saved->n_thoughts; i++) {
        const Wits__Thought *kept = saved->thoughts[i];
        thought *own =
            kept->agent < self->agents.count ? self->agents.items[kept->agent].thinking : NULL;
        if (!own)
            continue;
        thoughts_drop(self, kept->agent);
        own->is_under_way = kept->is_under_way;
        own->is_answered = kept->is_answered;
        own->is_stirred = kept->is_stirred;
        own->is_listed = kept->is_under_way || kept->is_stirred;
        own->began_at = kept->began_at;
        own->stale_before = kept->stale_before;
        buffer_add(&own->turn, kept->turn.data, kept->turn.len);
        buffer_add(&own->decision, kept->decision.data, kept->decision.len);
        buffer_add(&own->backlog, kept->backlog.data, kept->backlog.len);
        if (own->is_listed)
            vec_push(&self->thinkers, kept->agent);
    }
}
