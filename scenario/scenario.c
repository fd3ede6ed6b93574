/* A scenario's top level, and the order in which its sections are read. */
#include <ctype.h>
#include <libgen.h>

#include "scenario/reader.h"

enum {
    FORMAT_VERSION = 1,
    DEFAULT_TICKS = 1000,
    DEFAULT_DEADLINE_MS = 10000,
    DEFAULT_QUOTA = 256,
    DEFAULT_MAILBOX = 1024,
    DEFAULT_RESTARTS = 3
};
enum { MAX_QUOTA = 100000, MAX_COMPANY = 1000, MAX_RESTARTS = 1000 };

static const world_settings default_settings = {
    .speed = METRE,
    .reach = METRE,
    .earshot = 10 * METRE,
    .sight = 20 * METRE,
    .ranges = {[SENSE_LOOK] = 20 * METRE, [SENSE_LISTEN] = 10 * METRE, [SENSE_SMELL] = 3 * METRE},
    .company = 9,
    .glance = 5,
};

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
        return node_count(given, 1, MAX_TICKS, &plan->snapshot_ticks, self->err);
    unsigned choice = 0;
    bool read = node_choice(given, KEYS("auto", "none"), &choice, self->err);
    plan->without_snapshots = choice != 0;
    if (!read)
        error_append(self->err, "; or give a number of ticks");
    return read;
}

static bool read_recovery(reader *self, const node *root) {
    Wits__Plan *plan = self->out->plan;
    unsigned choice = WITS__ON_FAILURE__ON_FAILURE_RESTART;
    plan->restarts = DEFAULT_RESTARTS;
    bool read =
        node_choice(node_get(root, "on failure"), KEYS("restart", "continue", "fail"), &choice,
                    self->err) &&
        node_count32(node_get(root, "restarts"), 0, MAX_RESTARTS, &plan->restarts, self->err) &&
        read_snapshots(self, node_get(root, "snapshots"));
    plan->on_failure = choice;
    return read;
}

static bool read_run_settings(reader *self, const node *root) {
    Wits__Plan *plan = self->out->plan;
    plan->seed = 1;
    plan->ticks = DEFAULT_TICKS;
    plan->quota = DEFAULT_QUOTA;
    plan->mailbox = DEFAULT_MAILBOX;
    bool mail = true;

    bool read = node_name(node_get(root, "name"), (const char **)&plan->name, self->err) &&
                node_count(node_get(root, "seed"), 0, INT64_MAX, &plan->seed, self->err) &&
                node_count(node_get(root, "ticks"), 0, MAX_TICKS, &plan->ticks, self->err) &&
                node_bool(node_get(root, "mail"), &mail, self->err) &&
                node_count32(node_get(root, "quota"), 1, MAX_QUOTA, &plan->quota, self->err) &&
                node_count32(node_get(root, "mailbox"), 1, MAX_QUOTA, &plan->mailbox, self->err) &&
                read_deadline(self, node_get(root, "deadline"), &self->deadline_ms) &&
                read_recovery(self, root);
    plan->mail_forbidden = !mail;

    plan->world_deadline_ms = self->deadline_ms;
    return read;
}

static bool read_usual_ranges(reader *self, const node *ranges) {
    bool read = node_check_keys(ranges, "metres by sense", passive_sense_names, self->err);
    for (passive_sense sense = SENSE_LOOK; read && sense < PASSIVE_SENSES; sense++)
        read = read_length(self, node_get(ranges, passive_sense_names[sense]), 0,
                           &self->out->settings.ranges[sense]);
    return read;
}

static bool read_world_settings(reader *self, const node *world) {
    world_settings *settings = &self->out->settings;
    *settings = default_settings;
    return node_check_keys(world, "the world's settings",
                           KEYS("speed", "reach", "earshot", "sight", "company", "glance", "unseen",
                                "ranges", "durations", "deadline", "run", "run in", "settings",
                                "trust save"),
                           self->err) &&
           read_length(self, node_get(world, "speed"), METRE / 100, &settings->speed) &&
           read_length(self, node_get(world, "reach"), METRE / 100, &settings->reach) &&
           read_length(self, node_get(world, "earshot"), 0, &settings->earshot) &&
           read_length(self, node_get(world, "sight"), 0, &settings->sight) &&
           node_count32(node_get(world, "company"), 0, MAX_COMPANY, &settings->company,
                        self->err) &&
           node_count32(node_get(world, "glance"), 1, MAX_OBJECTS, &settings->glance, self->err) &&
           node_number(node_get(world, "unseen"), 0, 1, &settings->unseen, self->err) &&
           read_usual_ranges(self, node_get(world, "ranges")) &&
           read_durations(self, node_get(world, "durations")) &&
           read_program(self, world, &self->out->outside_world) &&
           read_deadline(self, node_get(world, "deadline"), &self->out->plan->world_deadline_ms);
}

