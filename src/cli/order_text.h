/* What `orders`, `check` and `verify` say of an order that the search has found. */
#pragma once

#include "playback/orders.h"

/* Adds a line for each way in which it is unusual, apart from its delays. */
void order_add_conditions(const struct orders *orders, const struct order *order, struct buf *out);
/* Adds the options that turn the usual order into this one, each after a space. */
void order_add_options(const struct orders *orders, const struct order *order, struct buf *out);
/* Adds a line with where and how it fails. `words` are about a hang or a stop, and else NULL. */
void order_add_failure(const struct order *order, const char *words, struct buf *out);
/* Adds a space and a word, quoted for the shell if need be. */
void add_shell_word(const char *word, struct buf *out);

/* Each adds a comma and a member to an open JSON object. docs/check.md has the format. */
void json_put_text(const char *key, const struct buf *text, struct buf *out);
/* The member is an array of the lines. A "# " at the start of one is left out. */
void json_put_lines(const char *key, const struct buf *lines, struct buf *out);
void json_put_failure(const struct order *order, const char *words, struct buf *out);
/* Opens the object, with what the search covered. */
void json_begin_search(const struct orders *orders, struct buf *out);
