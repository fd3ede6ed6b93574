#include "common/base/heap.h"

#include <assert.h>

static bool before(heap_entry a, heap_entry b) {
    return a.key < b.key || (a.key == b.key && a.id < b.id);
}

void heap_push(heap *self, int64_t key, uint32_t id) {
    heap_entry entry = {key, id};
    vec_push(self, entry);
    size_t at = self->count - 1;
    for (; at > 0 && before(entry, self->items[(at - 1) / 2]); at = (at - 1) / 2)
        self->items[at] = self->items[(at - 1) / 2];
    self->items[at] = entry;
}

heap_entry heap_pop(heap *self) {
    assert(self->count > 0);
    heap_entry least = self->items[0];
    heap_entry last = self->items[--self->count];
    size_t at = 0;
    for (size_t child = 1; child < self->count; child = at * 2 + 1) {
        if (child + 1 < self->count && before(self->items[child + 1], self->items[child]))
            child++;
        if (!before(self->items[child], last))
            break;
        self->items[at] = self->items[child];
        at = child;
    }
    self->items[at] = last;
    return least;
}
