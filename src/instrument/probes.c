#include "instrument/probes.h"

#include "instrument/costs.h"
#include "instrument/outline_build.h"
#include "instrument/probe_templates.h"

enum {
    /* A copy includes the inner loops, so copying at every depth would be quadratic. */
    HIGHEST_COPIED = 4,
    LONGEST_COPIED = 10000, /* bytes of code that calls; a longer body spends its time elsewhere */
};

static void add_span(struct buf *out, const char *text, struct span span)
{
    buf_add(out, text + span.start, span.end - span.start);
}

/* Makes a scope's variable. The reader in it is made only if the recorder wants the scope. */
static void add_scope(struct buf *out, const char *text, const struct outline *outline,
                      const struct mark *mark, const struct probe_plan *plan)
{
    const struct scope *scope = &outline->scopes.all.items[mark->subject];
    const uint32_t number = plan->first_scope + mark->subject;
    const char *prefix = plan->prefix;
    uint32_t parent = scope->parent;
    while (parent && outline->scopes.all.items[parent].opened > scope->start)
        parent = outline->scopes.all.items[parent].parent;
    buf_printf(out, "%sv%u=", prefix, number);
    if (template_is_plain(outline, scope->loop))
        buf_printf(out, "%sk<%d&&", prefix, PROBED_ROUNDS);
    buf_printf(out, "%sl(%u)&&%sv(%u,", prefix, number, prefix, number);
    if (mark->subject)
        buf_printf(out, "%sv%u", prefix, plan->first_scope + parent);
    buf_printf(out, "%s,%sk=>", mark->subject ? "" : "0", prefix);
    for (size_t i = 0; i < scope->listed.count; i++) {
        const struct binding *binding = &outline->scopes.bindings.items[scope->listed.items[i]];
        if (binding->kind == BINDING_GLOBAL)
            continue;
        buf_printf(out, "%sk==%zu?", prefix, i);
        add_span(out, text, binding->name);
        buf_putc(out, ':');
    }
    buf_puts(out, "0)");
}

/* The state of one pass that copies a text and inserts its probes. */
struct inserter {
    struct probed_text *out;
    const char *text;
    const struct outline *outline;
    const struct probe_plan *plan;
    const struct mark *copy; /* the mark whose copy of hot code this is, or NULL */
    uint32_t hot_site;       /* plus 1: the statement for which the probe "H" has stood in */
};

/* A copy makes none of the scopes inside it. */
static void add_scope_at(const struct inserter *inserter, size_t offset)
{
    const struct scopes *scopes = &inserter->outline->scopes;
    const uint32_t scope = scopes_opened_at(scopes, offset);
    if (scope && !(inserter->copy && scopes->all.items[scope - 1].opened >= inserter->copy->offset))
        buf_printf(&inserter->out->text, ",%sv%u", inserter->plan->prefix,
                   inserter->plan->first_scope + scope - 1);
    else if (!inserter->copy)
        buf_puts(&inserter->out->text, ",0");
}

static uint32_t cost_at(const struct inserter *inserter, const struct mark *mark)
{
    if (mark->kind == MARK_COST)
        return mark->subject;
    if (mark->kind == MARK_LOOP)
        return cost_of_round(&inserter->outline->loops.items[mark->subject]);
    const struct site *site = &inserter->outline->sites.items[mark->subject];
    return template_is_plain(inserter->outline, site->loop) ? site->extra_cost
                                                            : ROUND_COST + site->extra_cost;
}

/* In a function, QuickJS adds 1 to a `var` in one instruction, so a counter is declared so. */
static bool is_in_function(const struct inserter *inserter, size_t offset)
{
    return *inserter->plan->opening || outline_function_at(inserter->outline, offset);
}

static void add_site_text(const struct inserter *inserter, const struct mark *mark)
{
    const struct site *site = &inserter->outline->sites.items[mark->subject];
    add_span(&inserter->out->text, inserter->text, (struct span){ site->offset, site->end });
}

