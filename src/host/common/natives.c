/* The native functions that the library has in every host. assets/host.d.ts declares them. */
#include "host/common/host.h"

static NATIVE(write_text)
{
    size_t bytes;
    const char *text = JS_ToCStringLen(js, &bytes, argv[1]);
    if (!text)
        return JS_EXCEPTION;
    engine_print(engine_of(js), js_uint(js, argv[0]) == STREAM_OUT ? STREAM_OUT : STREAM_ERROR,
                 text, bytes);
    JS_FreeCString(js, text);
    return JS_UNDEFINED;
}

static NATIVE(promise_state)
{
    static const char *const states[] = { "pending", "fulfilled", "rejected" };
    if (!js_is_promise(js, argv[0]))
        return JS_UNDEFINED;
    const JSValue result = JS_NewObject(js);
    JS_SetPropertyStr(js, result, "state", JS_NewString(js, states[JS_PromiseState(js, argv[0])]));
    JS_SetPropertyStr(js, result, "value", JS_PromiseResult(js, argv[0]));
    return result;
}

static NATIVE(is_proxy)
{
    return JS_NewBool(js, inspect_is_proxy(engine_of(js)->inspector, argv[0]));
}

static enum work work_in(JSContext *js, JSValueConst name)
{
    SCOPED char *text = js_string(js, name);
    const enum work work = work_named(text);
    assert(work < WORK_COUNT && "the library has misspelt a kind of work");
    return work;
}

/* (work, api, function or name, target) */
static NATIVE(make_label)
{
    struct engine *engine = engine_of(js);
    const enum work work = work_in(js, argv[0]);
    if (!engine->vm->writer->detailed)
        return JS_NewInt32(js, 1);
    SCOPED char *api = js_string(js, argv[1]);
    const bool named = !JS_IsObject(argv[2]);
    JSValueConst extra = argv[named ? 2 : 3];
    SCOPED char *text = JS_IsString(extra) ? js_string(js, extra) : NULL;
    const uint32_t label =
        named ? label_internal(engine->labels, work, api, text, stack_place(engine->vm))
              : label_listener(engine->labels, work, api, argv[2], text);
    return JS_NewUint32(js, label);
}

static NATIVE(show_listener)
{
    struct vm *vm = vm_of(js);
    const uint32_t entry = writer_new_entry(vm->writer);
    loop_emit(vm->loop, (struct event){ .kind = EVENT_PLACE,
                                        .lane = LANE_WAIT_EVENT,
                                        .entry = entry,
                                        .label = js_uint(js, argv[0]),
                                        .frame = stack_here(vm),
                                        .value = NEVER });
    return JS_NewUint32(js, entry);
}

static NATIVE(hide_listener)
{
    loop_emit(vm_of(js)->loop,
              (struct event){ .kind = EVENT_REMOVE, .entry = js_uint(js, argv[0]) });
    return JS_UNDEFINED;
}

static NATIVE(not_modelled)
{
    struct vm *vm = vm_of(js);
    const char *name = report_keep_text(vm, js_string(js, argv[0]));
    if (str_starts(name, "child_process") || str_equal(name, "cluster.fork"))
        report_note(vm, RULE_NO_PROCESSES, NULL);
    else if (str_starts(name, "node:test"))
        report_note(vm, RULE_NO_TEST_RUNNER, NULL);
    report_stop(vm, RULE_NOT_MODELLED, name);
}

enum rule host_rule(JSContext *js, JSValueConst name)
{
    SCOPED char *text = js_string(js, name);
    const enum rule rule = rule_named(text);
    assert(rule < RULE_COUNT && "the library has misspelt a rule");
    return rule;
}

static NATIVE(note)
{
    SCOPED char *text = JS_IsUndefined(argv[1]) ? NULL : js_string(js, argv[1]);
    report_note(vm_of(js), host_rule(js, argv[0]), text);
    return JS_UNDEFINED;
}

static NATIVE(race)
{
    struct loop *loop = vm_of(js)->loop;
    return JS_NewBool(js, loop_race(loop, host_rule(js, argv[0]), loop->position));
}

