// title: The call stack
// chapter: The stack and the loop
// intro: JavaScript has one thread: it does one thing at a time. The call stack holds the
// intro: calls in progress. A callback is a function handed over to be called later. When
// intro: the stack is empty, the event loop takes the next callback from a queue: a waiting
// intro: line.
// host: node
// point: A call goes on top of the stack, and leaves it when it returns. Press ↓ to follow
// point: one statement at a time.
function boilWater() {
  console.log('boil'); //> Three deep: boilWater, on top of brewTea, on top of the script.
}

function brewTea() {
  boilWater();
  console.log('brew'); //> boilWater has returned, so brewTea is on top again.
}

brewTea();
console.log('drink'); //> Every call has returned. When the script ends too, the stack is empty.
