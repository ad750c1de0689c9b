// title: A forgotten await
// host: node
// show-panes: stack microtasks ring waiting variables engine
// point: Without await, a call to an async function gives you its promise, not its answer.
// point: In an if, every promise counts as true.
function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}
async function isAdmin(user) {
  await sleep(100);
  return user === 'root'; //> The answer is known only now, 100 ms after the call.
}
const answer = isAdmin('guest');
if (answer) {
  console.log('guest let in'); //> The bug: answer is a pending promise, and that counts as true.
}
async function checkUser(user) {
  if (!(await isAdmin(user))) {
    console.log(user, 'kept out'); //> The cure: with await, the if gets the real answer, which is false.
  }
}
checkUser('guest');
