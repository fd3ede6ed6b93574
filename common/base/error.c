#include "common/base/error.h"

#include <stdarg.h>
#include <string.h>

#include "common/base/c_locale.h"
#include "common/base/text.h"

static void append(error *err, const char *format, va_list arguments) {
    size_t used = strlen(err->message);
    c_locale_format(err->message + used, sizeof err->message - used, format, arguments);
    text_repair(err->message); /* Messages travel in protobuf, and may be cut mid-character. */
}

void error_set_list(error *err, const char *format, va_list arguments) {
    err->message[0] = '\0';
    append(err, format, arguments);
}

void error_set(error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(err, format, arguments);
    va_end(arguments);
}

void error_append(error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(err, format, arguments);
    va_end(arguments);
}

void error_prefix(error *err, const char *format, ...) {
    error cause = *err;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(err, format, arguments);
    va_end(arguments);
    error_append(err, "%s", cause.message);
}
