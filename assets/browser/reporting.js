// The events by which a page hears of errors and rejections that nobody caught.

const { attempt } = require('common/attempt');
const { fire } = require('common/event-target');
const { postEventTask } = require('browser/event-tasks');

function messageFor(error) {
  return `Uncaught ${attempt(() => String(error), 'exception')}`;
}

// Returns whether a listener has dealt with it. A worker leaves the rest to its parent.
function fireError(error, filename, lineno, colno, message = messageFor(error)) {
  const fields = { message, filename, lineno, colno };
  const isLeft = fire(host.global, 'error', 'ErrorEvent', { ...fields, error, cancelable: true });
  if (isLeft && host.threadId) {
    require('browser/workers/scope').passErrorOn(fields);
  }
  return !isLeft || host.threadId > 0;
}

function fireFor(promise, type) {
  const reason = host.promiseState(promise).value;
  return fire(host.global, type, 'PromiseRejectionEvent', { promise, reason, cancelable: true });
}

// One task reports on all the promises of a checkpoint that are still unhandled when it runs.
function queueUnhandled(promises) {
  postEventTask(host.global, 'unhandledrejection', () => {
    for (const promise of promises) {
      host.reportRejection(promise, () => fireFor(promise, 'unhandledrejection'));
    }
  });
}

function queueHandled(promises) {
  for (const promise of promises) {
    postEventTask(host.global, 'rejectionhandled', () => fireFor(promise, 'rejectionhandled'));
  }
}

// What a module throws after a top-level await is an error, and no unhandled rejection.
function watchModule(evaluation) {
  host.react(evaluation, () => {}, host.reportError);
}

module.exports = { fireError, watchModule, queueUnhandled, queueHandled };
