#include "host/run.h"

#include "host/browser/browser_host.h"
#include "host/node/node_host.h"

enum run_ending run_program(const struct run_setup *setup)
{
    const bool in_browser = profile_of(setup->scenario->host)->traits.in_browser;
    return host_run(in_browser ? &browser_host_type : &node_host_type, setup);
}
