// CSS animations, as far as their events. The values that they give are not worked out.

const { NODE } = require('browser/dom/tree');
const { listOf } = require('browser/style/syntax');
const { Effect, itemOf, timingOf } = require('browser/style/timeline');
const { noteUnknown } = require('browser/style/unknown');
const { computedValue } = require('browser/style/values');

/** @param {Style} style @param {string} name @param {number} index @param {string[]} properties */
function start(style, name, index, properties) {
  const count = itemOf(style, 'animation-iteration-count', index);
  const rounds = count === 'infinite' ? Infinity : Number(count);
  const timing = { ...timingOf(style, 'animation', index), rounds };
  const staysOn = /forwards|both/.test(itemOf(style, 'animation-fill-mode', index));
  const animation = new Effect('animation', style.element, name, timing);
  (style.element[NODE].effects ??= new Set()).add(animation);
  return Object.assign(animation, { properties, staysOn });
}

/** @param {any} animation @param {Style} style @param {number} index */
function refuseChanges(animation, style, index) {
  const { delay, duration } = timingOf(style, 'animation', index);
  if (itemOf(style, 'animation-play-state', index) === 'paused') {
    noteUnknown('animation-play-state', ['motion']);
  } else if (delay !== animation.delay || duration !== animation.duration) {
    noteUnknown("a change to an animation's timing", ['motion']);
  }
}

/** One runs from the update that first finds its name, and not again while the name stays.
 * @param {Style} style @param {({ keyframes: Map<string, string[]> } | null)[]} sheets */
function updateAnimations(style, sheets) {
  const state = style.element[NODE];
  const old = state.animations ?? new Map();
  /** @type {string[]} */
  const names = style.isRendered ? listOf(computedValue(style, 'animation-name')) : [];
  state.animations = new Map();
  names.forEach((name, index) => {
    const properties = sheets.map((sheet) => sheet?.keyframes.get(name)).find(Boolean);
    if (properties && !state.animations.has(name)) {
      state.animations.set(name, old.get(name) ?? start(style, name, index, properties));
      refuseChanges(state.animations.get(name), style, index);
      old.delete(name);
    }
  });
  for (const animation of old.values()) {
    animation.cancel();
    state.effects.delete(animation);
  }
}

module.exports = { updateAnimations };
