// Stands between a `for await` loop and its iterable. QuickJS does not await return() when such a
// loop is left early, so this wrapper has no return(): the code inserted round the loop calls
// close() and awaits the result itself.

function requireResult(result) {
  if (Object(result) !== result) {
    throw new TypeError(`Iterator result ${String(result)} is not an object`);
  }
  return result;
}

// One step of the standard's async-from-sync iterator.
function stepAsync(step, onError) {
  try {
    const result = step();
    if (result === undefined) {
      return Promise.resolve({ value: undefined, done: true });
    }
    const done = Boolean(result.done);
    const unwrapItem = (value) => ({ value, done });
    return host.react(result.value, unwrapItem, done ? undefined : onError);
  } catch (error) {
    return Promise.reject(error);
  }
}

function fromSync(iterator) {
  const next = iterator.next;
  function closeAndRethrow(error) {
    if (!host.profile.slowAwait) {
      // The rejection that led here is the error that counts.
      require('common/attempt').attempt(() => iterator.return?.());
    }
    throw error;
  }
  function finish(args) {
    const method = iterator.return;
    return method == null ? undefined : requireResult(method.apply(iterator, args));
  }
  function raise(error) {
    if (iterator.throw == null) {
      iterator.return?.();
      throw new TypeError("The iterator does not provide a 'throw' method");
    }
    return requireResult(iterator.throw(error));
  }
  return {
    next: (...args) => stepAsync(() => requireResult(next.apply(iterator, args)), closeAndRethrow),
    return: (...args) => stepAsync(() => finish(args)),
    throw: (error) => stepAsync(() => raise(error), closeAndRethrow),
    canFinish: () => iterator.return != null,
  };
}

function iteratorOf(iterable) {
  if (iterable == null) {
    const key = 'Symbol(Symbol.asyncIterator)';
    throw new TypeError(`Cannot read properties of ${iterable} (reading '${key}')`);
  }
  const method = iterable[Symbol.asyncIterator];
  if (method != null) {
    return method.call(iterable);
  }
  const syncMethod = iterable[Symbol.iterator];
  if (typeof syncMethod !== 'function') {
    const message = `${typeof iterable} is not async iterable`;
    host.doubtWording(message);
    throw new TypeError(message);
  }
  return fromSync(syncMethod.call(iterable));
}

class Loop {
  open = false;
  result = undefined;

  constructor(site, iterable) {
    this.site = site;
    this.iterator = iteratorOf(iterable);
    this.step = this.iterator.next;
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  next() {
    this.open = false;
    return host.awaitItem(this.site, this.step.call(this.iterator));
  }

  // Returns whether there is a result to await.
  close() {
    this.open = false;
    const method = this.iterator.return;
    if (method == null) {
      return false;
    }
    this.result = host.awaitItem(this.site, method.call(this.iterator));
    return true;
  }
}

module.exports = { wrap: (site, iterable) => new Loop(site, iterable), iteratorOf, requireResult };
