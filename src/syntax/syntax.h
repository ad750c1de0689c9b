/* Parses JavaScript and TypeScript with tree-sitter, and corrects its misread line breaks. */
#pragma once

#include "syntax/file.h"
#include "syntax/syntax_node.h"

/* tree-sitter 0.20 corrupts its memory on an error that spans 65,536 tokens. */
enum {
    QUICK_PARSE_BYTES = 60000
};

/* The caller deletes the tree. */
TSTree *syntax_parse(const char *text, size_t size);
/* The same, for TypeScript. NULL when it takes longer than `most_ms`, unless that is 0. */
TSTree *syntax_parse_types(const char *text, size_t size, int64_t most_ms);
/* The tree of a file's JavaScript. It is parsed on first use, and the file owns it. */
const TSTree *syntax_of(struct file *file);
/*
 * Parses at most the first QUICK_PARSE_BYTES of a text, and gives NULL if that is slow. This is for
 * highlighting and guessing. `whole` is the file if the text is all of it, and otherwise NULL.
 */
TSTree *syntax_parse_quickly(const char *text, size_t size, struct file *whole);

void syntax_free(TSTree **tree);
