/*
 * The natives by which the library tells of what only it can see go wrong: findings of its own,
 * events that come before their listeners, and reads and writes of the page.
 */
#include "engine/inspect/preview.h"
#include "host/common/host.h"

enum {
    BACKTRACE_COST = 50 /* in reads of one value */
};

/* The runtime sends each of these only once to an object, so a later listener waits in vain. */
static const char one_time_events[] =
    "DOMContentLoaded load end finish close listening connect open ready response";

static bool is_watched(const struct vm *vm)
{
    return vm->follows_values && !vm->writer->muted;
}

static bool is_called_by_program(struct vm *vm)
{
    budget_charge_reads(vm, BACKTRACE_COST);
    return stack_is_called_by(vm, CALL_LIBRARY, CALL_USER);
}

/* The wrapper that `once` makes has the program's function in `listener`. */
static bool is_programs(struct vm *vm, JSValueConst function)
{
    if (!is_watched(vm) || place_is_in_package(origins_here(vm)))
        return false;
    if (!JS_IsFunction(vm->js, function) || inspect_is_proxy(vm->engine->inspector, function) ||
        !function_is_in_library(vm, function))
        return true;
    SCOPED_VALUE(vm->js, wrapped, js_own_value(vm->js, function, "listener"));
    return !JS_IsUndefined(wrapped) && is_programs(vm, wrapped);
}

/* The object that holds what is known of another, by name. The caller frees it. */
static JSValue record_of(JSContext *js, const struct js_weak_map *records, JSValueConst object)
{
    JSValue record = js_weak_get(js, records, object);
    if (JS_IsUndefined(record)) {
        record = JS_NewObjectProto(js, JS_NULL);
        js_weak_set(js, records, object, JS_DupValue(js, record));
    }
    return record;
}

static NATIVE(current_step)
{
    return JS_NewInt64(js, (int64_t)report_step(vm_of(js)));
}

/* (rule, cause, text) */
static NATIVE(finding)
{
    SCOPED char *text = JS_IsUndefined(argv[2]) ? NULL : js_string(js, argv[2]);
    report_finding(vm_of(js), host_rule(js, argv[0]), text, js_uint(js, argv[1]));
    return JS_UNDEFINED;
}

/* An object has at most one suspicion under each name. */
static void suspect_of(JSContext *js, JSValueConst object, const char *name, enum rule rule,
                       uint64_t cause)
{
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->suspicions, object));
    if (!js_uint(js, js_own_value(js, record, name)))
        JS_SetPropertyStr(js, record, name,
                          JS_NewUint32(js, report_suspect(vm_of(js), rule, name, cause)));
}

