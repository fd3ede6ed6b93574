#include "runner/game/guests.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq.h>

#include "broker/sockets/router.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/game/level.h"
#include "runner/game/past.h"
#include "runner/game/programs.h"
#include "runner/processes/sockets.h"

#define REFUSAL(cause) WITS__REFUSAL_CAUSE__REFUSAL_CAUSE_##cause
enum { POLL_MS = 50, FRAMES_AT_ONCE = 256 };

/* The right to some seats of one entry: all of an open one's, or those of one process. */
typedef struct {
    char *token;
    uint32_t cohort;
    const char *label;
    uint32_t starts;
    bool is_running, is_over;
} ticket;

typedef struct {
    uint32_t ticket; /* NONE for an agent that is no guest. */
    uint32_t peer;   /* NONE while it is vacant. */
    uint64_t asked_until;
} chair;

typedef struct {
    uint32_t ticket; /* NONE once it has gone. */
    bool takes_births;
} peer;

struct guests {
    simulation *run;
    newsroom *news;
    const char *folder;
    char *socket_folder, *endpoint;
    router *socket;
    VEC(ticket) tickets;
    VEC(chair) chairs; /* By agent. */
    names addresses;
    VEC(peer) peers; /* Numbered like `addresses`. */
    child_list programs;
    buffer encoded;
    arena memory, frame_memory;
};

static bool is_for_guests(const cohort_spec *cohort) {
    return !cohort_is_built_in(cohort) && !cohort_is_of_players(cohort) &&
           (cohort->seats->n_names > 0 || cohort->is_spawned);
}

bool guests_are_expected(const scenario_spec *scenario) {
    vec_each (cohort, &scenario->cohorts)
        if (is_for_guests(cohort))
            return true;
    return false;
}

static const cohort_spec *entry_of(const guests *self, uint32_t index) {
    return &self->run->setup.scenario->cohorts.items[self->tickets.items[index].cohort];
}

static const char *address_for(guests *self, uint32_t index, error *err) {
    return entry_of(self, index)->program.connects_by_tcp ? router_loopback(self->socket, err)
                                                          : self->endpoint;
}

/* The newborn go with the first ticket of their entry. */
static void set_chair(guests *self, uint32_t agent) {
    const participant *known = &self->run->now.agents.items[agent];
    uint32_t index = 0;
    while (index < self->tickets.count && self->tickets.items[index].cohort != known->cohort)
        index++;
    bool is_guest = index < self->tickets.count && !known->is_removed;
    if (is_guest && agent < self->run->now.first_born && !entry_of(self, index)->is_open)
        index += (uint32_t)((agent - entry_of(self, index)->first_agent) /
                            MAX(entry_of(self, index)->per_process, 1));
    vec_extend(&self->chairs, (size_t)agent + 1);
    self->chairs.items[agent] = (chair){is_guest ? index : NONE, NONE};
}

static bool issue_tickets(guests *self, error *err) {
    const scenario_spec *scenario = self->run->setup.scenario;
    vec_each (cohort, &scenario->cohorts) {
        const Wits__Cohort *seats = cohort->seats;
        size_t share = cohort->is_open ? MAX_AGENTS : MAX(cohort->per_process, 1);
        for (size_t first = 0; is_for_guests(cohort) && first < MAX(seats->n_names, 1);
             first += share) {
            ticket issued = {.cohort = (uint32_t)(cohort - scenario->cohorts.items),
                             seats->n_names ? seats->names[first] : seats->name};
            if (!token_make(&self->memory, &issued.token, err))
                return false;
            vec_push(&self->tickets, issued);
        }
    }
    for (uint32_t agent = 0; agent < self->run->now.agents.count; agent++)
        set_chair(self, agent);
    return true;
}

static json_t *describe_offer(guests *self, uint32_t index, const char *address) {
    json_t *agents = json_array();
    for (uint32_t agent = 0; agent < self->chairs.count; agent++)
        if (self->chairs.items[agent].ticket == index)
            json_array_append_new(agents, json_string(course_name_of(&self->run->now, agent)));
    return json_pack("{ss so ss ss*}", "entry", entry_of(self, index)->seats->name, "agents",
                     agents, "token", self->tickets.items[index].token, "broker",
                     address == self->endpoint ? NULL : address);
}

/* Nobody else can enter the folder, so it does not matter that the file's mode comes late. */
static bool offer_seats(guests *self, error *err) {
    json_t *seats = json_array();
    const char *address = self->endpoint;
    for (uint32_t index = 0; address && index < self->tickets.count; index++)
        if ((address = address_for(self, index, err)) && entry_of(self, index)->is_open)
            json_array_append_new(seats, describe_offer(self, index, address));
    bool has_any = json_array_size(seats) > 0;
    json_t *offer = json_pack("{si ss so}", "format", SEATS_FORMAT_VERSION, "broker",
                              self->endpoint, "seats", seats);
    const char *path = run_folder_file(&self->memory, self->folder, SEATS_FILE);
    bool is_offered = address && (!has_any || json_save(path, offer, err));
    chmod(path, S_IRUSR | S_IWUSR);
    json_decref(offer);
    return is_offered;
}

