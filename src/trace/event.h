/*
 * The vocabulary of a trace. Events hold ids and numbers, never pointers or sentences.
 * The names in these lists are part of the JSON format (docs/trace-format.md).
 */
#pragma once

#include "trace/profile.h"

/* Virtual time since the program started. */
typedef int64_t nanos;
#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define NEVER INT64_MAX

/* The kinds up to FINISH are steps: moments at which the screen can rest. */
#define EVENT_KINDS(X)                                                                             \
    X(START)     /* nothing has run */                                                             \
    X(BEGIN)     /* entry leaves its lane and runs; value: jobs so far in this drain */            \
    X(STATEMENT) /* frame is about to run; value: statements folded before it */                   \
    X(END)       /* the callback has returned; value: as for STATEMENT */                          \
    X(LOOP)      /* the loop itself acts, by rule; value: how long it waits */                     \
    X(FINISH)    /* value: the status; text: details; number: a hash of the order */               \
    X(PLACE)     /* entry moves to lane; number and value: its order there */                      \
    X(REMOVE)    /* entry leaves its lane without running */                                       \
    X(OUTPUT)    /* text was written to the stream in number */                                    \
    X(CHOICE)    /* a race; number: 1 for the unusual branch; value: its key */                    \
    X(NOTE)      /* something that users should be told, by rule */                                \
    X(DIRTY)     /* the page has changed since it was painted */                                   \
    X(RESTYLE)   /* the API in text has forced style to be worked out */                           \
    X(REFLOW)    /* the same, with layout */                                                       \
    X(PAINT)     /* text: the page as painted; number: with its controls */                        \
    X(PROMISE)   /* promise number is in the state value; text: origin or result */                \
    X(REACTION)  /* entry waits on promise number */                                               \
    X(VARIABLE) /* slot number reads text, or has gone; container: its members; value: its path */ \
    X(CALL)     /* news of the call or promise whose container is number */                        \
    X(BOUNDS)   /* number: those of trace/bounds.h that the run relied on; value: its work */

/* clang-format off */

/* Where a callback is before it runs. The lanes up to IDLE are queues; in the rest it waits. */
#define LANES(X) \
    X(NONE) X(TICK) X(MICROTASK) X(TIMERS) X(PENDING) X(POLL) X(CHECK) X(CLOSE) X(INPUT) \
    X(RENDER) X(USER_BLOCKING) X(RESUME) X(TASK) X(BACKGROUND) X(IDLE) X(WAIT_TIMER) \
    X(WAIT_POOL) X(WAIT_WORKER) X(WAIT_IO) X(WAIT_THIS_FRAME) X(WAIT_FRAME) X(WAIT_IDLE) \
    X(WAIT_PROMISE) X(WAIT_EVENT) X(WAIT_GENERATOR)

#define PHASES(X) \
    X(SCRIPT) X(TIMERS) X(PENDING) X(PREPARE) X(POLL) X(CHECK) X(CLOSE) X(EXIT) X(TASK) X(SLEEP) \
    X(IDLE) X(RESIZE) X(SCROLL) X(MEDIA) X(ANIMATE) X(FRAMES) X(LAYOUT) X(INTERSECT) X(PAINT)

/* What a callback is. The kinds from ADOPT to ENGINE run none of the program's own code. */
#define WORK_KINDS(X) \
    X(SCRIPT) X(TICK) X(REACTION) X(AWAIT) X(AWAIT_THROW) X(THENABLE) X(MICROTASK) X(ADOPT) \
    X(FOLLOW) X(PASS) X(FINALLY) X(COMBINE) X(ENGINE) X(TIMER) X(IMMEDIATE) X(IO) X(CLOSE) \
    X(HANDLE) X(EVENT) X(INPUT) X(TASK) X(FRAME) X(RENDER) X(IDLE)

