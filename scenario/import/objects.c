/* A table with a row for each type of object, as a library of `types`. */
#include "common/base/names.h"
#include "common/base/text.h"
#include "scenario/import/import.h"

#define NAMING_COLUMNS "name", "object", "item", "thing", "type", "id"

const char *const object_landmarks[] = {NAMING_COLUMNS, "is a",  "found in", "size", "color",
                                        "colour",       "shape", "smell",    "odor", "sound",
                                        "texture",      "taste", NULL};

typedef struct {
    enum { SKIPPED, PROPERTY, LISTED_PROPERTY, ATTRIBUTE, SENSATION } role;
    const char *key;    /* The property, attribute or stream. */
    const char *action; /* Of a sensation. */
    bool is_numeric;
} column_plan;

static const node *known_cell(const node *row, uint32_t column) {
    const node *cell = table_cell(row, column);
    return cell && !text_is_among(cell->text,
                                  WORDS("?", "-", "NA", "N/A", "n/a", "#N/A", "NULL", "NaN"))
               ? cell
               : NULL;
}

static bool is_number(const node *cell) {
    return node_is_decimal(cell, &(double){0}) || node_is_integer(cell, &(int64_t){0});
}

/* Whether all its cells are numbers, or are meant to be, as "1,200" is, and "2 m" for a size. */
static bool holds_numbers(table *from, uint32_t column) {
    bool has_unit = text_equal(from->header->values[column]->text, "size");
    size_t numbers = 0;
    vec_each (row, &from->rows) {
        const node *cell = known_cell(*row, column);
        size_t figures = cell ? strspn(cell->text, "0123456789,.' -") : 0;
        if (cell && (is_number(cell) || cell->text[figures] == '\0'))
            numbers++;
        else if (cell && !(has_unit && text_is_among(cell->text + figures, WORDS("m", "cm", "mm"))))
            return false;
    }
    return numbers > 0;
}

/* Beside a decimal comma, a point would stand for thousands. Where semicolons part the cells it
 * may, unless another cell shows that it does not. */
static bool check_numbers(table *from, uint32_t column, error *err) {
    bool has_commas = false;
    bool has_decimal_points = false;
    vec_each (row, &from->rows) {
        const node *cell = known_cell(*row, column);
        has_commas |= table_number(from, cell) != cell;
        has_decimal_points |= cell && strchr(cell->text, '.') && !table_may_mark_thousands(cell);
    }
    bool doubts_points = has_commas || (from->separator == ';' && !has_decimal_points);
    vec_each (row, &from->rows) {
        const node *cell = known_cell(*row, column);
        if (cell &&
            (!is_number(table_number(from, cell)) || (doubts_points && strchr(cell->text, '.'))))
            return node_fail(
                cell, err,
                "\"%.80s\" is not a plain number like the others in its column; write it without a "
                "unit or a mark for thousands, or name the column \"look:%s\" if it holds words",
                cell->text, from->header->values[column]->text);
    }
    return true;
}

/* The action that a stream of this name comes by, if the name alone tells. */
static const char *usual_action(const char *stream) {
    static const char *const actions[][2] = {
        {"listen", "listen"}, {"sound", "listen"}, {"smell", "smell"},   {"odor", "smell"},
        {"odour", "smell"},   {"touch", "touch"},  {"texture", "touch"}, {"taste", "taste"},
        {"flavor", "taste"},  {"flavour", "taste"}};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (text_equal(stream, actions[i][0]))
            return actions[i][1];
    return NULL;
}

static column_plan plan_column(table *from, uint32_t column, uint32_t naming) {
    const char *name = from->header->values[column]->text;
    const char *colon = strchr(name, ':');
    if (!*name || column == naming || text_equal(name, "id"))
        return (column_plan){.role = SKIPPED};
    if (colon) {
        char *action = text_folded(&from->memory,
                                   arena_text_part(&from->memory, name, (size_t)(colon - name)));
        const char *stream = colon[1] ? text_folded(&from->memory, colon + 1) : action;
        return (column_plan){text_equal(action, "attribute") ? ATTRIBUTE : SENSATION, stream,
                             .action = action};
    }
    if (text_is_among(name, WORDS("is a", "type", "found in")))
        return (column_plan){LISTED_PROPERTY, .key = text_equal(name, "type") ? "is a" : name};
    bool are_numbers = holds_numbers(from, column);
    if (text_is_among(name, WORDS("lid", "fixed")) || (are_numbers && text_equal(name, "size")))
        return (column_plan){PROPERTY, name, .is_numeric = text_equal(name, "size")};
    const char *action = usual_action(name);
    if (are_numbers && !action)
        return (column_plan){ATTRIBUTE, name, .is_numeric = true};
    return (column_plan){SENSATION, text_equal(name, "colour") ? "color" : name,
                         .action = action ? action : "look"};
}

