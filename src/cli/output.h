/* Standard output and standard error, for every command. */
#pragma once

#include "base/buf.h"

/* Writes "loopscope: " and a message to standard error. Users' text in it is made safe. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
/* Each writes to standard output, and gives false once that has failed. */
bool write_bytes(const char *bytes, size_t count, bool flush);
/* Says why it failed, unless the reader has only gone away. */
bool finish_output(void);
/* Empties the buffer. */
bool write_out(struct buf *text);
void write_error(const char *bytes, size_t count);
/* From now on, work that is long and silent shows its progress, if standard error is a terminal. */
void show_progress(bool takes_q);
