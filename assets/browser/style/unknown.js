// CSS that is not modelled. Most pages have some, and it bears on nothing until the program looks
// at style. So the run stops only once both have happened, in either order.

/** 'motion' is the events of transitions and animations, and 'values' all else.
 * @typedef {'motion' | 'values'} Aspect */

/** @type {Map<Aspect, string>} */
const unknown = new Map();
let isMotionWatched = false;

/** @param {Aspect} aspect */
function refuse(aspect) {
  if (unknown.has(aspect)) {
    host.notModelled(unknown.get(aspect) ?? '');
  }
}

/** @param {string} text of the CSS @param {Aspect[]} aspects what it could change */
function noteUnknown(text, aspects = ['motion', 'values']) {
  aspects.forEach((aspect) => unknown.set(aspect, text.replace(/\s+/g, ' ').slice(0, 48)));
  if (isMotionWatched) {
    refuse('motion');
  }
}

function watchMotion() {
  isMotionWatched = true;
  refuse('motion');
}

module.exports = { noteUnknown, watchMotion, requireKnownValues: () => refuse('values') };
