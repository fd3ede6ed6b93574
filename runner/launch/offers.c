/* Telling people how to take the seats that the launcher does not fill. */
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/output.h"
#include "common/net/link.h"
#include "runner/launch/supervisor.h"

/* A token is of use over the network only if that takes no key. */
static const char *address_for_tokens(const supervisor *self) {
    return *self->network.broker_key ? self->plan->endpoint : self->address;
}

/* `ticket` is NULL for the world. */
static bool has_key(const supervisor *self, const Wits__Ticket *ticket) {
    const Wits__Network *network = self->plan->network;
    for (size_t i = 0; network && i < network->n_passes; i++) {
        const Wits__Pass *pass = network->passes[i];
        for (size_t k = 0; ticket && k < pass->n_agents; k++)
            if (pass->agents[k] - ticket->first_agent < ticket->agent_count)
                return true;
        if (!ticket && pass->world)
            return true;
    }
    return false;
}

/* Only if the seat asks for TCP, and the usual address is not that already. */
static const char *loopback_for(const supervisor *self, const Wits__Ticket *ticket) {
    const program_spec *program =
        ticket ? &seating_cohort(self, ticket)->program : &self->loaded->scenario->outside_world;
    bool is_ipc = strncmp(address_for_tokens(self), "ipc://", strlen("ipc://")) == 0;
    return program->connects_by_tcp && is_ipc ? self->clients.loopback : NULL;
}

static const char *relay_for(const supervisor *self, const Wits__Ticket *ticket) {
    const cohort_spec *cohort = ticket ? seating_cohort(self, ticket) : NULL;
    if (!cohort || !cohort->program.speaks_json)
        return "";
    return cohort->per_process > 1 ? "wits relay --shared -- " : "wits relay -- ";
}

/* `subcommand` is NULL for a program of the user's. */
static void print_command(supervisor *self, FILE *stream, const Wits__Ticket *ticket,
                          const char *subcommand) {
    bool by_key = has_key(self, ticket);
    const char *loopback = loopback_for(self, ticket);
    const char *address = by_key ? self->address : loopback ? loopback : address_for_tokens(self);
    const char *right = by_key ? arena_format(self->memory, "%s=KEY_FILE %s=%s", ENV_KEY_FILE,
                                              ENV_BROKER_KEY, self->network.broker_key)
                               : arena_format(self->memory, "%s=%s", ENV_TOKEN,
                                              ticket ? ticket->token : self->plan->world_token);
    const char *label = ticket ? ticket_label(self, ticket) : "the world";
    if (subcommand)
        print_line(stream, "%s wits %s --broker %s  # %s", right, subcommand, address, label);
    else
        print_line(stream, "%s %s=%s %sYOUR_PROGRAM  # %s", right, ENV_BROKER, address,
                   relay_for(self, ticket), label);
}

void offers_print(supervisor *self) {
    print_line(stdout, "# The broker is waiting. Start each of these:");
    print_command(self, stdout, NULL,
                  self->loaded->scenario->outside_world.command ? NULL : "world");
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        const cohort_spec *cohort = seating_cohort(self, self->plan->tickets[i]);
        print_command(self, stdout, self->plan->tickets[i],
                      cohort_is_built_in(cohort) ? "agent" : NULL);
    }
    fflush(stdout);
}

static json_t *offer_seat(supervisor *self, const Wits__Ticket *ticket) {
    print_command(self, stderr, ticket, NULL);
    json_t *agents = json_array();
    for (uint32_t i = 0; i < ticket->agent_count; i++)
        json_array_append_new(
            agents,
            json_string(self->loaded->scenario->agents.items[ticket->first_agent + i].name));
    return json_pack("{ss so ss ss*}", "entry", seating_cohort(self, ticket)->seats->name, "agents",
                     agents, "token", ticket->token, "broker", loopback_for(self, ticket));
}

bool offer_open_seats(supervisor *self, error *err) {
    json_t *seats = json_array();
    for (size_t i = 0; i < self->plan->n_tickets; i++) {
        if (self->plan->tickets[i]->program)
            continue;
        if (json_array_size(seats) == 0)
            print_line(stderr, "# The run waits until these seats are taken:");
        json_array_append_new(seats, offer_seat(self, self->plan->tickets[i]));
    }
    self->has_open_seats = json_array_size(seats) > 0;
    json_t *offer = json_pack("{si ss so}", "format", SEATS_FORMAT_VERSION, "broker",
                              address_for_tokens(self), "seats", seats);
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
