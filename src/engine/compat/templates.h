/*
 * Template literals as the standard has them. instrument/outline_repairs.c says what QuickJS does.
 */
#pragma once

#include "engine/vm/js.h"

/* A tag that gives what the template would without one. */
NATIVE(templates_join);
/* (value): the value as a string. */
NATIVE(templates_convert);
