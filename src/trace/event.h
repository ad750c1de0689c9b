/*
 * The vocabulary of a trace. Events hold ids and numbers, never pointers or sentences. The names in
 * these lists are part of the JSON format (docs/trace-format.md).
 *
 * `setTimeout(f, 10)` gives a PLACE in the lane WAIT_TIMER, and in Node another in TIMERS once it
 * is due. Then come a BEGIN, a STATEMENT for each statement of f, and an END.
 */
#pragma once

#include "trace/profile.h"

/* Virtual time since the program started. */
typedef int64_t nanos;
#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define NEVER INT64_MAX

/* clang-format off */

/* The second column is true for a step: an event at which the screen can rest. */
#define EVENT_KINDS(X) \
    X(START, true)     /* nothing has run; a worker's has its name, and is as a RECEIVE */ \
    X(BEGIN, true)     /* entry leaves its lane and runs; value: jobs so far in this drain */ \
    X(STATEMENT, true) /* frame is about to run; value: statements folded before it */ \
    X(END, true)       /* the callback has returned; value: as for STATEMENT */ \
    X(LOOP, true)      /* the loop itself acts, by rule; value: how long it waits */ \
    X(FINISH, true)    /* value: the status; text: details; number: a hash of the order */ \
    X(PLACE, false)    /* entry moves to lane; number and value: its order there */ \
    X(REMOVE, false)   /* entry leaves its lane without running */ \
    X(OUTPUT, false)   /* text was written to the stream in number */ \
    X(CHOICE, false)   /* a race; number: 1 for the unusual branch; value: its key */ \
    X(NOTE, false)     /* something that users should be told, by rule */ \
    X(DIRTY, false)    /* the page has changed since it was painted */ \
    X(RESTYLE, false)  /* the API in text has forced style to be worked out */ \
    X(REFLOW, false)   /* the same, with layout */ \
    X(PAINT, false)    /* text: the page as painted; number: with its controls */ \
    X(PROMISE, false)  /* promise number is in the state value; text: origin or result */ \
    X(REACTION, false) /* entry waits on promise number */ \
    X(VARIABLE, false) /* slot number now reads text; container: its members; value: its path */ \
    X(CALL, false)     /* news of the call or promise whose container is number */ \
    X(SPAWN, false)    /* the worker number is started, with the file that text names */ \
    X(TERMINATE, false) /* the worker number is told to stop */ \
    X(SEND, false)     /* a message that reads text; value: the thread that it is for, or -1 */ \
    X(RECEIVE, false)  /* entry is a message from the thread number, sent at its step value */ \
    X(SWITCH, false)   /* the run's next event is of the thread number */ \
    X(BOUNDS, false)   /* number: the bounds that the run relied on; value: work; entry: waits */

/* Lanes as the screen groups them. All but the last are queues of work that is ready. */
enum group { GROUP_TICKS, GROUP_MICROTASKS, GROUP_MACROTASKS, GROUP_WAITING, GROUP_COUNT };

/*
 * Where a callback is before it runs, its group, and the rule by which it will run, if the lane
 * tells that. A group lists its lanes in this order.
 */
#define LANES(X) \
    X(NONE, WAITING, NONE) X(TICK, TICKS, TICK) X(MICROTASK, MICROTASKS, MICROTASK) \
    X(TIMERS, MACROTASKS, TIMER) X(PENDING, MACROTASKS, PENDING) X(POLL, MACROTASKS, POLL) \
    X(CHECK, MACROTASKS, IMMEDIATE) X(CLOSE, MACROTASKS, CLOSE) X(INPUT, MACROTASKS, INPUT) \
    X(RENDER, MACROTASKS, FRAME) X(USER_BLOCKING, MACROTASKS, PRIORITY) \
    X(RESUME, MACROTASKS, RESUME) X(TASK, MACROTASKS, TASK) X(BACKGROUND, MACROTASKS, PRIORITY) \
    X(IDLE, MACROTASKS, IDLE) X(WAIT_TIMER, WAITING, NONE) X(WAIT_POOL, WAITING, POLL) \
    X(WAIT_WORKER, WAITING, POLL) X(WAIT_IO, WAITING, NONE) X(WAIT_THIS_FRAME, WAITING, FRAME) \
    X(WAIT_FRAME, WAITING, FRAME) X(WAIT_IDLE, WAITING, IDLE) X(WAIT_PROMISE, WAITING, MICROTASK) \
    X(WAIT_EVENT, WAITING, NONE) X(WAIT_GENERATOR, WAITING, NONE)

enum phase_kind { OTHER_PHASE, LIBUV_PHASE, RENDER_PHASE };

