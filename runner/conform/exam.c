#include "runner/conform/exam.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/packed.h"
#include "runner/conform/snapshot.h"
#include "world/world.h"

enum { TICKS = 40, MOST_SEATS = 3, SPEECH_TICK = 3, MAIL_TICK = 5, ODD_FRAMES_TICK = 8 };
enum { SNAPSHOT_TICK = 20 };
#define ARRIVAL_SECONDS 10.0
#define GREETING "Grüße, 你好"

/* The examiner comes first, so that no seat of the program has the number 0. There is much to
 * choose from, so that two programs that choose otherwise seldom agree by luck. */
static const char setting[] =
    "world: {speed: 4}\n"
    "places: {room: {area: [0, 0, 6, 6], sign: true}, annex: {type: room, count: 12, doors: "
    "[room, passage]}, passage: }\n"
    "objects:\n"
    "- {type: box, count: 4, in: room, sensations: {look: {shape: square}}}\n"
    "- {type: ball, count: 4, in: room, sensations: {look: {shape: round}}}\n"
    "- {type: stone, count: 4, in: room}\n"
    "- {type: box, count: 24, in: annex}\n"
    "agents: {examiner: {in: room}, pupil: {in: room, wake: every tick, count: %u}}";

typedef struct {
    const exam_plan *plan;
    session link;
    scenario_spec *world_plan;
    uint64_t tick;
    bool owes[MOST_SEATS + 1];         /* By agent. */
    uint64_t answered[MOST_SEATS + 1]; /* One more than the last tick that it answered. */
    uint64_t notes[MOST_SEATS + 1], messages[MOST_SEATS + 1];
    Wits__Decision *decisions[MOST_SEATS + 1];
    buffer values;
    bool offers_snapshots, gave_snapshot;
} exam;

/* The stages that only a relay would pass say nothing of the program behind it. */
static bool speaks_json(const exam *self) {
    return self->plan->program.speaks_json;
}

static bool pass(const exam *self, const char *stage) {
    if (!self->plan->is_quiet)
        print_line(stdout, "ok    %s", stage);
    fflush(stdout);
    return true;
}

static const char *read_settings(arena *memory, const char *settings, error *err) {
    const node *tree = tree_parse(memory, "--settings", text_slice(settings), err);
    if (tree && tree->kind != NODE_MAP)
        node_explain(tree, err, "settings are a map; write them as {NAME: VALUE}");
    return tree && tree->kind == NODE_MAP && tree_check_json(tree, err)
               ? tree_to_json_text(memory, tree, CORE_SCHEMA)
               : NULL;
}

bool exam_check_settings(const char *settings, error *err) {
    arena memory = {0};
    bool sound = read_settings(&memory, settings, err) != NULL;
    arena_free(&memory);
    return sound;
}

static bool admit(exam *self, error *err) {
    const Wits__ToBroker *frame = session_receive(
        &self->link, "a Hello", fmax(ARRIVAL_SECONDS, self->plan->deadline_seconds), err);
    if (!frame)
        return false;
    if (frame->kind_case != WITS__TO_BROKER__KIND_HELLO)
        return fail(err, "did not begin with a Hello; wrap one in a ToBroker, and send that first");
    if (frame->hello->protocol != WITS__PROTOCOL__PROTOCOL_VERSION)
        return fail(err,
                    "has the wrong version: its Hello names protocol %u, and this is protocol %d",
                    frame->hello->protocol, WITS__PROTOCOL__PROTOCOL_VERSION);
    if (!text_equal(frame->hello->token, self->link.token))
        return fail(err, "gave the wrong token; copy $WITS_TOKEN into the Hello");
    self->offers_snapshots = frame->hello->snapshots;
    arena *memory = &self->link.memory;
    Wits__Welcome *welcome = wire_new(memory, welcome);
    wire_append(memory, welcome, profiles, self->world_plan->cohorts.items[1].seats->profile);
    welcome->profiles[0]->settings = wire_text(read_settings(memory, self->plan->settings, err));
    for (uint32_t agent = 1; agent <= self->plan->seats; agent++) {
        Wits__Seat *offered = wire_new(memory, seat);
        offered->agent = agent;
        offered->name = wire_text(self->world_plan->agents.items[agent].name);
        offered->random_state = random_for(1, offered->name).state;
        wire_append(memory, welcome, seats, offered);
    }
    session_send(&self->link, FROM_BROKER(WELCOME, welcome, welcome), false);
    return speaks_json(self) || pass(self, "says hello, with the protocol's version and its token");
}

