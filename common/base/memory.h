/* Allocation and growable arrays. Every input is bounded before it gets here, so running out
 * of memory is fatal rather than an error that each caller handles, except within memory_try. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for sorting. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define NEVER_NULL __attribute__((returns_nonnull))
/* For the few steps that are taken for every field of every message. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The index that stands for "no such thing". */
#define NONE UINT32_MAX

/* Zeroed. */
NEVER_NULL void *memory_new(size_t count, size_t size);
NEVER_NULL void *memory_resize(void *items, size_t count, size_t size);
NEVER_NULL char *memory_copy_text(const char *text);

/* Calls `work`, but leaves it at once and returns false if memory runs out on this thread. What it
 * was changing may then be half done, and what it had taken is lost. */
bool memory_try(void (*work)(void *context), void *context);
/* For a call of another library: if it has failed for lack of memory, that counts as ours. */
void memory_require(bool has_succeeded);

/* qsort, but an empty array may be NULL. Not stable: comparisons must never tie. */
void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));
int compare_ids(const void *left, const void *right);
int compare_texts(const void *left, const void *right);

/* A growable array; all zeroes is an empty one. The macros evaluate `vec` more than once. Every
 * agent has dozens, so they count in 32 bits. */
#define VEC(type) VEC_COUNTED_IN(uint32_t, type)
#define VEC_COUNTED_IN(number, type) \
    struct { \
        type *items; \
        number count, capacity; \
    }

typedef VEC(uint32_t) id_list;
typedef VEC(const char *) text_list;

/* `capacity` points to a number of `width` bytes. */
NEVER_NULL void *vec_grown(void *items, void *capacity, size_t width, size_t needed, size_t size);

#define vec_reserve(vec, needed) \
    ((void)((needed) > (vec)->capacity && \
            ((vec)->items = vec_grown((vec)->items, &(vec)->capacity, sizeof(vec)->capacity, \
                                      needed, sizeof *(vec)->items))))

#define vec_push(vec, ...) \
    (vec_reserve(vec, (vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__), \
     (void)(vec)->count++)

/* Adds zeroed items until there are at least `wanted`. */
#define vec_extend(vec, wanted) \
    ((void)((wanted) > (vec)->count && (vec_reserve(vec, wanted), \
                                        memset((vec)->items + (vec)->count, 0, \
                                               ((wanted) - (vec)->count) * sizeof *(vec)->items), \
                                        (vec)->count = (__typeof__((vec)->count))(wanted))))

/* Empties it. It keeps its room for the next use, unless that is large and was mostly idle: one
 * heavy tick must not hold memory for the rest of a run. */
#define vec_clear(vec) \
    ((vec)->capacity * sizeof *(vec)->items > LARGE_VEC_BYTES && \
             (vec)->count < (vec)->capacity / 8 \
         ? vec_free(vec) \
         : (void)((vec)->count = 0))
enum { LARGE_VEC_BYTES = 2 << 20 };

#define vec_last(vec) (&(vec)->items[(vec)->count - 1])
#define vec_sort(vec, compare) \
    memory_sort((vec)->items, (vec)->count, sizeof *(vec)->items, compare)
#define vec_free(vec) \
    (free((vec)->items), (vec)->items = NULL, (void)((vec)->count = (vec)->capacity = 0))

/* Points `item` at each element in turn. The body must not grow the array. */
#define vec_each(item, vec) \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)

/* In a large population, a step mostly waits for memory. What is asked for ahead of use and all at
 * once arrives in the time that one piece would take. Only the start of a long array is fetched.
 * A function that does nothing else must be ALWAYS_INLINE too, or gcc drops the call. */
ALWAYS_INLINE void memory_prefetch(const void *start, size_t size) {
    enum { CACHE_LINE = 64, MOST_BYTES = 2048 };
    for (size_t at = 0; start && at < MIN(size, MOST_BYTES); at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

#define vec_prefetch(vec) memory_prefetch((vec)->items, (vec)->count * sizeof *(vec)->items)

/* How far ahead a loop over agents asks for the memory of the next. */
enum { PREFETCH_AHEAD = 6 };

bool ids_are_below(const uint32_t *ids, size_t count, size_t bound);
/* `ids` must be in rising order. */
bool ids_include(const uint32_t *ids, size_t count, uint32_t id);

bool id_list_has(const id_list *list, uint32_t id);
/* Returns whether it was new. */
bool id_list_add(id_list *list, uint32_t id);
/* Keeps the order of the rest. Returns whether it was there. */
bool id_list_remove(id_list *list, uint32_t id);
/* For a list in rising order, which these keep. */
size_t id_list_count_below(const id_list *list, uint32_t id);
void id_list_insert(id_list *list, uint32_t id);
void id_list_delete(id_list *list, uint32_t id);
id_list id_list_copy(const id_list *self);
/* Lexicographic. */
int compare_id_lists(const void *left, const void *right);