#define PHASES(X) \
    X(SCRIPT, OTHER) X(TIMERS, LIBUV) X(PENDING, LIBUV) X(PREPARE, LIBUV) X(POLL, LIBUV) \
    X(CHECK, LIBUV) X(CLOSE, LIBUV) X(EXIT, OTHER) X(TASK, OTHER) X(SLEEP, OTHER) X(IDLE, OTHER) \
    X(RESIZE, RENDER) X(SCROLL, RENDER) X(MEDIA, RENDER) X(ANIMATE, RENDER) X(FRAMES, RENDER) \
    X(LAYOUT, RENDER) X(INTERSECT, RENDER) X(PAINT, RENDER)

/* Tasks, ticks among them, are the loop's. A hidden job runs no code of the program's. */
enum work_runner { RUN_AS_TASK, RUN_AS_JOB, RUN_AS_HIDDEN_JOB };

#define WORK_KINDS(X) \
    X(SCRIPT, TASK) X(TICK, TASK) X(REACTION, JOB) X(AWAIT, JOB) X(AWAIT_THROW, JOB) \
    X(THENABLE, JOB) X(MICROTASK, JOB) X(ADOPT, HIDDEN_JOB) X(FOLLOW, HIDDEN_JOB) \
    X(PASS, HIDDEN_JOB) X(FINALLY, HIDDEN_JOB) X(COMBINE, HIDDEN_JOB) X(ENGINE, HIDDEN_JOB) \
    X(TIMER, TASK) X(IMMEDIATE, TASK) X(IO, TASK) X(CLOSE, TASK) X(HANDLE, TASK) X(EVENT, TASK) \
    X(INPUT, TASK) X(TASK, TASK) X(FRAME, TASK) X(RENDER, TASK) X(IDLE, TASK) \
    X(CONNECTION, TASK) X(REQUEST, TASK) X(TYPING, TASK)

enum rule_kind {
    REASON_RULE,     /* why a callback runs */
    LOOP_RULE,       /* what the loop does between callbacks */
    STEP_RULE,       /* a step that is no plain statement */
    SUBSTEP_RULE,    /* a step inside a statement, and so no further visit to its line */
    END_RULE,        /* how the program ends by itself */
    STOP_RULE,       /* why loopscope cuts a run short */
    LIFTABLE_RULE,   /* the same, at a limit that Enter can raise */
    RACE_RULE,       /* a point at which real runtimes go either way */
    NOTE_RULE,       /* something that the user is told of what the program did */
    ASIDE_RULE,      /* a note about loopscope or the page */
    REMARK_RULE,     /* a note that only explains what the page does, and so warns of nothing */
    LATENCY_RULE,    /* a note whose text is a URL or a host's name, which has a latency */
    FINDING_RULE,    /* something that has gone wrong. As a note, its value is its cause's step */
    ADVICE_RULE,     /* a note on the stop that is about to come */
    REPLY_RULE,      /* a note on how a request ended; number: its name, value: how long it took */
    LATE_RULE,       /* a note on a wait that is made late; number: its occurrence, value: by */
    ONCE_RULE,       /* a note that is told only once */
    DIFFERENCE_RULE, /* the same, for a known difference from the real host */
};

