#include "runner/simulation/simulation.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/storage/archive.h"

enum { SAVED_SIMULATION_FORMAT = 1 };
#define OWNER "a simulation"

static const wits_agent_kind *kind_of(const simulation_setup *setup, uint32_t cohort) {
    return setup->kinds ? setup->kinds[cohort] : NULL;
}

static bool is_open(const simulation_setup *setup, uint32_t cohort) {
    const cohort_spec *entry = &setup->scenario->cohorts.items[cohort];
    return (entry->is_open || (setup->has_guests && entry->program.command)) &&
           !kind_of(setup, cohort);
}

static void start_hosts(simulation *self) {
    const simulation_setup *setup = &self->setup;
    uint32_t count = (uint32_t)setup->scenario->cohorts.count;
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        const wits_agent_kind *kind = kind_of(setup, first);
        while (end < count && kind_of(setup, end) == kind && !is_open(setup, first) &&
               !is_open(setup, end))
            end++;
        wits_agent_kind player = kind                    ? *kind
                                 : is_open(setup, first) ? (wits_agent_kind){0}
                                                         : builtin_kind(setup->commons);
        vec_push(&self->hosts, local_agents_new(setup->scenario, player, first, end - first));
    }
}

static void record(simulation *self, const Wits__Record *made) {
    if (self->on_record)
        self->on_record(self->context, made);
}

static bool follow_cast(simulation *self, bool from_the_start, error *err) {
    bool has_changed = from_the_start || self->now.born.count + self->now.removed.count > 0;
    for (size_t i = 0; has_changed && i < self->hosts.count; i++)
        if (!local_agents_follow(self->hosts.items[i], &self->now, from_the_start, err))
            return false;
    return true;
}

static bool step_world(simulation *self, const Wits__Moves *moves, error *err) {
    self->batch = world_step(self->truth, moves, err);
    if (!self->batch)
        return false;
    record(self, RECORD(BATCH, batch, (Wits__Batch *)self->batch));
    course_take_batch(&self->now, self->batch);
    return follow_cast(self, false, err);
}

bool simulation_has_ended(const simulation *self) {
    return course_ending(&self->now) != WITS__ENDING__ENDING_UNSPECIFIED;
}

static void add_turns(simulation *self, const local_agents *host, const id_list *agents) {
    vec_each (agent, agents) {
        if (!local_agents_hold(host, &self->now, *agent))
            continue;
        course_write_percept(&self->now, *agent, &self->percepts.joined);
        packed_close(&self->percepts, *agent);
    }
}

static void take_decision(simulation *self, uint32_t agent, Wits__Decision *decision) {
    thought *own = course_thought_of(&self->now, agent);
    if (!own) {
        self->now.agents.items[agent].decision = decision;
        return;
    }
    thought_answer(own, decision);
    Wits__Packed alone = {.base = PROTOBUF_C_MESSAGE_INIT(&wits__packed__descriptor),
                          1,
                          &agent,
                          1,
                          &(uint32_t){(uint32_t)own->decision.count},
                          wire_bytes(buffer_slice(&own->decision))};
    Wits__Answer answer = WITS__ANSWER__INIT;
    answer.tick = own->began_at;
    answer.decisions = &alone;
    record(self, RECORD(THOUGHT, thought, &answer));
}

static bool hand_out_turns(simulation *self, bool to_open_seats, error *err) {
    Wits__Post post = course_open_turns(&self->now);
    if (post.n_events > 0)
        record(self, RECORD(POST, post, &post));
    vec_each (host, &self->hosts) {
        if (to_open_seats != !(*host)->host)
            continue;
        packed_clear(&self->percepts);
        add_turns(self, *host, &self->now.awake);
        add_turns(self, *host, &self->now.begun);
        if (!local_agents_decide(*host, self->now.tick, packed_view(&self->percepts),
                                 &self->decisions, err))
            return false;
    }
    return true;
}

