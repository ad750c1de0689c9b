// matchMedia.

const { completeGlobals } = require('common/names');
const { EventTarget, fire } = require('common/event-target');
const { steps } = require('browser/rendering');
const { matchesMedia } = require('browser/style/media');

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
      fire(list, 'change', 'MediaQueryListEvent', { media, matches });
    }
  }
}

steps.media.push(reportChanges);

module.exports = completeGlobals({
  matchMedia: (media) => new MediaQueryList(media), MediaQueryList,
});