/* Every name is declared before any is looked up, so the order within a file never matters. */
static bool read_sections(reader *self, const node *root) {
    const node *places;
    const node *events = node_get(root, "events");
    const node *actions = node_get(root, "actions");
    declare_built_in_verbs(self);
    return check_version(self, root) &&
           node_check_keys(root, "a scenario",
                           KEYS("wits", "name", "seed", "ticks", "include", "templates", "world",
                                "types", "places", "objects", "body", "agents", "actions", "events",
                                "rules", "expect", "measures", "mail", "quota", "mailbox",
                                "deadline", "on failure", "restarts", "snapshots"),
                           self->err) &&
           read_run_settings(self, root) && read_world_settings(self, node_get(root, "world")) &&
           node_require(root, "places", "{NAME: {type: NOUN}}", &places, self->err) &&
           read_places(self, places) && read_types(self, node_get(root, "types")) &&
           declare_agents(self, node_get(root, "agents")) &&
           read_objects(self, node_get(root, "objects"), false) &&
           declare_appearing_objects(self, events) && name_and_place_objects(self) &&
           declare_actions(self, actions) && read_natures(self) && read_actions(self, actions) &&
           read_schedule(self, events) && read_rules(self, node_get(root, "rules")) &&
           check_action_conditions(self, actions) &&
           read_body(self, node_get(root, "body"), &self->usual_body) && read_agents(self) &&
           read_expectations(self, node_get(root, "expect")) &&
           read_measures(self, node_get(root, "measures"));
}

static scenario_spec *scenario_new(void) {
    scenario_spec *self = memory_new(1, sizeof *self);
    self->plan = wire_new(&self->memory, plan);
    symbols_init(&self->words);
    return self;
}

/* Reads the tree, which is NULL after an error. Destroys the scenario if it is no good. */
static scenario_spec *finish(scenario_spec *self, error *err) {
    reader sections = {self, &self->memory, err, .deadline_ms = DEFAULT_DEADLINE_MS};
    bool read = self->root && read_sections(&sections, self->root);
    names_free(&sections.types);
    names_free(&sections.attributes);
    names_free(&sections.helpers);
    names_free(&sections.auto_named);
    names_free(&sections.sensations);
    names_free(&sections.nature_keys);
    vec_free(&sections.natures);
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
    const char *file = basename(arena_text(memory, path));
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
        root = root ? tree_set(memory, root, setting, err) : NULL;
    vec_free(&source.settings);
    vec_free(&later);
    return root;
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
    self->root = root = root ? resolve_paths(&self->memory, root, err) : NULL;
    self = finish(self, err);
    if (self) {
        buffer resolved = {0};
        tree_write_yaml(&resolved, root);
        self->plan->scenario = arena_text(&self->memory, buffer_text(&resolved));
        vec_free(&resolved);
    }
    return self;
}

scenario_spec *scenario_parse(const char *text, error *err) {
    scenario_spec *self = scenario_new();
    self->root = tree_parse(&self->memory, "scenario", text_slice(text), err);
    self->plan->scenario = arena_text(&self->memory, text);
    return finish(self, err);
}

scenario_spec *scenario_read(const node *root, error *err) {
    scenario_spec *self = scenario_new();
    self->root = root;
    return finish(self, err);
}

void scenario_destroy(scenario_spec *self) {
    if (!self)
        return;
    names_free(&self->names);
    names_free(&self->verbs);
    vec_free(&self->named);
    vec_free(&self->places);
    vec_free(&self->cohorts);
    vec_free(&self->agents);
    vec_free(&self->objects);
    vec_free(&self->sensations);
    vec_free(&self->schedule);
    vec_free(&self->actions);
    vec_free(&self->rule_sources);
    vec_free(&self->expectations);
    vec_free(&self->measures);
    door_map_free(&self->doors);
    symbols_free(&self->words);
    theory_free(&self->rules);
    arena_free(&self->memory);
    free(self);
}
