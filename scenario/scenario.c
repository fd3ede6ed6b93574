/* A scenario's top level, and the order in which its sections are read. */
#include <ctype.h>
#include <libgen.h>

#include "common/base/files.h"
#include "scenario/reader.h"

enum { FORMAT_VERSION = 1, DEFAULT_DEADLINE_MS = 10000 };

/* This comes before the check of keys, since a newer format would fail that less helpfully. */
static bool check_version(reader *self, const node *root) {
    uint64_t version = FORMAT_VERSION;
    if (!node_count(node_get(root, "wits"), 1, UINT32_MAX, &version, self->err))
        return false;
    return version == FORMAT_VERSION ||
           node_fail(node_get(root, "wits"), self->err,
                     "this Wits reads scenario format %d only; use a newer Wits", FORMAT_VERSION);
}

static bool read_snapshots(reader *self, const node *given) {
    Wits__Plan *plan = self->out->plan;
    if (given && isdigit((unsigned char)*given->text))
        return read_ticks(self, given, 1, MAX_TICKS, &plan->snapshot_ticks);
    unsigned choice = 0;
    bool read = node_choice(given, KEYS("auto", "none"), &choice, self->err);
    plan->without_snapshots = choice != 0;
    if (!read)
        error_append(self->err, "; or give a number of ticks");
    return read;
}

static bool read_run_settings(reader *self, const node *root) {
    Wits__Plan *plan = self->out->plan;
    bool mail = true;
    bool read = read_clock(self, node_get(root, "clock")) &&
                keys_fill(self, KEYS_OF_SCENARIO, root, plan) &&
                node_name(node_get(root, "name"), (const char **)&plan->name, self->err) &&
                node_bool(node_get(root, "mail"), &mail, self->err) &&
                read_deadline(self, node_get(root, "deadline"), &self->deadline_ms) &&
                read_snapshots(self, node_get(root, "snapshots"));
    plan->mail_forbidden = !mail;
    plan->world_deadline_ms = self->deadline_ms;
    return read;
}

static bool read_world_settings(reader *self, const node *world) {
    world_settings *settings = &self->out->settings;
    return keys_check(KEYS_OF_WORLD, world, self->err) &&
           keys_fill(self, KEYS_OF_WORLD, world, settings) &&
           keys_check(KEYS_OF_RANGES, node_get(world, "ranges"), self->err) &&
           keys_fill(self, KEYS_OF_RANGES, node_get(world, "ranges"), settings) &&
           read_durations(self, node_get(world, "durations")) &&
           read_program(self, world, &self->out->outside_world) &&
           read_deadline(self, node_get(world, "deadline"), &self->out->plan->world_deadline_ms);
}

/* Silence would be a wrong result. Another world is given the rest, to do with as it likes. */
static bool check_outside_world(reader *self, const node *root) {
    if (!self->out->outside_world.command)
        return true;
    for (const char *const *key = KEYS("laws", "until", "ties"); *key; key++)
        if (node_get(root, *key))
            return node_fail(node_get(root, *key), self->err,
                             "only the built-in world has `%s`; remove that, or the world's `run`",
                             *key);
    vec_each (cohort, &self->out->cohorts)
        cohort->is_spawned = true;
    return self->out->cell_count <= MOST_CELLS_STAGED ||
           node_fail(self->out->outside_world.source, self->err,
                     "another program is given at most %d cells; let it make a larger grid itself",
                     MOST_CELLS_STAGED);
}

static void set_defaults_by_size(reader *self, const node *root) {
    enum { LEAST_MOST_AGENTS = 100000, ROOM_TO_GROW = 10, CELLS_PER_MS = 50 };
    scenario_spec *out = self->out;
    if (out->settings.most_agents == 0)
        out->settings.most_agents =
            (uint32_t)MIN(MAX(LEAST_MOST_AGENTS, ROOM_TO_GROW * out->agents.count), MAX_AGENTS);
    /* A law may have to look at every cell. */
    if (!node_get(root, "deadline") && !node_get(node_get(root, "world"), "deadline"))
        out->plan->world_deadline_ms += out->cell_count / CELLS_PER_MS;
}

/* Every name is declared before any is looked up, so the order within a file never matters. */
static bool declare_names(reader *self, const node *root) {
    const node *places;
    return read_types(self, node_get(root, "types")) &&
           node_require(root, "places", "{NAME: {type: NOUN}}", &places, self->err) &&
           read_places(self, places) && declare_agents(self, node_get(root, "agents")) &&
           read_objects(self, node_get(root, "objects"), false) &&
           declare_appearing_objects(self, node_get(root, "events")) &&
           declare_named_appearances(self, node_get(root, "actions")) &&
           declare_named_appearances(self, node_get(root, "laws")) &&
           name_and_place_objects(self) && check_cell_names(self) &&
           declare_actions(self, node_get(root, "actions"));
}

