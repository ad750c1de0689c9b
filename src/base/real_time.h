/* The real clock, for pacing and time-outs. No run ever depends on it. */
#pragma once

#include <stdint.h>

int64_t real_time_ms(void);