/* (function, label): the library's own microtasks bring their label. */
static NATIVE_MAGIC(queue_microtask)
{
    struct engine *engine = engine_of(js);
    if (!JS_IsFunction(js, argv[0]))
        return library_call(engine->vm, "common/errors", "rejectCallback", 1, argv);
    const uint32_t label =
        magic ? js_uint(js, argv[1])
              : label_callback(engine->labels, WORK_MICROTASK, "queueMicrotask", argv[0]);
    jobs_queue_microtask(engine->jobs, argv[0], label);
    return JS_UNDEFINED;
}

static NATIVE(encode_utf8)
{
    size_t bytes;
    const char *text = JS_ToCStringLen(js, &bytes, argv[0]);
    if (!text)
        return JS_EXCEPTION;
    const JSValue buffer = JS_NewArrayBufferCopy(js, (const uint8_t *)text, bytes);
    JS_FreeCString(js, text);
    return buffer;
}

static NATIVE(decode_utf8)
{
    size_t size;
    const uint8_t *bytes = JS_GetArrayBuffer(js, &size, argv[0]);
    return bytes ? JS_NewStringLen(js, (const char *)bytes, size) : JS_EXCEPTION;
}

static NATIVE(reply_for)
{
    SCOPED char *url = js_string(js, argv[0]);
    const size_t length = strlen(url);
    const char *body = NULL;
    vec_each (const char *const, reply, &host_of(js)->scenario->replies) {
        if (str_starts(*reply, url) && (*reply)[length] == '=')
            body = *reply + length + 1;
    }
    return body ? JS_NewString(js, body) : JS_UNDEFINED;
}

static NATIVE(latency_for)
{
    SCOPED char *url = js_string(js, argv[0]);
    return JS_NewFloat64(js, scenario_latency_ms(host_of(js)->scenario, url));
}

#define SHOW_TRAIT(name, in_library) \
    js_define_hidden(js, object, #in_library, JS_NewBool(js, profile->traits.name));

static JSValue describe_profile(JSContext *js, const struct profile *profile)
{
    const JSValue object = JS_NewObjectProto(js, JS_NULL);
    js_define_hidden(js, object, "version", JS_NewString(js, profile->version));
    TRAITS(SHOW_TRAIT)
    return object;
}

void natives_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("write", 2, write_text),
        JS_CFUNC_DEF("promiseState", 1, promise_state),
        JS_CFUNC_DEF("isProxy", 1, is_proxy),
        JS_CFUNC_DEF("label", 4, make_label),
        JS_CFUNC_DEF("showListener", 1, show_listener),
        JS_CFUNC_DEF("hideListener", 1, hide_listener),
        JS_CFUNC_DEF("notModelled", 1, not_modelled),
        JS_CFUNC_DEF("note", 2, note),
        JS_CFUNC_DEF("race", 1, race),
        JS_CFUNC_MAGIC_DEF("microtask", 2, queue_microtask, true),
        JS_CFUNC_DEF("encode", 1, encode_utf8),
        JS_CFUNC_DEF("decode", 1, decode_utf8),
        JS_CFUNC_DEF("latencyFor", 1, latency_for),
        JS_CFUNC_DEF("replyFor", 1, reply_for),
    };
    static const JSCFunctionListEntry globals[] = {
        JS_CFUNC_MAGIC_DEF("queueMicrotask", 1, queue_microtask, false),
    };
    JSContext *js = host->vm.js;
    JSValueConst object = host->vm.natives;
    JS_DEFINE_ALL(js, object, natives);
    evidence_install(host);
    host_define_globals(host, globals, COUNT_OF(globals));
    js_define_hidden(js, object, "profile", describe_profile(js, host->vm.profile));
    js_define_hidden(js, object, "global", JS_GetGlobalObject(js));
    const char *root = host->vm.program->root;
    js_define_hidden(js, object, "root", root ? JS_NewString(js, root) : JS_UNDEFINED);
    js_define_hidden(js, object, "mainPath",
                     JS_NewString(js, program_main(host->vm.program)->path));
}
