#include "cli/order_text.h"

#include "base/text.h"
#include "explain/assumptions.h"
#include "explain/narrate.h"
#include "explain/races.h"
#include "explain/words.h"
#include "export/steps.h"

static const struct scenario *usual_of(const struct orders *orders, const struct order *order)
{
    return orders->found.count ? &orders->found.items[0].scenario : &order->scenario;
}

void order_add_conditions(const struct orders *orders, const struct order *order, struct buf *out)
{
    const struct scenario *usual = usual_of(orders, order);
    const struct scenario *own = &order->scenario;
    if (own->seed != usual->seed)
        buf_printf(out, "%s\n",
                   jitter_is_on(&own->jitter) ? _("another seed gives other delays")
                                              : _("Math.random() gives other numbers"));
    if (own->cpu_factor != usual->cpu_factor) {
        assumptions_say_cpu(own->cpu_factor, out);
        buf_putc(out, '\n');
    }
    /* The latencies that an order has chosen come after those of the usual one. */
    for (size_t i = usual->latencies.count; i < own->latencies.count; i++) {
        const struct latency *latency = &own->latencies.items[i];
        SCOPED struct buf url = { 0 };
        text_add_safe(&url, latency->url, strlen(latency->url));
        say(out, N_("the reply for {what} takes {time}"), .what = buf_text(&url),
            .time = (nanos)(latency->ms * MILLISECOND));
        buf_putc(out, '\n');
    }
    vec_each (const struct told_race, race, &order->races) {
        narrate_race(*race, true, out);
        buf_putc(out, '\n');
    }
}

void add_shell_word(const char *word, struct buf *out)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/:._-=@";
    const char *quote = !*word || word[strspn(word, plain)] ? "'" : "";
    buf_printf(out, " %s", quote);
    for (const char *rest = word; *rest;) {
        const size_t bytes = strcspn(rest, "'\n\t");
        text_add_safe(out, rest, bytes);
        rest += bytes;
        buf_puts(out, *rest == '\'' ? "'\\'" : "");
        if (*rest)
            buf_putc(out, *rest++);
    }
    buf_puts(out, quote);
}

void order_add_options(const struct orders *orders, const struct order *order, struct buf *out)
{
    const struct scenario *usual = usual_of(orders, order);
    const struct scenario *own = &order->scenario;
    if (own->seed != usual->seed)
        buf_printf(out, " --seed %llu", (unsigned long long)own->seed);
    if (own->cpu_factor != usual->cpu_factor)
        buf_printf(out, " --cpu %g", own->cpu_factor);
    for (size_t i = usual->latencies.count; i < own->latencies.count; i++) {
        const struct latency *latency = &own->latencies.items[i];
        SCOPED char *value = str_format("%s=%.15g", latency->url, latency->ms);
        buf_puts(out, " --latency");
        add_shell_word(value, out);
    }
    vec_each (const struct race_key, race, &own->races) {
        buf_puts(out, " --race ");
        race_add_name(*race, out);
    }
}

static void say_failure(const struct order *order, const char *words, struct buf *out)
{
    const char *error = words ? words : order->failure.error;
    buf_puts(out, error ? error : "");
    while (out->length && out->bytes[out->length - 1] == '\n')
        buf_truncate(out, out->length - 1);
    if (!error)
        say(out, N_("it exits with status {n}"), .n = order->status);
}

void order_add_failure(const struct order *order, const char *words, struct buf *out)
{
    buf_printf(out, order->failure.line ? "%s:%u: " : "%s: ", order->failure.file,
               order->failure.line);
    say_failure(order, words, out);
    buf_putc(out, '\n');
}

void json_put_text(const char *key, const struct buf *text, struct buf *out)
{
    buf_printf(out, ",\"%s\":", key);
    json_add_string(out, buf_text(text), text->length);
}

void json_put_lines(const char *key, const struct buf *lines, struct buf *out)
{
    buf_printf(out, ",\"%s\":[", key);
    for (const char *line = buf_text(lines); *line; line = strchr(line, '\n') + 1) {
        buf_puts(out, line == lines->bytes ? "" : ",");
        line += str_starts(line, "# ") ? strlen("# ") : 0;
        json_add_string(out, line, strcspn(line, "\n"));
    }
    buf_putc(out, ']');
}

void json_put_failure(const struct order *order, const char *words, struct buf *out)
{
    static const char *const kinds[] = { [FAILURE_STOP] = "stop",
                                         [FAILURE_HANG] = "hang",
                                         [FAILURE_STATUS] = "status",
                                         [FAILURE_THROW] = "throw" };
    const struct failure *failure = &order->failure;
    SCOPED struct buf text = { 0 };
    buf_printf(out, ",\"failure\":{\"kind\":\"%s\",\"file\":", kinds[failure->kind]);
    json_add_string(out, failure->file, strlen(failure->file));
    if (failure->line)
        buf_printf(out, ",\"line\":%u", failure->line);
    say_failure(order, words, &text);
    json_put_text("text", &text, out);
    buf_putc(out, '}');
}

void json_begin_search(const struct orders *orders, struct buf *out)
{
    SCOPED struct buf bounds = { 0 };
    buf_printf(out, "{\"version\":1,\"runs\":%zu,\"schedules\":%zu", orders->runs,
               orders->schedules);
    if (orders->found.count)
        assumptions_list(orders, &bounds);
    json_put_lines("bounds", &bounds, out);
}
