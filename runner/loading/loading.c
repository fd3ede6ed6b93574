#include "runner/loading/loading.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/loading/type_defaults.h"
#include "runner/loading/word_senses.h"

static const char *as_program(arena *memory, const char *from, const char *path) {
    struct stat status;
    path = *path == '/' ? path : arena_format(memory, "%s/%s", from, path);
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 ? path
                                                                                          : NULL;
}

const char *find_program(arena *memory, const char *name, const char *folder) {
    if (strchr(name, '/'))
        return as_program(memory, folder, name);
    const char *found = NULL;
    char *rest = arena_text(memory, getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin");
    for (char *entry; !found && (entry = strsep(&rest, ":"));)
        found =
            as_program(memory, folder, arena_format(memory, "%s/%s", *entry ? entry : ".", name));
    return found;
}

bool check_program(arena *memory, const program_spec *spec, error *err) {
    if (spec->command && access(spec->folder, X_OK) != 0)
        return node_fail(spec->source, err, "cannot use the folder %s; give another with `run in`",
                         spec->folder);
    if (!spec->command || find_program(memory, spec->command[0], spec->folder))
        return true;
    const char *program = spec->command[0];
    bool is_path = strchr(program, '/') != NULL;
    return node_fail(spec->source, err, "cannot find the program %s, or may not run it; %s",
                     program,
                     spec->source->line == 0 ? "install it, or give its path"
                     : is_path               ? "a path starts from the folder of this file"
                               : "install it, or write ./NAME for one beside this file");
}

bool scenario_define_types(loaded_scenario *self, error *err) {
    word_senses_pin(self->scenario, self->knowledge.base);
    const Wits__Plan *plan = self->scenario->plan;
    size_t faulty;
    error cause;
    if (commonsense_define(self->knowledge.sense, plan->types, plan->n_types, &faulty, &cause))
        return true;
    const node *types = node_get(self->scenario->root, "types");
    size_t index = 0;
    while (!text_equal(text_folded(&self->scenario->memory, types->keys[index]->text),
                       plan->types[faulty]->name))
        index++;
    return node_fail(node_get(types->values[index], "sense"), err, "%s", cause.message);
}

bool scenario_check_programs(const loaded_scenario *self, error *err) {
    arena memory = {0};
    bool found = check_program(&memory, &self->scenario->outside_world, err);
    vec_each (cohort, &self->scenario->cohorts)
        found = found && (cohort->is_open || (cohort->seats->n_names == 0 && !cohort->is_spawned) ||
                          check_program(&memory, &cohort->program, err));
    arena_free(&memory);
    return found;
}

bool scenario_load_requested(loaded_scenario *self, const scenario_request *request, error *err) {
    *self = (loaded_scenario){0};
    if (knowledge_load(&self->knowledge, request->knowledge_path, err))
        self->scenario = scenario_load_amended(request->path, &request->settings,
                                               spread_type_defaults, self->knowledge.base, err);
    return self->scenario && scenario_define_types(self, err);
}

void scenario_unload(loaded_scenario *self) {
    knowledge_unload(&self->knowledge);
    scenario_destroy(self->scenario);
    scenario_destroy(self->parent);
}
