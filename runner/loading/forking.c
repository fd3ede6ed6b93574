#include "runner/loading/forking.h"

#include <inttypes.h>

#include "common/storage/run_folder.h"
#include "common/yaml/read.h"

static node *new_node(arena *memory, node_kind shape, const char *text, const char *origin) {
    return arena_copy(memory, &(node){shape, .text = text, .file = origin}, sizeof(node));
}

/* After those of the same tick. */
static const node *with_change(arena *memory, const node *root, const scenario_spec *parent,
                               uint64_t tick, const node *settings) {
    const node *change = tree_with(
        memory, new_node(memory, NODE_MAP, "", settings->file), "tick",
        new_node(memory, NODE_SCALAR, arena_format(memory, "%" PRIu64, tick), settings->file));
    const node *earlier = node_get(root, "changes");
    node *all = new_node(memory, NODE_LIST, "", settings->file);
    size_t next = 0;
    for (; next < parent->revisions.count && parent->revisions.items[next].tick <= tick; next++)
        arena_append(memory, all->values, all->count, node_item(earlier, next));
    arena_append(memory, all->values, all->count, tree_with(memory, change, "set", settings));
    for (; next < parent->revisions.count; next++)
        arena_append(memory, all->values, all->count, node_item(earlier, next));
    return tree_with(memory, root, "changes", all);
}

/* Of the changes that took effect before that tick. */
static bool have_same_past(arena *memory, const scenario_spec *one, const scenario_spec *other,
                           uint64_t tick) {
    for (size_t i = 0; i < MAX(one->revisions.count, other->revisions.count); i++) {
        uint64_t at = i < one->revisions.count ? one->revisions.items[i].tick : tick;
        uint64_t other_at = i < other->revisions.count ? other->revisions.items[i].tick : tick;
        if (MIN(at, other_at) < tick &&
            (at != other_at ||
             tree_find_difference(memory,
                                  node_get(node_item(node_get(one->root, "changes"), i), "set"),
                                  node_get(node_item(node_get(other->root, "changes"), i), "set"))))
            return false;
    }
    return true;
}

/* Sets what is to hold from the start, and leaves the rest in `later`. */
static const node *sort_settings(arena *memory, const node *root, const text_list *texts,
                                 const node **later, error *err) {
    *later = new_node(memory, NODE_MAP, "", "--set");
    for (size_t i = 0; root && i < texts->count; i++) {
        const char *text = texts->items[i];
        tree_setting setting;
        if (!tree_setting_read(&setting, memory, text, err))
            return NULL;
        if (setting_is_beside_the_story(&setting) || node_keys_match(setting.parts[0], "changes"))
            root = tree_set(memory, root, &setting, err);
        else
            *later = tree_with(memory, *later, arena_text_part(memory, text, strcspn(text, "=")),
                               setting.value);
    }
    return root;
}

static const node *forked_tree(arena *memory, const node *first, const scenario_spec *parent,
                               uint64_t tick, const text_list *texts, error *err) {
    const node *later;
    const node *root = sort_settings(memory, first, texts, &later, err);
    scenario_spec *replanned = NULL;
    if (root && node_get(root, "changes") != node_get(first, "changes")) {
        replanned = scenario_adopt(root, err);
        if (!replanned ||
            !(have_same_past(memory, parent, replanned, tick) ||
              fail(err,
                   "that would alter a change before tick %" PRIu64 "; fork at an earlier tick",
                   tick)))
            root = NULL;
    }
    if (root && later->count > 0)
        root = with_change(memory, root, replanned ? replanned : parent, tick, later);
    scenario_destroy(replanned);
    return root;
}

bool fork_load(const char *folder, uint64_t tick, const text_list *settings, arena *memory,
               loaded_scenario *loaded, manifest *stored, error *err) {
    if (!manifest_load_run(folder, &(text_list){0}, loaded, stored, err))
        return false;
    scenario_spec *parent = loaded->scenario;
    const node *root = tree_parse(memory, run_folder_file(memory, folder, SCENARIO_FILE),
                                  text_slice(parent->plan->scenario), err);
    root = forked_tree(memory, root, parent, tick, settings, err);
    scenario_spec *child = root ? scenario_adopt(root, err) : NULL;
    if (!child)
        return false;
    if (parent->plan->simulation > 0)
        play_by_earlier_rules(child, parent->plan->simulation);
    loaded->scenario = child;
    loaded->parent = parent;
    return child->plan->ticks >= tick ||
           fail(err,
                "the fork would end before tick %" PRIu64
                "; --ticks counts from the start, so write --ticks +N for N more",
                tick);
}
