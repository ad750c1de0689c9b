/* The interfaces of all the parts of an engine. vm/state.h has the struct that lists them. */
#pragma once

#include "engine/compat/builtin_guard.h"
#include "engine/compat/evals.h"
#include "engine/compiler.h"
#include "engine/jobs/reactions.h"
#include "engine/memo.h"
