// title: Tasks wait their turn
// host: browser
// point: A callback waits outside the queue until it is due, then joins the back.
// point: The loop takes one task (a macrotask) each turn.
const { log } = console;
function tea() { log('tea'); } //> Set first, run last: it joined the queue only when it fell due.
function jam() { log('jam'); } //> Next turn, next task. Equal delays keep their order.
function toast() { log('toast'); } //> One turn, one task. jam stays in the queue until the next.

setTimeout(tea, 100);
setTimeout(toast, 0);
setTimeout(jam, 0);
log('ordered'); //> Even 0 ms means later. Two tasks are queued, and tea is still waiting.
