// EventTarget: listeners, on-handlers, and dispatch with capture and bubbling.

const { completeGlobals } = require('common/names');
const { Event, STATE } = require('common/event');

// A target may have these methods.
const PARENT = Symbol('parent'); // (event, its target): the next target up, or null
const SEEN_FROM = Symbol('seen from'); // (other): what stands for it there, if it is hidden
const CLICK_TARGET = Symbol('click target'); // (): the text by which a user's click can find it
const LISTENERS_CHANGED = Symbol('listeners changed'); // (type)
const ACTIVATE = Symbol('activate'); // (event): before a dispatch; may return what to do after it

const CLICK_TYPES = [
  'pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'change', 'input',
];
const TYPING_TYPES = ['keydown', 'keypress', 'keyup', 'beforeinput', 'input', 'change', 'submit'];
const tables = new WeakMap();
const waiting = new Set(); // the listeners that wait for the user
const everListenedFor = new Set();
// Each is told of every new listener: (target, type).
const listenWatchers = [];
let beingHandled;
let heard = 0; // calls of listeners so far

function tableOf(target) {
  if (!tables.has(target)) {
    tables.set(target, { listeners: new Map(), handlers: new Map() });
  }
  return tables.get(target);
}

// The listeners for one type: `all` in order, and those of each phase by their callback.
function groupOf(target, type) {
  return tables.get(target)?.listeners.get(type);
}

// A copy, so a dispatch in progress keeps the list that it began with.
function listOf(target, type) {
  return [...groupOf(target, type)?.all ?? []];
}

const countListeners = (target, type) => groupOf(target, type)?.all.size ?? 0;
const phaseOf = (capture) => (capture ? 'capturing' : 'bubbling');

// A wrapper names, in `shownAs`, the user's function that it stands for.
function functionOf(callback) {
  if (typeof callback === 'function') {
    return callback.shownAs ?? callback;
  }
  // A getter of the program's must run only when the event comes.
  const owner = require('common/inspect/identity').ownerOf(callback, 'handleEvent');
  return (owner && Object.getOwnPropertyDescriptor(owner, 'handleEvent').value) ?? 'handleEvent';
}

function listenersOf(target, type) {
  return listOf(target, type).map((listener) => functionOf(listener.callback));
}

function typesHeard(target) {
  return [...tableOf(target).listeners.keys()].filter((type) => countListeners(target, type) > 0);
}

// What the user can do to a part of the page to have its listener called, if anything.
function workOf(target, type) {
  if (TYPING_TYPES.includes(type) && require('browser/dom/controls').hearsTyping(target, type)) {
    return 'typing';
  }
  return CLICK_TYPES.includes(type) ? 'input' : 'event';
}

function show(target, type, listener) {
  const element = target[CLICK_TARGET]?.();
  const work = element ? workOf(target, type) : 'event';
  listener.label = host.label(work, type, functionOf(listener.callback), element);
  if (listener.entry) {
    host.hideListener(listener.entry);
  }
  listener.entry = host.showListener(listener.label);
  listener.work = work;
  waiting[work === 'event' ? 'delete' : 'add'](listener);
}

// How the run ends, if nothing more is due.
function ruleAtRest() {
  if ([...waiting].some((listener) => listener.work === 'input')) {
    return 'awaits-input';
  }
  return waiting.size > 0 ? 'awaits-typing' : 'page-done';
}

function remove(target, type, listener) {
  if (!listener || listener.removed) {
    return;
  }
  listener.removed = true;
  waiting.delete(listener);
  host.hideListener(listener.entry);
  const group = groupOf(target, type);
  group.all.delete(listener);
  group[phaseOf(listener.capture)].delete(listener.callback);
  target[LISTENERS_CHANGED]?.(type);
}

function removeAll(target, types = typesHeard(target)) {
  for (const type of types) {
    listOf(target, type).forEach((listener) => remove(target, type, listener));
  }
}

function find(target, type, callback, options) {
  const capture = Boolean(Object(options) === options ? options.capture : options);
  return [groupOf(target, type)?.[phaseOf(capture)].get(callback), capture];
}

