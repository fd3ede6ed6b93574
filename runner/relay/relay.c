#include "runner/relay/relay.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/output.h"
#include "common/json/mapping.h"
#include "common/net/link.h"
#include "common/wire/packed.h"
#include "runner/processes/clients.h"
#include "runner/relay/piped.h"
#include "runner/relay/turn_line.h"

enum { EXIT_LOOK_US = 2000 };

/* One copy of the program. */
typedef struct {
    piped program;
    char name[MAX_NAME_BYTES + 1]; /* Of the agent that it played last. Empty before that. */
} player;

typedef struct {
    turn_writer lines; /* Its seat is a copy of our own. */
    player *played_by; /* NULL until its first turn. */
} guest;

typedef struct {
    const relay_options *options;
    broker_link *link;
    arena memory, frame_memory, turn_memory;
    const Wits__Welcome *welcome;
    VEC(const Wits__Profile *) profiles;
    VEC(guest *) guests; /* By number. NULL for those that are not here. */
    VEC(player *) playing, leaving;
    uint64_t tick;
    buffer line, reply;
    packed_writer decided;
    /* Of the first copy that did not leave well. The others' agents must not suffer for it. */
    error bad_leaving;
} relay;

/* For the handler of SIGCHLD, which runs only while we wait for the broker. */
static const relay *waiting;

/* A copy that someone kills takes us with it, so that the run restarts both at once. One that ends
 * by itself is found out at its next turn, which is the same on every run. */
static void follow_the_killed(int ignored) {
    (void)ignored;
    int errno_before = errno;
    vec_each (each, &waiting->playing) {
        siginfo_t ended = {0};
        waitid(P_PID, (id_t)(*each)->program.pid, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_code == CLD_KILLED &&
            (ended.si_status == SIGKILL || ended.si_status == SIGTERM))
            raise(ended.si_status);
    }
    errno = errno_before;
}

/* Nobody else is left to end what the program has started. */
static void end_group(int ignored) {
    (void)ignored;
    kill(0, SIGKILL);
}

static void mask_deaths(int how) {
    sigset_t deaths;
    sigemptyset(&deaths);
    sigaddset(&deaths, SIGCHLD);
    pthread_sigmask(how, &deaths, NULL);
}

static void catch_signals(const relay *self) {
    waiting = self;
    mask_deaths(SIG_BLOCK);
    sigaction(SIGCHLD,
              &(struct sigaction){.sa_handler = follow_the_killed, .sa_flags = SA_NOCLDSTOP}, NULL);
    if (!self->options->is_launched)
        return;
    signal(SIGHUP, end_group);
    /* One that never ends, since the watcher of the real one would end this process alone. */
    setenv(ENV_LIFELINE, "-1", 1);
}

/* The launcher shows a log from a report on, so a crash gets none: the cause is further up. */
static bool blame(const relay *self, const player *culprit, error *err) {
    const char *name = *culprit->name ? culprit->name : "an agent";
    error_prefix(err, "%s %s at tick %" PRIu64 RELAY_VERDICT, name,
                 culprit->program.has_crashed ? "stopped" : "failed", self->tick);
    return false;
}

static player *start_player(relay *self, error *err) {
    player *started = memory_new(1, sizeof *started);
    vec_push(&self->playing, started);
    /* If there are still too few, starting it says so. */
    children_check_descriptors((size_t)2 * (self->playing.count + self->leaving.count),
                               &(error){{0}});
    if (piped_start(&started->program, self->options->words, err))
        return started;
    blame(self, started, err);
    return NULL;
}

/* The first copy was started before there was an agent for it. */
static player *find_player(relay *self, error *err) {
    player *first = self->playing.count > 0 ? self->playing.items[0] : NULL;
    return first && (self->options->is_shared || !*first->name) ? first : start_player(self, err);
}

static void dismiss_player(relay *self, player *done) {
    size_t at = self->playing.count - 1;
    while (self->playing.items[at] != done)
        at--;
    self->playing.items[at] = *vec_last(&self->playing);
    self->playing.count--;
    piped_dismiss(&done->program);
    vec_push(&self->leaving, done);
}

static void free_player(player *done) {
    piped_end(&done->program);
    free(done);
}

static void check_leaving(relay *self) {
    uint32_t kept = 0;
    vec_each (each, &self->leaving) {
        error fault;
        bool is_well = piped_check_leaving(&(*each)->program, self->options->exit_seconds, &fault);
        if (!is_well && !*self->bad_leaving.message) {
            blame(self, *each, &fault);
            self->bad_leaving = fault;
        }
        if (is_well && (*each)->program.pid)
            self->leaving.items[kept++] = *each;
        else
            free_player(*each);
    }
    self->leaving.count = kept;
}

