#include "host/standard_input.h"

#include "base/system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_BYTES = STANDARD_INPUT_MB << 20,
    CHUNK_BYTES = 64 * 1024
};

FILE *standard_input_new_spool(void)
{
    const bool is_open = fcntl(STDIN_FILENO, F_GETFD) >= 0;
    return is_open && !isatty(STDIN_FILENO) ? tmpfile() : NULL;
}

bool standard_input_is_file(const struct scenario *scenario)
{
    struct stat status;
    return !scenario->standard_input && fstat(STDIN_FILENO, &status) == 0 &&
           S_ISREG(status.st_mode);
}

void standard_input_fill_spool(const struct scenario *scenario)
{
    if (scenario->standard_input || !scenario->input_spool)
        return;
    const int spool = fileno(scenario->input_spool);
    /* Runs go side by side. The system drops the lock of one that is killed. */
    fcntl(spool, F_SETLKW, &(struct flock){ .l_type = F_WRLCK });
    char chunk[CHUNK_BYTES];
    while (lseek(spool, 0, SEEK_END) <= MOST_BYTES) {
        /* Whoever made the pipe may have set it not to block. */
        if (system_wait(STDIN_FILENO, -1, -1) < 0)
            continue;
        const ssize_t count = read(STDIN_FILENO, chunk, sizeof(chunk));
        if (count <= 0 || write(spool, chunk, (size_t)count) != count)
            break;
    }
    fcntl(spool, F_SETLK, &(struct flock){ .l_type = F_UNLCK });
}

bool standard_input_get(const struct scenario *scenario, struct buf *bytes)
{
    if (scenario->standard_input) {
        buf_puts(bytes, scenario->standard_input);
    } else if (scenario->input_spool) {
        const int spool = fileno(scenario->input_spool);
        char chunk[CHUNK_BYTES];
        for (ssize_t count; (count = pread(spool, chunk, sizeof(chunk), (off_t)bytes->length)) > 0;)
            buf_add(bytes, chunk, (size_t)count);
    }
    return bytes->length <= MOST_BYTES;
}
