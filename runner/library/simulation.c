/* The public face of runner/simulation. */
#include "wits/simulation.h"

#include "broker/journal/journal.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "common/yaml/read.h"
#include "runner/library/recording.h"
#include "runner/loading/forking.h"
#include "runner/loading/word_check.h"
#include "runner/simulation/simulation.h"
#include <unistd.h>

struct wits_simulation {
    loaded_scenario loaded;
    const wits_agent_kind **kinds; /* By entry. */
    builtin_commons *commons;
    simulation *run;
    recording *record; /* Or NULL. */
    arena memory;
    error failure;     /* Empty until a step fails. */
    arena tick_memory; /* For what the caller reads. */
};

static bool conclude(wits_status status, const error *cause, wits_error *err) {
    if (err) {
        err->status = status;
        snprintf(err->message, sizeof err->message, "%s", status == WITS_OK ? "" : cause->message);
    }
    return status == WITS_OK;
}

static uint32_t find_entry(const scenario_spec *scenario, const char *name) {
    for (uint32_t index = 0; index < scenario->cohorts.count; index++)
        if (text_equal(scenario->cohorts.items[index].seats->name, name))
            return index;
    return NONE;
}

static bool read_cast(wits_simulation *self, const wits_casting *cast, error *err) {
    const scenario_spec *scenario = self->loaded.scenario;

    self->kinds = memory_new(scenario->cohorts.count, sizeof *self->kinds);
    for (; cast && cast->entry; cast++) {
        uint32_t index = find_entry(scenario, cast->entry);
        if (index == NONE || !cast->kind || !cast->kind->step)
            return fail(err, "cannot cast \"%s\"; name an entry under `agents`, and give a `step`",
                        cast->entry);
        self->kinds[index] = cast->kind;
    }
    vec_each (cohort, &scenario->cohorts)
        if (cohort->program.command && !cohort->is_open &&
            (cohort->seats->n_names > 0 || cohort->is_spawned) &&
            !self->kinds[cohort - scenario->cohorts.items])
            return node_fail(cohort->source, err,
                             "a simulation starts no program; put this entry in its `cast`");
    return !scenario->outside_world.command ||
           node_fail(scenario->outside_world.source, err,
                     "a simulation starts no program; use the built-in world, or `wits run`");
}

static bool was_played_with_an_engine(const char *journal) {
    error ignored;
    journal_reader *reader = journal_open(journal, &ignored);
    const Wits__Record *record;
    const Wits__Round *first = NULL;
    while (reader && !first && journal_read(reader, &record, &ignored) == JOURNAL_RECORD)
        first = record->kind_case == WITS__RECORD__KIND_ROUND ? record->round : NULL;
    bool was = first && first->engine;
    journal_reader_close(reader);
    return was;
}

static bool load_fork(wits_simulation *self, const scenario_request *request, uint64_t tick,
                      error *err) {
    manifest stored;
    if (access(run_folder_file(&self->memory, request->path, HERITAGE_FILE), F_OK) == 0)
        return fail(err, "%s began from stored minds; use `wits fork` for it", request->path);
    if (was_played_with_an_engine(run_folder_file(&self->memory, request->path, JOURNAL_FILE)))
        return fail(err, "%s was played with an engine; use `wits fork` for it", request->path);
    return fork_load(request->path, tick, &request->settings, &self->memory, &self->loaded, &stored,
                     err);
}

/* `fork_tick` is NULL unless it is a fork. */
static wits_status load(wits_simulation *self, const wits_simulation_options *options,
                        const uint64_t *fork_tick, error *err) {
    if (!options || !options->scenario) {
        error_set(err, "the options name no scenario; give the path of one");
        return WITS_BAD_INPUT;
    }
    scenario_request request = {options->scenario, .knowledge_path = options->knowledge};
    for (const char *const *setting = options->settings; setting && *setting; setting++)
        vec_push(&request.settings, *setting);
    word_check words = {0};
    bool is_loaded = (fork_tick ? load_fork(self, &request, *fork_tick, err)
                                : scenario_load_requested(&self->loaded, &request, err)) &&
                     read_cast(self, options->cast, err) &&
                     word_check_begin(&words, &self->loaded, err);
    word_check_free(&words);
    vec_free(&request.settings);
    return is_loaded                                  ? WITS_OK
           : self->loaded.knowledge.base || fork_tick ? WITS_BAD_INPUT
                                                      : WITS_NO_KNOWLEDGE;
}

/* The number of ticks is left out, so that a saved simulation can be made to go on for longer. */
static const char *origin_of(const loaded_scenario *loaded) {
    arena *memory = &loaded->scenario->memory;
    buffer text = {0};
    tree_write_yaml(&text, tree_with(memory, loaded->scenario->root, "ticks", NULL));
    buffer_add_text(&text, knowledge_hash(&loaded->knowledge, memory));
    const char *hash = digest_in_hex(memory, buffer_slice(&text));
    vec_free(&text);
    return hash;
}

