#include "viewer/server/routes.h"

#include <inttypes.h>

#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/launch/launch.h"
#include "viewer/model/answers.h"

enum { MOST_FRAMES = 1000, MOST_ROWS = 100000, USUAL_ENTRIES = 200, MOST_ENTRIES = 5000 };

/* As a scalar, so that it is read and explained as a scenario's value would be. */
#define PARAMETER(query, name) \
    (http_parameter(query, name) ? &(node){.text = http_parameter(query, name), .file = (name)} \
                                 : NULL)

static bool read_count(http_query *query, const char *name, uint64_t least, uint64_t most,
                       uint64_t *out) {
    return node_count(PARAMETER(query, name), least, most, out, &query->fault);
}

static bool read_choice(http_query *query, const char *name, const char *const *choices,
                        unsigned *out) {
    return node_choice(PARAMETER(query, name), choices, out, &query->fault);
}

static bool require(http_query *query, const char *name) {
    return http_parameter(query, name) || fail(&query->fault, "the parameter %s is missing", name);
}

static bool read_tick(const recording *run, http_query *query, uint64_t *out) {
    *out = recording_last_tick(run);
    if (!read_count(query, "tick", 0, INT64_MAX, out))
        return false;
    if (*out < run->ticks)
        return true;
    query->status = HTTP_OUT_OF_RANGE;
    return fail(&query->fault, "tick %" PRIu64 " is beyond the last%s, which is %" PRId64, *out,
                run->is_whole ? "" : " so far", (int64_t)run->ticks - 1);
}

static bool read_agent(const recording *run, http_query *query, uint32_t *out) {
    const char *typed = http_parameter(query, "agent");
    const char *name;
    *out = typed ? names_find(recording_agents(run), typed) : NONE;
    if (typed && *out == NONE && story_find_agent(run->told, typed, &name, &query->fault) &&
        (*out = names_find(recording_agents(run), name)) == NONE)
        error_set(&query->fault, "%s is born later than the viewer has read so far", name);
    if (typed && *out == NONE)
        query->status = HTTP_NOT_FOUND;
    return !typed || *out != NONE;
}

static bool read_agent_and_tick(const recording *run, http_query *query, uint32_t *agent,
                                uint64_t *tick) {
    return require(query, "agent") && read_agent(run, query, agent) && read_tick(run, query, tick);
}

static recording *run_of(void *context) {
    return ((viewing *)context)->run;
}

static json_t *get_status(void *context, http_query *query) {
    (void)query;
    viewing *self = context;
    json_t *status = answer_status(self->run);
    json_object_set_new(status, "live", remote_to_json(&self->live));
    return status;
}

static json_t *get_run(void *context, http_query *query) {
    (void)query;
    remote_tell_of_visitor(&((viewing *)context)->live);
    return answer_run(run_of(context));
}

static json_t *get_scene(void *context, http_query *query) {
    scene_range range = {.count = 1, .every = 1, .most_rows = MOST_ROWS};
    bool read = read_count(query, "ticks", 1, MOST_FRAMES, &range.count) &&
                read_count(query, "every", 1, MAX_TICKS, &range.every) &&
                read_tick(run_of(context), query, &range.tick);
    return read ? answer_scene(run_of(context), range) : NULL;
}

static json_t *get_mind(void *context, http_query *query) {
    uint32_t agent;
    uint64_t tick;
    return read_agent_and_tick(run_of(context), query, &agent, &tick)
               ? answer_mind(run_of(context), agent, tick)
               : NULL;
}

static json_t *get_concepts(void *context, http_query *query) {
    uint32_t agent;
    uint64_t tick;
    if (!read_agent_and_tick(run_of(context), query, &agent, &tick))
        return NULL;
    query->status = HTTP_OUT_OF_RANGE;
    return answer_concepts(run_of(context), agent, tick, &query->fault);
}

static const char *const *split_kinds(arena *memory, const char *list) {
    const char **kinds = NULL;
    size_t count = 0;
    for (char *rest = list ? arena_text(memory, list) : NULL; rest;)
        arena_append(memory, kinds, count, strsep(&rest, ","));
    if (kinds)
        arena_append(memory, kinds, count, NULL);
    return kinds;
}

static json_t *get_entries(void *context, http_query *query) {
    recording *run = run_of(context);
    catalogue_search search = {.to_tick = INT64_MAX, .limit = USUAL_ENTRIES};
    unsigned order = 0;
    if (!read_agent(run, query, &search.agent) ||
        !read_count(query, "from", 0, INT64_MAX, &search.from_tick) ||
        !read_count(query, "to", 0, INT64_MAX, &search.to_tick) ||
        !read_count(query, "after", 0, INT64_MAX, &search.after) ||
        !read_count(query, "limit", 1, MOST_ENTRIES, &search.limit) ||
        !read_choice(query, "order", WORDS("oldest", "newest"), &order))
        return NULL;
    arena memory = {0};
    search.kinds = split_kinds(&memory, http_parameter(query, "kinds"));
    search.but = split_kinds(&memory, http_parameter(query, "but"));
    search.newest_first = order == 1;
    json_t *answer = answer_entries(run, search);
    arena_free(&memory);
    return answer;
}

