#include "analysis/minds/beliefs.h"
#include "analysis/story/sense_words.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"

typedef struct {
    const char *agent;
    uint64_t last_tick;
    ledger *beliefs; /* Of that agent alone. */
} mind_reader;

static void hear_entry(void *context, const story_entry *entry) {
    mind_reader *self = context;
    if (entry->note && entry->tick <= self->last_tick && text_equal(entry->agent, self->agent))
        ledger_add_note(self->beliefs, 0, entry->tick, entry->note);
}

static exit_status run(const arguments *given, error *err) {
    mind_reader reader = {.last_tick = UINT64_MAX};
    story *told = argument_count(given, "tick", 0, INT64_MAX, &reader.last_tick, err)
                      ? story_open(given->operands.items[0], err)
                      : NULL;
    if (told && story_find_agent(told, given->operands.items[1], &reader.agent, err))
        reader.beliefs = ledger_new();
    bool read =
        reader.beliefs && story_tell(told, &(story_listener){&reader, .on_entry = hear_entry}, err);
    json_t *mind = read ? beliefs_to_json(reader.agent, ledger_beliefs(reader.beliefs, 0)) : NULL;
    if (read && argument(given, "json"))
        print_json(json_incref(mind));
    else if (read && argument(given, "dot"))
        concepts_print_dot(json_object_get(mind, "concepts"));
    else if (read)
        beliefs_print(mind);
    json_decref(mind);
    ledger_destroy(reader.beliefs);
    story_close(told);
    return read ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"tick", "N", "As it was at this tick, not at the end."},
    {"json", NULL, "Print one JSON object."},
    {"dot", NULL, "Print its concepts and their chains as a graph for Graphviz."},
    {0},
};

const command mind_command = {
    .name = "mind",
    .operands = "RUN AGENT",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Show what an agent knows, and how it came to.",
    .example = "wits mind runs/first NAME",
    .options = options,
    .run = run,
};
