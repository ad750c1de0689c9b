/* Comments that are addressed to loopscope, such as "//@ takes 8 ms". */
#pragma once

/* The rest of the comment after "takes", valid or not. NULL for any other comment. */
const char *takes_directive_argument(const char *comment);
