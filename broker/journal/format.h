/* The framing that a journal's writer and reader share. Numbers are little-endian. */
#pragma once

#include <endian.h>
#include <stdint.h>
#include <zlib.h>

#include "common/base/limits.h"

#define JOURNAL_MAGIC "WITSJRNL"
enum { JOURNAL_FORMAT_VERSION = 3, OLDEST_JOURNAL_READ = 2 };
/* Before compression. */
#define MAX_BLOCK_BYTES (1024 * MIB)

typedef struct {
    char magic[sizeof JOURNAL_MAGIC - 1];
    uint32_t version;
} journal_header;

/* A piece of a Zstandard frame follows, which yields whole records, each after its length in four
 * bytes. A frame spans many blocks, so that small ticks compress well and can still be cut apart.
 * The length here has a checksum of its own, so that damage to it is not mistaken for a cut. */
typedef struct {
    uint32_t length, length_checksum, checksum;
} block_header;

static inline uint32_t checksum_of(const void *bytes, size_t size) {
    return htole32((uint32_t)crc32_z(0, bytes, size));
}
