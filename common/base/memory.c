#include "common/base/memory.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { SMALL_VEC = 64, LEAST_GROWTH_BYTES = 24 };

/* Where this thread jumps to. In a loaded library, a _Thread_local would itself take memory. */
static pthread_key_t way_out;
static atomic_bool has_key;

static void make_key(void) {
    has_key = pthread_key_create(&way_out, NULL) == 0;
}

bool memory_try(void (*work)(void *context), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    sigjmp_buf here;
    void *volatile outer = has_key ? pthread_getspecific(way_out) : NULL;
    if (!has_key || pthread_setspecific(way_out, here) != 0)
        return false;
    if (sigsetjmp(here, false) != 0) {
        pthread_setspecific(way_out, outer);
        return false;
    }
    work(context);
    pthread_setspecific(way_out, outer);
    return true;
}

static _Noreturn void give_up(void) {
    if (has_key && pthread_getspecific(way_out))
        siglongjmp(pthread_getspecific(way_out), 1);
    fputs("wits: out of memory\n", stderr);
    _exit(1);
}

void memory_require(bool has_succeeded) {
    if (!has_succeeded && errno == ENOMEM)
        give_up();
}

static void *checked(void *memory) {
    if (!memory)
        give_up();
    return memory;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *items, size_t count, size_t size) {
    return checked(reallocarray(items, MAX(count, 1), size));
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}

void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}

int compare_ids(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void *vec_grown(void *items, void *capacity, size_t width, size_t needed, size_t size) {
    bool is_narrow = width == sizeof(uint32_t);
    size_t had = is_narrow ? *(uint32_t *)capacity : *(size_t *)capacity;
    size_t most = is_narrow ? UINT32_MAX - 1 : SIZE_MAX;
    if (needed > most)
        give_up();
    /* Small ones are the many, and grow by less. */
    size_t step = had < SMALL_VEC ? had / 16 + MAX(LEAST_GROWTH_BYTES / size, 1) : had;
    size_t wanted = MIN(most, MAX(needed, had + step));
    items = memory_resize(items, wanted, size);
    if (is_narrow)
        *(uint32_t *)capacity = (uint32_t)wanted;
    else
        *(size_t *)capacity = wanted;
    return items;
}

bool ids_are_below(const uint32_t *ids, size_t count, size_t bound) {
    for (size_t i = 0; i < count; i++)
        if (ids[i] >= bound)
            return false;
    return true;
}

bool ids_include(const uint32_t *ids, size_t count, uint32_t id) {
    return count > 0 && bsearch(&id, ids, count, sizeof *ids, compare_ids);
}

bool id_list_has(const id_list *list, uint32_t id) {
    vec_each (item, list)
        if (*item == id)
            return true;
    return false;
}

bool id_list_add(id_list *list, uint32_t id) {
    if (id_list_has(list, id))
        return false;
    vec_push(list, id);
    return true;
}

bool id_list_remove(id_list *list, uint32_t id) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == id) {
            list->count--;
            memmove(&list->items[i], &list->items[i + 1], (list->count - i) * sizeof id);
            return true;
        }
    }
    return false;
}

size_t id_list_count_below(const id_list *list, uint32_t id) {
    size_t low = 0;
    size_t span = list->count;
    for (; span > 1; span -= span / 2) /* Without a branch, which could not be predicted. */
        low += list->items[low + span / 2 - 1] < id ? span / 2 : 0;
    return low + (span > 0 && list->items[low] < id);
}

void id_list_insert(id_list *list, uint32_t id) {
    size_t at = id_list_count_below(list, id);
    vec_push(list, id);
    memmove(list->items + at + 1, list->items + at, (list->count - 1 - at) * sizeof id);
    list->items[at] = id;
}

void id_list_delete(id_list *list, uint32_t id) {
    size_t at = id_list_count_below(list, id);
    if (at < list->count && list->items[at] == id)
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof id);
}

id_list id_list_copy(const id_list *self) {
    id_list copy = {0};
    vec_each (id, self)
        vec_push(&copy, *id);
    return copy;
}

int compare_id_lists(const void *left, const void *right) {
    const id_list *a = left;
    const id_list *b = right;
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (a->items[i] != b->items[i])
            return COMPARE(a->items[i], b->items[i]);
    return COMPARE(a->count, b->count);
}
