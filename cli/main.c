#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/streams.h"
#include "common/base/text.h"
#include "common/base/version.h"

static const command *const commands[] = {
    &run_command,      &check_command,   &resume_command, &fork_command,  &replay_command,
    &diff_command,     &sweep_command,   &log_command,    &mind_command,  &store_command,
    &why_command,      &view_command,    &report_command, &learn_command, &trace_command,
    &concepts_command, &plan_command,    &import_command, &kb_command,    &examples_command,
    &new_command,      &conform_command, &broker_command, &world_command, &agent_command,
    &relay_command,    &worker_command,  &keygen_command};

static void print_overview(FILE *stream) {
    fputs("Usage: wits COMMAND [ARGUMENT...]\n\nRuns populations of agents that start with common "
          "sense, and learn.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %.*s\n", commands[i]->name,
                (int)strcspn(commands[i]->summary, "\n"), commands[i]->summary);
    fprintf(stream,
            "\nResults go to stdout, and progress and errors to stderr. The exit status is 0 when\n"
            "done, 1 when a run or an expectation failed, and 2 for bad input.\n\n"
            "`wits COMMAND --help` says more, and `wits --version` gives the version.\n\n"
            "Example:\n  wits examples\n  %s\n",
            run_command.example);
}

static exit_status run_named(int argc, char **argv, error *err) {
    suggestion hint = {.typed = argv[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        suggestion_consider(&hint, commands[i]->name);
        if (!text_equal(argv[0], commands[i]->name))
            continue;
        if (commands[i]->outlives_readers)
            streams_outlive_readers();
        arguments given;
        exit_status status =
            arguments_parse(&given, commands[i], argc, argv, err) ? STATUS_DONE : STATUS_BAD_INPUT;
        if (status == STATUS_DONE && argument(&given, "help"))
            command_print_help(commands[i]);
        else if (status == STATUS_DONE)
            status = commands[i]->run(&given, err);
        arguments_free(&given);
        return status;
    }
    error_set(err, "wits has no command \"%s\"", argv[0]);
    suggestion_explain(&hint, err, "see `wits --help`");
    return STATUS_BAD_INPUT;
}

int main(int argc, char **argv) {
    streams_hold_places();
    error err = {{0}};
    exit_status status = argc < 2 ? STATUS_BAD_INPUT : STATUS_DONE;
    if (argc < 2)
        print_overview(stderr);
    else if (text_equal(argv[1], "help") && argc > 2 && *argv[2] != '-')
        status = run_named(2, (char *[]){argv[2], "--help", NULL}, &err);
    else if (text_is_among(argv[1], WORDS("--help", "-h", "help")))
        print_overview(stdout);
    else if (text_equal(argv[1], "--version"))
        puts("wits " WITS_VERSION);
    else
        status = run_named(argc - 1, argv + 1, &err);
    if (status == STATUS_DONE && !streams_deliver(&err))
        status = STATUS_FAILED;
    fflush(stdout); /* An error comes after what led to it. */
    if (status != STATUS_DONE && *err.message)
        print_line(stderr, "%s", err.message);
    return (int)status;
}
