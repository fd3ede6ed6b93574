#include <stdio.h>
#include <unistd.h>

#include "broker/journal.h"
#include "check.h"
#include "common/files.h"

enum { RECORDS = 3, HEADER_BYTES = 12 };

static const char *write_journal(buffer *contents) {
    char *folder = mkdtemp(arena_text(&test_memory, "/tmp/wits-test-XXXXXX"));
    const char *path = arena_format(&test_memory, "%s/journal", folder);
    error err;
    journal_writer *writer = journal_create(path, &err);
    REQUIRE(writer);
    CHECK(!journal_create(path, &err));
    for (int i = 0; i < RECORDS; i++)
        CHECK(journal_append(writer, (slice){(const uint8_t *)"\x22\x02\x08\x07", 4}, &err));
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
    size_t record_bytes = (contents.count - HEADER_BYTES) / RECORDS;
    for (size_t size = HEADER_BYTES; size <= contents.count; size++) {
        size_t count;
        journal_status status =
            read_all(path, (slice){contents.items, size}, &count, &(error){{0}});
        CHECK_NUMBER(count, (size - HEADER_BYTES) / record_bytes);
        CHECK_NUMBER(status, (size - HEADER_BYTES) % record_bytes ? JOURNAL_CUT : JOURNAL_END);
    }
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
