/* Node's processing model. The expected orders are those of real Node 24 and Node 10. */
#include "rig.h"

static void tick(struct actor *actor, double number)
{
    (void)number;
    node_next_tick(&rig.node, &actor->task);
}

static void immediate(struct actor *actor, double number)
{
    (void)number;
    node_set_immediate(&rig.node, &actor->task);
}

static void timeout(struct actor *actor, double ms)
{
    actor->timer.delay_ms = ms;
    node_timer_start(&rig.node, &actor->timer);
}

static void interval(struct actor *actor, double ms)
{
    actor->task.repeats = true;
    timeout(actor, ms);
}

/* Clears a timer once it has run so many times. */
static void clear(struct actor *actor, double runs)
{
    if (actor->runs >= runs)
        node_timer_clear(&rig.node, &actor->timer);
}

static void cancel(struct actor *actor, double number)
{
    (void)number;
    node_cancel(&rig.node, &actor->task);
}

static void ref(struct actor *actor, double on)
{
    if (actor->timer.delay_ms > 0)
        node_timer_set_ref(&rig.node, &actor->timer, on > 0);
    else
        node_set_ref(&rig.node, &actor->task, on > 0);
}

static void pool(struct actor *actor, double ms)
{
    actor->task.racy = true;
    node_pool_submit(&rig.node, &actor->task, from_ms(ms));
}

static void io(struct actor *actor, double ms)
{
    node_expect_io(&rig.node, &actor->task, from_ms(ms));
}

static void pending(struct actor *actor, double number)
{
    (void)number;
    node_defer(&rig.node, &actor->task, LANE_PENDING);
}

static void closing(struct actor *actor, double number)
{
    (void)number;
    node_defer(&rig.node, &actor->task, LANE_CLOSE);
}

static void handle(struct actor *actor, double number)
{
    (void)number;
    node_open_handle(&rig.node, &actor->task);
}

static const struct verb verbs[] = {
    { "tick", true, tick },         { "immediate", true, immediate },
    { "timeout", true, timeout },   { "refresh", false, timeout },
    { "interval", true, interval }, { "clear", false, clear },
    { "cancel", false, cancel },    { "ref", false, ref },
    { "pool", true, pool },         { "io", true, io },
    { "pending", true, pending },   { "close", true, closing },
    { "handle", true, handle },     { 0 },
};

static const char *on_24(const char *plan)
{
    return rig_run(HOST_NODE, verbs, plan);
}

static const char *on_10(const char *plan)
{
    return rig_run(HOST_NODE10, verbs, plan);
}

static void assert_orders(const char *plan, const char *node24, const char *node10)
{
    assert_string_equal(on_10(plan), node10);
    assert_string_equal(on_24(plan), node24);
}

static void assert_order(const char *plan, const char *order)
{
    assert_orders(plan, order, order);
}

static void assert_race(const char *plan, enum rule race, const char *usual, const char *unusual)
{
    assert_string_equal(on_24(plan), usual);
    assert_true(rig_count(EVENT_CHOICE, race) > 0);
    rig_deviate(race);
    assert_string_equal(on_24(plan), unusual);
}

static void phases_run_in_the_order_of_the_ring(void **state)
{
    (void)state;
    assert_order("close(c) immediate(i) io(r) pending(p) timeout(t,1) block(-,2)", "t p r i c");
    assert_int_equal(rig_begin("t")->phase, PHASE_TIMERS);
    assert_int_equal(rig_begin("p")->phase, PHASE_PENDING);
    assert_int_equal(rig_begin("r")->phase, PHASE_POLL);
    assert_int_equal(rig_begin("i")->phase, PHASE_CHECK);
    assert_int_equal(rig_begin("c")->phase, PHASE_CLOSE);
}

static void ticks_and_microtasks_drain_in_turns(void **state)
{
    (void)state;
    assert_order("job(p1) { tick(t3) job(p2) } tick(t1) { job(p3) tick(t2) }", "t1 t2 p1 p3 p2 t3");
    assert_int_equal(rig_begin("p2")->rule, RULE_MICROTASK_BEFORE_TICK);
    assert_int_equal(rig_begin("t3")->rule, RULE_TICK_AFTER_MICROTASKS);
}

