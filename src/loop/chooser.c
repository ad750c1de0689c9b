#include "loop/chooser.h"

bool chooser_ask(struct chooser *chooser, struct race_key *key)
{
    const uint32_t place[] = { key->rule, key->line };
    key->occurrence = ++*map_at(&chooser->occurrences, place, sizeof(place));
    for (size_t i = 0; i < chooser->unusual_count; i++) {
        if (race_key_equal(chooser->unusual[i], *key))
            return true;
    }
    return false;
}
