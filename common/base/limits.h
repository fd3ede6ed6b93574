/* The bounds that more than one part must agree on. docs/limits.md lists every limit. */
#pragma once

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

#define MAX_NAME_BYTES 200
#define MAX_MESSAGE_BYTES (64 * KIB)
#define MAX_DECISION_BYTES (8 * MIB)
#define MAX_TOPICS_PER_AGENT 256
#define MAX_PROCESSES 20000
/* Tasks within tasks. */
#define MAX_TASK_DEPTH 16
/* Over all of its chunks. */
#define MAX_BATCH_BYTES (512 * MIB)
/* Of one process. */
#define MAX_SNAPSHOT_BYTES (8192 * MIB)

/* Senders start a new frame once they have this much. */
#define FRAME_CHUNK_BYTES MIB
/* A larger frame is refused with an answer. */
#define FRAME_SOFT_LIMIT_BYTES (16 * MIB)
/* A larger frame makes ZeroMQ drop the connection. */
#define FRAME_HARD_LIMIT_BYTES (64 * MIB)
