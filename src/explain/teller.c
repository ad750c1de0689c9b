#include "explain/teller.h"

#include "explain/names.h"
#include "explain/words.h"

#include <string.h>

void mentions_free(struct mentions *mentions)
{
    for (size_t i = 0; i < MOST_MENTIONS; i++)
        buf_free(&mentions->items[i].words);
    mentions->count = 0;
}

static struct buf *mention(struct teller *teller, uint32_t label)
{
    struct mentions *mentions = &teller->mentions;
    mentions->count = MIN(mentions->count + 1, MOST_MENTIONS);
    struct mention *last = &mentions->items[mentions->count - 1];
    last->label = label;
    buf_truncate(&last->words, 0);
    return &last->words;
}

const char *teller_who(struct teller *teller, uint32_t label)
{
    struct buf *words = mention(teller, label);
    (teller->naming.brief ? name_briefly : name_in_words)(teller->trace, label, teller->naming.cols,
                                                          words);
    return buf_text(words);
}

const char *teller_frame(struct teller *teller, const struct frame *frame)
{
    const uint32_t label = teller_current(teller);
    if (!frame->name && name_covers_frame(trace_label(teller->trace, label), frame))
        return teller_who(teller, label);
    struct buf *words = mention(teller, label);
    name_frame(teller->trace, frame, teller->naming.cols, words);
    return buf_text(words);
}

const char *teller_file(const struct teller *teller, uint32_t source)
{
    const struct trace *trace = teller->trace;
    const bool elsewhere = trace_frame(trace, teller->event->frame)->source > 1;
    return source == 1 && elsewhere ? _("the main file") : name_of_file(trace, source);
}

uint32_t teller_current(const struct teller *teller)
{
    return teller->callback ? trace_callback_event(teller->trace, teller->callback)->label : 0;
}

uint32_t teller_first_in(const struct teller *teller, enum group group)
{
    struct listing listing;
    world_glance(teller->trace, group, teller->moment, 1, &listing);
    return listing.count ? teller->trace->events.items[listing.placed[0]].label : 0;
}

uint32_t teller_starved(const struct teller *teller, nanos by)
{
    const uint32_t ready = teller_first_in(teller, GROUP_MACROTASKS);
    struct listing listing;
    world_glance(teller->trace, GROUP_WAITING, teller->moment, 1, &listing);
    if (ready || !listing.count)
        return ready;
    const struct event *waiting = &teller->trace->events.items[listing.placed[0]];
    return waiting->lane != LANE_WAIT_PROMISE && waiting->value <= by ? waiting->label : 0;
}

uint32_t teller_open_handle(const struct teller *teller)
{
    uint32_t placed[LISTING_ROOM];
    const size_t count = history_list(&teller->trace->lanes[LANE_WAIT_EVENT], teller->moment,
                                      placed, COUNT_OF(placed));
    for (size_t i = 0; i < count; i++) {
        const struct event *handle = &teller->trace->events.items[placed[i]];
        if (trace_label(teller->trace, handle->label)->work == WORK_HANDLE && !handle->number)
            return handle->label;
    }
    return 0;
}

static int64_t figure_for(const struct teller *teller)
{
    const struct limits *limits = &teller->playback->scenario.limits;
    switch (teller->event->rule) {
    case RULE_STEP_LIMIT:
        return (int64_t)limits->steps;
    case RULE_TIME_LIMIT:
        return (int64_t)limits->seconds;
    case RULE_MEMORY_LIMIT:
        return (int64_t)limits->memory_mb;
    case RULE_NESTING_LIMIT:
        return (int64_t)limits->nesting;
    case RULE_OUTPUT_LIMIT:
        return (int64_t)limits->output_mb;
    default:
        return teller->event->value;
    }
}

void teller_say_finish(struct teller *teller, const char *template, struct buf *out)
{
    const struct trace *trace = teller->trace;
    const char *details = trace_text(trace, teller->event->text);
    char *first_line = mem_copy(details, strcspn(details, "\n"));
    say(out, template,
        (struct blanks){
            .who = teller_who(teller, teller_open_handle(teller)),
            .what = first_line,
            .line = trace_frame(trace, teller->event->frame)->line,
            .file = name_of_file(trace, trace_frame(trace, teller->event->frame)->source),
            .n = figure_for(teller),
        });
    free(first_line);
}
