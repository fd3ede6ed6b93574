/* A tree as YAML that reads back the same, and as JSON. */
#include <yaml.h>

#include "common/yaml/core_schema.h"
#include "common/yaml/read.h"

static int append_output(void *out, unsigned char *bytes, size_t size) {
    buffer_add(out, bytes, size);
    return 1;
}

static bool holds_only_scalars(const node *at) {
    for (size_t i = 0; i < at->count; i++)
        if (at->values[i]->kind != NODE_SCALAR)
            return false;
    return true;
}

static void emit(yaml_emitter_t *emitter, const node *at) {
    yaml_event_t event;
    if (at->kind == NODE_SCALAR) {
        const char *text = node_is_empty(at) && !*at->text ? "~" : at->text;
        memory_require(yaml_scalar_event_initialize(
            &event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
            at->quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE));
        memory_require(yaml_emitter_emit(emitter, &event));
        return;
    }
    bool flow = at->count <= 6 && holds_only_scalars(at);
    if (at->kind == NODE_LIST)
        yaml_sequence_start_event_initialize(
            &event, NULL, NULL, 1, flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
    else
        yaml_mapping_start_event_initialize(
            &event, NULL, NULL, 1, flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    memory_require(yaml_emitter_emit(emitter, &event));
    for (size_t i = 0; i < at->count; i++) {
        if (at->kind == NODE_MAP)
            emit(emitter, at->keys[i]);
        emit(emitter, at->values[i]);
    }
    if (at->kind == NODE_LIST)
        yaml_sequence_end_event_initialize(&event);
    else
        yaml_mapping_end_event_initialize(&event);
    memory_require(yaml_emitter_emit(emitter, &event));
}

void tree_write_yaml(buffer *out, const node *root) {
    yaml_emitter_t emitter;
    yaml_event_t event;
    memory_require(yaml_emitter_initialize(&emitter));
    yaml_emitter_set_output(&emitter, append_output, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    memory_require(yaml_emitter_emit(&emitter, &event));
    memory_require(yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    memory_require(yaml_emitter_emit(&emitter, &event));
    emit(&emitter, root);
    yaml_document_end_event_initialize(&event, 1);
    memory_require(yaml_emitter_emit(&emitter, &event));
    yaml_stream_end_event_initialize(&event);
    memory_require(yaml_emitter_emit(&emitter, &event));
    yaml_emitter_delete(&emitter);
}

static bool is_label(const node *scalar) {
    return !node_is_empty(scalar) && !node_is_integer(scalar, &(int64_t){0}) &&
           !node_is_decimal(scalar, &(double){0}) &&
           core_schema_read(scalar->text).type != CORE_BOOLEAN;
}

static json_t *scalar_to_json(const node *scalar) {
    core_scalar read = core_schema_read(scalar->text);
    switch (scalar->quoted || !read.is_exact ? CORE_TEXT : read.type) {
    case CORE_NULL:
        return json_null();
    case CORE_BOOLEAN:
        return json_boolean(read.integer);
    case CORE_INTEGER:
        return json_integer(read.integer);
    case CORE_DECIMAL:
        return json_real(read.decimal);
    case CORE_TEXT:
        break;
    }
    return json_string(scalar->text);
}

bool tree_check_json(const node *root, error *err) {
    for (size_t i = 0; i < root->count; i++)
        if (!tree_check_json(root->values[i], err))
            return false;
    return root->kind != NODE_SCALAR || root->quoted || core_schema_read(root->text).is_exact ||
           node_fail(root, err,
                     "JSON has no form for the number %.80s; write one that is finite and fits in "
                     "64 bits, or put it in quotes to pass it as text",
                     root->text);
}

json_t *tree_to_json(const node *root, scalar_typing typing) {
    if (root->kind == NODE_SCALAR)
        return typing == KEEP_LABELS && is_label(root) ? json_string(root->text)
                                                       : scalar_to_json(root);
    json_t *result = root->kind == NODE_LIST ? json_array() : json_object();
    for (size_t i = 0; i < root->count; i++) {
        if (root->kind == NODE_LIST)
            json_array_append_new(result, tree_to_json(root->values[i], typing));
        else
            json_object_set_new(result, root->keys[i]->text, tree_to_json(root->values[i], typing));
    }
    return result;
}

char *tree_to_json_text(arena *memory, const node *root, scalar_typing typing) {
    json_t *json = tree_to_json(root, typing);
    char *text = json_dumps(json, JSON_COMPACT);
    memory_require(text);
    char *kept = arena_text(memory, text);
    free(text);
    json_decref(json);
    return kept;
}
