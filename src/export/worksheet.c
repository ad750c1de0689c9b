/* A Markdown worksheet: the source and blanks to fill in, with a handout for its key. */
#include "explain/narrate.h"
#include "export/handout.h"
#include "export/md.h"

#define BLANK "\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_"

enum {
    LISTED_ORDERS = 8,
    RUNS_FOR_A_KEY = 40
};

static void add_blank_row(const struct scene *scene, struct buf *out)
{
    if (!scene->label)
        return;
    buf_printf(out, "| %zu | ", scene->run_step);
    handout_add_thread(scene, out);
    buf_puts(out, BLANK " |");
    buf_repeat(out, " " BLANK " |", scene->in_browser ? 3 : 4);
    buf_putc(out, '\n');
}

static void add_inputs(const struct scenario *scenario, struct recording *recording)
{
    if (scenario->inputs.count)
        md_add_heading(recording, _("What the user does"), &recording->out);
    vec_each (const struct input, input, &scenario->inputs) {
        struct buf text = { 0 };
        narrate_input(input, &text);
        md_add_text(&recording->out, &text);
        buf_puts(&recording->out, "\n\n");
    }
}

/* The question has a blank where the key has a line. */
static void add_printing(const struct playback *run, struct recording *recording)
{
    const size_t end = run_step_count(run) - 1;
    const size_t count = run_line_count(run, end);
    if (!count)
        return;
    md_add_heading(recording, _("What does it print, in order?"), &recording->out);
    md_add_heading(recording, _("Console"), &recording->appendix);
    for (size_t line = 0; line < count; line++) {
        struct buf text = { 0 };
        const char *ending = line + 1 < count ? "\n" : "\n\n";
        run_add_line(run, line, end, true, &text);
        buf_printf(&recording->out, "%zu. " BLANK BLANK "%s", line + 1, ending);
        buf_printf(&recording->appendix, "%zu. ", line + 1);
        md_add_text(&recording->appendix, &text);
        buf_puts(&recording->appendix, ending);
    }
}

/* Without these, a teacher would mark a right answer wrong. */
static void add_other_orders(const struct playback *playback, struct buf *out)
{
    FREED_BY(orders_free) struct orders orders;
    orders_find(&orders, playback->program, &playback->scenario, RUNS_FOR_A_KEY);
    if (orders.found.count > 1)
        buf_printf(out, "%s\n\n",
                   _("Real runs can differ. These are right too, and there may be more:"));
    for (size_t i = 1; i < MIN(orders.found.count, LISTED_ORDERS); i++)
        md_add_fenced(out, "text", &orders.found.items[i].output);
}

static void run(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    const char *host = host_name(player->playback.scenario.host);
    struct buf *out = &recording->out;
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    struct buf *key = &recording->appendix;
    if (!key->length)
        buf_printf(key, "<div style=\"break-before: page\"></div>\n\n# %s\n\n", _("Key"));
    if (recording->course)
        md_add_title(program, host, recording, key);
    md_add_field(program, LESSON_POINT, key);

    md_add_opening(program, host, recording);
    md_add_source(program, true, out);
    add_inputs(&player->playback.scenario, recording);
    add_printing(&player->playback, recording);
    add_other_orders(&player->playback, key);
    md_add_heading(recording, _("What runs, and what is in the queues after it?"), out);
    buf_printf(out, "| %s | %s | %s%s | %s | %s |\n|---|---|---|---|---|%s\n", _("Step"),
               _("Callback"), in_browser ? "" : "nextTick | ", _("Microtasks"), _("Macrotasks"),
               _("Console"), in_browser ? "" : "---|");
    handout_add_each(player, recording, add_blank_row, out);
    buf_putc(out, '\n');
    handout_add_run(player, recording, key);
    md_add_slides(program, LESSON_AFTER, recording, key);
}

const struct exporter worksheet_exporter = { md_begin, .run = run, .skip = md_skip };
