#include "broker/core/course.h"

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/wire/json_content.h"

void course_init(course *self, const Wits__Plan *plan) {
    *self = (course){.plan = plan, .moves = WITS__MOVES__INIT, .round = WITS__ROUND__INIT};
    self->post = (post_office){plan, &self->who};
    for (uint32_t c = 0; c < plan->n_cohorts; c++) {
        names_add(&self->entries, plan->cohorts[c]->name);
        self->has_thinkers |= profile_thinks(plan->cohorts[c]->profile);
        for (size_t i = 0; i < plan->cohorts[c]->n_names; i++)
            course_add_agent(self, self->first_born++, c, plan->cohorts[c]->names[i]);
    }
}

void course_add_agent(course *self, uint32_t agent, uint32_t cohort, const char *name) {
    const Wits__Cohort *entry = self->plan->cohorts[cohort];
    directory_add_agent(&self->who, agent, name);
    for (size_t i = 0; i < entry->n_topics; i++)
        directory_subscribe(&self->who, agent, entry->topics[i]);
    vec_extend(&self->agents, (size_t)agent + 1);
    vec_extend(&self->post.mailboxes, (size_t)agent + 1);
    thoughts_drop(self, agent);
    free(self->agents.items[agent].thinking);
    self->agents.items[agent] = (participant){
        .cohort = cohort,
        .born_at = self->tick,
        .thinking = profile_thinks(entry->profile) ? memory_new(1, sizeof(thought)) : NULL};
}

Wits__Seat *course_describe_seat(const course *self, arena *memory, uint32_t agent) {
    Wits__Seat *seat = wire_new(memory, seat);
    seat->agent = agent;
    seat->name = wire_text(course_name_of(self, agent));
    seat->random_state = random_for(self->plan->seed, seat->name).state;
    return seat;
}

Wits__Welcome welcome_for(const Wits__Plan *plan) {
    Wits__Welcome welcome = WITS__WELCOME__INIT;
    welcome.n_types = plan->n_types;
    welcome.types = plan->types;
    welcome.seed = plan->seed;
    welcome.parameters = plan->parameters;
    welcome.clock = plan->clock;
    welcome.n_revisions = plan->n_revisions;
    welcome.revisions = plan->revisions;
    return welcome;
}

void course_free(course *self) {
    self->thinkers.count = 0;
    for (uint32_t agent = 0; agent < self->agents.count; agent++) {
        thoughts_drop(self, agent);
        free(self->agents.items[agent].thinking);
    }
    vec_free(&self->thinkers);
    vec_free(&self->begun);
    vec_free(&self->due);
    vec_free(&self->landed);
    vec_free(&self->landed_from);
    vec_free(&self->agents);
    vec_free(&self->awake);
    vec_free(&self->leaving);
    vec_free(&self->born);
    vec_free(&self->removed);
    names_free(&self->entries);
    vec_free(&self->left);
    vec_free(&self->values);
    packed_free(&self->moved);
    packed_free(&self->accepted);
    post_free(&self->post);
    alarms_free(&self->alarms);
    directory_free(&self->who);
    arena_free(&self->report_memory);
    arena_free(&self->tick_memory);
}

static void set_presence(course *self, uint32_t agent, bool present) {
    bool *listed = &self->who.listings.items[agent].present;
    const participant *known = &self->agents.items[agent];
    present &= !known->lost && !known->is_removed;
    if (*listed != present && !known->finished)
        self->working += present ? 1 : (size_t)-1;
    *listed = present;
}

static bool is_first_mention(names *mentioned, const void *bytes, size_t size) {
    uint32_t count = names_count(mentioned);
    return names_add_bytes(mentioned, bytes, size) == count;
}

static bool may_be_born(const course *self, const Wits__Birth *birth, batch_check *so_far) {
    enum { MOST_NUMBERS = 4000000 };
    bool is_next =
        birth->agent == self->agents.count + so_far->new_numbers && birth->agent < MOST_NUMBERS;
    bool is_free = birth->agent >= self->first_born && birth->agent < self->agents.count &&
                   self->agents.items[birth->agent].is_removed;
    so_far->new_numbers += is_next;
    return (is_next || is_free) && *birth->name &&
           strlen(birth->name) <= 2 * (size_t)MAX_NAME_BYTES && !text_holds_control(birth->name) &&
           roster_find(&self->who.agents, birth->name) == NONE &&
           names_find(&self->entries, birth->entry) != NONE &&
           is_first_mention(&so_far->born, birth->name, strlen(birth->name)) &&
           is_first_mention(&so_far->born, (uint32_t[]){0, birth->agent}, 2 * sizeof birth->agent);
}