static bool take_decision(exam *self, uint32_t agent, slice bytes, error *err) {
    error_set(err, "it is not a Decision");
    Wits__Decision *decision = wire_check(&wits__decision__descriptor, bytes, err)
                                   ? wire_decode(&self->link.memory, decision, bytes)
                                   : NULL;
    if (!decision) {
        error_prefix(err, "sent a malformed decision at tick %" PRIu64 ": ", self->tick);
        return false;
    }
    for (size_t i = 0; i < decision->n_notes; i++)
        if (decision->notes[i]->id != ++self->notes[agent])
            return fail(err,
                        "gave its note number %" PRIu64 " the id %" PRIu64
                        "; each agent's ids count up from 1",
                        self->notes[agent], decision->notes[i]->id);
    self->decisions[agent] = decision;
    self->owes[agent] = false;
    self->answered[agent] = self->tick + 1;
    return true;
}

static bool take_answer(exam *self, const Wits__ToBroker *frame, error *err) {
    if (frame->kind_case != WITS__TO_BROKER__KIND_ANSWER)
        return fail(err, "sent a frame that is no Answer at tick %" PRIu64, self->tick);
    const Wits__Answer *answer = frame->answer;
    if (!answer->decisions || !packed_is_sound(answer->decisions) ||
        answer->decisions->n_agents == 0)
        return fail(err, "sent an answer that names no agent, or whose `agents`, `lengths` and "
                         "`joined` disagree");
    for (packed_reader piece = {.packed = answer->decisions}; packed_next(&piece);) {
        if (piece.agent == 0 || piece.agent > self->plan->seats)
            return fail(
                err,
                "answered for agent number %u, which is not its seat; use the numbers in the Turn",
                piece.agent);
        /* An old tick is a repeat if the answer that is due still follows. */
        bool is_repeat = self->answered[piece.agent] == answer->tick + 1 &&
                         (!self->owes[piece.agent] || session_receive(&self->link, "", 1, err));
        if (is_repeat)
            return fail(err,
                        "answered tick %" PRIu64
                        " twice; answer each agent once for each Turn, with that Turn's tick",
                        answer->tick);
        if (answer->tick != self->tick || !self->owes[piece.agent])
            return fail(err,
                        "answered the wrong tick: %" PRIu64 ", where its last turn was at %" PRIu64
                        "; copy the Turn's tick, which can skip",
                        answer->tick, self->tick);
        if (!take_decision(self, piece.agent, piece.bytes, err))
            return false;
    }
    return true;
}

static Wits__Message *greeting(exam *self, Wits__Channel channel) {
    Wits__Message *message = wire_new(&self->link.memory, message);
    message->sender = wire_text(self->world_plan->agents.items[0].name);
    message->id = ++self->messages[0];
    message->channel = channel;
    message->content_case = WITS__MESSAGE__CONTENT_TEXT;
    message->text = wire_text(GREETING);
    return message;
}

/* Most empty percepts are slept through, so that ticks skip. */
static bool hand_out_turn(exam *self, const Wits__Batch *batch) {
    packed_writer percepts = {0};
    for (packed_reader piece = {.packed = batch->percepts}; packed_next(&piece);) {
        if (piece.agent == 0 || (piece.bytes.size == 0 && batch->tick % MAIL_TICK != 0))
            continue;
        buffer_add(&percepts.joined, piece.bytes.bytes, piece.bytes.size);
        if (batch->tick == MAIL_TICK) {
            Wits__Percept *mail = wire_new(&self->link.memory, percept);
            wire_append(&self->link.memory, mail, messages,
                        greeting(self, WITS__CHANNEL__CHANNEL_MAIL));
            mail->messages[0]->to = wire_text(self->world_plan->agents.items[piece.agent].name);
            wire_encode(&percepts.joined, &mail->base);
        }
        packed_close(&percepts, piece.agent);
        self->owes[piece.agent] = true;
    }
    Wits__Packed packed = packed_view(&percepts);
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = batch->tick;
    turn.percepts = &packed;
    if (packed.n_agents > 0) {
        self->tick = batch->tick;
        session_send(&self->link, FROM_BROKER(TURN, turn, &turn), batch->tick > ODD_FRAMES_TICK);
    }
    packed_free(&percepts);
    return packed.n_agents > 0;
}

static bool collect_answers(exam *self, error *err) {
    const char *awaited =
        arena_format(&self->link.memory, "an answer to tick %" PRIu64, self->tick);
    while (memchr(self->owes, true, sizeof self->owes)) {
        const Wits__ToBroker *frame =
            session_receive(&self->link, awaited, self->plan->deadline_seconds, err);
        if (!frame || !take_answer(self, frame, err))
            return false;
    }
    return true;
}