static guest *find_guest(const relay *self, uint32_t number, error *err) {
    guest *found = number < self->guests.count ? self->guests.items[number] : NULL;
    if (!found)
        error_set(err, "the broker named agent number %u, which is not in this process", number);
    return found;
}

static void free_guest(guest **gone) {
    if (!*gone)
        return;
    wits__seat__free_unpacked((Wits__Seat *)(*gone)->lines.seat, NULL);
    vec_free(&(*gone)->lines.past);
    free(*gone);
    *gone = NULL;
}

static bool add_seats(relay *self, Wits__Profile *const *profiles, size_t profile_count,
                      Wits__Seat *const *seats, size_t seat_count, error *err) {
    for (size_t i = 0; i < profile_count; i++)
        vec_push(&self->profiles, wire_copy(&self->memory, &profiles[i]->base));
    for (size_t i = 0; i < seat_count; i++) {
        vec_extend(&self->guests, (size_t)seats[i]->agent + 1);
        guest **place = &self->guests.items[seats[i]->agent];
        if (*place || seats[i]->profile >= self->profiles.count)
            return fail(err, "the broker sent a seat that is taken, or has no profile");
        *place = memory_new(1, sizeof **place);
        (*place)->lines = (turn_writer){self->welcome, wire_clone(&seats[i]->base),
                                        self->profiles.items[seats[i]->profile]};
    }
    return true;
}

static bool change_cast(relay *self, const Wits__Cast *cast, error *err) {
    for (size_t i = 0; i < cast->n_removed; i++) {
        const guest *removed = find_guest(self, cast->removed[i], err);
        if (!removed)
            return false;
        if (removed->played_by && !self->options->is_shared)
            dismiss_player(self, removed->played_by);
        free_guest(&self->guests.items[cast->removed[i]]);
    }
    return add_seats(self, cast->profiles, cast->n_profiles, cast->seats, cast->n_seats, err);
}

static bool read_decision(relay *self, error *err) {
    slice reply = buffer_slice(&self->reply);
    error why;
    const ProtobufCMessage *decision =
        wire_from_json(&self->turn_memory, &wits__decision__descriptor, reply, &why);
    if (decision) {
        wire_encode(&self->decided.joined, decision);
        return self->decided.joined.count <= MAX_DECISION_BYTES ||
               fail(err, "made a decision of more than %zu MiB; send less in one turn",
                    MAX_DECISION_BYTES / MIB);
    }
    error excerpt = piped_excerpt(reply);
    error_set(err, "printed %s, which is not a Decision: %s", excerpt.message, why.message);
    if (*reply.bytes != '{' || strstr(why.message, "not JSON"))
        error_append(err, "; write each decision as one line of JSON, and anything else to stderr");
    return false;
}

/* Each answer goes at once, since it starts the deadline afresh for the agents that are left. */
static bool answer(relay *self, uint32_t number, error *err) {
    packed_close(&self->decided, number);
    Wits__Packed decisions = packed_view(&self->decided);
    Wits__Answer given = WITS__ANSWER__INIT;
    given.tick = self->tick;
    given.decisions = &decisions;
    bool sent = link_send(self->link, TO_BROKER(ANSWER, answer, &given), err);
    packed_clear(&self->decided);
    return sent;
}

static bool play(relay *self, uint32_t number, slice seen, error *err) {
    arena_reset(&self->turn_memory);
    guest *agent = find_guest(self, number, err);
    if (!agent || (!agent->played_by && !(agent->played_by = find_player(self, err))))
        return false;
    player *playing = agent->played_by;
    snprintf(playing->name, sizeof playing->name, "%s", agent->lines.seat->name);
    const Wits__Percept *percept = wire_decode(&self->turn_memory, percept, seen);
    if (!percept)
        return fail(err, "the world sent %s a percept that is malformed", playing->name);
    self->line.count = 0;
    turn_writer_write(&agent->lines, self->tick, percept, &self->line);
    if (!piped_ask(&playing->program, buffer_slice(&self->line), &self->reply, err) ||
        !read_decision(self, err))
        return blame(self, playing, err);
    return answer(self, number, err);
}

