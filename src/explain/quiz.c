#include "explain/quiz.h"

#include "base/ascii.h"
#include "base/text.h"
#include "explain/names.h"
#include "explain/rules.h"
#include "explain/words.h"

enum {
    QUOTE_COLS = 20
};

static void read_lines(struct quiz *quiz)
{
    playback_finish(&quiz->playback);
    trace_skip_header(&quiz->playback.trace, quiz->playback.program->lesson.header_lines);
    printed_lines_free(&quiz->lines);
    quiz->lines = playback_lines(&quiz->playback, MOST_QUIZ_LINES);
}

/* With one thing left to print, there is nothing to ask. */
static void skip_foregone(struct quiz *quiz)
{
    if (quiz_options(quiz).count == 1)
        quiz->known = quiz->lines.count;
}

void quiz_init(struct quiz *quiz, struct playback playback, size_t most_runs)
{
    *quiz = (struct quiz){ .playback = playback };
    read_lines(quiz);
    orders_find(&quiz->orders, playback.program, &quiz->playback.scenario, most_runs);
    skip_foregone(quiz);
}

void quiz_free(struct quiz *quiz)
{
    printed_lines_free(&quiz->lines);
    orders_free(&quiz->orders);
    playback_free(&quiz->playback);
}

bool quiz_over(const struct quiz *quiz)
{
    return quiz->known >= quiz->lines.count;
}

/* Alphabetical order would give away a program that prints 1, 2, 3. */
static uint32_t scramble(const char *text, size_t question)
{
    uint32_t bits = (uint32_t)(question + 1) * 0xC2B2AE35U;
    for (; *text; text++) {
        bits = (bits ^ (unsigned char)*text) * 0x9E3779B1U;
        bits ^= bits >> 13;
    }
    return bits * 0x85EBCA6BU;
}

static void add_option(struct quiz_options *options, const char *text, size_t question)
{
    size_t at = options->count++;
    for (; at && scramble(options->texts[at - 1], question) > scramble(text, question); at--)
        options->texts[at] = options->texts[at - 1];
    options->texts[at] = text;
}

struct quiz_options quiz_options(const struct quiz *quiz)
{
    struct quiz_options options = { 0 };
    for (size_t i = quiz->known; i < quiz->lines.count && options.count < MOST_OPTIONS; i++) {
        size_t same = 0;
        while (same < options.count && !str_equal(options.texts[same], quiz->lines.items[i].text))
            same++;
        if (same == options.count)
            add_option(&options, quiz->lines.items[i].text, quiz->known);
    }
    return options;
}

const char *quiz_match(const struct quiz *quiz, const char *typed)
{
    const char *best = NULL;
    for (size_t i = quiz->known; i < quiz->lines.count; i++) {
        const char *text = quiz->lines.items[i].text;
        const char *trimmed = text + strspn(text, " ");
        const bool whole =
            *trimmed && str_starts(typed, trimmed) && strchr(" ,;'\"", typed[strlen(trimmed)]);
        if (whole && (!best || strlen(trimmed) > strlen(best + strspn(best, " "))))
            best = text;
    }
    return best;
}

/* Moves to another order that starts with the answers so far and this guess, if there is one. */
static bool follow_race(struct quiz *quiz, const char *guess)
{
    SCOPED struct buf start = { 0 };
    for (size_t i = 0; i <= quiz->known; i++)
        buf_printf(&start, "%s\n", i < quiz->known ? quiz->lines.items[i].text : guess);
    const struct order *found = NULL;
    vec_each (const struct order, order, &quiz->orders.found)
        found = !found && str_starts(buf_text(&order->output), start.bytes) ? order : found;
    if (!found)
        return false;
    struct program *program = quiz->playback.program;
    playback_free(&quiz->playback);
    playback_start(&quiz->playback, program, &found->scenario, DETAIL_STEPS);
    read_lines(quiz);
    return true;
}

