/* What every host has: an engine, a console, a clock, modules, and the natives that they share. */
#pragma once

#include "engine/engine.h"
#include "host/common/run_setup.h"

/* See shared_store.c. The first two are used only in the main thread's. */
struct shared_store {
    RUN_VEC(struct shared_entry) entries;
    struct map *numbers; /* from a topic and a key to its latest entry, from 1 */
    struct map *seen;    /* from a topic to how many entries this thread has been through */
};

/* The first member of each host's own struct. */
struct host {
    struct vm vm;
    struct engine engine;
    jmp_buf end;
    const struct host_type *type;
    const struct run_setup *setup;
    const struct scenario *scenario;
    uint64_t random_state;
    uint64_t clock_reads; /* in the callback below */
    uint64_t spinning_reads;
    uint64_t reads_callback;
    uint32_t last_spun;  /* see `spun` in struct sites; as of the last read */
    uint64_t same_spins; /* how many reads have followed a round of that one loop, less the first */
    JSClassID array_class;
    JSValue last_match[3]; /* its regular expression, input and index */
    JSValueConst
        built_in_subject;      /* the first argument of the built-in that is being charged for */
    unsigned importers;        /* modules that were made to import one other */
    struct js_weak_map events; /* these three are evidence.c's */
    struct js_weak_map suspicions;
    struct js_weak_map members;
    struct shared_store store;
    struct map *refused_paths; /* those that the user has been told of */
};

struct host_type {
    struct host *(*create)(const struct run_setup *setup);
    /* Ends through engine/vm/report.c, and never returns. */
    void (*run)(struct host *host);
    void (*free_loop)(struct loop *loop);
    /* How long it takes to make a worker, until its script begins, and until it is known to be
     * gone. */
    struct {
        nanos making;
        nanos starting;
        nanos ending;
    } worker_times;
};

static inline struct host *host_of(JSContext *js)
{
    return OWNER_OF(vm_of(js), struct host, vm);
}

/* Runs one thread of a program, to its end. */
enum run_ending host_run(const struct host_type *type, const struct run_setup *setup);

/* For initialising the host's loop, which comes before host_init. */
struct loop host_given_loop(struct host *host, const struct run_setup *setup);
void host_init(struct host *host, const struct run_setup *setup, struct loop *loop,
               const struct host_hooks *hooks);

/* Defines functions both as globals and as natives, so that the library can always reach them. */
void host_define_globals(struct host *host, const JSCFunctionListEntry *functions, int count);
/* Defines a host's own lazy globals, and those that every host has. */
void host_define_lazy_globals(struct host *host, const struct lazy_global *own, size_t count);
/* A file as an ArrayBuffer; or else undefined, and errno says why. */
JSValue host_read_bytes(JSContext *js, const char *path);

/* Of a string or a true array; otherwise 0, since reading it might run the program's code. */
uint32_t host_length_of(const struct host *host, JSValueConst value);

/*
 * The main file as a script of the first kind that it can be. A syntax error ends the run. In a
 * worker it is the worker's file, and such an error is thrown when that runs.
 */
struct script *host_check_main(struct host *host, enum script_kind usual);
/* Records the first step, and sends it at once so that the first screen need not wait. */
void host_start(struct host *host);
/* Prints an error that nobody caught, and returns its summary, which the caller frees. */
char *host_print_uncaught(struct host *host, JSValueConst error, struct place place,
                          const char *heading);

void built_in_costs_install(struct host *host);
void console_install(struct host *host);
void clock_install(struct host *host);
/* The time in milliseconds, as a script reads it. Reading it in a loop makes it pass. */
double clock_read(struct host *host, bool whole_milliseconds);
/* A number of milliseconds that the library has given. */
nanos clock_duration(JSContext *js, JSValueConst milliseconds);
void json_install(struct host *host);
void language_install(struct host *host);
void last_match_install(struct host *host);
/* `match` is what `exec` has just returned to the program. */
void last_match_keep(struct host *host, JSValueConst pattern, JSValueConst input,
                     JSValueConst match);
void math_install(struct host *host);
void sorting_install(struct host *host);
/* Before the host adds any global that is a class. */
void built_ins_match_host(struct host *host);
void value_use_install(struct host *host);
/* The rule that the library has named. */
enum rule host_rule(JSContext *js, JSValueConst name);
void evidence_install(struct host *host);
void natives_install(struct host *host);
void messages_install(struct host *host);
void shared_store_install(struct host *host);
void workers_install(struct host *host);
/* Lets the time pass that a worker takes to start. */
void workers_start_up(struct host *host);
void modules_install(struct host *host);
/* Tells the user, once for each path, that it may not be read. */
void modules_note_refusal(struct engine *engine, const char *path);
/* Runs a module and its imports. The result is a promise, or an exception. */
JSValue modules_run(struct host *host, struct script *script);
