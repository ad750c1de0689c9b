#include "loop/ports.h"

#include "loop/jitter.h"

/* Only the first few messages of a port are raced, so that a stream of them stays searchable. */
enum {
    RACED_MESSAGES = 4
};

#define SLOW_MESSAGE (SLOW_IO_MS * MILLISECOND)

struct port {
    uint32_t number;
    struct thread *owner; /* NULL while it is on its way to another */
    struct port_listener listener;
    struct message *first; /* owned */
    struct message *last;
    struct message *unscheduled; /* the first that the owner's loop does not have */
    nanos late_until;            /* so that none overtakes one that is late */
    struct port *data_port;      /* for a Worker's `control`: its other one */
    const struct port *sent_to;  /* while it has no owner: the port of the message that it is in */
    unsigned races;
    bool has_closed;
};

/* Numbers start at 2, since a task's `port` is 0 for none. */
static struct port *port_at(const struct loop *loop, uint32_t number)
{
    return loop->thread->group->ports.items[number - 2];
}

static struct message *message_of(struct task *task)
{
    return OWNER_OF(task, struct message, task);
}

uint32_t ports_new_channel(struct loop *loop)
{
    struct threads *group = threads_own(loop)->group;
    for (int end = 0; end < 2; end++) {
        struct port *port = mem_alloc(sizeof(*port));
        port->number = (uint32_t)group->ports.count + 2;
        vec_push(&group->ports, port);
    }
    return (uint32_t)group->ports.count;
}

static bool is_listened_for(const struct message *message)
{
    return message->port->listener.kinds & 1U << message->kind;
}

/* A card shows the value that its callback will be given. */
static uint32_t label_of(struct loop *loop, const struct message *message)
{
    const uint32_t id = message->port->listener.labels[message->kind];
    if (!id || !message->shown.length)
        return id;
    struct label label = writer_label_of(loop->writer, id);
    label.given = writer_name(loop->writer, message->shown.bytes);
    return writer_label(loop->writer, &label);
}

static void receive(struct loop *loop, struct message *message)
{
    struct task *task = &message->task;
    task->label = label_of(loop, message);
    task->quiet = !task->label;
    /* With an entry already, it is not taken for the work of the callback that is running. */
    task->entry = task->label ? writer_new_entry(loop->writer) : 0;
    loop_hash_order(loop->main, task->label ? task->port : 0);
    loop->model->receive(loop, task);
    const struct frame sent_at = { .source = task->origin.source, .line = task->origin.line };
    if (task->label && loop->writer->detailed)
        loop_emit_aside(
            loop, (struct event){ .kind = EVENT_RECEIVE,
                                  .frame = writer_frame(loop->writer, &sent_at),
                                  .entry = task->entry,
                                  .number = message->sent.thread->id,
                                  .held_ms = (uint32_t)MIN(message->held / MILLISECOND, UINT32_MAX),
                                  .value = (int64_t)message->sent.step });
}

/* A Worker's own ports are emptied as it ends, and what it prints goes first anyway. */
static bool may_overtake(const struct task *task, const struct message *message)
{
    const struct message *other = task->port ? OWNER_OF(task, const struct message, task) : NULL;
    if (!other || other->sent.thread != message->sent.thread)
        return true;
    if (other->port == message->port)
        return false;
    return other->kind == MESSAGE_CLOSES ? !message->port->listener.control
                                         : message->kind == MESSAGE_DATA;
}

/*
 * The race by which something could get in ahead of a message, if that were a little late; or
 * RULE_NONE. That may be a line or an error that its own sender has yet to send.
 */
static enum rule race_of(const struct loop *loop, const struct message *message)
{
    const nanos soon = loop->now + SLOW_MESSAGE;
    const struct task *const others[] = { loop_first_arrival(loop), loop->lanes[LANE_POLL].last };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const struct task *other = others[i];
        if (other && !other->quiet && other->arrival.key <= soon && may_overtake(other, message))
            return RULE_LATE_MESSAGE;
    }
    enum rule race = RULE_NONE;
    vec_each (struct thread *const, each, &loop->thread->group->live) {
        const struct thread *other = *each;
        const bool is_apart = other != message->sent.thread ||
                              (message->kind == MESSAGE_DATA && other->uses_control_port);
        if (other == loop->thread || !is_apart || other->wakes_at > soon)
            continue;
        if (!other->loop || !other->loop->depth || other == message->sent.thread)
            return RULE_LATE_MESSAGE;
        race = RULE_BUSY_RIVAL;
    }
    return race;
}

