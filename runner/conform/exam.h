/* Takes a program through a short run in a real world, and checks every frame that it sends. */
#pragma once

#include "common/logic/taxonomy.h"
#include "common/wire/digest.h"
#include "runner/conform/session.h"

typedef struct {
    candidate program;
    const char *settings; /* A YAML map. */
    double deadline_seconds;
    taxonomy common_sense;
    uint32_t seats;
    /* Otherwise it prints each stage that is passed, and a failed program's output. */
    bool is_quiet;
    bool restarts; /* After its snapshot, the program is killed, started again and restored. */
} exam_plan;

typedef struct {
    digest decisions;
    bool gave_snapshot;
} exam_result;

/* The error follows "it". */
bool exam_take(const exam_plan *plan, exam_result *result, error *err);

/* False if the settings are no YAML map. */
bool exam_check_settings(const char *settings, error *err);