/* Why something happens. src/explain/rules.c has the words for each. */
#define RULES(X) \
    X(NONE) \
    /* why a callback runs */ \
    X(SCRIPT) X(MODULE) X(SCRIPT_TAG) X(TICK) X(TICK_AFTER_MICROTASKS) X(MICROTASK) \
    X(MICROTASK_BEFORE_TICK) X(MICROTASK_IN_TASK) X(TIMER) X(TIMER_SAME_LIST) X(BATCH) \
    X(AFTER_THROW) X(IMMEDIATE) X(POLL) X(PENDING) X(CLOSE) X(REJECTION) X(BEFORE_EXIT) X(EXIT) \
    X(TASK) X(INPUT) X(DELAYED) X(CLAMPED) X(THROTTLED) X(IDLE_TIMEOUT) X(PRIORITY) X(RESUME) \
    X(NEXT_LISTENER) X(SLOW_AWAIT) X(RENDER_EVENT) X(FRAME) X(PAINT) X(IDLE) \
    X(ELEMENT_REACTION) X(ANIMATION_EVENT) \
    /* what the loop does */ \
    X(PHASE) X(ARRIVAL) X(POLL_WAITS_TIMER) X(POLL_WAITS_IO) X(POLL_HAS_IO) X(POLL_IMMEDIATES) \
    X(POLL_CLOSING) X(POLL_TIMER_DUE) X(POLL_NOTHING_LEFT) X(SLEEP) X(RENDER) X(RENDER_OVERDUE) \
    X(RENDER_AFTER_INPUT) X(POLL_WAITS_STALE) X(POLL_STALE) X(POLL_DONE) X(POLL_PUTS_OFF) \
    /* steps that are no plain statement */ \
    X(BUSY_LOOP) X(PLAIN_RETURN) X(RESUMES) X(RETURNS) X(AWAITS) X(CHAINED) X(DEBUGGER) \
    X(TAKES) X(FORCED_STYLE) X(FORCED_LAYOUT) \
    /* how a run ends */ \
    X(DONE) X(DONE_UNREF) X(PAGE_DONE) X(AWAITS_INPUT) X(EXIT_CALLED) X(UNCAUGHT) X(UNHANDLED) \
    X(UNSETTLED_AWAIT) X(SYNTAX_ERROR) X(KEPT_ALIVE) X(ENDLESS_LOOP) X(STARVED) X(REPEATS) \
    X(STEP_LIMIT) X(TIME_LIMIT) X(MEMORY_LIMIT) X(OUTPUT_LIMIT) X(NESTING_LIMIT) \
    X(CLOCK_LIMIT) X(WORK_LIMIT) X(INTERRUPTED) X(NOT_MODELLED) X(CRASHED) \
    /* races */ \
    X(CLOCK_TICK) X(NO_CLOCK_TICK) X(SLOW_START) X(SPLIT_TIMERS) X(CLOSE_TIMERS) X(EARLY_IO) \
    X(LATE_IO) X(IO_ORDER) X(EARLY_FRAME) X(LATE_FRAME) X(EARLY_IDLE) X(BUSY_PARSER) \
    X(TIMER_DUE) X(LATE_TIMER) X(SLOW_PRINT) X(FAST_CPU) X(SLOW_CPU) X(INSTANT_PRESS) \
    X(QUICK_WORKER) \
    X(FIRST_VISIT) X(QUICK_FILE) X(EARLY_END) X(LATE_END) X(EARLY_LOAD) \
    /* notes */ \
    X(THROWN) X(NO_PROBES) X(NODE_ONLY) X(SIMULATED_REPLY) X(SIMULATED_LOOKUP) \
    X(POOL_SIZE) X(NO_SUCH_ELEMENT) X(HIDDEN_ELEMENT) X(ELEMENT_WENT_AWAY) X(CONFINED) X(MESSAGE_LIMIT) \
    X(UNHEARD) X(QUEUED_REQUEST) X(NO_VALUES) X(VALUES_END) \
    X(UNREADABLE_VALUES) X(SUPPOSED_TIME) X(IDLE_TAKES) X(TRANSITION) X(FIRST_STYLE) \
    X(STEPPED_OVER) X(NO_ROOT) X(IN_PACKAGE) \
    /* notes that are told once; from the second on, they are known differences */ \
    X(RANDOM) X(SIMULATED_LAYOUT) X(EVAL) X(WITH) \
    X(TRANSITION_ORDER) X(EMPTY_INPUT) X(COMPRESSED_BYTES) \
    X(WEAK_REF) X(EMPTY_ENVIRONMENT) X(MEMORY_FILES) X(FIXED_STATS) \
    X(SOCKET_ORDER) X(ALERT) X(FEW_ROUNDS)

#define AS_EVENT(name) EVENT_##name,
#define AS_LANE(name) LANE_##name,
#define AS_PHASE(name) PHASE_##name,
#define AS_WORK(name) WORK_##name,
#define AS_RULE(name) RULE_##name,

enum event_kind { EVENT_KINDS(AS_EVENT) EVENT_COUNT };
enum lane { LANES(AS_LANE) LANE_COUNT };
enum phase { PHASES(AS_PHASE) PHASE_COUNT };
enum work { WORK_KINDS(AS_WORK) WORK_COUNT };
enum rule { RULES(AS_RULE) RULE_COUNT };
/* clang-format on */

enum stream {
    STREAM_OUT = 1,
    STREAM_ERROR = 2
};