static nanos lateness_of(struct loop *loop, struct message *message)
{
    struct port *port = message->port;
    if (message->has_arrived || !port->listener.labels[message->kind])
        return 0;
    loop_rely_on(loop, BOUND_THREADS);
    const nanos late = message->kind == MESSAGE_DATA ? jitter_io(loop, &message->task, 0) : 0;
    const bool has_just_come = loop->now < message->due + SLOW_MESSAGE;
    const enum rule race =
        has_just_come && port->races < RACED_MESSAGES ? race_of(loop, message) : RULE_NONE;
    if (late || !race)
        return late;
    port->races++;
    return loop_race(loop, race, message->task.origin) ? SLOW_MESSAGE + MILLISECOND : 0;
}

void ports_arrive(struct loop *loop, struct task *task)
{
    struct message *message = message_of(task);
    struct port *port = message->port;
    if (port->late_until <= loop->now)
        port->late_until = loop->now + lateness_of(loop, message);
    message->has_arrived = true;
    if (port->late_until > loop->now)
        loop_expect(loop, task, port->late_until);
    else
        receive(loop, message);
}

static void schedule(struct port *port)
{
    for (struct message *message; (message = port->unscheduled) && is_listened_for(message);) {
        struct task *task = &message->task;
        port->unscheduled = message->next;
        message->in_browser =
            (struct browser_task){ .task = { .type = port->listener.type,
                                             .origin = message->sent.position,
                                             .crosses = message->sent.thread != port->owner,
                                             .port = port->number } };
        message->held = MAX(port->owner->loop->now - message->due, 0);
        threads_deliver(port->owner, task, MAX(message->due, port->owner->loop->now));
        memcpy(task->lag, message->sent.lag, sizeof(task->lag));
    }
}

static void unschedule(struct loop *loop, struct port *port)
{
    for (struct message *message = port->first; message != port->unscheduled;
         message = message->next)
        loop_cancel(loop, &message->task);
    port->unscheduled = port->first;
}

static void post(struct loop *loop, struct port *port, struct message *message, nanos delay)
{
    assert(loop->thread);
    message->port = port;
    message->due = loop->now + delay;
    message->sent.thread = loop->thread;
    message->sent.step = MAX(loop->steps, 1) - 1;
    message->sent.position = loop->position;
    cpu_stamp(loop, &message->task);
    memcpy(message->sent.lag, message->task.lag, sizeof(message->sent.lag));
    loop->thread->group->message_bytes += sizeof(*message) + message->bytes.length;
    *(port->first ? &port->last->next : &port->first) = message;
    port->last = message;
    port->unscheduled = port->unscheduled ? port->unscheduled : message;
    if (port->owner) {
        cpu_depend_on(&port->owner->loop->cpu, &loop->cpu);
        schedule(port);
    }
}

static void drop_messages(struct threads *group, struct port *port)
{
    for (struct message *message; (message = port->first);) {
        port->first = message->next;
        group->message_bytes -= sizeof(*message) + message->bytes.length;
        message->port = NULL;
        message->task.running = false;
        ports_release(&message->task);
    }
    port->unscheduled = NULL;
}

/* For a port whose thread has ended, or will never get it. */
static void close_port(struct loop *loop, struct port *port, int status, nanos delay)
{
    struct port *peer = port_at(loop, port->number ^ 1);
    if (!port->has_closed && !peer->has_closed) {
        struct message *message = mem_alloc(sizeof(*message));
        message->kind = MESSAGE_CLOSES;
        message->status = status;
        /* A thread closes its ports first, and says that it has ended once all is freed. */
        post(loop, peer, message, MESSAGE_TIME + (peer->listener.control ? delay : 0));
    }
    port->has_closed = true;
    drop_messages(loop->thread->group, port);
}

void ports_send(struct loop *loop, uint32_t from, struct message *message)
{
    struct port *port = port_at(loop, from ^ 1);
    port_at(loop, from)->has_closed |= message->kind == MESSAGE_CLOSES;
    if (message->shown.length)
        loop_emit(loop, (struct event){ .kind = EVENT_SEND,
                                        .text = writer_name(loop->writer, message->shown.bytes),
                                        .number = message->kind,
                                        .frame = loop->depth ? loop->hooks->stack(loop->engine) : 0,
                                        .value = port->owner ? (int64_t)port->owner->id : -1 });
    vec_each (struct port *const, carried, &loop->thread->group->leaving) {
        (*carried)->sent_to = port;
        if (port->has_closed)
            close_port(loop, *carried, 0, 0);
    }
    loop->thread->group->leaving.count = 0;
    if (port->has_closed)
        ports_release(&message->task);
    else
        post(loop, port, message, port->owner == loop->thread ? 0 : MESSAGE_TIME);
}