static void rejections_are_reported_after_the_drain_and_restart_it(void **state)
{
    (void)state;
    assert_order("immediate(i) reject(r) { tick(t2) } job(p) { tick(t1) }", "p t1 r t2 i");
}

static void only_node_24_drains_between_timers_of_one_list(void **state)
{
    (void)state;
    assert_orders("timeout(a,5) { job(p) } timeout(b,5)", "a p b", "a b p");
}

static void both_versions_drain_between_timer_lists(void **state)
{
    (void)state;
    assert_order("timeout(a,5) { job(p) } timeout(b,8) block(-,20)", "a p b");
}

static void only_node_24_drains_between_immediates(void **state)
{
    (void)state;
    assert_orders("immediate(a) { tick(t) } immediate(b)", "a t b", "a b t");
}

static void both_versions_drain_after_each_io_callback(void **state)
{
    (void)state;
    assert_order("io(a) { job(p) } io(b)", "a p b");
}

static void a_timer_that_throws_skips_its_drain(void **state)
{
    (void)state;
    assert_string_equal(on_24("timeout(a,5) { job(p) throw(a) } timeout(b,5)"), "a b p");
}

static void a_tick_that_throws_abandons_the_drain_until_check(void **state)
{
    (void)state;
    assert_string_equal(on_24("tick(a) { throw(a) } tick(b) immediate(i)"), "a b i");
    assert_int_equal(rig_begin("b")->phase, PHASE_CHECK);
}

static void poll_sleeps_until_each_timer_is_due(void **state)
{
    (void)state;
    assert_order("timeout(c,300) timeout(a,10) timeout(b,20)", "a b c");
    assert_string_equal(rig_times(), "a@10 b@20 c@300");
    assert_int_equal(rig_count(EVENT_LOOP, RULE_POLL_WAITS_TIMER), 3);
}

static void overdue_timers_run_list_by_list_and_not_by_deadline(void **state)
{
    (void)state;
    assert_order("timeout(a,10) timeout(b,15) block(-,8) timeout(c,10) block(-,30)", "a c b");
    assert_int_equal(rig_begin("c")->rule, RULE_TIMER_SAME_LIST);
}

static void a_fractional_delay_has_its_own_list_on_node_10(void **state)
{
    (void)state;
    assert_orders("timeout(a,5.5) timeout(b,5)", "a b", "b a");
}

static void a_timer_that_falls_due_during_the_phase_waits_for_the_next(void **state)
{
    (void)state;
    assert_string_equal(on_24("timeout(a,5) { immediate(i) block(-,20) } timeout(b,10)"), "a i b");
}

static void setting_a_timer_lets_newly_due_lists_in_on_node_10(void **state)
{
    (void)state;
    assert_orders("timeout(a,5) { immediate(i) block(-,20) timeout(c,50) } timeout(b,10)",
                  "a i b c", "a b i c");
}

static void a_due_timer_can_still_be_cleared(void **state)
{
    (void)state;
    assert_order("timeout(a,5) { clear(b) } timeout(b,5) timeout(c,5)", "a c");
}

static void refreshing_restarts_a_timer_even_after_it_fired(void **state)
{
    (void)state;
    on_24("timeout(a,10) timeout(b,5) { refresh(a,10) } timeout(c,30) { refresh(a,10) }");
    assert_string_equal(rig_times(), "b@5 a@15 c@30 a@40");
}

static void an_interval_is_timed_from_the_start_of_its_callback(void **state)
{
    (void)state;
    on_24("interval(i,10) { block(-,4) clear(i,3) }");
    assert_string_equal(rig_times(), "i@10 i@20 i@30");
}

static void an_interval_drops_the_periods_that_it_missed(void **state)
{
    (void)state;
    on_24("interval(i,10) { clear(i,3) } block(-,45)");
    assert_string_equal(rig_times(), "i@45 i@55 i@65");
}

static void an_interval_rejoins_its_list_behind_timers_that_it_set(void **state)
{
    (void)state;
    assert_string_equal(on_24("interval(i,10) { timeout(t,10) clear(i,2) }"), "i t i t");
}

static void an_interval_that_throws_dies_on_node_10(void **state)
{
    (void)state;
    assert_orders("interval(i,10) { clear(i,3) throw(i) }", "i i i", "i");
}

