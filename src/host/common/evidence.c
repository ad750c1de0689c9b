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
    "DOMContentLoaded load abort end finish close listening connect open ready response";

static bool is_watched(const struct vm *vm)
{
    return vm->follows_values && !vm->writer->muted;
}

static bool is_called_by_program(struct vm *vm)
{
    budget_charge_reads(vm, BACKTRACE_COST);
    return stack_is_called_by(vm, CALL_LIBRARY, CALL_USER);
}

static bool is_programs(struct vm *vm, JSValueConst function)
{
    return is_watched(vm) && !place_is_in_package(origins_here(vm)) &&
           !(JS_IsFunction(vm->js, function) && function_is_in_library(vm, function));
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

/* (rule, function) */
static NATIVE(suspect)
{
    struct vm *vm = vm_of(js);
    if (!is_programs(vm, argv[1]))
        return JS_UNDEFINED;
    return JS_NewUint32(js, report_suspect(vm, host_rule(js, argv[0]), NULL, report_step(vm)));
}

static NATIVE(dismiss)
{
    if (JS_IsNumber(argv[0]))
        report_dismiss(vm_of(js), js_uint(js, argv[0]));
    return JS_UNDEFINED;
}

/* An event that has come again, and been heard, is no reason for its listener to wait in vain. */
static void dismiss_listener(struct host *host, JSValueConst target, const char *name)
{
    SCOPED_VALUE(host->vm.js, record, js_weak_get(host->vm.js, &host->late_listeners, target));
    const uint32_t suspicion = js_uint(host->vm.js, js_own_value(host->vm.js, record, name));
    if (suspicion)
        report_dismiss(&host->vm, suspicion);
}

/*
 * (target, name, isHeard). The record of an event is the step at which a listener would have had to
 * be there, or false once the program has listened for it.
 */
static NATIVE(emitted)
{
    struct vm *vm = vm_of(js);
    if (!vm->writer->detailed || !JS_IsString(argv[1]) || !JS_IsObject(argv[0]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    const bool is_heard = JS_ToBool(js, argv[2]) > 0;
    const bool is_one_time = str_listed(one_time_events, name, strlen(name));
    if (is_heard && vm->report.suspicions.count)
        dismiss_listener(host_of(js), argv[0], name);
    if (!is_watched(vm) || (is_heard && !is_one_time))
        return JS_UNDEFINED;
    const bool is_programs_own = is_called_by_program(vm);
    if (is_programs_own ? is_heard : !is_one_time)
        return JS_UNDEFINED;
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->events, argv[0]));
    if (!is_programs_own || JS_IsUndefined(js_own_value(js, record, name)))
        JS_SetPropertyStr(js, record, name, JS_NewInt64(js, (int64_t)report_step(vm)));
    if (is_programs_own) {
        SCOPED struct buf text = { 0 };
        preview_value(vm->engine->inspector, argv[1], &text);
        report_note(vm, RULE_UNHEARD, text.bytes);
    }
    return JS_UNDEFINED;
}

/* (target, name, function). Unless a page has loaded, the event may yet come again. */
static NATIVE(listens)
{
    struct vm *vm = vm_of(js);
    if (!JS_IsString(argv[1]) || !JS_IsObject(argv[0]) || !is_programs(vm, argv[2]))
        return JS_UNDEFINED;
    SCOPED char *name = js_string(js, argv[1]);
    SCOPED_VALUE(js, record, record_of(js, &host_of(js)->events, argv[0]));
    const JSValue step = js_own_value(js, record, name);
    const bool is_of_page = str_equal(name, "DOMContentLoaded") || str_equal(name, "load");
    if (JS_IsNumber(step) && is_of_page) {
        report_finding(vm, RULE_LATE_LISTENER, name, js_uint(js, step));
    } else if (JS_IsNumber(step)) {
        SCOPED_VALUE(js, late, record_of(js, &host_of(js)->late_listeners, argv[0]));
        JS_SetPropertyStr(
            js, late, name,
            JS_NewUint32(js, report_suspect(vm, RULE_LATE_LISTENER, name, js_uint(js, step))));
    }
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
        JS_CFUNC_DEF("suspect", 2, suspect),
        JS_CFUNC_DEF("dismiss", 1, dismiss),
        JS_CFUNC_DEF("emitted", 3, emitted),
        JS_CFUNC_DEF("listens", 3, listens),
        JS_CFUNC_MAGIC_DEF("readMember", 3, accessed, false),
        JS_CFUNC_MAGIC_DEF("wroteMember", 3, accessed, true),
    };
    host->events = js_weak_map_new(host->vm.js);
    host->late_listeners = js_weak_map_new(host->vm.js);
    host->members = js_weak_map_new(host->vm.js);
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
