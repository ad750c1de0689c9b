#include "explain/rules.h"

#include "explain/words.h"

#define HTML_LOOP N_("HTML standard, event loop processing model")
#define ECMA_JOBS N_("ECMAScript, jobs")
#define NODE_TICKS N_("Node, processTicksAndRejections")
#define NODE_TIMERS N_("Node, lib/internal/timers.js")
#define NODE_PROCESS N_("Node, process events")
#define LIBUV_LOOP N_("libuv, uv_run")
#define CHROMIUM N_("Chromium's scheduler, within the HTML standard")

/* clang-format off */
static const struct rule_words rules[RULE_COUNT] = {
    [RULE_SCRIPT] = { N_("from top to bottom"),
                      N_("A script runs to its end before any callback can start."),
                      ECMA_JOBS },
    [RULE_MODULE] = { N_("from top to bottom"),
                      N_("Node runs an ES module inside a microtask, so the microtasks that the module queues go ahead of its ticks."),
                      NODE_TICKS },
    [RULE_SCRIPT_TAG] = { N_("as the page is ready for it"),
                          N_("Plain scripts run as the parser meets them; deferred scripts and modules run when it is done, and async or inserted ones once they are fetched."),
                          N_("HTML standard, the script element") },
    [RULE_TICK] = { N_("as ticks go ahead of all microtasks"),
                    N_("Node empties the nextTick queue before it runs any microtask."),
                    NODE_TICKS },
    [RULE_TICK_AFTER_MICROTASKS] = { N_("once the microtasks are done"),
                                     N_("A tick queued during microtasks waits until the microtask queue is empty."),
                                     NODE_TICKS },
    [RULE_MICROTASK] = { N_("the oldest microtask"),
                         N_("When the stack is empty, all microtasks run, oldest first, before any macrotask. New ones join the back of the same queue."),
                         N_("HTML standard, microtask checkpoint; Node, task_queues.js") },
    [RULE_MICROTASK_BEFORE_TICK] = { N_("as Node finishes all microtasks first"),
                                     N_("Once Node is running microtasks, it runs them all before it looks at the nextTick queue again."),
                                     NODE_TICKS },
    [RULE_MICROTASK_IN_TASK] = { N_("a microtask, once the stack is empty"),
                                 N_("Microtasks run whenever a callback leaves the stack empty, even between two callbacks of one macrotask."),
                                 N_("HTML standard, clean up after running script") },
    [RULE_TIMER] = { N_("the timer that was due first"),
                     N_("The timers phase runs the timers whose delay is over. Node turns a delay of 0 ms into 1 ms."),
                     NODE_TIMERS },
    [RULE_TIMER_SAME_LIST] = { N_("as timers of equal delay run together"),
                               N_("Timers with the same delay form a list. Node runs all the due timers of one list before it starts on the next list."),
                               NODE_TIMERS },
    [RULE_BATCH] = { N_("as microtasks wait for Node 10's batch"),
                     N_("Before version 11, Node ran ticks and microtasks only after a whole list of timers, or a whole batch of immediates."),
                     N_("Node 10, lib/timers.js") },
    [RULE_AFTER_THROW] = { N_("as an error delayed the microtasks"),
                           N_("When a callback throws, Node skips the ticks and microtasks that would have followed it, until the next callback ends."),
                           NODE_TICKS },
    [RULE_IMMEDIATE] = { N_("an immediate, in the check phase"),
                         N_("The check phase follows poll, and runs the immediates that were queued before it began."),
                         LIBUV_LOOP },
    [RULE_POLL] = { N_("an I/O callback, in the poll phase"),
                    N_("The poll phase runs the callbacks of I/O that has finished. I/O with several steps, such as open, read and close, needs one poll for each."),
                    LIBUV_LOOP },
    [RULE_MESSAGE] = { N_("a message from another thread"),
                       N_("What another thread sends is a copy, and waits in this thread's queue as a macrotask. It cannot interrupt a callback."),
                       N_("HTML standard, message ports; Node, worker_threads") },
    [RULE_WORKER_ENDED] = { N_("as microtasks wait for an ended worker"),
                            N_("Once a worker has ended, Node hands over all its messages, then its other events, and exit last. No microtask runs between them."),
                            N_("Node, lib/internal/worker.js") },
    [RULE_PENDING] = { N_("an I/O callback, in the pending phase"),
                       N_("The pending phase runs the few I/O callbacks that libuv has put off, such as a socket's shutdown."),
                       LIBUV_LOOP },
    [RULE_CLOSE] = { N_("in the close phase"),
                     N_("The close phase follows check, and tells sockets and ports that they are closed, newest first."),
                     LIBUV_LOOP },
    [RULE_REJECTION] = { N_("once ticks and microtasks are done"),
                         N_("Node reports on rejected promises once the ticks and microtasks are done, since one of those could still add a handler."),
                         NODE_TICKS },
    [RULE_BEFORE_EXIT] = { N_("as the loop has run out of work"),
                           N_("When the loop has no work left, Node emits beforeExit. The loop goes on if a listener gives it more to do."),
                           NODE_PROCESS },
    [RULE_EXIT] = { N_("as the process is ending"),
                    N_("The exit event comes last. No tick, timer or I/O callback runs after it."),
                    NODE_PROCESS },
    [RULE_TASK] = { N_("the oldest macrotask; no microtask is left"),
                    N_("Each turn runs one macrotask and then all microtasks. Macrotasks of equal priority run in the order in which they were queued."),
                    CHROMIUM },
    [RULE_INPUT] = { N_("as input goes before other macrotasks"),
                     N_("Input waits until the running macrotask and its microtasks are done, and then goes ahead of every other macrotask."),
                     CHROMIUM },
    [RULE_DELAYED] = { N_("as its delay is over by then"),
                       N_("A timer joins the macrotask queue once its delay is over, and only between macrotasks. So it can be late, but never early."),
                       CHROMIUM },
    [RULE_CLAMPED] = { N_("a nested timer, slowed to 4 ms"),
                       N_("From the seventh timer in a chain, or the seventh round of an interval, a delay under 4 ms becomes 4 ms."),
                       N_("HTML standard, timers") },
    [RULE_THROTTLED] = { N_("a timer that a hidden page held back"),
                         N_("A hidden page wakes for its delayed timers only once a second, or when it is shown again."),
                         CHROMIUM },
    [RULE_IDLE_TIMEOUT] = { N_("an idle callback whose timeout has passed"),
                            N_("When its timeout passes, an idle callback is queued as an ordinary macrotask. It still waits for the running one."),
                            N_("requestIdleCallback, idle periods") },
    [RULE_PRIORITY] = { N_("as it has a higher priority"),
                        N_("The browser takes the oldest macrotask of the highest priority: input, user-blocking, ordinary, then background."),
                        CHROMIUM },
    [RULE_RESUME] = { N_("as code that yielded resumes first"),
                      N_("Code that yields to the scheduler resumes ahead of the other macrotasks of its priority."),
                      N_("Prioritized Task Scheduling, yield()") },
    [RULE_NEXT_LISTENER] = { N_("the same macrotask's next listener"),
                             N_("One macrotask calls all the listeners for the events that it fires, in order, with microtasks between them."),
                             N_("DOM standard, dispatching events") },
    [RULE_NEXT_EVENT] = { N_("for another event of the same macrotask"),
                          N_("One macrotask may fire several events. A click on a label fires a second click on its input, and then a change."),
                          N_("DOM standard, activation behavior") },
    [RULE_SLOW_AWAIT] = { N_("as Node 10's await takes 3 microtasks"),
                          N_("In Node 10, awaiting a promise takes three microtasks instead of one, so the code after an await falls behind."),
                          N_("ECMAScript 2018, Await") },
    [RULE_RENDER_EVENT] = { N_("at its step of the rendering"),
                            N_("Rendering goes in a fixed order: resize, scroll, media queries, animation events, animation frames, layout, intersections, paint."),
                            HTML_LOOP },
    [RULE_ANIMATION_EVENT] = { N_("among the frame's animation events"), N_("The events of transitions and animations, and a dialog's close event, are not macrotasks. A frame fires them just before its animation callbacks."),
                               N_("Web Animations, update animations and send events; Chromium") },
    [RULE_ELEMENT_REACTION] = { N_("called at once for its custom element"),
                                N_("A custom element's callbacks do not wait in a macrotask queue. They run as soon as the parser, or a call to the DOM, has made its change."),
                                N_("HTML standard, custom element reactions") },
    [RULE_FRAME] = { N_("in the frame, before the paint"),
                     N_("A frame runs the animation callbacks that were requested before it, then lays the page out and paints it."),
                     HTML_LOOP },
    [RULE_PAINT] = { N_("the last step of rendering"),
                     N_("The page is painted at most once a frame, and never during a macrotask, so only its last state is ever seen."),
                     HTML_LOOP },
    [RULE_IDLE] = { N_("as no macrotask is ready"),
                    N_("Idle callbacks run only when no macrotask is ready, for at most 50 ms, or until the next timer or frame."),
                    N_("requestIdleCallback, idle periods") },

    [RULE_ARRIVAL] = { N_("{Who} is ready, and joins the queue.") },
    [RULE_POLL_WAITS_TIMER] = { N_(
        "Poll has no I/O to run, so it waits {time} for the next timer.") },
    [RULE_POLL_WAITS_STALE] = { N_(
        "Poll waits {time}, until the old due time of a cleared or refreshed timer.") },
    [RULE_POLL_STALE] = { N_(
        "Poll ends, at the old due time of a timer that was cleared or refreshed.") },
    [RULE_POLL_WAITS_IO] = { N_("Poll waits {time} for I/O: {who}.") },
    [RULE_POLL_HAS_IO] = { N_("Poll finds I/O that is done, and runs its callbacks.") },
    [RULE_POLL_IMMEDIATES] = { N_(
        "Poll ends without waiting, because an immediate is queued.") },
    [RULE_POLL_CLOSING] = { N_(
        "Poll ends without waiting, because pending or close callbacks are queued.") },
    [RULE_POLL_TIMER_DUE] = { N_("Poll ends, because a timer is due.") },
    [RULE_POLL_NOTHING_LEFT] = { N_("Poll ends, because nothing is left to wait for.") },
    [RULE_POLL_DONE] = { N_(
        "Poll ends: it has run the callbacks of all the I/O that it found.") },
    [RULE_POLL_PUTS_OFF] = { N_(
        "Poll ends: {who} arrived too late, so the next poll runs it.") },
    [RULE_SLEEP] = { N_(
        "No macrotask is ready: the loop sleeps {time}, waiting for {who}.") },
    [RULE_RENDER] = { N_("The rendering task starts: the display is ready for a frame.") },
    [RULE_RENDER_OVERDUE] = { N_(
        "The rendering task goes first, as the page has had no frame for 100 ms.") },
    [RULE_RENDER_AFTER_INPUT] = { N_(
        "The rendering task goes first, to show the result of the input.") },

    [RULE_WAITS_MESSAGE] = { N_("Nothing is ready, so the loop waits for {who}, or for a message.") },
    [RULE_BUSY_LOOP] = { N_(
        "Next: the loop at line {line}. No callback can run until it ends.") },
    [RULE_PLAIN_RETURN] = { N_("Next: {who} returns, and leaves the stack.") },
    [RULE_RETURNS] = { N_("Next: {who} returns, and leaves the stack.") },
    [RULE_AWAITS] = { N_("Next: await pauses {who}, which leaves the stack for now.") },
    [RULE_RESUMES] = { N_("Next: {who} goes on, with the result of its await.") },
    [RULE_CHAINED] = { N_(
        "Next: {who} goes on, as a promise's callback always runs later.") },
    [RULE_FORCED_STYLE] = { N_(
        "Next: line {line} cannot wait for a frame, so style is worked out right now.") },
    [RULE_FORCED_LAYOUT] = { N_(
        "Next: line {line} cannot wait for a frame, so style and layout are done now.") },
    [RULE_DEBUGGER] = { N_(
        "Next: the debugger statement at line {line}, which is a breakpoint.") },
    [RULE_TAKES] = { N_(
        "Next: line {line}, which stands for slow work that blocks the thread.") },

    [RULE_DONE] = { N_("Node exits with status {n}: no timer, I/O or handle is left to wait for."),
                    N_("A pending promise alone does not keep the loop alive.") },
    [RULE_DONE_UNREF] = { N_("Node exits with status {n}: all that is left is unref'd."),
                          N_("Work that is unref'd does not keep the loop alive.") },
    [RULE_PAGE_DONE] = { N_("Every queue is empty, and nothing more is due."),
                         N_("The page stays open, with nothing to do.") },
    [RULE_AWAITS_INPUT] = { N_("Every queue is empty, so the page waits for input."),
                            N_("Press c to click something.") },
    [RULE_AWAITS_REQUEST] = { N_("The server goes on listening, and waits for requests."),
                              N_("Press c to send one.") },
    [RULE_AWAITS_TYPING] = { N_("Every queue is empty, so the page waits for input."),
                             N_("Press i to type something.") },
    [RULE_EXIT_CALLED] = { N_("process.exit() ends the program at once, with status {n}."),
                           N_("Nothing that is still queued will run.") },
    [RULE_UNCAUGHT] = { N_("Nothing caught {what}"),
                        N_("Node exits with status {n}. Nothing that is still queued will run.") },
    [RULE_UNHANDLED] = { N_("Nothing handled the rejection: {what}"),
                         N_("Node exits with status {n}. Nothing that is still queued will run.") },
    [RULE_UNSETTLED_AWAIT] = { N_("Node exits with status {n}: a top-level await never settled."),
                               N_("A pending promise alone does not keep the loop alive.") },
    [RULE_SYNTAX_ERROR] = { "{what}" },
    [RULE_TERMINATED] = { N_("{Who} is terminated: nothing more runs there.") },
    [RULE_CLOSED_ITSELF] = { N_("{Who} has called close(): nothing more runs there.") },
    [RULE_WORKER_LIMIT] = { N_("Stopped: line {line} would make more than {n} workers at once."),
                            N_("Use a pool: a few workers, each of which takes many jobs.") },
    [RULE_WORKER_STAYS] = { N_("Poll would wait for ever: the worker of line {line} never ends."),
                            N_("Real Node would not exit. Terminate the worker, or close its port.") },
    [RULE_DEADLOCK] = { N_("Deadlock: Atomics.wait at line {line} waits for ever."),
                        N_("No thread is left that could call Atomics.notify.") },
    [RULE_DATA_RACE] = { N_("Data race: two threads write the same shared bytes at once, near line {line}."),
                         N_("Real threads lose some such updates, and nobody can say which. Use Atomics.") },
    [RULE_KEPT_ALIVE] = { N_("Poll would wait for ever: {who} keeps the loop alive."),
                          N_("Real Node would not exit. Close it, or unref it.") },
    [RULE_ENDLESS_LOOP] = { N_("The loop at line {line} can never end, so the stack never empties."),
                            N_("No callback can run until the stack is empty.") },
    [RULE_STARVED] = { N_("Stopped: new ticks or microtasks keep coming, so the loop cannot move on."),
                       N_("It may yet end. To run it further, give a number of steps with --max-steps.") },
    [RULE_REPEATS] = { N_("Stopped after thousands of callbacks: {what} at line {line} keeps it alive."),
                       N_("It may yet end. To run it further, give a number of steps with --max-steps.") },
    [RULE_INTERRUPTED] = { N_("Stopped before the end, as you asked."),
                           N_("Nothing is known of the rest.") },
    [RULE_STEP_LIMIT] = { N_("Stopped: the program is still going at the limit of {n} steps."),
                          N_("If it does end, raise the limit with --max-steps.") },
    [RULE_TIME_LIMIT] = { N_("Stopped: one callback has computed for too long."),
                          N_("If it does end, raise --max-seconds ({n} now; a counting loop gets 5 times it).") },
    [RULE_MEMORY_LIMIT] = { N_("Stopped: the program needs more memory than it may have ({n} MB at most)."),
                            N_("If the system has more, raise the limit with --max-memory.") },
    [RULE_OUTPUT_LIMIT] = { N_("Stopped: the program has printed more than the limit of {n} MB."),
                            N_("If it does end, raise the limit with --max-output.") },
    [RULE_INPUT_LIMIT] = { N_("Stopped: standard input is longer than the limit of {what} MB."),
                           N_("Pipe in only its start, as with head.") },
    [RULE_NESTING_LIMIT] = { N_("Stopped: the text is nested deeper than the limit of {n} levels."),
                             N_("Look for missing brackets or end tags, or raise the limit with --max-nesting.") },
    [RULE_CLOCK_LIMIT] = { N_("Stopped: the program is still going after 100 years of virtual time."),
                           N_("A timer that is never cleared keeps it alive.") },
    [RULE_WORK_LIMIT] = { N_("Stopped: this would compute for more than 300 days of virtual time."),
                          N_("A real runtime would take about as long. Give it a smaller number.") },
    [RULE_NOT_MODELLED] = { N_("`{what}` is not modelled."),
                            N_("The run stops here, because any further order would be made up.") },
    [RULE_CRASHED] = { N_("Stopped: the recorder ended unexpectedly."),
                       N_("The system may be short of memory; otherwise this is a bug in loopscope.") },

    [RULE_CLOCK_TICK] = { N_("the clock ticks before the loop looks at the timer of line {line}"),
                          N_("the clock has not ticked when the loop looks at the timer of line {line}"),
                          N_("has the timer's 1 ms passed?") },
    [RULE_NO_CLOCK_TICK] = { N_("the loop starts before the timer of line {line} is 1 ms old"),
                             N_("the timer of line {line} is 1 ms old when the loop starts"),
                             N_("has the timer's 1 ms passed?") },
    [RULE_SLOW_START] = { N_("the loop starts so slowly that the timer of line {line} is due"),
                          N_("the loop starts before the timer of line {line} is due"),
                          N_("is the timer due yet?") },
    [RULE_SPLIT_TIMERS] = { N_("the clock ticks just before the timer of line {line} is set"),
                            N_("the timer of line {line} is set in the same ms as the one before"),
                            N_("were both set in the same ms?") },
    [RULE_CLOSE_TIMERS] = { N_("the timer of line {line} is set a moment too late to be first"),
                            N_("the timer of line {line} is set in time to be due first"),
                            N_("which timer is due first?") },
    [RULE_TIMER_DUE] = { N_("the loop is a moment late, so the timer of line {line} is due already"),
                         N_("the timer of line {line} is not yet due when the loop looks"),
                         N_("is the timer due yet?") },
    [RULE_LATE_TIMER] = { N_("the timer of line {line} is set a moment late, and loses its place"),
                          N_("the timer of line {line} is set in time to keep its place"),
                          N_("was a timer set a bit late?") },
    [RULE_SLOW_PRINT] = { N_("Node's first print is slow, so the timer of line {line} gets ahead"),
                          N_("Node's first print is too quick to let the timer of line {line} ahead"),
                          N_("how slow was the first print?") },
    [RULE_FAST_CPU] = { N_("what line {line} set up comes first, as on a faster computer"),
                        N_("what line {line} set up would come first on a faster computer"),
                        N_("how fast is the computer?") },
    [RULE_SLOW_CPU] = { N_("what line {line} set up comes first, as on a slower computer"),
                        N_("what line {line} set up would come first on a slower computer"),
                        N_("how fast is the computer?") },
    [RULE_QUICK_WORKER] = { N_("the thread pool changes the file before line {line} gets to it"),
                            N_("line {line} gets to the file before the thread pool changes it"),
                            N_("has the file been changed yet?") },
    [RULE_INSTANT_PRESS] = { N_("the mouse button goes down and up at once, as in a tap"),
                             N_("the mouse button stays down for a moment before the click"),
                             N_("how long is the button held?") },
    [RULE_EARLY_IO] = { N_("the I/O of line {line} ends at once, before the immediates"),
                        N_("the I/O of line {line} is still going when poll looks"),
                        N_("has the I/O ended yet?") },
    [RULE_LATE_IO] = { N_("the I/O of line {line} is slow, and other work gets in first"),
                       N_("the I/O of line {line} is as quick as usual"),
                       N_("has the I/O ended yet?") },
    [RULE_IO_ORDER] = { N_("the I/O of line {line} ends after I/O that began later"),
                        N_("the I/O of line {line} ends before I/O that began later"),
                        N_("which I/O ends first?") },
    [RULE_EARLY_FRAME] = { N_("the frame asked for at line {line} comes before the next macrotask"),
                           N_("the frame asked for at line {line} comes after the next macrotask"),
                           N_("when does the frame come?") },
    [RULE_LATE_FRAME] = { N_("the frame asked for at line {line} comes after the next timer"),
                          N_("the frame asked for at line {line} comes before the next timer"),
                          N_("when does the frame come?") },
    [RULE_EARLY_IDLE] = { N_("there is idle time before the frame asked for at line {line}"),
                          N_("the frame asked for at line {line} comes before any idle time"),
                          N_("when does the frame come?") },
    [RULE_BUSY_PARSER] = { N_("the parser goes straight on to the next script"),
                           N_("the parser pauses for other macrotasks after a long script"),
                           N_("does the parser pause?") },
    [RULE_FIRST_VISIT] = { N_("images from data: URLs have to be loaded, as on a first visit"),
                           N_("images from data: URLs are still in memory, as on a reload"),
                           N_("is the image in memory?") },
    [RULE_QUICK_FILE] = { N_("the page's own files arrive before the parser has finished"),
                          N_("the parser finishes before the page's own files arrive"),
                          N_("does the parser pause?") },
    [RULE_EARLY_END] = { N_("a transition or animation ends a frame early, before the next timer"),
                         N_("a transition or animation ends after the next timer"),
                         N_("when does the animation end?") },
    [RULE_LATE_END] = { N_("a transition or animation ends a frame late, after the next timer"),
                        N_("a transition or animation ends before the next timer"),
                        N_("when does the animation end?") },
    [RULE_EARLY_LOAD] = { N_("the page finishes loading before the queued macrotasks run"),
                          N_("the queued macrotasks run before the page finishes loading"),
                          N_("does the parser pause?") },
    [RULE_QUICK_THREAD] = { N_("the worker of line {line} starts quickly"),
                            N_("the worker of line {line} starts no sooner than usual"),
                            N_("has the worker started yet?") },
    [RULE_SLOW_THREAD] = { N_("the worker of line {line} starts slowly"),
                           N_("the worker of line {line} starts no later than usual"),
                           N_("has the worker started yet?") },
    [RULE_BUSY_RIVAL] = { N_("what line {line} sends is slow, while another thread computes"),
                          N_("what line {line} sends arrives as quickly as usual"),
                          N_("which thread is first?") },
    [RULE_LATE_MESSAGE] = { N_("what line {line} sends is a few ms late"),
                            N_("what line {line} sends arrives as quickly as usual"),
                            N_("which thread is first?") },

    [RULE_PRINT_WAITS] = { N_("A worker prints through the main thread, so its later lines have to wait.") },
    [RULE_HANDLER_THREW] = { N_("{Who} threw {what}") },
    [RULE_THROWN] = { N_("{Who} threw {what}") },
    [RULE_NO_PROBES] = { N_(
        "{what} has syntax that loopscope cannot follow: it runs without statement steps.") },
    [RULE_SIMULATED_LAYOUT] = { N_(
        "Known difference: the height of text depends on the font, so it is a guess here.") },
    [RULE_TRANSITION_ORDER] = { N_(
        "Known difference: transitions that start together may report in any order.") },
    [RULE_TRANSITION] = { N_("A transition starts from the earlier style: {what}") },
    [RULE_FIRST_STYLE] = { N_(
        "No transition: {what} has no earlier style to start from.") },
    [RULE_EVAL] = { N_(
        "Known difference: code that is given as text runs without statement steps.") },
    [RULE_WITH] = { N_(
        "Known difference: the body of a with statement runs without statement steps.") },
    [RULE_WEAK_REF] = { N_(
        "Known difference: nothing that is held weakly is ever garbage-collected here.") },
    [RULE_EMPTY_ENVIRONMENT] = { N_(
        "Known difference: process.env starts empty, but for what --env gives it.") },
    [RULE_EMPTY_INPUT] = { N_(
        "Known difference: standard input is empty. Pipe text in, or give it with --stdin.") },
    [RULE_FIXED_USAGE] = { N_(
        "Known difference: the figures for memory and processor time are fixed.") },
    [RULE_COMPRESSED_BYTES] = { N_(
        "Known difference: Node's own zlib may compress the same data to other bytes.") },
    [RULE_MEMORY_FILES] = { N_(
        "Known difference: changes to files stay in memory, and never reach the disk.") },
    [RULE_FIXED_STATS] = { N_(
        "Known difference: a file's times, mode and owner are not read from the disk.") },
    [RULE_SOCKET_ORDER] = { N_(
        "Known difference: sockets are in memory; a real kernel may group their data otherwise.") },
    [RULE_ALERT] = { N_(
        "Known difference: alert() returns at once; a real one blocks until closed.") },
    [RULE_FEW_ROUNDS] = { N_(
        "Known difference: a loop that waits for the clock goes round only once a ms.") },
    [RULE_MESSAGE_LIMIT] = { N_(
        "Poll stops after 1,000 messages, so that they cannot starve the loop.") },
    [RULE_UNHEARD] = { N_("The event {what} is lost: it was emitted with no listener.") },
    [RULE_QUEUED_REQUEST] = { N_(
        "The generator is busy, so its {what} has to wait behind the call before it.") },
    [RULE_NO_VALUES] = { N_("{what} is over 100 kB, so its values are left out.") },
    [RULE_SUPPOSED_TIME] = { N_("This time is supposed, not measured: {what}") },
    [RULE_IDLE_TAKES] = { N_(
        "Ignored, as it needs a unit (ms or s) and must be between statements: {what}") },
    [RULE_UNREADABLE_VALUES] = { N_(
        "The values of {what} cannot be followed, so they are left out.") },
    [RULE_VALUES_END] = { N_(
        "This run is big, so values and calls are not followed from here on.") },
    [RULE_RANDOM] = { N_("Math.random() is seeded here: --seed N gives other numbers.") },
    [RULE_CONFINED] = { N_(
        "Refused by loopscope: {what} leads outside the root, {who}. --root names another.") },
    [RULE_NO_ROOT] = { N_(
        "Refused by loopscope: {what}. A program that is pasted, piped or built in, or is in "
        "the home folder or above, reads no files unless --root names a folder.") },
    [RULE_STEPPED_OVER] = { N_(
        "Packages are stepped over. To go inside: --step-into {what}") },
    [RULE_NO_PROCESSES] = { N_(
        "No process can be started. Put a setTimeout in its place, for the wait.") },
    [RULE_NO_TEST_RUNNER] = { N_(
        "There is no test runner. Call the test's function yourself; assert works.") },
    [RULE_IN_PACKAGE] = { N_("The package {what} uses it.") },
    [RULE_REMOTE_SCRIPT] = { N_(
        "Nothing is fetched from the network. Install the script with npm, or save it beside the page, and give its path.") },
    [RULE_UNMAPPED_PACKAGE] = { N_(
        "A browser does not look in node_modules. Give the path of {what} in an import map.") },
    [RULE_TYPING_LOST] = { N_(
        "The typing is lost: {what} is missing, hidden or disabled, or takes no focus.") },
    [RULE_SIMULATED_REPLY] = { N_("Simulated: the reply from {what} will take {time}.") },
    [RULE_SIMULATED_LOOKUP] = { N_("Simulated: the lookup of {what} will take {time}.") },
    [RULE_DELAYED_TIMER] = { N_("The timer of line {line} is made {time} late.") },
    [RULE_DELAYED_IO] = { N_("The I/O of line {line} is made {time} late.") },
    [RULE_KEPT_BEHIND] = { N_(
        "The timer of line {line} stays behind a late one of the same delay.") },
    [RULE_POOL_SIZE] = { N_(
        "The thread pool starts, and UV_THREADPOOL_SIZE gives it a size of {what}.") },
    [RULE_NODE_ONLY] = { N_("Browsers have no {what}: try --host node.") },
    [RULE_REPLY] = { N_("{who} is answered after {time}: {what}") },
    [RULE_REFUSED] = { N_("{who} is refused: nothing listens when it comes.") },
    [RULE_CUT_OFF] = { N_("{who} is cut off after {time}, with no complete reply.") },
    [RULE_UNANSWERED] = { N_("{who} has had no complete reply: its client still waits.") },
    [RULE_INTERVALS_LEFT] = { N_(
        "The run ends here, though an interval would go on for as long as the server.") },
    [RULE_NO_REQUEST] = { N_(
        "The server has had no request. To send one, add --request 'GET /@100'.") },
    [RULE_NO_SUCH_ELEMENT] = { N_("The click is lost: no element matches {what}.") },
};
/* clang-format on */

