#include "common/base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

#include "common/base/c_locale.h"

/* The length of the character at `text`, or 0 if it is not valid. */
static size_t decode(const char *text, size_t size, int32_t *character) {
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)MIN(size, 4), character);
    return length > 0 ? (size_t)length : 0;
}

/* Eight bytes at once. A high bit shows in the byte itself, and a NUL once 1 is taken from it. */
static bool are_plain_ascii(const char *text) {
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return ((bytes | (bytes - 0x0101010101010101)) & 0x8080808080808080) == 0;
}

size_t text_valid_length(const void *bytes, size_t size) {
    const char *text = bytes;
    size_t at = 0;
    while (at < size && text[at] != '\0') {
        if (size - at >= sizeof(uint64_t) && are_plain_ascii(text + at)) {
            at += sizeof(uint64_t);
            continue;
        }
        int32_t character;
        size_t length = (uint8_t)text[at] < 0x80 ? 1 : decode(text + at, size - at, &character);
        if (length == 0)
            break;
        at += length;
    }
    return at;
}

void text_repair(char *text) {
    size_t size = strlen(text);
    for (size_t at = text_valid_length(text, size); at < size;
         at += text_valid_length(text + at, size - at))
        text[at] = '?';
}

static bool is_control(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
}

/* Separators break a line, and embeddings, overrides and isolates reorder what follows them. The
 * marks and joiners that ordinary writing needs do neither. */