static void unreferenced_work_does_not_hold_the_loop(void **state)
{
    (void)state;
    assert_order("timeout(t,5) ref(t,0) immediate(i) ref(i,0) handle(h) ref(h,0)", "");
    assert_order("timeout(a,5) ref(a,0) timeout(b,10) timeout(c,20) ref(c,0)", "a b");
    assert_order("timeout(t,5) ref(t,0) ref(t,1)", "t");
}

static void an_overdue_unreferenced_timer_gets_a_last_run_on_node_24(void **state)
{
    (void)state;
    assert_orders("timeout(t,20) ref(t,0) immediate(i) { block(-,30) }", "i t", "i");
}

static void a_nested_immediate_waits_a_turn(void **state)
{
    (void)state;
    assert_order("immediate(a) { immediate(c) io(r) } immediate(b)", "a b r c");
    assert_int_equal(rig_begin("c")->turn, rig_begin("b")->turn + 1);
}

static void a_cancelled_immediate_neither_runs_nor_holds_the_loop(void **state)
{
    (void)state;
    assert_order("immediate(a) { cancel(b) } immediate(b)", "a");
    assert_int_equal(rig.stopped, RULE_NONE);
}

static void from_io_an_immediate_beats_a_timer_without_a_race(void **state)
{
    (void)state;
    assert_order("io(r,3) { timeout(t,1) immediate(i) }", "r i t");
    assert_int_equal(rig.trace.by_kind[EVENT_CHOICE].count, 0);
}

static void from_the_script_a_timer_races_an_immediate(void **state)
{
    (void)state;
    assert_race("timeout(t,1) immediate(i)", RULE_NO_CLOCK_TICK, "t i", "i t");
}

static void from_check_a_timer_races_an_immediate(void **state)
{
    (void)state;
    assert_race("immediate(a) { timeout(t,1) immediate(i) }", RULE_CLOCK_TICK, "a i t", "a t i");
}

static void the_clock_can_tick_between_two_calls(void **state)
{
    (void)state;
    assert_race("timeout(two,2) timeout(one,1)", RULE_CLOSE_TIMERS, "one two", "two one");
    assert_race("timeout(a,5) { immediate(i) } timeout(b,5)", RULE_SPLIT_TIMERS, "a b i", "a i b");
}

static void parallel_requests_end_in_either_order(void **state)
{
    (void)state;
    assert_race("pool(a,2) pool(b,2)", RULE_IO_ORDER, "a b", "b a");
}

static void a_request_can_lose_to_a_timer_close_behind_it(void **state)
{
    (void)state;
    assert_race("pool(r,8) timeout(t,10)", RULE_LATE_IO, "r t", "t r");
}

static void ask_races(struct actor *actor, double number)
{
    (void)actor;
    (void)number;
    const struct position seven = { .line = 7 };
    assert_false(loop_race(rig.loop, RULE_CLOCK_TICK, seven));
    assert_false(loop_race(rig.loop, RULE_CLOCK_TICK, (struct position){ .line = 8 }));
    assert_false(loop_race(rig.loop, RULE_LATE_IO, seven));
    assert_true(loop_race(rig.loop, RULE_CLOCK_TICK, seven));
    assert_false(loop_race(rig.loop, RULE_CLOCK_TICK, seven));
}

static void races_are_told_apart_by_rule_line_and_occurrence(void **state)
{
    (void)state;
    static const struct verb asking[] = { { "ask", false, ask_races }, { 0 } };
    rig.unusual = (struct race_key){ RULE_CLOCK_TICK, 7, 2 };
    rig_run(HOST_NODE, asking, "ask(all)");
    assert_int_equal(5, rig_count(EVENT_CHOICE, RULE_CLOCK_TICK) +
                            rig_count(EVENT_CHOICE, RULE_LATE_IO));
}

static void a_fifth_request_waits_for_one_of_four_workers(void **state)
{
    (void)state;
    on_24("pool(a,10) pool(b,20) pool(c,30) pool(d,40) pool(e,2)");
    assert_string_equal(rig_times(), "a@10 e@12 b@20 c@30 d@40");
}

static void pending_work_made_in_poll_beats_check_on_node_24(void **state)
{
    (void)state;
    assert_orders("io(r) { immediate(i) pending(p) }", "r p i", "r i p");
}

