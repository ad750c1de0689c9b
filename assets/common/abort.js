// AbortController and AbortSignal.

const { completeGlobals } = require('common/names');
const { Event } = require('common/event');
const { EventTarget, dispatch } = require('common/event-target');

const states = new WeakMap();

function domException(message, name) {
  return new (require('common/dom-exception').DOMException)(message, name);
}

function defaultReason() {
  const inBrowser = host.profile.inBrowser;
  const message = inBrowser ? 'signal is aborted without reason' : 'This operation was aborted';
  return domException(message, 'AbortError');
}

// Such actions run before the signal's listeners.
function whenAborted(signal, action) {
  states.get(signal).actions.push(action);
}

// Returns the signals that were not aborted before.
function markAborted(signal, reason) {
  const state = states.get(signal);
  if (state.aborted) {
    return [];
  }
  Object.assign(state, { aborted: true, reason });
  return [signal, ...state.dependents.splice(0).flatMap((each) => markAborted(each, reason))];
}

function abort(signal, reason = defaultReason()) {
  // All are marked before any listener hears of it.
  for (const each of markAborted(signal, reason)) {
    states.get(each).actions.splice(0).forEach((action) => action());
    dispatch(each, new Event('abort'));
  }
}

class AbortSignal extends EventTarget {
  constructor() {
    super();
    states.set(this, { aborted: false, reason: undefined, actions: [], dependents: [] });
  }

  get aborted() {
    return states.get(this).aborted;
  }

  get reason() {
    return states.get(this).reason;
  }

  throwIfAborted() {
    if (this.aborted) {
      throw this.reason;
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return `${this.constructor.name} { aborted: ${this.aborted} }`;
  }

  static abort(reason) {
    const signal = new AbortSignal();
    abort(signal, reason);
    return signal;
  }

  static timeout(delay) {
    const signal = new AbortSignal();
    if (host.profile.inBrowser) {
      const expire = () => abort(signal, domException('signal timed out', 'TimeoutError'));
      const label = host.label('timer', 'AbortSignal', 'timeout');
      host.post(label, expire, { delay, timer: true, carrier: true });
    } else {
      const message = 'The operation was aborted due to timeout';
      const abortSignal = () => abort(signal, domException(message, 'TimeoutError'));
      host.setTimeout(abortSignal, delay).unref();
    }
    return signal;
  }

  static any(sources) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) {
        abort(signal, source.reason);
      }
      states.get(source).dependents.push(signal);
    }
    return signal;
  }
}

class AbortController {
  signal = new AbortSignal();

  abort(reason) {
    abort(this.signal, reason);
  }
}

module.exports = completeGlobals({ AbortController, AbortSignal, whenAborted });
