#include <inttypes.h>

#include "analysis/story/story.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"

typedef struct {
    const char *agent;        /* NULL for everyone. */
    const char *conversation; /* NULL for all entries. */
    bool as_json, with_all_notes, by_conversation;
    names conversations;
    VEC(text_list) lines; /* By conversation, until all have been read. */
    arena memory, kept;
} log_printer;

static bool concerns(const story_entry *entry, const char *agent) {
    for (size_t i = 0; entry->event && i < entry->event->n_recipients; i++)
        if (text_equal(entry->event->recipients[i], agent))
            return true;
    return text_equal(entry->agent, agent) ||
           (entry->event &&
            (text_equal(entry->event->other, agent) || text_equal(entry->event->object, agent)));
}

static const char *conversation_of(const story_entry *entry) {
    const Wits__Event *event = entry->event;
    return event && event->message  ? event->message->conversation
           : event && event->bounce ? event->bounce->conversation
                                    : "";
}

static bool is_wanted(const log_printer *self, const story_entry *entry) {
    const char *conversation = conversation_of(entry);
    return (!self->agent || concerns(entry, self->agent)) &&
           (self->with_all_notes || entry_is_notable(entry)) &&
           (!self->conversation || text_equal(conversation, self->conversation)) &&
           (!self->by_conversation || *conversation);
}

static char *line_for(log_printer *self, const story_entry *entry) {
    return arena_format(&self->memory, "%6" PRIu64 "  %s%s%s", entry->tick, entry->agent,
                        *entry->agent ? ": " : "", entry_in_words(&self->memory, entry));
}

static void keep_line(log_printer *self, const story_entry *entry) {
    uint32_t index = names_add(&self->conversations, conversation_of(entry));
    vec_extend(&self->lines, (size_t)index + 1);
    vec_push(&self->lines.items[index], arena_text(&self->kept, line_for(self, entry)));
}

static void print_entry(void *context, const story_entry *entry) {
    log_printer *self = context;
    if (!is_wanted(self, entry))
        return;
    arena_reset(&self->memory);
    if (self->as_json)
        print_json(entry_to_json(entry));
    else if (self->by_conversation)
        keep_line(self, entry);
    else
        print_line(stdout, "%s", line_for(self, entry));
}

static void print_conversations(log_printer *self) {
    for (uint32_t index = 0; index < self->lines.count; index++) {
        print_line(stdout, "%s", names_text(&self->conversations, index));
        vec_each (line, &self->lines.items[index])
            print_line(stdout, "%s", *line);
        vec_free(&self->lines.items[index]);
    }
    vec_free(&self->lines);
    names_free(&self->conversations);
    arena_free(&self->kept);
}

static exit_status run(const arguments *given, error *err) {
    log_printer printer = {.conversation = argument(given, "conversation"),
                           .by_conversation = argument(given, "conversations") != NULL,
                           .as_json = argument(given, "json") != NULL,
                           .with_all_notes = argument(given, "all") != NULL};
    story *told = story_open(given->operands.items[0], err);
    bool printed = told &&
                   (!argument(given, "agent") ||
                    story_find_agent(told, argument(given, "agent"), &printer.agent, err)) &&
                   story_tell(told, &(story_listener){&printer, .on_entry = print_entry}, err);
    print_conversations(&printer);
    story_close(told);
    arena_free(&printer.memory);
    return printed ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"agent", "NAME", "Only what this agent did, heard, was given or underwent."},
    {"conversation", "ID", "Only the messages of this conversation."},
    {"conversations", NULL, "Only messages in conversations, with those of each together."},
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
