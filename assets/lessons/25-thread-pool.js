// title: The thread pool
// host: node
// point: Hashes and file calls run on four worker threads, and call back in poll.
// point: The loop stays free, but a fifth job waits for a worker.
const { pbkdf2 } = require('crypto');
const { stat } = require('fs');
const { log } = console;
let n = 0;
function hashed() {
  if (++n === 1) log('first hash'); //> The hashing ran on a worker. Only this callback runs on the main thread.
}
function found() { log('stat'); } //> A quick job, but it could not start until a hash had freed a worker.
function timer() { log('timer'); } //> The pool is full, but the main thread is free: the timer is on time.
for (const pw of 'abcd')
  pbkdf2(pw, '', 5e5, 8, 'sha256',
    hashed);
stat('.', found);
setTimeout(timer, 5); //> Four hashes take all four workers, so stat has to wait.
