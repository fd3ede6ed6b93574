#include "common/yaml/core_schema.h"

#include <errno.h>
#include <math.h>

#include "common/base/c_locale.h"
#include "common/base/text.h"

#define DIGITS "0123456789"

static bool consists_of(const char *text, const char *letters) {
    return *text && !text[strspn(text, letters)];
}

static core_scalar read_integer(const char *digits, int base) {
    errno = 0;
    int64_t integer = strtoll(digits, NULL, base);
    bool is_exact = errno == 0;
    return (core_scalar){CORE_INTEGER, integer,
                         base == 10 ? strtod_l(digits, NULL, c_locale()) : (double)integer,
                         is_exact};
}

core_scalar core_schema_read(const char *text) {
    if (text_is_among(text, WORDS("", "~", "null", "Null", "NULL")))
        return (core_scalar){CORE_NULL, .is_exact = true};
    if (text_is_among(text, WORDS("true", "True", "TRUE", "false", "False", "FALSE")))
        return (core_scalar){CORE_BOOLEAN, *text == 't' || *text == 'T', .is_exact = true};
    const char *unsigned_part = text + (*text == '-' || *text == '+');
    if (consists_of(unsigned_part, DIGITS))
        return read_integer(text, 10);
    if (strncmp(text, "0o", 2) == 0 && consists_of(text + 2, "01234567"))
        return read_integer(text + 2, 8);
    if (strncmp(text, "0x", 2) == 0 && consists_of(text + 2, DIGITS "abcdefABCDEF"))
        return read_integer(text + 2, 16);
    if (text_is_among(unsigned_part, WORDS(".inf", ".Inf", ".INF")) ||
        text_is_among(text, WORDS(".nan", ".NaN", ".NAN")))
        return (core_scalar){CORE_DECIMAL, .is_exact = false};
    char *end;
    double decimal = strtod_l(text, &end, c_locale());
    if (consists_of(text, DIGITS "+-.eE") && !*end)
        return (core_scalar){CORE_DECIMAL, .decimal = decimal, .is_exact = isfinite(decimal)};
    return (core_scalar){CORE_TEXT, .is_exact = true};
}
