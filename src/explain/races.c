#include "explain/races.h"

#include "explain/words.h"

enum {
    MOST_LISTED = 8
};

void race_add_name(struct race_key race, struct buf *out)
{
    buf_printf(out, "%s@%u", rule_name(race.rule), race.line);
    if (race.occurrence > 1)
        buf_printf(out, ":%u", race.occurrence);
}

static bool has_met(const struct playback *playback, struct race_key race)
{
    for (struct run_event at = { 0 }; run_next(playback, EVENT_CHOICE, &at);) {
        if (race_key_equal(race, race_key_of(at.event)))
            return true;
    }
    return false;
}

static void list_met(const struct playback *playback, struct buf *out)
{
    const size_t count = run_count(playback, EVENT_CHOICE);
    for (size_t i = 0; i < MIN(count, MOST_LISTED); i++) {
        buf_puts(out, i ? ", " : "");
        race_add_name(race_key_of(run_nth(playback, EVENT_CHOICE, i).event), out);
    }
    buf_puts(out, count > MOST_LISTED ? ", …" : "");
}

void races_say_unmet(const struct playback *playback, struct buf *out)
{
    SCOPED struct buf unmet = { 0 };
    SCOPED struct buf met = { 0 };
    vec_each (const struct race_key, race, &playback->scenario.races) {
        if (playback->trace.finished && !has_met(playback, *race)) {
            buf_puts(&unmet, unmet.length ? ", " : "");
            race_add_name(*race, &unmet);
        }
    }
    if (unmet.length) {
        list_met(playback, &met);
        buf_puts(out, out->length ? " " : "");
        say(out,
            met.length ? N_("The run never met the race {what}. It met {who}.")
                       : N_("The run never met the race {what}, nor any other."),
            .what = unmet.bytes, .who = met.bytes);
    }
}
