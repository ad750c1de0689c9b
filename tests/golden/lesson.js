// title: Later is not now
// host: node
// point: A timer waits for the script.
setTimeout(() => {
  console.log('later') //> Only now is the stack empty.
}, 5)
console.log('now') //> The timer is set, but the script goes on to its end, however long that takes and whatever is due.
