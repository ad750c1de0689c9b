// title: Timeout or immediate: a race
// host: node
// point: In Node, 0 ms means 1 ms. If that ms has passed when the loop starts, the timer wins; if not, the immediate does. Press o for the other order.
function onTimer() {
  console.log('timer'); //> onTimer runs in the first timers phase after its 1 ms has passed.
}
function onImmediate() {
  console.log('immediate'); //> onImmediate always runs in the first check phase. Only the timer varies.
}
console.log('script');
setTimeout(onTimer, 0);
setImmediate(onImmediate); //> The loop starts after the script. Will the timer's 1 ms be over by then?
