#include "common/wire/json_content.h"

#include "common/base/output.h"

/* Returns a new reference. */
static json_t *with_plain_numbers(json_t *value) {
    const char *key;
    size_t index;
    json_t *part;
    if (json_is_real(value))
        return json_plain_number(json_real_value(value));
    json_object_foreach (value, key, part)
        json_object_set_new_nocheck(value, key, with_plain_numbers(part));
    json_array_foreach (value, index, part)
        json_array_set_new(value, index, with_plain_numbers(part));
    return json_incref(value);
}

char *json_content_normalised(arena *memory, const char *text) {
    json_t *value = json_loads(text, JSON_ALLOW_NUL, NULL);
    if (!value) /* JavaScript writes 1e19 as an integer, and that has more than 64 bits. */
        value = json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    json_decref(with_plain_numbers(value));
    char *dumped = json_is_object(value) ? json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
    char *kept = arena_text(memory, dumped ? dumped : "");
    free(dumped);
    json_decref(value);
    return kept;
}