static wits_simulation *make(const wits_simulation_options *options, const uint64_t *fork_tick,
                             wits_error *err) {
    wits_simulation *self = memory_new(1, sizeof *self);
    error cause;
    wits_status status = load(self, options, fork_tick, &cause);
    if (status == WITS_OK) {
        self->commons = builtin_commons_new(self->loaded.knowledge.base, false);
        simulation_setup setup = {self->loaded.scenario, self->commons,
                                  commonsense_taxonomy(self->loaded.knowledge.sense), self->kinds,
                                  options->saved ? origin_of(&self->loaded) : NULL};
        slice saved = {options->saved, options->saved ? options->saved_size : 0};
        self->run = simulation_new(&setup, saved, &cause);
        status = self->run ? WITS_OK : WITS_BAD_INPUT;
    }
    if (conclude(status, &cause, err))
        return self;
    wits_simulation_free(self);
    return NULL;
}

wits_simulation *wits_simulation_new(const wits_simulation_options *options, wits_error *err) {
    return make(options, NULL, err);
}

wits_simulation *wits_simulation_fork(const wits_simulation_options *options, uint64_t tick,
                                      wits_error *err) {
    return make(options, &tick, err);
}

const char *wits_simulation_record(wits_simulation *self, const char *folder, wits_error *err) {
    error cause = {
        "a run is recorded from its start, and once; call this right after making the simulation"};
    bool is_new = !self->record && self->run->now.tick == 0 && !self->run->now.turns_are_open;
    recording *begun = is_new ? recording_begin(self->run, &self->loaded, folder, &cause) : NULL;
    self->record = begun ? begun : self->record;
    return conclude(begun ? WITS_OK : WITS_BAD_INPUT, &cause, err) ? recording_folder(begun) : NULL;
}

void wits_simulation_free(wits_simulation *self) {
    if (!self)
        return;
    recording_end(self->record, self->failure.message);
    simulation_destroy(self->run);
    builtin_commons_destroy(self->commons);
    scenario_unload(&self->loaded);
    arena_free(&self->tick_memory);
    arena_free(&self->memory);
    free((void *)self->kinds);
    free(self);
}

static bool is_well(const wits_simulation *self, wits_error *err) {
    return conclude(*self->failure.message ? WITS_RUN_FAILED : WITS_OK, &self->failure, err);
}

bool wits_simulation_step(wits_simulation *self, wits_error *err) {
    if (!is_well(self, err) || simulation_has_ended(self->run))
        return false;
    arena_reset(&self->tick_memory);
    if (simulation_step(self->run, &self->failure) && self->record)
        recording_keep_up(self->record, &self->failure);
    return is_well(self, err);
}

bool wits_simulation_has_ended(const wits_simulation *self) {
    return *self->failure.message || simulation_has_ended(self->run);
}

const Wits__FromBroker *wits_simulation_receive(wits_simulation *self, const char *entry) {
    uint32_t index = find_entry(self->loaded.scenario, entry);
    return index == NONE || *self->failure.message ? NULL : simulation_receive(self->run, index);
}

bool wits_simulation_answer(wits_simulation *self, const void *answer, size_t size,
                            wits_error *err) {
    error cause;
    if (!is_well(self, err))
        return false;
    const Wits__Answer *given =
        wire_read(&self->tick_memory, answer, ((slice){answer, size}), &cause);
    return conclude(given && simulation_answer(self->run, given, &cause) ? WITS_OK : WITS_BAD_INPUT,
                    &cause, err);
}

uint64_t wits_simulation_tick(const wits_simulation *self) {
    return self->run->now.tick;
}

const char *wits_simulation_digest(wits_simulation *self) {
    buffer hex = {0};
    digest_add_hex(&hex, self->run->now.chain.bytes, sizeof self->run->now.chain.bytes);
    const char *text = arena_text(&self->tick_memory, buffer_text(&hex));
    vec_free(&hex);
    return text;
}

const Wits__State *wits_simulation_state(wits_simulation *self) {
    return world_state(self->run->truth, &self->tick_memory);
}

Wits__Event *const *wits_simulation_events(const wits_simulation *self, size_t *count) {
    *count = self->run->batch ? self->run->batch->n_events : 0;
    return *count > 0 ? self->run->batch->events : NULL;
}

void *wits_simulation_save(wits_simulation *self, size_t *size, wits_error *err) {
    buffer saved = {0};
    error cause;
    if (!self->run->setup
             .origin) /* It hashes the knowledge base, so it waits until it is needed. */
        self->run->setup.origin = origin_of(&self->loaded);
    if (is_well(self, err) && !simulation_save(self->run, &saved, &cause))
        conclude(WITS_RUN_FAILED, &cause, err);
    *size = saved.count;
    return saved.items;
}
