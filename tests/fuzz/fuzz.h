/* What the fuzz targets share. Each file in targets/ defines one, and main.c lists them. */
#pragma once

#include "agents/knowledge/compiler/cache.h"
#include "cli/command.h"
#include "common/base/text.h"
#include "common/wire/wire.h"

typedef struct {
    const char *name;
    void (*run)(slice input);
    /* Calls fuzz_sow with each seed that it makes. May be NULL. */
    void (*make_seeds)(void);
    /* Only if its input is a script: the type of each kind of step's payload, or NULL. */
    const ProtobufCMessageDescriptor *const *payload_types;
    size_t step_kinds;
} fuzz_target;

extern const fuzz_target agent_target, broker_target, envelope_target, journal_target, json_target,
    knowledge_target, edges_target, pddl_target, rules_target, scenario_target, table_target,
    values_target, world_target;

void fuzz_sow(slice seed);

/* Lasts until the input has been run. */
extern arena fuzz_memory;

/* A broken promise ends the process, as a crash does. */
void fuzz_require(bool kept, const char *promise, const char *detail);

/* Requires that the bytes would pass the broker's check on strangers. */
void fuzz_require_sound(const ProtobufCMessageDescriptor *type, slice bytes);

slice fuzz_encode(const ProtobufCMessage *message);
char *fuzz_text(slice input);

/* Cuts off what comes before the next form feed, with which one input holds several files. */
slice fuzz_next_part(slice *rest);

/* A private folder, which is emptied after each input. */
const char *fuzz_folder(void);
const char *fuzz_path(const char *name);
const char *fuzz_write(const char *name, slice contents);
void fuzz_tidy_up(void);

/* Runs a subcommand in this process. `words` follow its name, and end in NULL. */
exit_status fuzz_command(const command *called, const char *const *words);

const open_knowledge *fuzz_knowledge(void);

/* The project's files that match a pattern such as "configs/?*.yaml", in order. */
void fuzz_each_file(const char *pattern, void (*visit)(const char *path));
void fuzz_sow_file(const char *path);
