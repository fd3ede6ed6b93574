/* Which process gets which seats, and the command that starts each. */
#include <errno.h>
#include <signal.h>
#include <sys/socket.h>

#include <unistd.h>

#include "broker/sockets/control.h"
#include "common/base/limits.h"
#include "common/base/machine.h"
#include "common/net/link.h"
#include "runner/launch/supervisor.h"
#include "runner/processes/sockets.h"

enum { MOST_NARRATORS_IN_A_PROCESS = 100, MOST_UNPACKED = 300, FEWEST_PACKED = 100 };

const cohort_spec *seating_cohort(const supervisor *self, const Wits__Ticket *ticket) {
    return &self->loaded->scenario->cohorts.items[ticket->cohort];
}

static bool is_taken_by_hand(const supervisor *self, const cohort_spec *cohort) {
    return cohort->is_open || self->options->by_hand;
}

/* Built-in agents are packed once they are many, or may become so. */
static uint64_t usual_packing(const supervisor *self) {
    size_t count = 0;
    bool may_grow = false;
    vec_each (cohort, &self->loaded->scenario->cohorts) {
        count += cohort_is_built_in(cohort) && !cohort->per_process ? cohort->seats->n_names : 0;
        may_grow |= cohort_is_built_in(cohort) && cohort->is_spawned &&
                    !self->loaded->scenario->outside_world.command;
    }
    const Wits__Network *network = self->network.wire;
    size_t shares = (size_t)machine_cores() * (network && network->workers ? network->workers : 1);
    return count > MOST_UNPACKED || may_grow ? MAX((count + shares - 1) / shares, FEWEST_PACKED)
                                             : 1;
}

/* Where both the entry and the command say, the smaller number holds. */
static uint64_t packing_of(const supervisor *self, const cohort_spec *cohort) {
    uint64_t asked = self->options->per_process;
    if (asked || cohort->per_process)
        return MIN(asked ? asked : UINT32_MAX,
                   cohort->per_process ? cohort->per_process : UINT32_MAX);
    return cohort_is_built_in(cohort) ? self->usual_packing : 1;
}

uint64_t seating_most_packed(const supervisor *self, const cohort_spec *cohort) {
    uint64_t packing = packing_of(self, cohort);
    return cohort->is_spawned ? packing : MIN(packing, cohort->seats->n_names);
}

/* Built-in agents share a process whatever their entry; others only with their own copies. */
static bool are_alike(const supervisor *self, const cohort_spec *one, const cohort_spec *other) {
    return one == other || (cohort_is_built_in(one) && cohort_is_built_in(other) &&
                            packing_of(self, one) == packing_of(self, other));
}

/* An open entry has one token, with which its seats can be claimed together or one by one. */
static bool may_join(const supervisor *self, const Wits__Ticket *ticket,
                     const cohort_spec *cohort) {
    return are_alike(self, seating_cohort(self, ticket), cohort) &&
           (cohort->is_open || ticket->agent_count < packing_of(self, cohort));
}

const char *ticket_label(supervisor *self, const Wits__Ticket *ticket) {
    const agent_spec *all = self->loaded->scenario->agents.items;
    if (ticket->agent_count == 0)
        return seating_cohort(self, ticket)->seats->name;
    const agent_spec *first = &all[ticket->first_agent];
    return ticket->agent_count == 1 ? first->name
                                    : arena_format(self->memory, "%s to %s", first->name,
                                                   first[ticket->agent_count - 1].name);
}

static bool add_ticket(supervisor *self, const cohort_spec *cohort, uint32_t first_agent,
                       error *err) {
    if (self->plan->n_tickets == MAX_PROCESSES)
        return fail(err, "a run has at most %d processes; use --per-process", MAX_PROCESSES);
    Wits__Ticket *ticket = wire_new(self->memory, ticket);
    ticket->first_agent = first_agent;
    ticket->cohort = (uint32_t)(cohort - self->loaded->scenario->cohorts.items);
    wire_append(self->memory, self->plan, tickets, ticket);
    return token_make(self->memory, &ticket->token, err);
}

static bool seat_cohort(supervisor *self, const cohort_spec *cohort, error *err) {
    Wits__Plan *plan = self->plan;
    /* Someone must be able to connect before the first birth. */
    if (cohort->seats->n_names == 0 && cohort->is_spawned && is_taken_by_hand(self, cohort))
        return add_ticket(self, cohort, cohort->first_agent, err);
    for (uint32_t agent = cohort->first_agent; agent < cohort->first_agent + cohort->seats->n_names;
         agent++) {
        if ((plan->n_tickets == 0 || !may_join(self, plan->tickets[plan->n_tickets - 1], cohort)) &&
            !add_ticket(self, cohort, agent, err))
            return false;
        plan->tickets[plan->n_tickets - 1]->agent_count++;
    }
    return true;
}

bool seating_issue_tickets(supervisor *self, error *err) {
    self->usual_packing = usual_packing(self);
    self->plan->needs_loopback = self->loaded->scenario->outside_world.connects_by_tcp;
    vec_each (cohort, &self->loaded->scenario->cohorts) {
        self->plan->needs_loopback |= cohort->program.connects_by_tcp;
        self->has_json_programs |= cohort->program.speaks_json;
        if (!seat_cohort(self, cohort, err))
            return false;
    }
    self->result->processes = self->plan->n_tickets;
    return token_make(self->memory, &self->plan->world_token, err);
}

