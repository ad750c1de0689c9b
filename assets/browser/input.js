// What the user does to the page, and when.
//
// A click is two tasks: the button goes down, and a moment later it comes up. Until the page
// listens for something that going down fires, there is no first task. The element that is pressed
// is then only noted, before whichever task comes next, and the second task does the rest.

const { listenWatchers, fire } = require('common/event-target');
const { document, status } = require('browser/dom/document');
const { clickable } = require('browser/dom/element');
const mouse = require('browser/mouse');
const { resizeWindow } = require('browser/rendering');

const FIRED_BY_PRESS = /^((pointer|mouse)(down|over|out|enter|leave)|focus(in|out)?|blur)$/;
// By then a page that does not block has run its scripts, and added its listeners.
const START_MS = 0.4;
const liveClicks = [];
let presses = []; // that are to come, and have no task
let heldFor; // from a press to its click
let heardPress = false;
// The element that the button went down on while nothing listened for that, and those round it.
let unheard = [];

const nameIn = (selector) => selector.replace(/^\d+ /, '');
const labelFor = (name, selector) => host.label('input', name, nameIn(selector));
const post = (label, action, when) => host.post(label, action, { carrier: true, input: when });

// A click made on screen starts with its element's number, which is 0 for the page as a whole.
function targetOf(selector) {
  const number = parseInt(selector, 10);
  if (Number.isNaN(number)) {
    return document.querySelector(selector);
  }
  return number ? clickable[number - 1] : document.body;
}

// The button goes down. If its element cannot be pressed yet, that is left to the click.
function press(selector) {
  const target = targetOf(selector);
  if (target && mouse.canBeHit(target) && !mouse.isDown()) {
    mouse.goDown(target);
  }
}

// Before each task, for as long as it returns true. A press that the start has put off waits for
// listeners, however late they come.
function notePresses() {
  const isDue = ({ at }) => at > START_MS && at <= host.now();
  const held = presses.find((each) => isDue(each) && each.releasedAt > host.now());
  presses = presses.filter((each) => !isDue(each));
  if (held) {
    unheard = mouse.elementsFrom(targetOf(held.selector));
  }
  return presses.some(({ at }) => at > START_MS);
}

// The button comes up, having gone down first if need be.
function click(selector) {
  if (unheard[0]?.isConnected === false && !host.race('instant-press')) {
    mouse.resumePress(unheard);
  }
  unheard = [];
  press(selector);
  if (!mouse.isDown() && !targetOf(selector)) {
    host.note('no-such-element', nameIn(selector));
  } else if (!mouse.isDown()) {
    host.finding('hidden-element', 0, nameIn(selector));
  } else if (!mouse.comeUp(targetOf(selector))) {
    host.finding('element-went-away', 0, nameIn(selector));
  }
}

// One that is made on screen begins with the press, and posts its own release.
function liveClick(selector) {
  if (heardPress && !host.race('instant-press')) {
    press(selector);
    post(labelFor('click', selector), () => click(selector), { at: host.now() + heldFor });
  } else {
    click(selector);
  }
}

// This runs before the listener is added, so it does not hear a press that has been and gone.
listenWatchers.push((target, type) => {
  if (!heardPress && FIRED_BY_PRESS.test(type)) {
    heardPress = true;
    liveClicks.forEach(({ id, label }) => host.setLabel(id, label));
    for (const each of presses.splice(0).filter(({ releasedAt }) => releasedAt > host.now())) {
      post(each.label, () => press(each.selector), each);
    }
    if (unheard[0]?.isConnected) {
      mouse.goDown(unheard[0]);
      unheard = [];
    }
  }
});

function setHidden(hidden) {
  if (status.hidden !== hidden) {
    status.hidden = hidden;
    host.setHidden(hidden);
    fire(document, 'visibilitychange', 'Event', { bubbles: true });
  }
}

const ACTIONS = {
  click: ({ selector, step }) => (step ? liveClick : click)(selector),
  scroll: ({ y }) => (document.documentElement.scrollTop = y),
  resize: ({ x, y }) => resizeWindow(x, y),
  hide: () => setHidden(true),
  show: () => setHidden(false),
};

// Each input has its time, `at`; or, if it was made on screen, the `step` that it comes after.
function schedule(inputs, pressTime) {
  heldFor = pressTime;
  for (const input of inputs) {
    const { kind, selector } = input;
    if (kind === 'type') {
      require('browser/keyboard').scheduleTyping(input);
      continue;
    }
    const id = post(labelFor(kind, selector), () => ACTIONS[kind](input), input);
    if (input.step) {
      liveClicks.push({ id, label: labelFor('mousedown', selector) });
    }
  }
  // The button cannot go down before the page has started, or before it has come up.
  const clicks = inputs.filter(({ kind, step }) => kind === 'click' && !step);
  presses = clicks.sort((a, b) => a.at - b.at).map(({ selector, at: releasedAt }, index) => {
    const at = Math.max(releasedAt - heldFor, clicks[index - 1]?.at ?? 0, START_MS);
    return { selector, at, releasedAt, label: labelFor('mousedown', selector) };
  }).filter(({ at, releasedAt }) => at < releasedAt);
}

module.exports = { schedule, notePresses, targetOf, nameIn, labelFor, post };
