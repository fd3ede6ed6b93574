#include "cli/conclusion.h"

#include <inttypes.h>

#include "cli/launch/manifest.h"
#include "cli/minds/archive.h"
#include "cli/output.h"
#include "cli/story/account.h"
#include "cli/story/measuring.h"
#include "cli/story/verdict.h"
#include "common/digest.h"
#include "common/fields.h"
#include "common/text.h"

enum { RESULT_FORMAT_VERSION = 1 };

typedef struct {
    loaded_scenario *loaded;
    launch_result *launched;
    const Wits__Closing *closing;
    const char *digest;
    account *deeds; /* NULL if no account is wanted. */
    minds_archive *minds;
    verdict judge;
    measuring *measured;
    bool failed_to_measure;
    json_t *expectations;
    size_t unmet;
} conclusion;

static bool ran_to_its_end(const conclusion *self) {
    return self->closing->ending == WITS__ENDING__ENDING_ALL_FINISHED ||
           self->closing->ending == WITS__ENDING__ENDING_LAST_TICK;
}

static void hear_entry(void *context, const story_entry *entry) {
    conclusion *self = context;
    verdict_add_entry(&self->judge, entry);
    minds_archive_add(self->minds, entry);
    measuring_add_entry(self->measured, entry);
    if (self->deeds)
        account_add(self->deeds, entry);
}

static void hear_thing(void *context, const Wits__Thing *thing) {
    verdict_add_thing(&((conclusion *)context)->judge, thing);
}

static void judge_expectations(conclusion *self) {
    vec_each (expected, &self->loaded->plan->expectations) {
        error why;
        bool met = verdict_is_met(&self->judge, expected, &why);
        if (!met)
            print_line(stderr, "%s", why.message);
        self->unmet += !met;
        json_array_append_new(self->expectations,
                              json_pack("{sssb}", "query", expected->text, "met", met));
    }
}

static json_t *json_texts(char *const *texts, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(texts[i]));
    return array;
}

/* Restarts and resumes leave a result as it would have been. These do not. */
static bool timing_has_touched(const Wits__Closing *closing) {
    return closing->n_lost > 0 || closing->n_diverged > 0;
}

static json_t *result_json(const conclusion *self) {
    const Wits__Plan *plan = self->loaded->plan->plan;
    const Wits__Closing *closing = self->closing;
    arena *memory = &self->launched->memory;

    char *folder = arena_text(memory, self->launched->folder.path);
    text_repair(folder);
    return json_pack(
        "{si ss ss ss ss sI sI sI sI sI sf sf sO sI sI sI sI so so sb so ss so}", "format",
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
        timing_has_touched(closing), "versions", manifest_versions(self->loaded), "run", folder,
        "measures", measuring_to_json(self->measured));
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
    account_print(self->deeds);
    measuring_print(self->measured);
    print_troubles(closing);
    size_t expected = plan->expectations.count;
    if (expected > 0)
        print_line(stdout, "Expectations met: %zu of %zu.", expected - self->unmet, expected);
    print_line(stdout, "Seed %" PRIu64 ", digest %s.", plan->plan->seed, self->digest);
    print_line(stdout, "The run is in %s; `wits log` and `wits mind` read it.",
               self->launched->folder.path);
}

static bool review(conclusion *self, bool in_words, story **told, error *err) {
    *told = story_open(self->launched->folder.path, err);
    if (!*told)
        return false;
    self->minds = minds_archive_new(self->loaded->plan, *told);
    if (ran_to_its_end(self))
        self->measured = measuring_new(&self->judge, self->launched->folder.path);
    if (in_words && ran_to_its_end(self))
        self->deeds = account_new(story_agents(*told));
    if (!story_tell(*told, &(story_listener){self, hear_entry, hear_thing}, err))
        return false;
    if (!ran_to_its_end(self))
        return true;
    judge_expectations(self);
    self->failed_to_measure = !measuring_finish(self->measured, self->closing->ticks, err);
    return true;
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
    return self->unmet == 0 && !self->failed_to_measure;
}

exit_status conclude(loaded_scenario *loaded, launch_result *launched, bool as_json, error *err) {
    conclusion self = {loaded, launched, launched->summary->closing, .expectations = json_array()};
    buffer hex = {0};
    digest_add_hex(&hex, self.closing->digest.data, self.closing->digest.len);
    self.digest = buffer_text(&hex);
    verdict_init(&self.judge, loaded->plan, commonsense_taxonomy(loaded->knowledge.sense));
    story *told = NULL;
    bool heard = review(&self, !as_json, &told, err);
    bool reviewed = heard || !ran_to_its_end(&self); /* Its own failure matters more. */
    json_t *result = result_json(&self);
    bool saved = reviewed &&
                 json_save(run_folder_file(&launched->memory, launched->folder.path, RESULT_FILE),
                           result, err) &&
                 heard && minds_archive_write(self.minds, launched->folder.path, err);
    if (reviewed && as_json)
        print_json(json_incref(result));
    else if (reviewed && self.deeds)
        print_account(&self);
    if (!saved && !ran_to_its_end(&self))
        print_line(stderr, "warning: %s", err->message);
    bool succeeded = reviewed && has_succeeded(&self, err) && saved;
    json_decref(result);
    json_decref(self.expectations);
    account_destroy(self.deeds);
    minds_archive_destroy(self.minds);
    measuring_destroy(self.measured);
    story_close(told);
    verdict_free(&self.judge);
    vec_free(&hex);
    return succeeded && !launched->failed_to_stop ? STATUS_DONE : STATUS_FAILED;
}

exit_status run_to_conclusion(const arguments *given, bool by_hand, error *err) {
    loaded_scenario loaded = {0};
    launch_result launched = {0};
    launch_options options = {given, .per_process = 1, .by_hand = by_hand};
    bool ready = launch_options_read(&options, err) && scenario_load_given(&loaded, given, err);
    if (ready && argument(given, "minds")) {
        options.minds = heritage_load(loaded.plan, argument(given, "minds"), err);
        ready = options.minds != NULL;
    }
    exit_status status = ready ? launch(&loaded, &options, &launched, err) : STATUS_BAD_INPUT;
    stored_minds_close(options.minds);
    if (status == STATUS_DONE)
        status = conclude(&loaded, &launched, argument(given, "json") != NULL, err);
    launch_result_free(&launched);
    scenario_unload(&loaded);
    return status;
}
