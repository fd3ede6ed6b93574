#include "scenario/keys.h"

#include <assert.h>
#include <math.h>

#include "common/space/geometry.h"
#include "common/yaml/read.h"
#include "scenario/reader.h"

static void store_whole(void *field, size_t size, uint64_t value) {
    assert(size == sizeof(bool) || size == sizeof(uint32_t) || size == sizeof value);
    if (size == sizeof(bool))
        *(bool *)field = value;
    else if (size == sizeof(uint32_t))
        *(uint32_t *)field = (uint32_t)value;
    else
        *(uint64_t *)field = value;
}

static bool read_value(reader *sections, const key_value *key, const node *given, void *field) {
    error *err = sections->err;
    bool flag = false;
    unsigned choice = 0;
    uint64_t whole = 0;
    int64_t length = 0;
    bool read = false;
    switch (key->kind) {
    case KEY_NUMBER:
        return node_number(given, key->min, (double)key->max, field, err);
    case KEY_METRES:
        read = read_length(sections, given, llround(key->min * METRE), &length);
        whole = (uint64_t)length;
        break;
    case KEY_WHOLE:
        read = node_count(given, (uint64_t)key->min, key->max, &whole, err);
        break;
    case KEY_TICKS:
        read = read_ticks(sections, given, (uint64_t)key->min, key->max, &whole);
        break;
    case KEY_FLAG:
        read = node_bool(given, &flag, err);
        whole = flag;
        break;
    case KEY_CHOICE:
        read = node_choice(given, key->choices, &choice, err);
        whole = choice;
        break;
    }
    store_whole(field, key->size, whole);
    return read;
}

bool keys_check(const key_table *self, const node *map, error *err) {
    return node_check_keys(map, self->title, self->names, err);
}

bool keys_fill(reader *sections, const key_table *self, const node *map, void *out) {
    for (const key_value *key = self->values; key->name; key++) {
        const node *given = node_get(map, key->name);
        const node *usual = &(node){.text = key->default_text};
        if ((given || usual->text) &&
            !read_value(sections, key, given ? given : usual, (char *)out + key->offset))
            return false;
    }
    return true;
}
