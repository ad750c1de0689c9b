#include "explain/forecast.h"

#include "explain/names.h"
#include "explain/rules.h"
#include "explain/words.h"

static void tell_next_callback(struct teller *teller, const struct event *next, struct buf *out)
{
    const nanos wait = next->time - teller->event->time;
    const char *template = N_("Next: {who}, {what}.");
    const struct event *race = world_race_ahead(teller->trace, teller->step);
    const char *reason =
        race ? words_for_rule(race->rule)->source : words_for_rule(next->rule)->brief;
    if (race)
        template = N_("Next: {who}. A race: {what} Press o.");
    else if (wait >= MILLISECOND / 2 && teller->playback->scenario.host == HOST_BROWSER)
        template = N_("Next, in {time}: {who}, {what}.");
    else if (wait >= MILLISECOND / 2)
        template = N_("Next, after poll waits {time}: {who}, {what}.");
    say(out, template,
        (struct blanks){
            .who = teller_who(teller, next->label), .what = translate(reason), .time = wait });
}

static void tell_after_finish(struct teller *teller, struct buf *out)
{
    const enum rule why = teller->event->rule;
    const bool blocked = why == RULE_ENDLESS_LOOP || why == RULE_TIME_LIMIT;
    uint32_t starved = blocked ? teller_first_in(teller, GROUP_TICKS) : 0;
    if (!starved && blocked)
        starved = teller_first_in(teller, GROUP_MICROTASKS);
    if (!starved && (blocked || why == RULE_STARVED))
        starved = teller_starved(teller, NEVER);
    if (starved)
        say(out,
            why == RULE_ENDLESS_LOOP
                ? N_("{Who} is starved: it never gets its turn.")
                : N_("{Who} is starved: it cannot have its turn while this goes on."),
            (struct blanks){ .who = teller_who(teller, starved) });
    else if (why == RULE_DONE &&
             !history_count(&teller->trace->lanes[LANE_WAIT_PROMISE], teller->moment))
        buf_puts(out, _("That is the end. Press Home to start again."));
    else if (words_for_rule(why)->full)
        teller_say_finish(teller, words_for_rule(why)->full, out);
}

void forecast(struct teller *teller, struct buf *out)
{
    const struct trace *trace = teller->trace;
    const struct event *event = teller->event;
    const struct event *next = world_next_begin(trace, teller->step);
    const char *template = N_("Next: the end of the run, as no more callbacks will come.");
    if (event->kind == EVENT_FINISH) {
        tell_after_finish(teller, out);
        return;
    }
    if (event->kind == EVENT_START)
        template = N_("Next: the script, from top to bottom. Press Space.");
    else if (event->kind == EVENT_STATEMENT && trace_frame(trace, event->frame)->source > 1)
        template = N_("Next: line {line}.");
    else if (event->kind == EVENT_STATEMENT)
        template = N_("Next: line {line}. Queued callbacks must wait for an empty stack.");
    else if (world_inside_callback(trace, teller->step))
        template = N_("Next: {who} runs on, whatever arrives.");
    else if (next)
        template = NULL;
    else if (!trace->finished)
        template = N_("Next: still being worked out.");
    else if (trace_finish(trace)->rule == RULE_AWAITS_INPUT)
        template = N_("Next: the page waits for input. Press c to click something.");
    else if (trace_finish(trace)->rule == RULE_UNHANDLED)
        template =
            N_("Next: Node dies, as the microtasks are done and a rejection has no handler.");
    else if (rule_stops_run(trace_finish(trace)->rule))
        template = N_("Next: the run has to stop. Press Space to see why.");
    if (template)
        say(out, template,
            (struct blanks){ .who = teller_who(teller, teller_current(teller)),
                             .line = trace_frame(trace, event->frame)->line,
                             .file =
                                 name_of_file(trace, trace_frame(trace, event->frame)->source) });
    else
        tell_next_callback(teller, next, out);
}
