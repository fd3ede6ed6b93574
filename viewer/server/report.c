#include "viewer/server/report.h"

#include <inttypes.h>

#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "viewer/model/answers.h"
#include "viewer/server/page.h"

/* Each part has its own room, so that none crowds out another. Entries get what the rest leave. */
#define LEAST_ROOM_FOR_ENTRIES (5 * MIB)
#define ROOM_FOR_MINDS (6 * MIB)
#define ROOM_FOR_REASONS (6 * MIB)
#define ROOM_FOR_CONCEPTS (1 * MIB)
#define ROOM_FOR_SPREAD (1 * MIB)
enum { MOST_FRAMES = 50000, MOST_ROWS = 100000, ENTRIES_AT_ONCE = 1000 };
/* The states of mind that all agents share, and the fewest that one gets. */
enum { STATES_OF_MIND = 10000, LEAST_STATES_OF_MIND = 200 };

typedef struct {
    recording *run;
    const names *agents;
    json_t *left_out;
    size_t spare_room;
} reporter;

/* Takes the value's size from the room. If it does not fit, frees it and leaves no room. */
static bool fits(json_t *value, size_t *room) {
    char *text = page_json_text(value);
    size_t size = text ? strlen(text) + 1 : SIZE_MAX;
    free(text);
    *room -= MIN(size, *room);
    if (*room == 0)
        json_decref(value);
    return *room > 0;
}

#define leave_out(self, ...) json_array_append_new((self)->left_out, json_sprintf(__VA_ARGS__))

static json_t *gather_frames(reporter *self) {
    uint64_t last = recording_last_tick(self->run);
    for (uint64_t every = last / MOST_FRAMES + 1;;) {
        json_t *frames = answer_frames(self->run, (scene_range){0, UINT64_MAX, every, MOST_ROWS});
        const json_t *final = json_array_get(frames, json_array_size(frames) - 1);
        uint64_t reached = (uint64_t)json_integer_value(json_object_get(final, "tick"));
        if (reached == last && every > 1)
            leave_out(self, "The map has one tick in every %" PRIu64 ".", every);
        if (reached == last)
            return json_pack("{so}", "frames", frames);
        json_decref(frames);
        every = MAX(every + 1, (uint64_t)((double)every * (double)last / (double)reached));
    }
}

typedef struct {
    json_t *list;
    size_t room;
    uint64_t last_number, last_tick;
} entry_gatherer;

static void gather_entry(void *context, uint64_t number, const story_entry *entry) {
    entry_gatherer *self = context;
    json_t *object = self->room ? numbered_entry_to_json(number, entry) : NULL;
    self->last_number = number;
    self->last_tick = object ? entry->tick : self->last_tick;
    if (object && fits(object, &self->room))
        json_array_append_new(self->list, object);
}

static int by_number(const void *left, const void *right) {
    return COMPARE(json_integer_value(json_object_get(*(json_t *const *)left, "n")),
                   json_integer_value(json_object_get(*(json_t *const *)right, "n")));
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
    json_decref(entries);
    return sorted;
}

/* What tells the most comes first, and each group may take two thirds of the room that is left. */
static json_t *gather_entries(reporter *self) {
#define TELLING "learn", "inherit", "forget", "lesson", "done", "give_up", "put_off"
#define TALK "say", "mail", "bounce"
    const struct {
        const char *name;
        const char *const *kinds, *const *but;
    } groups[] = {{"Lessons, rules and the ends of tasks", WORDS(TELLING), NULL},
                  {"Messages", WORDS(TALK), NULL},
                  {"Sensations", WORDS("sense"), NULL},
                  {"Other events", NULL, WORDS(TELLING, TALK, "sense")},
                  {"Routine notes", WORDS("note"), NULL}};
    json_t *list = json_array();
    size_t room = LEAST_ROOM_FOR_ENTRIES + self->spare_room;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        entry_gatherer gathered = {list, .room = i + 1 < COUNT_OF(groups) ? room / 3 * 2 : room};
        room -= gathered.room;
        catalogue_search search = {NONE, groups[i].kinds, .to_tick = INT64_MAX,
                                   .limit = ENTRIES_AT_ONCE, .but = groups[i].but};
        while (catalogue_find(self->run->entries, search, gather_entry, &gathered) && gathered.room)
            search.after = gathered.last_number;
        if (!gathered.room)
            leave_out(self, "%s stop within tick %" PRIu64 ".", groups[i].name, gathered.last_tick);
        room += gathered.room;
    }
    return in_order(list);
}

