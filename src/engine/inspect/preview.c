#include "engine/inspect/preview.h"

#include "base/ascii.h"
#include "base/text.h"
#include "engine/jobs/labels.h"
#include "engine/values/closures.h"

#include <math.h>
#include <string.h>

enum {
    SKETCH_DEPTH = 2,
    SKETCH_BYTES = 60, /* no further member is begun past this */
    STRING_BYTES = 60,
    SKETCHED_MEMBERS = 20,
};

struct sketch {
    struct engine *engine;
    sketch_filter *opens;
    struct buf *out;
    size_t start;
};

static void add_value(const struct sketch *sketch, JSValueConst value, int levels);

static void add_string(struct engine *engine, JSValueConst value, const char *quote,
                       struct buf *out)
{
    JSContext *js = engine->js;
    const JSValue string = JS_IsString(value) ? peek_start_of(engine, value, STRING_BYTES + 2)
                                              : JS_DupValue(js, value);
    size_t bytes = 0;
    const char *text = JS_ToCStringLen(js, &bytes, string);
    JS_FreeValue(js, string);
    if (!text)
        js_discard(js, JS_EXCEPTION);
    size_t at = 0;
    buf_puts(out, quote);
    for (; at < bytes && (at < STRING_BYTES || ((unsigned char)text[at] & 0xC0) == 0x80); at++) {
        const char *special = text[at] ? strchr("\n\r\t\\'", text[at]) : NULL;
        if (special && (*quote || (unsigned char)*special < ' '))
            buf_printf(out, "\\%c",
                       *special == '\n'   ? 'n'
                       : *special == '\r' ? 'r'
                       : *special == '\t' ? 't'
                                          : *special);
        else if ((unsigned char)text[at] < ' ')
            buf_printf(out, "\\x%02X", text[at]);
        else
            buf_putc(out, text[at]);
    }
    buf_puts(out, at < bytes ? "…" : "");
    buf_puts(out, quote);
    JS_FreeCString(js, text);
}

static void write_part(void *out, const char *text, size_t bytes)
{
    buf_add(out, text, bytes);
}

/* For what only the engine can read. */
static void add_as_engine_prints(JSContext *js, JSValueConst value, struct buf *out)
{
    const JSPrintValueOptions options = { .max_depth = 1, .max_string_length = STRING_BYTES };
    struct buf text = { 0 };
    JS_PrintValue(js, write_part, &text, value, &options);
    text_add_squeezed(out, buf_text(&text), text.length, STRING_BYTES);
    buf_free(&text);
}

static void add_primitive(struct engine *engine, JSValueConst value, struct buf *out)
{
    JSContext *js = engine->js;
    const bool is_zero = JS_IsNumber(value) && JS_SameValueZero(js, value, JS_NewInt32(js, 0));
    if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) {
        buf_add_integer(out, JS_VALUE_GET_INT(value));
    } else if (JS_IsString(value)) {
        add_string(engine, value, "'", out);
    } else if (JS_IsSymbol(value)) {
        add_as_engine_prints(js, value, out);
    } else if (is_zero && signbit(js_number(js, value))) {
        buf_puts(out, "-0");
    } else if (JS_IsBigInt(js, value) && peek_is_huge(engine, value)) {
        buf_puts(out, "BigInt {…}");
    } else {
        add_string(engine, value, "", out);
        buf_puts(out, JS_IsBigInt(js, value) ? "n" : "");
    }
}

static bool is_identifier(const char *text)
{
    const char *at = text + (*text == '#');
    while (ascii_is_alnum(*at) || *at == '_' || *at == '$' || (unsigned char)*at > 0x7F)
        at++;
    return !*at && at > text && !ascii_is_digit(*text);
}

void sketch_key(struct engine *engine, const struct member *member, struct buf *out)
{
    const struct sketch sketch = { engine, NULL, out, out->length };
    const bool is_name =
        JS_IsString(member->key) && (member->kind == MEMBER_PROPERTY ||
                                     member->kind == MEMBER_RESULT || member->kind == MEMBER_FACT);
    char *name = is_name ? js_string(engine->js, member->key) : NULL;
    buf_puts(out, member->kind == MEMBER_LISTENED ? "on(" : "");
    if (name && (member->kind != MEMBER_PROPERTY || is_identifier(name)))
        add_string(engine, member->key, "", out);
    else
        add_value(&sketch, member->key, 0);
    buf_puts(out, member->kind == MEMBER_LISTENED ? ")" : "");
    free(name);
}

static void add_member(const struct sketch *sketch, const struct member *member, int levels)
{
    static const char *const joints[] = {
        [MEMBER_PROPERTY] = ": ", [MEMBER_ENTRY] = " => ", [MEMBER_LISTENED] = ": ",
        [MEMBER_RESULT] = " ",    [MEMBER_FACT] = ": ",
    };
    const bool is_item =
        member->kind == MEMBER_INDEX || (member->kind == MEMBER_FACT && JS_IsNumber(member->key));
    if (member->kind == MEMBER_ELEMENT) {
        add_value(sketch, member->key, 0);
        return;
    }
    if (!is_item) {
        sketch_key(sketch->engine, member, sketch->out);
        buf_puts(sketch->out, joints[member->kind]);
    }
    if (member->kind == MEMBER_FACT)
        add_string(sketch->engine, member->value, "", sketch->out);
    else
        add_value(sketch, member->value, levels);
}

