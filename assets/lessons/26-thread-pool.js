// title: The thread pool
// host: node
// show-panes: stack ring waiting timeline
// point: Node hands file calls and slow work, like password hashes, to a pool of four threads. The loop stays free, but a fifth job waits for a thread.
const { pbkdf2 } = require('crypto');
const { stat } = require('fs');
let finished = 0;
function onHash() {
  finished += 1; //> The hashing ran in the pool. Only this callback runs on the main thread.
  if (finished === 1) {
    console.log('first hash');
  }
}
for (const password of 'abcd') {
  pbkdf2(password, 'salt', 500000,
    8, 'sha256', onHash);
}
stat('.', function onStat() {
  console.log('stat'); //> stat is quick, but it could not start until a hash had freed a thread.
});
setTimeout(function onTimer() { //> Four hashes take all four threads, so stat has to wait.
  console.log('timer'); //> The pool is full, but the main thread is free: the timer is on time.
}, 5);
