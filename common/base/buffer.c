#include "common/base/buffer.h"

#include <stdarg.h>

#include "common/base/c_locale.h"

void buffer_format(buffer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = c_locale_format(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    c_locale_format((char *)buffer_claim(self, length), length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(buffer *self) {
    *buffer_claim(self, 0) = '\0';
    return (const char *)self->items;
}
