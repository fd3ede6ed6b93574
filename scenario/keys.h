/* Reads a map by its table, which is made from keys.yaml. */
#pragma once

#include "common/yaml/tree.h"
#include "key_tables.h"

/* A key whose value goes straight into a field. */
typedef struct {
    const char *name;
    enum { KEY_FLAG, KEY_WHOLE, KEY_TICKS, KEY_NUMBER, KEY_METRES, KEY_CHOICE } kind;
    size_t offset, size;
    double min;
    uint64_t max;
    const char *default_text;
    const char *const *choices;
} key_value;

#define KEY_FIELD(type, field) offsetof(type, field), sizeof(((type *)0)->field)

typedef struct {
    const char *title;
    const char *const *names;
    const key_value *values; /* Ends in one without a name. */
} key_table;

/* Refuses a key that is not in the table. */
bool keys_check(const key_table *self, const node *map, error *err);
/* Fills the fields of the table's struct, from the map or with their defaults. */
struct reader;
bool keys_fill(struct reader *sections, const key_table *self, const node *map, void *out);
