/* Every value here is one that the server would give, so the page only has to look it up. What does
 * not fit is left out whole, and never thinned, so that nothing else can stand in for it. */
#include "viewer/server/report.h"

#include <inttypes.h>

#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "viewer/model/answers.h"
#include "viewer/server/page.h"

/* Each part has its own room, so that none crowds out another. The last two also get what the parts
 * before them leave. */
#define ROOM_FOR_MINDS (7 * MIB)
#define ROOM_FOR_CONCEPTS (2 * MIB)
#define ROOM_FOR_SPREAD (1 * MIB)
#define ROOM_FOR_ENTRIES (4 * MIB)
#define ROOM_FOR_REASONS (6 * MIB)
/* With less, a mind would be of no use. */
#define LEAST_ROOM_FOR_A_MIND (32 * KIB)
enum { MOST_FRAMES = 50000, MOST_ROWS = 100000, ENTRIES_AT_ONCE = 1000 };

typedef struct {
    recording *run;
    const names *agents;
    json_t *data;
    size_t spare_room;
} reporter;

/* Takes the value's size from the room. If it does not fit, frees it and leaves no room. */
static bool fits(json_t *value, size_t *room) {
    enum { FOR_ITS_KEY = 8 };
    char *text = page_json_text(value);
    size_t size = text ? strlen(text) + FOR_ITS_KEY : SIZE_MAX;
    free(text);
    *room -= MIN(size, *room);
    if (*room == 0)
        json_decref(value);
    return *room > 0;
}

/* It is made if it is not there. */
static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* Consumes the value. */
static void set_numbered(json_t *object, uint64_t number, json_t *value) {
    char key[24];
    snprintf(key, sizeof key, "%" PRIu64, number);
    json_object_set_new(object, key, value);
}

#define leave_out(self, ...) \
    json_array_append_new(json_object_get((self)->data, "left_out"), json_sprintf(__VA_ARGS__))

static void gather_frames(reporter *self) {
    uint64_t last = recording_last_tick(self->run);
    for (uint64_t every = last / MOST_FRAMES + 1;;) {
        json_t *frames = answer_frames(self->run, (scene_range){0, UINT64_MAX, every, MOST_ROWS});
        const json_t *final = json_array_get(frames, json_array_size(frames) - 1);
        uint64_t reached = (uint64_t)json_integer_value(json_object_get(final, "tick"));
        if (reached == last && every > 1)
            leave_out(self, "The map has one tick in every %" PRIu64 ".", every);
        if (reached == last) {
            json_object_set_new(self->data, "scene", json_pack("{so}", "frames", frames));
            return;
        }
        json_decref(frames);
        every = MAX(every + 1, (uint64_t)((double)every * (double)last / (double)reached));
    }
}

typedef struct {
    json_t *history;
    size_t room;
    uint64_t cut_at; /* The first tick that it lacks, if it has no room left. */
} mind_gatherer;

static bool gather_changes(void *context, uint64_t tick, json_t *changes) {
    mind_gatherer *self = context;
    json_t *step = json_pack("{sI so}", "tick", (json_int_t)tick, "changes", changes);
    self->cut_at = tick;
    return fits(step, &self->room) && json_array_append_new(self->history, step) == 0;
}

/* Takes the mind as far as it fits. Returns the room that it took. */
static size_t gather_mind(reporter *self, const char *name, size_t room) {
    json_t *cuts = member(member(self->data, "cuts"), "minds");
    mind_gatherer gathered = {json_array(), room};
    answer_minds(self->run, names_find(self->agents, name), gather_changes, &gathered);
    json_object_set_new(member(self->data, "minds"), name, gathered.history);
    if (gathered.room == 0)
        json_object_set_new(cuts, name, json_integer((json_int_t)gathered.cut_at));
    else
        json_object_del(cuts, name);
    return room - gathered.room;
}

/* Each gets an equal share of the room, and those that need more then share what is left. */
static void gather_minds(reporter *self) {
    const json_t *cuts = member(member(self->data, "cuts"), "minds");
    uint32_t count = names_count(self->agents);
    size_t room = ROOM_FOR_MINDS;
    size_t share = MAX(room / MAX(count, 1), LEAST_ROOM_FOR_A_MIND);
    uint32_t kept = 0;
    for (; kept < count && room >= share; kept++)
        room -= gather_mind(self, names_text(self->agents, kept), share);
    size_t waiting = json_object_size(cuts);
    for (uint32_t agent = 0; agent < kept && waiting > 0; agent++) {
        const char *name = names_text(self->agents, agent);
        if (json_object_get(cuts, name))
            room -= gather_mind(self, name, share + room / waiting--) - share;
    }
    if (kept < count)
        leave_out(self, "It has the minds of the first %u of %u agents.", kept, count);
    if (json_object_size(cuts) > 0)
        leave_out(self, "It lacks the later ticks of %zu mind%s.", json_object_size(cuts),
                  text_plural(json_object_size(cuts)));
    self->spare_room += room;
}

