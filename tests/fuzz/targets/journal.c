/* Journals into all that reads them. Records are written by the real writer, so that they get past
 * the checksums; the file may then be cut, changed or replaced. */
#include "broker/journal/journal.h"

#include "../rehearsal.h"
#include "analysis/measures/account.h"
#include "analysis/measures/verdict.h"
#include "analysis/why/why.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/storage/run_folder.h"
#include "runner/replay/replay.h"
#include "runner/replay/survey.h"

enum { RECORD, ROUND, DAMAGE, STEP_KINDS };
static const ProtobufCMessageDescriptor *const payload_types[STEP_KINDS] = {
    [RECORD] = &wits__record__descriptor, [ROUND] = &wits__decision__descriptor};

#define RECORD_OF(KIND, member, content) \
    (&WIRE_ENVELOPE(Record, record, WITS__RECORD__KIND_##KIND, member, content)->base)

static slice round_of(script_step step) {
    Wits__Round *round = wire_new(&fuzz_memory, round);
    round->decisions = wire_new(&fuzz_memory, packed);
    wire_append(&fuzz_memory, round->decisions, agents, step.who);
    wire_append(&fuzz_memory, round->decisions, lengths, (uint32_t)step.payload.size);
    round->decisions->joined = wire_bytes(step.payload);
    return fuzz_encode(RECORD_OF(ROUND, round, round));
}

/* `who` says how far into the file. There the payload is laid over it; with none, it is cut. */
static void damage(script_step step) {
    buffer file = {0};
    file_read(fuzz_path(JOURNAL_FILE), 64 * MIB, &file, &(error){{0}});
    size_t at = file.count * step.who * step.who / UINT16_MAX;
    vec_extend(&file, at + step.payload.size);
    if (step.payload.size > 0)
        memcpy(file.items + at, step.payload.bytes, step.payload.size);
    fuzz_write(JOURNAL_FILE, (slice){file.items, step.payload.size ? file.count : at});
    vec_free(&file);
}

static void write_journal(slice script) {
    error err = {{0}};
    journal_writer *writer = journal_create(fuzz_path(JOURNAL_FILE), &err);
    bool well = writer != NULL;
    script_step step;
    for (slice rest = script; well && script_next(&rest, &step);)
        if (step.kind == RECORD || step.kind == ROUND)
            well = journal_append(writer, step.kind == ROUND ? round_of(step) : step.payload, &err);
    fuzz_require(journal_close(writer, &err) && well, "a journal can be written", err.message);
    while (script_next(&script, &step))
        if (step.kind == DAMAGE)
            damage(step);
}

typedef struct {
    account *deeds;
    verdict judge;
} review;

static void hear_entry(void *context, const story_entry *entry) {
    review *self = context;
    account_add(self->deeds, entry);
    verdict_add_entry(&self->judge, entry);
}

static void hear_record(void *context, const Wits__Record *record) {
    verdict_add_record(&((review *)context)->judge, record);
}

static void hear_removal(void *context, uint32_t agent) {
    account_remove(((review *)context)->deeds, agent);
}

static void conclude(story *told, scenario_spec *scenario) {
    commonsense *sense = commonsense_new(fuzz_knowledge()->base);
    review self = {.deeds = account_new()};
    verdict_init(&self.judge, scenario, commonsense_taxonomy(sense));
    story_tell(told, &(story_listener){&self, hear_entry, hear_record, hear_removal},
               &(error){{0}});
    account_print(self.deeds);
    vec_each (expected, &scenario->expectations)
        verdict_is_met(&self.judge, expected, &(error){{0}});
    verdict_free(&self.judge);
    account_destroy(self.deeds);
    commonsense_destroy(sense);
}

/* As with another program for a world, since the built-in one would differ at the first batch. */
static void recover(scenario_spec *scenario) {
    const char *path = fuzz_path(JOURNAL_FILE);
    survey_journal(&(journal_survey){0}, path, &fuzz_memory, &(error){{0}});
    scenario->outside_world.command = (const char *[]){"world", NULL};
    replay_run(path, &(loaded_scenario){.scenario = scenario}, false, &(replay_result){0},
               &(error){{0}});
    scenario->outside_world.command = NULL;
}

static void explain_notes(const char *folder, const char *agent) {
    enum { NOTES_ASKED_ABOUT = 60 };
    error ignored;
    why *reasons = why_open(folder, &ignored);
    why_catch_up(reasons, &ignored);
    for (uint64_t note = 0; note < NOTES_ASKED_ABOUT; note++)
        json_decref(why_note(reasons, agent, note, &ignored));
    why_close(reasons);
}

static void run(slice input) {
    scenario_spec *scenario = script_scenario(&input);
    write_journal(input);
    const char *folder = fuzz_folder();
    story *told = scenario ? story_open(folder, &(error){{0}}) : NULL;
    if (told) {
        conclude(told, scenario);
        recover(scenario);
        fuzz_command(&log_command, WORDS(folder, "--all"));
        fuzz_command(&log_command, WORDS(folder, "--all", "--json"));
        const char *agent = scenario->agents.items[input.size % scenario->agents.count].name;
        fuzz_command(&mind_command, WORDS(folder, "--", agent));
        fuzz_command(&mind_command,
                     WORDS(folder, input.size % 2 ? "--json" : "--dot", "--", agent));
        fuzz_command(&why_command, WORDS(folder, "--", agent, input.size % 2 ? "" : "hear see"));
        explain_notes(folder, agent);
    }
    story_close(told);
    scenario_destroy(scenario);
}

static void write_start(buffer *script, const scenario_spec *scenario) {
    Wits__Opening *opening = wire_new(&fuzz_memory, opening);
    vec_each (agent, &scenario->agents)
        wire_append(&fuzz_memory, opening, agents, wire_text(agent->name));
    script_add_message(script, RECORD, 0, RECORD_OF(OPENING, opening, opening));
}

static void write_tick(buffer *script, const Wits__Batch *batch, const Wits__Packed *decisions) {
    Wits__Batch events = *batch;
    events.percepts = batch->tick == 0 ? batch->percepts : NULL;
    if (events.n_events > 0)
        script_add_message(script, RECORD, 0, RECORD_OF(BATCH, batch, &events));
    for (packed_reader piece = {.packed = decisions}; packed_next(&piece);)
        if (piece.bytes.size > 0)
            script_add(script, (script_step){ROUND, (uint8_t)piece.agent, piece.bytes});
}

static void write_end(buffer *script, Wits__State *state) {
    script_add_message(script, RECORD, 0, RECORD_OF(STATE, state, state));
    script_add_message(script, RECORD, 0,
                       RECORD_OF(CLOSING, closing, wire_new(&fuzz_memory, closing)));
}

static void make_seeds(void) {
    sow_rehearsals(&(script_writer){write_start, write_tick, write_end});
}

const fuzz_target journal_target = {"journal", run, make_seeds, payload_types, STEP_KINDS};