static bool fits_in(const course *self, const Wits__Batch *chunk, batch_check *so_far) {
    for (size_t i = 0; i < chunk->n_born; i++)
        if (!may_be_born(self, chunk->born[i], so_far))
            return false;
    size_t count = self->agents.count + so_far->new_numbers;
    /* A removal frees a number, which a later chunk must not take. */
    if (!packed_is_sound(chunk->percepts) ||
        !ids_are_below(chunk->joined, chunk->n_joined, count) ||
        !ids_are_below(chunk->left, chunk->n_left, count) ||
        !ids_are_below(chunk->removed, chunk->n_removed, chunk->more ? 0 : count))
        return false;
    for (packed_reader piece = {.packed = chunk->percepts}; packed_next(&piece);
         so_far->least_agent = piece.agent + 1)
        if (piece.agent < so_far->least_agent || piece.agent >= count)
            return false;
    return true;
}

bool course_finds_sound(const course *self, const Wits__Batch *chunk, batch_check *so_far) {
    uint32_t least_agent = so_far->least_agent;
    uint32_t new_numbers = so_far->new_numbers;
    uint32_t mentioned = names_count(&so_far->born);
    if (fits_in(self, chunk, so_far))
        return true;
    so_far->least_agent = least_agent;
    so_far->new_numbers = new_numbers;
    while (names_count(&so_far->born) > mentioned)
        names_drop_last(&so_far->born);
    return false;
}

void course_remove_agent(course *self, uint32_t agent) {
    set_presence(self, agent, false);
    self->agents.items[agent].is_removed = true;
    directory_drop_topics_of(&self->who, agent);
    alarms_drop(&self->alarms, agent);
    thoughts_drop(self, agent);
    if (agent >= self->first_born)
        roster_release(&self->who.agents, agent);
}

static void take_births(course *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++) {
        const Wits__Birth *birth = chunk->born[i];
        course_add_agent(self, birth->agent, names_find(&self->entries, birth->entry), birth->name);
        vec_push(&self->born, birth->agent);
    }
    self->births += chunk->n_born;
    if (chunk->n_born > 0)
        self->breeder = arena_text(&self->tick_memory, chunk->born[chunk->n_born - 1]->law);
}

void course_take_batch(course *self, const Wits__Batch *chunk) {
    take_births(self, chunk);
    for (size_t i = 0; i < chunk->n_joined; i++)
        set_presence(self, chunk->joined[i], true);
    for (size_t i = 0; i < chunk->n_left; i++)
        set_presence(self, chunk->left[i], false);
    for (size_t i = 0; i < chunk->n_removed; i++) {
        if (!self->agents.items[chunk->removed[i]].is_removed)
            vec_push(&self->removed, chunk->removed[i]);
        course_remove_agent(self, chunk->removed[i]);
        self->agents.items[chunk->removed[i]].last_outcome =
            i < chunk->n_last_outcomes
                ? wire_copy(&self->tick_memory, &chunk->last_outcomes[i]->base)
                : wire_new(&self->tick_memory, outcome);
    }
    Wits__Packed percepts = chunk->percepts ? *chunk->percepts : (Wits__Packed)WITS__PACKED__INIT;
    percepts.joined.data =
        arena_copy(&self->tick_memory, percepts.joined.data, percepts.joined.len);
    for (packed_reader piece = {.packed = &percepts}; packed_next(&piece);) {
        self->agents.items[piece.agent].percept = piece.bytes;
        vec_push(&self->awake, piece.agent);
    }
    if (chunk->changes.len > 0) {
        digest_add_number(&self->values, self->tick);
        digest_add_bytes(&self->values, chunk->changes.data, chunk->changes.len);
        digest_extend(&self->chain, &self->values);
    }
    self->batch_is_whole = !chunk->more;
    self->world_is_busy = chunk->busy;
    self->world_has_ended = chunk->ends;
}

bool course_is_spent(const course *self) {
    return self->working == 0 && !self->world_is_busy && self->post.letters.count == 0 &&
           !thoughts_hold_news(self);
}

