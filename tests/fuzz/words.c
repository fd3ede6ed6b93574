#include "words.h"

#include <ctype.h>

#include "common/base/buffer.h"
#include "common/base/random.h"

typedef struct {
    size_t start, end;
} span;

static bool is_in_word(uint8_t byte) {
    return isalnum(byte) || byte >= 0x80 || byte == '_' || byte == '.' || byte == '-';
}
static bool is_in_number(uint8_t byte) {
    return isdigit(byte) || byte == '.';
}
static bool is_in_line(uint8_t byte) {
    return byte != '\n';
}

/* The first such run from a random point on. It may be empty. */
static span pick(random_stream *random, slice text, bool (*is_in)(uint8_t)) {
    size_t at = random_below(random, text.size + 1);
    while (at < text.size && !is_in(text.bytes[at]))
        at++;
    span found = {at, at};
    while (found.start > 0 && is_in(text.bytes[found.start - 1]))
        found.start--;
    while (found.end < text.size && is_in(text.bytes[found.end]))
        found.end++;
    return found;
}

static slice awkward_word(random_stream *random) {
    static const char *const words[] = {"0",
                                        "1",
                                        "-1",
                                        "-0.0",
                                        "0.0001",
                                        "1e-320",
                                        "1e308",
                                        "-1e308",
                                        "1e999",
                                        "1e19",
                                        "999",
                                        "nan",
                                        "2147483647",
                                        "2147483648",
                                        "4294967295",
                                        "4294967296",
                                        "9223372036854775807",
                                        "-9223372036854775808",
                                        "18446744073709551615",
                                        "",
                                        "''",
                                        "\"\"",
                                        "[]",
                                        "{}",
                                        "[[]]",
                                        "~",
                                        "true",
                                        "_",
                                        "'_ _'",
                                        "<<",
                                        "\"\\0\"",
                                        "\"\\n\"",
                                        "u\xcc\x88",
                                        "\xe2\x80\xa8",
                                        "\xef\xbb\xbf"};
    return text_slice(words[random_below(random, COUNT_OF(words))]);
}

size_t words_mutate(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    static bool (*const kinds[])(uint8_t) = {is_in_word, is_in_number, is_in_line};
    random_stream random = {seed};
    bool (*is_in)(uint8_t) = kinds[random_below(&random, COUNT_OF(kinds))];
    span old = pick(&random, (slice){bytes, size}, is_in);
    span donor = pick(&random, (slice){bytes, size}, is_in);
    slice replacement = is_in == is_in_line || random_below(&random, 2)
                            ? (slice){bytes + donor.start, donor.end - donor.start}
                            : awkward_word(&random);
    buffer changed = {0};
    buffer_add(&changed, bytes, old.start);
    /* Now and then it is repeated past the limit on a name. */
    for (size_t copies = random_below(&random, 16) ? 1 : random_below(&random, 150); copies > 0;
         copies--)
        buffer_add(&changed, replacement.bytes, replacement.size);
    if (is_in == is_in_line && random_below(&random, 2)) {
        vec_push(&changed, '\n');
        old.end = old.start;
    }
    buffer_add(&changed, bytes + old.end, size - old.end);
    size = MIN(changed.count, room);
    if (size > 0)
        memcpy(bytes, changed.items, size);
    vec_free(&changed);
    return size;
}