static void say_quoting(const struct trace *trace, const char *template, size_t callback,
                        const char *line, struct buf *out)
{
    SCOPED struct buf name = { 0 };
    SCOPED struct buf quote = { 0 };
    name_in_words(trace, trace_label_id(trace, callback), QUOTE_COLS, &name);
    text_add_clipped(&quote, line, QUOTE_COLS);
    say(out, template, .who = buf_text(&name), .what = buf_text(&quote));
}

/* The rule that a wrong guess overlooks, when the two lines come from different callbacks. */
static const char *overlooked(const struct trace *trace, size_t first, size_t guessed)
{
    const struct event *begin = trace_callback_event(trace, first);
    const uint32_t event_index = index_of_event(trace, begin);
    const uint32_t placed = trace_callback(trace, guessed)->placed;
    const bool queued =
        placed && placed < event_index && lane_is_queue(trace->events.items[placed].lane);
    const bool both_jobs = work_is_job(trace_label(trace, begin->label)->work) &&
                           work_is_job(trace_label(trace, trace_label_id(trace, guessed))->work);
    const uint32_t origin = placed ? world_first_placed(trace, placed) : 0;
    const bool waits =
        origin && origin < event_index && trace->events.items[origin].lane == LANE_WAIT_PROMISE;
    if (both_jobs && !queued)
        return waits
                   ? N_("Your choice is not even queued yet: its promise has not settled.")
                   : N_("Your choice is not even queued yet: the code that queues it has not run.");
    return words_for_rule(begin->rule)->full;
}

static void correct(const struct quiz *quiz, const char *guess, struct correction *correction)
{
    const struct printed_line *truth = &quiz->lines.items[quiz->known];
    const struct playback *thread = run_thread(&quiz->playback, truth->thread);
    const struct trace *trace = &thread->trace;
    const struct printed_line *guessed = truth;
    while (guessed < vec_last(&quiz->lines) && !str_equal(guessed->text, guess))
        guessed++;
    const size_t first = world_running(trace, truth->printed);
    const bool same_thread = guessed->thread == truth->thread;
    const size_t second = same_thread ? world_running(trace, guessed->printed) : 0;
    const bool begun = quiz->known ? truth[-1].thread == truth->thread &&
                                         world_running(trace, truth[-1].printed) == first
                                   : first == 1;

    say_quoting(trace, N_("Not \"{what}\": "), second, guess, &correction->why);
    say_quoting(trace, N_("{who} prints \"{what}\" first. "), first, truth->text, &correction->why);
    correction->step = world_step_showing(trace, truth->printed) - 1;
    if (!same_thread) {
        buf_puts(&correction->why, _("Your choice is printed by another thread, and later."));
    } else if (first == second || !first || !second) {
        buf_puts(&correction->why,
                 _("Both come from the same callback, whose statements run in order."));
    } else if (begun) {
        buf_puts(&correction->why,
                 _("It is still on the stack, and no other callback can start until it ends."));
    } else {
        buf_puts(&correction->why, _(overlooked(trace, first, second)));
        correction->step = trace_callback(trace, first)->begin - 1;
    }
    correction->step = run_step_of(thread, correction->step);
    if (quiz->orders.varies_seed || quiz->orders.varies_cpu || quiz->orders.cut_short)
        buf_puts(
            &correction->why,
            _(" Not every way that this program can go was tried, so a real run might yet agree with you."));
}

char quiz_first_key(const struct quiz_options *options)
{
    for (size_t i = 0; i < options->count; i++) {
        if (ascii_is_alpha(options->texts[i][0]) && !options->texts[i][1])
            return '1';
    }
    return 'a';
}

bool quiz_answer(struct quiz *quiz, const char *guess, struct correction *correction)
{
    const bool right =
        str_equal(guess, quiz->lines.items[quiz->known].text) || follow_race(quiz, guess);
    if (!right)
        correct(quiz, guess, correction);
    quiz->answers[quiz->known] = right ? ANSWER_RIGHT : ANSWER_WRONG;
    /* Another order may meet the step limit sooner, and so have fewer lines. */
    quiz->known = MIN(quiz->known + 1, quiz->lines.count);
    quiz->asked++;
    quiz->right += right;
    skip_foregone(quiz);
    return right;
}
