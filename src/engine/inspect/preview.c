#include "engine/inspect/preview.h"

#include "base/ascii.h"
#include "base/text.h"

#include <math.h>

enum {
    PREVIEW_DEPTH = 2,
    PREVIEW_BYTES = 60, /* no further member is begun past this */
    STRING_BYTES = 60,
    PREVIEWED_MEMBERS = 20,
};

struct preview {
    struct inspector *inspector;
    const struct preview_filter *filter; /* or NULL */
    struct buf *out;
    size_t start;
};

static void add_value(const struct preview *preview, JSValueConst value, int levels);

static void add_string(struct inspector *inspector, JSValueConst value, const char *quote,
                       struct buf *out)
{
    JSContext *js = inspector->vm->js;
    SCOPED_VALUE(js, string,
                 JS_IsString(value) ? inspect_start_of(inspector, value, STRING_BYTES + 2)
                                    : JS_DupValue(js, value));
    size_t bytes = 0;
    const char *text = JS_ToCStringLen(js, &bytes, string);
    if (!text)
        js_discard(js, JS_EXCEPTION);
    size_t at = 0;
    buf_puts(out, quote);
    for (; at < bytes && (at < STRING_BYTES || ((unsigned char)text[at] & 0xC0) == 0x80); at++) {
        static const char specials[] = "\n\r\t\\'";
        const char *special = text[at] ? strchr(specials, text[at]) : NULL;
        if (special && (*quote || *special < ' '))
            buf_printf(out, "\\%c", "nrt\\'"[special - specials]);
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
    SCOPED struct buf text = { 0 };
    JS_PrintValue(js, write_part, &text, value, &options);
    text_add_squeezed(out, buf_text(&text), text.length, STRING_BYTES);
}

static void add_primitive(struct inspector *inspector, JSValueConst value, struct buf *out)
{
    JSContext *js = inspector->vm->js;
    const bool is_zero = JS_IsNumber(value) && JS_SameValueZero(js, value, JS_NewInt32(js, 0));
    if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) {
        buf_add_integer(out, JS_VALUE_GET_INT(value));
    } else if (JS_IsString(value)) {
        add_string(inspector, value, "'", out);
    } else if (JS_IsSymbol(value)) {
        add_as_engine_prints(js, value, out);
    } else if (is_zero && signbit(js_number(js, value))) {
        buf_puts(out, "-0");
    } else if (JS_IsBigInt(js, value) && inspect_is_huge(inspector, value)) {
        buf_puts(out, "BigInt {…}");
    } else {
        add_string(inspector, value, "", out);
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

void preview_key(struct inspector *inspector, const struct member *member, struct buf *out)
{
    const struct preview preview = { inspector, NULL, out, out->length };
    const bool is_name =
        JS_IsString(member->key) && (member->kind == MEMBER_PROPERTY ||
                                     member->kind == MEMBER_RESULT || member->kind == MEMBER_FACT);
    SCOPED char *name = is_name ? js_string(inspector->vm->js, member->key) : NULL;
    buf_puts(out, member->kind == MEMBER_LISTENED ? "on(" : "");
    if (name && (member->kind != MEMBER_PROPERTY || is_identifier(name)))
        add_string(inspector, member->key, "", out);
    else
        add_value(&preview, member->key, 0);
    buf_puts(out, member->kind == MEMBER_LISTENED ? ")" : "");
}

static void add_member(const struct preview *preview, const struct member *member, int levels)
{
    static const char *const joints[] = {
        [MEMBER_PROPERTY] = ": ", [MEMBER_ENTRY] = " => ", [MEMBER_LISTENED] = ": ",
        [MEMBER_RESULT] = " ",    [MEMBER_FACT] = ": ",
    };
    const bool is_item =
        member->kind == MEMBER_INDEX || (member->kind == MEMBER_FACT && JS_IsNumber(member->key));
    if (member->kind == MEMBER_ELEMENT) {
        add_value(preview, member->key, 0);
        return;
    }
    if (!is_item) {
        preview_key(preview->inspector, member, preview->out);
        buf_puts(preview->out, joints[member->kind]);
    }
    if (member->kind == MEMBER_FACT)
        add_string(preview->inspector, member->value, "", preview->out);
    else
        add_value(preview, member->value, levels);
}

static void add_members(const struct preview *preview, const struct members *members, int levels)
{
    struct buf *out = preview->out;
    size_t told = 0;
    for (; told < members->count && out->length - preview->start < PREVIEW_BYTES; told++) {
        buf_puts(out, told ? ", " : "");
        add_member(preview, &members->items[told], levels);
    }
    if (told < members->total && told)
        buf_printf(out, ", … %zu more", members->total - told);
    else if (told < members->total)
        buf_puts(out, "…");
}

/* Returns whether it has one: the class of a plain object or array goes unsaid. */
static bool add_class(const struct preview *preview, JSValueConst object)
{
    struct buf *out = preview->out;
    const size_t start = out->length;
    inspect_class_name(preview->inspector, object, out);
    if (str_listed("Object Array", buf_text(out) + start, out->length - start))
        buf_truncate(out, start);
    else if (out->length > start)
        buf_putc(out, ' ');
    return out->length > start;
}

static void add_object(const struct preview *preview, JSValueConst object, enum shape shape,
                       int levels)
{
    struct buf *out = preview->out;
    const bool has_class = add_class(preview, object);
    const bool is_list = shape == SHAPE_ARRAY;
    if (shape == SHAPE_CLOSED || !levels ||
        (preview->filter && !preview->filter->opens(preview->filter->context, object))) {
        buf_puts(out, is_list ? "[…]" : "{…}");
        return;
    }
    struct members members;
    inspect_members(preview->inspector, object, PREVIEWED_MEMBERS, &members);
    if (members.total) {
        buf_puts(out, is_list ? "[" : "{ ");
        add_members(preview, &members, levels - 1);
        buf_puts(out, is_list ? "]" : " }");
    } else if (shape == SHAPE_OBJECT && has_class) {
        /* It may keep its state out of sight, so it is not said to be empty. */
        buf_truncate(out, out->length - 1);
    } else {
        buf_puts(out, shape == SHAPE_PROMISE ? "{ <pending> }" : is_list ? "[]" : "{}");
    }
    members_free(preview->inspector->vm->js, &members);
}

static void add_error(const struct preview *preview, JSValueConst error)
{
    JSContext *js = preview->inspector->vm->js;
    SCOPED_VALUE(js, message, inspect_property(preview->inspector, error, "message"));
    inspect_class_name(preview->inspector, error, preview->out);
    const size_t bare = preview->out->length;
    buf_puts(preview->out, ": ");
    if (JS_IsString(message))
        add_string(preview->inspector, message, "", preview->out);
    if (preview->out->length == bare + strlen(": "))
        buf_truncate(preview->out, bare);
}

/* The library's names for its functions are not those of the real runtime. */
static void add_own_function(const struct preview *preview, JSValueConst function)
{
    if (function_is_in_library(preview->inspector->vm, function)) {
        buf_puts(preview->out, "ƒ <built-in>");
        return;
    }
    SCOPED char *name = inspect_function_name(preview->inspector, function);
    if (*name ||
        !preview->inspector->vm->hooks->add_gist(preview->inspector->vm, function, preview->out)) {
        buf_puts(preview->out, *name ? "ƒ " : "ƒ");
        text_add_squeezed(preview->out, name, strlen(name), STRING_BYTES);
    }
}

/* The wrapper that `once` makes stands for the listener that it keeps. */
static void add_function(const struct preview *preview, JSValueConst function)
{
    SCOPED_VALUE(preview->inspector->vm->js, listener,
                 js_own_value(preview->inspector->vm->js, function, "listener"));
    const bool wraps = inspect_shape(preview->inspector, listener) == SHAPE_FUNCTION &&
                       !place_of_function(preview->inspector->vm, function).script;
    add_own_function(preview, wraps ? listener : function);
    buf_puts(preview->out, wraps ? " <once>" : "");
}

static void add_value(const struct preview *preview, JSValueConst value, int levels)
{
    const enum shape shape = inspect_shape(preview->inspector, value);
    if (shape == SHAPE_PRIMITIVE)
        add_primitive(preview->inspector, value, preview->out);
    else if (shape == SHAPE_FUNCTION)
        add_function(preview, value);
    else if (shape == SHAPE_ERROR)
        add_error(preview, value);
    else if (shape == SHAPE_DATE)
        inspect_add_date(preview->inspector, value, preview->out);
    else if (shape == SHAPE_REGEXP)
        add_as_engine_prints(preview->inspector->vm->js, value, preview->out);
    else
        add_object(preview, value, shape, levels);
}

void preview_value(struct inspector *inspector, JSValueConst value, struct buf *out)
{
    add_value(&(struct preview){ inspector, NULL, out, out->length }, value, PREVIEW_DEPTH);
}

uint32_t preview_text(struct inspector *inspector, JSValueConst value,
                      const struct preview_filter *filter)
{
    struct buf text = { 0 };
    add_value(&(struct preview){ inspector, filter, &text, 0 }, value, PREVIEW_DEPTH);
    return writer_take_name(inspector->vm->writer, &text);
}

void preview_arguments(struct inspector *inspector, int count, JSValueConst *values,
                       struct buf *out)
{
    const struct preview preview = { inspector, NULL, out, out->length };
    while (count > 0 && JS_IsUndefined(values[count - 1]))
        count--;
    for (int i = 0; i < count; i++) {
        buf_puts(out, i ? ", " : "");
        if (out->length - preview.start >= PREVIEW_BYTES) {
            buf_puts(out, "…");
            return;
        }
        add_value(&preview, values[i], PREVIEW_DEPTH);
    }
}
