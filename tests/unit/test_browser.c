/* The browser's processing model. The expected orders are those of Chromium. */
#include "rig.h"

static void timeout(struct actor *actor, double ms)
{
    actor->page_task.delay_ms = (int32_t)ms;
    browser_set_timer(&rig.browser, &actor->page_task);
}

static void interval(struct actor *actor, double ms)
{
    actor->task.repeats = true;
    timeout(actor, ms);
}

/* Cancels a task once it has run so many times. */
static void clear(struct actor *actor, double runs)
{
    if (actor->runs >= runs)
        loop_cancel(rig.loop, &actor->task);
}

static void post_at(struct actor *actor, enum priority priority, double ms)
{
    actor->page_task.priority = priority;
    browser_post(&rig.browser, &actor->page_task, from_ms(ms));
}

static void blocking(struct actor *actor, double ms)
{
    post_at(actor, PRIORITY_USER_BLOCKING, ms);
}

static void post(struct actor *actor, double ms)
{
    post_at(actor, PRIORITY_USER_VISIBLE, ms);
}

static void background(struct actor *actor, double ms)
{
    post_at(actor, PRIORITY_BACKGROUND, ms);
}

static void promote(struct actor *actor, double number)
{
    (void)number;
    browser_set_priority(&rig.browser, &actor->page_task, PRIORITY_USER_VISIBLE);
}

static void yield(struct actor *actor, double ms)
{
    actor->page_task.resumes = true;
    post_at(actor, rig.browser.current->priority, ms);
}

/* A user's click. Its body is the dispatch, and so holds only listeners. */
static void click(struct actor *actor, double ms)
{
    actor->task.carrier = true;
    browser_input_at(&rig.browser, &actor->page_task, from_ms(ms));
}

static void listener(struct actor *actor, double number)
{
    (void)number;
    browser_call(&rig.browser, actor->task.label, RULE_NONE);
    rig_perform(actor);
    loop_leave(rig.loop);
}

static void frame(struct actor *actor, double number)
{
    (void)number;
    browser_request_frame(&rig.browser, &actor->page_task);
}

static void idle(struct actor *actor, double timeout_ms)
{
    browser_request_idle(&rig.browser, &actor->page_task,
                         timeout_ms > 0 ? from_ms(timeout_ms) : NEVER);
}

static void hide(struct actor *actor, double hidden)
{
    (void)actor;
    browser_set_hidden(&rig.browser, hidden > 0);
}

static const struct verb verbs[] = {
    { "timeout", true, timeout },  { "interval", true, interval },
    { "clear", false, clear },     { "blocking", true, blocking },
    { "post", true, post },        { "background", true, background },
    { "promote", false, promote }, { "yield", true, yield },
    { "click", true, click },      { "listener", true, listener },
    { "frame", true, frame },      { "idle", true, idle },
    { "hide", false, hide },       { 0 },
};

static const char *order_of(const char *plan)
{
    return rig_run(HOST_BROWSER, verbs, plan);
}

static const char *times_of(const char *plan)
{
    order_of(plan);
    return rig_times();
}

static void assert_race(const char *plan, enum rule race, const char *usual, const char *unusual)
{
    assert_string_equal(order_of(plan), usual);
    assert_true(rig_count(EVENT_CHOICE, race) > 0);
    rig_deviate(race);
    assert_string_equal(order_of(plan), unusual);
}

static void a_checkpoint_follows_each_task_and_drains_what_it_adds(void **state)
{
    (void)state;
    assert_string_equal(order_of("post(a) { job(q) { job(r) } } post(b) job(p)"), "p a q r b");
}

static void ordinary_tasks_run_in_posting_order_across_sources(void **state)
{
    (void)state;
    assert_string_equal(order_of("timeout(a,0) post(b) timeout(c,0) post(d)"), "a b c d");
}

static void priorities_run_from_input_down_to_idle(void **state)
{
    (void)state;
    assert_string_equal(order_of("idle(e) background(d) post(c) blocking(b) click(a,1) block(-,2)"),
                        "a b c d e");
    assert_int_equal(rig_begin("b")->rule, RULE_PRIORITY);
}

static void a_task_keeps_its_age_when_its_priority_changes(void **state)
{
    (void)state;
    assert_string_equal(order_of("post(a) background(b) post(c) promote(b)"), "a b c");
}

