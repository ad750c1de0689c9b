/* The text that each mark stands for. Only probes.c includes this. */
#pragma once

#include "source/probes.h"

const char *template_for(const struct outline *outline, const struct mark *mark);
/* The first level that has a mark. */
enum probe_level template_level(const struct outline *outline, const struct mark *mark);
/* Whether a loop calls nothing, so that only its first rounds are probed. */
bool template_is_plain(const struct outline *outline, uint32_t loop);
