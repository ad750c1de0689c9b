// The events by which a page hears of errors and rejections that nobody caught.

const { attempt } = require('common/attempt');
const { dispatch } = require('common/event-target');
const { postEventTask } = require('browser/event-tasks');
const { ErrorEvent, PromiseRejectionEvent } = require('browser/events');

function messageFor(error) {
  return `Uncaught ${attempt(() => String(error), 'exception')}`;
}

// Returns whether a listener has dealt with it.
function fireError(error, filename, lineno, colno, message = messageFor(error)) {
  const details = { message, filename, lineno, colno, error };
  const event = new ErrorEvent('error', { ...details, cancelable: true });
  return !dispatch(host.global, event);
}

function fire(type, promise) {
  const reason = host.promiseState(promise).value;
  const event = new PromiseRejectionEvent(type, { promise, reason, cancelable: true });
  return dispatch(host.global, event);
}

// One task reports on all the promises of a checkpoint that are still unhandled when it runs.
function queueUnhandled(promises) {
  postEventTask(host.global, 'unhandledrejection', () => {
    for (const promise of promises) {
      if (host.stillUnhandled(promise) && fire('unhandledrejection', promise)) {
        host.printRejection(promise);
      }
      // A handler that a listener has just added is not a late one.
      host.markReported(promise);
    }
  });
}

function queueHandled(promises) {
  for (const promise of promises) {
    postEventTask(host.global, 'rejectionhandled', () => fire('rejectionhandled', promise));
  }
}

// What a module throws after a top-level await is an error, and no unhandled rejection.
function watchModule(evaluation) {
  host.react(evaluation, () => {}, host.reportError);
}

module.exports = { fireError, watchModule, queueUnhandled, queueHandled };