// Feature tests count on the options being read, even when there is no listener to add.
function readOptions(options) {
  const { once, passive, signal } = Object(options) === options ? options : {};
  if (signal !== undefined) {
    require('common/errors').requireSignal(signal);
  }
  return { once, passive, signal };
}

function add(target, type, callback, options) {
  const [existing, capture] = find(target, type, callback, options);
  const { once, passive, signal } = readOptions(options);
  if (callback == null || existing || signal?.aborted) {
    return undefined;
  }
  if (Object(callback) !== callback) {
    throw new TypeError(
      "Failed to execute 'addEventListener': parameter 2 is not of type 'Object'.",
    );
  }
  listenWatchers.forEach((watcher) => watcher(target, type));
  everListenedFor.add(type);
  const listener = { callback, capture, once, passive };
  const group = groupOf(target, type)
    ?? { all: new Set(), capturing: new Map(), bubbling: new Map() };
  tableOf(target).listeners.set(type, group);
  group.all.add(listener);
  group[phaseOf(capture)].set(callback, listener);
  show(target, type, listener);
  if (signal) {
    require('common/abort').whenAborted(signal, () => remove(target, type, listener));
  }
  target[LISTENERS_CHANGED]?.(type);
  return listener;
}

// In a browser, a listener called from an empty stack is a callback of its own, with a checkpoint
// after it. In Node, an error in a listener is thrown again from a tick.
function invoke(label, call) {
  if (host.profile.inBrowser) {
    host.invoke(label, call);
    return;
  }
  try {
    call();
  } catch (error) {
    host.nextTick(function rethrow() {
      throw error;
    });
  }
}

function seenFrom(target, other) {
  return target[SEEN_FROM]?.(other) ?? target;
}

// The other node of a move of the focus or the mouse may be hidden in a shadow tree too.
function showRelated(event, viewer) {
  const { related } = event[STATE];
  if (related) {
    event.relatedTarget = seenFrom(related, viewer);
  }
}

// From outside a shadow tree, a move within it is no move at all.
function isHiddenMove(event, target, viewer) {
  const { related } = event[STATE];
  return related && related !== target && seenFrom(related, viewer) === seenFrom(target, viewer);
}

function visit(target, event, capturing) {
  const state = event[STATE];
  if (state.stopped) {
    return;
  }
  state.target = seenFrom(state.path[0], target);
  showRelated(event, target);
  const passing = capturing ? Event.CAPTURING_PHASE : Event.BUBBLING_PHASE;
  state.eventPhase = target === state.target ? Event.AT_TARGET : passing;
  state.currentTarget = target;
  const { type, olderType } = state;
  // Those who listen under an event's older name hear it, unless the target has the newer too.
  if (olderType && countListeners(target, type) === 0) {
    state.type = olderType;
  }
  for (const listener of listOf(target, state.type)) {
    if (listener.removed || listener.capture !== capturing || state.stoppedAtOnce) {
      continue;
    }
    if (listener.once) {
      remove(target, state.type, listener);
    }
    const { callback } = listener;
    const outer = beingHandled;
    heard++;
    beingHandled = event;
    state.inPassiveListener = listener.passive;
    invoke(listener.label, () =>
      typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent(event),
    );
    state.inPassiveListener = false;
    beingHandled = outer;
  }
  state.type = type;
}

function pathFrom(target, event) {
  const path = [];
  for (let step = target; step; step = step[PARENT]?.(event, target)) {
    if (step !== target && isHiddenMove(event, target, step)) {
      break;
    }
    path.push(step);
  }
  return path;
}

// Whether anything listens for it on its way to the target.
function isHeard(target, type) {
  return pathFrom(target, new Event(type)).some((step) => countListeners(step, type) > 0);
}

