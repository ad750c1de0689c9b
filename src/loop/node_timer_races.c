/*
 * Where the order of Node's timers is open. There are two questions, and node_stalls.h answers
 * both: was the timers phase late, and was this timer set late? Each is asked only if other work
 * would change places with the timer.
 */
#include "loop/node_timer_lists.h"

/* Rivals are looked for near the top of the heap, so that a crowd of timers stays cheap. */
enum {
    RACED_LISTS = 31,
    RACED_TIMERS = 64
};

/* The likeliest first, since a race is named after the first that can explain it. */
static const enum stall stalls_in_turn[] = { STALL_DRIFT, STALL_START, STALL_PRINT };

struct question {
    struct node_timer *rival; /* the timer that would gain a place, if it is one */
    struct gain gain;
    enum stall kind;
    int64_t stall_ms; /* 0 when no stall of that kind is enough */
    bool only_drift;  /* a slow moment would move the phase along with the timer, and decide nothing
                       */
};

static struct timer_list *raced_list(const struct node_loop *node, size_t index)
{
    const struct heap *lists = &node->timer_lists;
    return index < MIN(lists->count, RACED_LISTS) ? list_of(lists->items[index].node) : NULL;
}

static void keep_shorter(const struct node_loop *node, struct question *best,
                         struct node_timer *rival, struct gain gain)
{
    const int64_t ms = gain.ms > 0 ? stalls_needed(&node->stalls, best->kind, gain) : 0;
    const bool shorter =
        !best->stall_ms || ms < best->stall_ms ||
        (ms == best->stall_ms && rival->list->expiry.tie < best->rival->list->expiry.tie);
    if (ms && shorter)
        *best =
            (struct question){ .rival = rival, .gain = gain, .kind = best->kind, .stall_ms = ms };
}

static void rule_out_drift(struct node_loop *node, struct gain gain)
{
    size_t seen = 0;
    const struct timer_list *list;
    reading_rule_out(&node->timers_phase.reading, gain);
    for (size_t i = 0; (list = raced_list(node, i)); i++) {
        for (struct task *task = list->timers.first; task && seen++ < RACED_TIMERS;
             task = task->next)
            reading_rule_out(&timer_of(task)->start, gain);
    }
}

static bool is_first_look(const struct node_loop *node)
{
    return node->loop.turn == 0;
}

/* The stall itself. Where a slow moment falls just short, a tick of the clock makes up the rest. */
static struct delay delay_for(const struct node_loop *node, const struct question *question)
{
    const bool ticks = stalls_fall_short(&node->stalls, question->kind, question->stall_ms);
    return (struct delay){ question->kind, question->stall_ms - ticks, *question->gain.later };
}

static void stall(struct node_loop *node, const struct question *question)
{
    const struct gain gain = question->gain;
    const struct delay delay = delay_for(node, question);
    if (question->kind == STALL_DRIFT)
        stalls_count_drift(&node->stalls, gain);
    node_timers_delay(node, &delay);
    if (delay.ms < question->stall_ms)
        node_timers_delay(node, &(struct delay){ STALL_DRIFT, 1, *gain.later });
    if (question->kind == STALL_START && is_first_look(node)) {
        reading_share_with_print(&node->timers_phase.reading, delay.ms, gain.earlier);
        reading_share_with_print(&node->stalls.present, delay.ms, gain.earlier);
    }
    /* The earlier reading has been left behind, so nothing may bring it along afterwards. */
    if (!gain.by_phase || node->timers_phase.ran.serial)
        rule_out_drift(node, (struct gain){ &(struct reading){ 0 }, gain.earlier, 1, false });
}

/* The usual way is that nothing stalls, except that a 1 ms timer is due when the loop starts. */
static bool ask(struct node_loop *node, const struct question *question, enum rule race,
                struct position where)
{
    const bool stalled = loop_race(&node->loop, race, where) != (race == RULE_NO_CLOCK_TICK);
    if (stalled) {
        stall(node, question);
    } else {
        if (!question->only_drift)
            stalls_rule_out(&node->stalls, question->gain);
        rule_out_drift(node, question->gain);
    }
    return stalled;
}

static bool other_work_is_ready(const struct node_loop *node)
{
    const struct queue *lanes = node->loop.lanes;
    return node->ref_immediates || lanes[LANE_POLL].first || lanes[LANE_PENDING].first ||
           lanes[LANE_CLOSE].first;
}

