#include "runner/results/storing.h"

#include <unistd.h>

#include "analysis/minds/heritage.h"
#include "analysis/minds/minds_writer.h"
#include "analysis/minds/schema.h"
#include "common/storage/run_folder.h"
#include "runner/loading/manifest.h"

bool minds_store(const char *folder, error *err) {
    run_folder held = {0};
    loaded_scenario loaded = {0};
    story *told = story_open(folder, err);
    bool is_ready = told && run_folder_reopen(&held, folder, err) &&
                    manifest_load_run(folder, &(text_list){0}, &loaded, &(manifest){0}, err) &&
                    heritage_reload(loaded.scenario, folder, err);
    minds_writer *minds = is_ready ? minds_writer_new(loaded.scenario, told) : NULL;
    bool is_stored =
        minds && minds_writer_hear_all(minds, told, err) && minds_writer_write(minds, folder, err);
    minds_writer_destroy(minds);
    scenario_unload(&loaded);
    run_folder_release(&held);
    story_close(told);
    return is_stored;
}

static bool holds(const char *folder, const char *file) {
    arena memory = {0};
    bool is_there = access(run_folder_file(&memory, folder, file), F_OK) == 0;
    arena_free(&memory);
    return is_there;
}

bool minds_store_if_wanting(const char *path, error *err) {
    return !path || !holds(path, RESULT_FILE) || holds(path, MINDS_FILE) || minds_store(path, err);
}
