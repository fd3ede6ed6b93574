#include "scenario/import/import.h"

#include <unistd.h>

#include "cli/command.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "scenario/scenario.h"

static const char *const kinds[] = {"objects", "rooms", NULL};
static const struct {
    const node *(*convert)(table *from, error *err);
    const char *const *landmarks;
} importers[] = {{import_objects, object_landmarks}, {import_rooms, room_landmarks}};

/* So that a fault is reported in the table, where it can be mended. */
static bool is_fit_to_include(arena *memory, const node *part, error *err) {
    node *somewhere = new_node(memory, NODE_MAP, part);
    node_branch(memory, somewhere, "somewhere", NODE_MAP);
    scenario_spec *whole = scenario_read(
        node_get(part, "places") ? part : tree_with(memory, part, "places", somewhere), err);
    bool is_fit = whole != NULL;
    scenario_destroy(whole);
    return is_fit;
}

static bool check_header(const table *from, error *err) {
    if (from->rows.count == 0)
        return node_fail(from->header, err, "the table has a header but no rows; add some");
    if (from->is_header_guessed) {
        error warning;
        node_explain(from->header, &warning,
                     "warning: this row is taken for the header, though it has no column that Wits "
                     "knows, such as `name`; if it is a title, remove it");
        print_line(stderr, "%s", warning.message);
    }
    return true;
}

static exit_status write_out(const node *part, const char *path, error *err) {
    buffer text = {0};
    tree_write_yaml(&text, part);
    bool written = !path || file_replace(path, buffer_slice(&text), err);
    if (!path)
        print_document(buffer_text(&text));
    vec_free(&text);
    return written ? STATUS_DONE : STATUS_FAILED;
}

static exit_status run(const arguments *given, error *err) {
    const char *path = given->operands.items[1];
    const char *out = argument(given, "out");
    unsigned kind = 0;
    table from = {0};
    bool read =
        node_choice(&(node){.text = given->operands.items[0], .file = "wits import"}, kinds, &kind,
                    err) &&
        (!out || access(out, F_OK) != 0 ||
         fail(err, "%s exists already; remove it, or give another name", out)) &&
        table_read(&from, path,
                   (table_shape){importers[kind].landmarks, argument(given, "columns")}, err) &&
        check_header(&from, err);
    const node *part = read ? importers[kind].convert(&from, err) : NULL;
    exit_status status = part && is_fit_to_include(&from.memory, part, err)
                             ? write_out(part, out, err)
                             : STATUS_BAD_INPUT;
    table_free(&from);
    return status;
}

static const option_spec options[] = {
    {"columns", "A,B,...", "The columns' names, for a table that has no header."},
    {"out", "FILE", "Write this new file, and not to stdout."},
    {0},
};

const command import_command = {
    .name = "import",
    .operands = "objects|rooms TABLE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Turn a table into YAML that a scenario can include.\n\n"
               "objects: a row for each type of object. A column `name` names it, and one called\n"
               "ACTION:STREAM holds what that action makes an agent sense.\n"
               "rooms: a row for each room and type of object, with the columns room_id, "
               "room_type,\nobject_type and count.",
    .example = "wits import objects table.csv --out library.yaml\n"
               "wits import rooms inventory.csv --out building.yaml",
    .options = options,
    .run = run,
};
