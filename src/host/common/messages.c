/* Gives the library the ports of loop/ports.h. What it sends is turned into bytes, and back. */
#include "engine/inspect/preview.h"
#include "host/common/host.h"
#include "loop/ports.h"

static NATIVE(new_channel)
{
    return JS_NewUint32(js, ports_new_channel(vm_of(js)->loop));
}

static bool add_bytes(struct vm *vm, JSValueConst content, struct buf *out)
{
    uint8_t **shared;
    size_t shared_count;
    size_t size;
    uint8_t *bytes = JS_WriteObject2(
        vm->js, &size, content, JS_WRITE_OBJ_SAB | JS_WRITE_OBJ_REFERENCE, &shared, &shared_count);
    if (!bytes)
        return false;
    buf_add(out, bytes, size);
    for (size_t i = 0; i < shared_count; i++)
        shared_memory_publish(vm, shared[i]);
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
    if (!add_bytes(vm, argv[2], &message->bytes)) {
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

/* { kind, content }, or undefined. One that closes has the status as its content. */
static JSValue take(struct vm *vm, uint32_t port)
{
    JSContext *js = vm->js;
    struct message *message = ports_take(vm->loop, port);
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
    ports_release(&message->task);
    return taken;
}

static NATIVE(take_message)
{
    return take(vm_of(js), js_uint(js, argv[0]));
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

/* What threads see of each other without a message, such as a file that one of them has written. */
struct shared_entry {
    const char *topic;
    const char *key;
    uint32_t version;
    const struct thread *writer;
    uint8_t *bytes;
    size_t size;
};

static struct shared_entry *entry_for(struct host *main, const char *topic, const char *key)
{
    vec_each (struct shared_entry *const, entry, &main->shared) {
        if (str_equal((*entry)->key, key) && str_equal((*entry)->topic, topic))
            return *entry;
    }
    vm_push(&main->vm, &main->shared,
            vm_new(&main->vm, struct shared_entry, report_keep_text(&main->vm, mem_strdup(topic)),
                   .key = report_keep_text(&main->vm, mem_strdup(key))));
    return *vec_last(&main->shared);
}

/* (topic, key, value). It does nothing until the run has a channel between threads. */
static NATIVE(share)
{
    struct vm *vm = vm_of(js);
    struct host *main = host_of(vm->main->js);
    SCOPED struct buf bytes = { 0 };
    if (!vm->loop->thread || !add_bytes(vm, argv[2], &bytes))
        return JS_UNDEFINED;
    SCOPED char *topic = js_string(js, argv[0]);
    SCOPED char *key = js_string(js, argv[1]);
    struct shared_entry *entry = entry_for(main, topic, key);
    budget_admit(vm, (ptrdiff_t)(bytes.length - entry->size));
    entry->bytes = memcpy(arena_resize(&main->vm.arena, entry->bytes, bytes.length), bytes.bytes,
                          bytes.length);
    entry->size = bytes.length;
    entry->writer = vm->loop->thread;
    entry->version = ++main->shared_version;
    return JS_UNDEFINED;
}

/* (topic, version): what other threads have shared since, each as { key, value, version }. */
static NATIVE(shared_since)
{
    struct vm *vm = vm_of(js);
    SCOPED char *topic = js_string(js, argv[0]);
    const JSValue news = JS_NewArray(js);
    uint32_t count = 0;
    vec_each (struct shared_entry *const, each, &host_of(vm->main->js)->shared) {
        const struct shared_entry *entry = *each;
        if (entry->version <= js_uint(js, argv[1]) || entry->writer == vm->loop->thread ||
            !str_equal(entry->topic, topic))
            continue;
        const JSValue item = JS_NewObjectProto(js, JS_NULL);
        js_define_hidden(js, item, "key", JS_NewString(js, entry->key));
        js_define_hidden(js, item, "value",
                         JS_ReadObject(js, entry->bytes, entry->size, JS_READ_OBJ_REFERENCE));
        js_define_hidden(js, item, "version", JS_NewUint32(js, entry->version));
        JS_DefinePropertyValueUint32(js, news, count++, item, JS_PROP_C_W_E);
    }
    return news;
}

void messages_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("newChannel", 0, new_channel),
        JS_CFUNC_DEF("sendMessage", 3, send_message),
        JS_CFUNC_DEF("takeMessage", 1, take_message),
        JS_CFUNC_DEF("listenOnPort", 3, listen_on_port),
        JS_CFUNC_DEF("share", 3, share),
        JS_CFUNC_DEF("sharedSince", 2, shared_since),
    };
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
