#include "instrument/outline_build.h"

#include "instrument/outline_walk.h"

static bool is_loop(enum node_kind kind)
{
    return kind == NODE_FOR || kind == NODE_FOR_IN || kind == NODE_WHILE;
}

/* Names the function in `const save = debounce(() => {})` after `save`. */
static struct span name_of_wrapped(const struct walk *walk)
{
    const TSNode callee = syntax_field(walk_ancestor(walk, 2)->node, "function");
    const struct level *given_to = walk_ancestor(walk, 3);
    if (given_to->kind != NODE_DECLARATOR ||
        !syntax_is_listed(syntax_last_name(callee), walk->text, "debounce throttle memoize"))
        return (struct span){ 0 };
    return span_of(syntax_field(given_to->node, "name"));
}

/* A function takes its name from what it is given to, much as its `name` property does. */
static struct span name_of(const struct walk *walk, TSNode function)
{
    const TSNode name = syntax_field(function, "name");
    const struct level *parent = walk_ancestor(walk, 1);
    if (syntax_kind(function) == NODE_FIELD)
        return span_of(syntax_field(function, "property"));
    if (syntax_kind(function) == NODE_STATIC_BLOCK)
        return span_of(ts_node_child(function, 0));
    if (syntax_reads(name, walk->text, "constructor") || !ts_node_is_named(function))
        return span_of(syntax_field(walk_ancestor(walk, 2)->node, "name"));
    if (!ts_node_is_null(name))
        return span_of(name);
    switch (parent->kind) {
    case NODE_DECLARATOR:
        return span_of(syntax_field(parent->node, "name"));
    case NODE_PAIR:
        return span_of(syntax_field(parent->node, "key"));
    case NODE_FIELD:
        return span_of(syntax_field(parent->node, "property"));
    case NODE_ARGUMENTS:
        return name_of_wrapped(walk);
    case NODE_ASSIGNMENT:
        return span_of(syntax_last_name(syntax_field(parent->node, "left")));
    default:
        return (struct span){ 0 };
    }
}

static void begin_function(struct walk *walk, struct level *level)
{
    const struct span span = span_of(level->node);
    vec_push(&walk->outline->functions,
             (struct function){
                 .start = span.start,
                 .end = syntax_code_end(level->node),
                 .parent = level->function,
                 .name = name_of(walk, level->node),
                 .is_async = syntax_has_token(level->node, "async"),
                 .is_generator = syntax_has_token(level->node, "*"),
                 .is_initializer = level->kind == NODE_FIELD || level->kind == NODE_STATIC_BLOCK,
             });
    level->function = (uint32_t)walk->outline->functions.count - 1;
    level->loop = 0;
    level->payer = (struct payer){ 0 };
    hot_begin_function(walk);
}

/* What surrounds a loop goes outside its labels, which `continue` needs next to the loop. */
static void open_loop(struct walk *walk, struct level *level)
{
    TSNode inner = level->node;
    while (syntax_kind(inner) == NODE_LABELLED)
        inner = syntax_field(inner, "body");
    if (!is_loop(syntax_kind(inner)))
        return;
    struct loop_shape loop = { .parent = level->loop, .is_copyable = walk->copies_hot_code };
    loop_describe(&loop, inner, walk->text);
    vec_push(&walk->outline->loops, loop);
    level->opened_loop = (uint32_t)walk->outline->loops.count - 1;
    walk_surround(walk, MARK_LOOP, level->opened_loop);
    repairs_open_loop(walk, inner);
}

static bool does_nothing_here(TSNode node, enum node_kind kind)
{
    if (kind == NODE_EXPORT) {
        const TSNode declared = syntax_field(node, "declaration");
        return ts_node_is_null(declared) ? ts_node_is_null(syntax_field(node, "value"))
                                         : syntax_kind(declared) == NODE_FUNCTION_DECLARATION;
    }
    return kind == NODE_FUNCTION_DECLARATION || kind == NODE_IMPORT_STATEMENT ||
           kind == NODE_EMPTY || kind == NODE_BLOCK;
}

