// Turns the pages of a recording. It starts while the document is still loading.
'use strict';

const SWIPE_PIXELS = 40;
const root = document.documentElement;
const courseTitle = document.title;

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

/** @type {(list: string | undefined) => number[]} */
const numbers = (list) => (list ?? '').split(' ').map(Number);
const pages = () => all(document, 'main > *', HTMLElement);
const isLoading = () => document.readyState === 'loading';

/** The frames of a run, at one size. Each piece of it is a layer, which some frames show. */
class Picture {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.lengths = numbers(svg.dataset.ms);
    this.stops = numbers(svg.dataset.stops);
    this.frame = 0;
  }

  /** In a course the layers come compressed, and those of motion come last. */
  async unpack() {
    const parts = all(document, `[data-for=${this.svg.id}]`, HTMLDataElement);
    parts.forEach((data) => data.removeAttribute('data-for'));
    for (const data of parts) {
      const bytes = new Blob([Uint8Array.from(atob(data.value), (byte) => byte.charCodeAt(0))]);
      const markup = new Response(bytes.stream().pipeThrough(new DecompressionStream('deflate')));
      this.svg.lastElementChild?.insertAdjacentHTML('beforeend', await markup.text());
      this.draw(this.frame);
    }
  }

  /** @param {number} frame */
  draw(frame) {
    this.frame = frame;
    // A layer's toggles are the frames at which it comes, goes, comes again, and so on.
    for (const layer of all(this.svg, '[data-toggles]', SVGGElement)) {
      const next = numbers(layer.dataset.toggles).findIndex((toggle) => toggle > frame);
      layer.classList.toggle('on', next % 2 === 1);
    }
  }
}

