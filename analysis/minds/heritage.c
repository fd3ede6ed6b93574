#include "analysis/minds/heritage.h"

#include <errno.h>
#include <unistd.h>

#include "analysis/minds/heritage_report.h"
#include "analysis/minds/rule_places.h"
#include "analysis/minds/schema.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/storage/run_folder.h"
#include "common/wire/packed.h"

/* An agent notes all of its heritage in its first decision. */
#define MAX_HERITAGE_BYTES (MAX_DECISION_BYTES / 4 * 3)

static size_t count_items(const Wits__Heritage *heritage) {
    return heritage->n_rates + heritage->n_rules + heritage->n_affordances + heritage->n_skills +
           (heritage->concepts != NULL);
}

static size_t size_as_notes(const Wits__Heritage *heritage) {
    enum { BYTES_AROUND_A_NOTE = 16 };
    return wits__heritage__get_packed_size(heritage) +
           count_items(heritage) * (strlen(heritage->origin) + BYTES_AROUND_A_NOTE);
}

static void mark_absent_places(const scenario_spec *scenario, arena *memory,
                               Wits__Heritage *heritage) {
    for (size_t i = 0; i < heritage->n_rules; i++) {
        Wits__LearnedRule *learned = heritage->rules[i];
        for (size_t k = 0; k < learned->n_places; k++)
            if (!scenario_has_place(scenario, learned->places[k]))
                wire_append(memory, learned, absent_places, learned->places[k]);
    }
}

static bool gather(const scenario_spec *scenario, stored_minds *minds, packed_writer *out,
                   heritage_report *news, error *err) {
    arena memory = {0};
    bool is_sound = true;
    for (uint32_t agent = 0; is_sound && agent < scenario->agents.count; agent++) {
        const char *name = scenario->agents.items[agent].name;
        if (names_find(stored_minds_agents(minds), name) == NONE) {
            vec_push(&news->newcomers, name);
            continue;
        }
        arena_reset(&memory);
        Wits__Heritage *heritage = stored_minds_heritage(minds, &memory, name, err);
        is_sound = heritage &&
                   (size_as_notes(heritage) <= MAX_HERITAGE_BYTES ||
                    fail(err,
                         "%s: what %s learned is larger than the limit of %zu MiB; delete some of "
                         "its rows in a copy of the file",
                         stored_minds_path(minds), name, MAX_HERITAGE_BYTES / MIB));
        if (is_sound && count_items(heritage) == 0) {
            vec_push(&news->empty_handed, name);
        } else if (is_sound) {
            mark_absent_places(scenario, &memory, heritage);
            packed_add(out, agent, &heritage->base);
            heritage_report_add_heir(news, name, heritage);
        }
    }
    arena_free(&memory);
    return is_sound;
}

static stored_minds *load(scenario_spec *scenario, const char *path, heritage_report *news,
                          error *err) {
    stored_minds *minds = stored_minds_open(path, err);
    packed_writer heritages = {0};
    if (minds && gather(scenario, minds, &heritages, news, err)) {
        Wits__Packed view = packed_view(&heritages);
        scenario->plan->heritages = wire_copy(&scenario->memory, &view.base);
    } else {
        stored_minds_close(minds);
        minds = NULL;
    }
    packed_free(&heritages);
    return minds;
}

stored_minds *heritage_load(scenario_spec *scenario, const char *path, error *err) {
    heritage_report news = {0};
    stored_minds *minds = load(scenario, path, &news, err);
    if (minds) {
        vec_each (entry, &stored_minds_agents(minds)->entries)
            if (scenario_find(scenario, entry->text).kind != AN_AGENT)
                vec_push(&news.left_behind, entry->text);
    }
    if (minds && !heritage_report_tell(&news, stored_minds_path(minds), err)) {
        stored_minds_close(minds);
        minds = NULL;
    }
    heritage_report_free(&news);
    return minds;
}

bool heritage_keep(const stored_minds *minds, const char *folder, error *err) {
    arena memory = {0};
    bool kept = !minds || file_replace(run_folder_file(&memory, folder, HERITAGE_FILE),
                                       stored_minds_bytes(minds), err);
    arena_free(&memory);
    return kept;
}

static stored_minds *load_quietly(scenario_spec *scenario, const char *path, error *err) {
    heritage_report unheard = {0};
    stored_minds *minds = load(scenario, path, &unheard, err);
    heritage_report_free(&unheard);
    return minds;
}

bool heritage_load_quietly(scenario_spec *scenario, const char *path, error *err) {
    stored_minds *minds = load_quietly(scenario, path, err);
    bool loaded = minds != NULL;
    stored_minds_close(minds);
    return loaded;
}

bool heritage_pass_on(scenario_spec *scenario, const char *folder, stored_minds **minds,
                      error *err) {
    const char *path = run_folder_file(&scenario->memory, folder, HERITAGE_FILE);
    return (access(path, F_OK) != 0 && errno == ENOENT) ||
           (*minds = load_quietly(scenario, path, err));
}

bool heritage_reload(scenario_spec *scenario, const char *folder, error *err) {
    stored_minds *minds = NULL;
    bool loaded = heritage_pass_on(scenario, folder, &minds, err);
    stored_minds_close(minds);
    return loaded;
}
