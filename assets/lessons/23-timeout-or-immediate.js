// title: Timeout or immediate: a race
// host: node
// point: In Node, 0 ms means 1 ms. If that has passed when the loop starts, the timer wins; if not, the immediate. Press o for the other way.
function onTimer() {
  console.log('timer'); //> It runs in the first timers phase that finds its 1 ms gone.
}
function onImmediate() {
  console.log('immediate'); //> It always runs in the first check phase. Only the timer's place varies.
}
console.log('script');
setTimeout(onTimer, 0);
setImmediate(onImmediate); //> The loop never starts before the script ends. Only the clock decides.
