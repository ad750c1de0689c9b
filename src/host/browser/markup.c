/* Hands parsed HTML and selectors to the library, and the files that a page links to. */
#include "host/browser/browser_host.h"
#include "program/page.h"
#include "syntax/selector.h"

#include <errno.h>

struct token_list {
    JSContext *js;
    const char *text;
    bool from_main_file; /* so that offsets mean something */
    JSValue tokens;
    uint32_t count;
};

static void set_span(const struct token_list *list, JSValueConst object, struct span span)
{
    if (list->from_main_file && span.end) {
        JS_SetPropertyStr(list->js, object, "start", JS_NewUint32(list->js, span.start));
        JS_SetPropertyStr(list->js, object, "end", JS_NewUint32(list->js, span.end));
    }
}

static JSValue add_token(struct token_list *list, const char *kind, const char *text)
{
    const JSValue token = JS_NewObject(list->js);
    JS_SetPropertyStr(list->js, token, "kind", JS_NewString(list->js, kind));
    JS_SetPropertyStr(list->js, token, "text", JS_NewString(list->js, text));
    JS_SetPropertyUint32(list->js, list->tokens, list->count++, token);
    return token;
}

static void on_open(void *context, const char *tag, const GumboVector *attributes,
                    struct span content)
{
    struct token_list *list = context;
    JSContext *js = list->js;
    JSValueConst token = add_token(list, "open", tag);
    const JSValue all = JS_NewArray(js);
    for (unsigned i = 0; i < attributes->length; i++) {
        const GumboAttribute *attribute = attributes->data[i];
        const JSValue one = JS_NewObject(js);
        JS_SetPropertyStr(js, one, "name", JS_NewString(js, attribute->name));
        JS_SetPropertyStr(js, one, "value", JS_NewString(js, attribute->value));
        set_span(list, one, page_value_span(attribute, list->text));
        JS_SetPropertyUint32(js, all, i, one);
    }
    JS_SetPropertyStr(js, token, "attributes", all);
    set_span(list, token, content);
}

static void on_close(void *context)
{
    add_token(context, "close", "");
}

static void on_text(void *context, const char *text, bool is_comment)
{
    add_token(context, is_comment ? "comment" : "text", text);
}

static JSValue tokens_of(JSContext *js, const char *text, size_t size, const char *parent_tag)
{
    struct vm *vm = vm_of(js);
    const size_t too_deep = page_too_deep_at(text, size, vm->limits.nesting);
    if (too_deep < size) {
        if (!parent_tag)
            report_blame(
                vm, writer_frame(vm->writer,
                                 &(struct frame){
                                     .source = 1,
                                     .line = file_line_of(program_main(vm->program), too_deep) }));
        report_stop(vm, RULE_NESTING_LIMIT, NULL);
    }
    struct token_list list = { js, text, !parent_tag, JS_NewArray(js), 0 };
    page_read(text, size, parent_tag, &(struct page_reader){ on_open, on_close, on_text, &list });
    return list.tokens;
}

static NATIVE(parse_page)
{
    const struct file *file = program_main(vm_of(js)->program);
    return tokens_of(js, file->text, browser_host_of(js)->main_script ? 0 : file->size, NULL);
}

/* (html, the parent's tag) */
static NATIVE(parse_fragment)
{
    SCOPED char *text = js_string(js, argv[0]);
    SCOPED char *tag = js_string(js, argv[1]);
    return tokens_of(js, text, strlen(text), tag);
}

static void set_slice(JSContext *js, JSValueConst object, const char *name, struct slice slice)
{
    JS_SetPropertyStr(js, object, name,
                      JS_NewStringLen(js, slice.length ? slice.bytes : "", slice.length));
}

/* (text): an array of parts, or undefined for what is no selector. */
static NATIVE(parse_selector)
{
    SCOPED char *text = js_string(js, argv[0]);
    struct selector selector;
    const bool valid = selector_parse(&selector, text);
    const JSValue parts = valid ? JS_NewArray(js) : JS_UNDEFINED;
    for (uint32_t i = 0; valid && i < selector.parts.count; i++) {
        const struct selector_part *part = &selector.parts.items[i];
        const JSValue object = JS_NewObject(js);
        set_slice(js, object, "combinator",
                  (struct slice){ &part->combinator, part->combinator != 0 });
        set_slice(js, object, "kind", (struct slice){ &part->kind, 1 });
        set_slice(js, object, "name", part->name);
        set_slice(js, object, "comparison", part->comparison);
        set_slice(js, object, "value", part->value);
        JS_SetPropertyUint32(js, parts, i, object);
    }
    vec_free(&selector.parts);
    return parts;
}

/* (path): the bytes of a file that the page may read, or undefined. */
static NATIVE(linked_file)
{
    struct engine *engine = engine_of(js);
    SCOPED char *path = js_string(js, argv[0]);
    SCOPED char *real = program_confine(engine->vm->program, path);
    if (!real && errno == EACCES && engine->vm->program->folder)
        modules_note_refusal(engine, path);
    return real && is_plain_file(real) ? host_read_bytes(js, real) : JS_UNDEFINED;
}

void browser_markup_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("parsePage", 0, parse_page),
        JS_CFUNC_DEF("parseFragment", 2, parse_fragment),
        JS_CFUNC_DEF("parseSelector", 1, parse_selector),
        JS_CFUNC_DEF("linkedFile", 1, linked_file),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