/* Why something happens, and its kind. src/explain/rules.c has the words for each. */
#define RULES(X) \
    X(NONE, REASON) X(SCRIPT, REASON) X(MODULE, REASON) X(SCRIPT_TAG, REASON) X(TICK, REASON) \
    X(TICK_AFTER_MICROTASKS, REASON) X(MICROTASK, REASON) X(MICROTASK_BEFORE_TICK, REASON) \
    X(MICROTASK_IN_TASK, REASON) X(TIMER, REASON) X(TIMER_SAME_LIST, REASON) X(BATCH, REASON) \
    X(AFTER_THROW, REASON) X(IMMEDIATE, REASON) X(POLL, REASON) X(PENDING, REASON) \
    X(CLOSE, REASON) X(REJECTION, REASON) X(BEFORE_EXIT, REASON) X(EXIT, REASON) X(TASK, REASON) \
    X(INPUT, REASON) X(DELAYED, REASON) X(CLAMPED, REASON) X(THROTTLED, REASON) \
    X(IDLE_TIMEOUT, REASON) X(PRIORITY, REASON) X(RESUME, REASON) X(NEXT_LISTENER, REASON) \
    X(SLOW_AWAIT, REASON) X(RENDER_EVENT, REASON) X(FRAME, REASON) X(PAINT, REASON) \
    X(IDLE, REASON) X(ELEMENT_REACTION, REASON) X(ANIMATION_EVENT, REASON) X(NEXT_EVENT, REASON) \
    X(MESSAGE, REASON) X(WORKER_ENDED, REASON) \
    X(PHASE, LOOP) X(ARRIVAL, LOOP) X(POLL_WAITS_TIMER, LOOP) X(POLL_WAITS_IO, LOOP) \
    X(POLL_HAS_IO, LOOP) X(POLL_IMMEDIATES, LOOP) X(POLL_CLOSING, LOOP) X(POLL_TIMER_DUE, LOOP) \
    X(POLL_NOTHING_LEFT, LOOP) X(SLEEP, LOOP) X(RENDER, LOOP) X(RENDER_OVERDUE, LOOP) \
    X(RENDER_AFTER_INPUT, LOOP) X(POLL_WAITS_STALE, LOOP) X(POLL_STALE, LOOP) X(POLL_DONE, LOOP) \
    X(POLL_PUTS_OFF, LOOP) X(WAITS_MESSAGE, LOOP) \
    X(BUSY_LOOP, STEP) X(PLAIN_RETURN, STEP) X(RESUMES, STEP) X(RETURNS, SUBSTEP) \
    X(AWAITS, SUBSTEP) X(CHAINED, SUBSTEP) X(DEBUGGER, STEP) X(TAKES, STEP) \
    X(FORCED_STYLE, SUBSTEP) X(FORCED_LAYOUT, SUBSTEP) \
    X(DONE, END) X(DONE_UNREF, END) X(PAGE_DONE, END) X(AWAITS_INPUT, END) X(EXIT_CALLED, END) \
    X(UNCAUGHT, END) X(UNHANDLED, END) X(UNSETTLED_AWAIT, END) X(SYNTAX_ERROR, END) \
    X(AWAITS_REQUEST, END) X(AWAITS_TYPING, END) X(TERMINATED, END) X(CLOSED_ITSELF, END) \
    X(KEPT_ALIVE, STOP) X(ENDLESS_LOOP, STOP) X(STARVED, LIFTABLE) X(REPEATS, LIFTABLE) \
    X(STEP_LIMIT, LIFTABLE) X(TIME_LIMIT, LIFTABLE) X(MEMORY_LIMIT, STOP) X(OUTPUT_LIMIT, STOP) \
    X(NESTING_LIMIT, STOP) X(CLOCK_LIMIT, STOP) X(WORK_LIMIT, STOP) X(INTERRUPTED, STOP) \
    X(NOT_MODELLED, STOP) X(CRASHED, STOP) X(INPUT_LIMIT, STOP) X(WORKER_LIMIT, STOP) \
    X(WORKER_STAYS, STOP) X(DEADLOCK, STOP) X(DATA_RACE, STOP) \
    X(CLOCK_TICK, RACE) X(NO_CLOCK_TICK, RACE) X(SLOW_START, RACE) X(SPLIT_TIMERS, RACE) \
    X(CLOSE_TIMERS, RACE) X(EARLY_IO, RACE) X(LATE_IO, RACE) X(IO_ORDER, RACE) \
    X(EARLY_FRAME, RACE) X(LATE_FRAME, RACE) X(EARLY_IDLE, RACE) X(BUSY_PARSER, RACE) \
    X(TIMER_DUE, RACE) X(LATE_TIMER, RACE) X(SLOW_PRINT, RACE) X(FAST_CPU, RACE) X(SLOW_CPU, RACE) \
    X(INSTANT_PRESS, RACE) X(QUICK_WORKER, RACE) X(FIRST_VISIT, RACE) X(QUICK_FILE, RACE) \
    X(EARLY_END, RACE) X(LATE_END, RACE) X(EARLY_LOAD, RACE) X(QUICK_THREAD, RACE) \
    X(SLOW_THREAD, RACE) X(LATE_MESSAGE, RACE) X(BUSY_RIVAL, RACE) \
    X(THROWN, NOTE) X(NODE_ONLY, NOTE) X(NO_SUCH_ELEMENT, NOTE) X(HANDLER_THREW, NOTE) \
    X(CONFINED, NOTE) X(MESSAGE_LIMIT, NOTE) X(UNHEARD, NOTE) \
    X(QUEUED_REQUEST, NOTE) X(NO_ROOT, NOTE) X(TYPING_LOST, NOTE) \
    X(DROPPED_PROMISE, FINDING) X(IGNORED_PROMISE, FINDING) X(USED_TOO_EARLY, FINDING) \
    X(LATE_LISTENER, FINDING) X(HIDDEN_ELEMENT, FINDING) X(ELEMENT_WENT_AWAY, FINDING) \
    X(SECOND_CLICK, FINDING) X(LOST_INPUT, FINDING) X(UNREAD_STREAM, FINDING) \
    X(LATE_PREVENT_DEFAULT, FINDING) X(LATE_HEADERS, FINDING) X(LOST_WORK, FINDING) \
    X(LOST_WRITE, FINDING) X(MISSED_CATCH, FINDING) X(BLOCKED, FINDING) \
    X(BLOCKED_BY_JOBS, FINDING) X(BLOCKED_BY_MANY, FINDING) X(STALE_READ, FINDING) \
    X(OVERWRITE, FINDING) X(LOST_UPDATE, FINDING) X(NEVER_FINISHED, FINDING) \
    X(NEVER_EXITS, FINDING) X(PENDING_PREVENT_DEFAULT, FINDING) \
    X(SIMULATED_REPLY, LATENCY) X(SIMULATED_LOOKUP, LATENCY) \
    X(NO_PROBES, ASIDE) X(POOL_SIZE, ASIDE) \
    X(NO_VALUES, ASIDE) X(VALUES_END, ASIDE) X(UNREADABLE_VALUES, ASIDE) X(SUPPOSED_TIME, ASIDE) \
    X(IDLE_TAKES, ASIDE) X(TRANSITION, REMARK) X(FIRST_STYLE, REMARK) X(STEPPED_OVER, ASIDE) \
    X(PRINT_WAITS, REMARK) \
    X(IN_PACKAGE, ADVICE) X(REMOTE_SCRIPT, ADVICE) X(UNMAPPED_PACKAGE, ADVICE) \
    X(NO_PROCESSES, ADVICE) X(NO_TEST_RUNNER, ADVICE) \
    X(REPLY, REPLY) X(REFUSED, REPLY) X(CUT_OFF, REPLY) X(UNANSWERED, REPLY) \
    X(NO_REQUEST, ONCE) X(INTERVALS_LEFT, ONCE) \
    X(DELAYED_TIMER, LATE) X(DELAYED_IO, LATE) X(KEPT_BEHIND, LATE) \
    X(RANDOM, ONCE) X(SIMULATED_LAYOUT, DIFFERENCE) X(EVAL, DIFFERENCE) X(WITH, DIFFERENCE) \
    X(TRANSITION_ORDER, DIFFERENCE) X(EMPTY_INPUT, DIFFERENCE) X(COMPRESSED_BYTES, DIFFERENCE) \
    X(WEAK_REF, DIFFERENCE) X(EMPTY_ENVIRONMENT, DIFFERENCE) X(MEMORY_FILES, DIFFERENCE) \
    X(FIXED_STATS, DIFFERENCE) X(SOCKET_ORDER, DIFFERENCE) X(ALERT, DIFFERENCE) \
    X(FEW_ROUNDS, DIFFERENCE) X(FIXED_USAGE, DIFFERENCE)