/* Following promises costs time at every event, so only the first are followed, for a while. */
enum {
    MOST_PROMISES = 200,
    PROMISE_STEPS = 10000
};

enum {
    POOL_WORKERS = 4
};

/* In a painted page, a control stands as BEGINS, its target, LOOKS, its text, ENDS. */
enum control_mark {
    CONTROL_BEGINS = 1,
    CONTROL_LOOKS,
    CONTROL_ENDS
};

enum promise_state {
    PROMISE_PENDING,
    PROMISE_FULFILLED,
    PROMISE_REJECTED
};

/* How a slot came by what it reads. */
enum change {
    CHANGE_SEEN,     /* it had that when it was first looked at */
    CHANGE_DECLARED, /* these four are the target of a write at the event's frame */
    CHANGE_SET,
    CHANGE_UPDATED, /* from what it was, as by += */
    CHANGE_FILLED,  /* it is the same object, with other contents, as after push */
    CHANGE_FOUND,   /* it differs from the last look; the frame is 0 if the line is not sure */
    CHANGE_INSIDE,  /* only its text differs, through a change to a member */
};

enum call_news {
    CALL_STARTS,
    CALL_NEEDS,          /* it cannot settle before the container `value` does, or `entry` runs */
    CALL_READS,          /* the slot `value` */
    CALL_READS_CONTENTS, /* of the object in that slot */
    CALL_SETTLES,        /* value: the state, or pending if its promise is not known */
};

/* The construct that a job is a part of, where that can be spelt out with `then`. */
enum rewrite {
    REWRITE_NONE,
    REWRITE_AWAIT,
    REWRITE_ADOPTION, /* a promise that is returned by a callback of `then`, or an async function */
    REWRITE_FINALLY,
};

/* What a label's sequel calls the result of its await. */
#define AWAITED_VALUE "awaited"

/* Every id counts from 1; 0 means none. Enums are stored narrow, as a trace has millions. */
struct event {
    uint8_t kind; /* enum event_kind */
    uint8_t rule; /* enum rule */
    union {
        uint8_t lane;   /* enum lane */
        uint8_t change; /* enum change, for VARIABLE */
        uint8_t news;   /* enum call_news, for CALL */
        uint8_t chain;  /* for a PROMISE that `then` has made, as in struct label */
    };
    uint8_t phase; /* enum phase */
    uint32_t turn;
    union {
        uint32_t entry; /* one callback, from when it is registered until it has run */
        uint32_t container;
        uint32_t parent; /* for such a PROMISE: the number of the one that `then` was called on */
    };
    union {
        uint32_t label; /* for BEGIN, LOOP and PLACE */
        uint32_t text;
        uint32_t end;
    };
    uint32_t frame; /* the top of the call stack */
    union {
        uint32_t number;
        uint32_t start; /* with `end`: the bytes of the source that a STATEMENT runs */
    };
    nanos time;
    int64_t value;
};

/* What a callback is called. Entries that look alike share one. */
struct label {
    uint32_t work; /* enum work */
    uint32_t api;  /* text: what scheduled it */
    uint32_t name; /* text */
    uint32_t code; /* text: the gist of its function or await, if it has no name */
    uint32_t hint; /* text: its first console argument, as written */
    uint32_t source;
    uint32_t line;
    uint32_t start; /* the bytes of the source that it will run */
    uint32_t end;
    uint32_t target;   /* text: the element that it listens on, as a click finds it */
    uint32_t internal; /* 1 for the host's own work, or a package's */
    uint32_t package;  /* text: the name of that package */
    uint32_t given;    /* text: the values that it will be called with */
    uint32_t scope;    /* container: the innermost variables that it will see */
    uint32_t watched;  /* slot: the one of them that most tells it from its like */
    uint32_t chain;    /* of `then`s that it is in, from 1; only followed promises have one */
    uint32_t rewrite;  /* enum rewrite */
    uint32_t operand;  /* text: the expression that is awaited or adopted, as written */
    uint32_t sequel;   /* text: the first code to run after that await */
    uint32_t handler;  /* label: the callback whose result a hidden job deals with */
};

/* One call. Stacks share the frames that they have in common. */
struct frame {
    uint32_t parent;
    uint32_t name;   /* text */
    uint32_t code;   /* text: the gist of a function that has no name */
    uint32_t source; /* 0 for a built-in function */
    uint32_t line;
    uint32_t scope; /* container: the innermost variables that it sees */
};

enum container_kind {
    CONTAINER_TOP, /* of a script */
    CONTAINER_CALL,
    CONTAINER_BLOCK,
    CONTAINER_OBJECT,
    CONTAINER_PROMISE, /* that a call waits for; it has no slots */
};

