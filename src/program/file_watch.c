#include "program/file_watch.h"

#include "base/system.h"

#include <sys/stat.h>

struct file_watch file_watch_of(const char *path)
{
    struct file_watch watch = { .path = path };
    file_watch_has_changed(&watch);
    return watch;
}

bool file_watch_has_changed(struct file_watch *watch)
{
    const uint64_t mixer = 1000000007;
    struct stat status;
    if (!watch->path || stat(watch->path, &status) != 0)
        return false;
    const uint64_t facts[] = { (uint64_t)system_modified_ns(&status), (uint64_t)status.st_size,
                               status.st_ino };
    const uint64_t old = watch->stamp;
    watch->stamp = 0;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        watch->stamp = watch->stamp * mixer + facts[i];
    return watch->stamp != old;
}
