#include "cli/conform/exam.h"
#include "cli/launch/children.h"
#include "cli/loading/loading.h"
#include "cli/output.h"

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
                   "offer no snapshots",
                   fault.message);
}

/* These are not required: a person does not repeat, and a program may host one agent only. */
static void try_extras(exam_plan plan, const exam_result *first) {
    plan.is_quiet = true;
    error fault;
    bool repeats = decides_as_before(&plan, first, &fault);
    if (repeats)
        print_line(stdout, "ok    decides the same when it is given the same again");
    else
        print_line(stdout,
                   "note  given the same again, it %s; for runs that repeat, draw from the seat's "
                   "random stream and read no clock",
                   fault.message);
    if (repeats && first->gave_snapshot)
        try_restart(plan, first);
    plan.seats = SEVERAL_SEATS;
    if (exam_take(&plan, &(exam_result){0}, &fault))
        print_line(stdout, "ok    hosts several agents");
    else
        print_line(stdout, "note  with several seats it %s; so do not run it with --per-process",
                   fault.message);
}

static exit_status examine(exam_plan plan) {
    exam_result first;
    error fault;
    if (!exam_take(&plan, &first, &fault)) {
        print_line(stdout, "FAIL  it %s", fault.message);
        return STATUS_FAILED;
    }
    try_extras(plan, &first);
    print_line(stdout, "%s conforms to the protocol.", plan.words[0]);
    return STATUS_DONE;
}

static exit_status run(const arguments *given, error *err) {
    arena memory = {0};
    const char **words = arena_new(&memory, given->operands.count + 1, sizeof *words);
    memcpy((void *)words, (const void *)given->operands.items,
           given->operands.count * sizeof *words);
    exam_plan plan = {words, argument(given, "settings") ? argument(given, "settings") : "{}",
                      .deadline_seconds = 5, .seats = 1};
    open_knowledge knowledge = {0};
    program_spec program = {words, ".", .source = &(node){.file = "wits conform"}};
    bool ready = argument_number(given, "deadline", 0.1, LONGEST_DEADLINE_SECONDS,
                                 &plan.deadline_seconds, err) &&
                 exam_check_settings(plan.settings, err) && check_program(&memory, &program, err) &&
                 knowledge_load(&knowledge, NULL, err);
    exit_status status = STATUS_BAD_INPUT;
    if (ready) {
        children_set_environment(&memory, knowledge.path);
        plan.common_sense = commonsense_taxonomy(knowledge.sense);
        status = examine(plan);
    }
    knowledge_unload(&knowledge);
    arena_free(&memory);
    return status;
}

static const option_spec options[] = {
    {"settings", "YAML", "The agent's settings, as in a scenario."},
    {"deadline", "SECONDS", "How long it may take to answer (5)."},
    {0},
};

const command conform_command = {
    .name = "conform",
    .operands = "-- COMMAND...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Take an agent's program through the protocol, and say what it gets wrong.",
    .example = "wits conform -- python3 agent.py",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
