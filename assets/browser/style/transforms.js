// Flat transforms, as matrices: [a, b, c, d, e, f], which CSS writes as matrix().

const { pixelsOf } = require('browser/style/lengths');
const { listOf, wordsOf } = require('browser/style/syntax');

/** @typedef {{ left: number, top: number, width: number, height: number }} Area */

const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @param {number[]} outer @param {number[]} inner */
function multiply([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e,
    b * k + d * l + f];
}

/** @param {string} angle */
function rotation(angle) {
  const perTurn = { turn: 1, rad: 2 * Math.PI }[angle.replace(/^[-\d.]+/, '')] ?? 360;
  const radians = (Number.parseFloat(angle) / perTurn) * 2 * Math.PI;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((each) => Number(each.toFixed(9)));
  return [cos, sin, -sin, cos, 0, 0];
}

/** @param {string} call @param {Area} area @returns {number[]} with NaN if it is not modelled */
function matrixOfCall(call, { width, height }) {
  const [, name = '', axis, inside = ''] = /^([a-z]+)(X|Y|3d)?\((.*)\)$/.exec(call) ?? [];
  const given = listOf(inside);
  const idle = name === 'scale' ? '1' : '0';
  const second = given[1] ?? (name === 'scale' && !axis ? given[0] : idle);
  const [x, y] = axis === 'Y' ? [idle, given[0]] : [given[0], second];
  if (name === 'translate') {
    return [1, 0, 0, 1, pixelsOf(x, width) ?? NaN, pixelsOf(y, height) ?? NaN];
  }
  if (name === 'scale') {
    return [Number(x), 0, 0, Number(y), 0, 0];
  }
  if (name === 'rotate' && !axis) {
    return rotation(x);
  }
  return name === 'matrix' && !axis ? given.map(Number) : IDENTITY.map(() => NaN);
}

/** Undefined for one that is not modelled.
 * @param {string} transform @param {Area} area @returns {number[] | undefined} */
function matrixOf(transform, area) {
  /** @type {string[]} */
  const calls = wordsOf(transform);
  const matrix = calls.map((call) => matrixOfCall(call, area)).reduce(multiply, IDENTITY);
  return matrix.some(Number.isNaN) ? undefined : matrix;
}

/** What bounds an area once a box has been transformed about its centre.
 * @param {Area} area @param {number[]} matrix @param {Area} box @returns {Area} */
function transformed(area, [a, b, c, d, e, f], box) {
  const [centreX, centreY] = [box.left + box.width / 2, box.top + box.height / 2];
  const x = area.left + area.width / 2 - centreX;
  const y = area.top + area.height / 2 - centreY;
  const width = Math.abs(a * area.width) + Math.abs(c * area.height);
  const height = Math.abs(b * area.width) + Math.abs(d * area.height);
  const left = centreX + a * x + c * y + e - width / 2;
  return { left, top: centreY + b * x + d * y + f - height / 2, width, height };
}

module.exports = { matrixOf, transformed };
