// How web streams wait. The hosts follow one standard, but spend different numbers of microtasks on
// it, so no reaction in this folder may be added or dropped. Each is named for the screen.

const { inBrowser } = host.profile;

/** @typedef {(outcome?: any) => unknown} Handler */

function ignoreRejection() {}

/** @param {unknown} error */
function passErrorOn(error) {
  throw error;
}

/** A reaction of the library's shows its name if that is a phrase.
 * @param {Handler} handler @returns {Handler} */
function named(handler, name = handler.name) {
  const phrase = `stream ${name}`;
  return { [phrase]: (/** @type {unknown} */ outcome) => handler(outcome) }[phrase];
}

/** @param {unknown} value @param {Handler} onValue @param {Handler} onError */
function after(value, onValue, onError = passErrorOn) {
  return host.react(value, named(onValue), named(onError));
}

/** @param {Action} action */
function later(action) {
  host.microtask(action, host.label('microtask', 'stream', action.name));
}

/** Resolves as the engine does, which would blame its two jobs on a line of the program's.
 * @param {PromiseWithResolvers<unknown>} outer @param {unknown} value */
function resolveWith(outer, value) {
  const promiseAdopted = (/** @type {unknown} */ result) => outer.resolve(result);
  const promiseRejected = (/** @type {unknown} */ error) => outer.reject(error);
  const adoptPromise = () => after(value, promiseAdopted, promiseRejected);
  return host.promiseState(value) ? later(adoptPromise) : outer.resolve(value);
}

/** Like `after`, for a step that gives a promise. A failure does not skip it.
 * @param {unknown} value @param {() => unknown} step */
function chain(value, step) {
  const outer = Promise.withResolvers();
  const run = named(() => {
    try {
      resolveWith(outer, step());
    } catch (error) {
      outer.reject(error);
    }
  }, step.name);
  host.react(value, run, run);
  return outer.promise;
}

/**
 * A promise for a state, such as `closed`. Nobody has to listen, so it is never unhandled. Keeping
 * it so takes a job, which is spared by making the promise only when it is asked for.
 */
class Latch {
  /** @type {PromiseWithResolvers<unknown> | undefined} */
  #pending;
  /** @type {{ error?: unknown } | undefined} */
  #outcome;

  get promise() {
    if (!this.#pending) {
      this.#pending = Promise.withResolvers();
      this.#settle();
    }
    return this.#pending.promise;
  }

  #settle() {
    if (!this.#pending || !this.#outcome) {
      return;
    }
    if (Object.hasOwn(this.#outcome, 'error')) {
      after(this.#pending.promise, ignoreRejection, ignoreRejection);
      this.#pending.reject(this.#outcome.error);
    } else {
      this.#pending.resolve(undefined);
    }
  }

  open() {
    this.#outcome ??= {};
    this.#settle();
  }

  /** One that has settled already gets a new promise. @param {unknown} error */
  fail(error) {
    if (this.#outcome) {
      this.reset();
    }
    this.#outcome = { error };
    this.#settle();
  }

  reset() {
    this.#outcome = undefined;
    this.#pending = undefined;
  }
}

/** A new promise, which takes two more microtasks to follow a promise. @param {unknown} value */
function adopt(value) {
  const outer = Promise.withResolvers();
  resolveWith(outer, value);
  return outer.promise;
}

/** What a `start` method has returned, as the host waits for it. @param {unknown} result */
function startPromise(result) {
  return inBrowser ? Promise.resolve(result) : adopt(result);
}

/**
 * Makes a method of the program's, which may be missing, into a function that gives a promise.
 * @param {any} owner @param {string} name
 * @param {boolean} isDirect whether a promise that it returns is waited for as it is
 * @returns {(...args: unknown[]) => Promise<unknown>}
 */
function promising(owner, name, isDirect = inBrowser) {
  const method = owner[name];
  if (method !== undefined) {
    require('common/errors').requireFunction(method, name);
  }
  return function callMethod(...args) {
    try {
      const result = method && Reflect.apply(method, owner, args);
      return isDirect ? Promise.resolve(result) : adopt(result);
    } catch (error) {
      return Promise.reject(error);
    }
  };
}

/** The same for `pull`, `write` and `transform`, which later versions of Node make quicker.
 * @param {any} owner @param {string} name */
function promisingChunks(owner, name) {
  return promising(owner, name, inBrowser || host.profile.leanStreams);
}

module.exports = {
  Latch, after, later, chain, adopt, resolveWith, startPromise, promising, promisingChunks,
  ignoreRejection,
};
