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
// The key of the listener that `onclick`, or another such member, holds.
const HANDLER = Symbol('handler');
const tables = new WeakMap();
const waiting = new Set(); // the listeners that wait for the user
const sharedRows = new WeakMap(); // by target, and then by package
const everListenedFor = new Set();
// Each is told of every new listener: (target, type).
const listenWatchers = [];
let beingHandled;
let heard = 0; // calls of listeners so far

// The listeners for one type in each phase, by their callback.
const groupOf = (target, type) => tables.get(target)?.get(type);
let added = 0;
const phaseOf = (options) =>
  ((Object(options) === options ? options.capture : options) ? 'capturing' : 'bubbling');

function listOf(target, type) {
  const group = groupOf(target, type);
  const all = group ? [...group.capturing.values(), ...group.bubbling.values()] : [];
  return all.sort((a, b) => a.serial - b.serial);
}

function countListeners(target, type) {
  const group = groupOf(target, type);
  return group ? group.capturing.size + group.bubbling.size : 0;
}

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
  return [...tables.get(target)?.keys() ?? []].filter((type) => countListeners(target, type) > 0);
}

// What the user can do to a part of the page to have its listener called, if anything.
function workOf(target, type) {
  if (TYPING_TYPES.includes(type) && require('browser/dom/controls').hearsTyping(target, type)) {
    return 'typing';
  }
  return CLICK_TYPES.includes(type) ? 'input' : 'event';
}

// Of the Waiting pane. A package's listeners on one element share one: React has over a hundred.
function rowFor({ target, label }) {
  const owner = target[CLICK_TARGET] && host.packageOf(label);
  const row = sharedRows.get(target)?.get(owner) ?? { listeners: new Set() };
  if (owner) {
    sharedRows.set(target, (sharedRows.get(target) ?? new Map()).set(owner, row));
  }
  return row;
}

function draw(row, listener) {
  if (row.shown) {
    host.hideListener(row.entry);
  }
  Object.assign(row, { shown: listener, entry: listener && host.showListener(listener.label) });
}

// A row prefers such a one, since the user can choose to click only on what shows one.
const awaitsClick = (listener) => listener.work === 'input';

function hide(listener) {
  const { row } = listener;
  waiting.delete(listener);
  row.listeners.delete(listener);
  if (row.shown === listener) {
    const others = [...row.listeners];
    draw(row, others.find(awaitsClick) ?? others[0]);
  }
}

function show(listener) {
  const { target, type, callback } = listener;
  const element = target[CLICK_TARGET]?.();
  listener.work = element ? workOf(target, type) : 'event';
  listener.label = host.label(listener.work, type, functionOf(callback), element);
  const row = (listener.row = rowFor(listener));
  row.listeners.add(listener);
  if (!row.shown || (awaitsClick(listener) && !awaitsClick(row.shown))) {
    draw(row, listener);
  }
  if (listener.work !== 'event') {
    waiting.add(listener);
  }
}

// How the run ends, if nothing more is due.
function ruleAtRest() {
  if ([...waiting].some(awaitsClick)) {
    return 'awaits-input';
  }
  return waiting.size > 0 ? 'awaits-typing' : 'page-done';
}

function remove(listener) {
  if (!listener || listener.removed) {
    return;
  }
  const { target, type, phase, key } = listener;
  listener.removed = true;
  host.dismiss(target, type);
  hide(listener);
  groupOf(target, type)[phase].delete(key);
  target[LISTENERS_CHANGED]?.(type);
}

function removeAll(target, types = typesHeard(target)) {
  types.flatMap((type) => listOf(target, type)).forEach(remove);
}

function add(target, type, callback, options, key = callback) {
  // Feature tests count on the options being read, even when there is no listener to add.
  const phase = phaseOf(options);
  const { once, passive, signal } = Object(options) === options ? options : {};
  if (signal !== undefined) {
    require('common/errors').requireSignal(signal);
  }
  if (callback == null || groupOf(target, type)?.[phase].has(key) || signal?.aborted) {
    return;
  }
  if (Object(callback) !== callback) {
    throw new TypeError(
      "Failed to execute 'addEventListener': parameter 2 is not of type 'Object'.",
    );
  }
  listenWatchers.forEach((watcher) => watcher(target, type));
  host.listens(target, type, callback);
  everListenedFor.add(type);
  const listener = { target, type, serial: added++, phase, key, callback, once, passive };
  const group = groupOf(target, type) ?? { capturing: new Map(), bubbling: new Map() };
  tables.set(target, (tables.get(target) ?? new Map()).set(type, group));
  group[phase].set(key, listener);
  show(listener);
  if (signal) {
    require('common/abort').whenAborted(signal, () => remove(listener));
  }
  target[LISTENERS_CHANGED]?.(type);
}

