setTimeout(function late() {
  console.log('timeout')
}, 10)
setImmediate(() => console.log('immediate'))
Promise.resolve().then(function p() {
  console.log('promise')
})
process.nextTick(function tick() {
  console.log('tick')
  queueMicrotask(again)
})
function again() {}
console.log('script')
