#include "cli/launch/conclusion.h"

#include <inttypes.h>

#include "cli/launch/manifest.h"
#include "cli/launch/sideline.h"
#include "cli/loading/warnings.h"
#include "cli/output.h"
#include "cli/review/review.h"
#include "common/digest.h"
#include "common/fields.h"
#include "common/limits.h"
#include "common/machine.h"
#include "common/text.h"

enum { RESULT_FORMAT_VERSION = 1 };
/* With fewer, reading the journal afterwards takes too little time to be worth a thread. */
enum { LEAST_AGENTS_REVIEWED_LIVE = 500 };

typedef struct {
    loaded_scenario *loaded;
    launch_result *launched;
    word_check *words;
    bool as_json;
    review found;
    sideline *reviewer; /* While it keeps up with the run; or NULL. */
    const Wits__Closing *closing;
    const char *digest;
    bool failed_to_measure;
    json_t *expectations, *unknown_words;
    size_t unmet;
} conclusion;

static bool ran_to_its_end(const conclusion *self) {
    return self->closing->ending == WITS__ENDING__ENDING_ALL_FINISHED ||
           self->closing->ending == WITS__ENDING__ENDING_LAST_TICK;
}

static void judge_expectations(conclusion *self) {
    vec_each (expected, &self->loaded->plan->expectations) {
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
static bool timing_has_touched(const Wits__Closing *closing) {
    return closing->n_lost > 0 || closing->n_diverged > 0 || closing->reminders > 0;
}

static json_t *result_json(const conclusion *self) {
    const Wits__Plan *plan = self->loaded->plan->plan;
    const Wits__Closing *closing = self->closing;
    arena *memory = &self->launched->memory;

    char *folder = arena_text(memory, self->launched->folder.path);
    text_repair(folder);
    return json_pack(
        "{si ss ss ss ss sI sI sI sI sI sf sf sO sI sI sI sI so so sb sb sO so ss so}", "format",
        RESULT_FORMAT_VERSION, "name", plan->name, "ending",
        field_enum_words(memory, &wits__ending__descriptor, (int)closing->ending), "reason",
        closing->reason, "digest", self->digest, "seed", (json_int_t)plan->seed, "ticks",
        (json_int_t)closing->ticks, "agents", (json_int_t)self->loaded->plan->agents.count,
        "processes", (json_int_t)self->launched->processes, "agent_steps",
        (json_int_t)closing->agent_steps, "startup_seconds", self->launched->startup_seconds,
        "run_seconds", self->launched->summary->run_seconds, "expectations", self->expectations,
        "refusals", (json_int_t)closing->refusals, "undelivered", (json_int_t)closing->undelivered,
        "restarts", (json_int_t)closing->restarts, "resumes", (json_int_t)closing->resumes, "lost",
        json_texts(closing->lost, closing->n_lost), "diverged",
        json_texts(closing->diverged, closing->n_diverged), "timing_touched",
        timing_has_touched(closing), "failed_to_stop", *self->launched->bad_stop.message != '\0',
        "unknown_words", self->unknown_words, "versions", manifest_versions(self->loaded), "run",
        folder, "measures", measuring_to_json(self->found.measured));
}

static void print_troubles(const Wits__Closing *closing) {
    if (closing->undelivered > 0)
        print_line(stdout, "Messages still on their way at the end: %" PRIu64 ".",
                   closing->undelivered);
    if (closing->restarts > 0)
        print_line(stdout, "Processes restarted: %" PRIu64 ".", closing->restarts);
    if (closing->n_lost > 0)
        print_line(stdout, "Agents lost on the way: %zu.", closing->n_lost);
    if (closing->n_diverged > 0)
        print_line(stdout, "Agents that decided otherwise when fed their past: %zu, first %s.",
                   closing->n_diverged, closing->diverged[0]);
    if (timing_has_touched(closing))
        print_line(stdout, "Timing has touched this result, so it may not repeat.");
}

static void print_account(const conclusion *self) {
    const scenario *plan = self->loaded->plan;
    const Wits__Closing *closing = self->closing;
    size_t processes = self->launched->processes;
    print_line(stdout,
               "\"%s\" ran %" PRIu64
               " tick%s, %s: %zu agent%s in %zu process%s, beside a broker and a world.",
               plan->plan->name, closing->ticks, text_plural(closing->ticks),
               closing->ending == WITS__ENDING__ENDING_ALL_FINISHED ? "until no task was left"
                                                                    : "its limit",
               plan->agents.count, text_plural(plan->agents.count), processes,
               processes == 1 ? "" : "es");
    account_print(self->found.deeds);
    measuring_print(self->found.measured);
    print_troubles(closing);
    size_t expected = plan->expectations.count;
    if (expected > 0)
        print_line(stdout, "Expectations met: %zu of %zu.", expected - self->unmet, expected);
    print_line(stdout, "Seed %" PRIu64 ", digest %s.", plan->plan->seed, self->digest);
    print_line(stdout, "The run is in %s; `wits log` and `wits mind` read it.",
               self->launched->folder.path);
}

static void begin_review(conclusion *self) {
    review_init(&self->found, self->loaded->plan,
                commonsense_taxonomy(self->loaded->knowledge.sense), self->words,
                self->launched->folder.path, !self->as_json);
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
                    "the run failed: %s; once that is mended, `wits resume %s` goes on with it",
                    closing->reason, folder);
    if (closing->n_lost > 0 &&
        self->loaded->plan->plan->on_failure != WITS__ON_FAILURE__ON_FAILURE_CONTINUE)
        return fail(err, "the run went on without %s, and so counts as failed", closing->lost[0]);
    if (*self->launched->bad_stop.message)
        return fail(err, "the run reached its end, but then %s", self->launched->bad_stop.message);
    return self->unmet == 0 && !self->failed_to_measure &&
           json_array_size(self->unknown_words) == 0;
}

static exit_status report(conclusion *self, error *err) {
    launch_result *launched = self->launched;
    self->closing = launched->summary->closing;
    self->expectations = json_array();
    self->unknown_words = json_array();
    buffer hex = {0};
    digest_add_hex(&hex, self->closing->digest.data, self->closing->digest.len);
    self->digest = buffer_text(&hex);
    bool heard = end_review(self, err);
    bool reviewed = heard || !ran_to_its_end(self); /* Its own failure matters more. */
    json_t *result = result_json(self);
    bool saved = reviewed && run_folder_check(&launched->folder, err) &&
                 json_save(run_folder_file(&launched->memory, launched->folder.path, RESULT_FILE),
                           result, err) &&
                 heard && minds_archive_write(self->found.minds, launched->folder.path, err);
    if (reviewed && self->as_json)
        print_json(json_incref(result));
    else if (reviewed && self->found.deeds)
        print_account(self);
    if (!saved && !ran_to_its_end(self))
        print_line(stderr, "warning: %s", err->message);
    bool succeeded = reviewed && has_succeeded(self, err) && saved;
    json_decref(result);
    json_decref(self->expectations);
    json_decref(self->unknown_words);
    vec_free(&hex);
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}

exit_status conclude(loaded_scenario *loaded, launch_result *launched, word_check *words,
                     bool as_json, error *err) {
    conclusion self = {loaded, launched, words, .as_json = as_json};
    begin_review(&self);
    exit_status status = report(&self, err);
    review_free(&self.found);
    return status;
}

static bool keep_up(void *found) {
    return review_keep_up(found);
}

/* A core is idle while the world or the broker has its turn, and the review can use that time. */
static void review_alongside(void *context) {
    conclusion *self = context;
    begin_review(self);
    if (self->loaded->plan->agents.count >= LEAST_AGENTS_REVIEWED_LIVE)
        self->reviewer = sideline_start(keep_up, &self->found);
}

static void suggest_packing(const arguments *given, const scenario *plan) {
    enum { MOST_UNPACKED = 300 };
    size_t agents = plan->agents.count;
    size_t cores = machine_cores();
    if (agents > MOST_UNPACKED && agents <= MAX_PROCESSES && !argument(given, "per-process"))
        print_line(stderr,
                   "%zu agents get a process each; --per-process %zu gives the same result, and is "
                   "far faster.",
                   agents, (agents + cores - 1) / cores);
}

exit_status run_to_conclusion(const arguments *given, bool by_hand, error *err) {
    loaded_scenario loaded = {0};
    launch_result launched = {0};
    word_check words = {0};
    conclusion self = {&loaded, &launched, &words, .as_json = argument(given, "json") != NULL};
    launch_options options = {given, .per_process = 1, .by_hand = by_hand,
                              .on_prepared = review_alongside, .context = &self};
    bool ready = launch_options_read(&options, err) && scenario_load_given(&loaded, given, err);
    if (ready && argument(given, "minds")) {
        options.minds = heritage_load(loaded.plan, argument(given, "minds"), err);
        ready = options.minds != NULL;
    }
    ready = ready && scenario_vet(&loaded, &words, err);
    if (ready)
        suggest_packing(given, loaded.plan);
    exit_status status = ready ? launch(&loaded, &options, &launched, err) : STATUS_BAD_INPUT;
    sideline_stop(self.reviewer);
    stored_minds_close(options.minds);
    if (status == STATUS_DONE)
        status = report(&self, err);
    review_free(&self.found);
    launch_linger(&launched, err);
    launch_result_free(&launched);
    word_check_free(&words);
    scenario_unload(&loaded);
    return status;
}
