// title: A hidden page
// host: browser
// show-panes: stack microtasks ring waiting timeline
// inputs: --hide 100 --show 3000
// point: The tab is hidden from 100 ms to 3 s. It gets no frames, and its timers wake once
// point: a second. After 10 s, real Chromium would stop idle callbacks too.
function onFrame() {
  console.log('frame'); //> onFrame had to wait for as long as the page was hidden.
}
function onTimer() {
  console.log('timer'); //> onTimer asked for 50 ms, but a hidden page wakes only once a second.
}
document.onvisibilitychange = () => { //> The script only adds a listener, which runs when the tab hides or shows.
  const state =
    document.visibilityState;
  console.log(state); //> The tab's state has changed. Frames come only while it is visible.
  if (state === 'hidden') {
    requestAnimationFrame(onFrame);
    setTimeout(onTimer, 50); //> On a visible page, the frame would come well before this timer.
  }
};