/* What a timer that is not due comes after: ready work, I/O that ends first, or the very end. */
static bool gives_way(const struct node_loop *node, const struct question *question)
{
    const struct task *request = loop_first_arrival(&node->loop);
    const bool io_first = request && request->ready_lane == LANE_POLL;
    /* Where the stall is short, the I/O's own races cover it. */
    const bool io_counts =
        question->kind == STALL_PRINT ? io_first : is_first_look(node) && node_has_requests(node);
    return other_work_is_ready(node) || io_counts || !node_alive(node);
}

static bool another_list_is_due(const struct node_loop *node)
{
    const struct heap_node *second = heap_second(&node->timer_lists);
    return second && second->key <= node->timers_phase.reading.ms;
}

static enum rule name_for_late_phase(const struct node_loop *node, const struct question *question)
{
    const bool one_tick = question->gain.ms == 1;
    if (question->kind == STALL_PRINT)
        return RULE_SLOW_PRINT;
    if (is_first_look(node))
        return one_tick ? RULE_NO_CLOCK_TICK : RULE_SLOW_START;
    const bool just_set = question->rival->start.ms == node->timers_phase.reading.ms;
    return one_tick && just_set && !node->timers_phase.ran.serial ? RULE_CLOCK_TICK
                                                                  : RULE_TIMER_DUE;
}

static struct question late_phase(struct node_loop *node, const struct timer_list *only,
                                  enum stall kind)
{
    const struct reading *phase = &node->timers_phase.reading;
    struct question best = { .kind = kind };
    const struct timer_list *list;
    for (size_t i = 0; (list = raced_list(node, i)); i++) {
        struct node_timer *timer = head_of(list);
        if (!timer || (only && list != only) || timer->raced_in == node->timers_phase.number)
            continue;
        const int64_t due = only ? due_ms(node, timer) : list->expiry.key;
        if (timer->start.serial < phase->serial)
            keep_shorter(node, &best, timer,
                         (struct gain){ &timer->start, phase, due - phase->ms, true });
    }
    return best;
}

/* A list that has had its turn would have run on, if the stall had made its next timer due too. */
static bool agrees_with_past(const struct node_loop *node, const struct question *question)
{
    const struct delay delay = delay_for(node, question);
    const struct timer_list *list;
    for (size_t i = 0; (list = raced_list(node, i)); i++) {
        if (list->ran_in != node->timers_phase.number || !head_of(list))
            continue;
        struct reading start = head_of(list)->start;
        if (list->expiry.key + reading_delay(&start, &delay) <= delay.first.ms + question->gain.ms)
            return false;
    }
    return true;
}

bool node_race_late_phase(struct node_loop *node, const struct timer_list *list)
{
    for (size_t i = 0; i < COUNT_OF(stalls_in_turn); i++) {
        const struct question question = late_phase(node, list, stalls_in_turn[i]);
        if (!question.stall_ms || !agrees_with_past(node, &question) ||
            !(gives_way(node, &question) || (list && another_list_is_due(node))))
            continue;
        question.rival->raced_in = node->timers_phase.number;
        if (ask(node, &question, name_for_late_phase(node, &question), question.rival->task.origin))
            return true;
    }
    return false;
}

/* Whether two timers were set by one callback in one millisecond, and the second is just due. */
static bool set_together(const struct node_loop *node, const struct node_timer *second,
                         const struct reading *first)
{
    return first->serial > second->callback_began && first->ms == second->start.ms &&
           due_ms(node, second) == node_now_ms(node);
}

static bool follows_in_its_list(const struct node_loop *node, const struct node_timer *timer)
{
    return node->timers_phase.ran_from == timer->list;
}

/* Lists with one expiry run by their age, and one that is left half done counts as new. */
static struct question behind_another_list(struct node_loop *node, struct node_timer *timer,
                                           enum stall kind, const struct node_timer *except)
{
    const struct heap_node *own = &timer->list->expiry;
    struct question best = { .kind = kind };
    const struct timer_list *list;
    for (size_t i = 0; (list = raced_list(node, i)); i++) {
        struct node_timer *rival = head_of(list);
        const bool older = !follows_in_its_list(node, timer) && own->tie < list->expiry.tie;
        const int64_t ms = list->expiry.key - due_ms(node, timer) + older;
        if (rival && rival != timer && rival != except)
            keep_shorter(node, &best, rival,
                         (struct gain){ &rival->start, &timer->start, ms, false });
    }
    return best;
}

