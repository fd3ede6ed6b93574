#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/conform/exam.h"
#include "runner/loading/loading.h"
#include "runner/processes/children.h"

enum { SEVERAL_SEATS = 3, LONGEST_DEADLINE_SECONDS = 86400 };

static bool decides_as_before(const exam_plan *plan, const exam_result *first, error *fault) {
    exam_result again;
    return exam_take(plan, &again, fault) &&
           (memcmp(&first->decisions, &again.decisions, sizeof(digest)) == 0 ||
            fail(fault, "decided otherwise"));
}

static void try_restart(exam_plan plan, const exam_result *first) {
    plan.restarts = true;
    error fault;
    if (decides_as_before(&plan, first, &fault))
        print_line(stdout, "ok    goes on from its snapshot as if it had never stopped");
    else
        print_line(stdout,
                   "note  restored from its snapshot, it %s; save all that it decides from, or "
                   "leave `trust save` off",
                   fault.message);
}

/* Under other hash seeds, since a run fixes that only for the programs that it starts itself. */
static bool check_repeats(exam_plan plan, const exam_result *first) {
    error fault;
    bool repeats = true;
    const char *const *seeds = WORDS("1", "2");
    for (const char *const *seed = seeds; repeats && *seed; seed++) {
        children_set_hash_seed(*seed);
        repeats = decides_as_before(&plan, first, &fault);
    }
    if (repeats)
        print_line(stdout, "ok    decides the same when it is given the same again");
    else
        print_line(stdout,
                   "FAIL  given the same again, it %s; draw from the seat's random stream, sort "
                   "what comes from a set, and read no clock; or give --non-deterministic",
                   fault.message);
    return repeats;
}

/* It is not required: a program may host one agent only. */
static void try_several_seats(exam_plan plan) {
    error fault;
    plan.seats = SEVERAL_SEATS;
    if (exam_take(&plan, &(exam_result){0}, &fault))
        print_line(stdout, "ok    hosts several agents");
    else
        print_line(stdout, "note  with several seats it %s; so do not run it with --per-process",
                   fault.message);
}

/* Nor is this: each agent has a copy to itself, unless its entry says otherwise. */
static void try_sharing(exam_plan plan, bool must_repeat) {
    exam_result apart;
    error fault;
    plan.seats = SEVERAL_SEATS;
    bool shares = exam_take(&plan, &apart, &fault);
    plan.program.is_shared = true;
    if (shares &&
        (must_repeat ? decides_as_before(&plan, &apart, &fault) : exam_take(&plan, &apart, &fault)))
        print_line(stdout, "ok    plays several agents in one copy");
    else
        print_line(stdout,
                   "note  with several agents in one copy, it %s; keep their states apart, or give "
                   "its entry no `per process`",
                   fault.message);
}

static exit_status examine(exam_plan plan, bool must_repeat) {
    exam_result first;
    error fault;
    if (!exam_take(&plan, &first, &fault)) {
        print_line(stdout, "FAIL  it %s", fault.message);
        return STATUS_FAILED;
    }
    plan.is_quiet = true;
    if (must_repeat && !check_repeats(plan, &first))
        return STATUS_FAILED;
    if (must_repeat && first.gave_snapshot)
        try_restart(plan, &first);
    if (plan.program.speaks_json)
        try_sharing(plan, must_repeat);
    else
        try_several_seats(plan);
    print_line(stdout, "%s conforms to the protocol.", plan.program.words[0]);
    return STATUS_DONE;
}

/* Whether the option has the second of two values. */
static bool read_choice(const arguments *given, const char *name, const char *const *choices,
                        bool *out, error *err) {
    node value = {.text = argument(given, name), .file = arena_format(given->memory, "--%s", name)};
    unsigned choice = 0;
    bool read = node_choice(value.text ? &value : NULL, choices, &choice, err);
    *out = choice != 0;
    return read;
}

static exit_status run(const arguments *given, error *err) {
    arena memory = {0};
    const char **words = arena_new(&memory, given->operands.count + 1, sizeof *words);
    memcpy((void *)words, (const void *)given->operands.items,
           given->operands.count * sizeof *words);
    exam_plan plan = {{words},
                      argument(given, "settings") ? argument(given, "settings") : "{}",
                      .deadline_seconds = 5,
                      .seats = 1};
    open_knowledge knowledge = {0};
    program_spec program = {words, ".", .source = &(node){.file = "wits conform"}};
    bool ready =
        argument_number(given, "deadline", 0.1, LONGEST_DEADLINE_SECONDS, &plan.deadline_seconds,
                        err) &&
        read_choice(given, "speaks", WORDS("protobuf", "json"), &plan.program.speaks_json, err) &&
        read_choice(given, "connects-by", WORDS("ipc", "tcp"), &plan.program.connects_by_tcp,
                    err) &&
        exam_check_settings(plan.settings, err) && check_program(&memory, &program, err) &&
        knowledge_load(&knowledge, NULL, err);
    exit_status status = STATUS_BAD_INPUT;
    if (ready) {
        children_set_environment(&memory, knowledge.path);
        plan.common_sense = commonsense_taxonomy(knowledge.sense);
        status = examine(plan, !argument(given, "non-deterministic"));
    }
    knowledge_unload(&knowledge);
    arena_free(&memory);
    return status;
}

static const option_spec options[] = {
    {"speaks", "FORMAT", "It speaks `protobuf` over ZeroMQ (the default), or lines of `json`."},
    {"connects-by", "TRANSPORT", "Give it an address for `ipc` (the default), or for `tcp`."},
    {"settings", "YAML", "The agent's settings, as in a scenario."},
    {"deadline", "SECONDS", "How long it may take to answer (5)."},
    {"non-deterministic", NULL,
     "It is for a seat with `deterministic: false`, and need not repeat."},
    {0},
};

const command conform_command = {
    .name = "conform",
    .operands = "-- COMMAND...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Take an agent's program through the protocol, and say what it gets wrong.",
    .example = "wits conform -- python3 agent.py\nwits conform --speaks json -- perl agent.pl",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