static void expand(const struct inserter *inserter, const char *template, const struct mark *mark)
{
    const struct probe_plan *plan = inserter->plan;
    struct buf *out = &inserter->out->text;
    for (; *template; template ++) {
        if (*template == '@')
            buf_puts(out, plan->prefix);
        else if (*template == '%')
            buf_puts(out, is_in_function(inserter, mark->offset) ? "var" : "let");
        else if (*template == '`')
            add_scope(out, inserter->text, inserter->outline, mark, plan);
        else if (*template == '\'')
            buf_printf(out, "%sv%u", plan->prefix, plan->first_scope + mark->subject);
        else if (*template == '^')
            add_site_text(inserter, mark);
        else if (*template == '$' && inserter->outline->scopes.all.count)
            add_scope_at(inserter, mark->offset);
        else if (*template == '_')
            buf_add_integer(out, cost_at(inserter, mark));
        else if (*template == '#' && plan->level < PROBES_FOR_RUN)
            buf_putc(out, '0');
        else if (*template == '#' || *template == '~')
            buf_add_integer(out,
                            *template == '#' ? plan->first_site + mark->subject : PROBED_ROUNDS);
        else if (*template != '$')
            buf_putc(out, *template);
    }
}

/* Adds a span of the user's text. All that was written since the last one is an insertion. */
static void add_original(struct probed_text *out, const char *text, struct span span)
{
    const uint32_t inserted = (uint32_t)out->text.length - out->original_end;
    if (inserted)
        vec_push(&out->insertions, (struct insertion){ out->original_end, inserted, span.start });
    add_span(&out->text, text, span);
    out->original_end = (uint32_t)out->text.length;
}

static void add_with_marks(const struct inserter *inserter, struct span span, struct span marks);

/* Asks the recorder to skip rounds. It returns their count and the variables' new values. */
static void insert_counting_skip(const struct inserter *inserter, const struct loop_shape *loop,
                                 uint32_t offset)
{
    const struct mark mark = { offset, MARK_LOOP_COPY, loop->round_site, false };
    struct buf *out = &inserter->out->text;
    expand(inserter, "if(@k>@G){const @j=@n(#)&&@n(#", &mark);
    for (size_t i = 0; i < loop->counting->variable_count; i++) {
        const struct counting_variable *variable = &loop->counting->variables[i];
        buf_puts(out, variable->before ? "," : ",0");
        add_span(out, inserter->text, variable->before ? variable->name : (struct span){ 0 });
    }
    expand(inserter, ");if(!@j)@G=@k+9999;else{@k+=@j[0]", &mark);
    for (size_t i = 0; i < loop->counting->variable_count; i++) {
        if (!loop->counting->variables[i].change_count)
            continue;
        buf_putc(out, ';');
        add_span(out, inserter->text, loop->counting->variables[i].name);
        buf_printf(out, "=%sj[%zu]", inserter->plan->prefix, i + 1);
    }
    buf_puts(out, "}}");
}

/* Writes `opening`, and then a part of the loop once more. */
static void insert_part(const struct inserter *copy, const char *opening,
                        const struct loop_shape *loop, enum loop_part part)
{
    const struct span span = { loop->parts[part].start, loop->ends[part] };
    /* The body's first mark is the one that is being put in. */
    const struct span marks = { loop->marks[part].start + (part == PART_BODY),
                                loop->marks[part].end };
    expand(copy, opening, &(struct mark){ .offset = span.start });
    add_with_marks(copy, span, marks);
}

/* Writes `do BODY while(UPDATE,(TEST)`, and leaves the bracket open. */
static void insert_rounds(const struct inserter *copy, const struct loop_shape *loop,
                          const struct mark *mark)
{
    insert_part(copy, "do ", loop, PART_BODY);
    insert_part(copy, " while(", loop, PART_UPDATE);
    insert_part(copy, loop->ends[PART_UPDATE] ? ",(" : "(", loop, PART_TEST);
    expand(copy, loop->ends[PART_TEST] ? ")" : "1)", mark);
}

/*
 * Even a probe that is not called takes a third of a short round. So the rounds after the probed
 * ones are run by a copy of the loop, whose places map back to the same text.
 */
static void insert_plain_loop(const struct inserter *inserter, const struct mark *mark)
{
    const struct loop_shape *loop = &inserter->outline->loops.items[mark->subject];
    struct inserter copy = *inserter;
    copy.copy = inserter->copy ? inserter->copy : mark;
    expand(inserter, " if(@k>=~){", mark);
    if (loop->counting)
        insert_counting_skip(inserter, loop, mark->offset);
    insert_rounds(&copy, loop, mark);
    expand(inserter, ");break}else ", mark);
}

/* A for-in or for-of has no test or update to copy, so only its body is copied. */
static void insert_hot_loop(const struct inserter *inserter, const struct mark *mark)
{
    const struct loop_shape *loop = &inserter->outline->loops.items[mark->subject];
    const struct mark first = { mark->offset, MARK_STATEMENT, loop->first_site - 1, false };
    struct inserter copy = *inserter;
    copy.copy = mark;
    copy.hot_site = loop->first_site;
    expand(&copy, " if(@H(#$)){", &first);
    if (loop->over_items)
        insert_part(&copy, " ", loop, PART_BODY);
    else
        insert_rounds(&copy, loop, mark);
    expand(&copy, loop->over_items ? "}else " : "&&@H(#$));break}else ", &first);
}

