// Takes items out of an array. A program mostly removes one beside the last that it removed, so the
// search spreads out from there.

let lastPlace = 0;

/** Any that passes, so it suits a test that only one can.
 * @template T @param {T[]} items @param {(item: T) => boolean} passes @returns {number} or -1 */
function findNearby(items, passes) {
  const start = Math.min(lastPlace, items.length - 1);
  for (let distance = 0; distance < items.length; distance++) {
    if (start + distance < items.length && passes(items[start + distance])) {
      return start + distance;
    }
    if (distance < start && passes(items[start - distance - 1])) {
      return start - distance - 1;
    }
  }
  return -1;
}

/** In QuickJS, shift() is far quicker than splice().
 * @template T @param {T[]} items @param {number} index */
function removeAt(items, index) {
  lastPlace = index;
  return index === 0 ? items.shift() : items.splice(index, 1)[0];
}

module.exports = { findNearby, removeAt };
