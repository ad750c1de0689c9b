#include "engine/vm/parse_check.h"

#include "instrument/probes.h"
#include "syntax/unparse.h"

/* The bytecode has no lines and no source text. False when the code does not compile. */
static bool add_bytecode(JSContext *js, const struct parse_question *question, const char *code,
                         size_t size, struct buf *out)
{
    SCOPED struct buf whole = { 0 };
    buf_puts(&whole, question->opening);
    if (size >= 2 && str_starts(code, "#!"))
        buf_puts(&whole, "//");
    buf_add(&whole, code, size);
    buf_puts(&whole, question->closing);

    JSRuntime *runtime = JS_GetRuntime(js);
    const int type = question->is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JS_SetStripInfo(runtime, JS_STRIP_DEBUG);
    SCOPED_VALUE(
        js, compiled,
        JS_Eval(js, buf_text(&whole), whole.length, "<trial>", type | JS_EVAL_FLAG_COMPILE_ONLY));
    JS_SetStripInfo(runtime, 0);

    size_t bytes = 0;
    uint8_t *bytecode = JS_IsException(compiled)
                            ? NULL
                            : JS_WriteObject(js, &bytes, compiled, JS_WRITE_OBJ_BYTECODE);
    if (!bytecode) {
        js_discard(js, JS_EXCEPTION);
        return false;
    }
    buf_add(out, bytecode, bytes);
    js_free(js, bytecode);
    return true;
}

static enum parse_result compare_as_given(JSContext *js, const struct parse_question *question)
{
    SCOPED struct buf original = { 0 };
    if (!add_bytecode(js, question, question->text, question->size, &original))
        return PARSE_UNKNOWN;
    SCOPED struct buf spelt = { 0 };
    SCOPED struct buf rival = { 0 };
    unparse(question->tree, question->text, &spelt);
    const bool is_same = add_bytecode(js, question, buf_text(&spelt), spelt.length, &rival) &&
                         rival.length == original.length &&
                         memcmp(buf_text(&rival), buf_text(&original), rival.length) == 0;
    return is_same ? PARSE_SAME : PARSE_DIFFERS;
}

/* QuickJS itself misreads a few forms. A text with one of those is compared once it is repaired. */
enum parse_result parse_check(JSContext *js, const struct parse_question *question)
{
    enum parse_result result = compare_as_given(js, question);
    struct probed_text repaired;
    if (result == PARSE_SAME || !probes_repair(&repaired, question->text, question->size,
                                               question->tree, PROBES_FOR_PARSER, PARSER_PREFIX))
        return result;
    struct parse_question again = *question;
    FREED_BY(syntax_free) TSTree *tree = syntax_parse(repaired.text.bytes, repaired.text.length);
    again.text = repaired.text.bytes;
    again.size = repaired.text.length;
    again.tree = tree;
    if (!ts_node_has_error(ts_tree_root_node(tree)))
        result = compare_as_given(js, &again);
    probes_free(&repaired);
    return result;
}
