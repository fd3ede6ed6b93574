#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/minds/belief_store.h"
#include "analysis/minds/database.h"
#include "analysis/minds/stored.h"
#include "check.h"
#include "common/base/limits.h"

static void shelve(belief_store *kept, uint32_t agent, const char *key, const char *name) {
    Wits__Thing thing = WITS__THING__INIT;
    thing.name = wire_text(name);
    belief_store_fill(kept, belief_store_add(kept, agent, text_slice(key)), &thing.base);
}

static const char *name_under(belief_store *kept, uint32_t agent, const char *key) {
    const stored_belief *entry = belief_store_find(kept, agent, text_slice(key));
    return entry
               ? ((const Wits__Thing *)belief_store_decoded(kept, entry, &wits__thing__descriptor))
                     ->name
               : "absent";
}

TEST(what_is_no_longer_believed_takes_no_memory_and_the_rest_stays) {
    enum { REVISIONS = 20000 };
    belief_store kept;
    belief_store_init(&kept);
    shelve(&kept, 0, "a", "first");
    shelve(&kept, 1, "a", "shared");
    shelve(&kept, 0, "a", "shared");
    CHECK_TEXT(name_under(&kept, 1, "a"), "shared");
    char name[1000];
    for (int i = 0; i < REVISIONS; i++) {
        snprintf(name, sizeof name, "%0900d", i);
        shelve(&kept, 1, "b", name);
    }
    CHECK(kept.content_bytes < 5 * MIB);
    CHECK_TEXT(name_under(&kept, 0, "a"), "shared");
    CHECK_TEXT(name_under(&kept, 1, "a"), "shared");
    CHECK_TEXT(name_under(&kept, 1, "b"), name);
    CHECK_TEXT(name_under(&kept, 0, "b"), "absent");
    belief_store_free(&kept);
}

static bool write_agents(const char *path, uint32_t count, error *err) {
    database *out = database_begin(path);
    database_add(out, TABLE_RUN, TEXT("test"), INTEGER(1), INTEGER(0));
    for (uint32_t i = 0; i < count; i++)
        database_add(out, TABLE_AGENTS, TEXT(arena_format(&test_memory, "a%u", i)), INTEGER(i),
                     NULL_CELL);
    return database_finish(out, err);
}

static uint32_t count_agents(const char *path) {
    stored_minds *minds = stored_minds_open(path, &(error){{0}});
    uint32_t count = minds ? names_count(stored_minds_agents(minds)) : NONE;
    stored_minds_close(minds);
    return count;
}

TEST(minds_are_written_again_over_older_ones_which_a_failure_spares) {
    char folder[] = "/tmp/wits-test-XXXXXX";
    REQUIRE(mkdtemp(folder));
    const char *path = arena_format(&test_memory, "%s/" MINDS_FILE, folder);
    const char *draft = arena_format(&test_memory, "%s.draft", path);
    error err;
    CHECK(write_agents(path, 3, &err));
    CHECK(link(path, draft) == 0); /* As a writer that was killed leaves one. */
    CHECK(write_agents(path, 70, &err));
    CHECK_NUMBER(count_agents(path), 70);
    CHECK(mkdir(draft, 0700) == 0);
    CHECK(!write_agents(path, 5, &err));
    CHECK_CONTAINS(err.message, "cannot write");
    CHECK_NUMBER(count_agents(path), 70);
    rmdir(draft);
    unlink(path);
    CHECK(rmdir(folder) == 0);
}
