/* A file of records: a header with the format's version, then compressed blocks with checksums.
 * A block is kept whole or not at all. Journals and snapshots are both such files. */
#pragma once

#include "common/wire/wire.h"
#include "wits/journal.pb-c.h"

typedef struct journal_writer journal_writer;

/* A writer locks its file. This fails if the file exists. */
journal_writer *journal_create(const char *path, error *err);
/* Cuts the file at this offset, which must be a block's, and writes on from there. */
journal_writer *journal_reopen(const char *path, uint64_t offset, error *err);

/* Adds an encoded Record to the block under way. Fails if that grows past its limit. */
bool journal_append(journal_writer *self, slice record, error *err);
void journal_end_block(journal_writer *self);

/* Whether enough has gathered to be handed over. */
bool journal_is_full(const journal_writer *self);
/* Ends the block, and leaves all that has gathered to a thread. A failure to write shows at a later
 * call. */
bool journal_hand_over(journal_writer *self, error *err);
/* The same, but waits until all is in the file. */
bool journal_flush(journal_writer *self, error *err);
/* And until it is on the disk. */
bool journal_sync(journal_writer *self, error *err);
/* After a flush, where a reader can begin to read what comes next. */
uint64_t journal_size(const journal_writer *self);
/* Whether its path still leads to it. */
bool journal_is_in_place(const journal_writer *self);

/* Flushes, and frees the writer even if that fails. NULL is harmless. */
bool journal_close(journal_writer *self, error *err);

typedef struct journal_reader journal_reader;

typedef enum {
    JOURNAL_RECORD,
    JOURNAL_END,
    JOURNAL_CUT, /* The file ends within a block, as it does while it is being written. */
    JOURNAL_DAMAGED,
} journal_status;

journal_reader *journal_open(const char *path, error *err);

/* The record lives until the next call. `err` explains a cut or damage. */
journal_status journal_read(journal_reader *self, const Wits__Record **record, error *err);
/* That record as the file has it. */
slice journal_record_bytes(const journal_reader *self);

/* Checks the next block without unpacking it. JOURNAL_RECORD means that it is sound. */
journal_status journal_skip_block(journal_reader *self, error *err);
/* Where the next block begins. */
uint64_t journal_offset(const journal_reader *self);
/* Whether reading can begin at the block that was checked last. */
bool journal_can_begin_here(const journal_reader *self);
/* To such a block. */
void journal_seek(journal_reader *self, uint64_t offset);

/* Whether a writer has the file. */
bool journal_is_being_written(const char *path);

void journal_reader_close(journal_reader *self);