// Returns false when a listener prevented the default action.
function dispatch(target, event, isTrusted = true) {
  const state = event[STATE];
  if (state.path.length > 0 || state.isBlank) {
    const { DOMException } = require('common/dom-exception');
    const message = state.isBlank
      ? "Failed to execute 'dispatchEvent' on 'EventTarget': The event provided is uninitialized."
      : 'The event is already being dispatched.';
    throw new DOMException(message, 'InvalidStateError');
  }
  const related = Object.getOwnPropertyDescriptor(event, 'relatedTarget')?.value;
  state.related = related?.[SEEN_FROM] && related;
  const path = pathFrom(target, event);
  Object.assign(state, { target, isTrusted, path });
  const reached = state.bubbles ? path : path.filter((step) => seenFrom(target, step) === step);
  const afterwards = reached.find((step) => step[ACTIVATE])?.[ACTIVATE](event);
  if (everListenedFor.has(state.type) || state.olderType) {
    path.toReversed().forEach((step) => visit(step, event, true));
    reached.forEach((step) => visit(step, event, false));
  }
  Object.assign(state, { eventPhase: Event.NONE, currentTarget: null, path: [] });
  Object.assign(state, { stopped: false, stoppedAtOnce: false });
  state.target = seenFrom(target, path.at(-1));
  afterwards?.();
  return !state.defaultPrevented;
}

// The same, for an event of the browser's that does nothing by default. Most are never listened
// for, and need not be made.
function fire(target, type, className = 'Event', init = undefined) {
  if (!everListenedFor.has(type)) {
    return true;
  }
  const Class = className === 'Event' ? Event : require('browser/events').classNamed(className);
  return dispatch(target, new Class(type, init));
}

// The methods also serve as the window's, which scripts call with no `this`.
class EventTarget {
  addEventListener(type, callback, options) {
    if (arguments.length < 2) {
      const message = 'The "type" and "listener" arguments must be specified';
      throw host.profile.inBrowser
        ? new TypeError(`2 arguments required, but only ${arguments.length} present.`)
        : require('common/errors').coded(TypeError, 'ERR_MISSING_ARGS', message);
    }
    add(this ?? host.global, String(type), callback, options);
  }

  removeEventListener(type, callback, options) {
    const target = this ?? host.global;
    remove(target, String(type), find(target, String(type), callback, options)[0]);
  }

  dispatchEvent(event) {
    if (!event?.[STATE]) {
      throw new TypeError(
        "Failed to execute 'dispatchEvent': parameter 1 is not of type 'Event'.",
      );
    }
    const heardBefore = heard;
    const allowed = dispatch(this ?? host.global, event, false);
    if (heard === heardBefore) {
      host.unheard(event[STATE].type);
    }
    return allowed;
  }
}

// window.onerror takes the parts of the event, and prevents the default by returning true.
function callHandler(handler, target, event) {
  const inParts = target === host.global && event.type === 'error' && 'lineno' in event;
  const { message, filename, lineno, colno, error } = event;
  const args = inParts ? [message, filename, lineno, colno, error] : [event];
  const result = handler.apply(target, args);
  if (result === inParts) {
    event.preventDefault();
  }
}

// A handler keeps its place among the listeners until it is set to null.
function setHandler(target, type, handler) {
  const { handlers } = tableOf(target);
  const listener = handlers.get(type);
  if (typeof handler !== 'function') {
    handlers.delete(type);
    remove(target, type, listener);
  } else if (listener) {
    listener.callback.shownAs = handler;
    show(target, type, listener);
  } else {
    const callback = (event) => callHandler(callback.shownAs, target, event);
    callback.shownAs = handler;
    handlers.set(type, add(target, type, callback));
  }
}

// The member `onclick`, or another such. common/names gives each target those that it has.
function handlerFor(type) {
  return {
    configurable: true,
    get() {
      return tables.get(this)?.handlers.get(type)?.callback.shownAs ?? null;
    },
    set(handler) {
      setHandler(this, type, handler);
    },
  };
}

module.exports = completeGlobals({
  EventTarget,
  PARENT,
  SEEN_FROM,
  CLICK_TARGET,
  LISTENERS_CHANGED,
  ACTIVATE,
  dispatch,
  fire,
  handlerFor,
  typesHeard,
  setHandler,
  listenersOf,
  countListeners,
  listenWatchers,
  removeAll,
  isHeard,
  isListenedFor: (type) => everListenedFor.has(type),
  currentEvent: () => beingHandled,
  ruleAtRest,
});
