#include "cli/loading/loading.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/loading/type_defaults.h"
#include "common/text.h"
#include "common/tree/read.h"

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
    const Wits__Plan *plan = self->plan->plan;
    size_t faulty;
    error cause;
    if (commonsense_define(self->knowledge.sense, plan->types, plan->n_types, &faulty, &cause))
        return true;
    const node *types = node_get(self->plan->root, "types");
    size_t index = 0;
    while (!text_equal(text_folded(&self->plan->memory, types->keys[index]->text),
                       plan->types[faulty]->name))
        index++;
    return node_fail(node_get(types->values[index], "sense"), err, "%s", cause.message);
}

static bool list_settings(const arguments *given, arena *memory, text_list *out, error *err) {
    arguments_list(given, "set", out);
    if (argument(given, "seed"))
        vec_push(out, arena_format(memory, "seed=%s", argument(given, "seed")));
    if (argument(given, "ticks"))
        vec_push(out, arena_format(memory, "ticks=%s", argument(given, "ticks")));
    return argument_count(given, "seed", 0, INT64_MAX, &(uint64_t){0}, err) &&
           argument_count(given, "ticks", 0, MAX_TICKS, &(uint64_t){0}, err);
}

bool scenario_check_programs(const loaded_scenario *self, error *err) {
    arena memory = {0};
    bool found = check_program(&memory, &self->plan->outside_world, err);
    vec_each (cohort, &self->plan->cohorts)
        found = found && (cohort->is_open || cohort->seats->n_names == 0 ||
                          check_program(&memory, &cohort->program, err));
    arena_free(&memory);
    return found;
}

bool scenario_load_given(loaded_scenario *self, const arguments *given, error *err) {
    *self = (loaded_scenario){0};
    arena memory = {0};
    text_list settings = {0};
    if (list_settings(given, &memory, &settings, err) &&
        knowledge_load(&self->knowledge, argument(given, "kb"), err))
        self->plan = scenario_load_amended(given->operands.items[0], &settings,
                                           spread_type_defaults, self->knowledge.base, err);
    vec_free(&settings);
    arena_free(&memory);
    return self->plan && scenario_check_programs(self, err) && scenario_define_types(self, err);
}

void scenario_unload(loaded_scenario *self) {
    knowledge_unload(&self->knowledge);
    scenario_destroy(self->plan);
}