static const struct {
    const char *title;
    const char *purpose;
} phases[PHASE_COUNT] = {
    [PHASE_SCRIPT] = { N_("loop not started"), "" },
    [PHASE_TIMERS] = { "timers", N_("The timers phase runs the timers that are due.") },
    [PHASE_PENDING] = { "pending",
                        N_("The pending phase runs I/O callbacks that were put off. It is mostly empty.") },
    [PHASE_PREPARE] = { "prepare",
                        N_("The idle and prepare phase is libuv's own: no script runs in it.") },
    [PHASE_POLL] = { "poll", "" },
    [PHASE_CHECK] = { "check",
                      N_("The check phase runs the immediates that were queued before it.") },
    [PHASE_CLOSE] = { "close", N_("The close phase runs the close events of sockets and ports.") },
    [PHASE_EXIT] = { N_("finished"), "" },
    [PHASE_TASK] = { N_("macrotask"), "" },
    [PHASE_SLEEP] = { N_("asleep"), "" },
    [PHASE_IDLE] = { N_("idle"),
                     N_("No macrotask is ready, so an idle period starts. It may last {time}.") },
    [PHASE_RESIZE] = { N_("resize"), N_("Rendering, step 1 of 8: resize events.") },
    [PHASE_SCROLL] = { N_("scroll"), N_("Rendering, step 2 of 8: scroll events.") },
    [PHASE_MEDIA] = { N_("media"), N_("Rendering, step 3 of 8: media queries.") },
    [PHASE_ANIMATE] = { N_("animate"),
                        N_("Rendering, step 4 of 8: the events of transitions and animations.") },
    [PHASE_FRAMES] = { "rAF", N_("Rendering, step 5 of 8: requestAnimationFrame callbacks.") },
    [PHASE_LAYOUT] = { N_("layout"),
                       N_("Rendering, step 6 of 8: style and layout, with ResizeObserver callbacks.") },
    [PHASE_INTERSECT] = { N_("intersect"),
                          N_("Rendering, step 7 of 8: intersections. Their callbacks run as macrotasks.") },
    [PHASE_PAINT] = { N_("paint"), N_("Rendering, step 8 of 8: paint, if the page has changed.") },
};

