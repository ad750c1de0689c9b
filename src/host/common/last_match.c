/* RegExp.$1 and its kin. A match only leaves its place here; the library works out the rest. */
#include "host/common/host.h"

/* What follows the $ in each name. The first few have a longer name too. */
static const char signs[] = "_&+`'123456789";
static const char *const long_names[sizeof(signs)] = { "input", "lastMatch", "lastParen",
                                                       "leftContext", "rightContext" };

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
    SCOPED_VALUE(js, name, JS_NewStringLen(js, (char[]){ '$', signs[magic] }, 2));
    JSValue arguments[] = { name, kept[0], kept[1], kept[2] };
    return library_call(&host->vm, "common/last-match", "read", COUNT_OF(arguments), arguments);
}

void last_match_install(struct host *host)
{
    JSContext *js = host->vm.js;
    SCOPED_VALUE(js, constructor, js_global(js, "RegExp"));
    host->last_match[0] = host->last_match[1] = JS_UNDEFINED;
    host->last_match[2] = JS_NewInt32(js, 0);
    for (int i = 0; signs[i]; i++) {
        const char *const names[] = { (char[]){ '$', signs[i], '\0' }, long_names[i] };
        SCOPED_VALUE(js, get,
                     JS_NewCFunctionMagic(js, read_part, "", 0, JS_CFUNC_generic_magic, i));
        for (size_t j = 0; j < COUNT_OF(names) && names[j]; j++) {
            const JSAtom name = JS_NewAtom(js, names[j]);
            JS_DefinePropertyGetSet(js, constructor, name, JS_DupValue(js, get), JS_UNDEFINED,
                                    JS_PROP_CONFIGURABLE);
            JS_FreeAtom(js, name);
        }
    }
}