typedef VEC(uint64_t) tick_list;

static void list_tick(void *ticks, uint64_t number, const story_entry *entry) {
    (void)number;
    uint64_t steps = entry->note ? entry->note->concepts->steps : 0;
    vec_push((tick_list *)ticks, steps > 0 ? MIN(steps - 1, entry->tick) : entry->tick);
}

/* NULL if it does not fit. */
static json_t *concepts_at(reporter *self, uint32_t agent, uint64_t tick, size_t *room) {
    json_t *found = *room ? answer_concepts(self->run, agent, tick, &(error){{0}}) : NULL;
    return found && fits(found, room) ? found : NULL;
}

/* For the last tick, and then for each on which the agent formed concepts, the latest first.
 * Returns whether all had room. */
static bool add_concepts(reporter *self, uint32_t agent, size_t *room) {
    const char *name = names_text(self->agents, agent);
    uint64_t last = recording_last_tick(self->run);
    tick_list ticks = {0};
    catalogue_find(self->run->entries,
                   (catalogue_search){agent, WORDS("sense"), .to_tick = last, .limit = 1},
                   list_tick, &ticks);
    json_t *found = ticks.count > 0 ? concepts_at(self, agent, last, room) : NULL;
    bool is_whole = ticks.count == 0 || found;
    if (found)
        json_object_set_new(member(self->data, "concepts"), name, found);
    ticks.count = 0;
    catalogue_find(
        self->run->entries,
        (catalogue_search){agent, WORDS("note.concepts"), .to_tick = last, .newest_first = true},
        list_tick, &ticks);
    vec_each (tick, &ticks) {
        found = concepts_at(self, agent, *tick, room);
        is_whole &= found != NULL;
        if (found)
            set_numbered(member(member(self->data, "concepts_formed"), name), *tick, found);
    }
    vec_free(&ticks);
    return is_whole;
}

static void gather_concepts(reporter *self) {
    size_t room = ROOM_FOR_CONCEPTS;
    size_t lacking = 0;
    for (uint32_t agent = 0; agent < names_count(self->agents); agent++)
        lacking += !add_concepts(self, agent, &room);
    if (lacking > 0)
        leave_out(self, "It lacks contingency tables of %zu agent%s.", lacking,
                  text_plural(lacking));
    self->spare_room += room;
}

static void gather_spread(reporter *self) {
    json_t *listed = spread_pieces(self->run->knowledge);
    json_t *pieces = json_object_get(listed, "pieces");
    size_t room = ROOM_FOR_SPREAD;
    size_t kept = 0;
    for (; kept < json_array_size(pieces); kept++) {
        json_t *piece = json_array_get(pieces, kept);
        json_t *told =
            spread_of(self->run->knowledge, json_text(piece, "kind"), json_text(piece, "name"));
        if (!fits(told, &room))
            break;
        json_object_set(piece, "knowings", json_object_get(told, "knowers"));
        json_decref(told);
    }
    if (kept < json_array_size(pieces))
        leave_out(self, "It shows how %zu pieces of knowledge spread, the most told.", kept);
    json_object_set_new(self->data, "spread", listed);
    self->spare_room += room;
}

/* Keeps something of an entry, and returns whether that fitted. */
typedef bool entry_keeper(reporter *self, uint64_t number, const story_entry *entry, size_t *room);

/* Goes through the entries of one kind, for as long as it has room. */
typedef struct {
    reporter *report;
    entry_keeper *keep;
    const char *kind;
    bool has_more;
    size_t room;
    uint64_t last_number; /* That it has kept. */
    uint64_t cut_at;      /* The tick of the first that it lacks. */
} entry_gatherer;

typedef VEC(entry_gatherer) entry_gatherers;

static void gather_entry(void *context, uint64_t number, const story_entry *entry) {
    entry_gatherer *self = context;
    if (self->room == 0)
        return;
    self->cut_at = entry->tick;
    if (self->keep(self->report, number, entry, &self->room))
        self->last_number = number;
}

/* Returns the room that it took. */
static size_t gather_kind(entry_gatherer *self, size_t room) {
    catalogue_search search = {NONE, WORDS(self->kind), .to_tick = INT64_MAX,
                               .limit = ENTRIES_AT_ONCE};
    self->room = room;
    do
        search.after = self->last_number;
    while (catalogue_find(self->report->run->entries, search, gather_entry, self) && self->room);
    self->has_more = self->room == 0;
    return room - self->room;
}

/* Every kind gets an equal share. The rare ones need less, and so are whole, and the common ones
 * come round again for what is left. Returns the room that none needed. */
