#include "syntax/directives.h"

#include "base/buf.h"

#include <strings.h>

const char *takes_directive_argument(const char *comment)
{
    if (!str_starts(comment, "//"))
        return NULL;
    comment += strlen("//") + strspn(comment + strlen("//"), " \t");
    if (*comment != '@')
        return NULL;
    comment += 1 + strspn(comment + 1, " \t");
    return strncasecmp(comment, "takes", strlen("takes")) == 0 ? comment + strlen("takes") : NULL;
}
