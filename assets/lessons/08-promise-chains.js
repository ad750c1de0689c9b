// title: Promise chains take turns
// host: browser
// point: The function given to new Promise runs at once.
// point: Each then is queued only when the link before it is done.
// point: Press p to see the promises.
const { log } = console;
function a1() { log('a1'); } //> a1 settles the next link, so a2 is queued now, behind b1.
function a2() { log('a2'); } //> So the chains advance in turns, one link each.
function b1() { log('b1'); } //> Likewise, b2 goes behind a2.
function b2() { log('b2'); } //> Neither chain ran to its end before the other began.
const p = new Promise((resolve) => {
  log('executor'); //> This is no callback for later: it runs inside new Promise.
  resolve();
});
p.then(a1).then(a2);
p.then(b1).then(b2);
log('script'); //> Four thens, but only the first of each chain is queued.
