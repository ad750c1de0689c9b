#include "program/format.h"

#include "base/ascii.h"
#include "syntax/file.h"

enum program_format program_format_of(const char *name, const char *text)
{
    if (str_ends(name, ".mjs") || str_ends(name, ".mts"))
        return FORMAT_MODULE;
    if (str_ends(name, ".cjs") || str_ends(name, ".cts"))
        return FORMAT_COMMONJS;
    if (str_ends(name, ".html") || str_ends(name, ".htm"))
        return FORMAT_PAGE;
    /* No JavaScript starts with a tag, so a page needs no ending to be known. */
    const char *first = text + strspn(text, " \t\n");
    const bool tag = first[0] == '<' && (first[1] == '!' || ascii_is_alpha(first[1]));
    return tag && !is_javascript_name(name) && !is_typescript_name(name) ? FORMAT_PAGE
                                                                         : FORMAT_SCRIPT;
}
