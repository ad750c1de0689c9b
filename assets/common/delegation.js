// Stands between `yield*` in an async generator and its iterable.
//
// When return() is passed on, V8 awaits the inner iterator's answer and is done. QuickJS awaits the
// answer, and then its value too, which is one microtask more. So this wrapper answers at once, and
// the first wait is over while the inner iterator is still at work. The value in its answer is a
// promise that settles together with the real answer, which makes the second wait end on time.

const { iteratorOf } = require('common/for-await');

const TITLE = 'this return() through yield*';

/** @param {Promise<unknown>} answer of the inner iterator */
function answerEarly(answer) {
  const value = new Promise((resolve, reject) => {
    host.whenSettled(answer, (isRejected, result) => {
      if (isRejected) {
        return reject(result);
      }
      return result.done ? resolve(result.value) : host.notModelled(TITLE);
    });
  });
  return { done: true, value };
}

/** @param {any} iterable */
function wrap(iterable) {
  const isSync = iterable[Symbol.asyncIterator] == null;
  const iterator = iteratorOf(iterable);
  // Only these are sure to answer from a later microtask.
  const answersLater = isSync || iterator[Symbol.toStringTag] === 'AsyncGenerator';
  /** @param {unknown} value */
  function finish(value) {
    return answersLater ? answerEarly(iterator.return(value)) : host.notModelled(TITLE);
  }
  const wrapper = {
    [Symbol.asyncIterator]: () => wrapper,
    next: iterator.next.bind(iterator),
    get throw() {
      return iterator.throw?.bind(iterator);
    },
    get return() {
      const canFinish = isSync ? iterator.canFinish() : iterator.return != null;
      return canFinish ? finish : undefined;
    },
  };
  return wrapper;
}

module.exports = { wrap };