// In a browser, a listener called from an empty stack is a callback of its own, with a checkpoint
// after it. In Node, an error in a listener is thrown again from a tick.
function invoke(label, action, rule) {
  if (host.profile.inBrowser) {
    host.invoke(label, action, rule);
    return;
  }
  try {
    action();
  } catch (error) {
    host.nextTick(function rethrow() {
      throw error;
    });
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

function call({ target, key, callback }, event) {
  if (typeof callback !== 'function') {
    return callback.handleEvent(event);
  }
  return key === HANDLER ? callHandler(callback, target, event) : callback.call(target, event);
}

function seenFrom(target, other) {
  return target[SEEN_FROM]?.(other) ?? target;
}

// From outside a shadow tree, a move within it is no move at all.
function isHiddenMove(event, target, viewer) {
  const { related } = event[STATE];
  return related && related !== target && seenFrom(related, viewer) === seenFrom(target, viewer);
}

// Node has no capturing phase: its listeners run in the order in which they were added.
function listenersIn(phase, target, type) {
  if (host.profile.inBrowser) {
    return [...groupOf(target, type)?.[phase].values() ?? []];
  }
  return phase === 'bubbling' ? listOf(target, type) : [];
}

function visit(target, event, phase) {
  const state = event[STATE];
  if (state.stopped) {
    return;
  }
  state.target = seenFrom(state.path[0], target);
  // The other node of a move of the focus or the mouse may be hidden in a shadow tree too.
  if (state.related) {
    event.relatedTarget = seenFrom(state.related, target);
  }
  const passing = phase === 'capturing' ? Event.CAPTURING_PHASE : Event.BUBBLING_PHASE;
  state.eventPhase = target === state.target ? Event.AT_TARGET : passing;
  state.currentTarget = target;
  const { type, olderType } = state;
  // Those who listen under an event's older name hear it, unless the target has the newer too.
  if (olderType && countListeners(target, type) === 0) {
    state.type = olderType;
  }
  // A copy, so a dispatch in progress keeps the list that it began with.
  for (const listener of listenersIn(phase, target, state.type)) {
    if (listener.removed || state.stoppedAtOnce) {
      continue;
    }
    if (listener.once) {
      remove(listener);
    }
    const outer = beingHandled;
    const rule = state.isHeard ? undefined : 'next-event';
    state.isHeard = true;
    heard++;
    beingHandled = event;
    state.inPassiveListener = listener.passive;
    invoke(listener.label, () => call(listener, event), rule);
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
  Object.assign(state, { target, isTrusted, path, isHeard: false });
  const reached = state.bubbles ? path : path.filter((step) => seenFrom(target, step) === step);
  const afterwards = reached.find((step) => step[ACTIVATE])?.[ACTIVATE](event);
  if (everListenedFor.has(state.type) || state.olderType) {
    path.toReversed().forEach((step) => visit(step, event, 'capturing'));
    reached.forEach((step) => visit(step, event, 'bubbling'));
  }
  Object.assign(state, { eventPhase: Event.NONE, currentTarget: null, path: [] });
  Object.assign(state, { stopped: false, stoppedAtOnce: false, endedAt: host.step() });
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
    const phase = phaseOf(options);
    remove(groupOf(this ?? host.global, String(type))?.[phase].get(callback));
  }

  dispatchEvent(event) {
    if (!event?.[STATE]) {
      throw new TypeError(
        "Failed to execute 'dispatchEvent': parameter 1 is not of type 'Event'.",
      );
    }
    const heardBefore = heard;
    const allowed = dispatch(this ?? host.global, event, false);
    host.emitted(this ?? host.global, event[STATE].type, heard > heardBefore);
    return allowed;
  }
}

// A handler keeps its place among the listeners until it is set to null.
function setHandler(target, type, handler) {
  const listener = groupOf(target, type)?.bubbling.get(HANDLER);
  if (typeof handler !== 'function') {
    remove(listener);
  } else if (listener) {
    hide(listener);
    listener.callback = handler;
    show(listener);
    target[LISTENERS_CHANGED]?.(type);
  } else {
    add(target, type, handler, false, HANDLER);
  }
}

// The member `onclick`, or another such. common/names gives each target those that it has.
function handlerFor(type) {
  return {
    configurable: true,
    get() {
      return groupOf(this, type)?.bubbling.get(HANDLER)?.callback ?? null;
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
  invoke,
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
