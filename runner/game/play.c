#include "runner/game/play.h"

#include <unistd.h>

#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/game/past.h"
#include "runner/loading/manifest.h"
#include "runner/loading/word_check.h"

static bool prepare(play *self, error *err) {
    loaded_scenario *loaded = &self->loaded;
    word_check words = {0};
    bool is_sound = word_check_begin(&words, loaded, err);
    word_check_free(&words);
    if (!is_sound)
        return false;
    self->commons = builtin_commons_new(loaded->knowledge.base, false);
    self->setup = (simulation_setup){
        loaded->scenario, self->commons, commonsense_taxonomy(loaded->knowledge.sense),
        .origin = arena_format(&self->memory, "%s %s",
                               manifest_scenario_hash(loaded->scenario, &self->memory),
                               knowledge_hash(&loaded->knowledge, &self->memory)),
        .has_guests = true};
    return true;
}

bool play_start_anew(play *self, const char *folder, error *err) {
    self->run = simulation_new(&self->setup, (slice){0}, err);
    self->record = self->run ? recording_begin(self->run, &self->loaded, folder, err) : NULL;
    return self->record != NULL;
}

static void tell_of_end(play *self) {
    if (simulation_has_ended(self->run))
        newsroom_add(&self->news, WITS_NEWS_END, "", "%s",
                     course_ending(&self->run->now) == WITS__ENDING__ENDING_BUDGET_SPENT
                         ? "its `calls` are spent"
                     : self->run->now.world_has_ended ? "its `until` holds"
                                                      : "nobody is in it");
}

wits_status play_begin(play *self, const level *described, const char *scenario,
                       const wits_game_options *options, error *err) {
    const char *folder = *options->folder ? options->folder : NULL;
    if (!level_load(described, scenario, *options->knowledge ? options->knowledge : NULL,
                    &self->loaded, err))
        return self->loaded.knowledge.base ? WITS_BAD_INPUT : WITS_NO_KNOWLEDGE;
    if (!prepare(self, err) || !(*options->saved ? play_load(self, options->saved, folder, err)
                                                 : play_start_anew(self, folder, err)))
        return WITS_BAD_INPUT;
    self->folder = arena_text(&self->memory, recording_whole_folder(self->record));
    self->news = (newsroom){self->run, options->tick_seconds};
    newsroom_cover_changes(&self->news);
    tell_of_end(self);
    if (guests_are_expected(self->loaded.scenario) &&
        !(self->outsiders = guests_open(self->run, &self->news, self->folder, err)))
        return WITS_BAD_INPUT;
    return WITS_OK;
}

static void take_move(play *self, game_input *input, const player_move *move) {
    buffer encoded = {0};
    wire_encode(&encoded, &move->decision->base);
    Wits__Answer answer = WITS__ANSWER__INIT;
    answer.tick = self->run->now.tick;
    answer.decisions = packed_of_one(&input->memory, move->agent, buffer_slice(&encoded));
    error fault = {"it is not in the world"};
    const char *name = course_name_of(&self->run->now, move->agent);
    if (!self->run->now.agents.items[move->agent].is_awake ||
        !simulation_answer(self->run, &answer, &fault))
        newsroom_add(&self->news, WITS_NEWS_TROUBLE, name, "%s does nothing: %s", name,
                     fault.message);
    vec_free(&encoded);
}

void play_open_tick(play *self, game_input *input) {
    simulation_open_turns(self->run);
    course_take_report(&self->run->now, newsroom_accept(&self->news, input));
    vec_each (move, &input->moves)
        take_move(self, input, move);
    if (self->outsiders)
        guests_offer_turns(self->outsiders);
}

bool play_close_tick(play *self, error *err) {
    if (!simulation_step(self->run, err) || !recording_keep_up(self->record, err))
        return false;
    if (self->outsiders)
        guests_follow_cast(self->outsiders);
    newsroom_cover_changes(&self->news);
    newsroom_cover_events(&self->news);
    tell_of_end(self);
    return true;
}

bool play_end(play *self, const char *reason, error *err) {
    recording *record = self->record;
    guests *outsiders = self->outsiders;
    self->record = NULL; /* Memory may run out on the way, and nothing must be closed twice. */
    self->outsiders = NULL;
    guests_close(outsiders, reason);
    bool is_whole = !record || *reason || recording_finish_early(record, err);
    recording_end(record, reason);
    return is_whole;
}

void play_free(play *self) {
    play_end(self, "the game could not start", NULL);
    newsroom_free(&self->news);
    simulation_destroy(self->run);
    builtin_commons_destroy(self->commons);
    scenario_unload(&self->loaded);
    arena_free(&self->memory);
    *self = (play){0};
}

void play_discard(play *self) {
    const char *const *files = WORDS(MANIFEST_FILE, JOURNAL_FILE, SCENARIO_FILE, KNOWLEDGE_FILE);
    for (; self->record && *files; files++)
        unlink(run_folder_file(&self->memory, recording_whole_folder(self->record), *files));
    play_free(self);
}
