/*
 * The functions that probes call (instrument/probe_list.h). Each hands what it is told to the parts
 * of the engine. For a statement, that means to note its site, record a step, and move the clock.
 */
#pragma once

#include "engine/vm/vm.h"

/* Defines the probes under a prefix, as global constants, which no script can list. */
void probe_handlers_define(struct vm *vm, const char *prefix);
/* Gives the library the probes that its repairs call, in the scope that its modules start from. */
void probe_handlers_equip_library(struct vm *vm);