static void insert_loop_copy(const struct inserter *inserter, const struct mark *mark)
{
    const struct loop_shape *loop = &inserter->outline->loops.items[mark->subject];
    if (loop->height > HIGHEST_COPIED)
        return;
    if (loop_is_plain(loop) && (!inserter->copy || loop->counting))
        insert_plain_loop(inserter, mark);
    else if (!inserter->copy && loop->calls && loop->is_copyable && loop->first_site &&
             !loop->waits && loop->whole.end - loop->whole.start <= LONGEST_COPIED)
        insert_hot_loop(inserter, mark);
}

/* The test for a result that is known: `@M(site, fib, n)`. */
static void insert_recall(const struct inserter *inserter, const struct hot_templates *form,
                          const struct function *function, const struct mark *first)
{
    struct buf *out = &inserter->out->text;
    expand(inserter, form->before_recall, first);
    add_span(out, inserter->text, function->name);
    for (size_t i = 0; i < function->pure.parameter_count; i++) {
        buf_putc(out, ',');
        add_span(out, inserter->text, function->pure.parameters[i]);
    }
    expand(inserter, form->after_recall, first);
}

static void insert_hot_function(const struct inserter *inserter, const struct mark *mark)
{
    const struct mark *marks = inserter->outline->marks.items;
    const struct function *function = &inserter->outline->functions.items[mark->subject];
    if (!function->is_copyable || !function->first_site ||
        function->end - function->start > LONGEST_COPIED)
        return;
    const struct mark *end = mark;
    while (end->kind != mark->kind || !end->closes)
        end++;
    const struct mark first = { mark->offset, MARK_STATEMENT, function->first_site - 1, false };
    const struct hot_templates *form = template_for_hot_function(mark->kind);
    const bool is_pure = function->pure.parameter_count > 0;
    struct inserter copy = *inserter;
    copy.copy = mark;
    expand(&copy, template_for(inserter->outline, mark, PROBES_FOR_RUN), &first);
    if (is_pure)
        insert_recall(&copy, form, function, &first);
    add_with_marks(&copy, (struct span){ mark->offset, end->offset },
                   (struct span){ (uint32_t)(mark - marks) + 1, (uint32_t)(end - marks) });
    expand(&copy, is_pure ? form->pure_close : form->close, &first);
}

static bool is_hot_function(const struct mark *mark)
{
    return mark && (mark->kind == MARK_HOT_BODY || mark->kind == MARK_HOT_RETURN ||
                    mark->kind == MARK_HOT_CHOICE);
}

static bool is_left_out(const struct inserter *inserter, const struct mark *mark)
{
    if (mark->kind == MARK_MEMO)
        return !is_hot_function(inserter->copy);
    return inserter->plan->level < template_level(inserter->outline, mark) ||
           (mark->kind == MARK_STATEMENT && mark->subject + 1 == inserter->hot_site);
}

/* It pays for its rounds so far, which is otherwise done as the outermost such loop ends. */
static void insert_yielding_round(const struct inserter *inserter, uint32_t loop)
{
    const struct outline *outline = inserter->outline;
    while (template_is_plain(outline, outline->loops.items[loop].parent))
        loop = outline->loops.items[loop].parent;
    expand(inserter, "if(++@k>50000){@r(@k-~,_,@J);@k=~;@G=0}",
           &(struct mark){ .kind = MARK_LOOP, .subject = loop });
}

static void insert_mark(const struct inserter *inserter, const struct mark *mark)
{
    const uint32_t loop =
        mark->kind == MARK_ROUND ? inserter->outline->sites.items[mark->subject].loop : 0;
    if (mark->kind == MARK_LOOP_COPY)
        insert_loop_copy(inserter, mark);
    else if (inserter->copy && inserter->plan->yields && template_is_plain(inserter->outline, loop))
        insert_yielding_round(inserter, loop);
    else if (is_hot_function(mark) && !mark->closes)
        insert_hot_function(inserter, mark);
    else if (inserter->copy)
        expand(inserter, template_in_copy(inserter->outline, mark), mark);
    else
        expand(inserter, template_for(inserter->outline, mark, inserter->plan->level), mark);
}