const struct rule_words *words_for_rule(enum rule rule)
{
    return &rules[rule];
}

const char *worker_ending(enum rule rule)
{
    switch (rule) {
    case RULE_DONE:
    case RULE_DONE_UNREF:
        return N_("{Who} ends with code {n}, as nothing keeps its loop alive.");
    case RULE_EXIT_CALLED:
        return N_("{Who} calls process.exit(), and ends alone, with code {n}.");
    case RULE_UNCAUGHT:
    case RULE_UNHANDLED:
        return N_("{Who} ends, as nothing caught {what}");
    case RULE_UNSETTLED_AWAIT:
        return N_("{Who} ends with code {n}: a top-level await never settled.");
    default:
        return rules[rule].brief;
    }
}

static const char *reason_among_threads(enum rule rule)
{
    switch (rule) {
    case RULE_QUICK_THREAD:
    case RULE_SLOW_THREAD:
        return N_("A worker needs a thread and an engine of its own before its script can run. "
                  "That takes a different time in each run, and the other threads do not wait.");
    case RULE_LATE_MESSAGE:
    case RULE_BUSY_RIVAL:
        return N_("Threads run side by side, and none waits for another. The messages of one port "
                  "keep their order, but anything else may come before or after them.");
    default:
        return NULL;
    }
}

