// title: try cannot catch it later
// host: browser
// show-panes: stack ring waiting
// point: A try guards only what runs before its block ends. A timer's callback runs later,
// point: on an empty stack, so the try belongs inside the callback.
function readSettings() {
  throw new Error('bad settings'); //> Only a try that is on the stack at this moment can catch this error.
}
try {
  setTimeout(readSettings, 100); //> The bug: this only sets a timer, and setting a timer does not fail.
  console.log('no error yet');
} catch {
  console.log('caught outside');
}
setTimeout(function readSafely() { //> The try is over, and readSettings has not even started.
  try {
    readSettings();
  } catch {
    console.log('caught inside'); //> The cure: this try was on the stack when the error was thrown.
  }
}, 200);
