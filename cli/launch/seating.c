/* Which process gets which seats, and the command that starts each. */
#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "broker/control.h"
#include "cli/launch/sockets.h"
#include "cli/launch/supervisor.h"
#include "cli/output.h"
#include "common/files.h"
#include "common/link.h"

enum { MAX_PROCESSES = 20000, MOST_NARRATORS_IN_A_PROCESS = 100 };

static const cohort_spec *cohort_of(const supervisor *self, size_t agent) {
    const scenario *plan = self->loaded->plan;
    return &plan->cohorts.items[plan->agents.items[agent].cohort];
}

/* Built-in agents share a process whatever their entry; others only with their own copies. An open
 * entry has one token, with which its seats can be claimed together or one by one. */
static bool may_share(const supervisor *self, const Wits__Ticket *ticket, uint32_t agent) {
    const cohort_spec *own = cohort_of(self, agent);
    const cohort_spec *previous = cohort_of(self, agent - 1);
    if (own->is_open || previous->is_open)
        return own == previous;
    return ticket->agent_count < self->options->per_process &&
           own->program.command == previous->program.command;
}

bool issue_tickets(supervisor *self, error *err) {
    Wits__Ticket *ticket = NULL;
    for (uint32_t agent = 0; agent < self->loaded->plan->agents.count; agent++) {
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

static const char *log_of(supervisor *self, const char *role, const char *agent) {
    return run_folder_log(self->memory, self->result->folder.path, role, agent);
}

bool start_broker(supervisor *self, error *err) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(err, "cannot make a socket pair: %s", strerror(errno));
    self->channel = ends[0];
    const char *argv[] = {"wits", "broker", "--launched", NULL};
    /* An orphaned broker is woken, not killed, so that it can finish its journal. */
    child_spec spec = {self->own_program, argv,   ".", log_of(self, "broker", NULL), NULL,
                       ends[1],           SIGCONT};
    bool started = children_start(&self->children, &spec, ROLE_BROKER, err);
    close(ends[1]);
    if (started)
        control_send(self->channel, &ORDER(PLAN, plan, self->plan)->base);
    return started;
}

static const char *ticket_label(supervisor *self, const Wits__Ticket *ticket) {
    const agent_spec *first = &self->loaded->plan->agents.items[ticket->first_agent];
    return ticket->agent_count == 1 ? first->name
                                    : arena_format(self->memory, "%s to %s", first->name,
                                                   first[ticket->agent_count - 1].name);
}

static void print_program(supervisor *self, FILE *stream, const char *token, const char *label) {
    print_line(stream, "%s=%s %s=%s YOUR_PROGRAM  # %s", ENV_TOKEN, token, ENV_BROKER,
               self->endpoint, label);
}

static void print_commands(supervisor *self) {
    print_line(stdout, "# The broker is waiting. Start each of these:");
    if (self->loaded->plan->outside_world.command)
        print_program(self, stdout, self->plan->world_token, "the world");
    else
        print_line(stdout, "%s=%s wits world --broker %s", ENV_TOKEN, self->plan->world_token,
                   self->endpoint);
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        const Wits__Ticket *ticket = self->plan->tickets[i];
        const cohort_spec *cohort = cohort_of(self, ticket->first_agent);
        if (cohort->program.command || cohort->is_open)
            print_program(self, stdout, ticket->token, ticket_label(self, ticket));
        else
            print_line(stdout, "%s=%s wits agent --broker %s  # %s", ENV_TOKEN, ticket->token,
                       self->endpoint, ticket_label(self, ticket));
    }
    fflush(stdout);
}

static json_t *offer_seat(supervisor *self, const Wits__Ticket *ticket) {
    print_program(self, stderr, ticket->token, ticket_label(self, ticket));
    json_t *agents = json_array();
    for (uint32_t i = 0; i < ticket->agent_count; i++)
        json_array_append_new(
            agents, json_string(self->loaded->plan->agents.items[ticket->first_agent + i].name));
    return json_pack("{so ss}", "agents", agents, "token", ticket->token);
}

/* For people on stderr, and for programs in a file that only this user can read. */
static bool offer_open_seats(supervisor *self, error *err) {
    json_t *seats = json_array();
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        if (!cohort_of(self, self->plan->tickets[i]->first_agent)->is_open)
            continue;
        if (json_array_size(seats) == 0)
            print_line(stderr, "# The run waits until these seats are taken:");
        json_array_append_new(seats, offer_seat(self, self->plan->tickets[i]));
    }
    self->has_open_seats = json_array_size(seats) > 0;
    json_t *offer = json_pack("{si ss so}", "format", 1, "broker", self->endpoint, "seats", seats);
    char *text = json_dumps(offer, JSON_INDENT(2));
    mode_t usual = umask(S_IRWXG | S_IRWXO);
    bool offered =
        !self->has_open_seats ||
        file_replace(run_folder_file(self->memory, self->result->folder.path, SEATS_FILE),
                     text_slice(text ? text : ""), err);
    umask(usual);
    free(text);
    json_decref(offer);
    return offered;
}

bool prepare_clients(supervisor *self, error *err) {
    if (self->options->by_hand) {
        print_commands(self);
        return true;
    }
    setenv(ENV_BROKER, self->endpoint, 1);
    children_set_environment(self->memory, self->loaded->knowledge.path);
    for (uint32_t ticket = (uint32_t)self->plan->n_tickets; ticket-- > 0;)
        if (!cohort_of(self, self->plan->tickets[ticket]->first_agent)->is_open)
            vec_push(&self->unstarted, ticket);
    vec_push(&self->unstarted, ROLE_WORLD);
    if (self->options->jitter_ms > 0) {
        setenv(ENV_JITTER_US,
               arena_format(self->memory, "%zu", (size_t)self->options->jitter_ms * 1000), 1);
        random_stream unrepeatable = random_for(0, self->plan->world_token);
        random_shuffle(&unrepeatable, self->unstarted.items, self->unstarted.count);
    }
    return offer_open_seats(self, err);
}

static bool start_client(supervisor *self, child_spec spec, const program_spec *instead,
                         uint32_t role, error *err) {
    if (instead->command) {
        spec.program = instead->command[0];
        spec.argv = instead->command;
        spec.folder = instead->folder;
    }
    return children_start(&self->children, &spec, role, err);
}

bool start_next_client(supervisor *self, error *err) {
    uint32_t role = self->unstarted.items[--self->unstarted.count];
    const char *argv[] = {"wits", "world", "--broker", self->endpoint, NULL, NULL, NULL, NULL};
    child_spec spec = {
        self->own_program, argv,   ".", log_of(self, "world", NULL), self->plan->world_token,
        self->lifeline[0], SIGKILL};
    if (role == ROLE_WORLD)
        return start_client(self, spec, &self->loaded->plan->outside_world, role, err);

    const Wits__Ticket *ticket = self->plan->tickets[role];
    const cohort_spec *cohort = cohort_of(self, ticket->first_agent);
    spec.token = ticket->token;
    spec.log = log_of(self, "agent", self->loaded->plan->agents.items[ticket->first_agent].name);
    argv[1] = "agent";
    argv[4] = "--label";
    argv[5] = ticket_label(self, ticket);
    argv[6] = ticket->agent_count > MOST_NARRATORS_IN_A_PROCESS ? "--quiet" : NULL;
    return start_client(self, spec, &cohort->program, role, err);
}
