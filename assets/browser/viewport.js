// matchMedia, for queries on the window's size.

const { completeGlobals } = require('common/names');
const { eventClass } = require('common/event');
const { EventTarget, dispatch } = require('common/event-target');
const { viewport } = require('browser/layout');
const { extensions } = require('browser/rendering');

const MediaQueryListEvent = eventClass('MediaQueryListEvent', { media: '', matches: false });
const reported = new Map();

function holds(condition) {
  const sizeLimit = /^\((min|max)-(width|height):\s*([\d.]+)px\)$/;
  const [, bound, side, pixels] = sizeLimit.exec(condition) ?? [];
  if (bound) {
    return bound === 'min' ? viewport[side] >= pixels : viewport[side] <= pixels;
  }
  return /^(screen|all)$/.test(condition) || host.notModelled(`the media query ${condition}`);
}

class MediaQueryList extends EventTarget {
  constructor(media) {
    super();
    this.media = String(media);
    reported.set(this, this.matches);
  }

  get matches() {
    return this.media.trim().split(/\s+and\s+/).every(holds);
  }

  addListener(listener) {
    this.addEventListener('change', listener);
  }

  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}

function reportChanges() {
  for (const [list, before] of reported) {
    const { media, matches } = list;
    if (matches !== before) {
      reported.set(list, matches);
      dispatch(list, new MediaQueryListEvent('change', { media, matches }));
    }
  }
}

extensions.media.push({ run: reportChanges, isActive: () => false });

module.exports = completeGlobals({
  matchMedia: (media) => new MediaQueryList(media), MediaQueryList, MediaQueryListEvent,
});
