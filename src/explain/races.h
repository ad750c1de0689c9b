/* Races by the names that `--race` takes, such as `io-order@15` or `late-timer@3:2`. */
#pragma once

#include "playback/playback.h"

void race_add_name(struct race_key race, struct buf *out);
/* If a finished run never met a race that it was given, adds that, and the names of those it met.
 */
void races_say_unmet(const struct playback *playback, struct buf *out);