static bool is_obeyed(int32_t character) {
    return is_control(character) || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* The length of the character at `text`, or 0 if it is not valid, or is unwanted. */
static size_t length_unless(const char *text, bool (*is_unwanted)(int32_t character)) {
    int32_t character;
    size_t length = decode(text, strnlen(text, 4), &character);
    return length && !is_unwanted(character) ? length : 0;
}

void text_add_printable(buffer *out, const char *text) {
    while (*text) {
        size_t length = length_unless(text, is_obeyed);
        if (length)
            buffer_add(out, text, length);
        else
            buffer_format(out, "\\x%02x", (uint8_t)*text);
        text += MAX(length, 1);
    }
}

static bool holds_any(const char *text, bool (*is_unwanted)(int32_t character)) {
    for (size_t length; *text && (length = length_unless(text, is_unwanted));)
        text += length;
    return *text != '\0';
}

bool text_is_printable(const char *text) {
    return !holds_any(text, is_obeyed);
}

bool text_holds_control(const char *text) {
    return holds_any(text, is_control);
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return *text == '\0';
}

char *text_composed(arena *memory, const char *text) {
    char *composed = is_ascii(text) ? NULL : (char *)utf8proc_NFC((const uint8_t *)text);
    memory_require(composed || is_ascii(text));
    char *copy = arena_text(memory, composed ? composed : text);
    free(composed);
    return copy;
}

char *text_folded(arena *memory, const char *text) {
    const char *rest = text_composed(memory, text);
    char *folded = arena_take(memory, strlen(rest) * 2 + 1); /* Lower case can be a byte longer. */
    size_t used = 0;
    bool gap = false;
    while (*rest) {
        int32_t character;
        size_t length = decode(rest, strnlen(rest, 4), &character);
        rest += MAX(length, 1);
        if (length == 0)
            character = '?';
        if (character == '_' || character == '\t' ||
            utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
            gap = used > 0;
            continue;
        }
        if (gap)
            folded[used++] = ' ';
        gap = false;
        used += (size_t)utf8proc_encode_char(utf8proc_tolower(character), (uint8_t *)folded + used);
    }
    folded[used] = '\0';
    return folded;
}

char *text_joined(arena *memory, const char *text) {
    char *joined = arena_text(memory, text);
    for (char *space = strchr(joined, ' '); space; space = strchr(space, ' '))
        *space = '_';
    return joined;
}

void text_add_integer(buffer *out, int64_t value) {
    char digits[sizeof "-9223372036854775808"];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--first = '-';
    buffer_add(out, first, (size_t)(digits + sizeof digits - first));
}

/* Between these, a fraction and ten times it are exact in 64 bits, and no exponent is written. */
#define LEAST_FIXED_POINT 0x1p-7
#define MOST_FIXED_POINT 1e15

/* Gives digits until what is left is less than half the way to the next number that a double can
 * hold. Asking the C library for one more digit at a time takes a hundred times as long. */
static void add_fixed_point(buffer *out, double value) {
    enum { POINT = 60, MOST_DECIMALS = 20 };
    const uint64_t one = (uint64_t)1 << POINT;
    int64_t whole = (int64_t)value;
    uint64_t rest = (uint64_t)((value - (double)whole) * (double)one);
    uint64_t margin = (uint64_t)1 << (POINT - DBL_MANT_DIG + ilogb(value));
    char digits[1 + MOST_DECIMALS] = ".";
    size_t last = 0;
    do {
        rest *= 10;
        margin *= 10;
        digits[++last] = (char)('0' + rest / one);
        rest %= one;
    } while (MIN(rest, one - rest) >= margin);
    if (rest > one / 2 || (rest == one / 2 && digits[last] % 2 == 1))
        digits[last]++;
    text_add_integer(out, whole);
    buffer_add(out, digits, last + 1);
}

void text_add_decimal(buffer *out, double value) {
    if (fabs(value) >= LEAST_FIXED_POINT && fabs(value) < MOST_FIXED_POINT) {
        buffer_add_text(out, value < 0 ? "-" : "");
        add_fixed_point(out, fabs(value));
        return;
    }
    enum { MOST_DIGITS = 17, LEAST_PLAIN_EXPONENT = -4, MOST_PLAIN_DIGITS = 15 };
    char digits[40];
    int count = 0;
    locale_t before = uselocale(c_locale());
    do
        snprintf(digits, sizeof digits, "%.*e", count++, value);
    while (count < MOST_DIGITS && strtod(digits, NULL) != value);
    uselocale(before);
    size_t mantissa = strcspn(digits, "e");
    int exponent = digits[mantissa] ? (int)strtol(digits + mantissa + 1, NULL, 10) : 0;
    if (exponent >= LEAST_PLAIN_EXPONENT && exponent < MOST_PLAIN_DIGITS)
        buffer_format(out, "%.*f", MAX(count - 1 - exponent, 1), value);
    else
        buffer_format(out, "%.*s%se%+d", (int)mantissa, digits, count == 1 ? ".0" : "", exponent);
}

enum { LONGEST_SUGGESTED = 64 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring ASCII case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_SUGGESTED + 1][LONGEST_SUGGESTED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] +
                       (size_t)(strncasecmp_l(&a[i - 1], &b[j - 1], 1, c_locale()) != 0);
                best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(suggestion *self, const char *candidate) {
    size_t typed_length = strlen(self->typed);
    size_t candidate_length = strlen(candidate);
    if (typed_length > LONGEST_SUGGESTED || candidate_length > LONGEST_SUGGESTED)
        return;
    size_t distance = edit_distance(self->typed, typed_length, candidate, candidate_length);
    bool close = distance <= MAX(typed_length / 3, 1) && distance < typed_length;
    if (close && (!self->best || distance < self->best_distance)) {
        self->best = candidate;
        self->best_distance = distance;
    }
}

void suggestion_explain(const suggestion *self, error *err, const char *remedy) {
    if (self->best)
        error_append(err, " (did you mean \"%s\"?)", self->best);
    else
        error_append(err, "; %s", remedy);
}

bool text_has_utf16_mark(slice start) {
    return start.size >= 2 &&
           (!memcmp(start.bytes, "\xff\xfe", 2) || !memcmp(start.bytes, "\xfe\xff", 2));
}

const char *text_article(const char *noun) {
    bool sounds_like_you =
        !strncmp(noun, "uni", 3) || !strncmp(noun, "us", 2) || !strncmp(noun, "ut", 2);
    return *noun && strchr("aeiou", *noun) && !sounds_like_you ? "an" : "a";
}

char *text_trimmed(arena *memory, const char *text, size_t length) {
    size_t start = MIN(strspn(text, " "), length);
    while (length > start && text[length - 1] == ' ')
        length--;
    return arena_text_part(memory, text + start, length - start);
}

bool text_is_copy_name(const char *name, const char *stem) {
    size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || name[length] != '_')
        return false;
    const char *number = name + length + 1;
    return *number >= '1' && !number[strspn(number, "0123456789")];
}
