/* A run's journal on disk: a header with the format's version, then checksummed records. */
#pragma once

#include "common/wire.h"
#include "wits/journal.pb-c.h"

typedef struct journal_writer journal_writer;

/* Fails if the file exists. */
journal_writer *journal_create(const char *path, error *err);

/* `record` is an encoded Record. It reaches the file by the next flush. */
bool journal_append(journal_writer *self, slice record, error *err);
bool journal_flush(journal_writer *self, error *err);

/* Flushes, and frees the writer even if that fails. NULL is harmless. */
bool journal_close(journal_writer *self, error *err);

typedef struct journal_reader journal_reader;

typedef enum {
    JOURNAL_RECORD,
    JOURNAL_END,
    JOURNAL_CUT, /* The file ends within a record, as it does while it is being written. */
    JOURNAL_DAMAGED,
} journal_status;

journal_reader *journal_open(const char *path, error *err);

/* The record lives until the next call. `err` explains a cut or damage. */
journal_status journal_read(journal_reader *self, const Wits__Record **record, error *err);
void journal_reader_close(journal_reader *self);
