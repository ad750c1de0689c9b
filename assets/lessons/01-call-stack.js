// title: The call stack
// host: node
// point: A call goes on top of the stack, and leaves it when it returns.
// point: Press ↓ to follow one statement at a time.
function boil() {
  console.log('boil'); //> Three calls deep: boil, on top of brew, on top of the script.
}
function brew() {
  boil();
  console.log('brew'); //> boil has returned, so brew is on top again.
}
brew();
console.log('drink'); //> Every call has returned. When the script ends too, the stack is empty.
