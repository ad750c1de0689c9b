// title: A hidden page
// host: browser
// inputs: --hide 100 --show 3000
// point: The user leaves the tab at 100 ms and is back at 3 s.
// point: A hidden page gets no frames, and its timers wake only once a second.
const { log } = console;
function frame() { log('frame'); } //> It waited the whole time that the page was hidden.
function timer() { log('timer'); } //> It asked for 50 ms, and had to wait for the once-a-second wake-up.
function change() {
  log(document.visibilityState); //> The page can be seen again, so frames start again.
  if (!document.hidden) return;
  requestAnimationFrame(frame);
  setTimeout(timer, 50); //> On a visible page, the frame would come well before this timer.
}
document.onvisibilitychange = change; //> Nothing to do until the user leaves the tab.