guests *guests_open(simulation *run, newsroom *news, const char *folder, error *err) {
    guests *self = memory_new(1, sizeof *self);
    *self = (guests){run, news, folder};
    if (issue_tickets(self, err) &&
        socket_folder_make(&self->memory, &self->socket_folder, &self->endpoint, err) &&
        (self->socket = router_open(self->endpoint, err)) && offer_seats(self, err))
        return self;
    guests_close(self, "");
    return NULL;
}

static slice address_of(const guests *self, uint32_t index) {
    const name_entry *entry = &self->addresses.entries.items[index];
    return (slice){(const uint8_t *)entry->text, entry->length};
}

static void send_frame(guests *self, slice address, const Wits__FromBroker *frame) {
    self->encoded.count = 0;
    wire_encode(&self->encoded, &frame->base);
    router_send(self->socket, address, buffer_slice(&self->encoded));
}

static bool refuse(guests *self, slice address, Wits__RefusalCause cause, const char *detail) {
    Wits__Refusal refusal = WITS__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.detail = arena_text(&self->frame_memory, detail);
    text_repair(refusal.detail);
    send_frame(self, address, FROM_BROKER(REFUSAL, refusal, &refusal));
    return false;
}

/* Its seats are vacant again. */
static void dismiss(guests *self, uint32_t index, const char *reason) {
    Wits__End end = WITS__END__INIT;
    end.reason = wire_text(reason);
    send_frame(self, address_of(self, index), FROM_BROKER(END, end, &end));
    self->peers.items[index].ticket = NONE;
    vec_each (each, &self->chairs)
        if (each->peer == index)
            *each = (chair){each->ticket, NONE};
}

void guests_close(guests *self, const char *reason) {
    if (!self)
        return;
    for (uint32_t index = 0; index < self->peers.count; index++)
        if (self->peers.items[index].ticket != NONE)
            dismiss(self, index, reason);
    programs_end(&self->programs, self->addresses.entries.count > 0 && !*reason);
    router_close(self->socket);
    unlink(run_folder_file(&self->memory, self->folder, SEATS_FILE));
    if (self->socket_folder)
        socket_folder_remove(&self->memory, self->socket_folder);
    vec_free(&self->tickets);
    vec_free(&self->chairs);
    names_free(&self->addresses);
    vec_free(&self->peers);
    vec_free(&self->encoded);
    arena_free(&self->frame_memory);
    arena_free(&self->memory);
    free(self);
}

static void offer_turn(guests *self, uint32_t agent) {
    const course *now = &self->run->now;
    const thought *own = course_thought_of(now, agent);
    chair *seat = &self->chairs.items[agent];
    if (seat->peer == NONE || !own || own->is_answered || seat->asked_until > own->began_at)
        return;
    seat->asked_until = own->began_at + 1;
    Wits__Turn turn = WITS__TURN__INIT;
    turn.tick = own->began_at;
    turn.percepts = packed_of_one(&self->frame_memory, agent, buffer_slice(&own->turn));
    send_frame(self, address_of(self, seat->peer), FROM_BROKER(TURN, turn, &turn));
}

void guests_offer_turns(guests *self) {
    arena_reset(&self->frame_memory);
    vec_each (agent, &self->run->now.thinkers)
        offer_turn(self, *agent);
}

void guests_follow_cast(guests *self) {
    const course *now = &self->run->now;
    arena *memory = &self->frame_memory;
    vec_each (agent, &now->born) {
        set_chair(self, *agent);
        chair *seat = &self->chairs.items[*agent];
        for (uint32_t index = 0; seat->ticket != NONE && index < self->peers.count; index++)
            if (self->peers.items[index].ticket == seat->ticket &&
                self->peers.items[index].takes_births)
                seat->peer = index;
        Wits__Cast *cast = wire_new(memory, cast);
        wire_append(memory, cast, seats, course_describe_seat(now, memory, *agent));
        if (seat->peer != NONE)
            send_frame(self, address_of(self, seat->peer), FROM_BROKER(CAST, cast, cast));
    }
    vec_each (agent, &now->removed) {
        chair *seat = &self->chairs.items[*agent];
        Wits__Cast *cast = wire_new(memory, cast);
        wire_append(memory, cast, removed, *agent);
        wire_append(memory, cast, last_outcomes, now->agents.items[*agent].last_outcome);
        if (seat->peer != NONE && self->peers.items[seat->peer].takes_births)
            send_frame(self, address_of(self, seat->peer), FROM_BROKER(CAST, cast, cast));
        *seat = (chair){NONE, NONE};
    }
}

