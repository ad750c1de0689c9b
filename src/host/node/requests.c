/* Gives the library the requests of a scenario; assets/node/net/outside.js sends them. */
#include "host/node/node_host.h"

static NATIVE(list_requests)
{
    const JSValue list = JS_NewArray(js);
    uint32_t count = 0;
    vec_each (const struct input, input, &host_of(js)->scenario->inputs) {
        if (input->kind != INPUT_REQUEST)
            continue;
        const JSValue request = JS_NewObjectProto(js, JS_NULL);
        js_define_hidden(js, request, "text", JS_NewString(js, input->text));
        js_define_hidden(js, request, "time", JS_NewFloat64(js, (double)input->time / MILLISECOND));
        js_define_hidden(js, request, "isLive", JS_NewBool(js, input->after_steps > 0));
        JS_DefinePropertyValueUint32(js, list, count++, request, JS_PROP_C_W_E);
    }
    return list;
}

/* (rule, the request's name, milliseconds since it was sent, the reply) */
static NATIVE(note_reply)
{
    struct vm *vm = vm_of(js);
    SCOPED char *name = js_string(js, argv[1]);
    SCOPED char *reply = js_string(js, argv[3]);
    loop_emit(vm->loop, (struct event){ .kind = EVENT_NOTE,
                                        .rule = host_rule(js, argv[0]),
                                        .number = writer_name(vm->writer, name),
                                        .value = clock_duration(js, argv[2]),
                                        .text = writer_name(vm->writer, reply) });
    return JS_UNDEFINED;
}

void node_requests_finish(struct node_host *host, bool still_listens)
{
    struct vm *vm = &host->host.vm;
    JSValue listens = JS_NewBool(vm->js, still_listens);
    if (scenario_count_requests(host->host.scenario))
        js_discard(vm->js, library_call(vm, "node/net/outside", "finish", 1, &listens));
}

static void await_requests(struct node_loop *node)
{
    struct node_host *host = OWNER_OF(node, struct node_host, node);
    if (!scenario_count_requests(host->host.scenario))
        report_note(&host->host.vm, RULE_NO_REQUEST, NULL);
    else if (node->ref_intervals)
        report_note(&host->host.vm, RULE_INTERVALS_LEFT, NULL);
    node_requests_finish(host, true);
    report_finish(&host->host.vm, RULE_AWAITS_REQUEST, STATUS_OK, NULL);
}

void node_requests_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("requests", 0, list_requests),
        JS_CFUNC_DEF("noteReply", 4, note_reply),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
    node_on_only_listening(&host->node, await_requests);
}
