#include "host/run.h"

#include "host/browser/browser_host.h"
#include "host/node/node_host.h"

/* A host never returns. Wherever its run ends, engine/vm/report.c jumps back to here. */
static enum run_ending run_to_end(const struct host_type *type, struct host *host)
{
    switch (setjmp(host->end)) {
    case 0:
        budget_arm(&host->vm);
        type->run(host);
        abort();
    case RUN_OUT_OF_MEMORY:
        return RUN_OUT_OF_MEMORY;
    default:
        return RUN_FINISHED;
    }
}

enum run_ending run_program(const struct run_setup *setup)
{
    const bool in_browser = profile_of(setup->scenario->host)->traits.in_browser;
    const struct host_type *type = in_browser ? &browser_host_type : &node_host_type;
    struct host *host = type->create(setup);
    const enum run_ending ending = run_to_end(type, host);
    type->free_loop(host->vm.loop);
    engine_free(&host->engine);
    free(host);
    return ending;
}
