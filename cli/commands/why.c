#include "analysis/why/why.h"

#include <inttypes.h>

#include "cli/command.h"
#include "cli/why_print.h"
#include "common/base/output.h"

typedef struct {
    const char *agent;
    buffer words;
    uint64_t tick, note;
    bool is_by_note, as_json;
} question;

static bool read_question(const arguments *given, question *out, error *err) {
    *out = (question){given->operands.items[1], .tick = WHY_LATEST,
                      .is_by_note = argument(given, "note") != NULL,
                      .as_json = argument(given, "json") != NULL};
    for (size_t i = 2; i < given->operands.count; i++)
        buffer_format(&out->words, "%s%s", i > 2 ? " " : "", given->operands.items[i]);
    if (out->is_by_note && (out->words.count > 0 || argument(given, "tick")))
        return fail(err, "--note names one note, so it goes with neither words nor --tick");
    return argument_count(given, "tick", 0, INT64_MAX, &out->tick, err) &&
           argument_count(given, "note", 0, INT64_MAX, &out->note, err);
}

static void explain_silence(question *asked, const json_t *answer, error *err) {
    if (asked->words.count > 0)
        error_set(err, "nothing that %s did, believed or underwent", asked->agent);
    else
        error_set(err, "%s has noted and done nothing", asked->agent);
    if (asked->tick != WHY_LATEST)
        error_append(err, " by tick %" PRIu64, asked->tick);
    if (asked->words.count > 0)
        error_append(err, " fits \"%s\"", buffer_text(&asked->words));
    if (*json_text(answer, "spelling"))
        error_append(err, " (did you mean \"%s\"?)", json_text(answer, "spelling"));
}

/* Fails if it holds only suggestions. */
static bool print(question *asked, json_t *answer, error *err) {
    bool is_answered = json_object_get(answer, "answer") != NULL;
    if (asked->as_json)
        print_json(json_incref(answer));
    else
        answer_print(is_answered ? stdout : stderr, answer,
                     is_answered && asked->words.count > 0
                         ? "The words also fit these; ask with more words, --tick or --note:"
                         : "You could ask about these, by their words or with --note:");
    if (!is_answered)
        explain_silence(asked, answer, err);
    return is_answered;
}

static exit_status answer_from(why *run, question *asked, error *err) {
    error damage;
    bool is_sound = why_catch_up(run, &damage);
    json_t *answer = asked->is_by_note
                         ? why_note(run, asked->agent, asked->note, err)
                         : why_ask(run, asked->agent, buffer_text(&asked->words), asked->tick, err);
    bool is_answered = answer && print(asked, answer, err);
    json_decref(answer);
    if (is_sound)
        story_warn_if_unfinished(why_story(run));
    else
        *err = damage;
    return is_answered && is_sound ? STATUS_DONE : STATUS_BAD_INPUT;
}

static exit_status run(const arguments *given, error *err) {
    question asked;
    why *opened =
        read_question(given, &asked, err) ? why_open(given->operands.items[0], err) : NULL;
    exit_status status = opened ? answer_from(opened, &asked, err) : STATUS_BAD_INPUT;
    why_close(opened);
    vec_free(&asked.words);
    return status;
}

static const option_spec options[] = {
    {"tick", "N", "Ask as of this tick, not the last."},
    {"note", "ID", "Ask about this note of the agent's."},
    {"json", NULL, "Print the answer as JSON."},
    {0},
};

const command why_command = {
    .name = "why",
    .operands = "RUN NAME [WORD...]",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary =
        "Ask why an agent did something or believes it, or why an agent, an object or a place "
        "changed.\nThe words are a verb, a name or a value, such as `go PLACE`, `believe THING` or "
        "`born`.\nWithout any, it explains the latest act, and lists what else can be asked.",
    .example = "wits why runs/first NAME go PLACE",
    .options = options,
    .run = run,
};
