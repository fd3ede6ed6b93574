/* A twin that is restored again and again must do just what the undisturbed run does. So a field
 * that a snapshot leaves out shows as soon as any scenario here depends on it. */
#include <endian.h>
#include <inttypes.h>
#include <xxhash.h>

#include "check.h"
#include "common/base/text.h"
#include "shipped_run.h"

#define MEDLEY "tests/unit/scenarios/medley.yaml"

typedef struct {
    shipped_run original, twin;
    buffer saved, saved_again;
    error err;
} twins;

static bool are_same(const buffer *a, const buffer *b) {
    return slice_equal(buffer_slice(a), buffer_slice(b));
}

static bool twin_saves_the_same(twins *self, const char *when) {
    self->saved_again.count = 0;
    return simulation_save(self->twin.run, &self->saved_again, &self->err) &&
           (are_same(&self->saved, &self->saved_again) ||
            fail(&self->err, "the state differs %s", when));
}

/* A new process numbers its symbols otherwise. It must also work common sense out again, which is
 * too slow for every tick. */
static bool restore_twin(twins *self, uint64_t restores) {
    self->saved.count = 0;
    if (!simulation_save(self->original.run, &self->saved, &self->err) ||
        !twin_saves_the_same(self, "after the same past"))
        return false;
    shipped_run_restart(&self->twin, buffer_slice(&self->saved), restores % 97 == 0);
    return twin_saves_the_same(self, "once restored");
}

static bool tick_alike(twins *self) {
    return simulation_step(self->original.run, &self->err) &&
           simulation_step(self->twin.run, &self->err) &&
           (are_same(&self->original.run->decisions.joined, &self->twin.run->decisions.joined) ||
            fail(&self->err, "a decision differs"));
}

