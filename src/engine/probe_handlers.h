/* The functions that probes call. */
#pragma once

#include "engine/vm/scripts.h"

/* Gives a script's sites their numbers, from the engine's next one on. */
void sites_register(struct engine *engine, const struct script *script);
/* Defines the probes as global constants, which no script can list. */
void sites_define_probes(struct engine *engine, const char *prefix);
/* Gives the library the probes that its repairs call, in the scope that its modules start from. */
void sites_equip_library(struct engine *engine, JSValueConst scope);
