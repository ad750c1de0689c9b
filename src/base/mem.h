/*
 * Allocation that never returns NULL, growable arrays, and the end of the process. It also brings
 * in the standard headers that nearly every file needs.
 */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum exit_status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_STOPPED = 3, /* by a limit, or by an API that is not modelled */
};

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* The struct that `pointer` is a member of. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))

/* The caller frees each result. New memory is zeroed, except by mem_resize. */
void *mem_alloc(size_t bytes);
void *mem_resize(void *block, size_t bytes);
char *mem_strdup(const char *text);
char *mem_copy(const void *bytes, size_t count); /* adds a terminating NUL */

/*
 * Before a local pointer, buffer or vector: frees its storage as its block is left. A buffer can
 * still be handed on by buf_take. The longjmp that ends a run skips this, as it would a `free`.
 */
#define SCOPED __attribute__((cleanup(mem_free_scoped)))
void mem_free_scoped(void *variable);
/* The same for a local that has a function of its own to free it, such as map_free. */
#define FREED_BY(function) __attribute__((cleanup(function)))

/* After a parameter that a function has only because its type calls for it. */
#define UNUSED __attribute__((unused))

/* As memchr, from the end. */
const void *mem_find_last(const void *bytes, int byte, size_t count);

/* Sets what runs before the process ends for want of memory. NULL removes it. */
void mem_on_exhausted(void (*hook)(void));
_Noreturn void mem_exhausted(void);

/* A growable array that owns its storage but not what its items point to. Zeroed is empty. */
#define VEC(type) NAMED_VEC(, type)
#define NAMED_VEC(name, type) \
    struct name {             \
        type *items;          \
        size_t count;         \
        size_t capacity;      \
    }

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_bytes);

#define vec_reserve(vec, needed)                                                                  \
    ((needed) > (vec)->capacity ? (void)((vec)->items = vec_grown((vec)->items, &(vec)->capacity, \
                                                                  needed, sizeof(*(vec)->items))) \
                                : (void)0)
#define vec_push(vec, ...)                          \
    do {                                            \
        vec_reserve(vec, (vec)->count + 1);         \
        (vec)->items[(vec)->count] = (__VA_ARGS__); \
        (vec)->count++;                             \
    } while (0)
#define vec_last(vec) (&(vec)->items[(vec)->count - 1])
#define vec_each(type, item, vec) \
    for (type *item = (vec)->items; item && item < (vec)->items + (vec)->count; item++)
/* Gives a copy of a vector storage of its own. */
#define vec_unshare(vec)                                                                  \
    ((vec)->items = (void *)mem_copy((vec)->items, (vec)->count * sizeof(*(vec)->items)), \
     (vec)->capacity = (vec)->count)

#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/*
 * Binary search in items sorted by a uint32_t member at `key_offset`: how many have a key that is
 * at most `limit`.
 */
size_t count_up_to(const void *items, size_t count, size_t item_bytes, size_t key_offset,
                   size_t limit);
#define vec_count_up_to(vec, type, member, limit) \
    count_up_to((vec)->items, (vec)->count, sizeof(type), offsetof(type, member), limit)