static void deal_to_open_seats(simulation *self) {
    if (!self->has_dealt && !simulation_has_ended(self))
        self->has_dealt = hand_out_turns(self, true, &(error){{0}});
}

static local_agents *host_of(const simulation *self, uint32_t cohort) {
    local_agents **host = self->hosts.items;
    while (cohort - (*host)->first_cohort >= (*host)->cohort_count)
        host++;
    return *host;
}

const Wits__FromBroker *simulation_receive(simulation *self, uint32_t cohort) {
    local_agents *seats = host_of(self, cohort);
    if (!seats->host)
        deal_to_open_seats(self);
    return local_agents_take_frame(seats);
}

void simulation_open_turns(simulation *self) {
    deal_to_open_seats(self);
    vec_each (host, &self->hosts)
        while (local_agents_take_frame(*host))
            continue;
}

static bool owes_answer(const simulation *self, uint32_t agent, uint64_t tick) {
    if (agent >= self->now.agents.count ||
        host_of(self, self->now.agents.items[agent].cohort)->host)
        return false;
    const thought *own = course_thought_of(&self->now, agent);
    return own ? own->began_at == tick && !own->is_answered
               : self->now.agents.items[agent].is_awake && tick == self->now.tick;
}

bool simulation_answer(simulation *self, const Wits__Answer *answer, error *err) {
    if (!packed_is_sound(answer->decisions))
        return fail(err, "the answer's columns disagree");
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        if (!owes_answer(self, piece.agent, answer->tick))
            return fail(err, "agent number %u is in no open seat, or has no such turn",
                        piece.agent);
        error_set(err, "it has more than %zu MiB", MAX_DECISION_BYTES / MIB);
        Wits__Decision *decision = course_read_decision(&self->now, piece.agent, piece.bytes, err);
        if (piece.bytes.size > 0 && !decision) {
            error_prefix(
                err, "the decision of %s is refused: ", course_name_of(&self->now, piece.agent));
            return false;
        }
        take_decision(self, piece.agent, decision);
    }
    return true;
}

bool simulation_step(simulation *self, error *err) {
    deal_to_open_seats(self);
    self->has_dealt = false;
    packed_clear(&self->decisions);
    if (!hand_out_turns(self, false, err))
        return false;
    Wits__Packed decisions = packed_view(&self->decisions);
    /* As in the broker, a decision that breaks the protocol counts as empty. */
    for (packed_reader piece = {.packed = &decisions}; packed_next(&piece);)
        take_decision(self, piece.agent,
                      course_read_decision(&self->now, piece.agent, piece.bytes, &(error){{0}}));
    course_land_thoughts(&self->now);
    course_close_round(&self->now);
    record(self, RECORD(ROUND, round, &self->now.round));
    return step_world(self, &self->now.moves, err);
}

/* A saved simulation. The cores' own states suit only the simulation version that wrote them. */
typedef struct {
    uint32_t version;
    const char *origin;
    Wits__Checkpoint *course;
    Wits__Batch *batch;
    buffer world;
    Wits__Packed *agents;
} saved_parts;

static bool archive_parts(archive file, saved_parts *parts, arena *memory, error *err) {
    archive_u32(&file, &parts->version);
    parts->origin = archive_text(&file, parts->origin);
    parts->course = archive_message(&file, parts->course, &wits__checkpoint__descriptor, memory);
    parts->batch = archive_message(&file, parts->batch, &wits__batch__descriptor, memory);
    archive_bytes(&file, &parts->world);
    parts->agents = archive_message(&file, parts->agents, &wits__packed__descriptor, memory);
    archive_require(&file, parts->course && parts->batch && parts->agents);
    return archive_close(&file, err);
}

