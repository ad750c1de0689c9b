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

struct conditions {
    struct buf *out;
    size_t count;
};

/* Consumes the text, which may hold the program's own words. */
static void add_condition(struct conditions *conditions, struct buf *text)
{
    buf_puts(conditions->out, conditions->count++ ? _("# and ") : _("# when "));
    text_add_safe(conditions->out, buf_text(text), text->length);
    buf_putc(conditions->out, '\n');
    buf_free(text);
}

static void add_race(struct conditions *conditions, struct told_race race, bool unusual)
{
    struct buf text = { 0 };
    narrate_race(race, unusual, &text);
    add_condition(conditions, &text);
}

static void add_cpu(struct conditions *conditions, double factor)
{
    struct buf text = { 0 };
    assumptions_say_cpu(factor, &text);
    add_condition(conditions, &text);
}

/* The latencies that an order has chosen come after those of the usual one. */
static const struct latency *first_own_latency(const struct orders *orders,
                                               const struct order *order)
{
    return order->scenario.latencies.items + orders->found.items[0].scenario.latencies.count;
}

static size_t own_latencies(const struct orders *orders, const struct order *order)
{
    return order->scenario.latencies.count - orders->found.items[0].scenario.latencies.count;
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
    struct conditions conditions = { .out = out };
    struct told_race told[MOST_USUAL_CONDITIONS];
    bool rests_on_cpu = false;
    vec_each (const struct order, order, &orders->found) {
        const struct told_race *race = order->races.items;
        rests_on_cpu |= has_own_cpu(orders, order);
        bool known = !order->scenario.races.count || has_own_seed(orders, order) ||
                     has_own_cpu(orders, order) || own_latencies(orders, order);
        /* A race that comes up twice reads the same both times. */
        for (size_t i = 0; i < conditions.count; i++)
            known = known || (told[i].key.rule == race->key.rule && told[i].line == race->line &&
                              told[i].file == race->file);
        if (!known && conditions.count < COUNT_OF(told)) {
            told[conditions.count] = *race;
            add_race(&conditions, *race, false);
        }
    }
    if (rests_on_cpu)
        add_cpu(&conditions, 1);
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
    for (size_t i = 0; i < own_latencies(orders, order); i++)
        add_latency_option(first_own_latency(orders, order) + i, out);
    vec_each (const struct race_key, race, &order->scenario.races) {
        buf_puts(out, " --race ");
        race_add_name(*race, out);
    }
    buf_putc(out, '\n');
}

static void describe_unusual(const struct orders *orders, const struct order *order,
                             struct buf *out)
{
    struct conditions conditions = { .out = out };
    struct buf text = { 0 };
    if (has_own_seed(orders, order)) {
        buf_puts(&text, _("Math.random() gives other numbers"));
        add_condition(&conditions, &text);
    }
    if (has_own_cpu(orders, order))
        add_cpu(&conditions, order->scenario.cpu_factor);
    for (size_t i = 0; i < own_latencies(orders, order); i++) {
        const struct latency *latency = first_own_latency(orders, order) + i;
        say(&text, N_("the reply for {what} takes {time}"),
            (struct blanks){ .what = latency->url, .time = (nanos)(latency->ms * MILLISECOND) });
        add_condition(&conditions, &text);
    }
    vec_each (const struct told_race, race, &order->races)
        add_race(&conditions, *race, true);
    buf_puts(out, _("# replay it with"));
    add_replay_options(orders, order, out);
}

int command_orders(struct subject *subject, const struct options *options)
{
    struct orders orders;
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
            say(&text, N_("# it exits with status {n}\n"), (struct blanks){ .n = order->status });
        text_add_safe_lines(&text, &order->output);
        write_out(&text);
    }
    report_known_differences(orders.noted);
    orders_free(&orders);
    return status;
}