/* The seats that a hello names, or else all of its token's that are vacant. */
static bool list_claims(guests *self, slice from, const Wits__Hello *hello, uint32_t index,
                        id_list *claims) {
    for (size_t i = 0; i < hello->n_agents; i++) {
        uint32_t agent = roster_find(&self->run->now.who.agents, hello->agents[i]);
        if (agent >= self->chairs.count || self->chairs.items[agent].ticket != index)
            return refuse(self, from, REFUSAL(NOT_YOUR_SEAT), "this token opens no such seat");
        if (self->chairs.items[agent].peer != NONE || !id_list_add(claims, agent))
            return refuse(self, from, REFUSAL(SEAT_TAKEN), "that seat is taken");
    }
    for (uint32_t agent = 0; hello->n_agents == 0 && agent < self->chairs.count; agent++)
        if (self->chairs.items[agent].ticket == index && self->chairs.items[agent].peer == NONE)
            vec_push(claims, agent);
    vec_sort(claims, compare_ids);
    return claims->count > 0 || (hello->births && entry_of(self, index)->is_spawned) ||
           refuse(self, from, REFUSAL(SEAT_TAKEN), "every seat of this token is taken");
}

static void send_past(void *context, const Wits__Past *past) {
    guests *self = context;
    uint32_t to = self->chairs.items[past->turns[0]->percepts->agents[0]].peer;
    send_frame(self, address_of(self, to), FROM_BROKER(PAST, past, (Wits__Past *)past));
}

static void seat_peer(guests *self, slice from, peer newcomer, const id_list *claims) {
    const course *now = &self->run->now;
    arena *memory = &self->frame_memory;
    uint32_t index = names_add_bytes(&self->addresses, from.bytes, from.size);
    vec_extend(&self->peers, (size_t)index + 1);
    self->peers.items[index] = newcomer;
    router_watch_sender(self->socket);
    Wits__Welcome welcome = welcome_for(now->plan);
    wire_append(memory, &welcome, profiles, entry_of(self, newcomer.ticket)->seats->profile);
    vec_each (agent, claims) {
        self->chairs.items[*agent].peer = index;
        wire_append(memory, &welcome, seats, course_describe_seat(now, memory, *agent));
    }
    send_frame(self, from, FROM_BROKER(WELCOME, welcome, &welcome));
    error fault;
    if (!past_tell(run_folder_file(memory, self->folder, JOURNAL_FILE), now, claims, send_past,
                   self, &fault))
        newsroom_add(self->news, WITS_NEWS_TROUBLE, self->tickets.items[newcomer.ticket].label,
                     "it cannot be told all of its past: %s", fault.message);
    vec_each (agent, claims)
        offer_turn(self, *agent);
}

static void admit(guests *self, slice from, const Wits__Hello *hello) {
    uint32_t index = 0;
    while (index < self->tickets.count &&
           !text_equal(self->tickets.items[index].token, hello->token))
        index++;
    id_list claims = {0};
    if (hello->protocol != WITS__PROTOCOL__PROTOCOL_VERSION)
        refuse(self, from, REFUSAL(WRONG_VERSION), "this game speaks another protocol");
    else if (index == self->tickets.count)
        refuse(self, from, REFUSAL(BAD_TOKEN), "the token does not belong to this run");
    else if (list_claims(self, from, hello, index, &claims))
        seat_peer(self, from, (peer){index, hello->births}, &claims);
    vec_free(&claims);
}

/* One that is not owed may have crossed with the removal of its agent, and so is no fault. */
static void take_decision(guests *self, uint32_t from, uint64_t tick, const packed_reader *piece) {
    const thought *own = course_thought_of(&self->run->now, piece->agent);
    if (!own || own->is_answered || own->began_at != tick ||
        self->chairs.items[piece->agent].peer != from)
        return;
    error fault;
    Wits__Answer answer = WITS__ANSWER__INIT;
    answer.tick = tick;
    answer.decisions = packed_of_one(&self->frame_memory, piece->agent, piece->bytes);
    if (simulation_answer(self->run, &answer, &fault))
        return;
    newsroom_add(self->news, WITS_NEWS_TROUBLE, course_name_of(&self->run->now, piece->agent), "%s",
                 fault.message);
    refuse(self, address_of(self, from), REFUSAL(MALFORMED), fault.message);
    answer.decisions = packed_of_one(&self->frame_memory, piece->agent, (slice){0});
    simulation_answer(self->run, &answer, &fault);
}

