/* RegExp.$1 and its kin. A match only leaves its place here; the library works out the rest. */
#include "host/common/host.h"

/* Each name, and then its longer one. */
static const char *const names[][2] = {
    { "$_", "input" },
    { "$&", "lastMatch" },
    { "$+", "lastParen" },
    { "$`", "leftContext" },
    { "$'", "rightContext" },
    { "$1" },
    { "$2" },
    { "$3" },
    { "$4" },
    { "$5" },
    { "$6" },
    { "$7" },
    { "$8" },
    { "$9" },
};

void last_match_keep(struct host *host, JSValueConst pattern, JSValueConst input,
                     JSValueConst match)
{
    JSContext *js = host->vm.js;
    const JSValue kept[] = { JS_DupValue(js, pattern), JS_DupValue(js, input),
                             JS_GetPropertyStr(js, match, "index") };
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        JS_FreeValue(js, host->last_match[i]);
        host->last_match[i] = kept[i];
    }
}

static NATIVE_MAGIC(read_part)
{
    struct host *host = host_of(js);
    const JSValue *kept = host->last_match;
    /* QuickJS finds all the matches of a `replace` before it calls back for the first. */
    if (JS_IsObject(kept[0]) && JS_SameValue(js, kept[0], host->built_in_subject) &&
        JS_ToBool(js, JS_GetPropertyStr(js, kept[0], "global")))
        report_stop(&host->vm, RULE_NOT_MODELLED, "RegExp.$1 in the callback of a global replace");
    JSValue arguments[] = { JS_NewString(js, names[magic][0]), kept[0], kept[1], kept[2] };
    const JSValue part =
        library_call(&host->vm, "common/last-match", "read", COUNT_OF(arguments), arguments);
    JS_FreeValue(js, arguments[0]);
    return part;
}

void last_match_install(struct host *host)
{
    JSContext *js = host->vm.js;
    const JSValue constructor = js_global(js, "RegExp");
    host->last_match[0] = host->last_match[1] = JS_UNDEFINED;
    host->last_match[2] = JS_NewInt32(js, 0);
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        const JSValue get = JS_NewCFunctionMagic(js, read_part, "", 0, JS_CFUNC_generic_magic, i);
        for (size_t j = 0; j < COUNT_OF(names[i]) && names[i][j]; j++) {
            const JSAtom name = JS_NewAtom(js, names[i][j]);
            JS_DefinePropertyGetSet(js, constructor, name, JS_DupValue(js, get), JS_UNDEFINED,
                                    JS_PROP_CONFIGURABLE);
            JS_FreeAtom(js, name);
        }
        JS_FreeValue(js, get);
    }
    JS_FreeValue(js, constructor);
}
