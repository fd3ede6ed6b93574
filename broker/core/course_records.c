/* A course from records, and into one. */
#include <inttypes.h>

#include "broker/core/course.h"
#include "common/base/version.h"
#include "common/wire/omission.h"

static bool does_not_fit(const course *self, const char *what, error *err) {
    return fail(err, "at tick %" PRIu64 ", the journal has %s that does not fit this run",
                self->tick, what);
}

bool course_repeat_batch(course *self, const Wits__Batch *chunk, error *err) {
    batch_check check = {self->awake.count ? *vec_last(&self->awake) + 1 : 0};
    bool is_sound = chunk->tick == self->tick && !self->batch_is_whole &&
                    course_finds_sound(self, chunk, &check);
    names_free(&check.born);
    if (!is_sound)
        return does_not_fit(self, "a batch", err);
    course_take_batch(self, chunk);
    self->has_omissions |= batch_lacks_percepts(chunk);
    return true;
}

bool course_repeat_decisions(course *self, uint64_t tick, const Wits__Packed *decisions,
                             error *err) {
    if (tick != self->tick || !self->batch_is_whole || !packed_is_sound(decisions))
        return does_not_fit(self, "a round", err);
    course_open_turns(self);
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);) {
        participant *decider =
            piece.agent < self->agents.count ? &self->agents.items[piece.agent] : NULL;
        if (!decider || !decider->is_awake)
            return does_not_fit(self, "a decision", err);
        decider->decision = piece.bytes.size ? course_decode(self, piece.bytes) : NULL;
        if (piece.bytes.size && !decider->decision)
            return does_not_fit(self, "a decision", err);
    }
    return true;
}

static bool has_digest(const course *self, ProtobufCBinaryData recorded) {
    return recorded.len == sizeof self->chain &&
           memcmp(recorded.data, &self->chain, recorded.len) == 0;
}

bool course_repeat_round(course *self, const Wits__Round *round, error *err) {
    if (!course_repeat_decisions(self, round->tick, NULL, err))
        return false;
    if (!thoughts_land_as_recorded(self, round))
        return does_not_fit(self, "a thought", err);
    if (!course_repeat_decisions(self, round->tick, round->decisions, err))
        return false;
    if (!ids_are_below(round->lost, round->n_lost, self->agents.count))
        return does_not_fit(self, "a loss", err);
    for (size_t i = 0; i < round->n_lost; i++)
        course_lose(self, round->lost[i]);
    if (round->engine)
        course_take_report(self, round->engine);
    course_close_round(self);
    return has_digest(self, round->digest) ||
           fail(err, "at tick %" PRIu64 ", the digest does not come out as the journal has it",
                round->tick);
}

Wits__Opening *course_opening(const course *self, arena *memory) {
    Wits__Opening *opening = wire_new(memory, opening);
    opening->wits_version = wire_text(WITS_VERSION);
    opening->protocol = WITS__PROTOCOL__PROTOCOL_VERSION;
    opening->simulation = SIMULATION_VERSION;
    opening->name = self->plan->name;
    opening->seed = self->plan->seed;
    for (uint32_t agent = 0; agent < self->first_born; agent++)
        wire_append(memory, opening, agents, wire_text(course_name_of(self, agent)));
    return opening;
}

void course_fill_closing(const course *self, Wits__Closing *closing) {
    closing->ticks = self->tick;
    closing->agent_steps = self->agent_steps;
    closing->births = self->births;
    closing->calls = self->calls;
    closing->digest = wire_bytes((slice){self->chain.bytes, sizeof self->chain.bytes});
    closing->undelivered = self->post.letters.count;
}

static void save_mail(const course *self, arena *memory, Wits__Checkpoint *saved) {
    for (uint32_t id = 0; id < self->who.subscribers.count; id++) {
        Wits__Topic *topic = wire_new(memory, topic);
        topic->name = wire_text(names_text(&self->who.topics, id));
        topic->subscribers = self->who.subscribers.items[id].items;
        topic->n_subscribers = self->who.subscribers.items[id].count;
        wire_append(memory, saved, topics, topic);
    }
    vec_each (posted, &self->post.letters) {
        Wits__Letter *kept = wire_new(memory, letter);
        kept->sender = posted->sender;
        kept->message = posted->message;
        kept->cause = posted->cause;
        kept->services = posted->services;
        kept->n_services = posted->n_services;
        wire_append(memory, saved, letters, kept);
    }
}

static Wits__Newborn *describe_newborn(const course *self, arena *memory, uint32_t agent) {
    Wits__Newborn *born = wire_new(memory, newborn);
    born->tick = self->agents.items[agent].born_at;
    born->birth = wire_new(memory, birth);
    born->birth->agent = agent;
    born->birth->name = wire_text(course_name_of(self, agent));
    born->birth->entry = self->plan->cohorts[self->agents.items[agent].cohort]->name;
    return born;
}