bool simulation_save(simulation *self, buffer *out, error *err) {
    arena memory = {0};
    packed_writer states = {0};
    bool is_saved = true;
    vec_each (host, &self->hosts)
        if ((*host)->host || !self->setup.has_guests)
            is_saved = is_saved && local_agents_save(*host, &states, err);
    Wits__Packed agents = packed_view(&states);
    saved_parts parts = {SIMULATION_VERSION, self->setup.origin,
                         .course = course_save(&self->now, &memory), (Wits__Batch *)self->batch,
                         .agents = &agents};
    world_save(self->truth, &parts.world);
    if (is_saved)
        archive_parts(archive_to_save(out, SAVED_SIMULATION_FORMAT, OWNER), &parts, NULL, err);
    vec_free(&parts.world);
    packed_free(&states);
    arena_free(&memory);
    return is_saved;
}

static bool start(simulation *self, error *err) {
    self->truth = world_new(self->setup.scenario, self->setup.common_sense);
    return step_world(self, NULL, err);
}

static bool restore_hosts(simulation *self, const Wits__Packed *states, error *err) {
    vec_each (host, &self->hosts) {
        if (!(*host)->host && self->setup.has_guests)
            continue;
        packed_clear(&self->percepts);
        for (packed_reader piece = {.packed = states}; packed_next(&piece);) {
            if (piece.agent >= self->now.agents.count ||
                !local_agents_hold(*host, &self->now, piece.agent))
                continue;
            packed_add_bytes(&self->percepts, piece.agent, piece.bytes);
        }
        if (!local_agents_restore(*host, self->now.tick, packed_view(&self->percepts), err))
            return false;
    }
    return true;
}

static bool restore_cores(simulation *self, const saved_parts *parts, error *err) {
    Wits__Batch again = *parts->batch;
    again.changes.len = again.n_born = again.n_removed =
        0; /* The saved course has taken them in. */
    self->batch = parts->batch;
    self->truth = world_restore(self->setup.scenario, self->setup.common_sense,
                                buffer_slice(&parts->world), err);
    return self->truth && course_restore(&self->now, parts->course, err) &&
           course_repeat_batch(&self->now, &again, err) &&
           (packed_is_sound(parts->agents) || fail(err, "the snapshot is damaged")) &&
           follow_cast(self, true, err) && restore_hosts(self, parts->agents, err);
}

/* What another simulation version saved is reached by playing up to it again. */
static bool play_up_to(simulation *self, const Wits__Checkpoint *saved, error *err) {
    bool is_well = start(self, err);
    while (is_well && self->now.tick < saved->tick)
        is_well = simulation_step(self, err);
    return is_well &&
           (slice_equal(wire_slice(saved->digest),
                        (slice){self->now.chain.bytes, sizeof(digest)}) ||
            fail(err, "it was saved by another simulation version, which played it otherwise"));
}

static bool restore(simulation *self, slice saved, error *err) {
    saved_parts parts = {0};
    bool is_restored =
        archive_parts(archive_to_restore(saved, SAVED_SIMULATION_FORMAT, OWNER), &parts,
                      &self->memory, err) &&
        (text_equal(self->setup.origin, parts.origin) ||
         fail(err, "it was saved with another scenario or knowledge base; give the same ones")) &&
        (parts.version == SIMULATION_VERSION ? restore_cores(self, &parts, err)
                                             : play_up_to(self, parts.course, err));
    vec_free(&parts.world);
    return is_restored;
}

simulation *simulation_new(const simulation_setup *setup, slice saved, error *err) {
    simulation *self = memory_new(1, sizeof *self);
    self->setup = *setup;
    course_init(&self->now, setup->scenario->plan);
    start_hosts(self);
    if (saved.size > 0 ? restore(self, saved, err) : start(self, err))
        return self;
    simulation_destroy(self);
    return NULL;
}

void simulation_destroy(simulation *self) {
    if (!self)
        return;
    vec_each (host, &self->hosts)
        local_agents_destroy(*host);
    vec_free(&self->hosts);
    world_destroy(self->truth);
    course_free(&self->now);
    packed_free(&self->decisions);
    packed_free(&self->percepts);
    arena_free(&self->memory);
    free(self);
}