static void a_yield_resumes_first_within_its_own_priority(void **state)
{
    (void)state;
    assert_string_equal(order_of("post(a) { yield(y) blocking(u) } post(b)"), "a u y b");
    assert_string_equal(order_of("background(a) { yield(y) post(p) } background(b)"), "a p y b");
}

static void microtasks_run_between_the_listeners_of_a_real_click(void **state)
{
    (void)state;
    assert_string_equal(order_of("click(c,5) { listener(a) { job(p) } listener(b) }"), "a p b");
    assert_int_equal(rig_begin("p")->rule, RULE_MICROTASK_IN_TASK);
}

static void a_listener_called_by_a_script_is_followed_by_no_checkpoint(void **state)
{
    (void)state;
    assert_string_equal(order_of("listener(a) { job(p) } block(-,5)"), "p");
    assert_string_equal(rig_times(), "p@5");
}

static void a_zero_timer_has_no_floor(void **state)
{
    (void)state;
    assert_string_equal(times_of("timeout(one,1) timeout(zero,0)"), "zero@0 one@1");
}

static void a_fresh_zero_timer_beats_overdue_ones_which_run_by_due_time(void **state)
{
    (void)state;
    assert_string_equal(
        order_of("timeout(a,10) timeout(b,15) block(-,8) timeout(c,10) block(-,30) timeout(z,0)"),
        "z a b c");
}

static void the_seventh_nested_timer_is_clamped(void **state)
{
    (void)state;
    assert_string_equal(times_of("timeout(a) { timeout(b) { timeout(c) { timeout(d) { timeout(e) {"
                                 "timeout(f) { timeout(g) } } } } } }"),
                        "a@0 b@0 c@0 d@0 e@0 f@0 g@4");
}

static void another_kind_of_task_resets_the_nesting(void **state)
{
    (void)state;
    order_of("timeout(a) { timeout(b) { timeout(c) { timeout(d) { timeout(e) {"
             "timeout(f) { post(m) { timeout(g) } } } } } } }");
    assert_true(rig_begin("g")->time < MILLISECOND);
}

static void each_tick_of_an_interval_counts_as_nesting(void **state)
{
    (void)state;
    assert_string_equal(times_of("interval(i,0) { clear(i,8) }"),
                        "i@0 i@0 i@0 i@0 i@0 i@0 i@4 i@8");
}

static void an_interval_keeps_its_grid_and_folds_missed_ticks(void **state)
{
    (void)state;
    assert_string_equal(times_of("interval(i,10) { clear(i,3) } block(-,45)"), "i@45 i@50 i@60");
}

static void a_queued_timer_can_still_be_cleared(void **state)
{
    (void)state;
    assert_string_equal(order_of("timeout(a,0) { clear(b) } timeout(b,0) timeout(c,0)"), "a c");
}

static void callbacks_share_a_frame_and_a_nested_one_waits_for_the_next(void **state)
{
    (void)state;
    assert_string_equal(times_of("frame(a) { frame(c) job(p) } frame(b)"), "a@16 p@16 b@16 c@33");
    assert_int_equal(rig_begin("a")->phase, PHASE_FRAMES);
}

static void nothing_is_rendered_unless_a_frame_is_wanted(void **state)
{
    (void)state;
    order_of("timeout(t,100)");
    assert_int_equal(rig_count(EVENT_LOOP, RULE_RENDER), 0);
    order_of("timeout(t,100) frame(f)");
    assert_int_equal(rig_count(EVENT_LOOP, RULE_RENDER), 1);
}

static void a_frame_races_a_zero_timer(void **state)
{
    (void)state;
    assert_race("frame(f) timeout(t,0)", RULE_EARLY_FRAME, "t f", "f t");
}

static void a_starved_frame_overtakes_older_tasks(void **state)
{
    (void)state;
    assert_string_equal(order_of("timeout(t,0) frame(f) block(-,150)"), "f t");
    assert_int_equal(rig_count(EVENT_LOOP, RULE_RENDER_OVERDUE), 1);
}

static void after_a_click_even_urgent_tasks_wait_for_the_frame(void **state)
{
    (void)state;
    assert_string_equal(
        order_of("click(c,5) { listener(l) { timeout(t,0) blocking(u) frame(f) } }"), "l f u t");
}

