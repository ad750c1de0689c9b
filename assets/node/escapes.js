// A terminal's escape sequences, as `readline` writes them and `util` removes them.

const CSI = '\x1b[';
// eslint-disable-next-line no-control-regex
const SEQUENCE = /\x1b\][^\x07\x1b]*(\x07|\x1b\\)|(\x1b\[|\x9b)[?\d;:]*[@-~]/g;

/** @param {any} stream @param {string} text @param {Function} [callback] */
const send = (stream, text, callback) => stream?.write(text, callback) ?? true;

/** @param {number} count @param {string} back @param {string} forth */
function step(count, back, forth) {
  return count ? CSI + Math.abs(count) + (count < 0 ? back : forth) : '';
}

/** @type {Record<string, (stream: any, ...rest: any[]) => boolean>} */
const cursor = {
  clearLine: (stream, side, done) => send(stream, `${CSI}${side ? Number(side < 0) : 2}K`, done),
  clearScreenDown: (stream, done) => send(stream, `${CSI}0J`, done),
  moveCursor: (stream, x, y, done) => send(stream, step(x, 'D', 'C') + step(y, 'A', 'B'), done),
  cursorTo(stream, x, y, done) {
    const place = typeof y === 'number' ? `${y + 1};${x + 1}H` : `${x + 1}G`;
    return send(stream, CSI + place, typeof y === 'function' ? y : done);
  },
};

/** A program's output is never a terminal, so it gets no colours.
 * @param {unknown} style @param {string} text @param {{ validateStream?: boolean }} [options] */
function styleText(style, text, options) {
  const { env } = require('node/process').process;
  const isForced = options?.validateStream === false || 'FORCE_COLOR' in env;
  return isForced ? host.notModelled('util.styleText with colours forced') : text;
}

/** @param {string} text */
const stripVTControlCharacters = (text) => text.replace(SEQUENCE, '');

module.exports = { cursor, styleText, stripVTControlCharacters };