/* Only the next is renamed, since a listener may come and go for each of very many. */
static void rename_first(struct loop *loop, const struct port *port)
{
    struct task *task = port->first ? &port->first->task : NULL;
    if (!task || !lane_is_queue(task->lane) || !is_listened_for(port->first))
        return;
    const uint32_t label = label_of(loop, port->first);
    if (label && label != task->label) {
        task->label = label;
        task->quiet = false;
        loop_show(loop, task, task->lane, loop_place_in_queue(task));
    }
}

void ports_listen(struct loop *loop, uint32_t number, const struct port_listener *listener)
{
    struct port *port = port_at(loop, number);
    if (!listener) {
        unschedule(loop, port);
        vec_push(&loop->thread->group->leaving, port);
    }
    port->sent_to = NULL;
    port->owner = listener ? loop->thread : NULL;
    port->listener = listener ? *listener : (struct port_listener){ 0 };
    if (port->listener.control && port->listener.control != number)
        port_at(loop, port->listener.control)->data_port = port;
    rename_first(loop, port);
    if (listener)
        schedule(port);
    loop_advance(loop, loop->now);
}

bool ports_is_heard(struct task *task)
{
    struct message *message = message_of(task);
    if (!is_listened_for(message))
        unschedule(task->loop, message->port);
    return is_listened_for(message);
}

struct message *ports_take(struct loop *loop, uint32_t number)
{
    struct port *port = port_at(loop, number);
    struct message *message = port->first;
    if (!message || message->due > loop->now)
        return NULL;
    port->first = message->next;
    if (message == port->unscheduled)
        port->unscheduled = message->next;
    else
        loop_cancel(loop, &message->task);
    loop->thread->group->message_bytes -= sizeof(*message) + message->bytes.length;
    message->port = NULL;
    rename_first(loop, port);
    schedule(port);
    return message;
}

uint32_t ports_ended_worker(const struct loop *loop, const struct task *message, uint64_t order)
{
    const uint32_t control = port_at(loop, message->port)->listener.control;
    const struct port *port = control ? port_at(loop, control) : NULL;
    const struct message *last = port && port->first ? port->last : NULL;
    const bool has_ended = last && last->kind == MESSAGE_CLOSES && lane_is_queue(last->task.lane) &&
                           last->task.order <= order;
    return has_ended ? control : 0;
}

struct task *ports_next_left(struct loop *loop, uint32_t control)
{
    const struct port *port = port_at(loop, control);
    if (port->data_port && port->data_port->first != port->data_port->unscheduled)
        port = port->data_port;
    struct message *message = port->first;
    if (message == port->unscheduled)
        return NULL;
    if (!lane_is_queue(message->task.lane))
        receive(loop, message);
    return &message->task;
}

void ports_release(struct task *task)
{
    struct message *message = message_of(task);
    if (message->port || task->running)
        return;
    buf_free(&message->bytes);
    buf_free(&message->shown);
    vec_free(&message->shared);
    free(message);
}

void ports_close_all(struct loop *loop, int status, nanos delay)
{
    const struct threads *group = loop->thread->group;
    /* Its loop must be sent nothing more, not even from another port of its own. */
    vec_each (struct port *const, port, &group->ports) {
        if ((*port)->owner == loop->thread)
            (*port)->listener = (struct port_listener){ 0 };
    }
    vec_each (struct port *const, each, &group->ports) {
        const struct port *holder = (*each)->sent_to ? (*each)->sent_to : *each;
        if (holder->owner == loop->thread)
            close_port(loop, *each, status, delay);
    }
    vec_each (struct port *const, port, &group->ports) {
        if ((*port)->owner == loop->thread)
            (*port)->owner = NULL;
    }
}

struct task *ports_first_ready(const struct loop *loop, uint32_t number)
{
    struct message *first = port_at(loop, number)->first;
    return first && lane_is_queue(first->task.lane) ? &first->task : NULL;
}

void ports_free(struct threads *group)
{
    vec_each (struct port *const, port, &group->ports) {
        drop_messages(group, *port);
        free(*port);
    }
    vec_free(&group->ports);
    vec_free(&group->leaving);
}
