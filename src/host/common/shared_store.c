/* What threads see of each other without a message, such as a file that one of them has written. */
#include "host/common/host.h"

/* One value that a thread has put under a key. */
struct shared_entry {
    const char *topic;
    const char *key;
    uint32_t thread;
    uint8_t *bytes; /* NULL once a later entry has its key */
    size_t size;
};

static void drop_older(struct vm *vm, struct shared_store *store, const char *topic,
                       const char *key)
{
    SCOPED char *name = str_format("%s %s", topic, key);
    uint32_t *number = map_at(store->numbers, name, strlen(name));
    struct shared_entry *older = *number ? &store->entries.items[*number - 1] : NULL;
    *number = (uint32_t)store->entries.count + 1;
    if (older) {
        budget_admit(vm, -(ptrdiff_t)older->size);
        arena_release(older->bytes);
        older->bytes = NULL;
    }
}

/* (topic, key, value). It does nothing until the run has a channel between threads. */
static NATIVE(share)
{
    struct vm *vm = vm_of(js);
    struct shared_store *store = &host_of(vm->main->js)->store;
    struct shared_entry entry = { .thread = vm->writer->thread };
    uint8_t *bytes = vm->loop->thread ? JS_WriteObject(js, &entry.size, argv[2], 0) : NULL;
    if (!bytes)
        return JS_UNDEFINED;
    entry.topic = report_keep_text(vm->main, js_string(js, argv[0]));
    entry.key = report_keep_text(vm->main, js_string(js, argv[1]));
    entry.bytes = memcpy(vm_alloc(vm->main, entry.size), bytes, entry.size);
    js_free(js, bytes);
    drop_older(vm, store, entry.topic, entry.key);
    vm_push(vm->main, &store->entries, entry);
    budget_admit(vm, (ptrdiff_t)entry.size);
    return JS_UNDEFINED;
}

/* (topic): a Map's entries, for what other threads have shared since this one last asked. */
static NATIVE(shared_news)
{
    struct vm *vm = vm_of(js);
    const struct shared_store *store = &host_of(vm->main->js)->store;
    SCOPED char *topic = js_string(js, argv[0]);
    const JSValue news = JS_NewArray(js);
    uint32_t count = 0;
    for (uint32_t *seen = map_at(host_of(js)->store.seen, topic, strlen(topic));
         *seen < store->entries.count;) {
        const struct shared_entry *entry = &store->entries.items[(*seen)++];
        if (!entry->bytes || entry->thread == vm->writer->thread || !str_equal(entry->topic, topic))
            continue;
        const JSValue pair = JS_NewArray(js);
        JS_DefinePropertyValueUint32(js, pair, 0, JS_NewString(js, entry->key), JS_PROP_C_W_E);
        JS_DefinePropertyValueUint32(js, pair, 1, JS_ReadObject(js, entry->bytes, entry->size, 0),
                                     JS_PROP_C_W_E);
        JS_DefinePropertyValueUint32(js, news, count++, pair, JS_PROP_C_W_E);
    }
    return news;
}

void shared_store_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("share", 3, share),
        JS_CFUNC_DEF("sharedNews", 1, shared_news),
    };
    host->store.numbers = vm_new_map(&host->vm);
    host->store.seen = vm_new_map(&host->vm);
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
