/* Starts and terminates workers. Each is a host of its own, of the same type, on another thread. */
#include "host/common/host.h"
#include "loop/jitter.h"
#include "loop/ports.h"

/* Owned by its thread. */
struct worker {
    struct worker_setup own;
    struct run_setup setup;
    struct writer writer;
};

static void run_worker(struct thread *thread)
{
    struct worker *worker = thread->context;
    worker->own.thread = thread;
    worker->writer.thread = (uint16_t)thread->id;
    host_run(worker->own.main->type, &worker->setup);
    writer_free(&worker->writer);
    free(worker);
}

static void check_worker_limits(struct vm *vm)
{
    const struct threads *group = threads_own(vm->loop)->group;
    size_t staying = 0;
    vec_each (struct thread *const, thread, &group->live)
        staying += (*thread)->parent && (*thread)->ends_at == NEVER;
    if (staying < MOST_WORKERS_AT_ONCE && group->all.count <= MOST_WORKERS)
        return;
    /* In a page, this is a task of the library's, which stands for the line that made it. */
    report_blame_position(vm, vm->loop->position);
    if (staying >= MOST_WORKERS_AT_ONCE)
        report_stop(vm, RULE_WORKER_LIMIT, NULL);
    report_stop(vm, RULE_NOT_MODELLED,
                report_keep_text(vm, str_format("a run with over %d workers", MOST_WORKERS)));
}

/* (path, isModule, port): gives its id. The file has been loaded. */
static NATIVE(start_worker)
{
    struct host *host = host_of(js);
    struct vm *vm = &host->vm;
    if (vm->writer->muted)
        return JS_UNDEFINED;
    check_worker_limits(vm);
    struct file *file;
    {
        SCOPED char *path = js_string(js, argv[0]);
        file = program_file(vm->program, path);
    }
    assert(file && "the library has loaded it");
    struct worker *worker = mem_alloc(sizeof(*worker));
    worker->own = (struct worker_setup){ .main = host_of(vm->main->js),
                                         .file = file,
                                         .is_module = JS_ToBool(js, argv[1]) > 0,
                                         .port = js_uint(js, argv[2]),
                                         .parent_step = report_step(vm),
                                         .made_at = vm->loop->position };
    worker->writer = (struct writer){ .detailed = vm->writer->detailed, .main = vm->main->writer };
    worker->setup = *host->setup;
    worker->setup.writer = &worker->writer;
    worker->setup.worker = &worker->own;
    const struct thread *thread =
        threads_start(vm->loop, run_worker, worker, worker->setup.stack_bytes);
    if (!thread) {
        free(worker);
        report_stop(vm, RULE_MEMORY_LIMIT, NULL);
    }
    loop_emit(vm->loop, (struct event){ .kind = EVENT_SPAWN,
                                        .text = writer_name(vm->writer, file->name),
                                        .number = thread->id,
                                        .frame = stack_here(vm) });
    loop_spend(vm->loop, host->type->worker_times.making);
    return JS_NewUint32(js, thread->id);
}

/* (id) */
static NATIVE(terminate_worker)
{
    struct loop *loop = vm_of(js)->loop;
    struct thread *thread = loop->thread->group->all.items[js_uint(js, argv[0])];
    if (loop->writer->muted || thread->has_ended)
        return JS_UNDEFINED;
    loop_emit(loop, (struct event){ .kind = EVENT_TERMINATE,
                                    .number = thread->id,
                                    .frame = stack_here(vm_of(js)) });
    threads_stop(thread, RULE_TERMINATED, loop->now + MESSAGE_TIME);
    return JS_UNDEFINED;
}

/* Whether another thread has something to do by a time, so that the two race. */
static bool has_rival(const struct thread *thread, nanos time)
{
    vec_each (struct thread *const, other, &thread->group->live) {
        if (*other != thread && (*other)->wakes_at <= time)
            return true;
    }
    return false;
}

void workers_start_up(struct host *host)
{
    struct loop *loop = host->vm.loop;
    const struct position where = host->setup->worker->made_at;
    const nanos usual = host->type->worker_times.starting;
    const nanos began = loop->now;
    loop_rely_on(loop, BOUND_THREADS);
    loop_set_position(loop, where);
    /* Its end closes this port, even if that comes before its script. */
    ports_listen(loop, host->setup->worker->port, &(struct port_listener){ 0 });
    loop_advance(loop, began + usual / START_RANGE);
    if (has_rival(loop->thread, began + usual) && loop_race(loop, RULE_QUICK_THREAD, where))
        return;
    loop_advance(loop, began + usual + jitter_io(loop, NULL, usual));
    const nanos latest = began + usual * START_RANGE;
    if (has_rival(loop->thread, latest) && loop_race(loop, RULE_SLOW_THREAD, where))
        loop_advance(loop, latest);
}

void workers_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("startWorker", 3, start_worker),
        JS_CFUNC_DEF("terminateWorker", 1, terminate_worker),
    };
    JSContext *js = host->vm.js;
    const struct worker_setup *worker = host->setup->worker;
    const struct file *file = worker ? worker->file : program_main(host->vm.program);
    JS_DEFINE_ALL(js, host->vm.natives, natives);
    js_define_hidden(js, host->vm.natives, "threadId", JS_NewUint32(js, host->vm.writer->thread));
    js_define_hidden(js, host->vm.natives, "parentPort",
                     JS_NewUint32(js, worker ? worker->port : 0));
    js_define_hidden(js, host->vm.natives, "scriptPath", JS_NewString(js, file->path));
}
