/* `changes`: each is read as a whole scenario, which takes the place of the one before. */
#include "scenario/reader.h"

enum { MAX_CHANGES = 100 };

void declare_later_attributes(reader *self, const node *tree) {
    for (size_t i = 0; tree && i < tree->count; i++) {
        const node *inner = tree->values[i];
        bool are_attributes = tree->kind == NODE_MAP && inner->kind == NODE_MAP &&
                              (node_keys_match(tree->keys[i]->text, "to") ||
                               node_keys_match(tree->keys[i]->text, "attributes"));
        error *err = self->err;
        self->err = &(error){{0}}; /* Any fault is found when the change itself is read. */
        for (size_t k = 0; are_attributes && k < inner->count; k++)
            read_attribute_name(self, inner->keys[k], &(const char *){0});
        self->err = err;
        declare_later_attributes(self, inner);
    }
}

static const node *apply_settings(reader *self, const node *tree, const node *settings,
                                  buffer *words) {
    for (size_t i = 0; tree && i < settings->count; i++) {
        const node *key = settings->keys[i];
        tree_setting setting;
        if (!tree_setting_read(&setting, self->memory, arena_format(self->memory, "%s=", key->text),
                               self->err))
            return NULL;
        setting.origin =
            (node){.text = "", .file = key->file, .line = key->line, .column = key->column};
        setting.value = settings->values[i];
        buffer_format(words, "%s%s%s%s", i ? ", " : "", key->text, *setting.value->text ? "=" : "",
                      setting.value->text);
        tree = parameters_check_setting(tree, &setting, self->err)
                   ? tree_set(self->memory, tree, &setting, self->err)
                   : NULL;
    }
    return tree;
}

static Wits__Revision *new_revision(reader *self, uint64_t tick, char *json) {
    Wits__Revision *made = wire_new(self->memory, revision);
    made->tick = tick;
    made->json = json;
    return made;
}

/* Programs are told of new parameters and settings. The world saves attributes by their number in
 * the first scenario, and births need a seat, so that one must know of both. */
static void prepare_first(reader *self, const scenario_spec *before, const revision *change) {
    scenario_spec *first = self->out;
    const scenario_spec *after = change->scenario;
    if (!text_equal(before->plan->parameters, after->plan->parameters))
        wire_append(self->memory, first->plan, revisions,
                    new_revision(self, change->tick, after->plan->parameters));
    for (size_t i = 0; i < first->cohorts.count; i++) {
        char *settings = after->cohorts.items[i].seats->profile->settings;
        if (!text_equal(before->cohorts.items[i].seats->profile->settings, settings))
            wire_append(self->memory, first->cohorts.items[i].seats->profile, revisions,
                        new_revision(self, change->tick, settings));
        first->cohorts.items[i].is_spawned |= after->cohorts.items[i].is_spawned;
    }
    vec_each (known, &after->attributes.entries)
        names_add(&first->attributes, known->text);
}

static bool read_revision(reader *self, const node *entry) {
    scenario_spec *first = self->out;
    revision last = first->revisions.count ? *vec_last(&first->revisions) : (revision){0, first};
    revision change = {0};
    const node *when, *settings;
    if (!keys_check(KEYS_OF_CHANGE, entry, self->err) ||
        !node_require(entry, "tick", "10", &when, self->err) ||
        !node_require(entry, "set", "{parameters.NAME: VALUE}", &settings, self->err) ||
        !node_check_map(settings, "values by key", self->err) ||
        !read_moment(self, when, 0, &change.tick))
        return false;
    if (change.tick < last.tick)
        return node_fail(when, self->err, "changes come in order of time; move this one up");
    buffer words = {0};
    const node *tree = apply_settings(self, last.scenario->written, settings, &words);
    change.words = arena_text(self->memory, buffer_text(&words));
    vec_free(&words);
    change.scenario = tree ? scenario_read_revised(tree, self->err) : NULL;
    if (!change.scenario)
        return false;
    vec_push(&first->revisions, change);
    const char *obstacle =
        revision_find_obstacle(&self->scratch, last.scenario, change.scenario, change.tick);
    if (obstacle)
        return node_fail(settings, self->err,
                         "this would change %s, which is settled when a run begins; set it for a "
                         "new run instead",
                         obstacle);
    prepare_first(self, last.scenario, &change);
    return true;
}

bool read_changes(reader *self) {
    const node *changes = self->is_revised ? NULL : node_get(self->out->root, "changes");
    if (node_item_count(changes) > MAX_CHANGES)
        return node_fail(changes, self->err,
                         "a scenario has at most %d changes; use a law for what recurs",
                         MAX_CHANGES);
    for (size_t i = 0; i < node_item_count(changes); i++)
        if (!read_revision(self, node_item(changes, i)))
            return false;
    return true;
}
