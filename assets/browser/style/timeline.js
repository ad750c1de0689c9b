// The clock of transitions and animations. Each frame moves it on, and queues their events.

const { STATE } = require('common/event');
const { isHeard } = require('common/event-target');
const { precedes } = require('browser/dom/tree');
const { makeEvent } = require('browser/events');
const { steps, queueFrameEvent, wantFrame } = require('browser/rendering');
const { listOf } = require('browser/style/syntax');
const { timeOfChange } = require('browser/style/updates');
const { computedValue } = require('browser/style/values');

// Chromium counts from the display's last tick, which a page cannot know. So an effect may end
// this much sooner or later than its duration says.
const LEEWAY_MS = 18;
const KINDS = ['transition', 'animation', 'script'];

/** @type {Set<Effect>} */
const playing = new Set();

/** @param {string} word */
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** What a transition and an animation have in common. Times are in milliseconds. */
class Effect {
  /** @type {number | undefined} It waits for the frame that first shows it. */
  start = undefined;
  /** @type {'idle' | 'before' | 'active' | 'after'} */
  phase = 'idle';
  round = 0;
  /** @type {((what: 'start' | 'finish' | 'cancel') => void) | undefined} Tells its Animation. */
  onChange = undefined;

  /** @param {string} kind one of KINDS @param {PageNode} element @param {string} name
   * @param {{ delay: number, duration: number, rounds: number }} timing */
  constructor(kind, element, name, { delay, duration, rounds }) {
    this.kind = kind;
    this.element = element;
    this.name = name;
    this.delay = delay;
    this.duration = duration;
    this.length = duration * rounds || 0;
    this.askedAt = kind === 'script' ? host.now() : timeOfChange();
    playing.add(this);
    wantFrame('paint', true);
  }

  /** Since its delay ended, as of the latest frame. */
  get time() {
    return (this.start === undefined ? 0 : host.frameTime() - this.start) - this.delay;
  }

  /** @param {string} what @param {number} time @returns {boolean} whether anything listens */
  report(what, time) {
    if (this.kind === 'script') {
      return false;
    }
    const elapsedTime = Math.round(Math.max(0, Math.min(time, this.length))) / 1000;
    const names = { propertyName: this.name, animationName: this.name };
    const init = { ...names, elapsedTime, bubbles: true, cancelable: true };
    const event = makeEvent(this.kind + what, `${capitalized(this.kind)}Event`, init);
    if (what === 'end' || this.kind === 'animation') {
      event[STATE].olderType = `webkit${capitalized(this.kind)}${capitalized(what)}`;
    }
    queueFrameEvent(this.element, event);
    return this.isHeard(what);
  }

  /** @param {string} what */
  isHeard(what) {
    return isHeard(this.element, this.kind + what);
  }

  sample() {
    // A CSS animation, unlike a transition, is not told of until a frame has shown it.
    if (this.kind === 'animation' && this.start === undefined) {
      return;
    }
    const { time, phase: was, round } = this;
    this.phase = time < 0 ? 'before' : 'active';
    this.round = Math.floor(time / this.duration);
    if (time >= 0 && was !== 'active') {
      this.report('start', -this.delay);
    } else if (was === 'active' && time < this.length && this.round !== round) {
      this.report('iteration', this.round * this.duration);
    }
    if (this.endsNow()) {
      this.end();
    }
  }

  endsNow() {
    const isOver = this.time >= this.length;
    const rival = this.start === undefined ? undefined : host.rivalOfNextFrame();
    const isClose = rival && Math.abs(this.askedAt + this.delay + this.length - rival) < LEEWAY_MS;
    if (!isClose || this.phase !== 'active' || !(this.onChange || this.isHeard('end'))) {
      return isOver;
    }
    return isOver ? !host.race('late-end') : host.race('early-end');
  }

  end() {
    this.report('end', this.length);
    this.finish();
    this.onChange?.('finish');
  }

  finish() {
    this.phase = 'after';
    playing.delete(this);
  }

  cancel() {
    if (this.phase === 'before' || this.phase === 'active') {
      this.report('cancel', this.time);
    }
    if (this.phase !== 'after') {
      this.finish();
      this.onChange?.('cancel');
    }
  }

  /** One that never ends would otherwise keep every page with a spinner running for ever. */
  get needsFrames() {
    return this.length < Infinity || this.phase !== 'active' || this.isHeard('iteration');
  }
}

/** Transitions go first; then it is by place in the page, and by property.
 * @param {Effect} first @param {Effect} second */
function compare(first, second) {
  if (first.kind !== second.kind) {
    return KINDS.indexOf(first.kind) - KINDS.indexOf(second.kind);
  }
  if (first.element !== second.element && first.kind !== 'script') {
    return precedes(first.element, second.element) ? -1 : 1;
  }
  const byName = first.name < second.name ? -1 : 1;
  return first.kind === 'transition' ? byName : 0;
}

const allPlaying = () => [...playing].sort(compare);

/** The promises of animations settle before any of their events is fired. */
function beginFrame() {
  allPlaying().forEach((effect) => effect.sample());
  host.checkpoint();
}

function endFrame() {
  const now = host.frameTime();
  for (const effect of [...playing].filter(({ start }) => start === undefined)) {
    effect.start = Math.max(now - LEEWAY_MS, Math.min(effect.askedAt, now));
    effect.onChange?.('start');
  }
  host.checkpoint();
  if ([...playing].some((effect) => effect.needsFrames)) {
    wantFrame('animate', true);
  }
}

/** A list that is too short starts again.
 * @param {Style} style @param {string} name @param {number} index @returns {string} */
function itemOf(style, name, index) {
  const items = listOf(computedValue(style, name));
  return items[index % items.length] ?? '';
}

/** @param {string} text */
function milliseconds(text) {
  return Number.parseFloat(text) * (text.endsWith('ms') ? 1 : 1000) || 0;
}

/** @param {Style} style @param {string} kind @param {number} index */
function timingOf(style, kind, index) {
  const delay = milliseconds(itemOf(style, `${kind}-delay`, index));
  const duration = Math.max(0, milliseconds(itemOf(style, `${kind}-duration`, index)));
  return { delay, duration, rounds: 1 };
}

steps.animate.push(beginFrame);
steps.paint.push(endFrame);

module.exports = { Effect, allPlaying, itemOf, timingOf, milliseconds };
