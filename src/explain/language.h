/*
 * The language of everything on screen. The catalogue is gettext's, but it is built in and read
 * here, because libc ignores one when the user's locale is not installed.
 */
#pragma once

#include <stdbool.h>

enum language {
    LANGUAGE_ENGLISH,
    LANGUAGE_CHINESE,
    LANGUAGE_UNKNOWN
};

/* From a name such as "zh" or "en_GB.UTF-8". */
enum language language_named(const char *name);
/* By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, in that order. */
enum language language_of_environment(void);
void language_use(enum language language);
enum language language_in_use(void);

/* Gives back the text itself when it has no translation. */
const char *translate(const char *text);
