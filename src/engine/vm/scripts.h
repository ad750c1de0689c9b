/* Compiles users' code with probes in it, and maps what the engine says back to their text. */
#pragma once

#include "engine/engine.h"

enum script_kind {
    SCRIPT_CLASSIC,
    SCRIPT_COMMONJS,
    SCRIPT_MODULE,
    SCRIPT_HANDLER
};

/* The engine keeps every script until the run ends. */
struct script {
    struct file *file;
    char *package;   /* the name of the one that it is in, if that is stepped over */
    uint32_t source; /* the file's id in the trace; 0 in such a package */
    size_t start;    /* of the script in its file */
    size_t size;
    enum script_kind kind;
    char *name;   /* as the engine knows it */
    char *prefix; /* of its probes */
    bool checked;
    bool has_probes;
    bool has_steps; /* its run is recorded in detail */
    uint32_t first_site;
    uint32_t first_scope;
    const TSTree *tree;
    struct outline outline;
    struct probed_text probed;
};

void scripts_init(struct engine *engine);
/* The file's id in the trace. The first call for a file records its text. */
uint32_t scripts_source(struct engine *engine, const struct file *file);
struct script *script_new(struct engine *engine, struct file *file, size_t start, size_t size,
                          enum script_kind kind);

/* Compiles the user's own text, only to find errors. False leaves a SyntaxError pending. */
bool script_check(struct engine *engine, struct script *script);
/* Whether a whole file would compile as a kind of script. It leaves no trace. */
bool script_could_be(struct engine *engine, struct file *file, enum script_kind kind);
/* Checks and compiles a script, for JS_EvalFunction. CommonJS gives a function. So does a handler,
 * and that one makes it from the scopes in `this`. */
JSValue script_compile(struct engine *engine, struct script *script);
/* Stores a prefix for the probes of a text, and defines them under it. */
void scripts_ready_probes(struct engine *engine, const char *text, size_t size, struct buf *prefix);
/* Whether imports are being compiled only to find errors, and must load nothing. */
bool scripts_checking(const struct engine *engine);

/* Its part of its file's JavaScript, to which offsets are relative. */
const char *script_text(const struct script *script);
/* Whether any script has a word in its text. */
bool scripts_mention(const struct engine *engine, const char *word);
/* Where a name is imported, if only one module does so. */
struct place scripts_find_import(const struct engine *engine, const char *name);

/* The place for a position in a backtrace. Its script is NULL for any code but the user's. */
struct place scripts_place(const struct engine *engine, const char *name, size_t name_bytes,
                           uint32_t line, uint32_t column);
static inline bool place_is_in_package(struct place place)
{
    return place.script && place.script->package;
}

struct place place_of_site(const struct engine *engine, uint32_t site);
const struct site *site_in_outline(const struct engine *engine, uint32_t site);
/* The innermost function round a place, which may be the script itself. */
const struct function *place_function(struct place place);
/* The smallest named node there, or a null node. */
TSNode place_node(struct place place);
uint32_t place_line(struct place place);
/* Adds a part of a script's text, on one line and cut short. */
void script_quote(const struct script *script, struct span span, struct buf *out);
/* The gist of a function or an expression, as a text of the trace. */
uint32_t script_gist(struct engine *engine, const struct script *script, struct span span);
