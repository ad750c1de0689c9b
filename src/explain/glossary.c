/* What the words on the screen mean. */
#include "base/ascii.h"
#include "explain/words.h"

/* The first words come first: those that the other meanings lean on. */
static const struct term {
    const char *spellings; /* the word, then other signs of it, parted by bars; at least one */
    const char *meaning;
} terms[] = {
    { N_("callback|"), N_("A function that is handed over now, to be called later.") },
    { N_("event loop|loop"),
      N_("It picks the next callback to run, each time that the stack is empty.") },
    { N_("call stack|stack"),
      N_("The calls in progress. The newest is on top, and only it runs.") },
    { N_("queue|"), N_("Callbacks that are ready, in line: the first in is the first out.") },
    { N_("macrotask|task"),
      N_("Also called a task: a callback of a timer, I/O or a click. One runs, then all the microtasks.") },
    { N_("microtask|"),
      N_("A callback of a promise, an await or queueMicrotask. All of them run before the next macrotask.") },
    { N_("nextTick|tick"),
      N_("Node's queue of ticks. After a callback, it is emptied before the microtasks.") },
    { N_("Waiting|"), N_("What is not ready yet, and so is in no queue.") },
    { N_("script|"),
      N_("The program's top level. It runs to its end before any queued callback.") },
    { N_("timer|"),
      N_("A callback of setTimeout or setInterval. It waits for at least its delay.") },
    { N_("immediate|"), N_("A callback of Node's setImmediate. It runs in the check phase.") },
    { N_("promise|"), N_("Stands for a result to come. It is pending until it settles.") },
    { N_("settle|fulfil|reject"),
      N_("A promise settles once: fulfilled with a value, or rejected with an error.") },
    { N_("await|rest of"),
      N_("Pauses an async function, not the program. The rest of it runs later, as a microtask.") },
    { N_("unhandled|"), N_("A rejected promise is unhandled when nothing catches its error.") },
    { N_("[hidden job 1 of 2]|hidden job 1 of 2"),
      N_("A promise must take its result from another. This microtask calls the other's then, to wait for it.") },
    { N_("[hidden job 2 of 2]|hidden job 2 of 2"),
      N_("The other promise has settled. This microtask copies its result to the promise that waited.") },
    { N_("chain|A ·"),
      N_("Each chain of then callbacks has a letter. A link is queued when the one before it is done.") },
    { N_("[skip …]|[skip |job to skip"),
      N_("A then or catch that has no handler for this outcome. Passing it on still takes a microtask.") },
    { N_("[promise job]|promise job|hidden job of"),
      N_("A microtask that runs none of your code.") },
    { N_("[close port]|"),
      N_("Node shuts a message port in the close phase, and then emits its close event.") },
    { N_("phase|"),
      N_("One of the six stops that Node's loop goes round. Each has its own kind of work.") },
    { N_("pending|"),
      N_("Of a promise: not settled. Of Node's phases: the one for I/O callbacks that were put off.") },
    { N_("prepare|idle/prepare|prep"),
      N_("A phase for Node's own use. None of your code runs in it.") },
    { N_("poll|"), N_("The phase in which Node waits for I/O, and runs its callbacks.") },
    { N_("check|"), N_("The phase after poll, in which immediates run.") },
    { N_("close|"), N_("The last phase, for the close events of sockets and ports.") },
    { N_("I/O|"),
      N_("Input and output: files and the network. The waiting is done outside your code.") },
    { N_("pool|no thread"),
      N_("Node's four pool threads, for files and hashes. None runs your JavaScript.") },
    { N_("Worker|main thread"),
      N_("A thread that runs your JavaScript, with a stack, queues and variables of its own.") },
    { N_("handle|"), N_("An open server, socket or port. It keeps Node from exiting.") },
    { N_("turn|"), N_("One round of the event loop.") },
    { N_("listener|listens|listening"),
      N_("A callback that waits for an event, such as a click.") },
    { N_("frame|render"),
      N_("One update of the screen, about every 16.7 ms: animation callbacks, layout, then paint.") },
    { N_("rAF|"), N_("The step of a frame in which requestAnimationFrame's callbacks run.") },
    { N_("paint|"), N_("The last step of a frame. Only then does the user see a change.") },
    { N_("DOM|"), N_("The page as a script sees it. It can be ahead of what is painted.") },
    { N_("idle|"), N_("Time in which the browser has no macrotask ready.") },
    { N_("race|"),
      N_("Real timing decides here, so real runs can differ. One way is shown, and o takes the other.") },
    { N_("starved|"),
      N_("Ready, but never given a turn, because ticks or microtasks keep coming.") },
    { N_("blocked|"),
      N_("While code runs, no other callback can: timers and clicks have to wait.") },
    { N_("closure|"), N_("The variables of an outer function, which an inner one still sees.") },
    { N_("host|"),
      N_("What runs the program, and so sets the rules: a version of Node, or a browser.") },
    { N_("supposed|"), N_("Time that //@ takes asks for. A real runtime does not spend it.") },
    { N_("Known difference|"),
      N_("A place where loopscope is known not to do what the real runtime does.") },
    { N_("marks|Call stack"),
      N_(":7 is a line. ← 4 is the value that a callback is given. [Brackets] are the runtime's own work.") },
};

/* The word may have an ending, as "queued" has, but must not be the start of a longer name. */
static bool uses_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strcasestr(at, word)); at++) {
        const char *ending = at + strlen(word);
        size_t letters = 0;
        while (ascii_is_alpha(ending[-1]) && ascii_is_alpha(ending[letters]))
            letters++;
        const bool starts = at == text || !ascii_is_alpha(at[-1]) || (*word & 0x80);
        if (starts && (!letters || str_listed("s d ed led ing", ending, letters)))
            return true;
    }
    return false;
}

static bool uses_term(const char *text, const char *spellings)
{
    bool found = false;
    while (*spellings && !found) {
        SCOPED char *word = mem_copy(spellings, strcspn(spellings, "|"));
        found = uses_word(text, word);
        spellings += strlen(word) + (spellings[strlen(word)] == '|');
    }
    return found;
}

void glossary_add(const char *text, struct buf *out)
{
    for (const struct term *term = terms; term < terms + COUNT_OF(terms); term++) {
        const char *spellings = _(term->spellings);
        if (!strstr(buf_text(out), _(term->meaning)) && uses_term(text, spellings))
            buf_printf(out, "%.*s\t%s\n", (int)strcspn(spellings, "|"), spellings,
                       _(term->meaning));
    }
}
