#include "common/logic/terms.h"

/* A number is stored as a NUL, which no atom holds, then its kind and its eight bytes. */
enum { NUMBER_KIND_AT = 1, NUMBER_VALUE_AT = 2, NUMBER_BYTES = 10 };

void symbols_init(symbols *self) {
    *self = (symbols){0};
    symbols_predicate_named(self, "type", 2);
    symbols_predicate_named(self, "isa", 2);
}

void symbols_copy(symbols *self, const symbols *original) {
    *self = (symbols){0};
    vec_each (entry, &original->constants.entries)
        names_add_bytes(&self->constants, entry->text, entry->length);
    vec_each (entry, &original->predicates.entries)
        names_add_bytes(&self->predicates, entry->text, entry->length);
}

void symbols_free(symbols *self) {
    names_free(&self->constants);
    names_free(&self->predicates);
}

term symbols_add(symbols *self, constant value) {
    if (value.kind == CONSTANT_ATOM)
        return symbols_atom(self, value.atom);
    uint8_t key[NUMBER_BYTES] = {[NUMBER_KIND_AT] = (uint8_t)value.kind};
    memcpy(key + NUMBER_VALUE_AT, &value.integer, sizeof value.integer);
    return names_add_bytes(&self->constants, key, sizeof key);
}

constant symbols_value(const symbols *self, term id) {
    const name_entry *entry = &self->constants.entries.items[id];
    if (entry->length == 0 || entry->text[0] != '\0')
        return (constant){CONSTANT_ATOM, .atom = entry->text};
    constant number = {.kind = (uint8_t)entry->text[NUMBER_KIND_AT]};
    memcpy(&number.integer, entry->text + NUMBER_VALUE_AT, sizeof number.integer);
    return number;
}

uint32_t symbols_predicate_named(symbols *self, const char *name, uint32_t arity) {
    return symbols_predicate(self, symbols_atom(self, name), arity);
}

static uint32_t predicate_part(const symbols *self, uint32_t predicate, size_t part) {
    uint32_t pair[2];
    memcpy(pair, names_text(&self->predicates, predicate), sizeof pair);
    return pair[part];
}

const char *symbols_predicate_name(const symbols *self, uint32_t predicate) {
    return symbols_text(self, predicate_part(self, predicate, 0));
}

uint32_t symbols_arity(const symbols *self, uint32_t predicate) {
    return predicate_part(self, predicate, 1);
}