static void probe_statement(struct walk *walk, struct level *level)
{
    if (does_nothing_here(level->node, level->kind))
        return;
    const uint32_t start = ts_node_start_byte(level->node);
    const uint32_t site = walk_add_site(walk, level->node);
    spans_end_head_at(walk, start,
                      level->statement &&
                          walk->outline->sites.items[level->statement - 1].function ==
                              level->function);
    level->statement = site + 1;
    costs_begin_statement(walk, site);
    walk_mark(walk, start, MARK_STATEMENT, site);
    open_loop(walk, level);
    struct site *sites = walk->outline->sites.items;
    sites[site].opened_loop = level->opened_loop;
    sites[site].is_with = level->kind == NODE_WITH;
    if (level->kind == NODE_OTHER && syntax_is(level->node, "debugger_statement"))
        sites[site].rule = RULE_DEBUGGER;
    if (level->kind == NODE_RETURN && ts_node_is_null(syntax_operand(level->node)))
        spans_probe_result(walk, (TSNode){ 0 }, level->node);
}

static void enter_listed_statement(struct walk *walk, struct level *level, struct level *list)
{
    const TSNode expression =
        level->kind == NODE_EXPRESSION_STATEMENT ? syntax_operand(level->node) : (TSNode){ 0 };
    const bool begins_body = !list->past_prologue && syntax_kind(expression) != NODE_STRING;
    list->past_prologue |= begins_body;
    repairs_separate(walk);
    if (begins_body && list->kind == NODE_BLOCK && syntax_is_function(walk_ancestor(walk, 2)->kind))
        walk_mark(walk, ts_node_start_byte(level->node), MARK_HOT_BODY, level->function);
    if (list->past_prologue && list->kind != NODE_CASE)
        values_open_scope(walk, list->node, ts_node_start_byte(level->node));
    if (list->past_prologue) {
        takes_place(walk, list, ts_node_start_byte(level->node));
        probe_statement(walk, level);
    }
    list->has_jumped = level->kind == NODE_RETURN || level->kind == NODE_JUMP;
}

static void enter_body(struct walk *walk, struct level *level, const struct level *parent)
{
    const bool braced = level->kind == NODE_BLOCK;
    if (is_loop(parent->kind)) {
        walk_mark(walk, ts_node_start_byte(level->node), MARK_LOOP_COPY, level->loop);
        repairs_open_block(walk);
    }
    if (!braced)
        walk_surround(walk, MARK_BLOCK, is_loop(parent->kind) ? level->loop : 0);
    if (is_loop(parent->kind)) {
        const uint32_t start = ts_node_start_byte(level->node) + braced;
        values_open_scope(walk, level->node, start);
        const uint32_t site = walk_add_site(walk, parent->node);
        walk->outline->sites.items[site].starts_round = true;
        walk->outline->loops.items[level->loop].round_site = site;
        walk_mark(walk, start, MARK_ROUND, site);
    }
    probe_statement(walk, level);
}

static void enter_arrow_expression(struct walk *walk, const struct level *level)
{
    const uint32_t site = walk_add_site(walk, level->node);
    costs_begin_statement(walk, site);
    const bool is_in_block = values_wrap_arrow(walk);
    walk_surround(walk, is_in_block ? MARK_HOT_RETURN : MARK_HOT_CHOICE, level->function);
    values_open_arrow(walk);
    walk_surround(walk, MARK_EXPRESSION, site);
    hot_enter_result(walk);
    spans_probe_result(walk, level->node, level->node);
}

/* Whether an argument or a result may call other code before it is passed on. */
static bool calls_on_the_way(const struct walk *walk, const struct level *level,
                             enum node_kind parent)
{
    if (parent == NODE_RETURN || parent == NODE_ARROW)
        return level->kind == NODE_CALL || level->kind == NODE_NEW;
    return parent == NODE_ARGUMENTS && !syntax_is_function(level->kind) &&
           level->kind != NODE_STRING && level->kind != NODE_SPREAD &&
           span_contains(walk->text, span_of(level->node), "(");
}

