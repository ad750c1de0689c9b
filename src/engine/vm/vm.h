/*
 * The interface of this folder: one QuickJS runtime, and the run in it. state.h has its struct.
 * Each part below is the interface of the file that it names.
 */
#pragma once

#include "engine/vm/scripts.h"

/* Only the fields that are given may be set so far. `stack_bytes` is what the C stack has. */
void vm_init(struct vm *vm, size_t stack_bytes);
/* Runs none of QuickJS's code, so the run may have ended anywhere. */
void vm_free(struct vm *vm);

/* sites.c */
/* A site of any script, as its probe finds it. */
struct probe_site {
    const struct script *script;
    uint32_t offset;
    uint32_t end;
    uint32_t head_end;
    enum rule rule; /* of its step */
    struct position position;
    uint32_t function;
    uint32_t cost;
    uint32_t entries;    /* into the body that it begins, in one callback */
    uint64_t entered_in; /* that callback */
    nanos takes;         /* the time that it stands for, by a "//@ takes" */
    bool told_takes;
    uint32_t shown; /* visits in one callback that are sure of a step */
    uint32_t visits;
    uint64_t visited_in;   /* the callback that `visits` counts for */
    bool has_scope;        /* its probe is given the variables' scope too */
    bool endless;          /* begins a round of a loop that has no way out */
    bool spins;            /* the same, of one that may wait for the clock */
    bool counts_spins;     /* and that loop counts its rounds */
    bool counted;          /* is in a loop with a counter */
    bool changes_built_in; /* an assignment here has changed one */
    enum rule difference;  /* the known one that a run meets here, if any */
    uint32_t operand;      /* texts for rewrites.h, each made on first use */
    uint32_t continuation;
};

/* Gives a script's sites the next numbers. */
void sites_register(struct vm *vm, const struct script *script);

/* The pointer lasts until the next script is registered. */
static inline struct probe_site *site_at(const struct vm *vm, uint32_t site)
{
    return &vm->sites.all.items[site];
}

struct place place_of_site(const struct vm *vm, uint32_t site);
const struct site *site_in_outline(const struct vm *vm, uint32_t site);
/* The first site on a line. */
struct place place_of_position(const struct vm *vm, struct position line);
/* Its syntax, or a null node. */
TSNode site_node(const struct probe_site *site);

/* backtrace.c */
enum call_kind {
    CALL_USER,
    CALL_PACKAGE,
    CALL_BUILT_IN,
    CALL_LIBRARY,
    CALL_EVAL
};

struct call_record {
    enum call_kind kind;
    const char *name; /* points into the backtrace; empty for loopscope's own functions */
    size_t name_bytes;
    struct place place; /* for CALL_USER and CALL_PACKAGE */
    uint32_t scope;     /* left at 0, for the reader to fill in */
};

/* Reads one call and moves `text` past it. False at the end. */
bool backtrace_next(const struct vm *vm, const char **text, struct call_record *call);

/* stack.c */
void stack_init(struct vm *vm);
/*
 * Follows the probe that has just run, in the container `scope`. True when the stack is deeper than
 * before in this callback.
 */
bool stack_track(struct vm *vm, const void *address, uint32_t scope);
/* Forgets the calls that have returned to a probe's function, and gives how many are left. */
size_t stack_unwind_to(struct vm *vm, const void *address);
/* How many calls the probes have shown to be on the stack. */
size_t stack_depth(const struct vm *vm);
/* Whether a probe at an address was in a call made, at any remove, by the function of another. */
bool stack_is_deeper(uintptr_t address, const void *other);
/* The container of the variables that the innermost call of a site's function sees, or 0. */
uint32_t stack_scope_at(const struct vm *vm, uint32_t site);
/* The stack as the probes have shown it, with its top at a site. It costs no backtrace. */
uint32_t stack_tracked_at(struct vm *vm, uint32_t site);
/* Whether code of one kind has called the innermost function of another, built-ins apart. */
bool stack_is_called_by(struct vm *vm, enum call_kind callee, enum call_kind caller);
/* Fills an array with the paths of the ES modules whose top level is on the stack. */
void stack_list_modules(struct vm *vm, JSValueConst paths);

/* The top frame now; 0 when the trace is not detailed. */
uint32_t stack_here(struct vm *vm);
/* The same, whatever it costs. */
uint32_t stack_exact(struct vm *vm);
/* Where the user's code, or a package's, is now. */
struct place stack_place(struct vm *vm);
/* Where it was when a stack was last taken. */
struct place stack_last_place(const struct vm *vm);
/* A stack of one frame. */
uint32_t stack_frame_at(struct vm *vm, struct place place);

/* Whether RegExp.prototype.exec is at the very top of the stack. */
bool stack_is_in_matcher(struct vm *vm);

/* origins.c */
void origins_init(struct vm *vm);
/* The statement that is running. Unknown while this callback has run none of the program's. */
struct place origins_here(const struct vm *vm);
void origins_set(struct vm *vm, JSValueConst value, struct place place);
bool origins_known(struct vm *vm, JSValueConst value);
/* Where a value was last thrown, or else made, or else first asked about. */
struct place origins_of(struct vm *vm, JSValueConst value);

/* report.c */
void report_output(struct vm *vm, enum stream stream, const char *text, size_t bytes);
/* What is true of the whole run, such as a known difference, is told only once. */
void report_note(struct vm *vm, enum rule rule, const char *text);
/* The same, with the text of a site. */
void report_note_at(struct vm *vm, enum rule rule, uint32_t site);

