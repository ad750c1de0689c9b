#include "loop/task.h"

void queue_push(struct queue *queue, struct task *task)
{
    queue_unlink(task);
    task->queue = queue;
    task->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = task;
    queue->last = task;
    queue->count++;
}

void queue_unlink(struct task *task)
{
    struct queue *queue = task->queue;
    if (!queue)
        return;
    *(task->previous ? &task->previous->next : &queue->first) = task->next;
    *(task->next ? &task->next->previous : &queue->last) = task->previous;
    queue->count--;
    task->queue = NULL;
    task->previous = NULL;
    task->next = NULL;
}