/* Adds a span of the text, with a span of the outline's marks put in. */
static void add_with_marks(const struct inserter *inserter, struct span span, struct span marks)
{
    for (uint32_t i = marks.start; i < marks.end; i++) {
        const struct mark *mark = &inserter->outline->marks.items[i];
        if (is_left_out(inserter, mark))
            continue;
        const uint32_t offset = CLAMP(mark->offset, span.start, span.end);
        add_original(inserter->out, inserter->text, (struct span){ span.start, offset });
        span.start = offset;
        insert_mark(inserter, mark);
    }
    add_original(inserter->out, inserter->text, span);
}

static void index_characters(struct probed_text *out)
{
    uint32_t characters = 0;
    vec_push(&out->line_starts, 0);
    for (size_t at = 0; at < out->text.length; at++) {
        if ((out->text.bytes[at] & 0xC0) == 0x80)
            vec_push(&out->extra_bytes, characters);
        else
            characters++;
        if (out->text.bytes[at] == '\n')
            vec_push(&out->line_starts, characters);
    }
}

void probes_choose_prefix(const char *text, size_t size, struct buf *prefix)
{
    for (unsigned attempt = 0; attempt == 0 || memmem(text, size, prefix->bytes, prefix->length);
         attempt++) {
        buf_truncate(prefix, 0);
        buf_printf(prefix, "$ls%u$", attempt);
    }
}

void probes_insert(struct probed_text *out, const char *text, size_t size,
                   const struct outline *outline, const struct probe_plan *plan)
{
    *out = (struct probed_text){ 0 };
    buf_puts(&out->text, plan->opening);
    if (*plan->opening && size >= 2 && str_starts(text, "#!"))
        buf_puts(&out->text, "//");

    const struct inserter inserter = { out, text, outline, plan, .copy = NULL };
    add_with_marks(&inserter, (struct span){ 0, (uint32_t)size },
                   (struct span){ 0, outline ? (uint32_t)outline->marks.count : 0 });
    buf_puts(&out->text, plan->closing);
    add_original(out, text, (struct span){ (uint32_t)size, (uint32_t)size });
    index_characters(out);
}

bool probes_repair(struct probed_text *out, const char *text, size_t size, const TSTree *tree,
                   enum probe_level level, const char *prefix)
{
    *out = (struct probed_text){ 0 };
    if (!ts_node_has_error(ts_tree_root_node(tree))) {
        const struct probe_plan plan = { level, prefix, .opening = "", .closing = "" };
        FREED_BY(outline_free) struct outline outline;
        outline_build(&outline, text, tree, 0);
        probes_insert(out, text, size, &outline, &plan);
    }
    const bool is_repaired = out->insertions.count > 0;
    if (!is_repaired)
        probes_free(out);
    return is_repaired;
}

void probes_free(struct probed_text *probed)
{
    buf_free(&probed->text);
    vec_free(&probed->insertions);
    vec_free(&probed->line_starts);
    vec_free(&probed->extra_bytes);
}

size_t probes_original_offset(const struct probed_text *probed, size_t offset)
{
    const size_t before = vec_count_up_to(&probed->insertions, struct insertion, at, offset);
    if (!before)
        return offset;
    const struct insertion *last = &probed->insertions.items[before - 1];
    return last->original + MAX(offset, (size_t)last->at + last->bytes) - (last->at + last->bytes);
}

size_t probes_original_place(const struct probed_text *probed, uint32_t line, uint32_t column)
{
    const size_t start = probed->line_starts.items[CLAMP(line, 1, probed->line_starts.count) - 1];
    const size_t before = MAX(column, 1) - 1;
    const size_t end = line < probed->line_starts.count
                           ? probed->line_starts.items[MAX(line, 1)] - 1
                           : probed->text.length - probed->extra_bytes.count;
    const size_t character = MIN(start + before, end);
    const size_t extra = count_up_to(probed->extra_bytes.items, probed->extra_bytes.count,
                                     sizeof(uint32_t), 0, character);
    return probes_original_offset(probed, character + extra);
}

bool probes_add_original(const struct probed_text *probed, const char *original, const char *part,
                         size_t bytes, struct buf *out)
{
    const char *found = memmem(buf_text(&probed->text), probed->text.length, part, bytes);
    if (!found)
        return false;
    const size_t at = (size_t)(found - buf_text(&probed->text));
    const size_t start = probes_original_offset(probed, at);
    buf_add(out, original + start, probes_original_offset(probed, at + bytes) - start);
    return true;
}