static void enter_named_child(struct walk *walk, struct level *level, struct level *parent,
                              const char *field)
{
    const struct function *function = &walk->outline->functions.items[level->function];
    const bool async_generator = function->is_async && function->is_generator;
    const bool is_body = str_equal(field, "body");
    const enum node_kind kind = parent->kind;

    if (kind == NODE_PROGRAM || kind == NODE_BLOCK ||
        (kind == NODE_CASE && !str_equal(field, "value"))) {
        enter_listed_statement(walk, level, parent);
    } else if (kind == NODE_ELSE || (kind == NODE_IF && str_equal(field, "consequence")) ||
               (is_body && (is_loop(kind) || kind == NODE_WITH))) {
        enter_body(walk, level, parent);
    } else if (kind == NODE_LABELLED) {
        level->opened_loop = parent->opened_loop;
        level->yielding_head = parent->yielding_head;
    } else if (kind == NODE_ARROW && is_body && level->kind != NODE_BLOCK) {
        enter_arrow_expression(walk, level);
    } else if (kind == NODE_AWAIT && function->is_async) {
        walk_probe(walk, MARK_AWAITED, parent->node);
    } else if (async_generator && (kind == NODE_YIELD || kind == NODE_RETURN)) {
        const bool delegates = syntax_has_token(parent->node, "*");
        walk_probe(walk, delegates ? MARK_DELEGATED : MARK_YIELDED, parent->node);
    } else if (kind == NODE_RETURN) {
        hot_enter_result(walk);
        spans_probe_result(walk, level->node, parent->node);
    } else if (kind == NODE_MEMBER && str_equal(field, "property")) {
        spans_note_then_call(walk, level->node);
    } else if (kind == NODE_FOR_IN && str_equal(field, "right") &&
               walk->outline->loops.items[level->loop].awaits) {
        walk_probe(walk, MARK_ITERATED, parent->node);
    } else if (kind == NODE_DECLARATOR && str_equal(field, "value") &&
               syntax_kind(syntax_field(parent->node, "name")) != NODE_IDENTIFIER) {
        walk_probe(walk, MARK_TAKEN_APART, parent->node);
    } else if (kind == NODE_JUMP && syntax_has_token(parent->node, "throw")) {
        walk_probe(walk, MARK_THROWN, parent->node);
    } else if (kind == NODE_TRY && is_body &&
               !ts_node_is_null(syntax_field(syntax_field(parent->node, "handler"), "parameter"))) {
        walk_surround(walk, MARK_TRY, 0);
    }
}

/* The engine runs a field's value, or a static block, as a function of its own. */
static bool is_initializer(const struct level *level)
{
    const TSNode value =
        level->kind == NODE_FIELD ? syntax_field(level->node, "value") : (TSNode){ 0 };
    return level->kind == NODE_STATIC_BLOCK ||
           (!ts_node_is_null(value) && !syntax_is_function(syntax_kind(value)));
}

/* The engine puts the constructor that a class lacks at its closing brace. */
static bool is_default_constructor(const struct walk *walk, TSNode node)
{
    return walk_ancestor(walk, 2)->kind == NODE_CLASS && !ts_node_is_named(node) &&
           ts_node_end_byte(node) == ts_node_end_byte(walk_ancestor(walk, 2)->node);
}

static void note_evaluation(struct walk *walk, TSNode call)
{
    if (walk->outline->sites.count &&
        syntax_is_listed(syntax_operand(call), walk->text, "eval Function"))
        walk->outline->sites.items[walk->statement].evaluates = true;
}