const char *race_reason(enum rule rule)
{
    switch (rule) {
    case RULE_CLOCK_TICK:
    case RULE_NO_CLOCK_TICK:
        return N_("Node turns a delay of 0 ms into 1 ms, and its clock counts whole "
                  "milliseconds. Whether that 1 ms has passed when the loop looks at the timer "
                  "depends on how fast the machine is.");
    case RULE_SLOW_START:
        return N_("Node needs a little time between the end of the script and the first turn of "
                  "the loop. On a slow or busy machine that is a few ms, and a short timer is "
                  "then already due.");
    case RULE_SPLIT_TIMERS:
    case RULE_CLOSE_TIMERS:
    case RULE_LATE_TIMER:
        return N_("A timer's delay counts from the moment when it is set, and that moment "
                  "varies a little from run to run. Here the timer is due so close to other "
                  "work that a small shift changes the order.");
    case RULE_TIMER_DUE:
        return N_("This timer is almost due when the loop looks at it. A real loop is often a "
                  "moment late, and then it finds the timer due and runs it sooner in the "
                  "order.");
    case RULE_SLOW_PRINT:
        return N_("The first time that a program prints, Node has to load its output stream. "
                  "That takes from almost no time to tens of ms, and timers can become due "
                  "meanwhile.");
    case RULE_FAST_CPU:
    case RULE_SLOW_CPU:
        return N_("Computing takes longer on a slow computer than on a fast one, but a timer's "
                  "delay is the same on both. Here the order depends on how long the computing "
                  "takes.");
    case RULE_QUICK_WORKER:
        return N_("The thread pool changes the file while your code keeps running. Neither "
                  "waits for the other, so either can reach the file first.");
    case RULE_INSTANT_PRESS:
        return N_("A click is two inputs: the button goes down, and then it comes up. Whether "
                  "other callbacks run in between depends on how long the user holds it.");
    case RULE_EARLY_IO:
    case RULE_LATE_IO:
        return N_("I/O and thread-pool jobs go on outside the loop, and take a different time "
                  "in each run. So this one may or may not have finished when the loop looks "
                  "for it.");
    case RULE_IO_ORDER:
        return N_("These jobs are under way at the same time, outside the loop, and end at "
                  "almost the same moment. Nothing makes them finish in the order in which they "
                  "began.");
    case RULE_EARLY_FRAME:
    case RULE_LATE_FRAME:
    case RULE_EARLY_IDLE:
        return N_("The display sets the pace of frames, and the program can start at any point "
                  "between two of them. So the next frame may come almost at once, or only "
                  "after other work.");
    case RULE_BUSY_PARSER:
    case RULE_EARLY_LOAD:
        return N_("The browser may pause while it reads the page's HTML, to let queued "
                  "macrotasks run. Whether it pauses here depends on how long the loading has "
                  "taken so far.");
    case RULE_QUICK_FILE:
        return N_("The browser fetches the page's files while it is still reading the HTML. "
                  "Which is done first depends on how fast the files arrive.");
    case RULE_FIRST_VISIT:
        return N_("An image that the browser still has in memory is ready at once, but any "
                  "other has to be loaded first. So a reload and a first visit can differ.");
    case RULE_EARLY_END:
    case RULE_LATE_END:
        return N_("A transition or animation starts and ends only in a frame, so its end can "
                  "move by a frame either way. Here a timer is due so close to that end that "
                  "either can come first.");
    default:
        return reason_among_threads(rule);
    }
}