/* Effects bring in attributes, so the queries that may use them are checked afterwards. */
static bool read_happenings(reader *self, const node *root) {
    return read_natures(self) && read_bodies(self) && read_networks(self, node_get(root, "ties")) &&
           read_actions(self, node_get(root, "actions")) &&
           read_laws(self, node_get(root, "laws")) &&
           read_schedule(self, node_get(root, "events")) && check_outside_world(self, root) &&
           check_bodies(self) && read_rules(self, node_get(root, "rules")) &&
           check_action_conditions(self) && check_laws(self, node_get(root, "until"));
}

static bool check_doors_seen(reader *self, const node *root) {
    vec_each (cohort, &self->out->cohorts)
        if (self->out->settings.doors_seen != DOORS_WHOLE && cohort_is_built_in(cohort))
            return node_fail(node_get(node_get(root, "world"), "doors seen"), self->err,
                             "the built-in agent \"%s\" finds its way by whole doors; remove this, "
                             "or give that entry a program to `run`",
                             cohort->seats->name);
    return true;
}

static bool read_sections(reader *self, const node *root) {
    declare_built_in_verbs(self);
    declare_later_attributes(self, node_get(root, "changes"));
    bool read = keys_check(KEYS_OF_SCENARIO, root, self->err) && read_run_settings(self, root) &&
                read_world_settings(self, node_get(root, "world")) && declare_names(self, root) &&
                read_happenings(self, root) &&
                read_body(self, node_get(root, "body"), &self->usual_body) && read_agents(self) &&
                check_doors_seen(self, root) && read_expectations(self, node_get(root, "expect")) &&
                read_measures(self, node_get(root, "measures"));
    set_defaults_by_size(self, root);
    return read;
}

static scenario_spec *scenario_new(void) {
    scenario_spec *self = memory_new(1, sizeof *self);
    self->plan = wire_new(&self->memory, plan);
    symbols_init(&self->words);
    return self;
}

static bool read_tasks_alone(reader *self, const node *root, Wits__Profile *profile) {
    declare_built_in_verbs(self);
    const node *attributes = node_get(root, "attributes");
    self->trusts_predicates = attributes && text_equal(attributes->text, ANY_ATTRIBUTE);
    for (size_t i = 0; !self->trusts_predicates && i < node_item_count(attributes); i++)
        if (!read_attribute_name(self, node_item(attributes, i), &(const char *){0}))
            return false;
    for (size_t i = 0; i < profile->n_places; i++)
        reader_invent(self, &(node){.text = profile->places[i]->name}, A_PLACE);
    /* Actions are only named in a list, and described in a map. */
    const node *actions = node_get(root, "actions");
    const node *described = actions && actions->kind == NODE_MAP ? actions : NULL;
    for (size_t i = 0; !described && i < node_item_count(actions); i++)
        if (!declare_action(self, node_item(actions, i)))
            return false;
    return read_clock(self, node_get(root, "clock")) &&
           declare_named_appearances(self, described) && declare_actions(self, described) &&
           read_actions(self, described) && read_rules(self, node_get(root, "rules")) &&
           check_action_conditions(self) && read_known_actions(self, NULL, profile) &&
           read_tasks(self, root, profile);
}

/* Reads the tree, which is NULL after an error. Destroys the scenario if it is no good. */
static scenario_spec *finish(scenario_spec *self, Wits__Profile *only_tasks, bool is_revised,
                             error *err) {
    reader sections = {self,
                       &self->memory,
                       err,
                       .deadline_ms = DEFAULT_DEADLINE_MS,
                       .is_worldless = only_tasks != NULL,
                       .is_revised = is_revised};
    self->written = self->root;
    bool read = self->root &&
                (only_tasks ? read_tasks_alone(&sections, self->root, only_tasks)
                            : check_version(&sections, self->root) && read_parameters(&sections) &&
                                  read_sections(&sections, self->root) && read_changes(&sections));
    names_free(&sections.types);
    names_free(&sections.helpers);
    names_free(&sections.auto_named);
    names_free(&sections.sensations);
    names_free(&sections.nature_keys);
    vec_free(&sections.natures);
    vec_free(&sections.skills);
    vec_free(&sections.services_wanted);
    arena_free(&sections.scratch);
    vec_free(&sections.type_defaults);
    vec_free(&sections.auto_numbers);
    if (read)
        return self;
    scenario_destroy(self);
    return NULL;
}

/* Such keys are there only to hold anchors. */
static bool holds_templates(const char *key) {
    return node_keys_match(key, "templates") || strncmp(key, "x-", 2) == 0;
}

static const node *without_templates(arena *memory, const node *root) {
    node *kept = arena_copy(memory, root, sizeof *root);
    kept->keys = arena_new(memory, root->count, sizeof *kept->keys);
    kept->values = arena_new(memory, root->count, sizeof *kept->values);
    kept->count = 0;
    for (size_t i = 0; i < root->count; i++) {
        kept->keys[kept->count] = root->keys[i];
        kept->values[kept->count] = root->values[i];
        kept->count += !holds_templates(root->keys[i]->text);
    }
    return kept;
}

