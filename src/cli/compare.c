/* loopscope compare: hosts side by side, and the rule behind their first difference. */
#include "cli/commands.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/rules.h"

enum {
    PAGE_COLS = 78,
    QUOTE_COLS = 30
};

struct column {
    struct playback playback;
    struct printed_lines lines;
};

struct table {
    VEC(struct column) columns;
    size_t rows;
};

static struct column run_on(struct subject *subject, enum host_kind host)
{
    struct column column;
    subject->scenario.host = host;
    playback_start(&column.playback, &subject->program, &subject->scenario, DETAIL_STEPS);
    playback_finish(&column.playback);
    column.lines = playback_lines(&column.playback, SIZE_MAX);
    return column;
}

static const char *host_of(const struct column *column)
{
    return host_name(column->playback.scenario.host);
}

/* NULL past the end. */
static const char *line_at(const struct column *column, size_t row)
{
    return row < column->lines.count ? column->lines.items[row].text : NULL;
}

static bool agree(const struct column *a, const struct column *b, size_t row)
{
    return line_at(a, row) && line_at(b, row) ? str_equal(line_at(a, row), line_at(b, row))
                                              : line_at(a, row) == line_at(b, row);
}

/* Whether loopscope ended the run, so that nobody knows what the host would have printed next. */
static bool was_cut_short(const struct column *column)
{
    const enum rule ending = trace_finish(&column->playback.trace)->rule;
    return rule_stops_run(ending) && ending != RULE_KEPT_ALIVE && ending != RULE_ENDLESS_LOOP;
}

static bool is_known(const struct column *column, size_t row)
{
    return row < column->lines.count || !was_cut_short(column);
}

/* The column that the others are compared with in a row. */
static const struct column *reference(const struct table *table, size_t row)
{
    const struct column *column = table->columns.items;
    while (column < vec_last(&table->columns) && !is_known(column, row))
        column++;
    return column;
}

/* A column that differs from that one, or NULL. */
static const struct column *first_differing(const struct table *table, size_t row)
{
    vec_each (const struct column, column, &table->columns) {
        if (is_known(column, row) && !agree(reference(table, row), column, row))
            return column;
    }
    return NULL;
}

static void end_row(struct buf *out)
{
    while (out->length && out->bytes[out->length - 1] == ' ')
        buf_truncate(out, out->length - 1);
    buf_putc(out, '\n');
}

static void add_table(const struct table *table, struct buf *out)
{
    int cols = (int)strlen("browser");
    vec_each (const struct column, column, &table->columns) {
        vec_each (const struct printed_line, line, &column->lines)
            cols = MAX(cols, text_cols(line->text));
    }
    cols = MIN(cols, MAX(PAGE_COLS / (int)MAX(table->columns.count, 1) - 3, QUOTE_COLS / 2));
    for (size_t row = 0; row < table->rows + 2; row++) {
        buf_puts(out, row >= 2 && first_differing(table, row - 2) ? "* " : "  ");
        vec_each (const struct column, column, &table->columns) {
            const char *cell = row == 0   ? host_of(column)
                               : row >= 2 ? line_at(column, row - 2)
                                          : NULL;
            if (row == 1)
                buf_repeat(out, "-", cols);
            else
                text_add_padded(out, cell ? cell : "", cols);
            buf_puts(out, "   ");
        }
        end_row(out);
    }
}

static void add_wrapped(const char *text, struct buf *out)
{
    while (*text) {
        const size_t bytes = text_wrap(text, PAGE_COLS - 2);
        buf_puts(out, "  ");
        text_add_safe(out, text, bytes);
        buf_putc(out, '\n');
        text += bytes + strspn(text + bytes, " ");
    }
}

static void explain_ending(const struct column *column, struct buf *text)
{
    const struct trace *trace = &column->playback.trace;
    const struct event *note = world_last(trace, EVENT_NOTE, UINT32_MAX);
    say(text, N_("{who} prints nothing more. "), .who = host_of(column));
    if (note && (note->rule == RULE_THROWN || note->rule == RULE_NODE_ONLY))
        narrate_note(&column->playback, note, text);
    else
        narrate_happened(&column->playback, trace->steps.count - 1, PAGE_COLS * 2, text);
}

/* Of the thread that has printed a row. */
static const struct trace *trace_of(const struct column *column, size_t row)
{
    return &run_thread(&column->playback, column->lines.items[row].thread)->trace;
}

static const struct event *begin_of(const struct column *column, size_t row)
{
    const size_t callback =
        row < column->lines.count
            ? world_running(trace_of(column, row), column->lines.items[row].printed)
            : 0;
    return callback ? trace_callback_event(trace_of(column, row), callback) : NULL;
}

/* Whether a host prints the other's line of this row later, so that only the order differs. */
static bool prints_later(const struct column *column, const struct column *other, size_t row)
{
    for (size_t later = row + 1; line_at(other, row) && later < column->lines.count; later++) {
        if (str_equal(line_at(column, later), line_at(other, row)))
            return true;
    }
    return false;
}

