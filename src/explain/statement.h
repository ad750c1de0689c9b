/* What has happened between two steps of one callback, and which line did it. */
#pragma once

#include "explain/teller.h"

void statement_tell(struct teller *teller, struct buf *out);
