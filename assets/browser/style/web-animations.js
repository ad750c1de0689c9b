// element.animate and getAnimations: the promises and events of what the timeline plays.

const { EventTarget } = require('common/event-target');
const { completeGlobals, instanceOf } = require('common/names');
const { hyphenated } = require('browser/dom/attribute-views');
const { NODE, domError } = require('browser/dom/tree');
const { makeEvent } = require('browser/events');
const { queueFrameEvent } = require('browser/rendering');
const { longhandsOf } = require('browser/style/declarations');
const { Effect, allPlaying } = require('browser/style/timeline');
const { forceStyle } = require('browser/style/updates');

/** @type {Record<string, string>} */
const CLASS_NAMES = { transition: 'CSSTransition', animation: 'CSSAnimation' };

/** Nobody need handle this rejection. @param {PromiseWithResolvers<unknown>} waiting */
function abort({ promise, reject }) {
  host.react(promise, undefined, () => {});
  reject(domError('The user aborted a request.', 'AbortError'));
}

class Animation extends EventTarget {
  #own;

  /** @param {any} effect */
  constructor(effect) {
    super();
    if (!(effect instanceof Effect)) {
      host.notModelled('new Animation');
    }
    this.#own = {
      effect,
      ready: Promise.withResolvers(),
      finished: Promise.withResolvers(),
      state: 'running',
    };
    effect.animation = this;
    effect.onChange = (/** @type {string} */ what) => this.#hear(what);
    if (effect.start !== undefined) {
      this.#hear('start');
    }
  }

  /** @param {string} what */
  #hear(what) {
    const own = this.#own;
    if (what === 'cancel') {
      own.state = 'idle';
      abort(own.finished);
      own.finished = Promise.withResolvers();
    } else {
      own.ready.resolve(this);
    }
    if (what === 'finish') {
      own.state = 'finished';
      own.finished.resolve(this);
    }
    if (what !== 'start') {
      const { currentTime } = this;
      queueFrameEvent(this, makeEvent(what, 'AnimationPlaybackEvent', { currentTime }));
    }
  }

  get ready() {
    return this.#own.ready.promise;
  }

  get finished() {
    return this.#own.finished.promise;
  }

  get playState() {
    return this.#own.state;
  }

  get pending() {
    return this.#own.state === 'running' && this.#own.effect.start === undefined;
  }

  get currentTime() {
    const { effect, state } = this.#own;
    const time = state === 'finished' ? effect.length : effect.time;
    return state === 'idle' ? null : effect.delay + time;
  }

  cancel() {
    this.#own.effect.staysOn = false;
    this.#own.effect.cancel();
    this.#own.state = 'idle';
  }

  finish() {
    const { effect, state } = this.#own;
    if (effect.length === Infinity || state === 'idle') {
      host.notModelled('finishing this animation');
    }
    if (state === 'running') {
      effect.end();
    }
  }
}

/** @param {any} effect */
function animationOf(effect) {
  if (!effect.animation) {
    const member = effect.kind === 'transition' ? 'transitionProperty' : 'animationName';
    const animation = instanceOf(CLASS_NAMES[effect.kind], new Animation(effect));
    Object.defineProperty(animation, member, { value: effect.name });
  }
  return effect.animation;
}

/** @param {PageNode} element @param {object | null} keyframes @param {any} given */
function animate(element, keyframes, given = {}) {
  const options = typeof given === 'object' ? given : { duration: given };
  const unknown = ['endDelay', 'iterationStart', 'timeline'].find((name) => options[name]);
  if (unknown) {
    host.notModelled(`the ${unknown} of an animation`);
  }
  const timing = {
    delay: Number(options.delay ?? 0),
    duration: Number(options.duration) || 0,
    rounds: Number(options.iterations ?? 1),
  };
  const effect = new Effect('script', element, '', timing);
  const names = [keyframes ?? []].flat().flatMap(Object.keys);
  effect.properties = names.map(hyphenated).flatMap(longhandsOf);
  effect.staysOn = /forwards|both/.test(options.fill);
  (element[NODE].effects ??= new Set()).add(effect);
  return Object.defineProperty(new Animation(effect), 'id', { value: String(options.id ?? '') });
}

/** @param {PageNode} node @param {{ subtree?: boolean }} [options] */
function getAnimations(node, options) {
  const withSubtree = options?.subtree || !node.tagName;
  forceStyle('getAnimations', node);
  /** @param {any} effect */
  const isWanted = ({ element }) => (withSubtree ? node.contains(element) : element === node);
  return allPlaying().filter(isWanted).map(animationOf);
}

module.exports = completeGlobals({ Animation, animate, getAnimations });