/* (object, name, rule, function) */
static NATIVE(suspect)
{
    if (!is_programs(vm_of(js), argv[3]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    suspect_of(js, argv[0], name, host_rule(js, argv[2]), report_step(vm_of(js)));
    return JS_UNDEFINED;
}

/* (object, name) */
static NATIVE(dismiss)
{
    if (!vm_of(js)->report.suspicions.count || !JS_IsString(argv[1]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    SCOPED_VALUE(js, record, js_weak_get(js, &host_of(js)->suspicions, argv[0]));
    const uint32_t suspicion = js_uint(js, js_own_value(js, record, name));
    if (suspicion)
        report_dismiss(vm_of(js), suspicion);
    return JS_UNDEFINED;
}

/* An event's record is the step at which it was missed, or false once it has had a listener. */
static void note_missed(JSContext *js, JSValueConst target, const char *name, bool is_final)
{
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->events, target));
    if (is_final || JS_IsUndefined(js_own_value(js, record, name)))
        JS_SetPropertyStr(js, record, name, JS_NewInt64(js, (int64_t)report_step(vm_of(js))));
}

/* (target, name, isHeard) */
static NATIVE(emitted)
{
    struct vm *vm = vm_of(js);
    const bool is_heard = JS_ToBool(js, argv[2]) > 0;
    if (is_heard)
        dismiss(js, self, argc, argv);
    if (!is_watched(vm) || !JS_IsString(argv[1]) || !JS_IsObject(argv[0]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    const bool is_one_time = str_listed(one_time_events, name, strlen(name));
    const bool is_programs_own = (is_one_time || !is_heard) && is_called_by_program(vm);
    if (is_programs_own && !is_heard) {
        SCOPED struct buf text = { 0 };
        preview_value(vm->engine->inspector, argv[1], &text);
        report_note(vm, RULE_UNHEARD, text.bytes);
        note_missed(js, argv[0], name, false);
    } else if (!is_programs_own && is_one_time) {
        note_missed(js, argv[0], name, true);
    }
    return JS_UNDEFINED;
}

/* (target, name, function). A page loads only once, but any other event may yet come again. */
static NATIVE(listens)
{
    struct vm *vm = vm_of(js);
    if (!JS_IsString(argv[1]) || !JS_IsObject(argv[0]) || !is_programs(vm, argv[2]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->events, argv[0]));
    const JSValue step = js_own_value(js, record, name);
    const bool is_of_page = str_equal(name, "DOMContentLoaded") ||
                            (str_equal(name, "load") && JS_SameValue(js, argv[0], vm->global));
    if (JS_IsNumber(step) && is_of_page)
        report_finding(vm, RULE_LATE_LISTENER, name, js_uint(js, step));
    else if (JS_IsNumber(step))
        suspect_of(js, argv[0], name, RULE_LATE_LISTENER, js_uint(js, step));
    JS_SetPropertyStr(js, record, name, JS_FALSE);
    return JS_UNDEFINED;
}

static void record_member(struct vm *vm, uint32_t slot, const char *name, JSValueConst value,
                          enum change change)
{
    loop_emit_aside(vm->loop,
                    (struct event){ .kind = EVENT_VARIABLE,
                                    .change = (uint8_t)change,
                                    .number = slot,
                                    .text = preview_text(vm->engine->inspector, value, NULL),
                                    .value = writer_name(vm->writer, name),
                                    .frame = vm->loop->frame });
}

/*
 * (owner, name, value), for a member that no scan can see, as it is a getter's. It gets a slot when
 * an async call reads it, or a microtask writes it. The magic is true for a write.
 */
static NATIVE_MAGIC(accessed)
{
    struct vm *vm = vm_of(js);
    if (!is_watched(vm) || !vm->loop->depth)
        return JS_UNDEFINED;
    struct instance *function = instance_function(
        instance_by_container(vm->engine->instances, stack_scope_at(vm, vm->sites.current)));
    SCOPED char *name = js_string(js, argv[1]);
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->members, argv[0]));
    uint32_t slot = js_uint(js, js_own_value(js, record, name));
    const bool is_wanted =
        magic ? slot || jobs_is_running(vm->engine->jobs) : function && function->call;
    if (!is_wanted || !is_called_by_program(vm))
        return JS_UNDEFINED;
    if (!slot) {
        const struct container owner = { .kind = CONTAINER_OBJECT };
        slot = writer_slot(vm->writer, (struct slot){ writer_container(vm->writer, &owner),
                                                      writer_name(vm->writer, name) });
        JS_SetPropertyStr(js, record, name, JS_NewUint32(js, slot));
    }
    record_member(vm, slot, name, argv[2], magic ? CHANGE_SET : CHANGE_SEEN);
    if (!magic)
        calls_read(vm->engine->calls, function, slot, false);
    return JS_UNDEFINED;
}

void evidence_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("step", 0, current_step),
        JS_CFUNC_DEF("finding", 3, finding),
        JS_CFUNC_DEF("suspect", 4, suspect),
        JS_CFUNC_DEF("dismiss", 2, dismiss),
        JS_CFUNC_DEF("emitted", 3, emitted),
        JS_CFUNC_DEF("listens", 3, listens),
        JS_CFUNC_MAGIC_DEF("readMember", 3, accessed, false),
        JS_CFUNC_MAGIC_DEF("wroteMember", 3, accessed, true),
    };
    host->events = js_weak_map_new(host->vm.js);
    host->suspicions = js_weak_map_new(host->vm.js);
    host->members = js_weak_map_new(host->vm.js);
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
