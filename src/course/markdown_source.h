/*
 * Readies a Markdown file for the parser. CommonMark takes all from a tag to the next blank line as
 * HTML, so it would lose this example:
 *
 *     <TabItem value="js">
 *     ```js
 *
 * So tags that only wrap other text are taken out, as are comments and front matter. Any other tag
 * is escaped, to be shown as it is. Every line keeps its number.
 */
#pragma once

#include "syntax/file.h"

/* The caller frees the result. Adds a line to `warnings` for each fence that does not pair. */
char *markdown_source_of(const struct file *file, struct buf *warnings);
