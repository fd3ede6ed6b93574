/* `parameters`: values that `$NAME` stands for, in the tree and within queries. */
#include <ctype.h>

#include "common/logic/print.h"
#include "scenario/reader.h"

static size_t name_length(const char *text) {
    size_t length = 0;
    while ((uint8_t)text[length] >= 0x80 || text[length] == '_' || isalnum((uint8_t)text[length]))
        length++;
    return length;
}

/* NULL if there is no such parameter. */
static const node *value_named(const node *parameters, const char *name) {
    size_t index = parameters ? node_key_index(parameters, name) : 0;
    return parameters && parameters->kind == NODE_MAP && index < parameters->count
               ? parameters->values[index]
               : NULL;
}

/* Among effects, a word with a capital would otherwise be taken for a variable. */
static const node *as_a_constant(arena *memory, const node *value) {
    if (value->kind != NODE_SCALAR || !isupper((uint8_t)*value->text))
        return value;
    node *word = arena_copy(memory, value, sizeof *value);
    word->quoted = word->is_substitute = true;
    return word;
}

static const node *apply(arena *memory, const node *parameters, const node *tree, bool in_effects) {
    if (tree->kind == NODE_SCALAR) {
        const node *value = *tree->text == '$' ? value_named(parameters, tree->text + 1) : NULL;
        return !value ? tree : in_effects ? as_a_constant(memory, value) : value;
    }
    node *copy = NULL;
    for (size_t i = 0; parameters && i < tree->count; i++) {
        bool are_effects =
            tree->kind == NODE_MAP && node_keys_match(tree->keys[i]->text, "effects");
        const node *value =
            tree->values[i] == parameters
                ? parameters
                : apply(memory, parameters, tree->values[i], in_effects || are_effects);
        if (value != tree->values[i] && !copy)
            copy = tree_with_own_values(memory, tree);
        if (copy)
            copy->values[i] = value;
    }
    return copy ? copy : tree;
}

const node *parameters_apply(arena *memory, const node *parameters, const node *tree) {
    return apply(memory, parameters, tree, false);
}

const node *parameters_of(arena *memory, const node *root) {
    const node *written = node_get(root, "parameters");
    if (!written || written->kind != NODE_MAP)
        return written;
    node *settled = tree_with_own_values(memory, written);
    for (settled->count = 0; settled->count < written->count; settled->count++) {
        const node *value = written->values[settled->count];
        if (value->kind == NODE_SCALAR) /* Or a short file could stand for a vast one. */
            settled->values[settled->count] = parameters_apply(memory, settled, value);
    }
    return settled;
}

bool parameters_check_setting(const node *root, const tree_setting *setting, error *err) {
    const node *parameters = node_get(root, "parameters");
    if (setting->part_count < 2 || !node_keys_match(setting->parts[0], "parameters") ||
        value_named(parameters, setting->parts[1]))
        return true;
    suggestion hint = {.typed = setting->parts[1]};
    for (size_t i = 0; parameters && parameters->kind == NODE_MAP && i < parameters->count; i++)
        suggestion_consider(&hint, parameters->keys[i]->text);
    node_explain(&setting->origin, err, "the scenario has no parameter \"%s\"", hint.typed);
    suggestion_explain(&hint, err, "add it under `parameters` first");
    return false;
}

bool read_parameters(reader *self) {
    enum { MAX_PARAMETERS = 1000 };
    scenario_spec *out = self->out;
    const node *written = node_get(out->root, "parameters");
    if (!node_check_map(written, "parameters by name", self->err))
        return false;
    if (written && written->count > MAX_PARAMETERS)
        return node_fail(written, self->err, "a scenario has at most %d parameters; remove some",
                         MAX_PARAMETERS);
    const node *parameters = self->parameters = parameters_of(self->memory, out->root);
    for (size_t i = 0; parameters && i < parameters->count; i++) {
        const char *name = text_joined(self->memory, parameters->keys[i]->text);
        if (!*name || name[name_length(name)])
            return node_fail(
                parameters->keys[i], self->err,
                "a parameter's name has only letters, digits, spaces and _; rename it");
    }
    if (parameters && !tree_check_json(parameters, self->err))
        return false;
    out->plan->parameters =
        parameters ? tree_to_json_text(self->memory, parameters, CORE_SCHEMA) : wire_text("{}");
    if (parameters)
        out->root = parameters_apply(self->memory, parameters,
                                     tree_with(self->memory, out->root, "parameters", parameters));
    return true;
}

static bool add_parameter(reader *self, const node *source, const char *name, buffer *out) {
    const node *value = value_named(self->parameters, name);
    constant known;
    if (!value) {
        suggestion hint = {.typed = name};
        for (size_t i = 0; self->parameters && i < self->parameters->count; i++)
            suggestion_consider(&hint, text_joined(self->memory, self->parameters->keys[i]->text));
        node_explain(source, self->err, "there is no parameter \"%s\"", name);
        suggestion_explain(
            &hint, self->err,
            "add it under `parameters`, or put a name that starts with $ in single quotes");
        return false;
    }
    if (value->kind != NODE_SCALAR)
        return node_fail(
            source, self->err,
            "$%s is no single value, and a query has no lists; give each part a parameter", name);
    if (!read_constant(self, value, &known))
        return false;
    /* Or its minus would join the sign before it. */
    buffer_add_text(out, known.kind != CONSTANT_ATOM && *value->text == '-' ? " " : "");
    print_value(out, known);
    return true;
}

/* How much of the text is a quoted name, a comment, or else one character. */
static size_t plain_length(const char *text) {
    if (*text == '%')
        return strcspn(text, "\n");
    if (text[0] == '/' && text[1] == '*' && strstr(text + 2, "*/"))
        return (size_t)(strstr(text + 2, "*/") - text) + 2;
    size_t length = 1;
    while (*text == '\'' && text[length] && text[length] != '\'')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (*text == '\'' && text[length]);
}

bool read_logic_text(reader *self, const node *source, const char **out) {
    if (!node_text(source, out, self->err))
        return false;
    if (!strchr(*out, '$'))
        return true;
    buffer text = {0};
    bool read = true;
    for (const char *at = *out; read && *at;) {
        size_t length = *at == '$' ? name_length(at + 1) : 0;
        if (length > 0)
            read =
                add_parameter(self, source, arena_text_part(&self->scratch, at + 1, length), &text);
        else
            buffer_add(&text, at, plain_length(at));
        at += length > 0 ? length + 1 : plain_length(at);
    }
    *out = arena_text(self->memory, buffer_text(&text));
    vec_free(&text);
    return read;
}