static const node *with_default_name(arena *memory, const node *root, const char *path) {
    enum { LONGEST_DEFAULT_NAME = 100 };
    if (node_get(root, "name"))
        return root;
    const char *file = path_is_descriptor(path) ? "" : basename(arena_text(memory, path));
    char *stem = arena_text_part(memory, file, MIN(strcspn(file, "."), LONGEST_DEFAULT_NAME));
    node name = {.quoted = true,
                 .text = stem[strspn(stem, " _")] && !text_holds_control(stem) ? stem : "scenario",
                 .file = root->file};
    return tree_with(memory, root, "name", arena_copy(memory, &name, sizeof name));
}

/* A template is set as it is read, before its aliases are. All else is set afterwards. */
static const node *load_with_settings(arena *memory, const char *path, const text_list *texts,
                                      error *err) {
    tree_source source = {0};
    VEC(tree_setting) later = {0};
    bool read = true;
    for (size_t i = 0; read && i < texts->count; i++) {
        tree_setting setting;
        read = tree_setting_read(&setting, memory, texts->items[i], err);
        if (read && holds_templates(setting.parts[0]))
            vec_push(&source.settings, setting);
        else
            vec_push(&later, setting);
    }
    const node *root = read ? load_with_includes(memory, path, &source, err) : NULL;
    vec_each (setting, &source.settings) {
        if (!root || setting->has_reached_anchor)
            continue;
        node_explain(&setting->origin, err,
                     "no anchor stands for this value, so setting it would change nothing; check "
                     "the key, or set the value where it is used");
        root = NULL;
    }
    if (root)
        root = with_default_name(memory, without_templates(memory, root), path);
    vec_each (setting, &later)
        root = root && parameters_check_setting(root, setting, err)
                   ? tree_set(memory, root, setting, err)
                   : NULL;
    vec_free(&source.settings);
    vec_free(&later);
    return root;
}

static scenario_spec *resolve_and_finish(scenario_spec *self, const node *root, error *err) {
    self->root = root ? resolve_paths(&self->memory, root, err) : NULL;
    self = finish(self, NULL, false, err);
    if (self) {
        buffer resolved = {0};
        tree_write_yaml(&resolved, self->written);
        self->plan->scenario = arena_text(&self->memory, buffer_text(&resolved));
        vec_free(&resolved);
    }
    return self;
}

scenario_spec *scenario_load(const char *path, const text_list *settings, error *err) {
    return scenario_load_amended(path, settings, NULL, NULL, err);
}

scenario_spec *scenario_load_amended(const char *path, const text_list *settings,
                                     tree_amender *amend, const void *context, error *err) {
    scenario_spec *self = scenario_new();
    const node *root = load_with_settings(&self->memory, path, settings, err);
    if (root && node_get(root, "include")) {
        node_explain(node_get(root, "include"), err,
                     "`include` cannot be set; write it in the file");
        root = NULL;
    }
    if (root && amend)
        root = amend(&self->memory, root, context);
    return resolve_and_finish(self, root, err);
}

scenario_spec *scenario_adopt(const node *root, error *err) {
    return resolve_and_finish(scenario_new(), root, err);
}

scenario_spec *scenario_parse(const char *text, error *err) {
    scenario_spec *self = scenario_new();
    self->root = tree_parse(&self->memory, "scenario", text_slice(text), err);
    self->plan->scenario = arena_text(&self->memory, text);
    return finish(self, NULL, false, err);
}

scenario_spec *scenario_read(const node *root, error *err) {
    return scenario_read_tasks(root, NULL, err);
}

scenario_spec *scenario_read_tasks(const node *root, Wits__Profile *profile, error *err) {
    scenario_spec *self = scenario_new();
    self->root = root;
    return finish(self, profile, false, err);
}

scenario_spec *scenario_read_revised(const node *root, error *err) {
    scenario_spec *self = scenario_new();
    self->root = root;
    return finish(self, NULL, true, err);
}

void scenario_destroy(scenario_spec *self) {
    if (!self)
        return;
    names_free(&self->names);
    names_free(&self->verbs);
    names_free(&self->attributes);
    vec_free(&self->named);
    vec_each (grid, &self->grids)
        free(grid->names);
    vec_each (network, &self->networks) {
        vec_free(&network->members);
        vec_free(&network->listed);
    }
    vec_free(&self->places);
    vec_free(&self->grids);
    vec_free(&self->door_objects);
    vec_free(&self->prototypes);
    vec_free(&self->networks);
    vec_free(&self->laws);
    pair_index_free(&self->doorway_numbers);
    vec_free(&self->cohorts);
    vec_free(&self->agents);
    vec_free(&self->objects);
    vec_free(&self->sensations);
    vec_free(&self->schedule);
    vec_free(&self->actions);
    vec_free(&self->rule_sources);
    vec_free(&self->sought_types);
    vec_free(&self->changed_attributes);
    vec_free(&self->tasks);
    vec_free(&self->job_queries);
    vec_free(&self->goals);
    vec_free(&self->expectations);
    vec_free(&self->measures);
    vec_free(&self->reward_queries);
    vec_each (later, &self->revisions)
        scenario_destroy(later->scenario);
    vec_free(&self->revisions);
    door_map_free(&self->doors);
    symbols_free(&self->words);
    theory_free(&self->rules);
    arena_free(&self->memory);
    free(self);
}
