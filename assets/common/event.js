// Event and its plainest subclasses. Dispatch keeps its own state under the symbol STATE.

const { addAccessor, defineMember } = require('common/members');
const { completeGlobals, kindOf } = require('common/names');

const STATE = Symbol('state');
// In place of a default, for a member that must be given.
const REQUIRED = Symbol('required');

class Event {
  constructor(type, init) {
    const { bubbles, cancelable, composed } = init ?? {};
    if (arguments.length === 0) {
      throw new TypeError("Failed to construct 'Event': 1 argument required, but only 0 present.");
    }
    const state = {
      type: String(type),
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
      composed: Boolean(composed),
      timeStamp: host.now() - (host.timeOrigin ?? 0),
      isTrusted: false,
      defaultPrevented: false,
      eventPhase: Event.NONE,
      target: null,
      currentTarget: null,
      path: [],
    };
    Object.defineProperty(this, STATE, { value: state });
  }

  preventDefault() {
    const state = this[STATE];
    if (state.endedAt && state.path.length === 0 && state.cancelable && !state.defaultPrevented) {
      host.finding('late-prevent-default', state.endedAt, state.type);
    }
    state.defaultPrevented ||= state.cancelable && !state.inPassiveListener;
  }

  stopPropagation() {
    this[STATE].stopped = true;
  }

  stopImmediatePropagation() {
    this[STATE].stopped = true;
    this[STATE].stoppedAtOnce = true;
  }

  // Older tutorials use these three.
  get srcElement() {
    return this.target;
  }

  get cancelBubble() {
    return Boolean(this[STATE].stopped);
  }

  set cancelBubble(stops) {
    this[STATE].stopped ||= Boolean(stops);
  }

  get returnValue() {
    return !this.defaultPrevented;
  }

  set returnValue(allows) {
    if (!allows) {
      this.preventDefault();
    }
  }

  composedPath() {
    return [...this[STATE].path];
  }
}

const READABLE = ['type', 'bubbles', 'cancelable', 'composed', 'timeStamp', 'isTrusted',
  'defaultPrevented', 'eventPhase', 'target', 'currentTarget'];
for (const name of READABLE) {
  addAccessor(Event.prototype, name, { get: (event) => event[STATE][name] });
}

// A subclass whose own members come from its second argument, or else from `defaults`. It may
// also be given any member that is on record with a usual value, which is then its default.
function eventClass(name, defaults = {}, Base = Event) {
  const isPlain = (key) => kindOf(`${name}.prototype`, key)?.usual !== undefined;
  const Subclass = class extends Base {
    constructor(...args) {
      super(...args);
      const given = Object.keys(args[1] ?? {}).filter((key) => args[1][key] !== undefined);
      for (const key of new Set([...Object.keys(defaults), ...given.filter(isPlain)])) {
        const { [key]: value = defaults[key] } = args[1] ?? {};
        if (value === REQUIRED) {
          throw new TypeError(`Failed to construct '${name}': it needs a ${key}.`);
        }
        defineMember(this, key, value);
      }
    }
  };
  return Object.defineProperty(Subclass, 'name', { value: name });
}

module.exports = completeGlobals({
  STATE,
  REQUIRED,
  Event,
  eventClass,
  CustomEvent: eventClass('CustomEvent', { detail: null }),
  MessageEvent: eventClass('MessageEvent', {
    data: null, origin: '', lastEventId: '', source: null, ports: [],
  }),
});