/* What has slots: one run of a scope, or one object. */
struct container {
    uint32_t kind;      /* enum container_kind */
    uint32_t parent;    /* the container of the scope round it */
    uint32_t name;      /* text */
    uint32_t code;      /* text: the gist of a function that has no name, or of a promise */
    uint32_t arguments; /* text */
    uint32_t source;
    uint32_t line;
};

/* A variable, or a member of an object. */
struct slot {
    uint32_t container;
    uint32_t name; /* text */
};

struct position {
    uint32_t source;
    uint32_t line; /* 0 for none */
};

/* A file of the program. Each member is a text. */
struct source_ids {
    uint32_t name;
    uint32_t path;
    uint32_t content;
};

/* On the pipe, each record is this header and then `bytes` bytes. */
enum record_kind {
    RECORD_EVENT,
    RECORD_TEXT,
    RECORD_LABEL,
    RECORD_FRAME,
    RECORD_SOURCE,
    RECORD_CONTAINER,
    RECORD_SLOT
};

struct record_header {
    uint32_t kind; /* enum record_kind */
    uint32_t bytes;
};

/* Names a race in a way that holds from one run to the next. */
struct race_key {
    enum rule rule;
    uint32_t line;
    uint32_t occurrence; /* among the races of this rule and line, from 1 */
};

static inline bool event_is_step(enum event_kind kind)
{
    return kind <= EVENT_FINISH;
}

static inline bool lane_is_queue(enum lane lane)
{
    return lane >= LANE_TICK && lane <= LANE_IDLE;
}

static inline bool work_is_silent(enum work work)
{
    return work >= WORK_ADOPT && work <= WORK_ENGINE;
}

static inline bool work_is_await(enum work work)
{
    return work == WORK_AWAIT || work == WORK_AWAIT_THROW;
}

static inline bool work_is_job(enum work work)
{
    return work >= WORK_REACTION && work <= WORK_ENGINE;
}

static inline bool phase_is_rendering(enum phase phase)
{
    return phase >= PHASE_RESIZE;
}

/* A step inside a statement, and so no further visit to its line. */
static inline bool rule_is_finer_step(enum rule rule)
{
    return rule == RULE_RETURNS || rule == RULE_AWAITS || rule == RULE_CHAINED ||
           rule == RULE_FORCED_STYLE || rule == RULE_FORCED_LAYOUT;
}

/* A note that only explains what the page does, and so warns of nothing. */
static inline bool rule_is_remark(enum rule rule)
{
    return rule == RULE_TRANSITION || rule == RULE_FIRST_STYLE;
}

static inline bool rule_is_race(enum rule rule)
{
    return rule >= RULE_CLOCK_TICK && rule <= RULE_EARLY_LOAD;
}

/* A race that goes the other way by --cpu, and not by --race. */
static inline bool rule_is_cpu_race(enum rule rule)
{
    return rule == RULE_FAST_CPU || rule == RULE_SLOW_CPU;
}

/* A note whose text is a URL or a host's name, which has a latency. */
static inline bool rule_takes_latency(enum rule rule)
{
    return rule == RULE_SIMULATED_REPLY || rule == RULE_SIMULATED_LOOKUP;
}

static inline bool rule_is_told_once(enum rule rule)
{
    return rule >= RULE_RANDOM;
}

static inline bool rule_is_known_difference(enum rule rule)
{
    return rule > RULE_RANDOM;
}

/* Whether a run that ends so was cut short by loopscope, not by the program. */
static inline bool rule_stops_run(enum rule rule)
{
    return rule >= RULE_KEPT_ALIVE && rule <= RULE_CRASHED;
}

/* The same, or refused before it began: either way, there is a message for standard error. */
static inline bool rule_is_refusal(enum rule rule)
{
    return rule_stops_run(rule) || rule == RULE_SYNTAX_ERROR;
}

/* Whether two labels read the same, whatever variables their callbacks will see. */
bool label_alike(const struct label *a, const struct label *b);

bool race_key_equal(struct race_key a, struct race_key b);
int64_t race_key_pack(struct race_key key);
struct race_key race_key_of(const struct event *choice);

/* Names as users see them, such as "wait-timer". */
const char *event_name(enum event_kind kind);
const char *lane_name(enum lane lane);
const char *phase_name(enum phase phase);
const char *work_name(enum work work);
const char *rule_name(enum rule rule);

/* Each gives its list's COUNT for a name that is not in it. */
enum work work_named(const char *name);
enum rule rule_named(const char *name);
