/* Long work, as a sentence. */
#pragma once

#include "base/buf.h"
#include "playback/progress.h"

void progress_say(struct progress progress, struct buf *out);
