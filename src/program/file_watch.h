/* Notices that a file has been saved, however the editor goes about it. */
#pragma once

#include "base/mem.h"

struct file_watch {
    const char *path; /* borrowed; NULL watches nothing */
    uint64_t stamp;
};

struct file_watch file_watch_of(const char *path);
/* True once for each change. While the file is missing, as in the middle of a save, it is false. */
bool file_watch_has_changed(struct file_watch *watch);
