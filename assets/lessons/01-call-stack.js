// title: The call stack
// chapter: The stack and the loop
// intro: JavaScript has one thread: it does one thing at a time. The call stack holds the
// intro: calls in progress. A callback is a function handed over to be called later. When
// intro: the stack is empty, the event loop takes the next callback from a queue: a waiting
// intro: line.
// host: node
// show-panes: stack
// step-by: statement
// point: A function that is called goes on top of the stack, and leaves the stack when it
// point: returns. Only the call on top is running.
function boilWater() {
  console.log('boil'); //> The stack is three deep: boilWater, on top of brewTea, on the script.
}

function brewTea() {
  boilWater();
  console.log('brew'); //> boilWater has returned, so brewTea is on top again.
}

brewTea();
console.log('drink'); //> Both calls have returned. Once the script ends, the stack will be empty.
