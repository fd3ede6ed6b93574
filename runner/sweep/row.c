#include "runner/sweep/row.h"

#include <inttypes.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"

#define OUTCOME_FILE "outcome.json"

const char *frozen_scenario_name(arena *memory, uint32_t combination) {
    return arena_format(memory, SCENARIOS_FOLDER "/%u.yaml", combination + 1);
}

const char *row_name(arena *memory, const sweep_row *row) {
    return arena_format(memory, "%u-%" PRIu64, row->combination + 1, row->seed);
}

bool row_parse_name(const char *name, sweep_row *out) {
    char *rest;
    uint64_t number = strtoull(name, &rest, 10);
    if (number < 1 || number > MAX_COMBINATIONS || *rest != '-' || !rest[1])
        return false;
    *out = (sweep_row){(uint32_t)number - 1, .seed = strtoull(rest + 1, &rest, 10)};
    return !*rest;
}

const char *row_folder(const sweep *owner, arena *memory, const sweep_row *row) {
    return arena_format(memory, "%s/" RUNS_FOLDER "/%s", owner->folder, row_name(memory, row));
}

const char *row_log(const sweep *owner, arena *memory, const sweep_row *row) {
    return arena_format(memory, "%s/" LOGS_FOLDER "/%s.log", owner->folder, row_name(memory, row));
}

static const char *row_file(const sweep *owner, arena *memory, const sweep_row *row,
                            const char *file) {
    return run_folder_file(memory, row_folder(owner, memory, row), file);
}

const char *row_command(const sweep *owner, arena *memory, const sweep_row *row) {
    buffer words = {0};
    buffer_format(&words, "wits run %s --seed %" PRIu64,
                  frozen_scenario_name(memory, row->combination), row->seed);
    if (!owner->knowledge.is_default)
        buffer_add_text(&words, " --kb " KNOWLEDGE_FILE);
    if (owner->per_process)
        buffer_format(&words, " --per-process %s", owner->per_process);
    if (owner->minds) {
        buffer_add_text(&words, " --minds '");
        for (const char *letter = owner->minds; *letter; letter++)
            buffer_format(&words, *letter == '\'' ? "'\\%c'" : "%c", *letter);
        buffer_add_text(&words, "'");
    }
    const char *line = arena_text(memory, buffer_text(&words));
    vec_free(&words);
    return line;
}

static bool ran_to_its_end(const json_t *result) {
    return text_is_among(json_text(result, "ending"),
                         WORDS("all finished", "last tick", "condition met", "budget spent"));
}

static size_t count_met(const json_t *result) {
    const json_t *expectations = json_object_get(result, "expectations");
    size_t met = 0;
    for (size_t i = 0; i < json_array_size(expectations); i++)
        met += json_is_true(json_object_get(json_array_get(expectations, i), "met"));
    return met;
}

static bool has_unmet(const json_t *result) {
    return count_met(result) < json_array_size(json_object_get(result, "expectations"));
}

static bool has_losses(const json_t *result) {
    return json_array_size(json_object_get(result, "lost")) > 0;
}

/* Something that went wrong after its last tick. */
static bool has_fault(const json_t *result) {
    return json_is_true(json_object_get(result, "failed_to_stop")) ||
           json_array_size(json_object_get(result, "unknown_words")) > 0;
}

static void take_result(sweep *owner, sweep_row *row, const json_t *result) {
    row->state = ROW_DONE;
    owner->done++;
    row->digest = arena_text(&owner->memory, json_text(result, "digest"));
    bool has_diverged = json_array_size(json_object_get(result, "diverged")) > 0;
    row->ending = has_losses(result) ? "lost agents"
                  : has_diverged     ? "diverged"
                                     : arena_text(&owner->memory, json_text(result, "ending"));
    row->has_unmet = has_unmet(result);
    row->is_whole = !has_losses(result) && !has_diverged;
    row->values = arena_new(&owner->memory, names_count(&owner->quantities), sizeof *row->values);
    for (uint32_t i = 0; i < names_count(&owner->quantities); i++) {
        const char *name = names_text(&owner->quantities, i);
        const json_t *value = json_object_get(
            text_equal(name, TICKS_COLUMN) ? result : json_object_get(result, "measures"), name);
        row->values[i] = json_is_number(value) ? json_number_value(value) : (double)NAN;
        if (text_equal(name, EXPECTATIONS_COLUMN))
            row->values[i] = (double)count_met(result);
    }
}