#define AS_EVENT(name, column) EVENT_##name,
#define AS_LANE(name, ...) LANE_##name,
#define AS_PHASE(name, column) PHASE_##name,
#define AS_WORK(name, column) WORK_##name,
#define AS_RULE(name, column) RULE_##name,

enum event_kind { EVENT_KINDS(AS_EVENT) EVENT_COUNT };
enum lane { LANES(AS_LANE) LANE_COUNT };
enum phase { PHASES(AS_PHASE) PHASE_COUNT };
enum work { WORK_KINDS(AS_WORK) WORK_COUNT };
enum rule { RULES(AS_RULE) RULE_COUNT };
/* clang-format on */

/* The other columns of each list, by its first. */
extern const bool event_steps[EVENT_COUNT];
extern const enum group lane_groups[LANE_COUNT];
extern const enum rule lane_rules[LANE_COUNT];
extern const enum phase_kind phase_kinds[PHASE_COUNT];
extern const enum work_runner work_runners[WORK_COUNT];
extern const enum rule_kind rule_kinds[RULE_COUNT];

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
    POOL_WORKERS = 4,
    MOST_WORKERS_AT_ONCE = 16, /* that run JavaScript */
    MOST_WORKERS = 1000,
};

/* In a painted page, a control stands as BEGINS, its target, TEXT or FIELD, its text, ENDS. */
enum control_mark {
    CONTROL_BEGINS = 1,
    CONTROL_TEXT,
    CONTROL_ENDS,
    CONTROL_FIELD /* it can be typed in */
};

enum promise_state {
    PROMISE_PENDING,
    PROMISE_FULFILLED,
    PROMISE_REJECTED
};

