/* The engine's opinion of a text, without a run: nothing in the text is executed. */
#pragma once

#include "source/draft.h"

syntax_checker parse_error_at;
