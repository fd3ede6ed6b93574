#include "common/yaml/read.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "common/base/c_locale.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#define DIGITS "0123456789"

bool node_is_empty(const node *self) {
    return self->kind == NODE_SCALAR && !self->quoted &&
           (!*self->text || text_equal(self->text, "~") || text_equal(self->text, "null"));
}

static int folded_letter(char letter) {
    return letter == '_' ? ' ' : tolower_l((unsigned char)letter, c_locale());
}

bool node_keys_match(const char *left, const char *right) {
    size_t i = 0;
    while (left[i] && folded_letter(left[i]) == folded_letter(right[i]))
        i++;
    return left[i] == right[i];
}

size_t node_key_index(const node *map, const char *key) {
    size_t similar = map->count;
    for (size_t i = 0; map->kind == NODE_MAP && i < map->count; i++) {
        if (text_equal(map->keys[i]->text, key))
            return i;
        if (node_keys_match(map->keys[i]->text, key))
            similar = i;
    }
    return similar;
}

const node *node_get(const node *map, const char *key) {
    if (!map)
        return NULL;
    size_t index = node_key_index(map, key);
    return index < map->count && !node_is_empty(map->values[index]) ? map->values[index] : NULL;
}

bool node_require(const node *map, const char *key, const char *example, const node **out,
                  error *err) {
    *out = node_get(map, key);
    return *out ||
           node_fail(map, err, "\"%s\" is missing; add it, as in `%s: %s`", key, key, example);
}

bool node_check_map(const node *map, const char *what, error *err) {
    if (!map || map->kind == NODE_MAP || node_is_empty(map))
        return true;
    return node_fail(map, err, "expected %s here, not %s; write it as `key: value` pairs", what,
                     map->kind == NODE_LIST ? "a list" : "a single value");
}

/* The index of the word among the choices. Otherwise says that it is unknown, and what would do. */
static bool find_choice(const node *word, const char *kind, const char *const *choices,
                        unsigned *out, error *err) {
    suggestion hint = {.typed = word->text};
    for (unsigned i = 0; choices[i]; i++) {
        if (node_keys_match(word->text, choices[i])) {
            *out = i;
            return true;
        }
        suggestion_consider(&hint, choices[i]);
    }
    node_explain(word, err, "unknown %s \"%.80s\"", kind, word->text);
    suggestion_explain(&hint, err, "use one of: ");
    for (unsigned i = 0; !hint.best && choices[i]; i++)
        error_append(err, "%s%s", i ? ", " : "", choices[i]);
    return false;
}

bool node_check_keys(const node *map, const char *what, const char *const *keys, error *err) {
    if (!node_check_map(map, what, err))
        return false;
    uint64_t seen = 0;
    for (size_t i = 0; map && i < map->count; i++) {
        unsigned index;
        if (!find_choice(map->keys[i], "key", keys, &index, err))
            return false;
        if (seen >> index & 1)
            return node_fail(map->keys[i], err,
                             "duplicate key \"%s\", in another spelling; remove one", keys[index]);
        seen |= (uint64_t)1 << index;
    }
    return true;
}

size_t node_item_count(const node *list) {
    if (!list)
        return 0;
    return list->kind == NODE_LIST ? list->count : 1;
}

const node *node_item(const node *list, size_t index) {
    return list->kind == NODE_LIST ? list->values[index] : list;
}

static bool check_scalar(const node *self, const char *expected, error *err) {
    if (self->kind == NODE_SCALAR)
        return true;
    return node_fail(self, err,
                     "expected %s here, not %s; give a single value, in quotes if it holds \": \"",
                     expected, self->kind == NODE_LIST ? "a list" : "a map");
}

bool node_text(const node *self, const char **out, error *err) {
    if (!self)
        return true;
    *out = self->text;
    return check_scalar(self, "text", err);
}

