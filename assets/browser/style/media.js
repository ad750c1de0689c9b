// Media queries, for a light window on a desktop.

const { viewport } = require('browser/style/updates');

/** @type {Record<string, string>} */
const FEATURES = {
  'prefers-color-scheme': 'light',
  'prefers-reduced-motion': 'no-preference',
  hover: 'hover',
  pointer: 'fine',
};

/** @param {string} condition @returns {boolean | undefined} */
function holds(condition) {
  const [, feature = '', value] = /^\(\s*([\w-]+)\s*:\s*([\w.-]+)\s*\)$/.exec(condition) ?? [];
  const [, bound, side] = /^(min|max)-(width|height)$/.exec(feature) ?? [];
  if (bound && /^[\d.]+(px|r?em)$/.test(value)) {
    const pixels = Number.parseFloat(value) * (value.endsWith('em') ? 16 : 1);
    return bound === 'min' ? viewport[side] >= pixels : viewport[side] <= pixels;
  }
  if (feature === 'orientation') {
    return value === (viewport.width > viewport.height ? 'landscape' : 'portrait');
  }
  if (Object.hasOwn(FEATURES, feature)) {
    return value === FEATURES[feature];
  }
  return /^((only )?(screen|all|print))?$/.test(condition) ? !/print/.test(condition) : undefined;
}

/** Undefined for a query that is not modelled. @param {string} query */
function matchesMedia(query) {
  const choices = query.split(',').map((choice) => choice.trim().split(/\s+and\s+/).map(holds));
  const isKnown = !choices.flat().includes(undefined);
  return isKnown ? choices.some((results) => results.every(Boolean)) : undefined;
}

module.exports = { matchesMedia };
