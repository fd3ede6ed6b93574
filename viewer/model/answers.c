#include "viewer/model/answers.h"

#include <inttypes.h>

#include "common/base/text.h"

enum { FORMAT_VERSION = 1, MOMENTS_OF_A_KIND = 50, TICKS_OF_BUSTLE = 5, MOST_COUNTED = 10000 };

static const char *message_or_null(const error *told) {
    return *told->message ? told->message : NULL;
}

json_t *answer_status(recording *run) {
    return json_pack("{sI sb sI ss? ss? so? ss? sn}", "last_tick", (json_int_t)run->ticks - 1,
                     "reading", !run->is_whole, "edition",
                     (json_int_t)scenery_edition(&run->filming.set), "ending", run->ending,
                     "reason", run->reason, "missed", answer_missed(run), "problem",
                     message_or_null(&run->problem), "live");
}

static json_t *clock_to_json(const scenario_spec *scenario) {
    const Wits__Clock *clock = scenario ? scenario->plan->clock : NULL;
    return clock ? json_pack("{sI sI}", "tick_ms", (json_int_t)clock->tick_ms, "starts_ms",
                             (json_int_t)clock->starts_ms)
                 : json_null();
}

json_t *answer_run(const recording *run) {
    const Wits__Opening *opening = story_opening(run->told);
    const scenery *set = &run->filming.set;
    json_t *answer =
        json_pack("{si ss so sI sb ss? so}", "format", FORMAT_VERSION, "name", opening->name,
                  "seed", json_sprintf("%" PRIu64, opening->seed), "edition",
                  (json_int_t)scenery_edition(set), "exact", run->filming.again != NULL, "caveat",
                  message_or_null(&run->filming.caveat), "clock", clock_to_json(set->scenario));
    json_object_update_new(answer, scenery_to_json(set));
    return answer;
}

json_t *numbered_entry_to_json(uint64_t number, const story_entry *entry) {
    arena memory = {0};
    json_t *object = entry_to_json(entry);
    json_object_set_new(object, "n", json_integer((json_int_t)number));
    json_object_set_new(object, "words", json_string(entry_in_words(&memory, entry)));
    if (entry->note)
        json_object_set_new(object, "note_id", json_integer((json_int_t)entry->note->id));
    arena_free(&memory);
    return object;
}

static void list_entry(void *list, uint64_t number, const story_entry *entry) {
    json_array_append_new(list, numbered_entry_to_json(number, entry));
}

json_t *answer_entries(recording *run, catalogue_search search) {
    json_t *list = json_array();
    bool has_more = catalogue_find(run->entries, search, list_entry, list);
    return json_pack("{so sb}", "entries", list, "more", has_more);
}

typedef struct {
    VEC(uint64_t) numbers;
} picking;

static void pick(void *context, uint64_t number, const story_entry *entry) {
    (void)entry;
    vec_push(&((picking *)context)->numbers, number);
}

/* All of a rare kind, and of a common one the first in each stretch of the run. */
static void pick_moments(recording *run, const char *wanted, picking *out) {
    catalogue_search search = {NONE, WORDS(wanted), .to_tick = recording_last_tick(run),
                               .limit = MOMENTS_OF_A_KIND};
    uint32_t before = out->numbers.count;
    if (!catalogue_find(run->entries, search, pick, out))
        return;
    out->numbers.count = before;
    search.limit = 1;
    uint64_t stretch = run->ticks / MOMENTS_OF_A_KIND + 1;
    for (; search.from_tick < run->ticks; search.from_tick += stretch) {
        search.to_tick = MIN(search.from_tick + stretch, run->ticks) - 1;
        catalogue_find(run->entries, search, pick, out);
    }
}

static int compare_numbers(const void *left, const void *right) {
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

typedef struct {
    VEC(uint64_t) ticks; /* Of the entries so far. */
    size_t oldest;       /* The first of those within the latest stretch. */
    size_t most;
    uint64_t busiest;
} bustle;

static void count_bustle(void *context, uint64_t number, const story_entry *entry) {
    (void)number;
    bustle *self = context;
    vec_push(&self->ticks, entry->tick);
    while (self->ticks.items[self->oldest] + TICKS_OF_BUSTLE <= entry->tick)
        self->oldest++;
    if (self->ticks.count - self->oldest > self->most) {
        self->most = self->ticks.count - self->oldest;
        self->busiest = entry->tick;
    }
}

/* The end of the stretch in which agents took up the most, or said the most. Their first tasks do
 * not count, as all start at once. */
static uint64_t busiest_tick(recording *run) {
    bustle counted = {0};
    catalogue_find(run->entries,
                   (catalogue_search){NONE, WORDS("start", "plan", "say"), TICKS_OF_BUSTLE,
                                      recording_last_tick(run), .limit = MOST_COUNTED},
                   count_bustle, &counted);
    vec_free(&counted.ticks);
    return counted.busiest;
}

json_t *answer_moments(recording *run) {
    static const char *const kinds[] = {"learn", "forget",  "lesson", "classify",
                                        "done",  "give_up", "spawn",  "remove.agent"};
    picking picked = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        pick_moments(run, kinds[i], &picked);
    vec_sort(&picked.numbers, compare_numbers);
    json_t *moments = json_array();
    arena memory = {0};
    vec_each (number, &picked.numbers) {
        story_entry entry = catalogue_get(run->entries, *number);
        if (entry.kind)
            json_array_append_new(moments,
                                  json_pack("{sI ss ss ss* ss}", "tick", (json_int_t)entry.tick,
                                            "kind", entry.kind, "agent", entry.agent, "object",
                                            entry.event ? entry.event->object : NULL, "words",
                                            entry_in_words(&memory, &entry)));
    }
    arena_free(&memory);
    vec_free(&picked.numbers);
    return json_pack("{so sI}", "moments", moments, "busiest", (json_int_t)busiest_tick(run));
}
