// matchMedia.

const { completeGlobals } = require('common/names');
const { eventClass } = require('common/event');
const { EventTarget, dispatch } = require('common/event-target');
const { extensions } = require('browser/rendering');
const { matchesMedia } = require('browser/style/media');

const MediaQueryListEvent = eventClass('MediaQueryListEvent', { media: '', matches: false });
const reported = new Map();

class MediaQueryList extends EventTarget {
  constructor(media) {
    super();
    this.media = String(media);
    reported.set(this, this.matches);
  }

  get matches() {
    return matchesMedia(this.media) ?? host.notModelled(`the media query ${this.media}`);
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
