/* Which process gets which seats, and the command that starts each. */
#include <errno.h>
#include <signal.h>
#include <sys/socket.h>

#include <unistd.h>

#include "broker/sockets/control.h"
#include "common/base/limits.h"
#include "common/net/link.h"
#include "runner/launch/supervisor.h"
#include "runner/processes/sockets.h"

enum { MOST_NARRATORS_IN_A_PROCESS = 100 };

const cohort_spec *seating_cohort(const supervisor *self, size_t agent) {
    const scenario_spec *scenario = self->loaded->scenario;
    return &scenario->cohorts.items[scenario->agents.items[agent].cohort];
}

/* Built-in agents share a process whatever their entry; others only with their own copies. An open
 * entry has one token, with which its seats can be claimed together or one by one. */
static bool may_share(const supervisor *self, const Wits__Ticket *ticket, uint32_t agent) {
    const cohort_spec *own = seating_cohort(self, agent);
    const cohort_spec *previous = seating_cohort(self, agent - 1);
    if (own->is_open || previous->is_open)
        return own == previous;
    return ticket->agent_count < self->options->per_process &&
           own->program.command == previous->program.command;
}

const char *ticket_label(supervisor *self, const Wits__Ticket *ticket) {
    const agent_spec *first = &self->loaded->scenario->agents.items[ticket->first_agent];
    return ticket->agent_count == 1 ? first->name
                                    : arena_format(self->memory, "%s to %s", first->name,
                                                   first[ticket->agent_count - 1].name);
}

static Wits__Program *program_to_wire(arena *memory, const program_spec *spec) {
    Wits__Program *program = wire_new(memory, program);
    for (const char **word = spec->command; word && *word; word++)
        wire_append(memory, program, command, wire_text(*word));
    program->folder = wire_text(spec->folder);
    return program;
}

bool seating_issue_tickets(supervisor *self, error *err) {
    Wits__Ticket *ticket = NULL;
    for (uint32_t agent = 0; agent < self->loaded->scenario->agents.count; agent++) {
        if (!ticket || !may_share(self, ticket, agent)) {
            if (self->plan->n_tickets == MAX_PROCESSES)
                return fail(err, "a run has at most %d processes; use --per-process",
                            MAX_PROCESSES);
            ticket = wire_new(self->memory, ticket);
            ticket->first_agent = agent;
            wire_append(self->memory, self->plan, tickets, ticket);
            if (!token_make(self->memory, &ticket->token, err))
                return false;
        }
        ticket->agent_count++;
    }
    self->result->processes = self->plan->n_tickets;
    return token_make(self->memory, &self->plan->world_token, err);
}

static char *log_of(supervisor *self, const char *role, const char *agent) {
    return run_folder_log(self->memory, self->result->folder.path, role, agent);
}

/* Says how to start each ticket's process, except for those that people start. */
static void assign_programs(supervisor *self) {
    self->plan->world_is_open = self->options->by_hand;
    const program_spec *world = &self->loaded->scenario->outside_world;
    self->plan->world_trusts_save =
        world->trusts_save || (!world->command && !self->options->by_hand);
    for (size_t i = 0; i < self->plan->n_tickets && !self->options->by_hand; i++) {
        Wits__Ticket *ticket = self->plan->tickets[i];
        const cohort_spec *cohort = seating_cohort(self, ticket->first_agent);
        if (cohort->is_open)
            continue;
        for (uint32_t k = 0; k < ticket->agent_count; k++)
            seating_cohort(self, ticket->first_agent + k)->seats->trusts_save |=
                !cohort->program.command;
        ticket->program = program_to_wire(self->memory, &cohort->program);
        ticket->program->label = wire_text(ticket_label(self, ticket));
        ticket->program->quiet = ticket->agent_count > MOST_NARRATORS_IN_A_PROCESS;
        ticket->log_path =
            log_of(self, "agent", self->loaded->scenario->agents.items[ticket->first_agent].name);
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
    setenv(ENV_BROKER, self->plan->endpoint, 1);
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
        start->world ? log_of(self, "world", NULL) : self->plan->tickets[start->ticket]->log_path;
    return run_folder_check(&self->result->folder, err) &&
           client_start(&self->children, &self->clients, start, log, err);
}