/* How a slot came by what it reads. */
enum change {
    CHANGE_SEEN,     /* it had that value when it was first read */
    CHANGE_DECLARED, /* these four are the target of a write at the event's frame */
    CHANGE_SET,
    CHANGE_UPDATED, /* from what it was, as by += */
    CHANGE_FILLED,  /* it is the same object, with other contents, as after push */
    CHANGE_FOUND,   /* it differs from the last snapshot; the frame is 0 if the line is not sure */
    CHANGE_INSIDE,  /* only its text differs, through a change to a member */
};

enum call_news {
    CALL_STARTS,
    CALL_NEEDS,          /* it cannot settle before the container `value` does, or `entry` runs */
    CALL_READS,          /* the slot `value` */
    CALL_READS_CONTENTS, /* of the object in that slot */
    CALL_DROPPED, /* its promise, by the call `value`; rule and text: see findings/dropped.c */
    CALL_SETTLES, /* value: the state, or pending if its promise is not known */
};

/* The construct that a job is a part of, where that can be spelt out with `then`. */
enum rewrite {
    REWRITE_NONE,
    REWRITE_AWAIT,
    REWRITE_ADOPTION, /* a promise that is returned by a callback of `then`, or an async function */
    REWRITE_FINALLY,
};

/* What a label's continuation calls the result of its await. */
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
        uint32_t thread; /* for a FINISH: the worker that has stopped the run, or 0 */
        uint32_t parent; /* for such a PROMISE: the number of the one that `then` was called on */
    };
    union {
        uint32_t label; /* for BEGIN, LOOP and PLACE */
        uint32_t text;
        uint32_t held_ms; /* for a RECEIVE: how long the message has waited for its port to open */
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
    uint32_t target;       /* text: the element that it listens on, as a click finds it */
    uint32_t internal;     /* 1 for the host's own work, or a package's */
    uint32_t package;      /* text: the name of that package */
    uint32_t given;        /* text: the values that it will be called with */
    uint32_t scope;        /* container: the innermost variables that it will see */
    uint32_t watched;      /* slot: the one of them that most tells it from its like */
    uint32_t chain;        /* of `then`s that it is in, from 1; only followed promises have one */
    uint32_t rewrite;      /* enum rewrite */
    uint32_t operand;      /* text: the expression that is awaited or adopted, as written */
    uint32_t continuation; /* text: the first code to run after that await */
    uint32_t handler;      /* label: the callback whose result a hidden job deals with */
};

/* One call. Stacks share the frames that they have in common. */
struct frame {
    uint32_t parent;
    uint32_t name;   /* text */
    uint32_t code;   /* text: the gist of a function that has no name */
    uint32_t source; /* 0 for a built-in function */
    uint32_t line;
    uint32_t scope; /* container: the innermost variables that it sees */
    uint32_t depth; /* from 1. Only the reader of a trace fills it in */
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
    uint16_t kind;   /* enum record_kind */
    uint16_t thread; /* whose trace it belongs to. Ids are its own, but for sources and entries */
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
    return event_steps[kind];
}

static inline bool lane_is_queue(enum lane lane)
{
    return lane_groups[lane] != GROUP_WAITING;
}

static inline bool work_is_await(enum work work)
{
    return work == WORK_AWAIT || work == WORK_AWAIT_THROW;
}

/* A label of such work has the name of a request from outside, such as "GET /health". */
static inline bool work_names_request(enum work work)
{
    return work == WORK_CONNECTION || work == WORK_REQUEST;
}

static inline bool work_is_job(enum work work)
{
    return work_runners[work] != RUN_AS_TASK;
}

static inline bool phase_is_rendering(enum phase phase)
{
    return phase_kinds[phase] == RENDER_PHASE;
}

/* A race that goes the other way by --cpu, and not by --race. */
static inline bool rule_is_cpu_race(enum rule rule)
{
    return rule == RULE_FAST_CPU || rule == RULE_SLOW_CPU;
}

/* A note on a wait that is late by itself, as one --late would make it. */
static inline bool rule_is_delay(enum rule rule)
{
    return rule == RULE_DELAYED_TIMER || rule == RULE_DELAYED_IO;
}

static inline bool rule_is_told_once(enum rule rule)
{
    return rule_kinds[rule] == ONCE_RULE || rule_kinds[rule] == DIFFERENCE_RULE;
}

/* Whether a run that ends so was cut short by loopscope, not by the program. */
static inline bool rule_stops_run(enum rule rule)
{
    return rule_kinds[rule] == STOP_RULE || rule_kinds[rule] == LIFTABLE_RULE;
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
