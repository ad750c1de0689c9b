// CSS transitions. One starts when an update of style finds a value that differs from the update
// before. Values that came and went between two updates are never seen.

const { NODE, nameOf } = require('browser/dom/tree');
const { invalidate } = require('browser/rendering');
const { blendOf } = require('browser/style/blending');
const { longhandsOf } = require('browser/style/declarations');
const { ease } = require('browser/style/easing');
const { INHERITED, affectsLayout } = require('browser/style/properties');
const { listOf } = require('browser/style/syntax');
const { Effect, itemOf, timingOf } = require('browser/style/timeline');
const { noteUnknown } = require('browser/style/unknown');
const { layout } = require('browser/style/updates');
const { computedValue } = require('browser/style/values');

/** @typedef {{ delay: number, duration: number, rounds: number, easing: string }} Timing */

// What the picture of the page shows.
const DRAWN = /^(width|left|margin-left|transform)$/;

/** @type {number | undefined} The frame after which a start was last heard. */
let lastHeard;

class Transition extends Effect {
  /** @param {PageNode} element @param {string} name @param {Timing} timing
   * @param {{ from: string, to: string, blend: (progress: number) => string,
   *   origin: string, share: number }} course
   * To go back to `origin` reverses it. `share` is how much of the full way it has to go. */
  constructor(element, name, timing, course) {
    super('transition', element, name, timing);
    this.easing = timing.easing;
    this.course = course;
    (element[NODE].transitions ??= new Map()).set(name, this);
    host.note('transition', `${nameOf(element)} { ${name}: ${course.from} }`);
    if (this.report('run', -timing.delay) || this.isHeard('start')) {
      // Chromium starts the transitions of one update in the order of a hash table.
      if (lastHeard === host.frameTime()) {
        host.note('transition-order');
      }
      lastHeard = host.frameTime();
    }
    this.sample();
  }

  get progress() {
    return this.time < 0 ? 0 : ease(this.easing, Math.min(this.time / this.duration || 0, 1));
  }

  value() {
    const { progress, course } = this;
    return progress === 0 ? course.from : course.blend(progress);
  }

  sample() {
    super.sample();
    if (this.start !== undefined && this.time >= 0) {
      layout.version += Number(affectsLayout(this.name));
      if (DRAWN.test(this.name)) {
        invalidate();
      }
    }
  }

  finish() {
    super.finish();
    layout.version += Number(affectsLayout(this.name));
    this.element[NODE].transitions.delete(this.name);
  }
}

/** Gives the timing of a property, if the style names it. The last mention counts.
 * @param {Style} style @returns {(name: string) => Timing | undefined} */
function timingsIn(style) {
  /** @type {string[][]} */
  const named = listOf(computedValue(style, 'transition-property')).map(longhandsOf);
  return (name) => {
    const index = named.findLastIndex((names) => names.includes(name) || names[0] === 'all');
    if (index < 0) {
      return undefined;
    }
    if (itemOf(style, 'transition-behavior', index) === 'allow-discrete') {
      noteUnknown('allow-discrete');
    }
    const easing = itemOf(style, 'transition-timing-function', index);
    return { ...timingOf(style, 'transition', index), easing };
  };
}

/** @param {Timing | undefined} timing @returns {timing is Timing} */
const takesTime = (timing) => timing !== undefined && timing.duration + timing.delay > 0;

/** One spelling of a value: `translate(0px, 1px)` is `translate(0,1px)`. @param {string} value */
function plainly(value) {
  return value.replace(/\s*([(),])\s*/g, '$1').replace(/(?<![\d.])0(px|deg)\b/g, '0');
}

/** The way back is as much shorter as the way there was unfinished.
 * @param {Transition} old @param {Timing} timing */
function reversal(old, timing) {
  const share = Math.min(Math.abs(old.progress * old.course.share + 1 - old.course.share), 1);
  const delay = timing.delay < 0 ? timing.delay * share : timing.delay;
  const shorter = { ...timing, delay, duration: timing.duration * share };
  return { timing: shorter, origin: old.course.to, share };
}

/** @param {Style} before @param {Style} after @param {string} name
 * @param {Timing | undefined} timing */
function updateProperty(before, after, name, timing) {
  /** @type {Transition | undefined} */
  const old = after.element[NODE].transitions?.get(name);
  const to = computedValue(after, name);
  if (old?.course.to === to && timing) {
    return;
  }
  const from = old?.value() ?? computedValue(before, name);
  const reversed = timing && old && old.course.origin === to ? reversal(old, timing) : undefined;
  old?.cancel();
  if (plainly(from) === plainly(to) || !takesTime(timing)) {
    return;
  }
  const blend = blendOf(name, from, to);
  if (blend) {
    const course = { from, to, blend, origin: from, share: 1, ...reversed };
    new Transition(after.element, name, reversed?.timing ?? timing, course);
  } else if (!(from && to) && /\d/.test(from + to) && !/^(--|transition|animation)/.test(name)) {
    noteUnknown(`transition: ${name}`, ['motion']);
  }
}

/** @param {Style | undefined} before undefined if it was not rendered @param {Style} after */
function updateTransitions(before, after) {
  const { element, declared, isRendered } = after;
  const running = element[NODE].transitions ?? new Map();
  if (!before || !isRendered) {
    [...running.values()].forEach((transition) => transition.cancel());
    if (isRendered && element[NODE].hasChanged && takesTime(timingOf(after, 'transition', 0))) {
      host.note('first-style', nameOf(element));
    }
    return;
  }
  const timingFor = timingsIn(after);
  const names = [...running.keys(), ...before.declared.keys(), ...declared.keys(), ...INHERITED];
  for (const name of [...new Set(names)].sort()) {
    if (running.has(name) || computedValue(before, name) !== computedValue(after, name)) {
      updateProperty(before, after, name, timingFor(name));
    }
  }
}

module.exports = { updateTransitions };
