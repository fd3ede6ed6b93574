#include "viewer/model/catalogue.h"

#include "common/base/text.h"
#include "common/wire/wire.h"

#define ROUTINE "note"

typedef enum { AN_EVENT, A_NOTE, AN_INCIDENT } entry_form;
enum { OLDEST_FIRST, NEWEST_FIRST, ORDERS };

struct catalogue {
    scratch *store;
    const names *agents;
    names kinds, fine_kinds; /* The tables have the fine ones, such as `note.intent`. */
    id_list kind_of_fine;
    uint64_t count, next_tick;
    sqlite3_stmt *put_entry, *put_mention, *put_tick, *get_entry, *get_tick;
    sqlite3_stmt *find_by_agent[ORDERS], *find_by_kind[ORDERS];
    buffer bytes;
    arena memory;
};

/* The parameters are an agent, the first and last numbers, a limit, and a JSON list of kinds. */
#define FIND(table_and_condition) \
    "SELECT n FROM " table_and_condition " n BETWEEN ?2 AND ?3 AND kind IN (SELECT value FROM " \
    "json_each(CAST(?5 AS TEXT))) ORDER BY n %s LIMIT ?4"

catalogue *catalogue_new(scratch *store, const names *agents) {
    catalogue *self = memory_new(1, sizeof *self);
    self->store = store;
    self->agents = agents;
    scratch_execute(
        store,
        "CREATE TABLE entries (n INTEGER PRIMARY KEY, tick, kind, agent, form, placed, bytes);"
        "CREATE INDEX by_kind ON entries (kind);"
        "CREATE TABLE mentions (agent, n, kind, PRIMARY KEY (agent, n)) WITHOUT ROWID;"
        "CREATE TABLE ticks (tick INTEGER PRIMARY KEY, first)");
    self->put_entry = scratch_prepare(store, "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)");
    self->put_mention = scratch_prepare(store, "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)");
    self->put_tick = scratch_prepare(store, "INSERT INTO ticks VALUES (?, ?)");
    self->get_entry = scratch_prepare(
        store, "SELECT tick, kind, agent, form, placed, bytes FROM entries WHERE n = ?");
    self->get_tick =
        scratch_prepare(store, "SELECT first FROM ticks WHERE tick >= ? ORDER BY tick LIMIT 1");
    for (size_t order = 0; order < ORDERS; order++) {
        const char *word = order == NEWEST_FIRST ? "DESC" : "ASC";
        self->find_by_agent[order] = scratch_prepare(
            store, arena_format(&self->memory, FIND("mentions WHERE agent = ?1 AND"), word));
        self->find_by_kind[order] = scratch_prepare(
            store, arena_format(&self->memory, FIND("entries INDEXED BY by_kind WHERE"), word));
    }
    return self;
}

void catalogue_destroy(catalogue *self) {
    if (!self)
        return;
    names_free(&self->kinds);
    names_free(&self->fine_kinds);
    vec_free(&self->kind_of_fine);
    vec_free(&self->bytes);
    arena_free(&self->memory);
    free(self);
}

static uint32_t kind_of(catalogue *self, const story_entry *entry) {
    const ProtobufCFieldDescriptor *field =
        entry->note && !entry_is_notable(entry)
            ? protobuf_c_message_descriptor_get_field(&wits__note__descriptor,
                                                      entry->note->change_case)
            : NULL;
    bool is_death = entry->event && text_equal(entry->kind, "remove") &&
                    names_find(self->agents, entry->event->object) != NONE;
    self->bytes.count = 0;
    buffer_add_text(&self->bytes, entry->kind);
    if (field || is_death)
        buffer_format(&self->bytes, ".%s", field ? field->name : "agent");
    uint32_t kind = names_add(&self->fine_kinds, buffer_text(&self->bytes));
    if (kind == self->kind_of_fine.count)
        vec_push(&self->kind_of_fine, names_add(&self->kinds, entry->kind));
    return kind;
}

static const char *plain_kind(const catalogue *self, uint32_t fine) {
    return names_text(&self->kinds, self->kind_of_fine.items[fine]);
}

const names *catalogue_kinds(const catalogue *self) {
    return &self->kinds;
}

const names *catalogue_fine_kinds(const catalogue *self) {
    return &self->fine_kinds;
}

static void mention(catalogue *self, uint32_t agent, uint32_t kind) {
    if (agent == NONE)
        return;
    scratch_bind(self->put_mention, agent, self->count, kind);
    scratch_step(self->store, self->put_mention);
}

