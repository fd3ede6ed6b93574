/* Typed reading of a tree. Each reader takes NULL, for a key that was left out, and then keeps
 * what `out` held: so a caller sets defaults first and chains readers with &&. */
#pragma once

#include "common/yaml/tree.h"

/* Nothing was written, or `~` or `null`. */
bool node_is_empty(const node *self);

/* Letter case and the choice between a space and an underscore do not matter. */
bool node_keys_match(const char *left, const char *right);

/* The map's count if it has no such key. An exact match comes first. */
size_t node_key_index(const node *map, const char *key);

/* NULL if `map` is NULL, or the key is absent or has an empty value. */
const node *node_get(const node *map, const char *key);

bool node_require(const node *map, const char *key, const char *example, const node **out,
                  error *err);

/* Checks that this is a map, or empty. `what` names it in errors, as in "a place". */
bool node_check_map(const node *map, const char *what, error *err);

/* Also checks that it has only these keys, a list that ends in NULL. */
bool node_check_keys(const node *map, const char *what, const char *const *keys, error *err);

/* Lists, where a lone value stands for a list of one. */
size_t node_item_count(const node *list);
const node *node_item(const node *list, size_t index);

bool node_text(const node *self, const char **out, error *err);
/* Text that is fit to be a name: short, printable and not empty. */
bool node_name(const node *self, const char **out, error *err);
/* A name in the spelling of text_folded. */
bool node_folded(arena *memory, const node *self, const char **out, error *err);
bool node_bool(const node *self, bool *out, error *err);
bool node_count(const node *self, uint64_t least, uint64_t most, uint64_t *out, error *err);
bool node_count32(const node *self, uint32_t least, uint32_t most, uint32_t *out, error *err);
bool node_number(const node *self, double least, double most, double *out, error *err);
/* The index of one of `choices`, a list that ends in NULL. */
bool node_choice(const node *self, const char *const *choices, unsigned *out, error *err);

/* For free-form values: whether an unquoted scalar is written as a number. */
bool node_is_integer(const node *self, int64_t *out);
bool node_is_decimal(const node *self, double *out);
