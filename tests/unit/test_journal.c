#include <stdio.h>
#include <unistd.h>

#include "broker/journal/journal.h"
#include "check.h"
#include "common/base/files.h"
#include "common/base/limits.h"

enum { RECORDS = 5, HEADER_BYTES = 12, BLOCK_HEADER_BYTES = 12 };

static const char *write_journal(buffer *contents) {
    char *folder = mkdtemp(arena_text(&test_memory, "/tmp/wits-test-XXXXXX"));
    const char *path = arena_format(&test_memory, "%s/journal", folder);
    error err;
    journal_writer *writer = journal_create(path, &err);
    REQUIRE(writer);
    CHECK(!journal_create(path, &err));
    for (int i = 0; i < RECORDS; i++) {
        CHECK(journal_append(writer, (slice){(const uint8_t *)"\x22\x02\x08\x07", 4}, &err));
        journal_end_block(writer);
        if (i == 1)
            CHECK(journal_hand_over(writer, &err));
    }
    CHECK(journal_close(writer, &err) && file_read(path, 1000, contents, &err));
    return path;
}

static void discard(const char *path, buffer *contents) {
    unlink(path);
    rmdir(path_folder(&test_memory, path));
    vec_free(contents);
}

static journal_status read_all(const char *path, slice contents, size_t *count, error *err) {
    REQUIRE(file_replace(path, contents, err));
    journal_reader *reader = journal_open(path, err);
    journal_status status = JOURNAL_DAMAGED;
    const Wits__Record *record;
    for (*count = 0; reader && (status = journal_read(reader, &record, err)) == JOURNAL_RECORD;
         ++*count)
        CHECK_NUMBER(record->round->tick, 7);
    journal_reader_close(reader);
    return status;
}

TEST(a_journal_cut_at_any_byte_gives_its_whole_records) {
    buffer contents = {0};
    const char *path = write_journal(&contents);
    size_t whole = 0;
    size_t block_start = HEADER_BYTES;
    for (size_t size = 0; size <= contents.count; size++) {
        /* A block starts with its length, which is small here. */
        if (size > block_start &&
            size == block_start + BLOCK_HEADER_BYTES + contents.items[block_start]) {
            block_start = size;
            whole++;
        }
        size_t count;
        journal_status status =
            read_all(path, (slice){contents.items, size}, &count, &(error){{0}});
        CHECK_NUMBER(count, whole);
        CHECK_NUMBER(status, size == block_start ? JOURNAL_END : JOURNAL_CUT);
    }
    CHECK_NUMBER(whole, RECORDS);
    discard(path, &contents);
}

TEST(any_flipped_byte_is_found) {
    buffer contents = {0};
    const char *path = write_journal(&contents);
    for (size_t at = 0; at < contents.count; at++) {
        error err;
        contents.items[at] ^= 0x10;
        CHECK_NUMBER(read_all(path, buffer_slice(&contents), &(size_t){0}, &err), JOURNAL_DAMAGED);
        CHECK_CONTAINS(err.message, at < 8              ? "not a Wits journal"
                                    : at < HEADER_BYTES ? "journal format"
                                                        : "is damaged");
        contents.items[at] ^= 0x10;
    }
    discard(path, &contents);
}

TEST(zeroes_that_a_dead_machine_left_at_the_end_count_as_a_cut) {
    buffer contents = {0};
    const char *path = write_journal(&contents);
    size_t count;
    memset(buffer_claim(&contents, 4096), 0, 4096);
    CHECK_NUMBER(read_all(path, buffer_slice(&contents), &count, &(error){{0}}), JOURNAL_CUT);
    CHECK_NUMBER(count, RECORDS);
    *vec_last(&contents) = 1;
    CHECK_NUMBER(read_all(path, buffer_slice(&contents), &count, &(error){{0}}), JOURNAL_DAMAGED);
    discard(path, &contents);
}

/* Limit: One tick in the journal */
FULL_SIZE_TEST(a_tick_has_at_most_1_gib) {
    char *folder = mkdtemp(arena_text(&test_memory, "/tmp/wits-test-XXXXXX"));
    const char *path = arena_format(&test_memory, "%s/journal", folder);
    Wits__Batch *batch = wire_new(&test_memory, batch);
    batch->changes = (ProtobufCBinaryData){MIB - 12, arena_new(&test_memory, 1, MIB)};
    Wits__Record *record = wire_new(&test_memory, record);
    record->kind_case = WITS__RECORD__KIND_BATCH;
    record->batch = batch;
    buffer bytes = {0};
    wire_encode(&bytes, &record->base);
    REQUIRE(bytes.count + sizeof(uint32_t) == MIB);
    error err;
    journal_writer *writer = journal_create(path, &err);
    REQUIRE(writer);
    for (int i = 0; i < 1024; i++)
        CHECK(journal_append(writer, buffer_slice(&bytes), &err));
    journal_end_block(writer);
    CHECK(journal_hand_over(writer, &err));
    int taken = 0;
    while (taken <= 1024 && journal_append(writer, buffer_slice(&bytes), &err))
        taken++;
    CHECK_NUMBER(taken, 1024);
    CHECK_CONTAINS(err.message, "more than 1024 MiB");
    CHECK(journal_close(writer, &err));
    discard(path, &bytes);
}