/* The step that is running, or has run last. */
uint64_t report_step(const struct vm *vm);
/* Records a finding, if the run has steps. `cause` is an earlier one. */
void report_finding(struct vm *vm, enum rule rule, const char *text, uint64_t cause);
/* The same, but at the end of the run, and only if it is not dismissed by then. Gives its id. */
uint32_t report_suspect(struct vm *vm, enum rule rule, const char *text, uint64_t cause);
void report_dismiss(struct vm *vm, uint32_t suspicion);

/* Blames the end of the run, should it come now, on a frame. With 0, it is the current one's. */
void report_blame(struct vm *vm, uint32_t frame);
void report_blame_position(struct vm *vm, struct position position);
/* Between callbacks there is no current frame, so this blames the last statement to have run. */
void report_blame_last_statement(struct vm *vm);
/* Frees a text, and gives a copy that lasts as long as the run: the end would skip a `free`. */
const char *report_keep_text(struct vm *vm, char *text);
/*
 * Each ends the run. `text` may be NULL. A stop has STATUS_STOPPED. In a worker, any other ending
 * is only that of the worker, and RULE_NONE leaves no step.
 */
_Noreturn void report_finish(struct vm *vm, enum rule why, int status, const char *text);
_Noreturn void report_stop(struct vm *vm, enum rule why, const char *text);

/* budget.c */
/* Makes a runtime whose memory is counted, and is the run's arena's. */
JSRuntime *budget_new_runtime(struct vm *vm, size_t stack_bytes);
/* Counts memory that is not the runtime's, such as what threads share. It may end the run. */
void budget_admit(struct vm *vm, ptrdiff_t bytes);
/* The runtime's memory is about to be dropped. */
void budget_free(struct vm *vm);
/* From now on a limit may end the run. */
void budget_arm(struct vm *vm);
/* Ends the run if it is past a limit. The engine calls it, and so must C code that computes. */
void budget_check(struct vm *vm);
/* The same, for memory alone. A leak in small callbacks is then stopped with its line. */
void budget_check_memory(struct vm *vm);

/* Counts reads of the program's values. Past a bound, `follows_values` is cleared for good. */
void budget_charge_reads(struct vm *vm, size_t reads);

/* shared_memory.c */
void shared_memory_init(struct vm *vm);
void shared_memory_free(struct vm *vm);
/* A block is on its way to another thread. Its message has a reference, until that is released. */
void shared_memory_publish(struct vm *vm, void *bytes);
void shared_memory_release(struct vm *vm, void *bytes);
/* Whether any has been published. */
bool shared_memory_is_in_use(const struct vm *vm);
/* The thread has been busy, or will be, until a time. Stops the run at a data race. */
void shared_memory_check(struct vm *vm, nanos until);
/* What the thread has written up to now is in order with what others write, as by Atomics. */
void shared_memory_synchronise(struct vm *vm);

/* contexts.c */
void contexts_init(struct vm *vm);
JSValueConst context_now(const struct vm *vm);
/* For the callback that is running. Between callbacks, the second is for the next one. */
void context_set(struct vm *vm, JSValueConst context);
void context_set_next(struct vm *vm, JSValueConst context);

/* functions.c */
void functions_init(struct vm *vm);

/* Where the user wrote a function. The script is NULL for any other. */
struct place place_of_function(struct vm *vm, JSValueConst function);
bool function_is_in_library(struct vm *vm, JSValueConst function);

/* host_names.c */
/* The entries of one owner, with a space before each. Empty for an owner that is not recorded. */
struct host_names {
    const char *start;
    const char *end;
};

void host_names_init(struct vm *vm);

struct host_names host_names_of(struct vm *vm, const char *owner);
/* Where the kind of a name starts, or NULL. It ends at a space or with the line. */
const char *host_names_find(struct host_names line, const char *name, size_t bytes);
/* How many names the owner has of its own. */
size_t host_names_count(struct host_names line);
bool host_names_has(struct vm *vm, const char *owner, const char *name);

/* library.c */
/* How the names of the library's files, and of the probes in them, begin. */
#define LIBRARY_FILE "loopscope:"
#define LIBRARY_PROBES "$library$"

/* A global that loads its module when it is first read. */
struct lazy_global {
    const char *module;
    const char *names; /* exports of that module, with a space between each */
};

void library_init(struct vm *vm);
/* Copies the globals into the scope. No module can be loaded before this. */
void library_keep_globals(struct vm *vm);
/* A module's name is its path below assets/, without the ending. */
bool library_is_loaded(const struct vm *vm, const char *name);
/* Calls one of a module's exports. */
JSValue library_call(struct vm *vm, const char *module, const char *function, int argc,
                     JSValueConst *argv);
/* Defines those that the real host has. */
void library_define_globals(struct vm *vm, const struct lazy_global *globals, size_t count);

/* Whether a file name in a backtrace is one of the library's. */
bool library_owns(const char *file_name);

enum caller_kind {
    CALLER_PROGRAM,
    CALLER_LIBRARY,
    CALLER_BUILT_IN_FOR_LIBRARY,
};

/* Whose code is running, built-in functions apart. It costs no backtrace. */
enum caller_kind library_caller(const struct vm *vm);
