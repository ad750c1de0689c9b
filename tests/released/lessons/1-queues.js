// title: Three queues
// host: node
// point: Ticks come first,
// point: and timers last.
setTimeout(function late() {
  console.log('timer'); //> The timer had to wait.
}, 5);
Promise.resolve().then(function greet() {
  console.log('hello');
});
process.nextTick(() => console.error('tick'));
