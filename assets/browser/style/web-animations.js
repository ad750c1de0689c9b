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

class Animation extends EventTarget {
  #effect;
  #ready = Promise.withResolvers();
  #finished = Promise.withResolvers();
  #state = 'running';

  /** @param {any} effect */
  constructor(effect) {
    super();
    this.#effect = effect instanceof Effect ? effect : host.notModelled('new Animation');
    effect.animation = this;
    effect.onChange = (/** @type {string} */ what) => this.#hear(what);
    if (effect.start !== undefined) {
      this.#hear('start');
    }
  }

  /** @param {string} what */
  #hear(what) {
    if (what === 'cancel') {
      this.#state = 'idle';
      // Nobody need handle this rejection.
      host.react(this.#finished.promise, undefined, () => {});
      this.#finished.reject(domError('The user aborted a request.', 'AbortError'));
      this.#finished = Promise.withResolvers();
    } else {
      this.#ready.resolve(this);
    }
    if (what === 'finish') {
      this.#state = 'finished';
      this.#finished.resolve(this);
    }
    if (what !== 'start') {
      const { currentTime } = this;
      queueFrameEvent(this, makeEvent(what, 'AnimationPlaybackEvent', { currentTime }));
    }
  }

  get ready() {
    return this.#ready.promise;
  }

  get finished() {
    return this.#finished.promise;
  }

  get playState() {
    return this.#state;
  }

  get pending() {
    return this.#state === 'running' && this.#effect.start === undefined;
  }

  get currentTime() {
    const { delay, length, time } = this.#effect;
    return { idle: null, running: delay + time, finished: delay + length }[this.#state];
  }

  cancel() {
    this.#effect.staysOn = false;
    this.#effect.cancel();
    this.#state = 'idle';
  }

  finish() {
    if (this.#effect.length === Infinity || this.#state === 'idle') {
      host.notModelled('finishing this animation');
    }
    if (this.#state === 'running') {
      this.#effect.end();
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
  const effect = new Effect('script', element, '', {
    delay: Number(options.delay ?? 0),
    duration: Number(options.duration) || 0,
    rounds: Number(options.iterations ?? 1),
  });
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
