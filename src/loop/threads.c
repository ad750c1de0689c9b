#include "loop/threads.h"

static struct thread *add_thread(struct threads *group, struct thread *parent)
{
    struct thread *thread = mem_alloc(sizeof(*thread));
    *thread = (struct thread){ .group = group,
                               .parent = parent,
                               .id = (uint32_t)group->all.count,
                               .horizon = NEVER,
                               .ends_at = NEVER };
    pthread_cond_init(&thread->resumed, NULL);
    vec_push(&group->all, thread);
    vec_push(&group->live, thread);
    return thread;
}

struct thread *threads_own(struct loop *loop)
{
    if (!loop->thread) {
        struct threads *group = mem_alloc(sizeof(*group));
        pthread_mutex_init(&group->lock, NULL);
        pthread_mutex_lock(&group->lock);
        group->running = loop->thread = add_thread(group, NULL);
        loop->thread->loop = loop;
    }
    return loop->thread;
}

static void join_ended(struct threads *group)
{
    if (group->unjoined)
        pthread_join(group->unjoined->handle, NULL);
    group->unjoined = NULL;
}

void threads_free(struct loop *loop)
{
    struct threads *group = loop->thread->group;
    assert(group->live.count == 1);
    join_ended(group);
    vec_each (struct thread *const, thread, &group->all) {
        pthread_cond_destroy(&(*thread)->resumed);
        free(*thread);
    }
    vec_free(&group->all);
    vec_free(&group->live);
    pthread_mutex_unlock(&group->lock);
    pthread_mutex_destroy(&group->lock);
    free(group);
}

/* The one that has something to do first, apart from `except`. In a tie it is the oldest. */
static struct thread *earliest(const struct threads *group, const struct thread *except)
{
    struct thread *first = NULL;
    vec_each (struct thread *const, thread, &group->live) {
        if (*thread != except && (!first || (*thread)->wakes_at < first->wakes_at))
            first = *thread;
    }
    return first;
}

static void limit_horizon(struct thread *thread, nanos time)
{
    thread->horizon = MIN(thread->horizon, time);
    thread->loop->next_arrival = MIN(thread->loop->next_arrival, time);
}

/* The running thread must then not get too far ahead of it. */
static void wake(struct thread *thread, nanos time)
{
    struct thread *running = thread->group->running;
    thread->wakes_at = MIN(thread->wakes_at, time);
    if (thread != running)
        limit_horizon(running, time + MESSAGE_TIME);
}

static void resume_loop(struct thread *thread)
{
    const struct thread *other = earliest(thread->group, thread);
    thread->loop->other_steps = thread->group->steps - thread->loop->steps;
    thread->horizon = thread->ends_at;
    limit_horizon(thread,
                  other && other->wakes_at != NEVER ? other->wakes_at + MESSAGE_TIME : NEVER);
}

static void wait_for_turn(struct thread *thread)
{
    while (thread->group->running != thread)
        pthread_cond_wait(&thread->resumed, &thread->group->lock);
    join_ended(thread->group);
}

static void hand_over(struct thread *next)
{
    next->group->running = next;
    pthread_cond_signal(&next->resumed);
}

static void switch_to(struct thread *thread, struct thread *next)
{
    thread->group->steps = loop_all_steps(thread->loop);
    hand_over(next);
    wait_for_turn(thread);
    resume_loop(thread);
}

static void *run_thread(void *context)
{
    struct thread *thread = context;
    struct threads *group = thread->group;
    pthread_mutex_lock(&group->lock);
    wait_for_turn(thread);
    thread->run(thread);
    size_t place = 0;
    while (group->live.items[place] != thread)
        place++;
    while (++place < group->live.count)
        group->live.items[place - 1] = group->live.items[place];
    group->live.count--;
    thread->loop = NULL;
    thread->has_ended = true;
    group->unjoined = thread;
    hand_over(thread->parent_waits ? thread->parent : earliest(group, NULL));
    pthread_mutex_unlock(&group->lock);
    return NULL;
}

struct thread *threads_start(struct loop *parent, void (*run)(struct thread *thread), void *context,
                             size_t stack_bytes)
{
    struct thread *thread = add_thread(threads_own(parent)->group, parent->thread);
    thread->run = run;
    thread->context = context;
    thread->wakes_at = NEVER;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const bool has_started = pthread_create(&thread->handle, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started) {
        thread->group->live.count--;
        thread->has_ended = true;
        return NULL;
    }
    wake(thread, parent->now + MESSAGE_TIME);
    return thread;
}

void threads_begin(struct thread *thread, struct loop *loop)
{
    thread->loop = loop;
    loop->thread = thread;
    loop->main = thread->parent->loop->main;
    loop->now = thread->wakes_at;
    resume_loop(thread);
}

void threads_finish(struct loop *loop)
{
    loop->thread->group->steps = loop_all_steps(loop);
    loop->main->bounds |= loop->bounds;
    cpu_depend_on(&loop->main->cpu, &loop->cpu);
}

void threads_stop(struct thread *thread, enum rule why, nanos time)
{
    if (thread->has_ended || thread->ends_at <= time)
        return;
    thread->ends_at = time;
    thread->ends_by = why;
    wake(thread, time);
}

void threads_end_children(struct thread *thread)
{
    const struct threads *group = thread->group;
    for (size_t id = thread->id + 1; id < group->all.count; id++) {
        struct thread *child = group->all.items[id];
        if (child->parent != thread || child->has_ended)
            continue;
        child->parent_waits = true;
        child->ends_at = 0;
        child->ends_by = RULE_NONE;
        switch_to(thread, child);
    }
}

/* So that a run does not end earlier than something that has happened in it. */
static void catch_up(struct thread *thread)
{
    vec_each (struct thread *const, other, &thread->group->live) {
        if ((*other)->loop)
            thread->loop->now = MAX(thread->loop->now, (*other)->loop->now);
    }
}

void threads_wait(struct thread *thread, nanos until)
{
    struct loop *loop = thread->loop;
    if (loop->writer->muted)
        return;
    thread->wakes_at = MIN(until, thread->ends_at);
    if (thread->wakes_at >= thread->horizon) {
        loop->hooks->before_switch(loop->engine, thread->wakes_at);
        switch_to(thread, earliest(thread->group, NULL));
    }
    if (thread->ends_at != NEVER && thread->ends_at <= thread->wakes_at) {
        loop->now = MAX(loop->now, thread->ends_at);
        loop->hooks->stop(loop->engine, thread->ends_by, NULL);
    }
    if (thread->wakes_at == NEVER)
        catch_up(thread);
}

bool threads_may_wake(const struct thread *thread, nanos until)
{
    return thread && (thread->horizon < until || (thread->parent && until == NEVER));
}

void threads_fail_blocked(struct thread *thread)
{
    for (size_t i = 1; thread && i < thread->group->live.count; i++) {
        struct thread *worker = thread->group->live.items[i];
        if (worker->loop->depth) {
            switch_to(thread, worker);
            threads_wait(thread, NEVER);
        }
    }
}

void threads_deliver(struct thread *to, struct task *task, nanos due)
{
    loop_expect(to->loop, task, due);
    wake(to, due);
}
