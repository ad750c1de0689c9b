/* The text that a mark stands for, where that depends on the code round it. */
#pragma once

#include "instrument/outline.h"

/* What goes round the names in a hot function's test for a known result, and ends its copy. */
struct hot_templates {
    const char *before_recall;
    const char *after_recall;
    const char *close;
    const char *pure_close;
};

const struct hot_templates *template_for_hot_function(enum mark_kind kind);
const char *template_for(const struct outline *outline, const struct mark *mark,
                         enum probe_level level);
/* The same in a copy of hot code, which has no steps of its own and follows no values. */
const char *template_in_copy(const struct outline *outline, const struct mark *mark);
/* Whether a kind of mark works round a bug in QuickJS's parser. Such a one calls no probe. */
bool template_is_for_parser(enum mark_kind kind);
/* The first level that has a mark. */
enum probe_level template_level(const struct outline *outline, const struct mark *mark);
/* Whether a loop calls nothing, so that only its first rounds are probed. */
bool template_is_plain(const struct outline *outline, uint32_t loop);