static json_t *gather_minds(reporter *self) {
    json_t *minds = json_object();
    size_t room = ROOM_FOR_MINDS;
    uint32_t count = names_count(self->agents);
    uint32_t most = MAX(STATES_OF_MIND / MAX(count, 1), LEAST_STATES_OF_MIND);
    bool is_thinned = false;
    for (uint32_t agent = 0; agent < count; agent++) {
        json_t *history = mind_history(self->run, agent, most, &is_thinned);
        if (!fits(history, &room)) {
            leave_out(self, "It has the minds of the first %u of %u agents.", agent, count);
            break;
        }
        json_object_set_new(minds, names_text(self->agents, agent), history);
    }
    if (is_thinned)
        leave_out(self,
                  "A mind that changes often is shown at %u ticks or fewer, and lags between them.",
                  most);
    self->spare_room += room;
    return minds;
}

static json_t *gather_concepts(reporter *self) {
    json_t *all = json_object();
    size_t room = ROOM_FOR_CONCEPTS;
    uint64_t last = recording_last_tick(self->run);
    size_t missing = 0;
    for (uint32_t agent = 0; agent < names_count(self->agents); agent++) {
        json_t *sensed = answer_entries(
            self->run, (catalogue_search){agent, WORDS("sense"), .to_tick = last, .limit = 1});
        bool has_sensed = json_array_size(json_object_get(sensed, "entries")) > 0;
        json_decref(sensed);
        json_t *found =
            has_sensed && room ? answer_concepts(self->run, agent, last, &(error){{0}}) : NULL;
        if (found && fits(found, &room))
            json_object_set_new(all, names_text(self->agents, agent), found);
        else
            missing += has_sensed;
    }
    if (missing > 0)
        leave_out(self, "It lacks the contingency tables of %zu agent%s.", missing,
                  text_plural(missing));
    self->spare_room += room;
    return all;
}

static json_t *gather_spread(reporter *self) {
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
        json_object_set_new(listed, "more", json_true());
    while (json_array_size(pieces) > kept)
        json_array_remove(pieces, json_array_size(pieces) - 1);
    if (json_is_true(json_object_get(listed, "more")))
        leave_out(self, "It shows how %zu pieces of knowledge spread, the most told.", kept);
    self->spare_room += room;
    return listed;
}

static void list_note(void *list, uint64_t number, const story_entry *entry) {
    (void)number;
    if (entry->note)
        json_array_append_new(list, json_integer((json_int_t)entry->note->id));
}

/* Returns whether all had room. */
static bool add_reasons(reporter *self, uint32_t agent, const char *const *kinds, json_t *all,
                        size_t *room) {
    const char *name = names_text(self->agents, agent);
    json_t *notes = json_array();
    catalogue_find(self->run->entries, (catalogue_search){agent, kinds, .to_tick = INT64_MAX},
                   list_note, notes);
    if (!json_object_get(all, name))
        json_object_set_new(all, name, json_object());
    for (size_t i = 0; *room && i < json_array_size(notes); i++) {
        uint64_t note = (uint64_t)json_integer_value(json_array_get(notes, i));
        char key[24];
        snprintf(key, sizeof key, "%" PRIu64, note);
        json_t *answer = why_note(self->run->reasons, name, note, &(error){{0}});
        if (answer && fits(answer, room))
            json_object_set_new(json_object_get(all, name), key, answer);
    }
    json_decref(notes);
    return *room > 0;
}

/* For the agents whose minds it has. */
static json_t *gather_reasons(reporter *self, size_t agent_count) {
    json_t *all = json_object();
    size_t room = ROOM_FOR_REASONS;
    for (uint32_t agent = 0; agent < agent_count; agent++) {
        if (add_reasons(self, agent, WORDS(MIND_VIEW_KINDS, "note.intent", "note.remark"), all,
                        &room))
            continue;
        leave_out(self, "It can say why for the first %u agent%s, and for part of the next.", agent,
                  text_plural(agent));
        break;
    }
    self->spare_room += room;
    return all;
}

json_t *report_data(recording *run) {
    reporter self = {run, story_agents(run->told), .left_out = json_array()};
    json_t *data = json_pack("{so so so}", "status", answer_status(run), "run", answer_run(run),
                             "moments", answer_moments(run));
    json_object_set_new(data, "scene", gather_frames(&self));
    json_object_set_new(data, "minds", gather_minds(&self));
    json_object_set_new(data, "concepts", gather_concepts(&self));
    json_object_set_new(data, "spread", gather_spread(&self));
    json_object_set_new(data, "why",
                        gather_reasons(&self, json_object_size(json_object_get(data, "minds"))));
    json_object_set_new(data, "entries", gather_entries(&self));
    json_object_set_new(data, "left_out", self.left_out);
    return data;
}
