#include <inttypes.h>

#include "analysis/story/story.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"

typedef struct {
    const char *agent; /* NULL for everyone. */
    bool as_json, with_all_notes;
    arena memory;
} log_printer;

static bool concerns(const story_entry *entry, const char *agent) {
    for (size_t i = 0; entry->event && i < entry->event->n_recipients; i++)
        if (text_equal(entry->event->recipients[i], agent))
            return true;
    return text_equal(entry->agent, agent) ||
           (entry->event &&
            (text_equal(entry->event->other, agent) || text_equal(entry->event->object, agent)));
}

static void print_entry(void *context, const story_entry *entry) {
    log_printer *self = context;
    if ((self->agent && !concerns(entry, self->agent)) ||
        !(self->with_all_notes || entry_is_notable(entry)))
        return;
    arena_reset(&self->memory);
    if (self->as_json)
        print_json(entry_to_json(entry));
    else
        print_line(stdout, "%6" PRIu64 "  %s%s%s", entry->tick, entry->agent,
                   *entry->agent ? ": " : "", entry_in_words(&self->memory, entry));
}

static exit_status run(const arguments *given, error *err) {
    log_printer printer = {.as_json = argument(given, "json") != NULL,
                           .with_all_notes = argument(given, "all") != NULL};
    story *told = story_open(given->operands.items[0], err);
    bool printed = told &&
                   (!argument(given, "agent") ||
                    story_find_agent(told, argument(given, "agent"), &printer.agent, err)) &&
                   story_tell(told, &(story_listener){&printer, .on_entry = print_entry}, err);
    story_close(told);
    arena_free(&printer.memory);
    return printed ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"agent", "NAME", "Only what this agent did, heard, was given or underwent."},
    {"all", NULL, "Also every change of belief, and the reason for each action."},
    {"json", NULL, "Print one JSON object a line."},
    {0},
};

const command log_command = {
    .name = "log",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Show a run's events and messages.",
    .example = "wits log runs/first --agent NAME",
    .options = options,
    .run = run,
};
