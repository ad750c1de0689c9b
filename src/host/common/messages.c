/* Gives the library the ports of loop/ports.h. What it sends is turned into bytes, and back. */
#include "engine/inspect/preview.h"
#include "host/common/host.h"
#include "loop/ports.h"

static NATIVE(new_channel)
{
    return JS_NewUint32(js, ports_new_channel(vm_of(js)->loop));
}

static bool add_bytes(struct vm *vm, JSValueConst content, struct message *out)
{
    uint8_t **shared;
    size_t shared_count;
    size_t size;
    uint8_t *bytes = JS_WriteObject2(
        vm->js, &size, content, JS_WRITE_OBJ_SAB | JS_WRITE_OBJ_REFERENCE, &shared, &shared_count);
    if (!bytes)
        return false;
    buf_add(&out->bytes, bytes, size);
    for (size_t i = 0; i < shared_count; i++) {
        shared_memory_publish(vm, shared[i]);
        vec_push(&out->shared, shared[i]);
    }
    js_free(vm->js, bytes);
    js_free(vm->js, shared);
    return true;
}

/* (port, kind, content, the value to show if there is one) */
static NATIVE(send_message)
{
    struct vm *vm = vm_of(js);
    if (vm->writer->muted)
        return JS_UNDEFINED;
    shared_memory_check(vm, vm->loop->now);
    if (!vm->writer->detailed)
        loop_count_step(vm->loop);
    struct message *message = mem_alloc(sizeof(*message));
    message->kind = js_uint(js, argv[1]);
    if (!add_bytes(vm, argv[2], message)) {
        free(message);
        return JS_EXCEPTION;
    }
    if (vm->writer->detailed && argc > 3)
        preview_value(engine_of(js)->inspector, argv[3], &message->shown);
    ports_send(vm->loop, js_uint(js, argv[0]), message);
    /* Messages that nobody takes must fit in the limit too. */
    const ptrdiff_t waiting = (ptrdiff_t)vm->loop->thread->group->message_bytes;
    budget_admit(vm, waiting);
    budget_admit(vm, -waiting);
    return JS_UNDEFINED;
}

/* (port): { kind, content }, or undefined. One that closes has the status as its content. */
static NATIVE(take_message)
{
    struct vm *vm = vm_of(js);
    struct message *message = ports_take(vm->loop, js_uint(js, argv[0]));
    if (!message)
        return JS_UNDEFINED;
    /* A worker reads its options long after they were sent. */
    if (vm->loop->depth)
        shared_memory_synchronise(vm);
    const JSValue taken = JS_NewObjectProto(js, JS_NULL);
    js_define_hidden(js, taken, "kind", JS_NewUint32(js, message->kind));
    js_define_hidden(js, taken, "content",
                     message->kind == MESSAGE_CLOSES
                         ? JS_NewInt32(js, message->status)
                         : JS_ReadObject(js, (const uint8_t *)message->bytes.bytes,
                                         message->bytes.length,
                                         JS_READ_OBJ_SAB | JS_READ_OBJ_REFERENCE));
    vec_each (void *const, block, &message->shared)
        shared_memory_release(vm, *block);
    ports_release(&message->task);
    return taken;
}

static bool deliver(struct task *task)
{
    struct engine *engine = task->loop->engine;
    if (!ports_is_heard(task))
        return true;
    JSValue port = JS_NewUint32(engine->vm->js, task->port);
    return errors_handle_result(engine->errors,
                                library_call(engine->vm, "common/ports", "deliver", 1, &port));
}

/* (port, a label for each kind of message that is listened for); without those, it is given up. */
static NATIVE(listen_on_port)
{
    static const struct task_type type = { deliver, ports_release, ports_arrive };
    struct port_listener listener = { .type = &type, .control = js_uint(js, argv[2]) };
    const bool keeps = JS_IsObject(argv[1]);
    for (uint32_t kind = 0; keeps && kind < MESSAGE_KINDS; kind++) {
        const JSValue label = JS_GetPropertyUint32(js, argv[1], kind);
        listener.kinds |= JS_IsNumber(label) ? 1U << kind : 0;
        listener.labels[kind] = js_uint(js, label);
    }
    if (!vm_of(js)->writer->muted)
        ports_listen(vm_of(js)->loop, js_uint(js, argv[0]), keeps ? &listener : NULL);
    return JS_UNDEFINED;
}

void messages_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("newChannel", 0, new_channel),
        JS_CFUNC_DEF("sendMessage", 3, send_message),
        JS_CFUNC_DEF("takeMessage", 1, take_message),
        JS_CFUNC_DEF("listenOnPort", 3, listen_on_port),
    };
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