static void enter_node(struct walk *walk, struct level *level)
{
    const TSNode node = level->node;
    const bool in_async = walk->outline->functions.items[level->function].is_async;
    if (level->loop)
        loop_add_node(&walk->outline->loops.items[level->loop], node, walk->text);
    if (is_loop(level->kind))
        level->loop = level->opened_loop;
    else if (syntax_is_function(level->kind) || is_initializer(level) ||
             is_default_constructor(walk, node))
        begin_function(walk, level);
    else if (level->kind == NODE_TEMPLATE)
        repairs_tag_template(walk);
    else if (level->kind == NODE_AWAIT && in_async)
        spans_probe_resumption(walk, node);
    else if (level->kind == NODE_IMPORT && walk_ancestor(walk, 1)->kind == NODE_CALL)
        walk_mark(walk, ts_node_start_byte(node), MARK_IMPORT, walk_add_site(walk, node));
    else if ((level->kind == NODE_NEW || level->kind == NODE_CALL) &&
             promise_calls_include(node, walk_ancestor(walk, 1)->node, walk->text,
                                   walk->async_names))
        walk_probe(walk, MARK_PROMISE, node);
    if (level->kind == NODE_NEW || level->kind == NODE_CALL)
        note_evaluation(walk, node);
}

static void note_print_barrier(struct walk *walk, uint32_t offset)
{
    const struct printed barrier = { .offset = offset,
                                     .function = vec_last(&walk->path)->function };
    vec_push(&walk->outline->printed, barrier);
}

static bool may_not_run(const struct level *parent, const char *field)
{
    return parent->kind == NODE_CASE || (is_loop(parent->kind) && str_equal(field, "body")) ||
           str_listed("consequence alternative handler right", field, strlen(field));
}

/* What a node takes over from its parent. */
static void push_level(struct walk *walk, TSNode node, const char *field)
{
    const struct level *parent = walk->path.count ? vec_last(&walk->path) : &(struct level){ 0 };
    const struct level level = {
        .node = node,
        .kind = syntax_kind(node),
        .function = parent->function,
        .loop = parent->loop,
        .branch = parent->branch,
        .statement = parent->statement,
        .payer = parent->payer,
        .closing_before = walk->closing.count,
        .marks = (uint32_t)walk->outline->marks.count,
        .in_with = parent->in_with || (parent->kind == NODE_WITH && str_equal(field, "body")),
    };
    vec_push(&walk->path, level);
}

static void enter(struct walk *walk, TSNode node, const char *field)
{
    push_level(walk, node, field);
    struct level *level = vec_last(&walk->path);
    struct level *parent = walk_ancestor(walk, 1);
    if (level->kind == NODE_COMMENT) {
        takes_note_comment(walk, node);
        hot_enter_node(walk);
    }
    if (level->kind == NODE_COMMENT || walk->path.count == 1)
        return;
    if (ts_node_is_named(node)) {
        repairs_begin(walk, field);
        enter_named_child(walk, level, parent, field);
        if (!is_loop(parent->kind))
            repairs_open_block(walk);
        if (calls_on_the_way(walk, level, parent->kind))
            walk_probe(walk, MARK_RETURNED, node);
        repairs_enter(walk, field);
        if (may_not_run(parent, field))
            level->branch = ts_node_start_byte(node);
    }
    takes_flush(walk, node);
    if (!ts_node_is_named(node) && parent->kind == NODE_MEMBER)
        spans_note_dot(walk, node);
    if (level->kind == NODE_AWAIT || level->kind == NODE_YIELD)
        note_print_barrier(walk, ts_node_start_byte(node));
    values_enter(walk);
    if (ts_node_is_named(node))
        costs_enter_node(walk, field);
    hot_enter_node(walk);
    enter_node(walk, level);
    level->sites = walk->outline->sites.count;
}

static void note_printed(struct walk *walk, const struct level *call)
{
    const TSNode callee = syntax_field(call->node, "function");
    const TSNode argument = syntax_operand(syntax_field(call->node, "arguments"));
    const bool prints = syntax_reads(syntax_field(callee, "object"), walk->text, "console") ||
                        syntax_reads(callee, walk->text, "log");
    if (prints && !ts_node_is_null(argument))
        vec_push(&walk->outline->printed, (struct printed){ walk->token_end, call->function,
                                                            call->branch, span_of(argument) });
}

/* A part ends at its last token, without any trailing comment in its node. */
static void note_part_of_loop(struct walk *walk, const struct level *level)
{
    struct loop_shape *loop = &walk->outline->loops.items[walk_ancestor(walk, 1)->loop];
    const struct span span = span_of(level->node);
    for (enum loop_part part = 0; part < PART_COUNT; part++) {
        if (span.start == loop->parts[part].start && span.end == loop->parts[part].end) {
            loop->marks[part] = (struct span){ level->marks, (uint32_t)walk->outline->marks.count };
            loop->ends[part] = walk->token_end;
        }
    }
}

