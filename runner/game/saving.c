/* A saved game holds the whole journal, so that a game that goes on from it still replays from its
 * start. It holds no scenario, and so loading one cannot start a stranger's program. */
#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "broker/journal/journal.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/storage/archive.h"
#include "common/storage/run_folder.h"
#include "runner/game/past.h"
#include "runner/game/play.h"

enum { SAVED_GAME_FORMAT_VERSION = 1 };
#define OWNER "a game"
#define MAX_SAVED_GAME_BYTES (4096 * MIB)

typedef struct {
    uint32_t version; /* The simulation's. `state` suits no other. */
    const char *origin;
    buffer state, journal;
} saved_game;

static bool archive_game(archive file, saved_game *game, error *err) {
    archive_u32(&file, &game->version);
    game->origin = archive_text(&file, game->origin);
    archive_bytes(&file, &game->state);
    archive_bytes(&file, &game->journal);
    return archive_close(&file, err);
}

bool play_save(play *self, const char *path, error *err) {
    if (simulation_has_ended(self->run))
        return fail(err, "the game has ended, so there is nothing to go on with");
    saved_game game = {SIMULATION_VERSION, self->setup.origin};
    buffer bytes = {0};
    bool is_saved =
        simulation_save(self->run, &game.state, err) &&
        recording_copy_journal(self->record, MAX_SAVED_GAME_BYTES, &game.journal, err) &&
        archive_game(archive_to_save(&bytes, SAVED_GAME_FORMAT_VERSION, OWNER), &game, err) &&
        (bytes.count <= MAX_SAVED_GAME_BYTES ||
         fail(err, "it has more than 4,096 MiB; go on from its folder instead")) &&
        file_replace(path, buffer_slice(&bytes), err);
    vec_free(&bytes);
    vec_free(&game.state);
    vec_free(&game.journal);
    return is_saved;
}

/* The built-in agents decide again for themselves. A round holds what players decided, and a
 * guest's decision comes before it as a thought. */
static bool repeat_decisions(play *self, uint64_t tick, const Wits__Packed *decisions,
                             bool of_players, error *err) {
    const course *now = &self->run->now;
    arena memory = {0};
    bool fits = packed_is_sound(decisions) || fail(err, "its journal is damaged");
    if (tick == now->tick)
        simulation_open_turns(self->run);
    for (packed_reader piece = {.packed = decisions}; fits && packed_next(&piece);) {
        const cohort_spec *cohort =
            piece.agent < now->agents.count
                ? &self->loaded.scenario->cohorts.items[now->agents.items[piece.agent].cohort]
                : NULL;
        if (cohort && (cohort_is_built_in(cohort) || cohort_is_of_players(cohort) != of_players))
            continue;
        Wits__Answer answer = WITS__ANSWER__INIT;
        answer.tick = tick;
        answer.decisions = packed_of_one(&memory, piece.agent, piece.bytes);
        fits = simulation_answer(self->run, &answer, err);
    }
    arena_free(&memory);
    return fits;
}

static bool repeat_record(play *self, const Wits__Record *record, error *err) {
    simulation *run = self->run;
    switch (record->kind_case) {
    case WITS__RECORD__KIND_BATCH:
        return record->batch->more ||
               slice_equal(wire_slice(record->batch->changes), wire_slice(run->batch->changes)) ||
               fail(err,
                    "tick %" PRIu64
                    " does not come out as it did; give the scenario, the level and "
                    "the Wits that it was played with",
                    run->now.tick);
    case WITS__RECORD__KIND_THOUGHT:
        return repeat_decisions(self, record->thought->tick, record->thought->decisions, false,
                                err);
    case WITS__RECORD__KIND_ROUND:
        if (record->round->engine)
            course_take_report(&run->now, record->round->engine);
        return repeat_decisions(self, record->round->tick, record->round->decisions, true, err) &&
               simulation_step(run, err) && recording_keep_up(self->record, err);
    default:
        return true;
    }
}

/* A journal that is cut, as after a crash, counts up to there. */
static bool play_again(play *self, const char *journal, const char *folder, error *err) {
    journal_reader *reader = journal_open(journal, err);
    bool is_well = reader && play_start_anew(self, folder, err);
    const Wits__Record *record;
    journal_status status = JOURNAL_END;
    while (is_well && (status = journal_read(reader, &record, err)) == JOURNAL_RECORD)
        is_well = repeat_record(self, record, err);
    journal_reader_close(reader);
    if (!is_well || status == JOURNAL_DAMAGED)
        return false;
    /* A game is saved between two ticks, so one that has begun is finished. */
    return !self->run->now.turns_are_open ||
           (simulation_step(self->run, err) && recording_keep_up(self->record, err));
}

static bool play_again_from_memory(play *self, slice journal, const char *folder, error *err) {
    int file = memfd_create("journal", MFD_CLOEXEC);
    bool is_well =
        file >= 0 && file_write_all(file, journal)
            ? play_again(self, arena_format(&self->memory, "/dev/fd/%d", file), folder, err)
            : fail(err, "cannot unpack its journal: %s", strerror(errno));
    if (file >= 0)
        close(file);
    return is_well;
}

static bool restore(play *self, const saved_game *game, const char *folder, error *err) {
    if (!text_equal(game->origin, self->setup.origin))
        return fail(err, "it was saved with another scenario, level or knowledge base; give the "
                         "same ones");
    if (game->version != SIMULATION_VERSION)
        return play_again_from_memory(self, buffer_slice(&game->journal), folder, err);
    self->run = simulation_new(&self->setup, buffer_slice(&game->state), err);
    self->record = self->run ? recording_go_on(self->run, &self->loaded, folder,
                                               buffer_slice(&game->journal), err)
                             : NULL;
    return self->record != NULL;
}

static bool load_file(play *self, const char *path, const char *folder, error *err) {
    buffer bytes = {0};
    saved_game game = {0};
    bool is_loaded =
        file_read(path, MAX_SAVED_GAME_BYTES, &bytes, err) &&
        archive_game(archive_to_restore(buffer_slice(&bytes), SAVED_GAME_FORMAT_VERSION, OWNER),
                     &game, err) &&
        restore(self, &game, folder, err);
    vec_free(&bytes);
    vec_free(&game.state);
    vec_free(&game.journal);
    return is_loaded;
}

bool play_load(play *self, const char *saved, const char *folder, error *err) {
    struct stat status = {0};
    stat(saved, &status);
    bool is_loaded =
        S_ISDIR(status.st_mode)
            ? play_again(self, run_folder_file(&self->memory, saved, JOURNAL_FILE), folder, err)
        : (size_t)status.st_size > MAX_SAVED_GAME_BYTES
            ? fail(err, "a saved game has at most 4,096 MiB, so this is none")
            : load_file(self, saved, folder, err);
    if (!is_loaded)
        error_prefix(err, "cannot load %s: ", saved);
    return is_loaded;
}
