// One spelling for each colour, so that a change from `red` to `#f00` starts no transition.

const { kindOf } = require('common/names');

/** @param {string} digits */
function fromHex(digits) {
  const full = digits.length <= 4 ? digits.replace(/./g, '$&$&') : digits;
  const pairs = full.match(/../g) ?? [];
  const [red, green, blue, alpha = 255] = pairs.map((pair) => Number.parseInt(pair, 16));
  return [red, green, blue, Math.round((alpha / 255) * 100) / 100];
}

/** @param {number[]} channels */
function rgbText([red, green, blue, alpha]) {
  const rgb = [red, green, blue].map((each) => Math.round(Math.max(0, Math.min(each, 255))));
  const text = rgb.join(', ');
  return alpha >= 1 ? `rgb(${text})` : `rgba(${text}, ${Number(alpha.toFixed(3))})`;
}

/** @param {string} part @param {number} whole */
const amount = (part, whole) => Number.parseFloat(part) * (part.endsWith('%') ? whole / 100 : 1);

/** Gives rgb() or rgba(), or else the word as it is. hsl() is not converted: Chromium starts a
 * transition even from `red` to `hsl(0, 100%, 50%)`. @param {string} word */
function plainColor(word) {
  const text = word.toLowerCase();
  if (/^#[\da-f]{3,8}$/.test(text)) {
    return rgbText(fromHex(text.slice(1)));
  }
  const [, model, inside] = /^(rgb|hsl)a?\(([^()]*)\)$/.exec(text) ?? [];
  if (!model) {
    return kindOf('css-colors', text)?.usual ?? word;
  }
  const parts = inside.trim().split(/[\s,/]+/);
  const channels = parts.slice(0, 3).map((part) => amount(part, 255));
  channels.push(amount(parts[3] ?? '1', 1));
  return model === 'hsl' ? `hsl(${channels})` : rgbText(channels);
}

module.exports = { plainColor };
