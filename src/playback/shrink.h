/* Cuts a failing order down to the fewest and shortest delays that still fail in the same way. */
#pragma once

#include "playback/orders.h"

/* Changes the scenario of `failed`, and may put a good order that is more like it in `passed`. */
void shrink_failure(struct orders *orders, struct program *program);
