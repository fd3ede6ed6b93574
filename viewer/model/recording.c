#include "viewer/model/recording.h"

#include "broker/journal/journal.h"
#include "common/base/clock.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "common/wire/fields.h"
#include "runner/loading/manifest.h"

static bool has_same_agents(const scenario_spec *scenario, const names *agents) {
    bool is_same = scenario->agents.count == names_count(agents);
    for (uint32_t i = 0; is_same && i < scenario->agents.count; i++)
        is_same = text_equal(scenario->agents.items[i].name, names_text(agents, i));
    return is_same;
}

/* A run that could not be replayed, being newer or having lost its knowledge base, may still come
 * out the same. The frame recorder checks that. */
static bool load_scenario(recording *self, const char *folder, error *err) {
    loaded_scenario *loaded = &self->loaded;
    if (!manifest_load_run(folder, &(text_list){0}, loaded, &(manifest){0}, err)) {
        scenario_unload(loaded);
        const char *path = run_folder_file(&self->memory, folder, SCENARIO_FILE);
        *loaded = (loaded_scenario){.scenario = scenario_load(path, &(text_list){0}, err)};
        if (!loaded->scenario || !knowledge_load(&loaded->knowledge, NULL, err) ||
            !scenario_define_types(loaded, err))
            return false;
    }
    return has_same_agents(loaded->scenario, story_agents(self->told)) ||
           fail(err, "the run's " SCENARIO_FILE " has other agents than its journal");
}

recording *recording_open(const char *folder, error *err) {
    story *told = story_open(folder, err);
    why *reasons = told ? why_open(folder, err) : NULL;
    if (!reasons) {
        story_close(told);
        return NULL;
    }
    recording *self = memory_new(1, sizeof *self);
    self->told = told;
    self->reasons = reasons;
    self->folder = arena_text(&self->memory, folder);
    self->journal_path = run_folder_file(&self->memory, folder, JOURNAL_FILE);
    error reason;
    bool has_scenario = load_scenario(self, folder, &reason);
    if (!has_scenario)
        print_line(stderr, "warning: only what agents perceived can be shown: %s", reason.message);
    self->expected = (priors){has_scenario ? self->loaded.knowledge.sense : NULL, json_object()};
    scratch_open(&self->store);
    /* Not the reason in full, whose paths would travel with a report. */
    frame_recorder_init(&self->filming, &self->store, story_agents(told),
                        has_scenario ? &self->loaded : NULL,
                        "the run's " SCENARIO_FILE " cannot be used");
    self->entries = catalogue_new(&self->store, recording_agents(self));
    self->knowledge = spread_new(&self->store, self->entries, recording_agents(self));
    return self;
}

void recording_close(recording *self) {
    if (!self)
        return;
    json_decref(self->expected.known);
    json_decref(self->result);
    spread_destroy(self->knowledge);
    catalogue_destroy(self->entries);
    frame_recorder_free(&self->filming);
    scratch_close(&self->store);
    scenario_unload(&self->loaded);
    why_close(self->reasons);
    story_close(self->told);
    arena_free(&self->memory);
    free(self);
}

static void take_entry(void *context, const story_entry *entry) {
    recording *self = context;
    spread_add(self->knowledge, catalogue_add(self->entries, entry), entry);
}

static void finish(recording *self) {
    self->is_whole = true;
    if (self->has_batch)
        self->ticks = self->filming.tick + 1;
    if (scratch_fault(&self->store))
        self->problem = self->store.failure;
    else if (story_is_sound(self->told, &self->problem) && !self->ending)
        error_set(&self->problem, "the journal has no end, as its run was killed; `wits resume` "
                                  "goes on with it");
    text_repair(self->problem.message);
}

static void take_record(recording *self, const Wits__Record *record) {
    frame_recorder_take(&self->filming, record);
    why_add_record(self->reasons, record);
    story_tell_record(self->told, &(story_listener){self, .on_entry = take_entry}, record);
    if (record->kind_case == WITS__RECORD__KIND_BATCH) {
        self->has_batch = !record->batch->more && record->batch->tick <= MAX_TICKS;
    } else if (record->kind_case == WITS__RECORD__KIND_ROUND) {
        self->ticks = self->has_batch ? self->filming.tick + 1 : self->ticks;
    } else if (record->kind_case == WITS__RECORD__KIND_CLOSING) {
        self->ending = field_enum_words(&self->memory, &wits__ending__descriptor,
                                        (int)record->closing->ending);
        if (*record->closing->reason)
            self->reason = arena_text(&self->memory, record->closing->reason);
    }
}

bool recording_read(recording *self, double seconds) {
    double stop_at = clock_seconds() + seconds;
    /* Asked first, as a writer may add its last block and leave at any moment. */
    bool may_grow = !self->is_whole && journal_is_being_written(self->journal_path);
    while (!self->is_whole && clock_seconds() < stop_at) {
        const Wits__Record *record = story_next_record(self->told);
        if (record)
            take_record(self, record);
        else if (may_grow && story_is_sound(self->told, &(error){{0}}))
            return false;
        if (!record || self->ending || scratch_fault(&self->store))
            finish(self);
    }
    return !self->is_whole;
}