static void add_members(const struct sketch *sketch, const struct members *members, int levels)
{
    struct buf *out = sketch->out;
    size_t told = 0;
    for (; told < members->count && out->length - sketch->start < SKETCH_BYTES; told++) {
        buf_puts(out, told ? ", " : "");
        add_member(sketch, &members->items[told], levels);
    }
    if (told < members->total && told)
        buf_printf(out, ", … %zu more", members->total - told);
    else if (told < members->total)
        buf_puts(out, "…");
}

/* Returns whether it has one: the class of a plain object or array goes unsaid. */
static bool add_class(const struct sketch *sketch, JSValueConst object)
{
    struct buf *out = sketch->out;
    const size_t start = out->length;
    peek_class_name(sketch->engine, object, out);
    if (str_listed("Object Array", buf_text(out) + start, out->length - start))
        buf_truncate(out, start);
    else if (out->length > start)
        buf_putc(out, ' ');
    return out->length > start;
}

static void add_object(const struct sketch *sketch, JSValueConst object, enum shape shape,
                       int levels)
{
    struct buf *out = sketch->out;
    const bool has_class = add_class(sketch, object);
    const bool is_list = shape == SHAPE_ARRAY;
    if (shape == SHAPE_CLOSED || !levels ||
        (sketch->opens && !sketch->opens(sketch->engine, object))) {
        buf_puts(out, is_list ? "[…]" : "{…}");
        return;
    }
    struct members members;
    peek_members(sketch->engine, object, SKETCHED_MEMBERS, &members);
    if (members.total) {
        buf_puts(out, is_list ? "[" : "{ ");
        add_members(sketch, &members, levels - 1);
        buf_puts(out, is_list ? "]" : " }");
    } else if (shape == SHAPE_OBJECT && has_class) {
        /* It may keep its state out of sight, so it is not said to be empty. */
        buf_truncate(out, out->length - 1);
    } else {
        buf_puts(out, shape == SHAPE_PROMISE ? "{ <pending> }" : is_list ? "[]" : "{}");
    }
    members_free(sketch->engine->js, &members);
}

static void add_error(const struct sketch *sketch, JSValueConst error)
{
    JSContext *js = sketch->engine->js;
    const JSValue message = peek_property(sketch->engine, error, "message");
    peek_class_name(sketch->engine, error, sketch->out);
    const size_t bare = sketch->out->length;
    buf_puts(sketch->out, ": ");
    if (JS_IsString(message))
        add_string(sketch->engine, message, "", sketch->out);
    if (sketch->out->length == bare + strlen(": "))
        buf_truncate(sketch->out, bare);
    JS_FreeValue(js, message);
}

/* The library's names for its functions are not those of the real runtime. */
static void add_own_function(const struct sketch *sketch, JSValueConst function)
{
    if (function_is_in_library(sketch->engine, function)) {
        buf_puts(sketch->out, "ƒ <built-in>");
        return;
    }
    char *name = function_name(sketch->engine, function);
    if (*name || !closures_add_gist(sketch->engine, function, sketch->out)) {
        buf_puts(sketch->out, *name ? "ƒ " : "ƒ");
        text_add_squeezed(sketch->out, name, strlen(name), STRING_BYTES);
    }
    free(name);
}

/* The wrapper that `once` makes stands for the listener that it keeps. */
static void add_function(const struct sketch *sketch, JSValueConst function)
{
    const JSValue listener = js_own_value(sketch->engine->js, function, "listener");
    const bool wraps = peek_shape(sketch->engine, listener) == SHAPE_FUNCTION &&
                       !place_of_function(sketch->engine, function).script;
    add_own_function(sketch, wraps ? listener : function);
    buf_puts(sketch->out, wraps ? " <once>" : "");
    JS_FreeValue(sketch->engine->js, listener);
}

static void add_value(const struct sketch *sketch, JSValueConst value, int levels)
{
    const enum shape shape = peek_shape(sketch->engine, value);
    if (shape == SHAPE_PRIMITIVE)
        add_primitive(sketch->engine, value, sketch->out);
    else if (shape == SHAPE_FUNCTION)
        add_function(sketch, value);
    else if (shape == SHAPE_ERROR)
        add_error(sketch, value);
    else if (shape == SHAPE_DATE)
        peek_add_date(sketch->engine, value, sketch->out);
    else if (shape == SHAPE_REGEXP)
        add_as_engine_prints(sketch->engine->js, value, sketch->out);
    else
        add_object(sketch, value, shape, levels);
}

void sketch_value(struct engine *engine, JSValueConst value, struct buf *out)
{
    add_value(&(struct sketch){ engine, NULL, out, out->length }, value, SKETCH_DEPTH);
}

uint32_t sketch_text(struct engine *engine, JSValueConst value, sketch_filter *opens)
{
    struct buf text = { 0 };
    add_value(&(struct sketch){ engine, opens, &text, 0 }, value, SKETCH_DEPTH);
    const uint32_t id = writer_name(engine->writer, text.bytes);
    buf_free(&text);
    return id;
}

void sketch_arguments(struct engine *engine, int count, JSValueConst *values, struct buf *out)
{
    const struct sketch sketch = { engine, NULL, out, out->length };
    while (count > 0 && JS_IsUndefined(values[count - 1]))
        count--;
    for (int i = 0; i < count; i++) {
        buf_puts(out, i ? ", " : "");
        if (out->length - sketch.start >= SKETCH_BYTES) {
            buf_puts(out, "…");
            return;
        }
        add_value(&sketch, values[i], SKETCH_DEPTH);
    }
}