static void a_task_cuts_in_between_idle_callbacks(void **state)
{
    (void)state;
    assert_string_equal(order_of("idle(a) { post(t) job(p) } idle(b)"), "a p t b");
}

static void an_idle_callback_requested_in_a_period_waits_for_the_next(void **state)
{
    (void)state;
    assert_string_equal(times_of("idle(a) { idle(b) }"), "a@0 b@50");
}

static void an_idle_period_ends_at_the_next_timer(void **state)
{
    (void)state;
    order_of("idle(a) timeout(t,20)");
    assert_int_equal(rig.browser.idle_deadline / MILLISECOND, 20);
}

static void an_expired_idle_timeout_queues_an_ordinary_task(void **state)
{
    (void)state;
    assert_string_equal(order_of("idle(i,10) background(b) post(a) { block(-,20) }"), "a i b");
    assert_int_equal(rig_begin("i")->phase, PHASE_TASK);
}

static void an_idle_callback_races_a_frame(void **state)
{
    (void)state;
    assert_race("frame(f) idle(i)", RULE_EARLY_IDLE, "f i", "i f");
}

static void a_hidden_page_draws_nothing_and_wakes_once_a_second(void **state)
{
    (void)state;
    assert_string_equal(times_of("hide(-,1) frame(f) timeout(z,0) timeout(t,10)"), "z@0 t@1000");
    assert_string_equal(order_of("hide(-,1) frame(f) timeout(t,10) { hide(-,0) }"), "t f");
}

static void endless_microtasks_starve_timers_and_frames(void **state)
{
    (void)state;
    order_of("timeout(t,0) frame(f) job(p) { rejob(p) }");
    assert_int_equal(rig.stopped, RULE_STARVED);
    assert_int_equal(rig_count(EVENT_BEGIN, RULE_MICROTASK), rig.trace.callbacks.count - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_checkpoint_follows_each_task_and_drains_what_it_adds),
        cmocka_unit_test(ordinary_tasks_run_in_posting_order_across_sources),
        cmocka_unit_test(priorities_run_from_input_down_to_idle),
        cmocka_unit_test(a_task_keeps_its_age_when_its_priority_changes),
        cmocka_unit_test(a_yield_resumes_first_within_its_own_priority),
        cmocka_unit_test(microtasks_run_between_the_listeners_of_a_real_click),
        cmocka_unit_test(a_listener_called_by_a_script_is_followed_by_no_checkpoint),
        cmocka_unit_test(a_zero_timer_has_no_floor),
        cmocka_unit_test(a_fresh_zero_timer_beats_overdue_ones_which_run_by_due_time),
        cmocka_unit_test(the_seventh_nested_timer_is_clamped),
        cmocka_unit_test(another_kind_of_task_resets_the_nesting),
        cmocka_unit_test(each_tick_of_an_interval_counts_as_nesting),
        cmocka_unit_test(an_interval_keeps_its_grid_and_folds_missed_ticks),
        cmocka_unit_test(a_queued_timer_can_still_be_cleared),
        cmocka_unit_test(callbacks_share_a_frame_and_a_nested_one_waits_for_the_next),
        cmocka_unit_test(nothing_is_rendered_unless_a_frame_is_wanted),
        cmocka_unit_test(a_frame_races_a_zero_timer),
        cmocka_unit_test(a_starved_frame_overtakes_older_tasks),
        cmocka_unit_test(after_a_click_even_urgent_tasks_wait_for_the_frame),
        cmocka_unit_test(a_task_cuts_in_between_idle_callbacks),
        cmocka_unit_test(an_idle_callback_requested_in_a_period_waits_for_the_next),
        cmocka_unit_test(an_idle_period_ends_at_the_next_timer),
        cmocka_unit_test(an_expired_idle_timeout_queues_an_ordinary_task),
        cmocka_unit_test(an_idle_callback_races_a_frame),
        cmocka_unit_test(a_hidden_page_draws_nothing_and_wakes_once_a_second),
        cmocka_unit_test(endless_microtasks_starve_timers_and_frames),
    };
    return cmocka_run_group_tests(tests, NULL, rig_teardown);
}
