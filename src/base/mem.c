#include "base/mem.h"

#include <stdio.h>
#include <unistd.h>

static void (*exhausted_hook)(void);

void mem_on_exhausted(void (*hook)(void))
{
    exhausted_hook = hook;
}

_Noreturn void mem_exhausted(void)
{
    void (*hook)(void) = exhausted_hook;
    exhausted_hook = NULL;
    if (hook)
        hook();
    fflush(stdout);
    fputs("loopscope: stopped: the system has no more memory to give\n", stderr);
    _exit(STATUS_STOPPED);
}

void *mem_alloc(size_t bytes)
{
    void *block = calloc(1, MAX(bytes, 1));
    if (!block)
        mem_exhausted();
    return block;
}

void *mem_resize(void *block, size_t bytes)
{
    void *resized = realloc(block, MAX(bytes, 1));
    if (!resized)
        mem_exhausted();
    return resized;
}

char *mem_copy(const void *bytes, size_t count)
{
    char *copy = mem_resize(NULL, count + 1);
    if (count)
        memcpy(copy, bytes, count);
    copy[count] = '\0';
    return copy;
}

char *mem_strdup(const char *text)
{
    return mem_copy(text, strlen(text));
}

/* A buffer and a vector both start with the pointer to their storage. */
void mem_free_scoped(void *variable)
{
    void *storage;
    memcpy(&storage, variable, sizeof(storage));
    free(storage);
}

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
    const size_t smallest = 8;
    *capacity = MAX(needed, *capacity + *capacity / 2 + smallest);
    return mem_resize(items, *capacity * item_bytes);
}

size_t count_up_to(const void *items, size_t count, size_t item_bytes, size_t key_offset,
                   size_t limit)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        uint32_t key;
        memcpy(&key, (const char *)items + middle * item_bytes + key_offset, sizeof(key));
        if (key <= limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

const void *mem_find_last(const void *bytes, int byte, size_t count)
{
    const unsigned char *first = bytes;
    while (count && first[count - 1] != byte)
        count--;
    return count ? first + count - 1 : NULL;
}
