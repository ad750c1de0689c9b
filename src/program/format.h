/* Whether a program is a script, a module or a page, by its name and how its text starts. */
#pragma once

enum program_format {
    FORMAT_SCRIPT, /* or a module, if only that parses */
    FORMAT_COMMONJS,
    FORMAT_MODULE,
    FORMAT_PAGE,
};

enum program_format program_format_of(const char *name, const char *text);
