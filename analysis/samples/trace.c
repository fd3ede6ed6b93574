#include "analysis/samples/trace.h"

#include <jansson.h>

#include "common/base/lines.h"

#define EXAMPLE_LINE "{\"step\": 0, \"streams\": {\"STREAM\": [\"TOKEN\"]}}"

static bool read_streams(json_t *streams, experience *out, id_list *sensed, error *err) {
    enum { MAX_SENSATIONS_IN_A_STEP = 1000 };
    const char *stream;
    json_t *tokens;
    json_object_foreach (streams, stream, tokens) {
        if (!json_is_array(tokens))
            return fail(err,
                        "the stream \"%.80s\" is not a list; write [\"TOKEN\"], or [] for none",
                        stream);
        for (size_t i = 0; i < json_array_size(tokens); i++) {
            const char *token = json_string_value(json_array_get(tokens, i));
            if (!token)
                return fail(err, "a token of \"%.80s\" is not text; put it in double quotes",
                            stream);
            vec_push(sensed, experience_sensation(out, stream, token));
            if (*vec_last(sensed) == NONE)
                return fail(err,
                            "a trace has at most %d different sensations; put measurements into "
                            "classes, such as \"warm\"",
                            MAX_SENSATIONS);
        }
    }
    return sensed->count <= MAX_SENSATIONS_IN_A_STEP ||
           fail(err, "a step has at most %d sensations; leave out some streams",
                MAX_SENSATIONS_IN_A_STEP);
}

static bool read_step(json_t *row, experience *out, id_list *sensed, error *err) {
    const json_t *step = json_object_get(row, "step");
    json_t *streams = json_object_get(row, "streams");
    if (!json_is_number(step) || !json_is_object(streams))
        return fail(err, "a step needs a number and its streams; write it as %s", EXAMPLE_LINE);
    if (json_number_value(step) != (double)out->steps_lived)
        return fail(err,
                    "expected step %zu, not %.15g; number the steps from 0, with none left out",
                    (size_t)out->steps_lived, json_number_value(step));
    sensed->count = 0;
    if (!read_streams(streams, out, sensed, err))
        return false;
    experience_add_step(out, sensed->items, sensed->count);
    return true;
}

static bool read_line(const char *line, experience *out, id_list *sensed, error *err) {
    if (line[strspn(line, " \t")] == '\0')
        return true;
    json_error_t fault;
    json_t *row = json_loads(line, JSON_REJECT_DUPLICATES, &fault);
    bool read = row ? read_step(row, out, sensed, err)
                    : fail(err, "at column %d, %s; write each step on one line, as %s",
                           fault.column, fault.text, EXAMPLE_LINE);
    json_decref(row);
    return read;
}

bool trace_read(const char *path, experience *out, error *err) {
    line_reader *lines = lines_open(path, err);
    if (!lines)
        return false;
    id_list sensed = {0};
    bool read = true;
    for (const char *line; read && (line = lines_next(lines));)
        read = read_line(line, out, &sensed, err);
    if (!read)
        error_prefix(err, "%s:%zu: ", path, lines_number(lines));
    vec_free(&sensed);
    return lines_close(lines, err) && read;
}
