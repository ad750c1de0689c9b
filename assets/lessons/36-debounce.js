// title: Debounce: wait for a pause
// host: browser
// show-panes: stack ring waiting timeline
// point: With only a delay, the callback still runs once for every key. To debounce, cancel
// point: the last timer before you set the next, so only the final one runs.
let timer;
function onInput(text) {
  setTimeout(function delayed() {
    console.log('delayed', text); //> The bug: nothing cancels these timers, so each key gets its own run.
  }, 300);

  clearTimeout(timer); //> The cure: each key cancels any debounced timer, and sets a new one.
  timer = setTimeout(() => {
    console.log('debounced', text); //> The debounced timer runs just once, 300 ms after the last key.
  }, 300);
}
onInput('c');
setTimeout(onInput, 100, 'ca');
setTimeout(onInput, 200, 'cat'); //> The user types three letters, 100 ms apart.
