// What CSS says of each property: its initial value, and whether it is inherited.

const SIDES = ['top', 'right', 'bottom', 'left'];
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];

/** @param {string} pattern with * for the side */
const bySide = (pattern, sides = SIDES) => sides.map((side) => pattern.replace('*', side));

const NAMES_BY_INITIAL_VALUE = {
  auto: [...SIDES, 'width', 'height', 'z-index', 'cursor', 'pointer-events', 'flex-basis'],
  none: [
    ...bySide('border-*-style'), 'transform', 'translate', 'scale', 'rotate', 'filter', 'float',
    'backdrop-filter', 'box-shadow', 'text-shadow', 'clip-path', 'max-width', 'max-height',
    'animation-name', 'background-image', 'outline-style',
  ],
  '0px': [
    ...bySide('margin-*'), ...bySide('padding-*'), ...bySide('border-*-radius', CORNERS),
    'min-width', 'min-height', 'outline-offset', 'word-spacing', 'text-indent', 'stroke-dashoffset',
  ],
  '3px': [...bySide('border-*-width'), 'outline-width'],
  currentcolor: [...bySide('border-*-color'), 'outline-color'],
  '0s': ['transition-duration', 'transition-delay', 'animation-duration', 'animation-delay'],
  ease: ['transition-timing-function', 'animation-timing-function'],
  visible: ['visibility', 'overflow-x', 'overflow-y'],
  normal: ['line-height', 'letter-spacing', 'font-style', 'row-gap', 'column-gap'],
  1: ['opacity', 'animation-iteration-count', 'flex-shrink'],
  0: ['flex-grow', 'order'],
  400: ['font-weight'],
  '16px': ['font-size'],
  all: ['transition-property'],
  running: ['animation-play-state'],
  static: ['position'],
  start: ['text-align'],
  'content-box': ['box-sizing'],
  'rgb(0, 0, 0)': ['color', 'fill'],
  'rgba(0, 0, 0, 0)': ['background-color'],
};

const INITIAL = new Map(Object.entries(NAMES_BY_INITIAL_VALUE).flatMap(
  ([value, names]) => names.map((name) => [name, value]),
));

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
  SIDES,
  CORNERS,
  INHERITED,
  bySide,
  /** @param {string} name */
  initialValue: (name) => INITIAL.get(name),
  /** @param {string} name */
  isInherited: (name) => name.startsWith('--') || INHERITED.includes(name),
  /** @param {string} name */
  affectsLayout: (name) => !PAINT_ONLY.test(name),
};
