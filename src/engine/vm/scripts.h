/* The scripts of a run, and the way from what QuickJS says of them back to the user's text. */
#pragma once

#include "engine/vm/state.h"
#include "instrument/probes.h"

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
    bool yields;    /* another thread may end its loops, or see what they write */
    uint32_t first_site;
    uint32_t first_scope;
    const TSTree *tree;
    struct outline outline;
    struct probed_text probed;
};

struct place {
    const struct script *script; /* NULL when the place is not known */
    size_t offset;               /* in the script */
};

void scripts_init(struct vm *vm);
void scripts_free(struct vm *vm);
/* The file's id in the trace. The first call for a file records its text. */
uint32_t scripts_source(struct vm *vm, const struct file *file);
struct script *scripts_add(struct vm *vm, struct file *file, size_t start, size_t size,
                           enum script_kind kind);

/* Stores a prefix for the probes of a text, and defines them under it. */
void scripts_ready_probes(struct vm *vm, const char *text, size_t size, struct buf *prefix);

/* Takes the probes out of a function's source. False when it is no part of any script. */
bool scripts_add_original(const struct vm *vm, const char *text, size_t bytes, struct buf *out);

/* Its part of its file's JavaScript, to which offsets are relative. */
const char *script_text(const struct script *script);
/* Whether any script has a word in its text, packages apart. */
bool scripts_mention(const struct vm *vm, const char *word);
/* Where a name is imported, if only one module does so. */
struct place scripts_find_import(const struct vm *vm, const char *name);

/* The place for a position in a backtrace. Its script is NULL for any code but the user's. */
struct place scripts_place(const struct vm *vm, const char *name, size_t name_bytes, uint32_t line,
                           uint32_t column);
static inline bool place_is_in_package(struct place place)
{
    return place.script && place.script->package;
}

/* The innermost function round a place, which may be the script itself. */
const struct function *place_function(struct place place);
/* Adds the name that the user's text gives to the function around a place. It may be empty. */
void place_function_name(struct place place, struct buf *out);
/* The smallest named node there, or a null node. */
TSNode place_node(struct place place);
uint32_t place_line(struct place place);
/* Adds a part of a script's text, on one line and cut short. */
void script_quote(const struct script *script, struct span span, struct buf *out);
/* The gist of a function or an expression, as a text of the trace. */
uint32_t script_gist(struct vm *vm, const struct script *script, struct span span);
