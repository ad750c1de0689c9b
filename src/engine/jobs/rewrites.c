#include "engine/jobs/rewrites.h"

#include "base/text.h"

enum {
    CONTINUATION_BYTES = 80
};

/* What the await or the return at a site is given. An arrow's expression is its own operand. */
static uint32_t operand_at(struct vm *vm, uint32_t site)
{
    struct probe_site *at = site_at(vm, site);
    if (at->operand)
        return at->operand;
    TSNode node = site_node(at);
    if (syntax_kind(node) == NODE_AWAIT || syntax_kind(node) == NODE_RETURN)
        node = syntax_operand(node);
    struct buf text = { 0 };
    if (!ts_node_is_null(node))
        script_quote(at->script, span_of(node), &text);
    at->operand = writer_take_name(vm->writer, &text);
    return at->operand;
}

static bool holds_statements(TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    return ts_node_is_null(node) || kind == NODE_BLOCK || kind == NODE_PROGRAM ||
           kind == NODE_CASE || syntax_is_function(kind);
}

/* Such a one may be all the body of a loop or an `if`, whose head does not run again. */
static bool is_simple_statement(TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    return kind == NODE_EXPRESSION_STATEMENT || kind == NODE_RETURN || kind == NODE_JUMP;
}

/* Adds text from an offset to the end of its line, or of a statement if that comes first. */
static void add_to_line_end(const char *text, uint32_t from, TSNode statement, struct buf *out)
{
    const char *line_end = str_find_or_end(text + from, '\n');
    buf_add(out, text + from, MIN((size_t)(line_end - text), span_of(statement).end) - from);
}

/* The first code to run after an await: its own statement, unless that only awaits. */
static void add_continuation(const struct script *script, TSNode await, struct buf *out)
{
    const char *text = script->file->text + script->start;
    TSNode statement = await;
    while (!is_simple_statement(statement) && !holds_statements(ts_node_parent(statement)))
        statement = ts_node_parent(statement);
    const bool only_awaits = syntax_kind(statement) == NODE_EXPRESSION_STATEMENT &&
                             ts_node_eq(syntax_operand(statement), await);
    if (only_awaits) {
        const TSNode next =
            holds_statements(ts_node_parent(statement)) ? syntax_next(statement) : (TSNode){ 0 };
        if (!ts_node_is_null(next))
            add_to_line_end(text, span_of(next).start, next, out);
        return;
    }
    uint32_t start = span_of(await).start;
    while (start > span_of(statement).start && text[start - 1] != '\n')
        start--;
    buf_add(out, text + start, span_of(await).start - start);
    buf_puts(out, AWAITED_VALUE);
    add_to_line_end(text, span_of(await).end, statement, out);
}

static uint32_t continuation_at(struct vm *vm, uint32_t site)
{
    struct probe_site *at = site_at(vm, site);
    SCOPED struct buf whole = { 0 };
    struct buf text = { 0 };
    add_continuation(at->script, site_node(at), &whole);
    text_add_squeezed(&text, buf_text(&whole), whole.length, CONTINUATION_BYTES);
    return writer_take_name(vm->writer, &text);
}

uint32_t rewrites_label_await(struct vm *vm, uint32_t id, uint32_t site)
{
    struct probe_site *at = site_at(vm, site);
    struct label label = writer_label_of(vm->writer, id);
    if (!id || label.internal || (!at->operand && syntax_kind(site_node(at)) != NODE_AWAIT))
        return id;
    if (!at->continuation)
        at->continuation = continuation_at(vm, site);
    label.rewrite = REWRITE_AWAIT;
    label.operand = operand_at(vm, site);
    label.continuation = at->continuation;
    return writer_label(vm->writer, &label);
}

uint32_t rewrites_label_handler(struct vm *vm, uint32_t id, uint32_t chain, bool is_finally)
{
    struct label label = writer_label_of(vm->writer, id);
    if (!id || (!chain && !is_finally))
        return id;
    label.chain = chain;
    label.rewrite = is_finally && !label.internal ? REWRITE_FINALLY : REWRITE_NONE;
    return writer_label(vm->writer, &label);
}

/*
 * In `try { return p } finally { log() }` the last statement is log(), but p is what is adopted.
 * Such a return has no probe, so the whole `try` stands for it.
 */
struct job_origin rewrites_adopter(struct job_origin origin)
{
    const struct probe_site at = { .script = origin.place.script,
                                   .offset = (uint32_t)origin.place.offset,
                                   .end = (uint32_t)origin.place.offset };
    TSNode node = site_node(&at);
    if (ts_node_is_null(node) || origin.result_site || !place_function(origin.place)->is_async)
        return origin;
    for (; !ts_node_is_null(node) && !syntax_is_function(syntax_kind(node));
         node = ts_node_parent(node)) {
        const TSNode clause = syntax_field(node, "finalizer");
        if (!ts_node_is_null(clause) && span_of(clause).start <= at.offset)
            origin.place.offset = span_of(node).start;
    }
    return origin;
}

uint32_t rewrites_label_hidden_job(struct vm *vm, uint32_t id, struct job_origin origin)
{
    struct label label = writer_label_of(vm->writer, id);
    const struct label handler = writer_label_of(vm->writer, origin.handler);
    if (!id || label.package || handler.internal)
        return id;
    label.handler = origin.handler;
    label.chain = handler.chain;
    label.scope = origin.scope;
    /* The handler's last statement is only where it ended, unless that returned the promise. */
    if (handler.line && (handler.rewrite == REWRITE_FINALLY || !origin.adopts_result)) {
        label.source = handler.source;
        label.line = handler.line;
        label.start = label.end = 0;
    }
    if (handler.rewrite == REWRITE_FINALLY) {
        label.rewrite = REWRITE_FINALLY;
    } else if (origin.handler || origin.adopts_result) {
        label.operand = origin.adopts_result ? operand_at(vm, origin.result_site) : 0;
        label.rewrite = label.operand || origin.handler ? REWRITE_ADOPTION : REWRITE_NONE;
    }
    return writer_label(vm->writer, &label);
}