Wits__Checkpoint *course_save(const course *self, arena *memory) {
    Wits__Checkpoint *saved = wire_new(memory, checkpoint);
    saved->tick = self->tick;
    saved->digest = wire_bytes((slice){self->chain.bytes, sizeof self->chain.bytes});
    saved->agent_steps = self->agent_steps;
    for (uint32_t agent = 0; agent < self->agents.count; agent++) {
        const participant *each = &self->agents.items[agent];
        if (self->who.listings.items[agent].present)
            wire_append(memory, saved, present, agent);
        if (each->finished)
            wire_append(memory, saved, finished, agent);
        if (each->lost)
            wire_append(memory, saved, lost, agent);
        if (each->is_removed)
            wire_append(memory, saved, removed, agent);
        if (agent >= self->first_born)
            wire_append(memory, saved, born, describe_newborn(self, memory, agent));
        wire_append(memory, saved, messages_sent, each->messages_sent);
    }
    saved->births = self->births;
    saved->calls = self->calls;
    saved->has_omissions = self->has_omissions;
    thoughts_save(self, memory, saved);
    save_mail(self, memory, saved);
    alarms_save(&self->alarms, memory, saved);
    return saved;
}

static bool fits(const course *self, const Wits__Checkpoint *saved) {
    size_t agents = self->first_born + saved->n_born;
    bool sound = ids_are_below(saved->removed, saved->n_removed, agents) &&
                 saved->digest.len == sizeof(digest) && saved->n_messages_sent == agents &&
                 ids_are_below(saved->present, saved->n_present, agents) &&
                 ids_are_below(saved->finished, saved->n_finished, agents) &&
                 ids_are_below(saved->lost, saved->n_lost, agents);
    for (size_t i = 0; i < saved->n_topics; i++)
        sound &=
            ids_are_below(saved->topics[i]->subscribers, saved->topics[i]->n_subscribers, agents);
    for (size_t i = 0; i < saved->n_born; i++)
        sound &= saved->born[i]->birth &&
                 names_find(&self->entries, saved->born[i]->birth->entry) != NONE;
    for (size_t i = 0; i < saved->n_letters; i++)
        sound &= saved->letters[i]->sender < agents;
    for (size_t i = 0; i < saved->n_alarms; i++)
        sound &= saved->alarms[i]->agent < agents;
    return sound;
}

static void restore_mail(course *self, const Wits__Checkpoint *saved) {
    directory_drop_subscriptions(&self->who);
    for (size_t i = 0; i < saved->n_topics; i++) {
        const Wits__Topic *topic = saved->topics[i];
        directory_add_topic(&self->who, topic->name);
        for (size_t k = 0; k < topic->n_subscribers; k++)
            directory_subscribe(&self->who, topic->subscribers[k], topic->name);
    }
    for (size_t i = 0; i < saved->n_letters; i++) {
        const Wits__Letter *kept = saved->letters[i];
        if (kept->message)
            vec_push(&self->post.letters,
                     (letter){kept->sender, wire_copy(&self->post.memory, &kept->message->base),
                              kept->cause});
        else
            post_request_directory(&self->post, kept->sender, kept->services, kept->n_services);
    }
}

bool course_restore(course *self, const Wits__Checkpoint *saved, error *err) {
    if (!fits(self, saved))
        return fail(err, "the snapshot is not one of this run");
    for (uint32_t i = 0; i < saved->n_born; i++) {
        const Wits__Birth *birth = saved->born[i]->birth;
        self->tick = saved->born[i]->tick;
        course_add_agent(self, self->first_born + i, names_find(&self->entries, birth->entry),
                         birth->name);
    }
    for (size_t i = 0; i < saved->n_removed; i++)
        course_remove_agent(self, saved->removed[i]);
    self->births = saved->births;
    self->calls = saved->calls;
    self->has_omissions = saved->has_omissions;
    thoughts_restore(self, saved);
    self->tick = saved->tick;
    self->agent_steps = saved->agent_steps;
    memcpy(&self->chain, saved->digest.data, sizeof self->chain);
    for (size_t i = 0; i < saved->n_present; i++)
        self->who.listings.items[saved->present[i]].present = true;
    for (size_t i = 0; i < saved->n_finished; i++)
        self->agents.items[saved->finished[i]].finished = true;
    for (size_t i = 0; i < saved->n_lost; i++)
        self->agents.items[saved->lost[i]].lost = true;
    for (size_t agent = 0; agent < self->agents.count; agent++) {
        participant *each = &self->agents.items[agent];
        each->messages_sent = saved->messages_sent[agent];
        self->working += self->who.listings.items[agent].present && !each->finished;
    }
    restore_mail(self, saved);
    for (size_t i = 0; i < saved->n_alarms; i++)
        alarms_set(&self->alarms, saved->alarms[i]->agent, saved->alarms[i]->alarms,
                   saved->alarms[i]->n_alarms);
    return true;
}
