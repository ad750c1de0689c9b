#include "source/probes.h"

#include "source/probe_templates.h"

#include <string.h>

/* A copy of a loop holds those inside it, so copying all would take the square of their depth. */
enum {
    HIGHEST_COPIED = 4
};

static void add_span(struct buf *out, const char *text, struct span span)
{
    buf_add(out, text + span.start, span.end - span.start);
}

#define NO_SCOPE SIZE_MAX

static void add_scope_at(struct buf *out, const struct outline *outline, size_t offset,
                         const struct probe_plan *plan)
{
    const uint32_t scope = offset == NO_SCOPE ? 0 : scopes_opened_at(&outline->scopes, offset);
    if (scope)
        buf_printf(out, ",%sv%u", plan->prefix, plan->first_scope + scope - 1);
    else
        buf_puts(out, ",0");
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

/* What is being put together, and from what. */
struct weave {
    struct probed_text *out;
    const char *text;
    const struct outline *outline;
    const struct probe_plan *plan;
    bool is_copy; /* of a part of a loop, for the rounds that are not probed */
};

/* There, QuickJS adds 1 to a `var` in one instruction. */
static bool is_in_function(const struct weave *weave, size_t offset)
{
    return *weave->plan->opening || outline_function_at(weave->outline, offset);
}

static void add_site_text(const struct weave *weave, const struct mark *mark)
{
    const struct site *site = &weave->outline->sites.items[mark->subject];
    add_span(&weave->out->text, weave->text, (struct span){ site->offset, site->end });
}

static void expand(const struct weave *weave, const char *template, const struct mark *mark)
{
    const struct probe_plan *plan = weave->plan;
    struct buf *out = &weave->out->text;
    for (; *template; template ++) {
        if (*template == '@')
            buf_puts(out, plan->prefix);
        else if (*template == '%')
            buf_puts(out, is_in_function(weave, mark->offset) ? "var" : "let");
        else if (*template == '`')
            add_scope(out, weave->text, weave->outline, mark, plan);
        else if (*template == '\'')
            buf_printf(out, "%sv%u", plan->prefix, plan->first_scope + mark->subject);
        else if (*template == '^')
            add_site_text(weave, mark);
        else if (*template == '$' && weave->outline->scopes.all.count)
            add_scope_at(out, weave->outline, weave->is_copy ? NO_SCOPE : mark->offset, plan);
        else if (*template == '#' && plan->level < PROBES_FOR_RUN)
            buf_putc(out, '0');
        else if (*template == '#' || *template == '~')
            buf_add_integer(out,
                            *template == '#' ? plan->first_site + mark->subject : PROBED_ROUNDS);
        else if (*template != '$')
            buf_putc(out, *template);
    }
}

static void end_insertion(struct probed_text *out, size_t start, size_t original)
{
    if (out->text.length > start)
        vec_push(&out->insertions,
                 (struct insertion){ (uint32_t)start, (uint32_t)(out->text.length - start),
                                     (uint32_t)original });
}

static void insert_text(struct probed_text *out, const char *text, size_t original)
{
    const size_t start = out->text.length;
    buf_puts(&out->text, text);
    end_insertion(out, start, original);
}

static void insert_template(const struct weave *weave, const char *template,
                            const struct mark *mark)
{
    const size_t start = weave->out->text.length;
    expand(weave, template, mark);
    end_insertion(weave->out, start, mark->offset);
}

static void add_with_marks(const struct weave *weave, struct span span, struct span marks);

/* An array of the rounds that were left out and the values after them comes back, or nothing. */
static void insert_tally(const struct weave *weave, const struct loop_shape *loop, uint32_t offset)
{
    const struct mark mark = { offset, MARK_SPRINT, loop->round_site };
    struct buf *out = &weave->out->text;
    const size_t start = out->length;
    expand(weave, "if(@k>@G){const @j=@n(#)&&@n(#", &mark);
    for (size_t i = 0; i < loop->tally->variable_count; i++) {
        const struct tally_variable *variable = &loop->tally->variables[i];
        buf_puts(out, variable->before ? "," : ",0");
        add_span(out, weave->text, variable->before ? variable->name : (struct span){ 0 });
    }
    expand(weave, ");if(!@j)@G=@k+9999;else{@k+=@j[0]", &mark);
    for (size_t i = 0; i < loop->tally->variable_count; i++) {
        if (!loop->tally->variables[i].change_count)
            continue;
        buf_putc(out, ';');
        add_span(out, weave->text, loop->tally->variables[i].name);
        buf_printf(out, "=%sj[%zu]", weave->plan->prefix, i + 1);
    }
    buf_puts(out, "}}");
    end_insertion(weave->out, start, offset);
}

static void insert_copy(const struct weave *weave, const char *opening,
                        const struct loop_shape *loop, enum loop_part part)
{
    const struct span span = { loop->parts[part].start, loop->ends[part] };
    struct weave copy = *weave;
    copy.is_copy = true;
    /* The body's first mark is the one that is being put in. */
    const struct span marks = { loop->marks[part].start + (part == PART_BODY),
                                loop->marks[part].end };
    insert_template(weave, opening, &(struct mark){ .offset = span.start });
    add_with_marks(&copy, span, marks);
}

/*
 * Even a probe that is not called takes a third of a short round. So the rounds after the probed
 * ones are run by a copy of the loop, whose places map back to the same text.
 */
static void insert_sprint(const struct weave *weave, const struct mark *mark)
{
    const struct loop_shape *loop = &weave->outline->loops.items[mark->subject];
    if (!template_is_plain(weave->outline, mark->subject) || loop->height > HIGHEST_COPIED ||
        (weave->is_copy && !loop->tally))
        return;
    insert_template(weave, weave->is_copy ? " if(1){" : " if(@k>=~){", mark);
    if (loop->tally)
        insert_tally(weave, loop, mark->offset);
    insert_copy(weave, "do", loop, PART_BODY);
    insert_copy(weave, "while(", loop, PART_UPDATE);
    insert_copy(weave, loop->ends[PART_UPDATE] ? "," : " ", loop, PART_TEST);
    insert_template(weave, loop->ends[PART_TEST] ? ");break}else" : "1);break}else", mark);
}

static bool is_left_out_of_copy(enum mark_kind kind)
{
    return kind == MARK_STATEMENT || kind == MARK_SCOPE || kind == MARK_CASE_SCOPE ||
           kind == MARK_DECLARED;
}

static void insert_mark(const struct weave *weave, const struct mark *mark)
{
    if (mark->kind == MARK_SPRINT)
        insert_sprint(weave, mark);
    else if (mark->kind == MARK_ROUND && weave->is_copy)
        insert_template(weave, "@k++;", mark);
    else if (mark->kind == MARK_ROUND && weave->plan->level < PROBES_FOR_RUN)
        insert_template(weave, "@w.open=true;", mark);
    else
        insert_template(weave, template_for(weave->outline, mark), mark);
}

/* Adds a span of the text, with a span of the outline's marks put in. */
static void add_with_marks(const struct weave *weave, struct span span, struct span marks)
{
    for (uint32_t i = marks.start; i < marks.end; i++) {
        const struct mark *mark = &weave->outline->marks.items[i];
        if (template_level(weave->outline, mark) > weave->plan->level ||
            (weave->is_copy && is_left_out_of_copy(mark->kind)))
            continue;
        const uint32_t offset = CLAMP(mark->offset, span.start, span.end);
        add_span(&weave->out->text, weave->text, (struct span){ span.start, offset });
        span.start = offset;
        insert_mark(weave, mark);
    }
    add_span(&weave->out->text, weave->text, span);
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
    insert_text(out, plan->opening, 0);
    if (*plan->opening && size >= 2 && str_starts(text, "#!"))
        insert_text(out, "//", 0);

    const struct weave weave = { out, text, outline, plan, .is_copy = false };
    add_with_marks(&weave, (struct span){ 0, (uint32_t)size },
                   (struct span){ 0, outline ? (uint32_t)outline->marks.count : 0 });
    insert_text(out, plan->closing, size);
    index_characters(out);
}

bool probes_repair(struct probed_text *out, const char *text, size_t size, const TSTree *tree,
                   enum probe_level level, const char *prefix)
{
    *out = (struct probed_text){ 0 };
    if (!ts_node_has_error(ts_tree_root_node(tree))) {
        const struct probe_plan plan = { level, prefix, .opening = "", .closing = "" };
        struct outline outline;
        outline_build(&outline, text, tree, 0);
        probes_insert(out, text, size, &outline, &plan);
        outline_free(&outline);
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
