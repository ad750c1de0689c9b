// scheduler.postTask and scheduler.yield, with TaskController; and what an idle callback is given.

const { completeGlobals, instanceOf } = require('common/names');
const { defineMember } = require('common/members');
const { fire } = require('common/event-target');
const { AbortController, AbortSignal, whenAborted } = require('common/abort');

// In the order of enum priority.
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];
const states = new WeakMap();

function requirePriority(priority) {
  if (!PRIORITIES.includes(priority)) {
    throw new TypeError(`The provided value '${priority}' is not a valid TaskPriority.`);
  }
  return priority;
}

class TaskSignal extends AbortSignal {
  constructor(priority) {
    super();
    states.set(this, { priority: requirePriority(priority), tasks: [] });
  }

  get priority() {
    return states.get(this).priority;
  }
}

class TaskController extends AbortController {
  constructor({ priority = 'user-visible' } = {}) {
    super();
    this.signal = new TaskSignal(priority);
  }

  setPriority(priority) {
    const state = states.get(this.signal);
    const previousPriority = state.priority;
    if (state.changing) {
      const { DOMException } = require('common/dom-exception');
      throw new DOMException('A change of priority is in progress.', 'NotAllowedError');
    }
    if (requirePriority(priority) !== previousPriority) {
      state.changing = true;
      state.priority = priority;
      state.tasks.forEach((id) => host.setPriority(id, PRIORITIES.indexOf(priority)));
      fire(this.signal, 'prioritychange', 'TaskPriorityChangeEvent', { previousPriority });
      state.changing = false;
    }
  }
}

// `options` go to host.post. The task goes by its signal's priority if it `follows` that.
function post(label, action, { priority, signal, follows, ...options }, reject) {
  signal?.throwIfAborted();
  const id = host.post(label, () => {
    // A yield inherits this, in the task and in whatever it awaits.
    host.setContext({ priority, signal, follows });
    action();
  }, { ...options, priority: PRIORITIES.indexOf(priority) });
  if (follows) {
    states.get(signal)?.tasks.push(id);
  }
  if (signal) {
    whenAborted(signal, () => {
      host.cancel(id);
      reject(signal.reason);
    });
  }
}

function postTask(callback, { priority, signal, delay } = {}) {
  return new Promise((resolve, reject) => {
    if (typeof callback !== 'function') {
      require('common/errors').rejectCallback(callback);
    }
    function runTask() {
      try {
        resolve(callback());
      } catch (error) {
        reject(error);
      }
    }
    const chosen = requirePriority(priority ?? signal?.priority ?? 'user-visible');
    const label = host.label('task', 'postTask', callback);
    const follows = priority === undefined;
    post(label, runTask, { priority: chosen, delay, timer: true, signal, follows }, reject);
  });
}

function yieldToLoop() {
  return new Promise((resolve, reject) => {
    const { signal, follows, priority: inherited = 'user-visible' } = host.context() ?? {};
    const priority = (follows && signal?.priority) || inherited;
    const options = { priority, resumes: true, signal, follows };
    post(host.label('task', 'yield', ''), () => resolve(), options, reject);
  });
}

// Gives the callback's argument. A yield in it comes back at the lowest priority.
function enterIdleCallback(end, didTimeout) {
  host.setContext({ priority: 'background' });
  const deadline = instanceOf('IdleDeadline', { didTimeout });
  return defineMember(deadline, 'timeRemaining', () => Math.max(0, end - host.readClock()), false);
}

module.exports = completeGlobals({
  scheduler: { postTask, yield: yieldToLoop },
  TaskController,
  TaskSignal,
  enterIdleCallback,
});