Wits__Ending course_ending(const course *self) {
    bool is_over_budget = self->plan->most_calls > 0 && self->calls >= self->plan->most_calls;
    return self->world_has_ended             ? WITS__ENDING__ENDING_CONDITION_MET
           : course_is_spent(self)           ? WITS__ENDING__ENDING_ALL_FINISHED
           : self->tick >= self->plan->ticks ? WITS__ENDING__ENDING_LAST_TICK
           : is_over_budget                  ? WITS__ENDING__ENDING_BUDGET_SPENT
                                             : WITS__ENDING__ENDING_UNSPECIFIED;
}

Wits__Post course_open_turns(course *self) {
    Wits__Post post = WITS__POST__INIT;
    post.tick = self->tick;
    if (self->turns_are_open)
        return post;
    self->turns_are_open = true;
    post_deliver(&self->post, &post);
    alarms_ring(&self->alarms, self->tick, &self->post);
    vec_each (agent, &self->post.filled)
        vec_push(&self->awake, *agent);
    if (self->post.filled.count > 0)
        vec_sort(&self->awake, compare_ids);
    uint32_t kept = 0;
    vec_each (agent, &self->awake) {
        participant *woken = &self->agents.items[*agent];
        if (!self->who.listings.items[*agent].present) {
            woken->percept = (slice){0};
        } else if (!woken->is_awake) { /* Both the world and its mail may have woken it. */
            woken->is_awake = true;
            self->awake.items[kept++] = *agent;
        }
    }
    self->awake.count = kept;
    if (self->has_thinkers)
        thoughts_take_turns(self);
    return post;
}

/* Joined protobuf messages decode as one, so mail is added without reading the percept. */
void course_write_news(const course *self, uint32_t agent, buffer *out) {
    slice percept = self->agents.items[agent].percept;
    buffer_add(out, percept.bytes, percept.size);
    const Wits__Percept *mail =
        self->post.filled.count > 0 ? self->post.mailboxes.items[agent].percept : NULL;
    if (mail)
        wire_encode(out, &mail->base);
}

void course_write_percept(const course *self, uint32_t agent, buffer *out) {
    const thought *own = self->agents.items[agent].thinking;
    if (own)
        buffer_add(out, own->turn.items, own->turn.count);
    else
        course_write_news(self, agent, out);
}

Wits__Decision *course_decode(course *self, slice decision) {
    return wire_decode_except(&self->tick_memory, &wits__decision__descriptor, decision,
                              TAG_DECISION_NOTES);
}

static bool check_action(const Wits__Action *action, error *err) {
    if (action && MAX(strlen(action->verb), MAX(strlen(action->target), strlen(action->other))) >
                      2 * (size_t)MAX_NAME_BYTES)
        return fail(err, "its action holds a name that is longer than any in a scenario");
    return true;
}

Wits__Decision *course_read_decision(course *self, uint32_t agent, slice bytes, error *err) {
    if (bytes.size == 0 || bytes.size > MAX_DECISION_BYTES ||
        !wire_check(&wits__decision__descriptor, bytes, err))
        return NULL;
    Wits__Decision *decision = course_decode(self, bytes);
    if (!decision)
        error_set(err, "it is not a Decision");
    if (!decision || !check_action(decision->action, err) ||
        !directory_allows(&self->who, agent, decision, err) ||
        !alarms_allow(&self->alarms, agent, decision, err))
        return NULL;
    for (size_t i = 0; i < decision->n_messages; i++) {
        Wits__Message *sent = decision->messages[i];
        if (sent->content_case == WITS__MESSAGE__CONTENT_JSON)
            sent->json = json_content_normalised(&self->tick_memory, sent->json);
    }
    return decision;
}

void course_stamp(const course *self, uint32_t agent, Wits__Decision *decision) {
    for (size_t i = 0; i < decision->n_messages; i++) {
        decision->messages[i]->sender = wire_text(course_name_of(self, agent));
        decision->messages[i]->id = self->agents.items[agent].messages_sent + i + 1;
    }
}

void course_lose(course *self, uint32_t agent) {
    vec_push(&self->leaving, agent);
}

void course_take_report(course *self, const Wits__EngineReport *report) {
    arena_reset(&self->report_memory);
    self->report = wire_copy(&self->report_memory, &report->base);
}

