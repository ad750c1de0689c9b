/* Comments that are addressed to loopscope, such as "//@ takes 8 ms". */
#pragma once

/* The text after the word "takes", even if it is no time. NULL for any other comment. */
const char *takes_directive_argument(const char *comment);
