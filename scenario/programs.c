/* `run` and the keys that go with it: another program, for an agent or for the world. */
#include "scenario/reader.h"

/* A list is taken word for word, and text is cut at spaces. No shell reads either. */
static bool read_command(reader *self, const node *run, program_spec *out) {
    if (!run)
        return true;
    size_t count = 0;
    for (size_t i = 0; i < node_item_count(run); i++) {
        const char *word = "";
        if (!node_text(node_item(run, i), &word, self->err))
            return false;
        if (run->kind == NODE_LIST)
            arena_append(self->memory, out->command, count, word);
    }
    if (strpbrk(run->text, "\"'|<>$"))
        return node_fail(
            run, self->err,
            "no shell reads this command; write it as a list, such as [program, \"an argument\"]");
    char *rest = arena_text(self->memory, run->text);
    for (char *word; (word = strtok_r(NULL, " \t\n", &rest));)
        arena_append(self->memory, out->command, count, word);
    if (count == 0)
        return node_fail(run, self->err, "the command is empty; name a program, or remove `run`");
    arena_append(self->memory, out->command, count, NULL);
    return true;
}

static bool read_own_settings(reader *self, const node *settings, program_spec *out) {
    if (!node_check_map(settings, "settings", self->err) ||
        (settings && !tree_check_json(settings, self->err)))
        return false;
    out->settings = settings ? tree_to_json_text(self->memory, settings, CORE_SCHEMA) : "{}";
    return true;
}

static bool read_connection(reader *self, const node *entry, program_spec *out) {
    const node *speaks = node_get(entry, "speaks");
    const node *seat = node_get(entry, "seat");
    unsigned language = 0;
    unsigned transport = 0;
    if (!node_choice(speaks, KEYS("protobuf", "json"), &language, self->err) ||
        !node_choice(node_get(entry, "connects by"), KEYS("ipc", "tcp"), &transport, self->err))
        return false;
    out->speaks_json = language != 0;
    out->connects_by_tcp = transport != 0;
    return !out->speaks_json || out->command || (seat && text_equal(seat->text, "open")) ||
           node_fail(speaks, self->err,
                     "only a program of your own speaks JSON; name it with `run`, or remove "
                     "`speaks`");
}

bool read_program(reader *self, const node *entry, program_spec *out) {
    *out = (program_spec){.folder = ".", .source = node_get(entry, "run")};
    return read_command(self, out->source, out) &&
           node_text(node_get(entry, "run in"), &out->folder, self->err) &&
           node_bool(node_get(entry, "trust save"), &out->trusts_save, self->err) &&
           read_connection(self, entry, out) &&
           read_own_settings(self, node_get(entry, "settings"), out);
}
