/* loopscope orders: every output that a real run can give, and when it does. */
#include "playback/orders.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/order_text.h"
#include "explain/assumptions.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "export/steps.h"

enum {
    MOST_USUAL_CONDITIONS = 4
};

/* Adds lines that may hold the program's own words. The first has one prefix, the rest another. */
static void add_comment(const struct buf *lines, const char *first, const char *later,
                        struct buf *out)
{
    for (const char *line = buf_text(lines); *line; line = strchr(line, '\n') + 1) {
        buf_puts(out, line == lines->bytes ? first : later);
        text_add_safe(out, line, strcspn(line, "\n"));
        buf_putc(out, '\n');
    }
}

static bool has_own_seed(const struct orders *orders, const struct order *order)
{
    return order->scenario.seed != orders->found.items[0].scenario.seed;
}

static bool has_own_cpu(const struct orders *orders, const struct order *order)
{
    return order->scenario.cpu_factor != orders->found.items[0].scenario.cpu_factor;
}

/* The usual order is the one in which none of the races that matter goes the other way. */
static void add_usual_conditions(const struct orders *orders, struct buf *out)
{
    struct told_race told[MOST_USUAL_CONDITIONS];
    size_t count = 0;
    bool rests_on_cpu = false;
    vec_each (const struct order, order, &orders->found) {
        const struct told_race *race = order->races.items;
        rests_on_cpu |= has_own_cpu(orders, order);
        bool known =
            !order->scenario.races.count || has_own_seed(orders, order) ||
            has_own_cpu(orders, order) ||
            order->scenario.latencies.count > orders->found.items[0].scenario.latencies.count;
        /* A race that comes up twice reads the same both times. */
        for (size_t i = 0; i < count; i++)
            known = known || (told[i].key.rule == race->key.rule && told[i].line == race->line &&
                              told[i].file == race->file);
        if (!known && count < COUNT_OF(told)) {
            told[count++] = *race;
            narrate_race(*race, false, out);
            buf_putc(out, '\n');
        }
    }
    if (rests_on_cpu) {
        assumptions_say_cpu(1, out);
        buf_putc(out, '\n');
    }
}

static void add_conditions(const struct orders *orders, const struct order *order, struct buf *out)
{
    if (order == orders->found.items)
        add_usual_conditions(orders, out);
    else
        order_add_conditions(orders, order, out);
}

static const char *title_of_usual(const struct orders *orders)
{
    const bool has_jitter = jitter_is_on(&orders->found.items[0].scenario.jitter);
    const bool samples =
        orders->varies_seed || orders->varies_cpu || orders->varies_latency || has_jitter;
    if (orders->found.count == 1 && !orders->cut_short)
        return samples ? _("# the only order found\n") : _("# the only order\n");
    if (has_jitter)
        return _("# the order that run gives with this --jitter\n");
    return orders->varies_seed ? _("# the usual order with seed 0 of Math.random()\n")
                               : _("# the usual order\n");
}

static void describe(const struct orders *orders, const struct order *order, struct buf *out)
{
    const bool is_usual = order == orders->found.items;
    SCOPED struct buf conditions = { 0 };
    SCOPED struct buf error = { 0 };
    buf_puts(out, is_usual ? title_of_usual(orders) : "---\n");
    add_conditions(orders, order, &conditions);
    add_comment(&conditions, _("# when "), _("# and "), out);
    if (is_usual) {
        assumptions_list(orders, out);
    } else {
        buf_puts(out, _("# replay it with"));
        order_add_options(orders, order, out);
        buf_putc(out, '\n');
    }
    if (order->status != STATUS_OK)
        say(out, N_("# it exits with status {n}\n"), .n = order->status);
    if (order->failure.error)
        order_add_failure(order, NULL, &error);
    add_comment(&error, "# ", "#   ", out);
    text_add_safe_lines(out, &order->output);
}

static void describe_in_json(const struct orders *orders, const struct order *order,
                             struct buf *out)
{
    SCOPED struct buf conditions = { 0 };
    SCOPED struct buf replay = { 0 };
    add_conditions(orders, order, &conditions);
    order_add_options(orders, order, &replay);
    buf_printf(out, "%s{\"status\":%d", order == orders->found.items ? "" : ",", order->status);
    json_put_text("output", &order->output, out);
    json_put_lines("conditions", &conditions, out);
    buf_puts(out, ",\"options\":");
    json_add_string(out, buf_text(&replay) + (replay.length > 0), MAX(replay.length, 1) - 1);
    if (order->failure.kind)
        json_put_failure(order, NULL, out);
    buf_putc(out, '}');
}

int command_orders(struct subject *subject, const struct options *options)
{
    FREED_BY(orders_free) struct orders orders;
    SCOPED struct buf text = { 0 };
    orders_find(&orders, &subject->program, &subject->scenario, options->most_runs);
    if (!orders.found.count)
        return report_ending(&orders.stopped);
    if (options->json) {
        json_begin_search(&orders, &text);
        buf_printf(&text, ",\"complete\":%s,\"orders\":[", orders.cut_short ? "false" : "true");
    }
    vec_each (const struct order, order, &orders.found) {
        (options->json ? describe_in_json : describe)(&orders, order, &text);
        write_out(&text);
    }
    buf_puts(&text, options->json ? "]}\n" : "");
    write_out(&text);
    report_known_differences(orders.noted, NULL);
    return STATUS_OK;
}
