#include "common/base/c_locale.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static locale_t made;

static void make(void) {
    made = newlocale(LC_ALL_MASK, "C", NULL);
    if (!made)
        abort(); /* Only for want of memory. */
}

locale_t c_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make);
    return made;
}

size_t c_locale_format(char *out, size_t size, const char *format, va_list arguments) {
    locale_t before = uselocale(c_locale());
    int length = vsnprintf(out, size, format, arguments);
    uselocale(before);
    return (size_t)length;
}