/** One section: a run, or some slides. A stop is where the reader can rest, and between is motion. */
class Section {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.pictures = all(element, 'svg', SVGSVGElement).map((svg) => new Picture(svg));
    this.back = all(element, '[name=back]', HTMLButtonElement)[0];
    this.next = all(element, '[name=next]', HTMLButtonElement)[0];
    this.play = all(element, '[name=play]', HTMLButtonElement)[0];
    this.slider = all(element, 'input', HTMLInputElement)[0];
    this.stops = all(element, '[data-ms]', HTMLElement);
    this.steps = this.stops.map((stop, index) => Number(stop.getAttribute('value') ?? index + 1));
    this.last = this.stops.length - 1;
    this.stop = 0;
    this.goal = 0; // The stop that the picture is on its way to, or else the one that it is at.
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
    // A button that the mouse has pressed must not keep the focus, or Space would press it again.
    for (const button of [this.back, this.play, this.next]) {
      button.onmousedown = (event) => event.preventDefault();
    }
    all(this.element, '.stops > li', HTMLElement).forEach((item, index) => {
      item.onkeydown = (event) => void (event.key === 'Enter' && item.click());
      item.onclick = () => {
        // A reader who selects words wants to copy them.
        if (getSelection()?.isCollapsed) {
          this.jump(index);
          scrollTo(0, 0);
        }
      };
    });
    const stage = all(this.element, '.stage', HTMLElement)[0];
    stage.onpointerdown = (down) => {
      stage.onpointerup = (up) => {
        stage.onpointerup = null;
        this.touch(down, up);
      };
    };
  }

  /**
   * A swipe turns the page its way. A tap on a picture goes on, or back if it is on the left third.
   * @param {PointerEvent} down
   * @param {PointerEvent} up
   */
  touch(down, up) {
    const swiped = up.clientX - down.clientX;
    const isOnPicture = down.target instanceof SVGElement && down.button === 0;
    if (Math.abs(swiped) > SWIPE_PIXELS && (isOnPicture || down.pointerType === 'touch')) {
      this.move(swiped > 0 ? -1 : 1);
    } else if (isOnPicture) {
      // A reader who taps a choice in a vote wants the answer, wherever that choice is.
      const isVote = 'vote' in this.stops[this.stop].dataset;
      this.move(up.clientX < innerWidth / 3 && !isVote ? -1 : 1);
    }
  }

  /** The one that the style sheet shows at this width, if there is any. */
  get picture() {
    return this.pictures.find(({ svg }) => getComputedStyle(svg).display !== 'none');
  }

  /** Shows the next frame on the way to the goal. The words change only once it is there. */
  animate() {
    const { picture } = this;
    const isStill = isLoading() || matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (!picture || isStill || picture.frame + 1 >= picture.stops[this.goal]) {
      this.arrive(this.goal);
      return;
    }
    picture.draw(picture.frame + 1);
    this.timer = setTimeout(() => this.animate(), picture.lengths[picture.frame]);
  }

  /** @param {number} stop */
  arrive(stop) {
    const item = this.stops[stop];
    clearTimeout(this.timer);
    this.stops[this.stop].ariaCurrent = null;
    item.ariaCurrent = 'step';
    this.stops.slice(0, stop + 1).forEach((reached) => reached.classList.add('reached'));
    this.stop = this.goal = stop;
    this.picture?.draw(this.picture.stops[stop]);
    this.picture?.unpack();
    all(this.element, '.now', HTMLElement)[0].textContent = item.innerText;
    const heading = item.querySelector('h1, h2, h3') ?? this.element.querySelector('h1');
    document.title = [...new Set([heading?.textContent, courseTitle])].join(' · ');
    this.showPlace();
    if (this.playing) {
      this.timer = setTimeout(() => this.advance(1), Number(item.dataset.ms));
    }
  }

  showPlace() {
    const { lesson, unit } = this.element.dataset;
    const step = this.steps[this.goal];
    // A tour may stop at one step several times.
    const stop = this.steps.indexOf(step) === this.goal ? '' : `&stop=${this.goal}`;
    history.replaceState(null, '', `#${lesson ? `lesson=${lesson}&` : ''}${unit}=${step}${stop}`);
    this.slider.value = String(this.goal);
    this.back.ariaDisabled = String(this.goal === 0 && !this.neighbour(-1));
    this.next.ariaDisabled = String(this.goal === this.last && !this.neighbour(1) && !isLoading());
  }

  /** @param {number} by */
  neighbour(by) {
    const page = pages()[pages().indexOf(this.element) + by];
    return page?.matches('section') && isWhole(page) ? page : undefined;
  }

  /**
   * Goes one stop on or back, and past either end into the next section.
   * @param {number} by
   */
  advance(by) {
    const goal = this.goal + by;
    const { playing } = this;
    const neighbour = this.neighbour(by);
    if (goal > this.stop && goal <= this.last && this.goal === this.stop) {
      this.goal = goal;
      this.animate();
    } else if (goal >= 0 && goal <= this.last) {
      this.arrive(goal);
    } else if (neighbour && this.goal === this.stop) {
      turnTo(neighbour);
      current?.setPlaying(playing);
      current?.arrive(by > 0 ? 0 : current.last);
    } else {
      this.jump(this.goal);
    }
  }

  /** @param {number} stop */
  jump(stop) {
    this.setPlaying(false);
    this.arrive(stop);
  }

  /** @param {number} by */
  move(by) {
    // After a pause in the middle of motion, the slider still shows the stop before.
    const isHalted = this.goal !== this.slider.valueAsNumber;
    this.setPlaying(false);
    if (isHalted) {
      this.arrive(by > 0 ? this.goal : this.stop);
    } else {
      this.advance(by);
      current?.showPlace();
    }
  }

  /**
   * Either way the picture holds where it is, until it is told to move.
   * @param {boolean} playing
   */
  setPlaying(playing) {
    clearTimeout(this.timer);
    if (playing !== this.playing) {
      const label = this.play.textContent;
      this.play.textContent = this.play.dataset.other ?? '';
      this.play.dataset.other = label;
    }
    this.playing = playing;
  }

  toggle() {
    this.setPlaying(!this.playing);
    if (this.playing && this.goal !== this.stop) {
      this.animate();
    } else if (this.playing && this.stop === this.last && !this.neighbour(1)) {
      this.arrive(0);
    } else if (this.playing) {
      this.advance(1);
    }
  }

  /**
   * Shows the stop that an address names, or else the last one before its step.
   * @param {URLSearchParams} address
   */
  open(address) {
    const step = Number(address.get(this.element.dataset.unit ?? ''));
    const named = Number(address.get('stop') ?? this.steps.indexOf(step));
    const nearest = this.steps.findLastIndex((each) => each <= step);
    this.jump(this.steps[named] === step ? named : Math.max(nearest, 0));
  }
}

