// title: Timeout or immediate: a race
// host: node
// point: In Node, 0 ms means 1 ms.
// point: If that has passed when the loop starts, the timer wins; if not, the immediate.
// point: Press o for the other way.
const { log } = console;
function timer() { log('timer'); } //> It runs in the first timers phase that finds its 1 ms gone.
function soon() { log('immediate'); } //> It always runs in the first check phase. Only the timer's place varies.

log('script');
setTimeout(timer, 0);
setImmediate(soon); //> The script always ends first. Then the clock decides: both orders occur.