static void check_twins(const char *path, const char *const *settings, uint64_t ticks,
                        uint64_t ticks_per_restore) {
    twins run = {0};
    shipped_run_open(&run.original, path, settings);
    shipped_run_open(&run.twin, path, settings);
    uint64_t tick = 0;
    while (tick < ticks &&
           (tick % ticks_per_restore != 0 || restore_twin(&run, tick / ticks_per_restore)) &&
           tick_alike(&run))
        tick++;
    if (tick < ticks)
        error_prefix(&run.err, "%s, tick %" PRIu64 ": ", path, tick);
    CHECK_TEXT(run.err.message, "");
    shipped_run_close(&run.original);
    shipped_run_close(&run.twin);
    vec_free(&run.saved);
    vec_free(&run.saved_again);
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

TEST(goals_routines_and_requests_go_on_as_before) {
    check_twins("configs/inn.yaml", NULL, 2000, 3);
}

TEST(everything_at_once_goes_on_as_before) {
    check_twins(MEDLEY, NULL, 350, 1);
    check_twins(MEDLEY, WORDS("seed=2", "world.unseen=0.3"), 300, 3);
}

typedef struct {
    buffer world;
    packed_writer agents;
} saved_cores;

static void run_and_save(shipped_run *run, const char *path, uint64_t ticks, saved_cores *out) {
    shipped_run_open(run, path, NULL);
    while (run->run->now.tick < ticks)
        REQUIRE(simulation_step(run->run, &(error){{0}}));
    world_save(run->run->truth, &out->world);
    REQUIRE(local_agents_save(run->run->hosts.items[0], &out->agents, &(error){{0}}));
}

static void saved_cores_free(saved_cores *self) {
    vec_free(&self->world);
    packed_free(&self->agents);
}

/* Returns "" or the complaint. */
static const char *restore_world(const shipped_run *run, slice state) {
    static error err;
    world *restored = world_restore(run->setup.scenario, (taxonomy){0}, state, &err);
    const char *complaint = restored ? "" : err.message;
    world_destroy(restored);
    return complaint;
}

static const char *restore_agent(const shipped_run *run, uint32_t agent, slice state) {
    const local_agents *process = run->run->hosts.items[0];
    error *failure = &process->host->failure;
    *failure->message = '\0';
    process->kind.stop(process->kind.restore(process->host->agents.items[agent], run->setup.commons,
                                             state.bytes, state.size));
    return failure->message;
}

static const char *restore_either(const shipped_run *run, uint32_t agent, slice state) {
    return agent == NONE ? restore_world(run, state) : restore_agent(run, agent, state);
}

/* Without the SDK's part. The world's if `agent` is NONE. */
static slice saved_state(const saved_cores *saved, uint32_t agent) {
    Wits__Packed states = packed_view(&saved->agents);
    for (packed_reader piece = {.packed = &states}; packed_next(&piece);)
        if (piece.agent == agent)
            return (slice){piece.bytes.bytes + sizeof(agent_counters),
                           piece.bytes.size - sizeof(agent_counters)};
    return buffer_slice(&saved->world);
}

TEST(a_state_of_someone_else_is_refused) {
    shipped_run office;
    shipped_run kitchen;
    saved_cores saved = {0};
    shipped_run_open(&kitchen, "configs/kitchen.yaml", NULL);
    run_and_save(&office, "configs/office.yaml", 20, &saved);
    CHECK_TEXT(restore_world(&kitchen, saved_state(&saved, NONE)),
               "the snapshot does not fit this scenario");
    CHECK_TEXT(restore_world(&office, saved_state(&saved, 0)), "the snapshot belongs to another");
    CHECK_TEXT(restore_agent(&office, 1, saved_state(&saved, 0)),
               "the snapshot belongs to another");
    CHECK_TEXT(restore_agent(&office, 0, saved_state(&saved, 0)), "");
    shipped_run_close(&office);
    shipped_run_close(&kitchen);
    saved_cores_free(&saved);
}

/* With a checksum that fits, the damage must be caught by the bounds. */
static const char *restore_resealed(const shipped_run *run, uint32_t agent, const uint8_t *bytes,
                                    size_t size) {
    uint32_t checksum = htole32((uint32_t)XXH3_64bits(bytes, size));
    uint8_t *state = memory_new(size + sizeof checksum, 1);
    memcpy(state, bytes, size);
    memcpy(state + size, &checksum, sizeof checksum);
    const char *complaint = restore_either(run, agent, (slice){state, size + sizeof checksum});
    free(state);
    return complaint;
}

static void check_damage(const shipped_run *run, uint32_t agent, slice whole) {
    enum { TRIES = 100 };
    random_stream random = {agent};
    uint8_t *bytes = arena_copy(&test_memory, whole.bytes, whole.size);
    size_t values = whole.size - sizeof(uint32_t);
    CHECK_TEXT(restore_resealed(run, agent, bytes, values), "");
    for (size_t i = 0; i < TRIES; i++) {
        size_t at = random_below(&random, values);
        CHECK_CONTAINS(restore_either(run, agent, (slice){bytes, at}), "cut short");
        CHECK(*restore_resealed(run, agent, bytes, at));
        uint8_t flip = (uint8_t)(1 << random_below(&random, 8));
        bytes[at] ^= flip;
        CHECK_CONTAINS(restore_either(run, agent, (slice){bytes, whole.size}), "damaged");
        restore_resealed(run, agent, bytes, values);
        bytes[at] ^= flip;
    }
    bytes[0]++;
    CHECK_TEXT(restore_resealed(run, agent, bytes, values), "the snapshot has another format");
}

TEST(a_damaged_state_is_refused_without_harm) {
    shipped_run run;
    saved_cores saved = {0};
    run_and_save(&run, MEDLEY, 130, &saved);
    check_damage(&run, NONE, saved_state(&saved, NONE));
    for (uint32_t agent = 0; agent < run.setup.scenario->agents.count; agent++)
        check_damage(&run, agent, saved_state(&saved, agent));
    shipped_run_close(&run);
    saved_cores_free(&saved);
}
