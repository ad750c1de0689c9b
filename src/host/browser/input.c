/*
 * Schedules what the user does to the page; assets/browser/input.js does it.
 *
 * A click is two tasks: the button goes down, and PRESS_TIME later it comes up. Until the page
 * listens for something that going down fires, there is no first task. The element that is pressed
 * is then only noted, before whichever task comes next, and the second task does the rest.
 *
 * Typing is a chain of tasks: the focus, and then each key going down and coming up.
 */
#include "host/browser/browser_host.h"

/* By then a page that does not block has run its scripts, and added its listeners. */
#define START_TIME (400 * MICROSECOND)

static uint32_t input_label(struct browser_host *host, const char *name, const char *selector)
{
    return label_internal(host->host.engine.labels, WORK_INPUT, name, click_target_name(selector),
                          (struct place){ 0 });
}

/* `action` is a function of the library's module, and `name` is what the screen calls it. */
static struct browser_task *new_input(struct browser_host *host, const char *name,
                                      const char *action, const struct input *input)
{
    JSContext *js = host->host.vm.js;
    JSValue arguments[] = { JS_NewString(js, input->selector), JS_NewFloat64(js, input->x),
                            JS_NewFloat64(js, input->y) };
    const JSValue function =
        js_take_property(js, library_require(&host->host.vm, "browser/input"), action);
    struct page_task *task = page_task_new(host, input_label(host, name, input->selector), function,
                                           COUNT_OF(arguments), arguments);
    task->task.task.carrier = true;
    JS_FreeValue(js, function);
    JS_FreeValue(js, arguments[0]);
    return &task->task;
}

/* The task that gives the focus. The library makes those of the keys, which follow it. */
static struct browser_task *new_typing(struct browser_host *host, const struct input *input)
{
    JSContext *js = host->host.vm.js;
    struct page_task *task =
        page_task_new(host, input_label(host, "focus", input->selector), JS_UNDEFINED, 0, NULL);
    task->task.task.carrier = true;
    host->last_input = &task->task;
    JSValue texts[] = { JS_NewString(js, input->selector), JS_NewString(js, input->text) };
    task->call.function =
        library_call(&host->host.vm, "browser/keyboard", "planTyping", COUNT_OF(texts), texts);
    JS_FreeValue(js, texts[0]);
    JS_FreeValue(js, texts[1]);
    return &task->task;
}

/* The button cannot go down before the page has started, or before it has come up. */
static nanos press_time(const struct scenario *scenario, const struct input *click)
{
    nanos time = MAX(click->time - PRESS_TIME, START_TIME);
    vec_each (const struct input, other, &scenario->inputs) {
        const bool is_earlier =
            other->time < click->time || (other->time == click->time && other < click);
        if (other->kind == INPUT_CLICK && !other->after_steps && is_earlier)
            time = MAX(time, other->time);
    }
    return time;
}

static void plan_press(struct browser_host *host, const struct input *click)
{
    const nanos time = press_time(host->host.scenario, click);
    loop_rely_on(&host->browser.loop, BOUND_PRESS);
    if (time < click->time)
        vec_push(&host->presses, (struct press){ time, click });
}

void browser_input_schedule(struct browser_host *host)
{
    static const char *const kinds[] = { "click", "scroll", "resize", "hide", "show" };
    vec_each (const struct input, input, &host->host.scenario->inputs) {
        const char *name = input->kind == INPUT_TYPE ? NULL : kinds[input->kind];
        struct browser_task *task =
            name ? new_input(host, name, input->after_steps ? "liveClick" : name, input)
                 : new_typing(host, input);
        task->at_step = input->after_steps;
        if (input->kind == INPUT_CLICK && !input->after_steps)
            plan_press(host, input);
        if (input->after_steps)
            browser_input_live(&host->browser, task);
        else
            browser_input_at(&host->browser, task, input->time);
    }
}

/* A click that is made on screen begins with the press, and posts its own release. */
static void rename_live_clicks(struct browser_host *host)
{
    for (struct task *task = host->browser.live_inputs.first; task; task = task->next) {
        const struct page_task *own = OWNER_OF(task, struct page_task, task.task);
        if (own->task.follower)
            continue;
        SCOPED char *selector = js_string(host->host.vm.js, own->call.arguments[0]);
        task->label = input_label(host, "mousedown", selector);
    }
}

/* A press that the start has put off waits for listeners, however late they come. */
void browser_input_note_presses(void *page)
{
    struct browser_host *host = page;
    struct vm *vm = &host->host.vm;
    for (size_t i = host->presses.count; i-- > 0;) {
        const struct press press = host->presses.items[i];
        if (press.time > vm->loop->now || press.time == START_TIME)
            continue;
        host->presses.items[i] = host->presses.items[--host->presses.count];
        if (press.click->time <= vm->loop->now)
            continue;
        JSValue selector = JS_NewString(vm->js, press.click->selector);
        js_discard(vm->js, library_call(vm, "browser/input", "pressUnheard", 1, &selector));
        JS_FreeValue(vm->js, selector);
    }
}

static NATIVE(schedule_presses)
{
    struct browser_host *host = browser_host_of(js);
    rename_live_clicks(host);
    vec_each (const struct press, press, &host->presses) {
        if (press->click->time <= host->browser.loop.now)
            continue;
        struct browser_task *task = new_input(host, "mousedown", "press", press->click);
        task->released_at = press->click->time;
        browser_input_at(&host->browser, task, press->time);
    }
    host->presses.count = 0;
    return JS_UNDEFINED;
}

/* (selector) */
static NATIVE(schedule_release)
{
    struct browser_host *host = browser_host_of(js);
    struct input input = { .kind = INPUT_CLICK };
    SCOPED char *selector = js_string(js, argv[0]);
    snprintf(input.selector, sizeof(input.selector), "%s", selector);
    browser_input_at(&host->browser, new_input(host, "click", "click", &input),
                     host->browser.loop.now + PRESS_TIME);
    return JS_UNDEFINED;
}

void browser_input_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("schedulePresses", 0, schedule_presses),
        JS_CFUNC_DEF("scheduleRelease", 1, schedule_release),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
