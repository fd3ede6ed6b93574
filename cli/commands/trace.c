#include "analysis/story/story.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"

typedef struct {
    const char *agent;
    json_t *streams; /* As they stand. */
    uint64_t next_step;
} trace_printer;

static void print_steps_before(trace_printer *self, uint64_t end) {
    for (; self->next_step < end && !ferror(stdout); self->next_step++)
        print_json(
            json_pack("{sIsO}", "step", (json_int_t)self->next_step, "streams", self->streams));
}

static void stop(json_t *streams, const Wits__Sensation *ended) {
    json_t *tokens = json_object_get(streams, ended->stream);
    for (size_t i = json_array_size(tokens); i-- > 0;)
        if (text_equal(json_string_value(json_array_get(tokens, i)), ended->token))
            json_array_remove(tokens, i);
    if (json_array_size(tokens) == 0)
        json_object_del(streams, ended->stream);
}

static void start(json_t *streams, const Wits__Sensation *begun) {
    if (!json_object_get(streams, begun->stream))
        json_object_set_new(streams, begun->stream, json_array());
    json_array_append_new(json_object_get(streams, begun->stream), json_string(begun->token));
}

static void hear_entry(void *context, const story_entry *entry) {
    trace_printer *self = context;
    const Wits__Sensing *news = entry->event ? entry->event->sensing : NULL;
    if (!news || !text_equal(entry->agent, self->agent))
        return;
    print_steps_before(self, entry->tick);
    for (size_t i = 0; i < news->n_stopped; i++)
        stop(self->streams, news->stopped[i]);
    for (size_t i = 0; i < news->n_started; i++)
        start(self->streams, news->started[i]);
}

static exit_status run(const arguments *given, error *err) {
    trace_printer printer = {.streams = json_object()};
    story *told = story_open(given->operands.items[0], err);
    bool printed = told && story_find_agent(told, given->operands.items[1], &printer.agent, err) &&
                   story_tell(told, &(story_listener){&printer, .on_entry = hear_entry}, err);
    if (printed)
        print_steps_before(&printer, story_last_tick(told) + 1);
    json_decref(printer.streams);
    story_close(told);
    return printed ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {{0}};

const command trace_command = {
    .name = "trace",
    .operands = "RUN AGENT",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Print what an agent sensed on every tick, as a trace for `wits concepts`.",
    .example = "wits trace runs/first NAME > trace.jsonl",
    .options = options,
    .run = run,
};
