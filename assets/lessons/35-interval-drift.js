// title: An interval drifts
// chapter: Keeping pace
// intro: Work does not always come at a pace that suits the loop. An interval, a timer that
// intro: repeats, runs late. Keys come too fast. A stream, which takes data piece by piece,
// intro: fills up. A long job holds up the rest. Each of them has a cure in this
// intro: chapter.
// host: node
// show-panes: stack ring waiting timeline
// point: In Node, one late run shifts all the later ones; Chromium gets back on time. To
// point: tell the time, read the clock: never count runs. Press h twice to see.
const start = Date.now();
let runs = 0;
function onInterval() {
  runs += 1;
  const due = start + runs * 200;
  if (Date.now() - due < 50) {
    console.log('on time', runs); //> This run is on time: nothing has been in its way so far.
  } else {
    console.log('late', runs); //> This run is 100 ms late. Node counts on from now, so it never catches up.
  }
  if (runs > 3) clearInterval(clock);
}
const clock =
  setInterval(onInterval, 200);
setTimeout(function slowJob() { //> The interval should run at 200, 400, 600 and 800 ms.
  const end = Date.now() + 200;
  while (Date.now() < end); //> slowJob blocks from 300 to 500 ms, but the interval is due at 400 ms.
}, 300);
