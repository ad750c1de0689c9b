#include "engine/vm/parse.h"

#include "engine/vm/js.h"
#include "syntax/file.h"

static uint32_t number_in(JSContext *js, JSValueConst error, const char *name)
{
    SCOPED_VALUE(js, value, JS_GetPropertyStr(js, error, name));
    const uint32_t number = js_uint(js, value);
    return MAX(number, 1);
}

static size_t offset_of(JSContext *js, JSValueConst error, const char *text)
{
    const char *line = text;
    for (uint32_t left = number_in(js, error, "lineNumber"); left > 1 && strchr(line, '\n'); left--)
        line = strchr(line, '\n') + 1;
    return text_skip_characters(text, (size_t)(line - text),
                                number_in(js, error, "columnNumber") - 1);
}

/* A module also fails here for want of its imports, but not with a SyntaxError. */
static size_t try_as(JSContext *js, int type, const char *opening, const char *text,
                     const char *closing)
{
    SCOPED char *whole = str_format("%s%s%s", opening, text, closing);
    SCOPED_VALUE(js, code, JS_Eval(js, whole, strlen(whole), "", type | JS_EVAL_FLAG_COMPILE_ONLY));
    size_t offset = NO_SYNTAX_ERROR;
    if (JS_IsException(code)) {
        SCOPED_VALUE(js, error, JS_GetException(js));
        SCOPED char *name = js_string_property(js, error, "name");
        if (str_equal(name, "SyntaxError"))
            offset = CLAMP(offset_of(js, error, whole), strlen(opening),
                           strlen(opening) + strlen(text)) -
                     strlen(opening);
    }
    return offset;
}

size_t parse_error_at(const char *text, size_t size)
{
    JSRuntime *runtime = JS_NewRuntime();
    JSContext *js = runtime ? JS_NewContextRaw(runtime) : NULL;
    if (!js)
        mem_exhausted();
    JS_AddIntrinsicBaseObjects(js);
    JS_AddIntrinsicEval(js);
    JS_AddIntrinsicRegExpCompiler(js);
    SCOPED char *code = mem_copy(text, size);
    if (str_starts(code, "#!"))
        code[0] = code[1] = '/';
    /* Of the two readings, the one that gets further is right. */
    size_t offset = try_as(js, JS_EVAL_TYPE_GLOBAL, "(function () {\n", code, "\n})");
    if (offset != NO_SYNTAX_ERROR) {
        const size_t as_module = try_as(js, JS_EVAL_TYPE_MODULE, "", code, "");
        offset = MAX(offset, as_module);
    }
    JS_FreeContext(js);
    JS_FreeRuntime(runtime);
    return offset;
}
