#include "runner/loading/relocation.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/loading/program_files.h"

static bool is_within(const char *path, const char *folder) {
    size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

/* Goes from `is` the way that leads from `was` to the folder. NULL if nothing is there. */
static const char *counterpart(arena *memory, const char *folder, const char *was, const char *is) {
    while (!is_within(folder, was)) {
        was = path_folder(memory, was);
        is = path_folder(memory, is);
    }
    return path_resolved(memory, arena_format(memory, "%s/%s", is, folder + strlen(was)));
}

static bool holds_code_of(const program_spec *program, const char *folder, const char *other) {
    names here = {0};
    names there = {0};
    program_files_gather(program, folder, &here);
    program_files_gather(program, other, &there);
    bool holds = false;
    vec_each (path, &here.entries)
        holds |= program_file_is_code(path->text) && names_find(&there, path->text) == NONE;
    names_free(&here);
    names_free(&there);
    return holds;
}

static const node *relocate(const program_spec *program, const node *entry, const char *was,
                            const char *is, arena *memory) {
    const node *given = node_get(entry, "run in"); /* The program that `llm` implies has none. */
    bool is_stored = program->command && given && given->line > 0; /* Not just --set. */
    const char *moved = is_stored ? counterpart(memory, program->folder, was, is) : NULL;
    if (!moved || text_holds_control(moved) || !holds_code_of(program, moved, program->folder))
        return entry;
    node folder = *given;
    folder.text = moved;
    return tree_with(memory, entry, "run in", arena_copy(memory, &folder, sizeof folder));
}

scenario_spec *relocate_programs(scenario_spec *scenario, const char *was, const char *is,
                                 error *err) {
    arena *memory = &scenario->memory;
    const node *root = scenario->written;
    if (scenario->outside_world.command)
        root =
            tree_with(memory, root, "world",
                      relocate(&scenario->outside_world, node_get(root, "world"), was, is, memory));
    const node *agents = node_get(root, "agents");
    if (agents && agents->kind == NODE_MAP) {
        node *moved = arena_copy(memory, agents, sizeof *agents);
        moved->values = arena_new(memory, agents->count, sizeof *moved->values);
        for (size_t i = 0; i < agents->count; i++)
            moved->values[i] =
                relocate(&scenario->cohorts.items[i].program, agents->values[i], was, is, memory);
        root = tree_with(memory, root, "agents", moved);
    }
    buffer text = {0};
    tree_write_yaml(&text, root);
    if (!text_equal(buffer_text(&text), scenario->plan->scenario)) {
        scenario_destroy(scenario);
        scenario = scenario_parse(buffer_text(&text), err);
    }
    vec_free(&text);
    return scenario;
}
