/* Makes the program that links it take up the user's locale, as many programs do. */
#include <locale.h>
#include <stdio.h>

__attribute__((constructor)) static void adopt_locale(void) {
    if (setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',')
        puts("The decimal mark is a comma.");
}