const char *phase_title(enum phase phase)
{
    /* Node's phases go by their English names in every language. */
    return phase_kinds[phase] == LIBUV_PHASE ? phases[phase].title : translate(phases[phase].title);
}

const char *phase_purpose(enum phase phase)
{
    return phases[phase].purpose;
}

const char *silent_job_purpose(const struct label *label)
{
    const bool is_finally = label->rewrite == REWRITE_FINALLY && label->line;
    switch (label->work) {
    case WORK_ADOPT:
        if (is_finally)
            return N_("Hidden job 1 of 2: the finally at line {line} waits, as for a promise.");
        return N_("Hidden job 1 of 2: a promise starts to wait for another (line {line}).");
    case WORK_FOLLOW:
        if (is_finally)
            return N_(
                "Hidden job 2 of 2: only now does the chain go on past line {line}'s finally.");
        return N_("Hidden job 2 of 2: the waiting promise gets the other's result (line {line}).");
    case WORK_PASS:
        return N_(
            "The {what} at line {line} has no handler for this outcome, so a job passes it on.");
    case WORK_FINALLY:
        return N_("Hidden job: the finally at line {line} prepares the result that it passes on.");
    case WORK_COMBINE:
        return N_("Hidden job: {what} at line {line} receives the result of one promise.");
    default:
        return N_("A hidden job ran: the engine or a built-in function went on with its work.");
    }
}