static size_t share_room(entry_gatherers *kinds, size_t room) {
    enum { ROUNDS = 4 };
    for (int round = 0; round < ROUNDS; round++) {
        size_t waiting = 0;
        vec_each (each, kinds)
            waiting += each->has_more;
        vec_each (each, kinds)
            if (each->has_more && waiting > 0)
                room -= gather_kind(each, room / waiting--);
    }
    return room;
}

static entry_gatherers gatherers_for(reporter *self, const names *kinds, const char *const *but,
                                     entry_keeper *keep) {
    entry_gatherers all = {0};
    vec_each (name, &kinds->entries)
        if (!text_is_among(name->text, but))
            vec_push(&all, (entry_gatherer){self, keep, name->text, true});
    return all;
}

static bool keep_entry(reporter *self, uint64_t number, const story_entry *entry, size_t *room) {
    json_t *object = numbered_entry_to_json(number, entry);
    return fits(object, room) &&
           json_array_append_new(json_object_get(self->data, "entries"), object) == 0;
}

static uint64_t number_of(const json_t *entry) {
    return (uint64_t)json_integer_value(json_object_get(entry, "n"));
}

static int by_number(const void *left, const void *right) {
    return COMPARE(number_of(*(json_t *const *)left), number_of(*(json_t *const *)right));
}

static json_t *in_order(json_t *entries) {
    size_t count = json_array_size(entries);
    json_t **items = memory_new(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = json_array_get(entries, i);
    memory_sort(items, count, sizeof *items, by_number);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append(sorted, items[i]);
    free(items);
    return sorted;
}

/* No panel shows the routine notes, so they get only a part of what is left. */
static void gather_entries(reporter *self) {
    entry_gatherers kinds =
        gatherers_for(self, catalogue_kinds(self->run->entries), WORDS("note"), keep_entry);
    size_t room = share_room(&kinds, ROOM_FOR_ENTRIES + self->spare_room);
    vec_push(&kinds, (entry_gatherer){self, keep_entry, "note"});
    self->spare_room = room - gather_kind(vec_last(&kinds), room / 4);
    vec_each (each, &kinds) {
        if (!each->has_more)
            continue;
        json_object_set_new(member(member(self->data, "cuts"), "entries"), each->kind,
                            json_integer((json_int_t)each->cut_at));
        leave_out(self, "Entries of the kind \"%s\" stop within tick %" PRIu64 ".", each->kind,
                  each->cut_at);
    }
    vec_free(&kinds);
    json_object_set_new(self->data, "entries", in_order(json_object_get(self->data, "entries")));
}

/* An answer that starts at a note is kept once, under that note, and an entry points to it. */
static bool keep_reason(reporter *self, uint64_t number, const story_entry *entry, size_t *room) {
    json_t *answer = why_entry(self->run->reasons, entry, &(error){{0}});
    const json_t *start = json_object_get(json_object_get(answer, "answer"), "note");
    if (start) {
        json_int_t note = json_integer_value(start);
        char key[24];
        snprintf(key, sizeof key, "%lld", note);
        json_t *by_note = member(member(self->data, "why"), entry->agent);
        if (json_object_get(by_note, key))
            json_decref(answer);
        else if (fits(answer, room))
            json_object_set_new(by_note, key, answer);
        answer = entry->note ? NULL : json_pack("{ss sI}", "agent", entry->agent, "note", note);
    }
    if (answer && fits(answer, room))
        set_numbered(member(self->data, "why_entries"), number, answer);
    return *room > 0;
}

static void gather_reasons(reporter *self) {
    entry_gatherers kinds = gatherers_for(self, catalogue_fine_kinds(self->run->entries),
                                          WORDS("sense", "join", "leave", "bounce"), keep_reason);
    share_room(&kinds, ROOM_FOR_REASONS + self->spare_room);
    uint64_t cut_at = UINT64_MAX;
    vec_each (each, &kinds)
        cut_at = each->has_more ? MIN(cut_at, each->cut_at) : cut_at;
    if (cut_at != UINT64_MAX)
        leave_out(self, "From tick %" PRIu64 " on, it cannot say why for everything.", cut_at);
    vec_free(&kinds);
}

json_t *report_data(recording *run) {
    reporter self = {run, recording_agents(run),
                     json_pack("{so so so so s{} s{} s{} s{} s{} s{s{} s{}} s[] s[]}", "status",
                               answer_status(run), "run", answer_run(run), "moments",
                               answer_moments(run), "measures", answer_measures(run), "minds",
                               "concepts", "concepts_formed", "why", "why_entries", "cuts", "minds",
                               "entries", "entries", "left_out")};
    gather_frames(&self);
    gather_minds(&self);
    gather_concepts(&self);
    gather_spread(&self);
    gather_entries(&self);
    gather_reasons(&self);
    return self.data;
}
