/*
 * Checks that the engine reads a script as its syntax tree does. Probes are placed by the tree, so
 * on a tree that is wrong they would change what the program means.
 *
 * The tree is spelt out with all its semicolons and brackets (syntax/unparse.h). If that compiles
 * to the same bytecode as the script itself, the two readings are the same.
 */
#pragma once

#include "engine/vm/js.h"
#include "syntax/syntax.h"

enum parse_result {
    PARSE_SAME,
    PARSE_DIFFERS,
    PARSE_UNKNOWN, /* the text itself does not compile */
};

struct parse_question {
    const char *text;
    size_t size;
    const TSTree *tree;  /* free of errors */
    const char *opening; /* these two are put round the text */
    const char *closing;
    bool is_module;
};

/* It leaves no exception pending. */
enum parse_result parse_check(JSContext *js, const struct parse_question *question);