/* Among microtasks alone, only await makes Node 10's order differ. */
static bool awaits_slowly(const struct column *column, const struct column *other, size_t row)
{
    const struct trace *trace = trace_of(column, row);
    const struct event *rival = begin_of(other, row);
    bool awaits = false;
    vec_each (const struct label, label, &trace->labels)
        awaits |= label->work == WORK_AWAIT;
    return awaits && rival && profile_of(column->playback.scenario.host)->traits.slow_await &&
           work_is_job(trace_label(trace, begin_of(column, row)->label)->work) &&
           work_is_job(trace_label(trace_of(other, row), rival->label)->work);
}

static void explain_column(const struct column *column, const struct column *other, size_t row,
                           struct buf *out)
{
    const struct event *begin = begin_of(column, row);
    SCOPED struct buf text = { 0 };
    SCOPED struct buf name = { 0 };
    if (begin) {
        const struct rule_words *rule =
            words_for_rule(awaits_slowly(column, other, row) ? RULE_SLOW_AWAIT : begin->rule);
        text_add_clipped(&name, line_at(column, row), QUOTE_COLS);
        say(&text, N_("{who} prints \"{what}\""), .who = host_of(column), .what = buf_text(&name));
        buf_truncate(&name, 0);
        name_in_words(trace_of(column, row), begin->label, QUOTE_COLS, &name);
        const bool reordered = prints_later(column, other, row) || prints_later(other, column, row);
        say(&text, N_(", from {who}. {what}"), .who = buf_text(&name),
            .what =
                reordered ? _(rule->full) : _("From here on, the other host does not print that."));
        if (reordered)
            buf_printf(&text, " (%s)", _(rule->source));
    } else {
        explain_ending(column, &text);
    }
    buf_putc(out, '\n');
    add_wrapped(text.bytes, out);
}

static void explain_difference(const struct table *table, struct buf *out)
{
    size_t row = 0;
    while (row < table->rows && !first_differing(table, row))
        row++;
    const struct column *other = first_differing(table, row);
    bool cut_short = false;
    vec_each (const struct column, column, &table->columns)
        cut_short |= was_cut_short(column);
    buf_putc(out, '\n');
    if (other) {
        say(out, N_("The first difference is in line {n}.\n"), .n = (int64_t)row + 1);
        explain_column(reference(table, row), other, row, out);
        explain_column(other, reference(table, row), row, out);
    } else if (cut_short) {
        buf_puts(out,
                 _("Every host prints the same, as far as it ran before loopscope stopped it.\n"));
    } else {
        buf_puts(out, _("Every host prints the same.\n"));
    }
}

static void mention_statuses(const struct table *table, struct buf *out)
{
    const struct column *first = reference(table, SIZE_MAX);
    const int64_t usual = trace_finish(&first->playback.trace)->value;
    vec_each (const struct column, column, &table->columns) {
        const int64_t status = trace_finish(&column->playback.trace)->value;
        if (status != usual && !rule_is_refusal(trace_finish(&column->playback.trace)->rule) &&
            !rule_is_refusal(trace_finish(&first->playback.trace)->rule)) {
            say(out,
                N_("They end differently: {who} with status {n}, and {what} with status {line}.\n"),
                .who = host_of(first), .n = usual, .what = host_of(column),
                .line = (uint32_t)status);
            return;
        }
    }
}

static void mention_races(const struct table *table, struct buf *out)
{
    vec_each (const struct column, column, &table->columns) {
        if (run_count(&column->playback, EVENT_CHOICE)) {
            buf_printf(out, "\n%s\n",
                       _("The run has a race. `loopscope orders` tells whether it matters."));
            return;
        }
    }
}

static void fill(struct table *table, struct subject *subject, const struct options *options)
{
    const struct host_guess guess = infer_host(&subject->program);
    const bool only_node = guess.clue[0] && guess.host == HOST_NODE;
    if (options->hosts.count > 1) {
        vec_each (const enum host_kind, host, &options->hosts)
            vec_push(&table->columns, run_on(subject, *host));
    } else {
        for (enum host_kind host = 0; host < HOST_COUNT; host++) {
            const struct profile *profile = profile_of(host);
            if (profile->compared && !(only_node && profile->traits.in_browser))
                vec_push(&table->columns, run_on(subject, host));
        }
    }
    vec_each (const struct column, column, &table->columns)
        table->rows = MAX(table->rows, column->lines.count);
}

int command_compare(struct subject *subject, const struct options *options)
{
    if (subject->program.format == FORMAT_PAGE || options->hosts.count == 1) {
        complain("%s", options->hosts.count == 1
                           ? "compare needs --host twice or more, or not at all"
                           : "a page runs only in the browser, so there is nothing to compare");
        return STATUS_BAD_INPUT;
    }
    struct table table = { 0 };
    SCOPED struct buf text = { 0 };
    fill(&table, subject, options);
    if (playback_started(&table.columns.items[0].playback)) {
        add_table(&table, &text);
        explain_difference(&table, &text);
        mention_statuses(&table, &text);
        mention_races(&table, &text);
        write_out(&text);
    }
    int status = STATUS_OK;
    bool noted[RULE_COUNT] = { false };
    vec_each (struct column, column, &table.columns) {
        playback_find_notes(&column->playback, noted);
        const enum rule ending = trace_finish(&column->playback.trace)->rule;
        if (status == STATUS_OK && rule_is_refusal(ending))
            status = report_ending(&column->playback);
        printed_lines_free(&column->lines);
        playback_free(&column->playback);
    }
    report_known_differences(noted, NULL);
    vec_free(&table.columns);
    return status;
}
