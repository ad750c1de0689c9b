// Timing functions: how far a value has come when a share of its time has passed. A transition
// that is reversed ends sooner by that much, so this decides when its transitionend fires.

const CURVES = new Map([
  ['ease', [0.25, 0.1, 0.25, 1]],
  ['ease-in', [0.42, 0, 1, 1]],
  ['ease-out', [0, 0, 0.58, 1]],
  ['ease-in-out', [0.42, 0, 0.58, 1]],
]);
const HALVINGS = 24;

/** One coordinate of a curve from 0 to 1. @param {number} a @param {number} b @param {number} t */
const bezier = (a, b, t) => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;

/** @param {number[]} points @param {number} share */
function alongCurve([x1, y1, x2, y2], share) {
  let t = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    if (bezier(x1, x2, t + 2 ** -halving) <= share) {
      t += 2 ** -halving;
    }
  }
  return bezier(y1, y2, t);
}

/** @param {string} easing @param {number} share */
function inSteps(easing, share) {
  const count = Number(/\d+/.exec(easing)?.[0] ?? 1);
  const jumps = count + Number(easing.includes('both')) - Number(easing.includes('none'));
  return (Math.floor(share * count) + Number(/start|both/.test(easing))) / jumps;
}

/** @param {string} easing @param {number} share */
function ease(easing, share) {
  if (easing.startsWith('step')) {
    return inSteps(easing, share);
  }
  if (easing.startsWith('linear(')) {
    require('browser/style/unknown').noteUnknown('linear()', ['values']);
  }
  const given = easing.startsWith('cubic') ? easing.match(/-?[\d.]+/g)?.map(Number) : undefined;
  const points = CURVES.get(easing) ?? given;
  return points ? alongCurve(points, share) : share;
}

module.exports = { ease };
