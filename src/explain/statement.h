/* What has happened between two steps of one callback, and which line did it. */
#pragma once

#include "explain/narrator.h"

void statement_tell(struct narrator *narrator, struct buf *out);