static void update_participant(course *self, uint32_t agent, const Wits__Decision *decision) {
    participant *decider = &self->agents.items[agent];
    bool finished = decision->progress == WITS__PROGRESS__PROGRESS_FINISHED;
    if (decision->progress != WITS__PROGRESS__PROGRESS_UNCHANGED && finished != decider->finished) {
        decider->finished = finished;
        if (self->who.listings.items[agent].present)
            self->working += finished ? (size_t)-1 : 1;
    }
    decider->messages_sent += decision->n_messages;
    self->calls += decision->calls;
    if (decider->thinking && decision->action)
        decider->thinking->stale_before = self->tick + 1;
    for (size_t i = 0; i < decision->n_unsubscribe; i++)
        directory_unsubscribe(&self->who, agent, decision->unsubscribe[i]);
    for (size_t i = 0; i < decision->n_subscribe; i++)
        directory_subscribe(&self->who, agent, decision->subscribe[i]);
    if (decision->ask_directory || decision->n_look_up > 0)
        post_request_directory(&self->post, agent, decision->look_up,
                               decision->ask_directory ? 0 : decision->n_look_up);
    alarms_set(&self->alarms, agent, decision->alarms, decision->n_alarms);
}

static void digest_deed(course *self, uint32_t agent, const ProtobufCMessage *deed) {
    digest_add_number(&self->values, self->tick);
    digest_add_text(&self->values, course_name_of(self, agent));
    digest_add_text(&self->values, deed->descriptor->short_name);
    digest_add_message(&self->values, deed);
}

static void take_decision(course *self, uint32_t agent, Wits__Decision *decision) {
    course_stamp(self, agent, decision);
    update_participant(self, agent, decision);
    Wits__Decision move = WITS__DECISION__INIT;
    move.action = decision->action;
    move.wake_at = decision->wake_at;
    if (move.action)
        digest_deed(self, agent, &move.action->base);
    for (size_t i = 0; i < decision->n_messages; i++) {
        Wits__Message *message = decision->messages[i];
        if (!post_accept(&self->post, agent, message, i))
            continue;
        digest_deed(self, agent, &message->base);
        if (message->channel == WITS__CHANNEL__CHANNEL_SPEECH)
            wire_append(&self->tick_memory, &move, messages, message);
    }
    if (move.action || move.wake_at || move.n_messages > 0)
        packed_add(&self->moved, agent, &move.base);
    packed_add(&self->accepted, agent, &decision->base);
}

static void see_off(course *self) {
    vec_sort(&self->leaving, compare_ids);
    self->left.count = 0;
    vec_each (agent, &self->leaving) {
        if (self->agents.items[*agent].is_removed)
            continue; /* Its number may soon be another's. */
        set_presence(self, *agent, false);
        self->agents.items[*agent].lost = true;
        thoughts_drop(self, *agent);
        vec_push(&self->left, *agent);
    }
    self->leaving.count = 0;
}

static void sum_up(course *self) {
    if (self->values.count > 0)
        digest_extend(&self->chain, &self->values);
    self->moved_view = packed_view(&self->moved);
    self->accepted_view = packed_view(&self->accepted);
    self->moves.decisions = &self->moved_view;
    self->round.decisions = &self->accepted_view;
    self->moves.tick = self->round.tick = self->tick;
    self->moves.n_lost = self->round.n_lost = self->left.count;
    self->moves.lost = self->round.lost = self->left.items;
    self->moves.engine = self->round.engine = self->report;
    self->report = NULL;
    self->round.n_landed = self->round.n_landed_from = self->landed.count;
    self->round.landed = self->landed.items;
    self->round.landed_from = self->landed_from.items;
    self->round.digest = wire_bytes((slice){self->chain.bytes, sizeof self->chain.bytes});
}

void course_close_round(course *self) {
    post_clear(&self->post);
    packed_clear(&self->moved);
    packed_clear(&self->accepted);
    see_off(self);
    vec_each (agent, &self->awake) {
        participant *decider = &self->agents.items[*agent];
        if (decider->decision)
            take_decision(self, *agent, decider->decision);
        self->agent_steps += !decider->lost;
        decider->decision = NULL;
        decider->percept = (slice){0};
        decider->is_awake = false;
    }
    sum_up(self);
    self->awake.count = self->born.count = self->removed.count = 0;
    self->breeder = NULL;
    self->batch_is_whole = self->turns_are_open = false;
    self->tick++;
    arena_reset(&self->tick_memory);
}
