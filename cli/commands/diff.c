#include <inttypes.h>

#include "analysis/diff/divergence.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/digest.h"

static const struct {
    const char *name, *phrase;
} kinds[] = {
    [DIVERGENCE_NOTES] = {"notes", "in the notes of"},
    [DIVERGENCE_WORLD] = {"world", "in the world, out of everyone's sight"},
    [DIVERGENCE_EVENT] = {"event", "in an event"},
    [DIVERGENCE_PERCEPT] = {"percept", "in the percept of"},
    [DIVERGENCE_MAIL] = {"mail", "in the mail"},
    [DIVERGENCE_DECISION] = {"decision", "in the decision of"},
    [DIVERGENCE_LAST_STATE] = {"last state", "in the world's last state"},
    [DIVERGENCE_LENGTH] = {"length", "where one merely goes further"},
};

static const char *repaired(arena *memory, const char *text) {
    char *copy = arena_text(memory, text);
    text_repair(copy);
    return copy;
}

static const char *digest_of(comparison *self, size_t side) {
    buffer hex = {0};
    digest_add_hex(&hex, self->runs[side].digest.items, self->runs[side].digest.count);
    const char *text = arena_text(&self->memory, buffer_text(&hex));
    vec_free(&hex);
    return text;
}

static bool digests_agree(comparison *self) {
    return text_equal(digest_of(self, 0), digest_of(self, 1));
}

static bool only_notes_differ(comparison *self) {
    return self->partings.count == 1 && self->partings.items[0].kind == DIVERGENCE_NOTES &&
           digests_agree(self);
}

static void remark_on_agents(comparison *self, size_t side, text_list *remarks) {
    enum { MOST_NAMED = 5 };
    buffer listed = {0};
    size_t count = 0;
    vec_each (agent, &self->runs[side].agents.first.entries)
        if (names_find(&self->runs[!side].agents.first, agent->text) == NONE &&
            count++ < MOST_NAMED)
            buffer_format(&listed, "%s%s", count > 1 ? ", " : "", agent->text);
    if (count > MOST_NAMED)
        buffer_format(&listed, " and %zu more", count - MOST_NAMED);
    if (count > 0)
        vec_push(remarks,
                 arena_format(&self->memory, "Only %s has the agent%s %s.", self->runs[side].folder,
                              text_plural(count), buffer_text(&listed)));
    vec_free(&listed);
}

/* How the runs were set up differently, which is the likely reason why they part. */
static text_list remarks_on_openings(comparison *self) {
    const Wits__Opening *left = self->runs[0].opening;
    const Wits__Opening *right = self->runs[1].opening;
    text_list remarks = {0};
    if (left->seed != right->seed)
        vec_push(&remarks,
                 arena_format(&self->memory, "Their seeds differ: %" PRIu64 " and %" PRIu64 ".",
                              left->seed, right->seed));
    remark_on_agents(self, 0, &remarks);
    remark_on_agents(self, 1, &remarks);
    if (!text_equal(left->wits_version, right->wits_version) ||
        left->simulation != right->simulation)
        vec_push(&remarks,
                 arena_format(
                     &self->memory,
                     "Their versions differ: Wits %s (simulation %u) and Wits %s (simulation %u).",
                     left->wits_version, left->simulation, right->wits_version, right->simulation));
    return remarks;
}

static void print_divergence(const comparison *self, const divergence *found) {
    bool is_of_event = found->kind == DIVERGENCE_EVENT || found->kind == DIVERGENCE_MAIL;
    print_line(stdout, "%s at tick %" PRIu64 ", %s%s%s:",
               found == self->partings.items ? "The runs part" : "They next differ", found->tick,
               kinds[found->kind].phrase,
               !*found->agent ? ""
               : is_of_event  ? " of "
                              : " ",
               found->agent);
    for (size_t side = 0; side < 2; side++)
        print_line(stdout, "  %s: %s", self->runs[side].folder, found->words[side]);
    if (found->field.path)
        print_line(stdout, "  The first field to differ is %s: %s against %s.", found->field.path,
                   found->field.values[0], found->field.values[1]);
}

static void print_in_words(comparison *self, const text_list *remarks) {
    if (self->partings.count == 0)
        print_line(stdout, "The runs are the same.");
    vec_each (found, &self->partings)
        print_divergence(self, found);
    if (only_notes_differ(self))
        print_line(stdout, "Only notes differ, and the digests agree.");
    vec_each (remark, remarks)
        print_line(stdout, "%s", *remark);
    for (size_t side = 0; side < 2; side++) {
        const moment_reader *run = &self->runs[side];
        print_line(stdout, "%s has %" PRIu64 " tick%s%s, and the digest %s.", run->folder,
                   run->ticks, text_plural(run->ticks), run->has_finished ? "" : " so far",
                   run->digest.count ? digest_of(self, side) : "of none");
    }
}

static json_t *divergence_to_json(arena *memory, const divergence *found) {
    json_t *json =
        json_pack("{sI ss? ss s[ss]}", "tick", (json_int_t)found->tick, "agent",
                  *found->agent ? found->agent : NULL, "kind", kinds[found->kind].name, "words",
                  repaired(memory, found->words[0]), repaired(memory, found->words[1]));
    if (found->field.path)
        json_object_update_new(json, json_pack("{ss s[ss]}", "field", found->field.path, "values",
                                               found->field.values[0], found->field.values[1]));
    return json;
}

static json_t *run_to_json(comparison *self, size_t side) {
    const moment_reader *run = &self->runs[side];
    return json_pack("{ss sI sI sI sb ss ss si}", "run", repaired(&self->memory, run->folder),
                     "seed", (json_int_t)run->opening->seed, "agents",
                     (json_int_t)run->opening->n_agents, "ticks", (json_int_t)run->ticks,
                     "finished", run->has_finished, "digest", digest_of(self, side), "version",
                     run->opening->wits_version, "simulation", (int)run->opening->simulation);
}

static void print_as_json(comparison *self, const text_list *remarks) {
    json_t *differences = json_array();
    vec_each (found, &self->partings)
        json_array_append_new(differences, divergence_to_json(&self->memory, found));
    json_t *texts = json_array();
    vec_each (remark, remarks)
        json_array_append_new(texts, json_string(repaired(&self->memory, *remark)));
    const json_t *first = json_array_get(differences, 0);
    print_json(json_pack("{sb sO? sO? sb sb so so s[oo]}", "same", !first, "tick",
                         json_object_get(first, "tick"), "agent", json_object_get(first, "agent"),
                         "only_notes", only_notes_differ(self), "digests_agree",
                         digests_agree(self), "differences", differences, "remarks", texts, "runs",
                         run_to_json(self, 0), run_to_json(self, 1)));
}

static exit_status run(const arguments *given, error *err) {
    comparison compared;
    exit_status status = STATUS_BAD_INPUT;
    if (comparison_make(&compared, given->operands.items, err)) {
        text_list remarks = remarks_on_openings(&compared);
        (argument(given, "json") ? print_as_json : print_in_words)(&compared, &remarks);
        vec_free(&remarks);
        status = compared.partings.count == 0 ? STATUS_DONE : STATUS_FAILED;
    }
    comparison_free(&compared);
    return status;
}

static const option_spec options[] = {
    {"json", NULL, "Print one JSON object."},
    {0},
};

const command diff_command = {
    .name = "diff",
    .operands = "RUN RUN",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Find the first tick and agent at which two runs part.\n"
               "The exit status is 0 if they are the same, and 1 if they part.",
    .example = "wits diff runs/first runs/second",
    .options = options,
    .run = run,
};