/** @type {Map<HTMLElement, Section>} */
const sections = new Map();
/** @type {HTMLElement | undefined} */
let shown;
/** @type {Section | undefined} */
let current;
let contentsScroll = 0;

/** @type {Record<string, (section: Section) => void>} */
const keys = {
  ' ': (section) => section.move(1),
  ArrowRight: (section) => section.move(1),
  PageDown: (section) => section.move(1),
  ArrowLeft: (section) => section.move(-1),
  PageUp: (section) => section.move(-1),
  Home: (section) => section.jump(0),
  End: (section) => section.jump(section.last),
  a: (section) => section.toggle(),
};

/** @param {HTMLElement} page */
function isWhole(page) {
  return page.nextSibling !== null;
}

function hideOthers() {
  for (const page of pages().filter((page) => page !== shown && !page.hidden)) {
    // The browser's search still finds what is hidden in this way.
    page.setAttribute('hidden', 'until-found');
  }
}

/** @param {HTMLElement} page */
function turnTo(page) {
  const left = shown;
  contentsScroll = left?.matches('nav') ? scrollY : contentsScroll;
  current?.setPlaying(false);
  shown = page;
  page.hidden = false;
  hideOthers();
  current = sections.get(page) ?? (page.matches('section') ? new Section(page) : undefined);
  if (current) {
    sections.set(page, current);
  }
  document.title = courseTitle;
  if (left && left !== page) {
    const links = all(page, 'nav li a', HTMLAnchorElement);
    const link = links.find(({ hash }) => hash.split('&')[0] === `#lesson=${left.dataset.lesson}`);
    scrollTo(0, current ? 0 : contentsScroll);
    (link ?? page.querySelector('h1'))?.focus({ preventScroll: !link });
  }
}

/** Waits, with a sign, if the lesson has yet to arrive. */
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const lesson = address.get('lesson');
  const unit = ['slide', 'after', 'step'].find((each) => address.has(each)) ?? (lesson && 'step');
  const ofLesson = pages().filter((page) => isWhole(page) && (page.dataset.lesson ?? null) === lesson);
  const named = ofLesson.find((page) => !unit || page.dataset.unit === unit);
  const page = named ?? (isLoading() ? undefined : (ofLesson[0] ?? pages()[0]));
  root.classList.toggle('waiting', !page);
  if (!page) {
    return;
  }
  for (const note of all(document, 'nav .note', HTMLElement)) {
    note.hidden = ofLesson.length > 0;
    note.lastElementChild?.replaceChildren(lesson ?? '');
    contentsScroll = note.hidden ? contentsScroll : 0;
  }
  turnTo(page);
  current?.open(address);
}

function takeArrivals() {
  hideOthers();
  if (root.classList.contains('waiting')) {
    followAddress();
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isItsOwn = event.target instanceof Element && event.target.matches('button, summary');
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (current && Object.hasOwn(keys, event.key) && !(isItsOwn && event.key === ' ') && !isShortcut) {
    event.preventDefault();
    keys[event.key](current);
  } else if (!current && !scrollY && [' ', 'ArrowRight', 'PageDown'].includes(event.key)) {
    event.preventDefault();
    all(document, '.start a', HTMLElement)[0]?.click();
  }
}

const arrivals = new MutationObserver(takeArrivals);
arrivals.observe(root, { childList: true, subtree: true });
root.classList.add('scripted', 'waiting');
history.scrollRestoration = 'manual';
addEventListener('DOMContentLoaded', () => {
  arrivals.disconnect();
  takeArrivals();
  current?.arrive(current.goal);
});
addEventListener('beforematch', ({ target }) => {
  const { lesson, unit } = /** @type {HTMLElement} */ (target).dataset;
  history.pushState(null, '', unit ? `#${lesson ? `lesson=${lesson}&` : ''}${unit}=0` : '#contents');
  followAddress();
});
addEventListener('resize', () => current?.picture?.svg !== undefined && current.arrive(current.goal));
addEventListener('hashchange', followAddress);
addEventListener('keydown', press);