bool node_name(const node *self, const char **out, error *err) {
    if (!self)
        return true;
    if (!check_scalar(self, "a name", err))
        return false;
    if (self->text[strspn(self->text, " _")] == '\0')
        return node_fail(self, err, "a name cannot be empty; write one here");
    if (strlen(self->text) > MAX_NAME_BYTES)
        return node_fail(self, err, "a name has at most %d bytes; shorten it", MAX_NAME_BYTES);
    if (text_holds_control(self->text))
        return node_fail(self, err,
                         "a name cannot hold a line break or a control character; remove it");
    *out = self->text;
    return true;
}

bool node_folded(arena *memory, const node *self, const char **out, error *err) {
    if (!node_name(self, out, err))
        return false;
    if (self)
        *out = text_folded(memory, *out);
    return true;
}

bool node_bool(const node *self, bool *out, error *err) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    if (!self)
        return true;
    if (!check_scalar(self, "true or false", err))
        return false;
    suggestion hint = {.typed = self->text};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (node_keys_match(self->text, words[i])) {
            *out = i % 2;
            return true;
        }
        suggestion_consider(&hint, words[i]);
    }
    node_explain(self, err, "expected true or false, not \"%.80s\"", self->text);
    suggestion_explain(&hint, err, "write one of those");
    return false;
}

static bool is_digits(const char *text) {
    return *text && text[strspn(text, DIGITS)] == '\0';
}

/* Where a parameter of that name exists, it has been put in already. */
static bool check_no_parameter(const node *self, error *err) {
    return *self->text != '$' || node_fail(self, err,
                                           "%.80s is no parameter, and a number is wanted here; "
                                           "add it under `parameters`, or correct it",
                                           self->text);
}

bool node_count(const node *self, uint64_t least, uint64_t most, uint64_t *out, error *err) {
    if (!self)
        return true;
    if (!check_scalar(self, "a whole number", err) || !check_no_parameter(self, err))
        return false;
    errno = 0;
    *out = strtoull(self->text, NULL, 10);
    if (is_digits(self->text + (*self->text == '+')) && errno == 0 && *out >= least && *out <= most)
        return true;
    return node_fail(self, err,
                     "\"%.80s\" will not do here; write a whole number from %" PRIu64 " to %" PRIu64
                     ", in digits only",
                     self->text, least, most);
}

bool node_count32(const node *self, uint32_t least, uint32_t most, uint32_t *out, error *err) {
    uint64_t count = *out;
    bool read = node_count(self, least, most, &count, err);
    *out = (uint32_t)count;
    return read;
}

/* strtod alone would also take "nan", "inf" and hexadecimal. */
static bool parse_decimal(const char *text, double *out) {
    char *end;
    *out = strtod_l(text, &end, c_locale());
    return end != text && *end == '\0' && text[strspn(text, DIGITS "+-.eE")] == '\0' &&
           isfinite(*out);
}

bool node_number(const node *self, double least, double most, double *out, error *err) {
    if (!self)
        return true;
    if (!check_scalar(self, "a number", err) || !check_no_parameter(self, err))
        return false;
    if (!parse_decimal(self->text, out))
        return node_fail(
            self, err,
            "\"%.80s\" is not a number; write digits with a point and no unit, as in 1.5",
            self->text);
    if (*out < least || *out > most)
        return node_fail(self, err, "%.80s is out of range; write a number from %.10g to %.10g",
                         self->text, least, most);
    return true;
}

bool node_choice(const node *self, const char *const *choices, unsigned *out, error *err) {
    return !self ||
           (check_scalar(self, "a word", err) && find_choice(self, "value", choices, out, err));
}

static const char *unsigned_part(const char *text) {
    return text + (*text == '-' || *text == '+');
}

/* Digits after a leading zero, as in a room's number 007, are a label. */
static bool may_be_number(const node *self) {
    const char *digits = unsigned_part(self->text);
    return self->kind == NODE_SCALAR && !self->quoted &&
           !(digits[0] == '0' && isdigit((unsigned char)digits[1]));
}

bool node_is_integer(const node *self, int64_t *out) {
    errno = 0;
    *out = strtoll(self->text, NULL, 10);
    return may_be_number(self) && is_digits(unsigned_part(self->text)) && errno == 0;
}

bool node_is_decimal(const node *self, double *out) {
    return may_be_number(self) && strpbrk(self->text, ".eE") && parse_decimal(self->text, out);
}