static void close_function(struct walk *walk, const struct level *body)
{
    const struct function *function = &walk->outline->functions.items[body->function];
    walk_close(walk, walk->token_end - 1, MARK_HOT_BODY, body->function);
    spans_probe_closing_brace(walk, body);
    if (walk->has_slow_await && function->is_async && function->is_generator)
        walk_mark(walk, walk->token_end - 1, MARK_GENERATOR_END, 0);
}

static void leave(struct walk *walk, TSNode node)
{
    const struct level *level = vec_last(&walk->path);
    struct loop_shape *loops = walk->outline->loops.items;
    if (ts_node_child_count(node) == 0 && level->kind != NODE_COMMENT) {
        walk->token_end = ts_node_end_byte(node);
        walk->token_row = ts_node_end_point(node).row;
    }

    const bool repeats_calls = is_loop(level->kind) && walk->outline->printed.count &&
                               vec_last(&walk->outline->printed)->offset > ts_node_start_byte(node);
    if (level->kind == NODE_RETURN || level->kind == NODE_JUMP || repeats_calls)
        note_print_barrier(walk, walk->token_end);
    if (level->kind == NODE_CALL)
        note_printed(walk, level);
    else if (is_loop(level->kind))
        loop_add_inner(&loops[loops[level->loop].parent], &loops[level->loop]);
    else if (level->kind == NODE_BLOCK && syntax_is_function(walk_ancestor(walk, 1)->kind))
        close_function(walk, level);
    else if (level->kind == NODE_PROGRAM)
        takes_flush(walk, (TSNode){ 0 });

    values_leave(walk);
    while (walk->closing.count > level->closing_before) {
        const struct mark closing = walk->closing.items[--walk->closing.count];
        walk_close(walk, walk->token_end, closing.kind, closing.subject);
    }
    if (walk_ancestor(walk, 1)->loop)
        note_part_of_loop(walk, level);
    walk->path.count--;
}

static void build(struct outline *outline, const char *text, const TSTree *tree, unsigned flags,
                  const char *async_names)
{
    struct walk walk = { .outline = outline,
                         .text = text,
                         .async_names = async_names,
                         .has_slow_await = flags & OUTLINE_SLOW_AWAIT,
                         .copies_hot_code = !(flags & OUTLINE_PACKAGE) };
    *outline = (struct outline){ 0 };
    vec_push(&outline->functions,
             (struct function){ .end = UINT32_MAX, .is_async = flags & OUTLINE_MODULE });
    vec_push(&outline->loops, (struct loop_shape){ 0 });
    if (tree && (flags & OUTLINE_VALUES)) {
        scopes_build(&outline->scopes, text, tree, flags & OUTLINE_GLOBAL);
        walk.has_promises = strstr(text, "async") || strstr(text, "await") ||
                            strstr(text, "Promise") || strstr(text, ".then");
    }
    syntax_in_and_out (at, syntax_root(tree)) {
        if (at.is_leaving)
            leave(&walk, at.node);
        else
            enter(&walk, at.node, ts_node_is_named(at.node) ? visit_field(&at) : "");
    }
    vec_free(&walk.path);
    vec_free(&walk.closing);
    vec_free(&walk.takes);
}

/* A call can come before its function's declaration, so a first walk finds the async functions. */
void outline_build(struct outline *outline, const char *text, const TSTree *tree, unsigned flags)
{
    SCOPED struct buf async_names = { 0 };
    if (tree && !(flags & OUTLINE_PACKAGE) && strstr(text, "async")) {
        build(outline, text, tree, flags & OUTLINE_MODULE, "");
        promise_calls_list_async(outline, text, &async_names);
        outline_free(outline);
    }
    build(outline, text, tree, flags, buf_text(&async_names));
    if (!(flags & OUTLINE_PACKAGE))
        clock_waits_find(outline, text, tree);
}
