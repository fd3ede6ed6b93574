/* Which process gets which seats, and the command that starts each. */
#include <errno.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include "broker/control.h"
#include "cli/launch/supervisor.h"
#include "cli/output.h"
#include "common/digest.h"
#include "common/link.h"

enum { TOKEN_BYTES = 16, MAX_PROCESSES = 20000, MOST_NARRATORS_IN_A_PROCESS = 100 };

static bool make_token(arena *memory, char **token, error *err) {
    uint8_t secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return fail(err, "cannot make a token: %s", strerror(errno));
    buffer hex = {0};
    digest_add_hex(&hex, secret, sizeof secret);
    *token = arena_text(memory, buffer_text(&hex));
    vec_free(&hex);
    return true;
}

static const cohort_spec *cohort_of(const supervisor *self, size_t agent) {
    const scenario *plan = self->loaded->plan;
    return &plan->cohorts.items[plan->agents.items[agent].cohort];
}

bool issue_tickets(supervisor *self, error *err) {
    Wits__Ticket *ticket = NULL;
    for (uint32_t agent = 0; agent < self->loaded->plan->agents.count; agent++) {
        /* Built-in agents share a process whatever their entry; others only with their own copies.
         */
        if (!ticket || ticket->agent_count == self->options->per_process ||
            cohort_of(self, agent)->command != cohort_of(self, agent - 1)->command) {
            if (self->plan->n_tickets == MAX_PROCESSES)
                return fail(err, "a run has at most %d processes; use --per-process",
                            MAX_PROCESSES);
            ticket = wire_new(self->memory, ticket);
            ticket->first_agent = agent;
            wire_append(self->memory, self->plan, tickets, ticket);
            if (!make_token(self->memory, &ticket->token, err))
                return false;
        }
        ticket->agent_count++;
    }
    self->result->processes = self->plan->n_tickets;
    return make_token(self->memory, &self->plan->world_token, err);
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

static void print_commands(supervisor *self) {
    print_line(stdout, "# The broker is waiting. Start each of these:");
    print_line(stdout, "%s=%s wits world --broker %s", ENV_TOKEN, self->plan->world_token,
               self->endpoint);
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        const Wits__Ticket *ticket = self->plan->tickets[i];
        if (cohort_of(self, ticket->first_agent)->command)
            print_line(stdout, "%s=%s %s=%s YOUR_PROGRAM  # %s", ENV_TOKEN, ticket->token,
                       ENV_BROKER, self->endpoint, ticket_label(self, ticket));
        else
            print_line(stdout, "%s=%s wits agent --broker %s  # %s", ENV_TOKEN, ticket->token,
                       self->endpoint, ticket_label(self, ticket));
    }
    fflush(stdout);
}

void prepare_clients(supervisor *self) {
    if (self->options->by_hand) {
        print_commands(self);
        return;
    }
    setenv(ENV_BROKER, self->endpoint, 1);
    setenv(ENV_KNOWLEDGE, self->loaded->knowledge.path, 1);
    setenv(ENV_LIFELINE, arena_format(self->memory, "%d", INHERITED_DESCRIPTOR), 1);
    for (uint32_t ticket = (uint32_t)self->plan->n_tickets; ticket-- > 0;)
        vec_push(&self->unstarted, ticket);
    vec_push(&self->unstarted, ROLE_WORLD);
    if (self->options->jitter_ms == 0)
        return;
    setenv(ENV_JITTER_US,
           arena_format(self->memory, "%zu", (size_t)self->options->jitter_ms * 1000), 1);
    random_stream unrepeatable = random_for(0, self->plan->world_token);
    random_shuffle(&unrepeatable, self->unstarted.items, self->unstarted.count);
}

bool start_next_client(supervisor *self, error *err) {
    uint32_t role = self->unstarted.items[--self->unstarted.count];
    const char *argv[] = {"wits", "world", "--broker", self->endpoint, NULL, NULL, NULL, NULL};
    child_spec spec = {
        self->own_program, argv,   ".", log_of(self, "world", NULL), self->plan->world_token,
        self->lifeline[0], SIGKILL};
    if (role == ROLE_WORLD)
        return children_start(&self->children, &spec, role, err);

    const Wits__Ticket *ticket = self->plan->tickets[role];
    const cohort_spec *cohort = cohort_of(self, ticket->first_agent);
    spec.token = ticket->token;
    spec.log = log_of(self, "agent", self->loaded->plan->agents.items[ticket->first_agent].name);
    argv[1] = "agent";
    argv[4] = "--label";
    argv[5] = ticket_label(self, ticket);
    argv[6] = ticket->agent_count > MOST_NARRATORS_IN_A_PROCESS ? "--quiet" : NULL;
    if (cohort->command) {
        spec.program = cohort->command[0];
        spec.argv = cohort->command;
        spec.folder = cohort->folder;
    }
    return children_start(&self->children, &spec, role, err);
}
