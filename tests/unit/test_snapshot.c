/* A twin that is restored again and again must do just what the undisturbed run does. So a field
 * that a snapshot leaves out shows as soon as any scenario here depends on it. */
#include <endian.h>
#include <inttypes.h>
#include <xxhash.h>

#include "check.h"
#include "common/base/text.h"
#include "runner/processes/installation.h"
#include "troupe.h"

#define MEDLEY "tests/unit/scenarios/medley.yaml"

static void open_run(troupe *run, const char *path, const char *const *settings,
                     uint32_t per_process) {
    text_list list = {.items = (const char **)settings};
    while (settings && settings[list.count])
        list.count++;
    error err;
    scenario *plan = scenario_load(arena_format(&test_memory, "%s/%s", shipped_source_folder, path),
                                   &list, &err);
    if (!plan)
        abandon_test(err.message, __FILE__, __LINE__);
    troupe_open(run, plan, test_knowledge(), per_process);
}

static bool same_bytes(const buffer *a, const buffer *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count) == 0);
}

static bool same_pieces(const packed_writer *a, const packed_writer *b) {
    return compare_id_lists(&a->agents, &b->agents) == 0 &&
           compare_id_lists(&a->lengths, &b->lengths) == 0 && same_bytes(&a->joined, &b->joined);
}

typedef struct {
    troupe original, twin;
    troupe_snapshot saved, saved_again;
    error err;
} twins;

static bool twin_saves_the_same(twins *self, const char *when) {
    troupe_save(&self->twin, &self->saved_again);
    if (!same_bytes(&self->saved.world, &self->saved_again.world))
        return fail(&self->err, "the world's state differs %s", when);
    return same_pieces(&self->saved.agents, &self->saved_again.agents) ||
           fail(&self->err, "an agent's state differs %s", when);
}

/* New processes must work common sense out again, which is too slow for every tick. */
static bool restore_twin(twins *self, uint64_t restores) {
    enum { RESTORES_PER_PACKING = 97 };
    troupe_save(&self->original, &self->saved);
    if (!twin_saves_the_same(self, "after the same past"))
        return false;
    if (restores % RESTORES_PER_PACKING == 0)
        troupe_repack(&self->twin, test_knowledge(),
                      (uint32_t)(1 + restores / RESTORES_PER_PACKING % 3));
    return troupe_restore(&self->twin, &self->saved, &self->err) &&
           twin_saves_the_same(self, "once restored");
}

static bool tick_alike(twins *self) {
    return troupe_tick(&self->original, &self->err) && troupe_tick(&self->twin, &self->err) &&
           (same_pieces(&self->original.decisions, &self->twin.decisions) ||
            fail(&self->err, "a decision differs")) &&
           (same_bytes(&self->original.batch, &self->twin.batch) ||
            fail(&self->err, "the batch differs"));
}

static void check_twins(const char *path, const char *const *settings, uint64_t ticks,
                        uint64_t ticks_per_restore) {
    twins run = {0};
    open_run(&run.original, path, settings, UINT16_MAX);
    open_run(&run.twin, path, settings, 1);
    uint64_t tick = 0;
    while (tick < ticks &&
           (tick % ticks_per_restore != 0 || restore_twin(&run, tick / ticks_per_restore)) &&
           tick_alike(&run))
        tick++;
    if (tick < ticks)
        error_prefix(&run.err, "%s, tick %" PRIu64 ": ", path, tick);
    CHECK_TEXT(run.err.message, "");
    CHECK_NUMBER(run.saved.agents.agents.count, run.original.plan->agents.count);
    troupe_close(&run.original);
    troupe_close(&run.twin);
    troupe_snapshot_free(&run.saved);
    troupe_snapshot_free(&run.saved_again);
}

TEST(searches_and_jobs_go_on_as_before) {
    check_twins("configs/kitchen.yaml", NULL, 120, 1);
    check_twins("configs/laboratory.yaml", NULL, 170, 1);
    check_twins("configs/tower.yaml", NULL, 150, 1);
    check_twins("configs/campus.yaml", WORDS("agents.student.count=4"), 400, 7);
}

TEST(lessons_go_on_as_before) {
    check_twins("configs/office.yaml", NULL, 580, 1);
    check_twins("configs/onboarding.yaml", WORDS("agents.newcomer.count=7", "expect=[]"), 250, 2);
}

TEST(needs_and_concepts_go_on_as_before) {
    check_twins("configs/first-day.yaml", NULL, 220, 1);
    check_twins("configs/forager.yaml", NULL, 3500, 5);
    check_twins("configs/playground.yaml", WORDS("agents.child.concepts=paper"), 2000, 11);
    check_twins("configs/playground.yaml", WORDS("agents.child.concepts=tolerant"), 2000, 11);
}