void row_fail(sweep *owner, sweep_row *row, const char *cause) {
    char *kept = arena_text(&owner->memory, cause);
    text_repair(kept);
    row->state = ROW_FAILED;
    row->cause = kept;
    owner->failed++;
}

bool row_check_programs(sweep *owner, sweep_row *row) {
    const char *changed = stamps_find_changed_code(owner->stamps);
    if (changed)
        row_fail(owner, row,
                 arena_format(&owner->memory, "%s was changed while the sweep went on", changed));
    return !changed;
}

/* Why `wits` failed is the last thing that it says, apart from its result. */
static const char *last_complaint(arena *memory, const char *log) {
    const size_t tail_bytes = 256 * KIB;
    FILE *file = fopen(log, "re");
    if (!file)
        return NULL;
    fseek(file, -(long)tail_bytes, SEEK_END);
    char *rest = arena_new(memory, tail_bytes + 1, 1);
    rest[fread(rest, 1, tail_bytes, file)] = '\0';
    fclose(file);
    const char *last = NULL;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line && *line != '{')
            last = line;
    return last;
}

static const char *cause_of(const sweep *owner, arena *memory, const sweep_row *row, int status) {
    if (WIFSIGNALED(status))
        return arena_format(memory, "it was killed by signal %d (%s)", WTERMSIG(status),
                            strsignal(WTERMSIG(status)));
    const char *complaint = last_complaint(memory, row_log(owner, memory, row));
    return complaint ? complaint
                     : arena_format(memory, "it exited with status %d, and left no result",
                                    WEXITSTATUS(status));
}

void row_conclude(sweep *owner, sweep_row *row, int status) {
    arena memory = {0};
    json_t *result = json_load_file(row_file(owner, &memory, row, RESULT_FILE), 0, NULL);
    /* An unmet expectation is a result like any other. */
    bool is_merely_unmet = WIFEXITED(status) && WEXITSTATUS(status) == STATUS_FAILED &&
                           has_unmet(result) && !has_losses(result) && !has_fault(result);
    if (!row_check_programs(owner, row))
        folder_remove(row_folder(owner, &memory, row)); /* It must not be resumed. */
    else if (ran_to_its_end(result) && (status == 0 || is_merely_unmet))
        take_result(owner, row, result);
    else
        row_fail(owner, row, cause_of(owner, &memory, row, status));
    json_t *outcome = json_pack("{ss? so}", "failure", row->state == ROW_FAILED ? row->cause : NULL,
                                "wrote", stamps_list_written(owner->stamps));
    error err;
    if (!folder_make(row_folder(owner, &memory, row), &err) ||
        !json_save(row_file(owner, &memory, row, OUTCOME_FILE), outcome, &err))
        print_line(stderr, "warning: %s; the run will count as unfinished", err.message);
    json_decref(outcome);
    json_decref(result);
    arena_free(&memory);
}

void row_read_outcome(sweep *owner, sweep_row *row) {
    arena memory = {0};
    json_t *outcome = json_load_file(row_file(owner, &memory, row, OUTCOME_FILE), 0, NULL);
    json_t *result =
        outcome ? json_load_file(row_file(owner, &memory, row, RESULT_FILE), 0, NULL) : NULL;
    const json_t *wrote = json_object_get(outcome, "wrote");
    for (size_t i = 0; i < json_array_size(wrote); i++)
        if (json_is_string(json_array_get(wrote, i)))
            names_add(&owner->outputs, json_string_value(json_array_get(wrote, i)));
    if (*json_text(outcome, "failure"))
        row_fail(owner, row, json_text(outcome, "failure"));
    else if (ran_to_its_end(result))
        take_result(owner, row, result);
    json_decref(outcome);
    json_decref(result);
    arena_free(&memory);
}

void row_recall(sweep *owner, sweep_row *row) {
    row_read_outcome(owner, row);
    if (row->state == ROW_FAILED) {
        row->state = ROW_PENDING;
        owner->failed--;
    }
}

bool row_can_resume(const sweep *owner, const sweep_row *row) {
    arena memory = {0};
    json_t *result = json_load_file(row_file(owner, &memory, row, RESULT_FILE), 0, NULL);
    bool can = access(row_file(owner, &memory, row, JOURNAL_FILE), F_OK) == 0 &&
               !has_fault(result) && !has_losses(result);
    json_decref(result);
    arena_free(&memory);
    return can;
}

void row_forget_outcome(const sweep *owner, const sweep_row *row) {
    arena memory = {0};
    unlink(row_file(owner, &memory, row, OUTCOME_FILE));
    arena_free(&memory);
}
