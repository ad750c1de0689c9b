// How web streams wait. The hosts follow one standard, but spend different numbers of microtasks on
// it, so no reaction in this folder may be added or dropped. Each is named for the screen.

const { inBrowser } = host.profile;

function ignoreRejection() {}

/** A promise for a state, such as `closed`. Nobody has to listen, so it is never unhandled. */
class Latch {
  #pending = Promise.withResolvers();
  isSettled = false;

  get promise() {
    return this.#pending.promise;
  }

  open() {
    this.isSettled = true;
    this.#pending.resolve(undefined);
  }

  /** One that has settled already gets a new promise. @param {unknown} error */
  fail(error) {
    if (this.isSettled) {
      this.reset();
    }
    this.isSettled = true;
    host.react(this.promise, undefined, ignoreRejection);
    this.#pending.reject(error);
  }

  reset() {
    this.isSettled = false;
    this.#pending = Promise.withResolvers();
  }
}

/** A new promise, which takes two more microtasks to follow a promise. @param {unknown} value */
function adopt(value) {
  return new Promise((resolve) => resolve(value));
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

module.exports = { Latch, adopt, startPromise, promising, promisingChunks, ignoreRejection };
