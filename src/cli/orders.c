/* loopscope orders: every output that a real run can give, and when it does. */
#include "playback/orders.h"
#include "cli/commands.h"
#include "explain/narrate.h"
#include "explain/words.h"

static void add_condition(struct race_key race, bool unusual, bool first, struct buf *out)
{
    buf_puts(out, first ? _("# when ") : _("# and "));
    narrate_race(race, unusual, out);
    buf_putc(out, '\n');
}

/* The usual order is the one in which none of the races that matter goes the other way. */
static void describe_usual(const struct orders *orders, struct buf *out)
{
    const size_t most_conditions = 4;
    struct race_list told = { 0 };
    buf_puts(out, orders->found.count > 1 || orders->cut_short ? _("# the usual order\n")
                                                               : _("# the only order\n"));
    vec_each (const struct order, order, &orders->found) {
        bool known = order->races.count == 0;
        vec_each (const struct race_key, race, &told)
            known = known || race_key_equal(*race, order->races.items[0]);
        if (!known && told.count < most_conditions) {
            add_condition(order->races.items[0], false, told.count == 0, out);
            vec_push(&told, order->races.items[0]);
        }
    }
    if (orders->cut_short)
        say(out,
            N_("# the search stopped early, after {n} runs: there may be more orders (--max-runs)\n"),
            (struct blanks){ .n = (int64_t)orders->runs });
    vec_free(&told);
}

static void describe_unusual(const struct order *order, struct buf *out)
{
    vec_each (const struct race_key, race, &order->races)
        add_condition(*race, true, race == order->races.items, out);
    buf_puts(out, _("# replay it with"));
    options_add_races(order->races.items, order->races.count, out);
    buf_putc(out, '\n');
}

int command_orders(struct subject *subject, const struct options *options)
{
    struct orders orders;
    struct buf text = { 0 };
    orders_find(&orders, &subject->program, &subject->scenario, options->most_runs);
    const int status = orders.found.count ? STATUS_OK : report_ending(&orders.stopped);
    vec_each (const struct order, order, &orders.found) {
        if (order == orders.found.items) {
            describe_usual(&orders, &text);
        } else {
            buf_puts(&text, "---\n");
            describe_unusual(order, &text);
        }
        if (order->status != STATUS_OK)
            say(&text, N_("# it exits with status {n}\n"), (struct blanks){ .n = order->status });
        add_safe_lines(&text, &order->output);
        write_out(&text);
    }
    buf_free(&text);
    orders_free(&orders);
    return status;
}