uint64_t catalogue_add(catalogue *self, const story_entry *entry) {
    self->count++;
    if (entry->tick >= self->next_tick && entry->tick < INT64_MAX) {
        self->next_tick = entry->tick + 1;
        scratch_bind(self->put_tick, entry->tick, self->count);
        scratch_step(self->store, self->put_tick);
    }
    const Wits__Event *event = entry->event;
    uint32_t kind = kind_of(self, entry);
    uint32_t agent = names_find(self->agents, entry->agent);
    self->bytes.count = 0;
    wire_encode(&self->bytes, event         ? &event->base
                              : entry->note ? &entry->note->base
                                            : &entry->incident->base);
    scratch_bind(self->put_entry, self->count, entry->tick, kind, agent,
                 event         ? AN_EVENT
                 : entry->note ? A_NOTE
                               : AN_INCIDENT,
                 entry->placed);
    scratch_bind_bytes(self->put_entry, buffer_slice(&self->bytes));
    scratch_step(self->store, self->put_entry);
    mention(self, agent, kind);
    if (event && *event->other)
        mention(self, names_find(self->agents, event->other), kind);
    if (event && *event->object)
        mention(self, names_find(self->agents, event->object), kind);
    for (size_t i = 0; event && i < event->n_recipients; i++)
        mention(self, names_find(self->agents, event->recipients[i]), kind);
    return self->count;
}

story_entry catalogue_get(catalogue *self, uint64_t number) {
    sqlite3_stmt *row = self->get_entry;
    scratch_bind(row, number);
    if (!scratch_step(self->store, row))
        return (story_entry){0};
    const char *kind = plain_kind(self, (uint32_t)scratch_number(row, 1));
    story_entry entry = {scratch_number(row, 0), .kind = kind,
                         .placed = (placing)scratch_number(row, 4)};
    slice bytes = scratch_bytes(row, 5);
    arena_reset(&self->memory);
    switch ((entry_form)scratch_number(row, 3)) {
    case AN_EVENT:
        entry.event = wire_decode(&self->memory, event, bytes);
        entry.agent = entry.event->agent;
        break;
    case A_NOTE:
        entry.note = wire_decode(&self->memory, note, bytes);
        entry.agent = names_text(self->agents, (uint32_t)scratch_number(row, 2));
        break;
    case AN_INCIDENT:
        entry.incident = wire_decode(&self->memory, incident, bytes);
        entry.agent = entry.incident->peer;
        break;
    }
    return entry;
}

/* Of this tick or a later one. */
static uint64_t first_number(catalogue *self, uint64_t tick) {
    scratch_bind(self->get_tick, tick);
    return scratch_step(self->store, self->get_tick) ? scratch_number(self->get_tick, 0)
                                                     : self->count + 1;
}

static bool is_listed(const catalogue *self, uint32_t fine, const char *const *kinds) {
    return text_is_among(plain_kind(self, fine), kinds) ||
           text_is_among(names_text(&self->fine_kinds, fine), kinds);
}

static bool is_wanted(const catalogue *self, uint32_t fine, const catalogue_search *search) {
    if (search->but && is_listed(self, fine, search->but))
        return false;
    return search->kinds ? is_listed(self, fine, search->kinds)
                         : search->with_notes || !text_equal(plain_kind(self, fine), ROUTINE);
}

static slice list_kinds(catalogue *self, const catalogue_search *search) {
    self->bytes.count = 0;
    buffer_add_text(&self->bytes, "[-1");
    for (uint32_t fine = 0; fine < names_count(&self->fine_kinds); fine++)
        if (is_wanted(self, fine, search))
            buffer_format(&self->bytes, ",%u", fine);
    buffer_add_text(&self->bytes, "]");
    return buffer_slice(&self->bytes);
}

bool catalogue_find(catalogue *self, catalogue_search search, catalogue_visitor *visit,
                    void *context) {
    uint64_t first = first_number(self, search.from_tick);
    uint64_t last = first_number(self, search.to_tick + 1) - 1;
    if (search.after && search.newest_first)
        last = MIN(last, search.after - 1);
    else if (search.after)
        first = MAX(first, search.after + 1);
    sqlite3_stmt *rows =
        (search.agent == NONE ? self->find_by_kind : self->find_by_agent)[search.newest_first];
    scratch_bind(rows, search.agent, first, last, search.limit ? search.limit + 1 : UINT64_MAX);
    scratch_bind_bytes(rows, list_kinds(self, &search));
    uint64_t found = 0;
    while (scratch_step(self->store, rows) && ++found != (search.limit ? search.limit + 1 : 0)) {
        story_entry entry = catalogue_get(self, scratch_number(rows, 0));
        if (entry.kind)
            visit(context, scratch_number(rows, 0), &entry);
    }
    sqlite3_reset(rows);
    return search.limit && found > search.limit;
}
