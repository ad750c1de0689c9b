/* What the libFuzzer targets share. `make fuzz` builds and runs them. */
#pragma once

#include "base/text.h"
#include "syntax/file.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

/* The input as a file, or NULL for what loading would refuse as not being text. */
static inline struct file *file_from(const uint8_t *bytes, size_t size)
{
    struct file *file = file_new("input", "/input", (const char *)bytes, size);
    if (text_valid_bytes(file->text, file->size) == file->size)
        return file;
    file_free(file);
    return NULL;
}
