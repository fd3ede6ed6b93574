/* Numbers and letter case as in the "C" locale. A program that links Wits may have called
 * setlocale, after which 1.5 could be spelled 1,5, and the lower case of I need not be i. */
#pragma once

#include <locale.h>
#include <stdarg.h>
#include <stddef.h>

/* For strtod_l, tolower_l and their like. */
locale_t c_locale(void);

/* As vsnprintf. */
size_t c_locale_format(char *out, size_t size, const char *format, va_list arguments);
