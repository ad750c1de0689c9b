/*
 * The part of the walk that prepares for hot code. A function or a loop that has been entered many
 * times in one callback goes on in a copy of its body, which has only the probes that move the
 * clock (instrument/costs.h). instrument/probes.c writes the copies:
 *
 *     function add(a, b) { if (isHot) { return a + b; } statement(7); return a + b; }
 */
#include "instrument/outline_walk.h"
#include "syntax/directives.h"

/* Whether the function can refer to itself by its name. A method cannot. */
static bool is_named_by_variable(const struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    return level->kind != NODE_METHOD && (!ts_node_is_null(syntax_field(level->node, "name")) ||
                                          walk_ancestor(walk, 1)->kind == NODE_DECLARATOR);
}

void hot_begin_function(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    struct function *function = vec_last(&walk->outline->functions);
    function->is_copyable = walk->copies_hot_code && syntax_is_function(level->kind) &&
                            !function->is_async && !function->is_generator;
    if (function->is_copyable && is_named_by_variable(walk))
        function->pure = purity_of(level->node, function->name, walk->text);
}

/*
 * A function created in a copy would never have probes, and a tagged template there would get a
 * different strings array. The other forms pause the code, or need a step each time.
 */
static bool prevents_copying(const struct walk *walk, const struct level *level)
{
    const enum node_kind kind = level->kind;
    if (kind == NODE_COMMENT)
        return takes_directive_argument(walk->text + span_of(level->node).start);
    if (kind == NODE_CALL)
        return syntax_kind(syntax_field(level->node, "arguments")) == NODE_TEMPLATE ||
               syntax_reads(syntax_operand(level->node), walk->text, "eval");
    if (kind == NODE_KEYWORD)
        return syntax_is_listed(level->node, walk->text, "await yield with debugger");
    return syntax_is_function(kind) || kind == NODE_CLASS;
}

void hot_enter_node(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    struct outline *outline = walk->outline;
    if (!prevents_copying(walk, level))
        return;
    outline->functions.items[level->function].is_copyable = false;
    for (uint32_t loop = level->loop; loop; loop = outline->loops.items[loop].parent)
        outline->loops.items[loop].is_copyable = false;
}

void hot_enter_result(struct walk *walk)
{
    if (walk->outline->functions.items[vec_last(&walk->path)->function].pure.parameter_count)
        walk_surround(walk, MARK_MEMO, 0);
}