static bool race_another_list(struct node_loop *node, struct node_timer *timer)
{
    const struct node_timer *asked = NULL;
    for (size_t i = 0; i < COUNT_OF(stalls_in_turn); i++) {
        const struct question question = behind_another_list(node, timer, stalls_in_turn[i], asked);
        if (!question.stall_ms)
            continue;
        asked = question.rival;
        const bool close = question.kind == STALL_DRIFT && set_together(node, timer, &asked->start);
        const bool stalled = question.kind == STALL_PRINT
                                 ? ask(node, &question, RULE_SLOW_PRINT, asked->task.origin)
                                 : ask(node, &question, close ? RULE_CLOSE_TIMERS : RULE_LATE_TIMER,
                                       timer->task.origin);
        if (stalled)
            return true;
    }
    return false;
}

/*
 * Drift must part the timer from the one that has just run. The first print must part it from the
 * phase too, which it can only where a sleep has come between.
 */
static struct question past_the_phase(struct node_loop *node, struct node_timer *timer,
                                      enum stall kind)
{
    const struct timers_phase *phase = &node->timers_phase;
    const int64_t ms = phase->reading.ms - due_ms(node, timer) + 1;
    struct question question = {
        .gain = { &phase->ran, &timer->start, ms, false },
        .kind = kind,
        .only_drift = kind == STALL_DRIFT,
    };
    question.stall_ms = stalls_needed(&node->stalls, kind, question.gain);
    if (kind != STALL_DRIFT && question.stall_ms > phase->reading.give_ms[kind])
        question.stall_ms = 0;
    return question;
}

/* A timer that misses the phase lets in all that waits for the end of the phase, or of its list. */
static bool would_be_passed(struct node_loop *node, struct node_timer *timer, enum stall kind)
{
    return other_work_is_ready(node) || (follows_in_its_list(node, timer) &&
                                         behind_another_list(node, timer, kind, NULL).stall_ms);
}

static bool race_end_of_phase(struct node_loop *node, struct node_timer *timer)
{
    const struct timers_phase *phase = &node->timers_phase;
    const bool follows = follows_in_its_list(node, timer);
    const bool work_is_new = node->loop.lanes[LANE_CHECK].count > phase->immediates ||
                             (node->traits->drains_per_batch && node_has_jobs(node));
    const struct question drift = past_the_phase(node, timer, STALL_DRIFT);
    if (drift.stall_ms && (work_is_new || would_be_passed(node, timer, STALL_DRIFT))) {
        const bool splits = follows && work_is_new && set_together(node, timer, &phase->ran);
        return ask(node, &drift, splits ? RULE_SPLIT_TIMERS : RULE_LATE_TIMER, timer->task.origin);
    }
    const struct question print = past_the_phase(node, timer, STALL_PRINT);
    return print.stall_ms && follows && would_be_passed(node, timer, STALL_PRINT) &&
           ask(node, &print, RULE_LATE_TIMER, timer->task.origin);
}

bool node_race_late_timer(struct node_loop *node, struct node_timer *timer)
{
    if (!follows_in_its_list(node, timer) && race_another_list(node, timer))
        return true;
    if (!node->timers_phase.ran.serial || !race_end_of_phase(node, timer))
        return false;
    /* No slow moment since it was set can now turn out to have made it due after all. */
    const struct reading *phase = &node->timers_phase.reading;
    stalls_rule_out(&node->stalls, (struct gain){ &timer->start, phase,
                                                  MAX(due_ms(node, timer) - phase->ms, 1), true });
    return true;
}

/*
 * With nothing waiting for the end of the phase, nobody can tell whether a timer that was only just
 * due ran in it or in the next. So the phase may as well have begun here.
 */
void node_race_note_run(struct node_loop *node, const struct node_timer *timer)
{
    struct timers_phase *phase = &node->timers_phase;
    const struct gain tick = { &phase->ran, &timer->start, 1, false };
    if (phase->ran.serial && due_ms(node, timer) == node_now_ms(node) &&
        !other_work_is_ready(node) && stalls_needed(&node->stalls, STALL_DRIFT, tick))
        phase->reading = node_read_clock(node);
    phase->ran = timer->start;
    phase->ran_from = timer->list;
    phase->immediates = node->loop.lanes[LANE_CHECK].count;
}
