#include "common/base/output.h"

#include <math.h>
#include <stdarg.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"

void print_line(FILE *stream, const char *format, ...) {
    char *raw;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&raw, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    buffer line = {0};
    text_add_printable(&line, raw);
    fprintf(stream, "%s\n", buffer_text(&line));
    vec_free(&line);
    free(raw);
}

void print_document(const char *text) {
    if (!isatty(STDOUT_FILENO)) {
        fputs(text, stdout);
        return;
    }
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        print_line(stdout, "%.*s", (int)length, text);
    }
}

void print_json(json_t *value) {
    enum { DIGITS = 15 }; /* With more, 0.1 would print as 0.10000000000000001. */
    char *text = json_dumps(value, JSON_REAL_PRECISION(DIGITS));
    /* JSON escapes the older control characters only. */
    if (text && !text_is_printable(text)) {
        free(text);
        text = json_dumps(value, JSON_REAL_PRECISION(DIGITS) | JSON_ENSURE_ASCII);
    }
    if (text)
        puts(text);
    free(text);
    json_decref(value);
}

const char *json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *json_plain_number(double value) {
    return value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value)
                                                         : json_real(value);
}

bool json_save(const char *path, const json_t *value, error *err) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    memory_require(text);
    buffer line = {0};
    buffer_format(&line, "%s\n", text ? text : "");
    bool saved = file_replace(path, buffer_slice(&line), err);
    vec_free(&line);
    free(text);
    return saved;
}

void json_set_text(json_t *object, const char *key, const char *text) {
    if (*text)
        json_object_set_new(object, key, json_string(text));
}
