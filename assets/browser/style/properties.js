// What CSS says of each property: its initial value, and whether it is inherited.

const { kindOf } = require('common/names');

const INHERITED = [
  'color', 'visibility', 'font-size', 'font-weight', 'font-style', 'font-family', 'line-height',
  'letter-spacing', 'word-spacing', 'text-align', 'text-indent', 'text-shadow', 'cursor', 'fill',
  'pointer-events',
];

const PAINT_ONLY = new RegExp(`color$|radius$|shadow$|filter$|^(${[
  'opacity', 'transform', 'translate', 'scale', 'rotate', 'visibility', 'background', 'outline',
  'transition', 'animation', 'cursor', 'pointer-events', 'z-index', 'clip-path', 'will-change',
].join('|')})`);

module.exports = {
  INHERITED,
  /** @param {string} name */
  initialValue: (name) => kindOf('css-initial', name)?.usual,
  /** @param {string} name */
  isInherited: (name) => name.startsWith('--') || INHERITED.includes(name),
  /** @param {string} name */
  affectsLayout: (name) => !PAINT_ONLY.test(name),
};
