#include "explain/narrator.h"

#include "explain/names.h"
#include "explain/words.h"

void mentions_free(struct mentions *mentions)
{
    for (size_t i = 0; i < MOST_MENTIONS; i++)
        buf_free(&mentions->items[i].words);
    mentions->count = 0;
}

struct narrator narrator_at(const struct playback *playback, size_t step)
{
    const struct trace *trace = &playback->trace;
    return (struct narrator){
        .playback = playback,
        .trace = trace,
        .step = step,
        .event = trace_step_event(trace, step),
        .event_index = trace->steps.items[step].event,
        .callback = trace->steps.items[step].callback,
        .label = trace_label_id(trace, trace->steps.items[step].callback),
        .naming = { false, FULL_NAME_COLS, LIST_NAMES, 9, 2 },
    };
}

bool narrator_has_threads(const struct narrator *narrator)
{
    return narrator->trace->thread ||
           world_seen(narrator->trace, EVENT_SPAWN, narrator->event_index);
}

static struct buf *mention(struct narrator *narrator, uint32_t label)
{
    struct mentions *mentions = &narrator->mentions;
    mentions->count = MIN(mentions->count + 1, MOST_MENTIONS);
    struct mention *last = &mentions->items[mentions->count - 1];
    last->label = label;
    buf_truncate(&last->words, 0);
    return &last->words;
}

const char *narrator_who(struct narrator *narrator, uint32_t label)
{
    struct buf *words = mention(narrator, label);
    (narrator->naming.brief ? name_briefly : name_in_words)(narrator->trace, label,
                                                            narrator->naming.cols, words);
    return buf_text(words);
}

const char *narrator_callback(struct narrator *narrator, const struct event *begin)
{
    narrator_who(narrator, begin->label);
    struct buf *words = &narrator->mentions.items[narrator->mentions.count - 1].words;
    if (!narrator->naming.brief)
        name_request(narrator->trace, begin, words);
    return buf_text(words);
}

const char *narrator_frame(struct narrator *narrator, const struct frame *frame)
{
    const uint32_t label = narrator->label;
    if (!frame->name && name_covers_frame(trace_label(narrator->trace, label), frame))
        return narrator_who(narrator, label);
    struct buf *words = mention(narrator, label);
    name_frame(narrator->trace, frame, narrator->naming.cols, words);
    return buf_text(words);
}

const char *narrator_file(const struct narrator *narrator, uint32_t source)
{
    const struct trace *trace = narrator->trace;
    const bool elsewhere = trace_frame(trace, narrator->event->frame)->source > 1;
    return source == 1 && elsewhere ? _("the main file") : name_of_file(trace, source);
}

uint32_t narrator_first_in(const struct narrator *narrator, enum group group)
{
    struct listing listing;
    world_list_quickly(narrator->trace, group, narrator->event_index, 1, &listing);
    return listing.count ? narrator->trace->events.items[listing.placed[0]].label : 0;
}

uint32_t narrator_starved(const struct narrator *narrator, nanos by)
{
    const uint32_t ready = narrator_first_in(narrator, GROUP_MACROTASKS);
    struct listing listing;
    world_list_quickly(narrator->trace, GROUP_WAITING, narrator->event_index, 1, &listing);
    if (ready || !listing.count)
        return ready;
    const struct event *waiting = &narrator->trace->events.items[listing.placed[0]];
    return waiting->lane != LANE_WAIT_PROMISE && waiting->value <= by ? waiting->label : 0;
}

static int64_t figure_for(const struct narrator *narrator)
{
    const struct limits *limits = &narrator->playback->scenario.limits;
    switch (narrator->event->rule) {
    case RULE_STEP_LIMIT:
        return (int64_t)limits->steps;
    case RULE_TIME_LIMIT:
        return (int64_t)limits->seconds;
    case RULE_MEMORY_LIMIT:
        return (int64_t)limits->memory_mb;
    case RULE_NESTING_LIMIT:
        return (int64_t)limits->nesting;
    case RULE_WORKER_LIMIT:
        return MOST_WORKERS_AT_ONCE;
    case RULE_OUTPUT_LIMIT:
        return (int64_t)limits->output_mb;
    default:
        return narrator->event->value;
    }
}

void narrator_say_finish(struct narrator *narrator, const char *template, struct buf *out)
{
    const struct trace *trace = narrator->trace;
    const char *details = trace_text(trace, narrator->event->text);
    SCOPED char *first_line = mem_copy(details, strcspn(details, "\n"));
    const bool is_unnamed = narrator->event->rule == RULE_REPEATS && !*first_line;
    const uint32_t handle = world_open_handle(trace, narrator->event_index);
    SCOPED struct buf worker = { 0 };
    say(&worker, N_("Worker {n}"), .n = trace->thread);
    say(out, template,
        .who = trace->thread
                   ? worker.bytes
                   : narrator_who(narrator, handle ? trace->events.items[handle].label : 0),
        .what = is_unnamed ? _("the work") : first_line,
        .line = trace_frame(trace, narrator->event->frame)->line,
        .file = name_of_file(trace, trace_frame(trace, narrator->event->frame)->source),
        .n = figure_for(narrator));
}
