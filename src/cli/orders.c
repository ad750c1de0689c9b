/* loopscope orders: every output that a real run can give, and when it does. */
#include "playback/orders.h"
#include "base/text.h"
#include "cli/commands.h"
#include "explain/assumptions.h"
#include "explain/narrate.h"
#include "explain/races.h"
#include "explain/words.h"

enum {
    MOST_USUAL_CONDITIONS = 4
};

/* Adds the condition of an index. Consumes its text, which may hold the program's own words. */
static void add_condition(size_t index, struct buf *text, struct buf *out)
{
    buf_puts(out, index ? _("# and ") : _("# when "));
    text_add_safe(out, buf_text(text), text->length);
    buf_putc(out, '\n');
    buf_free(text);
}

/* The latencies that an order has chosen come after those of the usual one. */
static size_t usual_latencies(const struct orders *orders)
{
    return orders->found.items[0].scenario.latencies.count;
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
    struct buf text = { 0 };
    size_t count = 0;
    bool rests_on_cpu = false;
    vec_each (const struct order, order, &orders->found) {
        const struct told_race *race = order->races.items;
        rests_on_cpu |= has_own_cpu(orders, order);
        bool known = !order->scenario.races.count || has_own_seed(orders, order) ||
                     has_own_cpu(orders, order) ||
                     order->scenario.latencies.count > usual_latencies(orders);
        /* A race that comes up twice reads the same both times. */
        for (size_t i = 0; i < count; i++)
            known = known || (told[i].key.rule == race->key.rule && told[i].line == race->line &&
                              told[i].file == race->file);
        if (!known && count < COUNT_OF(told)) {
            told[count] = *race;
            narrate_race(*race, false, &text);
            add_condition(count++, &text, out);
        }
    }
    if (rests_on_cpu) {
        assumptions_say_cpu(1, &text);
        add_condition(count, &text, out);
    }
}

static void describe_usual(const struct orders *orders, struct buf *out)
{
    const bool samples = orders->varies_seed || orders->varies_cpu || orders->varies_latency;
    if (orders->found.count == 1 && !orders->cut_short)
        buf_puts(out, samples ? _("# the only order found\n") : _("# the only order\n"));
    else
        buf_puts(out, orders->varies_seed ? _("# the usual order with seed 0 of Math.random()\n")
                                          : _("# the usual order\n"));
    add_usual_conditions(orders, out);
    assumptions_list(orders, out);
}

/* The URL is the program's own text, and the line is meant to be pasted into a shell. */
static void add_latency_option(const struct latency *latency, struct buf *out)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/:._-=";
    const char *quote = latency->url[strspn(latency->url, plain)] ? "'" : "";
    buf_printf(out, " --latency %s", quote);
    for (const char *rest = latency->url; *rest;) {
        const size_t bytes = strcspn(rest, "'");
        text_add_safe(out, rest, bytes);
        buf_puts(out, rest[bytes] ? "'\\''" : "");
        rest += bytes + (rest[bytes] != '\0');
    }
    buf_printf(out, "=%.15g%s", latency->ms, quote);
}

void add_replay_options(const struct orders *orders, const struct order *order, struct buf *out)
{
    if (has_own_seed(orders, order))
        buf_printf(out, " --seed %llu", (unsigned long long)order->scenario.seed);
    if (has_own_cpu(orders, order))
        buf_printf(out, " --cpu %g", order->scenario.cpu_factor);
    for (size_t i = usual_latencies(orders); i < order->scenario.latencies.count; i++)
        add_latency_option(&order->scenario.latencies.items[i], out);
    vec_each (const struct race_key, race, &order->scenario.races) {
        buf_puts(out, " --race ");
        race_add_name(*race, out);
    }
    buf_putc(out, '\n');
}

static void describe_unusual(const struct orders *orders, const struct order *order,
                             struct buf *out)
{
    size_t count = 0;
    struct buf text = { 0 };
    if (has_own_seed(orders, order)) {
        buf_puts(&text, _("Math.random() gives other numbers"));
        add_condition(count++, &text, out);
    }
    if (has_own_cpu(orders, order)) {
        assumptions_say_cpu(order->scenario.cpu_factor, &text);
        add_condition(count++, &text, out);
    }
    for (size_t i = usual_latencies(orders); i < order->scenario.latencies.count; i++) {
        const struct latency *latency = &order->scenario.latencies.items[i];
        say(&text, N_("the reply for {what} takes {time}"), .what = latency->url,
            .time = (nanos)(latency->ms * MILLISECOND));
        add_condition(count++, &text, out);
    }
    vec_each (const struct told_race, race, &order->races) {
        narrate_race(*race, true, &text);
        add_condition(count++, &text, out);
    }
    buf_puts(out, _("# replay it with"));
    add_replay_options(orders, order, out);
}

int command_orders(struct subject *subject, const struct options *options)
{
    FREED_BY(orders_free) struct orders orders;
    SCOPED struct buf text = { 0 };
    orders_find(&orders, &subject->program, &subject->scenario, options->most_runs);
    const int status = orders.found.count ? STATUS_OK : report_ending(&orders.stopped);
    vec_each (const struct order, order, &orders.found) {
        if (order == orders.found.items) {
            describe_usual(&orders, &text);
        } else {
            buf_puts(&text, "---\n");
            describe_unusual(&orders, order, &text);
        }
        if (order->status != STATUS_OK)
            say(&text, N_("# it exits with status {n}\n"), .n = order->status);
        text_add_safe_lines(&text, &order->output);
        write_out(&text);
    }
    report_known_differences(orders.noted, NULL);
    return status;
}
