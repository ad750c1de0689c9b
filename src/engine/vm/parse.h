/* The engine's opinion of a text, without a run: nothing in the text is executed. */
#pragma once

#include "program/draft.h"

syntax_checker parse_error_at;
