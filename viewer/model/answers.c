#include "viewer/model/answers.h"

#include <inttypes.h>

#include "common/base/text.h"

enum { FORMAT_VERSION = 1, MOMENTS_OF_A_KIND = 50 };

static const char *message_or_null(const error *told) {
    return *told->message ? told->message : NULL;
}

json_t *answer_status(const recording *run) {
    return json_pack("{sI sb sI ss? ss? sn}", "last_tick", (json_int_t)run->ticks - 1, "reading",
                     !run->is_whole, "edition", (json_int_t)run->filming.set.edition, "ending",
                     run->ending, "problem", message_or_null(&run->problem), "live");
}

json_t *answer_run(const recording *run) {
    const Wits__Opening *opening = story_opening(run->told);
    const char *caveat = message_or_null(&run->filming.caveat);
    json_t *answer = json_pack("{si ss so sI sb ss?}", "format", FORMAT_VERSION, "name",
                               opening->name, "seed", json_sprintf("%" PRIu64, opening->seed),
                               "edition", (json_int_t)run->filming.set.edition, "exact",
                               run->filming.again != NULL, "caveat", caveat);
    json_object_update_new(answer, scenery_to_json(&run->filming.set));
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

json_t *answer_moments(recording *run) {
    static const char *const kinds[] = {"learn", "forget", "lesson", "classify", "done", "give_up"};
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
                                  json_pack("{sI ss ss ss}", "tick", (json_int_t)entry.tick, "kind",
                                            entry.kind, "agent", entry.agent, "words",
                                            entry_in_words(&memory, &entry)));
    }
    arena_free(&memory);
    vec_free(&picked.numbers);
    return json_pack("{so}", "moments", moments);
}
