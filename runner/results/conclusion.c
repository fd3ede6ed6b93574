#include "runner/results/conclusion.h"

#include <inttypes.h>

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "common/wire/endings.h"
#include "common/wire/fields.h"
#include "runner/loading/manifest.h"

enum { RESULT_FORMAT_VERSION = 1 };
/* With fewer and no laws, reading the journal afterwards takes too little time to be worth a
 * thread. */
enum { LEAST_AGENTS_REVIEWED_LIVE = 500 };

static bool ran_to_its_end(const conclusion *self) {
    return ending_is_normal(self->closing->ending);
}

static void judge_expectations(conclusion *self) {
    vec_each (expected, &self->loaded->scenario->expectations) {
        error why;
        bool met = verdict_is_met(&self->found.judge, expected, &why);
        if (!met)
            print_line(stderr, "%s", why.message);
        self->unmet += !met;
        json_array_append_new(self->expectations,
                              json_pack("{sssb}", "query", expected->text, "met", met));
    }
}

static void judge_words(conclusion *self) {
    json_decref(self->unknown_words);
    self->unknown_words = word_check_finish(self->words);
    for (size_t i = 0; i < json_array_size(self->unknown_words); i++)
        print_line(stderr, "%s", json_string_value(json_array_get(self->unknown_words, i)));
}

static json_t *json_texts(char *const *texts, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(texts[i]));
    return array;
}

/* Restarts and resumes leave a result as it would have been. These do not. */
bool timing_has_touched(const Wits__Closing *closing) {
    return closing->n_lost > 0 || closing->n_diverged > 0 || closing->reminders > 0;
}

static json_t *result_json(const conclusion *self) {
    const Wits__Plan *plan = self->loaded->scenario->plan;
    const Wits__Closing *closing = self->closing;
    arena *memory = &self->launched->memory;

    char *folder = arena_text(memory, self->launched->folder.path);
    text_repair(folder);
    return json_pack(
        "{si ss ss ss ss sI sI sI sI sI sI sI sf sf sO sI sI sI sI so so sb sb sO so ss so}",
        "format", RESULT_FORMAT_VERSION, "name", plan->name, "ending",
        field_enum_words(memory, &wits__ending__descriptor, (int)closing->ending), "reason",
        closing->reason, "digest", self->digest, "seed", (json_int_t)plan->seed, "ticks",
        (json_int_t)closing->ticks, "agents", (json_int_t)self->loaded->scenario->agents.count,
        "births", (json_int_t)closing->births, "processes", (json_int_t)self->launched->processes,
        "agent_steps", (json_int_t)closing->agent_steps, "calls", (json_int_t)closing->calls,
        "startup_seconds", self->launched->startup_seconds, "run_seconds",
        self->launched->summary->run_seconds, "expectations", self->expectations, "refusals",
        (json_int_t)closing->refusals, "undelivered", (json_int_t)closing->undelivered, "restarts",
        (json_int_t)closing->restarts, "resumes", (json_int_t)closing->resumes, "lost",
        json_texts(closing->lost, closing->n_lost), "diverged",
        json_texts(closing->diverged, closing->n_diverged), "timing_touched",
        timing_has_touched(closing), "failed_to_stop", *self->launched->bad_stop.message != '\0',
        "unknown_words", self->unknown_words, "versions", manifest_versions(self->loaded), "run",
        folder, "measures", measuring_to_json(self->found.measured));
}

void conclusion_begin(conclusion *self) {
    review_init(&self->found, self->loaded->scenario,
                commonsense_taxonomy(self->loaded->knowledge.sense), self->words,
                self->launched->folder.path, self->wants_account);
    self->expectations = json_array();
    self->unknown_words = json_array();
}

static bool end_review(conclusion *self, error *err) {
    bool heard = review_finish(&self->found, err) && run_folder_check(&self->launched->folder, err);
    if (!ran_to_its_end(self)) {
        review_drop_account_and_measures(&self->found);
    } else if (heard) {
        judge_expectations(self);
        judge_words(self);
        self->failed_to_measure =
            !measuring_finish(self->found.measured, self->closing->ticks, err);
    }
    return heard;
}

static bool has_succeeded(const conclusion *self, error *err) {
    const Wits__Closing *closing = self->closing;
    const char *folder = self->launched->folder.path;
    if (closing->ending == WITS__ENDING__ENDING_INTERRUPTED)
        return fail(err, "interrupted at tick %" PRIu64 "; `wits resume %s` goes on with it",
                    closing->ticks, folder);
    if (!ran_to_its_end(self))
        return fail(err,
                    "the run failed: %s; unless the story itself must change, `wits resume %s` "
                    "goes on with it once that is mended",
                    closing->reason, folder);
    if (closing->n_lost > 0 &&
        self->loaded->scenario->plan->on_failure != WITS__ON_FAILURE__ON_FAILURE_CONTINUE)
        return fail(err, "the run went on without %s, and so counts as failed", closing->lost[0]);
    if (*self->launched->bad_stop.message)
        return fail(err, "the run reached its end, but then %s", self->launched->bad_stop.message);
    return self->unmet == 0 && !self->failed_to_measure &&
           json_array_size(self->unknown_words) == 0;
}

static bool keep_up(void *found) {
    return review_keep_up(found);
}

void conclusion_follow(void *context) {
    conclusion *self = context;
    conclusion_begin(self);
    const scenario_spec *scenario = self->loaded->scenario;
    if (scenario->agents.count >= LEAST_AGENTS_REVIEWED_LIVE || scenario->laws.count > 0)
        self->reviewer = background_task_start(keep_up, &self->found);
}

static void stop_following(conclusion *self) {
    background_task_stop(self->reviewer);
    self->reviewer = NULL;
}

exit_status conclusion_reach(conclusion *self, error *err) {
    launch_result *launched = self->launched;
    stop_following(self);
    self->closing = launched->summary->closing;
    buffer hex = {0};
    digest_add_hex(&hex, self->closing->digest.data, self->closing->digest.len);
    self->digest = arena_text(&launched->memory, buffer_text(&hex));
    vec_free(&hex);
    bool heard = end_review(self, err);
    if (!heard && ran_to_its_end(self)) /* Otherwise the run's own failure matters more. */
        return STATUS_FAILED;
    self->result = result_json(self);
    bool saved =
        run_folder_check(&launched->folder, err) &&
        json_save(run_folder_file(&launched->memory, launched->folder.path, RESULT_FILE),
                  self->result, err) &&
        heard &&
        (!self->found.minds || minds_writer_write(self->found.minds, launched->folder.path, err));
    if (!saved && !ran_to_its_end(self))
        print_line(stderr, "warning: %s", err->message);
    return has_succeeded(self, err) && saved ? STATUS_DONE : STATUS_FAILED;
}

void conclusion_free(conclusion *self) {
    stop_following(self);
    review_free(&self->found);
    json_decref(self->result);
    json_decref(self->expectations);
    json_decref(self->unknown_words);
}
