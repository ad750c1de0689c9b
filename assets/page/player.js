// Turns the pages of a recording. Every frame and every word is in the document already.
'use strict';

const SWIPE_PIXELS = 40;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(parent, selector, type) {
  const nodes = [...parent.querySelectorAll(selector)];
  return nodes.flatMap((node) => (node instanceof type ? [node] : []));
}

/**
 * @param {string | undefined} list
 * @returns {number[]}
 */
function numbers(list) {
  return (list ?? '').split(' ').map(Number);
}

/** One run. A rest is a screen that the reader can stop at; the frames between two are motion. */
class Walk {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.picture = all(section, 'svg', SVGSVGElement)[0];
    this.back = all(section, '[name=back]', HTMLButtonElement)[0];
    this.next = all(section, '[name=next]', HTMLButtonElement)[0];
    this.play = all(section, '[name=play]', HTMLButtonElement)[0];
    this.slider = all(section, 'input', HTMLInputElement)[0];
    this.words = all(section, '.now', HTMLElement)[0];
    this.rests = all(section, '.rests > li', HTMLLIElement);
    this.lengths = numbers(this.picture.dataset.lengths);
    this.layers = all(section, '[data-turns]', SVGGElement).map((node) => ({
      node,
      turns: numbers(node.dataset.turns),
    }));
    this.last = this.rests.length - 1;
    this.rest = 0;
    this.timer = 0;
    this.playing = false;
    this.slider.max = String(this.last);
    this.listen();
  }

  listen() {
    this.back.onclick = () => this.move(-1);
    this.next.onclick = () => this.move(1);
    this.play.onclick = () => this.toggle();
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    this.rests.forEach((item, index) => {
      item.onclick = () => {
        // A reader who selects words wants to copy them.
        if (getSelection()?.isCollapsed) {
          this.jump(index);
          this.picture.scrollIntoView({ block: 'nearest' });
        }
      };
    });
    this.picture.onpointerdown = (down) => {
      this.picture.onpointerup = (up) => this.touch(down, up);
    };
  }

  /**
   * A swipe turns the page its way. A tap goes on, or back if it is on the left third.
   * @param {PointerEvent} down
   * @param {PointerEvent} up
   */
  touch(down, up) {
    this.picture.onpointerup = null;
    const swiped = up.clientX - down.clientX;
    const { left, width } = this.picture.getBoundingClientRect();
    if (down.button !== 0) {
      return;
    }
    const goesBack = Math.abs(swiped) > SWIPE_PIXELS ? swiped > 0 : up.clientX < left + width / 3;
    this.move(goesBack ? -1 : 1);
  }

  /** @param {number} rest */
  frameOf(rest) {
    return Number(this.rests[rest].dataset.frame);
  }

  /** @param {number} frame */
  draw(frame) {
    // A layer's turns are the frames at which it comes, goes, comes again, and so on.
    for (const { node, turns } of this.layers) {
      node.classList.toggle('on', turns.findIndex((turn) => turn > frame) % 2 === 1);
    }
  }

  /**
   * Plays from a frame up to the present rest, and then on to the next if it is playing.
   * @param {number} frame
   */
  roll(frame) {
    clearTimeout(this.timer);
    this.draw(frame);
    if (frame < this.frameOf(this.rest)) {
      this.timer = setTimeout(() => this.roll(frame + 1), this.lengths[frame]);
    } else if (this.playing && this.rest < this.last) {
      this.timer = setTimeout(() => this.go(this.rest + 1, true), this.lengths[frame]);
    } else {
      this.setPlaying(false);
    }
  }

  /**
   * @param {number} rest
   * @param {boolean} moves
   */
  show(rest, moves) {
    const from = this.frameOf(this.rest);
    const item = this.rests[rest];
    this.rests[this.rest].ariaCurrent = null;
    this.rest = rest;
    item.ariaCurrent = 'step';
    this.words.replaceChildren(...item.cloneNode(true).childNodes);
    this.slider.value = String(rest);
    this.back.ariaDisabled = String(rest === 0);
    this.next.ariaDisabled = String(rest === this.last);
    const still = !moves || matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.roll(still ? this.frameOf(rest) : Math.min(from + 1, this.frameOf(rest)));
  }

  /**
   * @param {number} rest
   * @param {boolean} moves
   */
  go(rest, moves) {
    this.show(Math.max(0, Math.min(rest, this.last)), moves);
    const { lesson } = this.section.dataset;
    const step = `step=${this.rests[this.rest].value}`;
    history.replaceState(null, '', lesson ? `#lesson=${lesson}&${step}` : `#${step}`);
  }

  /** @param {number} rest */
  jump(rest) {
    this.setPlaying(false);
    this.go(rest, false);
  }

  /** @param {number} by */
  move(by) {
    this.setPlaying(false);
    this.go(this.rest + by, by > 0);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing !== this.playing) {
      const label = this.play.textContent;
      this.play.textContent = this.play.dataset.other ?? '';
      this.play.dataset.other = label;
    }
    this.playing = playing;
  }

  toggle() {
    if (this.playing) {
      this.jump(this.rest);
      return;
    }
    this.setPlaying(true);
    const again = this.rest === this.last;
    this.go(again ? 0 : this.rest + 1, !again);
  }

  /**
   * Shows the last rest that is not past a step of the trace.
   * @param {number} step
   */
  open(step) {
    this.setPlaying(false);
    const rest = this.rests.findLastIndex((item) => item.value <= step);
    this.show(Math.max(rest, 0), false);
  }
}

const pages = all(document, 'main > *', HTMLElement);
/** @type {Map<HTMLElement, Walk>} */
const walks = new Map();
let shown = pages[0];

/** @type {Record<string, (walk: Walk) => void>} */
const keys = {
  ' ': (walk) => walk.move(1),
  ArrowRight: (walk) => walk.move(1),
  ArrowLeft: (walk) => walk.move(-1),
  Home: (walk) => walk.jump(0),
  End: (walk) => walk.jump(walk.last),
  a: (walk) => walk.toggle(),
};

/**
 * @param {HTMLElement} page
 * @param {number} step
 */
function turnTo(page, step) {
  walks.get(shown)?.open(0);
  shown = page;
  for (const other of pages) {
    // The browser's search still finds what is hidden in this way.
    other.setAttribute('hidden', 'until-found');
  }
  page.removeAttribute('hidden');
  if (!walks.has(page) && page.querySelector('svg')) {
    walks.set(page, new Walk(page));
  }
  walks.get(page)?.open(step);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const before = shown;
  const named = pages.find((page) => page.dataset.lesson === address.get('lesson'));
  turnTo(named ?? pages[0], Number(address.get('step')));
  if (shown !== before) {
    scrollTo(0, 0);
    shown.querySelector('h1')?.focus({ preventScroll: true });
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const walk = walks.get(shown);
  const pushesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (walk && Object.hasOwn(keys, event.key) && !pushesButton && !isShortcut) {
    event.preventDefault();
    keys[event.key](walk);
  }
}

for (const page of pages) {
  page.addEventListener('beforematch', () => {
    history.pushState(null, '', `#lesson=${page.dataset.lesson ?? ''}`);
    turnTo(page, 0);
  });
}
addEventListener('hashchange', followAddress);
addEventListener('keydown', press);
followAddress();