static uint32_t peer_at(const guests *self, slice address) {
    uint32_t index = names_find_bytes(&self->addresses, address.bytes, address.size);
    return index != NONE && self->peers.items[index].ticket != NONE ? index : NONE;
}

static void take_frame(guests *self, const broker_event *event) {
    error fault = {"a message must be one frame, of at most 16 MiB"};
    const Wits__ToBroker *frame =
        event->kind == BROKER_FRAME && event->frame.size <= FRAME_SOFT_LIMIT_BYTES
            ? wire_read(&self->frame_memory, to_broker, event->frame, &fault)
            : NULL;
    uint32_t from = peer_at(self, event->address);
    if (!frame)
        refuse(self, event->address, REFUSAL(MALFORMED), fault.message);
    else if (frame->kind_case == WITS__TO_BROKER__KIND_HELLO && from == NONE)
        admit(self, event->address, frame->hello);
    else if (from == NONE)
        refuse(self, event->address, REFUSAL(EARLY), "a connection must say hello first");
    else if (frame->kind_case != WITS__TO_BROKER__KIND_ANSWER ||
             !packed_is_sound(frame->answer->decisions))
        refuse(self, event->address, REFUSAL(MALFORMED), "after its hello, it may only answer");
    else
        for (packed_reader piece = {.packed = frame->answer->decisions}; packed_next(&piece);)
            take_decision(self, from, frame->answer->tick, &piece);
}

/* A program is started again, up to the scenario's `restarts`. */
static void give_up_program(guests *self, uint32_t index, const char *how) {
    ticket *held = &self->tickets.items[index];
    children_forget(&self->programs, index);
    held->is_running = false;
    held->is_over = held->starts > self->run->now.plan->restarts;
    for (uint32_t each = 0; each < self->peers.count; each++)
        if (self->peers.items[each].ticket == index)
            dismiss(self, each, how);
    newsroom_add(self->news, WITS_NEWS_TROUBLE, held->label, "the program of %s %s; %s",
                 held->label, how,
                 held->is_over ? "the game goes on without it" : "it is started again");
}

static void tend_programs(guests *self) {
    error how;
    for (uint32_t index; (index = programs_find_ended(&self->programs, &how)) != NONE;)
        give_up_program(self, index, how.message);
    vec_each (held, &self->tickets) {
        uint32_t index = (uint32_t)(held - self->tickets.items);
        if (held->is_running || held->is_over || entry_of(self, index)->is_open)
            continue;
        held->starts++;
        program_order order = {entry_of(self, index), index,        held->label,
                               held->token,           self->folder, address_for(self, index, &how)};
        held->is_running = programs_start(&self->programs, &order, &self->memory, &how);
        if (!held->is_running) {
            error_prefix(&how, "cannot be started: ");
            give_up_program(self, index, how.message);
        }
    }
}

void guests_serve(guests *self, int bell) {
    tend_programs(self);
    zmq_pollitem_t sources[] = {{router_socket(self->socket), .events = ZMQ_POLLIN},
                                {NULL, bell, ZMQ_POLLIN}};
    zmq_poll(sources, COUNT_OF(sources), POLL_MS);
    broker_event event;
    for (int count = 0; count < FRAMES_AT_ONCE && router_receive(self->socket, false, &event);
         count++) {
        arena_reset(&self->frame_memory);
        take_frame(self, &event);
    }
    for (slice address; router_take_disconnection(self->socket, &address);)
        if (address.size > 0 && peer_at(self, address) != NONE)
            dismiss(self, peer_at(self, address), "its connection has closed");
}

bool guests_owe_answers(guests *self, double seconds_waited) {
    bool is_owed = false;
    vec_each (agent, &self->run->now.due) {
        const chair *seat = &self->chairs.items[*agent];
        if (seat->ticket == NONE || course_thought_of(&self->run->now, *agent)->is_answered)
            continue;
        const cohort_spec *cohort = entry_of(self, seat->ticket);
        if (cohort->is_open ? seat->peer == NONE : self->tickets.items[seat->ticket].is_over)
            continue;
        uint32_t deadline_ms = cohort->seats->deadline_ms;
        if (deadline_ms == 0 || seconds_waited * 1000 < deadline_ms) {
            is_owed = true;
        } else if (!cohort->is_open) {
            if (self->tickets.items[seat->ticket].is_running)
                give_up_program(self, seat->ticket, "has missed its `deadline`");
        } else {
            const char *name = course_name_of(&self->run->now, *agent);
            dismiss(self, seat->peer, "it has missed its `deadline`");
            newsroom_add(self->news, WITS_NEWS_TROUBLE, name,
                         "%s has missed its `deadline`, and its seat is open again", name);
        }
    }
    return is_owed;
}
