#include "runner/loading/type_defaults.h"

#include "agents/knowledge/commonsense.h"
#include "agents/knowledge/words.h"
#include "common/base/names.h"
#include "common/base/text.h"
#include "common/yaml/read.h"

typedef struct {
    arena *memory;
    const knowledge_base *base;
    commonsense *sense;
    names spellings; /* Folded: first the keys of `types`, then the objects' other types. */
} speller;

static void add_objects(speller *self, const node *entries) {
    for (size_t i = 0; i < node_item_count(entries); i++) {
        const node *type = node_get(node_item(entries, i), "type");
        if (type)
            names_add(&self->spellings, text_folded(self->memory, type->text));
    }
}

static void add_appearances(speller *self, const node *owners) {
    for (size_t i = 0; owners && owners->kind == NODE_MAP && i < owners->count; i++) {
        const node *effects = node_get(owners->values[i], "effects");
        for (size_t k = 0; k < node_item_count(effects); k++)
            add_objects(self, node_get(node_item(effects, k), "appear"));
    }
}

static const char *find_spelling(const void *context, const char *word, uint32_t *flags) {
    const speller *self = context;
    *flags = 0;
    return names_find(&self->spellings, word) == NONE ? NULL : word;
}

static const char *find_singular(const void *context, const char *word) {
    return knowledge_irregular_singular(((const speller *)context)->base, word);
}

/* Its singular, unless that is another thing, as a glass is no pair of glasses. */
static const char *stem_of(speller *self, const char *word) {
    const char *singular =
        words_singular(&(lexicon){self, find_spelling, find_singular, self->memory}, word);
    if (singular) {
        kind_entry many = commonsense_kind(self->sense, commonsense_thing(self->sense, word));
        kind_entry one = commonsense_kind(self->sense, commonsense_thing(self->sense, singular));
        if (many.origin >= KIND_BY_HEAD_WORD || many.means == one.means)
            word = singular;
    }
    return words_without_gaps(self->memory, word);
}

/* Common sense has the rest already, for every form of the word. */
static const node *defaults_of(arena *memory, const node *entry) {
    for (const char *const *key = WORDS("sense", "is a", "found in"); *key; key++)
        entry = tree_with(memory, entry, *key, NULL);
    return entry;
}

static const node *with_spellings(speller *self, const node *types) {
    node *added = arena_copy(self->memory, types, sizeof *types);
    added->keys = arena_new(self->memory, names_count(&self->spellings), sizeof *added->keys);
    added->values = arena_new(self->memory, names_count(&self->spellings), sizeof *added->values);
    added->count = 0;
    names stems = {0};
    uint32_t *entries = arena_new(self->memory, types->count, sizeof *entries); /* By stem. */
    for (uint32_t i = 0; i < names_count(&self->spellings); i++) {
        const char *word = names_text(&self->spellings, i);
        const char *stem = stem_of(self, word);
        if (i < types->count) {
            if (names_find(&stems, stem) == NONE)
                entries[names_add(&stems, stem)] = i;
            added->keys[added->count] = types->keys[i];
            added->values[added->count++] = types->values[i];
        } else if (names_find(&stems, stem) != NONE) {
            uint32_t entry = entries[names_find(&stems, stem)];
            if (types->values[entry]->kind != NODE_MAP)
                continue;
            node *key = arena_copy(self->memory, types->keys[entry], sizeof *key);
            key->text = arena_text(self->memory, word);
            added->keys[added->count] = key;
            added->values[added->count] = defaults_of(self->memory, types->values[entry]);
            added->count += added->values[added->count]->count > 0;
        }
    }
    names_free(&stems);
    return added;
}

const node *spread_type_defaults(arena *memory, const node *root, const void *base) {
    const node *types = node_get(root, "types");
    if (!types || types->kind != NODE_MAP)
        return root;
    speller self = {memory, base, .sense = commonsense_new(base)};
    for (size_t i = 0; i < types->count; i++)
        names_add(&self.spellings, text_folded(memory, types->keys[i]->text));
    bool are_distinct = names_count(&self.spellings) == types->count; /* Or the reader says so. */
    add_objects(&self, node_get(root, "objects"));
    const node *events = node_get(root, "events");
    for (size_t i = 0; i < node_item_count(events); i++)
        add_objects(&self, node_get(node_item(events, i), "appear"));
    add_appearances(&self, node_get(root, "actions"));
    add_appearances(&self, node_get(root, "laws"));
    if (are_distinct)
        root = tree_with(memory, root, "types", with_spellings(&self, types));
    names_free(&self.spellings);
    commonsense_destroy(self.sense);
    return root;
}