static char *log_of(supervisor *self, const char *role, const char *agent) {
    return run_folder_log(self->memory, self->result->folder.path, role, agent);
}

static Wits__Program *program_to_wire(arena *memory, const program_spec *spec) {
    Wits__Program *program = wire_new(memory, program);
    for (const char **word = spec->command; word && *word; word++)
        wire_append(memory, program, command, wire_text(*word));
    program->folder = wire_text(spec->folder);
    program->connects_by_tcp = spec->connects_by_tcp;
    return program;
}

/* Only its entry can say that a program keeps its agents apart. --per-process packs the relays. */
static Wits__Program *program_of(arena *memory, const cohort_spec *cohort) {
    Wits__Program *program = program_to_wire(memory, &cohort->program);
    program->speaks_json = cohort->program.speaks_json;
    program->is_shared = cohort->per_process > 1;
    program->deadline_ms = cohort->seats->deadline_ms;
    return program;
}

/* A built-in agent's birth never starts a process, unless it was asked for. */
static void provide_for_newborn(supervisor *self, const cohort_spec *cohort) {
    Wits__Cohort *seats = cohort->seats;
    bool is_asked_for = self->options->per_process || cohort->per_process;
    seats->is_packed =
        packing_of(self, cohort) > 1 || (cohort_is_built_in(cohort) && !is_asked_for);
    for (uint32_t t = 0;
         (seats->is_packed || is_taken_by_hand(self, cohort)) && t < self->plan->n_tickets; t++)
        if (are_alike(self, seating_cohort(self, self->plan->tickets[t]), cohort))
            wire_append(self->memory, seats, tickets, t);
    if (is_taken_by_hand(self, cohort))
        return;
    seats->program = program_of(self->memory, cohort);
    seats->program->quiet = seats->is_packed;
}

/* Says how to start each ticket's process, except for those that people start. */
static void assign_programs(supervisor *self) {
    const scenario_spec *scenario = self->loaded->scenario;
    self->plan->world_is_open = self->options->by_hand;
    self->plan->world_trusts_save = scenario->outside_world.trusts_save ||
                                    (!scenario->outside_world.command && !self->options->by_hand);
    vec_each (cohort, &scenario->cohorts) {
        cohort->seats->trusts_save |= cohort_is_built_in(cohort) && !self->options->by_hand;
        if (cohort->is_spawned)
            provide_for_newborn(self, cohort);
    }
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        Wits__Ticket *ticket = self->plan->tickets[i];
        const cohort_spec *cohort = seating_cohort(self, ticket);
        if (is_taken_by_hand(self, cohort))
            continue;
        ticket->program = program_of(self->memory, cohort);
        ticket->program->label = wire_text(ticket_label(self, ticket));
        ticket->program->quiet = ticket->agent_count > MOST_NARRATORS_IN_A_PROCESS;
    }
}

bool seating_start_broker(supervisor *self, error *err) {
    assign_programs(self);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(err, "cannot make a socket pair: %s", strerror(errno));
    self->channel = ends[0];
    const char *argv[] = {"wits", "broker", "--launched", NULL};
    /* An orphaned broker is woken, not killed, so that it can finish its journal. */
    child_spec spec = {self->clients.own_program,      argv, ".",
                       log_of(self, "broker", NULL),   NULL, ends[1],
                       .signal_when_orphaned = SIGCONT};
    bool started = children_start(&self->children, &spec, ROLE_BROKER, err);
    close(ends[1]);
    if (started)
        control_send(self->channel, &ORDER(PLAN, plan, self->plan)->base);
    return started;
}

bool seating_prepare(supervisor *self, error *err) {
    if (self->options->by_hand) {
        offers_print(self);
        return true;
    }
    if (self->plan->network && self->plan->network->workers > 0 && !cluster_summon(self, err))
        return false;
    children_set_environment(self->memory, self->knowledge_path);
    if (self->options->jitter_ms > 0)
        setenv(ENV_JITTER_US,
               arena_format(self->memory, "%zu", (size_t)self->options->jitter_ms * 1000), 1);
    self->disorder = random_for(0, self->plan->world_token);
    return offer_open_seats(self, err);
}

bool seating_start_next(supervisor *self, error *err) {
    Wits__Start **next = &self->orders.items[self->orders_done++];
    size_t others = self->orders.count - self->orders_done;
    Wits__Start **chosen =
        self->options->jitter_ms ? next + random_below(&self->disorder, others + 1) : next;
    Wits__Start *start = *chosen;
    *chosen = *next;
    if (start->world)
        start->program = program_to_wire(self->memory, &self->loaded->scenario->outside_world);
    const char *log =
        start->world ? log_of(self, "world", NULL) : log_of(self, "agent", start->agent);
    return run_folder_check(&self->result->folder, err) &&
           client_start(&self->children, &self->clients, start, log, err);
}
