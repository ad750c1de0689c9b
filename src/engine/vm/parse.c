#include "engine/vm/parse.h"

#include "engine/vm/js.h"

static size_t offset_of(JSContext *js, JSValueConst error, const char *text)
{
    const uint32_t column = js_uint(js, js_own_value(js, error, "columnNumber"));
    const char *line = text;
    for (uint32_t left = js_uint(js, js_own_value(js, error, "lineNumber"));
         left > 1 && strchr(line, '\n'); left--)
        line = strchr(line, '\n') + 1;
    return text_skip_characters(text, (size_t)(line - text), MAX(column, 1) - 1);
}

/* A module also fails here for want of its imports, but not with a SyntaxError. */
static size_t try_as(JSContext *js, int type, const char *opening, const char *text,
                     const char *closing)
{
    SCOPED char *whole = str_format("%s%s%s", opening, text, closing);
    SCOPED_VALUE(js, code, JS_Eval(js, whole, strlen(whole), "", type | JS_EVAL_FLAG_COMPILE_ONLY));
    if (!JS_IsException(code))
        return NO_SYNTAX_ERROR;
    SCOPED_VALUE(js, error, JS_GetException(js));
    SCOPED char *name = js_string_property(js, error, "name");
    const size_t offset = MAX(offset_of(js, error, whole), strlen(opening)) - strlen(opening);
    return str_equal(name, "SyntaxError") ? MIN(offset, strlen(text)) : NO_SYNTAX_ERROR;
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
