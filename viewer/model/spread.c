#include "viewer/model/spread.h"

#include "common/base/text.h"
#include "common/wire/fields.h"

enum { MOST_PIECES = 500, MOST_KNOWERS = 20000 };

/* In the order of `matter`. */
const char *const spread_kinds[] = {"rule", "affordance", "place", "thing", NULL};

typedef struct {
    uint32_t piece, knowers, told;
    uint64_t tick; /* On which the first came to know it. */
} tally;

struct spread {
    scratch *store;
    catalogue *entries;
    const names *agents;
    sqlite3_stmt *put_knowing, *get_knowings;
    names pieces; /* Each is its kind in one byte, and then its name. */
    VEC(tally) tallies;
    buffer key;
};

spread *spread_new(scratch *store, catalogue *entries, const names *agents) {
    scratch_execute(store, "CREATE TABLE knowings (piece, agent, n, PRIMARY KEY (piece, agent)) "
                           "WITHOUT ROWID");
    spread *self = memory_new(1, sizeof *self);
    *self = (spread){store, entries, agents,
                     scratch_prepare(store, "INSERT OR IGNORE INTO knowings VALUES (?, ?, ?)"),
                     .get_knowings = scratch_prepare(
                         store, "SELECT n FROM knowings WHERE piece = ? ORDER BY n LIMIT ?")};
    return self;
}

void spread_destroy(spread *self) {
    if (!self)
        return;
    names_free(&self->pieces);
    vec_free(&self->tallies);
    vec_free(&self->key);
    free(self);
}

static bool set_key(spread *self, uint8_t kind, const char *name) {
    self->key.count = 0;
    vec_push(&self->key, kind);
    buffer_add_text(&self->key, name);
    return true;
}

/* To see a door is not yet to know the place behind it. */
static bool set_key_from(spread *self, const Wits__Note *note) {
    const note_kind *kind = note_kind_of(note);
    const char *subject =
        note_field(note, kind->about == ABOUT_A_RULE ? "text" : kind->fields.subject);
    if (kind->about == ABOUT_NOTHING ||
        (kind->about == ABOUT_A_PLACE && !*note_field(note, "type")))
        return false;
    bool is_affordance = kind->about == ABOUT_AN_AFFORDANCE;
    set_key(self, (uint8_t)(kind->about - ABOUT_A_RULE),
            is_affordance ? note_field(note, "verb") : subject);
    if (is_affordance)
        buffer_format(&self->key, " %s", subject);
    return true;
}

void spread_add(spread *self, uint64_t number, const story_entry *entry) {
    if (!entry->note || !set_key_from(self, entry->note))
        return;
    uint32_t piece = names_add_bytes(&self->pieces, self->key.items, self->key.count);
    if (piece == self->tallies.count)
        vec_push(&self->tallies, (tally){.piece = piece, .tick = entry->tick});
    scratch_bind(self->put_knowing, piece, names_find(self->agents, entry->agent), number);
    scratch_step(self->store, self->put_knowing);
    if (scratch_fault(self->store) || sqlite3_changes(self->store->file) == 0)
        return;
    self->tallies.items[piece].knowers++;
    self->tallies.items[piece].told += entry->note->source == WITS__SOURCE__SOURCE_TOLD;
}

static int most_told_first(const void *left, const void *right) {
    const tally *a = left;
    const tally *b = right;
    return a->told != b->told         ? COMPARE(b->told, a->told)
           : a->knowers != b->knowers ? COMPARE(b->knowers, a->knowers)
                                      : COMPARE(a->piece, b->piece);
}

json_t *spread_pieces(spread *self) {
    size_t count = self->tallies.count;
    tally *sorted = memory_new(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = self->tallies.items[i];
    memory_sort(sorted, count, sizeof *sorted, most_told_first);
    json_t *pieces = json_array();
    for (const tally *each = sorted; each < sorted + MIN(count, MOST_PIECES); each++) {
        const char *key = names_text(&self->pieces, each->piece);
        json_array_append_new(
            pieces, json_pack("{ss ss sI sI sI}", "kind", spread_kinds[(int)key[0]], "name",
                              key + 1, "knowers", (json_int_t)each->knowers, "told",
                              (json_int_t)each->told, "tick", (json_int_t)each->tick));
    }
    free(sorted);
    return json_pack("{so sb}", "pieces", pieces, "more", count > MOST_PIECES);
}

static json_t *knowing_to_json(const story_entry *entry) {
    arena memory = {0};
    const Wits__Note *note = entry->note;
    json_t *knowing =
        json_pack("{ss sI ss ss? sI}", "agent", entry->agent, "tick", (json_int_t)entry->tick,
                  "source", field_enum_words(&memory, &wits__source__descriptor, (int)note->source),
                  "from", *note->origin ? note->origin : NULL, "note_id", (json_int_t)note->id);
    arena_free(&memory);
    return knowing;
}

json_t *spread_of(spread *self, const char *kind, const char *name) {
    uint8_t number = 0;
    while (spread_kinds[number] && !text_equal(spread_kinds[number], kind))
        number++;
    set_key(self, number, name);
    uint32_t piece = names_find_bytes(&self->pieces, self->key.items, self->key.count);
    if (piece == NONE)
        return NULL;
    json_t *knowers = json_array();
    scratch_bind(self->get_knowings, piece, MOST_KNOWERS);
    while (scratch_step(self->store, self->get_knowings)) {
        story_entry entry = catalogue_get(self->entries, scratch_number(self->get_knowings, 0));
        if (entry.note)
            json_array_append_new(knowers, knowing_to_json(&entry));
    }
    return json_pack("{ss ss so sb}", "kind", kind, "name", name, "knowers", knowers, "more",
                     self->tallies.items[piece].knowers > MOST_KNOWERS);
}
