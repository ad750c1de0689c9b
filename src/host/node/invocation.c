/* What a Node process is started with: its arguments, environment and standard input. */
#include "host/node/node_host.h"

#include "host/standard_input.h"

static NATIVE(list_arguments)
{
    const struct scenario *scenario = host_of(js)->scenario;
    const JSValue list = JS_NewArray(js);
    for (uint32_t i = 0; i < scenario->arguments.count; i++)
        JS_SetPropertyUint32(js, list, i, JS_NewString(js, scenario->arguments.items[i]));
    return list;
}

static NATIVE(list_variables)
{
    const JSValue variables = JS_NewObject(js);
    vec_each (const char *const, given, &host_of(js)->scenario->environment) {
        SCOPED char *name = mem_copy(*given, strcspn(*given, "="));
        const char *value = scenario_variable(host_of(js)->scenario, name);
        if (value)
            JS_SetPropertyStr(js, variables, name, JS_NewString(js, value));
    }
    return variables;
}

static NATIVE(input_is_file)
{
    return JS_NewBool(js, standard_input_is_file(host_of(js)->scenario));
}

static NATIVE(read_input)
{
    struct host *host = host_of(js);
    SCOPED struct buf bytes = { 0 };
    /* A worker's standard input is empty. */
    if (host->setup->worker)
        return JS_NewArrayBufferCopy(js, (const uint8_t *)"", 0);
    /* What the program has printed so far may be the prompt that the writer waits for. */
    writer_flush(host->vm.writer);
    standard_input_fill_spool(host->scenario);
    if (!standard_input_get(host->scenario, &bytes)) {
        buf_free(&bytes);
        report_stop(&host->vm, RULE_INPUT_LIMIT,
                    report_keep_text(&host->vm, str_format("%d", STANDARD_INPUT_MB)));
    }
    return JS_NewArrayBufferCopy(js, (const uint8_t *)buf_text(&bytes), bytes.length);
}

void node_invocation_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("programArguments", 0, list_arguments),
        JS_CFUNC_DEF("environment", 0, list_variables),
        JS_CFUNC_DEF("inputIsFile", 0, input_is_file),
        JS_CFUNC_DEF("readInput", 0, read_input),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
