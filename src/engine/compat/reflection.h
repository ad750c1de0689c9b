/*
 * Wraps the built-ins by which a program sees how members are defined, so that it meets neither
 * the interceptors of engine/compat/builtin_guard.h nor the links of engine/compat/stubs.h.
 */
#pragma once

#include "engine/vm/js.h"

void reflection_install(JSContext *js);