static bool take_turn(relay *self, const Wits__Turn *turn, error *err) {
    if (!packed_is_sound(turn->percepts))
        return fail(err, "the broker sent a turn that is malformed");
    self->tick = turn->tick;
    for (packed_reader piece = {.packed = turn->percepts}; packed_next(&piece);)
        if (!play(self, piece.agent, piece.bytes, err))
            return false;
    return true;
}

static bool recall_turn(relay *self, const Wits__PastTurn *turn) {
    if (!packed_is_sound(turn->percepts) || !packed_is_sound(turn->decisions))
        return false;
    packed_reader decided = {.packed = turn->decisions};
    for (packed_reader seen = {.packed = turn->percepts}; packed_next(&seen);) {
        guest *agent = find_guest(self, seen.agent, &(error){{0}});
        if (!agent || !packed_next(&decided) || decided.agent != seen.agent)
            return false;
        arena_reset(&self->turn_memory);
        const Wits__Percept *percept = wire_decode(&self->turn_memory, percept, seen.bytes);
        const Wits__Decision *decision = wire_decode(&self->turn_memory, decision, decided.bytes);
        if (!percept || !decision)
            return false;
        turn_writer_recall(&agent->lines, turn->tick, percept, decision);
    }
    return true;
}

static bool take_frame(relay *self, const Wits__FromBroker *frame, error *err) {
    switch (frame->kind_case) {
    case WITS__FROM_BROKER__KIND_TURN:
        return take_turn(self, frame->turn, err);
    case WITS__FROM_BROKER__KIND_CAST:
        return change_cast(self, frame->cast, err);
    case WITS__FROM_BROKER__KIND_PAST:
        for (size_t i = 0; i < frame->past->n_turns; i++)
            if (!recall_turn(self, frame->past->turns[i]))
                return fail(err, "the broker sent a past that is malformed");
        return true;
    case WITS__FROM_BROKER__KIND_REFUSAL:
        print_line(stderr, "the broker refused something: %s", frame->refusal->detail);
        return true;
    default:
        return true;
    }
}

/* After a run that has failed, how the copies leave is of no interest. */
static bool see_players_off(relay *self, const Wits__End *end, error *err) {
    /* One that never had a line has nothing to finish, and may not expect an empty input. */
    if (self->playing.count == 1 && !*self->playing.items[0]->name)
        free_player(self->playing.items[--self->playing.count]);
    while (self->playing.count > 0)
        dismiss_player(self, *vec_last(&self->playing));
    for (check_leaving(self); self->leaving.count > 0; check_leaving(self))
        usleep(EXIT_LOOK_US);
    return *end->reason || !*self->bad_leaving.message ||
           fail(err, "%s", self->bad_leaving.message);
}

static bool serve(relay *self, error *err) {
    for (;;) {
        arena_reset(&self->frame_memory);
        mask_deaths(SIG_UNBLOCK);
        const Wits__FromBroker *frame = link_receive(self->link, &self->frame_memory, err);
        mask_deaths(SIG_BLOCK);
        if (frame && frame->kind_case == WITS__FROM_BROKER__KIND_END)
            return see_players_off(self, frame->end, err);
        if (!frame || !take_frame(self, frame, err))
            return false;
        check_leaving(self);
    }
}

/* The first copy loads before we say hello, so that this counts as arriving and not as a turn. */
static bool arrive(relay *self, error *err) {
    const player *first = start_player(self, err);
    if (!first)
        return false;
    piped_await_start(&first->program);
    Wits__Hello hello = WITS__HELLO__INIT;
    hello.answers_early = hello.births = hello.recalls = true;
    self->link = link_open(NULL, hello, &self->memory, &self->welcome, err);
    return self->link && add_seats(self, self->welcome->profiles, self->welcome->n_profiles,
                                   self->welcome->seats, self->welcome->n_seats, err);
}

bool relay_serve(const relay_options *options, error *err) {
    relay self = {options};
    catch_signals(&self);
    bool well = arrive(&self, err) && serve(&self, err);
    signal(SIGCHLD, SIG_DFL);
    waiting = NULL;
    link_close(self.link);
    vec_each (each, &self.playing)
        free_player(*each);
    vec_each (each, &self.leaving)
        free_player(*each);
    vec_each (each, &self.guests)
        free_guest(each);
    vec_free(&self.playing);
    vec_free(&self.leaving);
    vec_free(&self.guests);
    vec_free(&self.profiles);
    vec_free(&self.line);
    vec_free(&self.reply);
    packed_free(&self.decided);
    arena_free(&self.turn_memory);
    arena_free(&self.frame_memory);
    arena_free(&self.memory);
    return well;
}
