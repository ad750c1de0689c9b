/* How many of its probes a text gets. The library needs a few, and a recorded script all. */
#pragma once

/* Each level has the probes of those before it. */
enum probe_level {
    /* No probes: only the repairs that QuickJS's parser needs. */
    PROBES_FOR_PARSER,
    /* The repairs that make code behave as in V8. */
    PROBES_FOR_LIBRARY,
    /* Those that keep the library whole, and the clock moving. */
    PROBES_FOR_EVAL,
    PROBES_FOR_RUN,
    PROBES_FOR_STEPS,
};