TEST(everything_at_once_goes_on_as_before) {
    check_twins(MEDLEY, NULL, 350, 1);
    check_twins(MEDLEY, WORDS("seed=2", "world.unseen=0.3"), 300, 3);
}

static void run_and_save(troupe *run, const char *path, uint64_t ticks, troupe_snapshot *out) {
    open_run(run, path, NULL, UINT16_MAX);
    while (run->tick < ticks)
        REQUIRE(troupe_tick(run, &(error){{0}}));
    troupe_save(run, out);
}

/* Returns "" or the complaint. */
static const char *restore_world(const troupe *run, slice state) {
    static error err;
    world *restored = world_restore(run->plan, (taxonomy){0}, state, &err);
    const char *complaint = restored ? "" : err.message;
    world_destroy(restored);
    return complaint;
}

static const char *restore_agent(const troupe *run, uint32_t agent, slice state) {
    const troupe_process *process = &run->processes.items[0];
    error *failure = &process->host->failure;
    *failure->message = '\0';
    process->kind.stop(process->kind.restore(&process->host->agents[agent], process->commons,
                                             state.bytes, state.size));
    return failure->message;
}

static const char *restore_either(const troupe *run, uint32_t agent, slice state) {
    return agent == NONE ? restore_world(run, state) : restore_agent(run, agent, state);
}

/* Without the SDK's part. The world's if `agent` is NONE. */
static slice saved_state(const troupe_snapshot *saved, uint32_t agent) {
    Wits__Packed states = packed_view(&saved->agents);
    for (packed_reader piece = {.packed = &states}; packed_next(&piece);)
        if (piece.agent == agent)
            return (slice){piece.bytes.bytes + sizeof(agent_counters),
                           piece.bytes.size - sizeof(agent_counters)};
    return buffer_slice(&saved->world);
}

TEST(a_state_of_someone_else_is_refused) {
    troupe office;
    troupe kitchen;
    troupe_snapshot saved = {0};
    open_run(&kitchen, "configs/kitchen.yaml", NULL, 1);
    run_and_save(&office, "configs/office.yaml", 20, &saved);
    CHECK_TEXT(restore_world(&kitchen, saved_state(&saved, NONE)),
               "the snapshot does not fit this scenario");
    CHECK_TEXT(restore_world(&office, saved_state(&saved, 0)), "the snapshot belongs to another");
    CHECK_TEXT(restore_agent(&office, 1, saved_state(&saved, 0)),
               "the snapshot belongs to another");
    CHECK_TEXT(restore_agent(&office, 0, saved_state(&saved, 0)), "");
    troupe_close(&office);
    troupe_close(&kitchen);
    troupe_snapshot_free(&saved);
}

/* With a checksum that fits, the damage must be caught by the bounds. */
static const char *restore_resealed(const troupe *run, uint32_t agent, const uint8_t *bytes,
                                    size_t size) {
    uint32_t checksum = htole32((uint32_t)XXH3_64bits(bytes, size));
    uint8_t *state = memory_new(size + sizeof checksum, 1);
    memcpy(state, bytes, size);
    memcpy(state + size, &checksum, sizeof checksum);
    const char *complaint = restore_either(run, agent, (slice){state, size + sizeof checksum});
    free(state);
    return complaint;
}

static void check_damage(const troupe *run, uint32_t agent, slice whole) {
    enum { TRIES = 100 };
    random_stream random = {agent};
    uint8_t *bytes = arena_copy(&test_memory, whole.bytes, whole.size);
    size_t values = whole.size - sizeof(uint32_t);
    CHECK_TEXT(restore_resealed(run, agent, bytes, values), "");
    for (size_t i = 0; i < TRIES; i++) {
        size_t at = random_below(&random, values);
        CHECK_CONTAINS(restore_either(run, agent, (slice){bytes, at}), "cut short");
        CHECK(*restore_resealed(run, agent, bytes, at));
        bytes[at] ^= (uint8_t)(1 << random_below(&random, 8));
        CHECK_CONTAINS(restore_either(run, agent, (slice){bytes, whole.size}), "damaged");
        restore_resealed(run, agent, bytes, values);
        bytes[at] = whole.bytes[at];
    }
    bytes[0]++;
    CHECK_TEXT(restore_resealed(run, agent, bytes, values), "the snapshot has another format");
}

TEST(a_damaged_state_is_refused_without_harm) {
    troupe run;
    troupe_snapshot saved = {0};
    run_and_save(&run, MEDLEY, 130, &saved);
    check_damage(&run, NONE, saved_state(&saved, NONE));
    for (uint32_t agent = 0; agent < run.plan->agents.count; agent++)
        check_damage(&run, agent, saved_state(&saved, agent));
    troupe_close(&run);
    troupe_snapshot_free(&saved);
}
