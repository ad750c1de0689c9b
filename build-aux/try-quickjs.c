/* configure runs this, to refuse a QuickJS that would build but then crash or mislead. */
#include <quickjs/quickjs.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static int finalized;
static char ran[4];

static void finalize(JSRuntime *runtime, JSValue object)
{
    (void)runtime;
    (void)object;
    finalized++;
}

/* The header counts references inline, so it must know where the library keeps the count. */
static bool header_matches_library(JSContext *js)
{
    JSClassID id = 0;
    JS_NewClass(JS_GetRuntime(js), JS_NewClassID(&id),
                &(JSClassDef){ .class_name = "Counted", .finalizer = finalize });
    const JSValue object = JS_NewObjectClass(js, (int)id);
    const JSValue container = JS_NewArray(js);
    JS_SetPropertyUint32(js, container, 0, JS_DupValue(js, object));
    JS_SetPropertyStr(js, container, "length", JS_NewInt32(js, 0));
    if (finalized)
        return false;
    JS_FreeValue(js, object);
    return finalized == 1;
}

static JSValue note(JSContext *js, int argc, JSValueConst *argv)
{
    (void)js;
    ran[strlen(ran)] = argc == 1 ? (char)JS_VALUE_GET_INT(argv[0]) : '?';
    return JS_UNDEFINED;
}

/* src/engine/jobs/jobs.h finds the program's jobs by queuing its own between them. */
static bool jobs_share_one_queue(JSContext *js)
{
    const char *const script = "Promise.resolve().then(() => {})";
    JSValue first = JS_NewInt32(js, 'a');
    JSValue last = JS_NewInt32(js, 'b');
    JS_EnqueueJob(js, note, 1, &first);
    JS_Eval(js, script, strlen(script), "script", JS_EVAL_TYPE_GLOBAL);
    JS_EnqueueJob(js, note, 1, &last);
    JSRuntime *runtime = JS_GetRuntime(js);
    const char *const after_each[] = { "a", "a", "ab" };
    for (size_t i = 0; i < sizeof(after_each) / sizeof(after_each[0]); i++) {
        if (JS_ExecutePendingJob(runtime, &js) != 1 || strcmp(ran, after_each[i]) != 0)
            return false;
    }
    return !JS_IsJobPending(runtime);
}

int main(void)
{
    JSContext *js = JS_NewContext(JS_NewRuntime());
    const char *problem = NULL;
    if (!header_matches_library(js))
        problem = "quickjs.h and libquickjs.a are of different versions";
    else if (!jobs_share_one_queue(js))
        problem = "jobs do not run one at a time, oldest first";
    if (problem)
        fprintf(stderr, "%s\n", problem);
    return problem != NULL;
}