static void add_items(arena *memory, node *list, const node *cell) {
    for (char *rest = arena_text(memory, cell->text); rest;) {
        const char *item = text_folded(memory, strsep(&rest, ",;|"));
        if (*item)
            arena_append(memory, list->values, list->count, new_text(memory, item, cell));
    }
}

/* A list of one is written as that one. */
static void put_items(arena *memory, node *map, const char *key, const node *cell) {
    const node *before = node_get(map, key);
    node *list = new_node(memory, NODE_LIST, cell);
    for (size_t i = 0; i < node_item_count(before); i++)
        arena_append(memory, list->values, list->count, node_item(before, i));
    add_items(memory, list, cell);
    const node *value = list->count == 1 ? list->values[0] : list;
    if (before)
        map->values[node_key_index(map, key)] = value;
    else
        node_put(memory, map, key, value);
}

static void add_cell(table *from, node *type, column_plan plan, const node *cell) {
    arena *memory = &from->memory;
    if (plan.role == PROPERTY)
        node_put(memory, type, plan.key,
                 new_text(memory, text_folded(memory, table_number(from, cell)->text), cell));
    if (plan.role == LISTED_PROPERTY)
        put_items(memory, type, plan.key, cell);
    if (plan.role == ATTRIBUTE)
        node_put(memory, node_branch(memory, type, "attributes", NODE_MAP), plan.key,
                 new_text(memory, table_number(from, cell)->text, cell));
    if (plan.role != SENSATION)
        return;
    node *streams = node_branch(memory, node_branch(memory, type, "sensations", NODE_MAP),
                                plan.action, NODE_MAP);
    put_items(memory, streams, plan.key, cell);
    const node *color = text_equal(plan.action, "look") && text_equal(plan.key, "color")
                            ? node_get(streams, "color")
                            : NULL;
    if (node_item_count(color) > 0 && !node_get(type, "color"))
        node_put(memory, type, "color", node_item(color, 0));
}

static bool add_types(table *from, const column_plan *plans, uint32_t naming, node *types,
                      error *err) {
    arena *memory = &from->memory;
    names seen = {0};
    bool added = true;
    for (size_t index = 0; added && index < from->rows.count; index++) {
        const node *row = from->rows.items[index];
        const char *name = naming == NONE ? arena_format(memory, "object %zu", index + 1) : NULL;
        added = (name || table_cell(row, naming) ||
                 node_fail(row, err, "this row has no \"%s\"; give it one, or remove the row",
                           from->header->values[naming]->text)) &&
                node_folded(memory, table_cell(row, naming), &name, err);
        uint32_t first = added ? names_add(&seen, name) : NONE;
        if (first < index)
            added = node_fail(row, err,
                              "\"%s\" has a row already, on line %u; rename one, or remove it",
                              name, from->rows.items[first]->line);
        node *type = new_node(memory, NODE_MAP, row);
        for (uint32_t column = 0; added && column < from->header->count; column++)
            if (known_cell(row, column))
                add_cell(from, type, plans[column], known_cell(row, column));
        if (added)
            node_put(memory, types, name, type);
    }
    names_free(&seen);
    return added;
}

const node *import_objects(table *from, error *err) {
    arena *memory = &from->memory;
    node *library = new_node(memory, NODE_MAP, from->header);
    node_put(memory, library, "wits", new_text(memory, "1", library));
    uint32_t naming = table_column(from, WORDS(NAMING_COLUMNS));
    column_plan *plans = arena_new(memory, from->header->count, sizeof *plans);
    for (uint32_t column = 0; column < from->header->count; column++) {
        column_plan plan = plans[column] = plan_column(from, column, naming);
        if (plan.is_numeric && !check_numbers(from, column, err))
            return NULL;
        if (plan.role == SENSATION &&
            !text_is_among(plan.action,
                           WORDS("look", "listen", "smell", "touch", "taste", "go", "inspect",
                                 "point", "open", "close", "take", "put", "give")))
            node_branch(memory, node_branch(memory, library, "actions", NODE_MAP), plan.action,
                        NODE_MAP);
    }
    return add_types(from, plans, naming, node_branch(memory, library, "types", NODE_MAP), err)
               ? library
               : NULL;
}
