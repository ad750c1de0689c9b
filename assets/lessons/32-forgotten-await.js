// title: A forgotten await
// host: node
// point: Without await, an async call gives you its promise, not its answer. To an if,
// point: every promise counts as true. Press v to see the values.
function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}
async function isAdmin(user) {
  await sleep(100);
  return user === 'root';
}
async function main(user) {
  const answer = isAdmin(user);
  if (answer) {
    console.log(user, 'let in'); //> The bug: answer is a pending promise, and that counts as true.
  }
  if (!(await isAdmin(user))) {
    console.log(user, 'kept out'); //> The cure: with await, the if gets the real answer, which is false.
  }
}
main('guest');
