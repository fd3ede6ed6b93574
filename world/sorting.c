#include "world/sorting.h"

enum { MOST_TO_INSERT = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(uint32_t *ids, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t next = ids[i];
        size_t at = i;
        for (; at > 0 && ids[at - 1] > next; at--)
            ids[at] = ids[at - 1];
        ids[at] = next;
    }
}

static void sort_by_digit(id_list *ids, id_list *spare, unsigned shift) {
    size_t starts[DIGITS + 1] = {0};
    vec_each (id, ids)
        starts[(*id >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    vec_reserve(spare, ids->count);
    vec_each (id, ids)
        spare->items[starts[(*id >> shift) % DIGITS]++] = *id;
    spare->count = ids->count;
    id_list sorted = *spare;
    *spare = *ids;
    *ids = sorted;
}

void sort_ids(id_list *ids, id_list *spare) {
    if (ids->count <= MOST_TO_INSERT) {
        insertion_sort(ids->items, ids->count);
        return;
    }
    uint64_t all_bits = *ids->items;
    bool is_sorted = true;
    for (size_t i = 1; i < ids->count; i++) {
        all_bits |= ids->items[i];
        is_sorted &= ids->items[i - 1] <= ids->items[i];
    }
    for (unsigned shift = 0; !is_sorted && all_bits >> shift; shift += DIGIT_BITS)
        sort_by_digit(ids, spare, shift);
}