/* What the broker would pass on to the world. */
static void gather_moves(exam *self, uint64_t tick, packed_writer *out) {
    packed_clear(out);
    if (tick == SPEECH_TICK) {
        self->decisions[0] = wire_new(&self->link.memory, decision);
        wire_append(&self->link.memory, self->decisions[0], messages,
                    greeting(self, WITS__CHANNEL__CHANNEL_SPEECH));
    }
    for (uint32_t agent = 0; agent <= self->plan->seats; agent++) {
        const Wits__Decision *decision = self->decisions[agent];
        if (!decision)
            continue;
        digest_add_message(&self->values, &decision->base);
        Wits__Decision move = WITS__DECISION__INIT;
        move.action = decision->action;
        for (size_t i = 0; i < decision->n_messages; i++) {
            decision->messages[i]->sender = wire_text(self->world_plan->agents.items[agent].name);
            if (decision->messages[i]->channel == WITS__CHANNEL__CHANNEL_SPEECH)
                wire_append(&self->link.memory, &move, messages, decision->messages[i]);
        }
        packed_add(out, agent, &move.base);
        self->decisions[agent] = NULL;
    }
}

static bool restart(exam *self, const taken_snapshot *saved, error *err) {
    session_close(&self->link, false);
    if (!session_open(&self->link, &self->plan->program, self->plan->deadline_seconds, err) ||
        !admit(self, err))
        return false;
    snapshot_restore(&self->link, saved);
    return true;
}

static bool try_snapshot(exam *self, error *err) {
    taken_snapshot saved = {.tick = self->tick};
    bool well =
        snapshot_take(&self->link, &saved, self->plan->seats, self->plan->deadline_seconds, err);
    self->gave_snapshot = well && !saved.unsupported;
    if (self->gave_snapshot)
        well = self->plan->restarts ? restart(self, &saved, err)
                                    : pass(self, "gives the snapshot that it offered");
    snapshot_free(&saved);
    return well;
}

static bool play(exam *self, world *core, error *err) {
    packed_writer decided = {0};
    const Wits__Batch *batch = world_step(core, NULL, err);
    while (batch && batch->tick < TICKS) {
        if (batch->tick == ODD_FRAMES_TICK) {
            if (!speaks_json(self))
                pass(self, "answers each turn once, with its tick and a sound decision");
            session_send(&self->link, NULL, true);
        }
        if (hand_out_turn(self, batch) && !collect_answers(self, err)) {
            if (!speaks_json(self) && batch->tick >= ODD_FRAMES_TICK &&
                batch->tick <= 2 * (uint64_t)MAIL_TICK)
                error_append(err, " (it had just been sent a kind of frame that it must ignore)");
            break;
        }
        gather_moves(self, batch->tick, &decided);
        if (batch->tick == SNAPSHOT_TICK && self->offers_snapshots && !try_snapshot(self, err))
            break;
        Wits__Packed decisions = packed_view(&decided);
        Wits__Moves moves = WITS__MOVES__INIT;
        moves.tick = batch->tick;
        moves.decisions = &decisions;
        batch = world_step(core, &moves, err);
    }
    packed_free(&decided);
    return batch && batch->tick == TICKS &&
           pass(self, speaks_json(self)
                          ? "answers each line with one line, which is a sound decision"
                          : "ignores frames and fields that it does not know");
}

static bool dismiss(exam *self, error *err) {
    Wits__End end = WITS__END__INIT;
    session_send(&self->link, FROM_BROKER(END, end, &end), false);
    const Wits__ToBroker *stray;
    /* A relay keeps that deadline itself, and says more. */
    double seconds = speaks_json(self) ? INFINITY : self->plan->deadline_seconds;
    bool has_exited = session_await_exit(&self->link, seconds, &stray);
    if (!session_check_verdict(&self->link, err))
        return false;
    if (stray)
        return take_answer(self, stray, err) && fail(err, "sent a frame after End");
    if (!has_exited)
        return fail(err, "did not exit within %g s of End; set the socket's linger, and exit",
                    self->plan->deadline_seconds);
    return self->link.children.items[0].has_failed
               ? fail(err, "%s after End, where 0 was due", self->link.ending.message)
               : pass(self, speaks_json(self) ? "exits at the end of its input" : "exits on End");
}

bool exam_take(const exam_plan *plan, exam_result *result, error *err) {
    exam self = {.plan = plan};
    arena memory = {0};
    bool passed = session_open(&self.link, &plan->program, plan->deadline_seconds, err);
    self.world_plan = scenario_parse(arena_format(&memory, setting, plan->seats), err);
    world *core = world_new(self.world_plan, plan->common_sense);
    passed = passed && admit(&self, err) && play(&self, core, err) && dismiss(&self, err);
    *result = (exam_result){.gave_snapshot = self.gave_snapshot};
    digest_extend(&result->decisions, &self.values);
    world_destroy(core);
    scenario_destroy(self.world_plan);
    session_close(&self.link, !passed && !plan->is_quiet);
    vec_free(&self.values);
    arena_free(&memory);
    return passed;
}