static void handles_close_newest_first_with_a_drain_after_each(void **state)
{
    (void)state;
    assert_order("close(a) close(b) { tick(t) } immediate(i)", "i b t a");
}

static void an_open_handle_keeps_the_loop_alive_until_it_is_closed(void **state)
{
    (void)state;
    on_24("handle(server)");
    assert_int_equal(rig.stopped, RULE_KEPT_ALIVE);
    on_24("handle(server) timeout(t,5) { cancel(server) }");
    assert_int_equal(rig.stopped, RULE_NONE);
}

static void endless_microtasks_starve_the_loop(void **state)
{
    (void)state;
    on_24("immediate(i) job(p) { rejob(p) }");
    assert_int_equal(rig.stopped, RULE_STARVED);
    assert_int_equal(rig_count(EVENT_BEGIN, RULE_IMMEDIATE), 0);
}

static void an_endless_interval_ends_at_the_step_limit(void **state)
{
    (void)state;
    on_24("interval(i,10)");
    assert_int_equal(rig.stopped, RULE_STEP_LIMIT);
    assert_in_range(rig.trace.steps.count, RIG_STEP_LIMIT, RIG_STEP_LIMIT + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_run_in_the_order_of_the_ring),
        cmocka_unit_test(ticks_and_microtasks_drain_in_turns),
        cmocka_unit_test(rejections_are_reported_after_the_drain_and_restart_it),
        cmocka_unit_test(only_node_24_drains_between_timers_of_one_list),
        cmocka_unit_test(both_versions_drain_between_timer_lists),
        cmocka_unit_test(only_node_24_drains_between_immediates),
        cmocka_unit_test(both_versions_drain_after_each_io_callback),
        cmocka_unit_test(a_timer_that_throws_skips_its_drain),
        cmocka_unit_test(a_tick_that_throws_abandons_the_drain_until_check),
        cmocka_unit_test(poll_sleeps_until_each_timer_is_due),
        cmocka_unit_test(overdue_timers_run_list_by_list_and_not_by_deadline),
        cmocka_unit_test(a_fractional_delay_has_its_own_list_on_node_10),
        cmocka_unit_test(a_timer_that_falls_due_during_the_phase_waits_for_the_next),
        cmocka_unit_test(setting_a_timer_lets_newly_due_lists_in_on_node_10),
        cmocka_unit_test(a_due_timer_can_still_be_cleared),
        cmocka_unit_test(refreshing_restarts_a_timer_even_after_it_fired),
        cmocka_unit_test(an_interval_is_timed_from_the_start_of_its_callback),
        cmocka_unit_test(an_interval_drops_the_periods_that_it_missed),
        cmocka_unit_test(an_interval_rejoins_its_list_behind_timers_that_it_set),
        cmocka_unit_test(an_interval_that_throws_dies_on_node_10),
        cmocka_unit_test(unreferenced_work_does_not_hold_the_loop),
        cmocka_unit_test(an_overdue_unreferenced_timer_gets_a_last_run_on_node_24),
        cmocka_unit_test(a_nested_immediate_waits_a_turn),
        cmocka_unit_test(a_cancelled_immediate_neither_runs_nor_holds_the_loop),
        cmocka_unit_test(from_io_an_immediate_beats_a_timer_without_a_race),
        cmocka_unit_test(from_the_script_a_timer_races_an_immediate),
        cmocka_unit_test(from_check_a_timer_races_an_immediate),
        cmocka_unit_test(the_clock_can_tick_between_two_calls),
        cmocka_unit_test(parallel_requests_end_in_either_order),
        cmocka_unit_test(a_request_can_lose_to_a_timer_close_behind_it),
        cmocka_unit_test(races_are_told_apart_by_rule_line_and_occurrence),
        cmocka_unit_test(a_fifth_request_waits_for_one_of_four_workers),
        cmocka_unit_test(pending_work_made_in_poll_beats_check_on_node_24),
        cmocka_unit_test(handles_close_newest_first_with_a_drain_after_each),
        cmocka_unit_test(an_open_handle_keeps_the_loop_alive_until_it_is_closed),
        cmocka_unit_test(endless_microtasks_starve_the_loop),
        cmocka_unit_test(an_endless_interval_ends_at_the_step_limit),
    };
    return cmocka_run_group_tests(tests, NULL, rig_teardown);
}
