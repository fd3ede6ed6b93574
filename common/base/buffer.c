#include "common/base/buffer.h"

#include <stdarg.h>

#include "common/base/c_locale.h"

uint8_t *buffer_claim(buffer *self, size_t size) {
    vec_reserve(self, self->count + size + 1); /* One more, for the NUL of buffer_text. */
    self->count += size;
    return self->items + self->count - size;
}

void buffer_add(buffer *self, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_claim(self, size), bytes, size);
}

void buffer_add_text(buffer *self, const char *text) {
    buffer_add(self, text, strlen(text));
}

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
