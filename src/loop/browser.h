/* The browser's processing model: tasks by priority, checkpoints, rendering and idle periods. */
#pragma once

#include "loop/loop.h"

/* The lowest value runs first. */
enum priority {
    PRIORITY_USER_BLOCKING = 0,
    PRIORITY_USER_VISIBLE = 1,
    PRIORITY_BACKGROUND = 2,
};

struct browser_task {
    struct task task;
    enum priority priority;
    bool resumes; /* continues a task that yielded, ahead of the others of its priority */

    bool is_timer;
    int32_t delay_ms;
    int nesting;          /* how many timers in a row led to this one */
    nanos due;            /* as if the page were visible */
    enum rule delayed_by; /* why it was not queued at once, or RULE_NONE */

    bool timed_out;    /* an idle callback that ran because its timeout passed */
    uint64_t at_step;  /* a live input arrives after this many steps */
    nanos released_at; /* for a press of the mouse button, which by a race may wait until then */
    struct browser_task *follower; /* an input that is due so long after this one has arrived */
    nanos follower_delay;
};

/* The page, as the rendering steps need it. */
struct page_hooks {
    /* Does one step of rendering. The page calls its listeners through browser_call. */
    void (*render_step)(void *page, enum phase step);
    /* Optional: a task is about to run. */
    void (*before_task)(void *page);
};

struct browser_loop {
    struct loop loop;
    const struct page_hooks *hooks;
    void *page;

    struct browser_task *current; /* the task whose code is running, its microtasks included */
    int nesting;                  /* of that task, as it began */
    enum rule next_call_rule;
    enum rule last_call_rule;
    struct queue overdue; /* delayed tasks that fell due during this task */
    bool task_shown;      /* the current carrier has made a callback */
    struct queue live_inputs;
    bool handling_input; /* a frame that it asks for goes ahead of other tasks */
    bool hidden;
    bool is_closing;
    nanos hidden_since;

    struct browser_task frame; /* the rendering task */
    nanos frame_period;
    nanos frame_origin; /* opportunities are whole periods from here */
    nanos last_frame;   /* NEVER before the first */
    nanos frame_time;   /* the timestamp for this frame's callbacks */
    bool frame_wanted;
    bool frame_observed;   /* the program will notice the frame, so its timing is a race */
    enum rule frame_haste; /* why the frame goes ahead of other tasks, or RULE_NONE */

    nanos idle_deadline;
    bool idle_declined; /* the idle callbacks wait for the next frame */
};

void browser_init(struct browser_loop *browser, const struct page_hooks *hooks, void *page,
                  const struct loop *given, double frames_per_second);
/* Runs until no task, frame or idle callback is left. */
void browser_run(struct browser_loop *browser, uint32_t frame_label);
/* Makes the current task the last, as a worker's close() does. */
void browser_close(struct browser_loop *browser);

/* Queues a task at its priority, after a delay that may be 0. With NEVER, it waits to be posted
 * again. */
void browser_post(struct browser_loop *browser, struct browser_task *task, nanos delay);
/* Moves a task that was posted to another priority. It keeps its age. */
void browser_set_priority(struct browser_loop *browser, struct browser_task *task,
                          enum priority priority);
void browser_set_timer(struct browser_loop *browser, struct browser_task *timer);
/* A user's input, at a time or else after its `at_step` steps. */
void browser_input_at(struct browser_loop *browser, struct browser_task *input, nanos time);
void browser_set_hidden(struct browser_loop *browser, bool hidden);

/* Begins a call into the program on behalf of the current task. End it with loop_leave. */
void browser_call(struct browser_loop *browser, uint32_t label, enum rule why);
/* Runs the microtasks, if the stack is empty. */
void browser_checkpoint(struct browser_loop *browser);
/* Whether a task is ready that the parser could give way to. */
bool browser_has_ready_task(const struct browser_loop *browser);

/* Asks for the rendering steps at the next opportunity. `observed`: they will call the program. */
void browser_want_frame(struct browser_loop *browser, bool observed);
/* When the next task can run, if that is before the frame after this one; otherwise NEVER. */
nanos browser_rival_of_next_frame(const struct browser_loop *browser);
void browser_request_frame(struct browser_loop *browser, struct browser_task *callback);

/* `timeout` may be NEVER. */
void browser_request_idle(struct browser_loop *browser, struct browser_task *callback,
                          nanos timeout);