static json_t *get_moments(void *context, http_query *query) {
    (void)query;
    return answer_moments(run_of(context));
}

static json_t *get_measures(void *context, http_query *query) {
    (void)query;
    return answer_measures(run_of(context));
}

static json_t *get_spread(void *context, http_query *query) {
    spread *knowledge = run_of(context)->knowledge;
    if (query->names.count == 0)
        return spread_pieces(knowledge);
    unsigned chosen = 0;
    if (!require(query, "kind") || !require(query, "name") ||
        !read_choice(query, "kind", spread_kinds, &chosen))
        return NULL;
    const char *name = http_parameter(query, "name");
    query->status = HTTP_NOT_FOUND;
    error_set(&query->fault, "nobody has come to know the %s \"%.200s\"", spread_kinds[chosen],
              name);
    return spread_of(knowledge, spread_kinds[chosen], name);
}

static json_t *explain_entry(recording *run, http_query *query) {
    uint64_t number = 0;
    if (!read_count(query, "entry", 1, INT64_MAX, &number))
        return NULL;
    story_entry entry = catalogue_get(run->entries, number);
    query->status = HTTP_NOT_FOUND;
    error_set(&query->fault, "there is no entry %" PRIu64, number);
    return entry.kind ? why_entry(run->reasons, &entry, &query->fault) : NULL;
}

static json_t *get_why(void *context, http_query *query) {
    recording *run = run_of(context);
    if (http_parameter(query, "entry"))
        return explain_entry(run, query);
    uint32_t agent;
    uint64_t tick;
    uint64_t note = 0;
    uint64_t message = 0;
    if (!read_agent_and_tick(run, query, &agent, &tick) ||
        !read_count(query, "note", 0, INT64_MAX, &note) ||
        !read_count(query, "message", 0, INT64_MAX, &message))
        return NULL;
    const char *name = names_text(recording_agents(run), agent);
    const char *about = http_parameter(query, "about");
    query->status = HTTP_NOT_FOUND;
    if (http_parameter(query, "message"))
        return why_message(run->reasons, name, message, &query->fault);
    return http_parameter(query, "note")
               ? why_note(run->reasons, name, note, &query->fault)
               : why_ask(run->reasons, name, about ? about : "", tick, &query->fault);
}

static bool read_pace(http_query *query, double *out) {
    return require(query, "pace") &&
           node_number(PARAMETER(query, "pace"), 0, FASTEST_PACE_HZ, out, &query->fault) &&
           (*out == 0 || *out >= SLOWEST_PACE_HZ ||
            fail(&query->fault, "pace: the slowest is %g, and 0 is no limit", SLOWEST_PACE_HZ));
}

static json_t *post_control(void *context, http_query *query) {
    enum { PAUSE, PLAY, STEP, PACE };
    remote *live = &((viewing *)context)->live;
    Wits__Tempo tempo = live->tempo;
    unsigned wish = PAUSE;
    if (!require(query, "do") ||
        !read_choice(query, "do", WORDS("pause", "play", "step", "pace"), &wish) ||
        (wish == PACE && !read_pace(query, &tempo.pace_hz)))
        return NULL;
    tempo.paused = wish == PACE ? tempo.paused : wish != PLAY;
    tempo.step = wish == STEP;
    if (remote_set_tempo(live, tempo))
        return get_status(context, query);
    query->status = HTTP_CONFLICT;
    error_set(&query->fault, "this viewer has no run to control; `wits run --view` has, until its "
                             "run ends");
    return NULL;
}

const http_route view_routes[] = {
    {"GET", "status", WORDS(NULL), get_status},
    {"GET", "run", WORDS(NULL), get_run},
    {"GET", "scene", WORDS("tick", "ticks", "every"), get_scene},
    {"GET", "mind", WORDS("agent", "tick"), get_mind},
    {"GET", "concepts", WORDS("agent", "tick"), get_concepts},
    {"GET", "entries", WORDS("agent", "kinds", "but", "from", "to", "after", "limit", "order"),
     get_entries},
    {"GET", "moments", WORDS(NULL), get_moments},
    {"GET", "measures", WORDS(NULL), get_measures},
    {"GET", "spread", WORDS("kind", "name"), get_spread},
    {"GET", "why", WORDS("agent", "tick", "about", "note", "message", "entry"), get_why},
    {"POST", "control", WORDS("do", "pace"), post_control},
    {0},
};
