// Array.fromAsync, which QuickJS lacks.

const { attempt } = require('common/attempt');
const { iteratorOf, requireResult } = require('common/for-await');
const { defineMember } = require('common/members');

function methodOf(items, key) {
  const method = items[key];
  if (method != null && typeof method !== 'function') {
    throw new TypeError(`${typeof method} is not a function`);
  }
  return method;
}

// An iterable that does not make the program's getters run a second time.
function iterableOf(items) {
  for (const key of [Symbol.asyncIterator, Symbol.iterator]) {
    const method = methodOf(items, key);
    if (method) {
      return { [key]: () => method.call(items) };
    }
  }
  return undefined;
}

async function fromAsync(Class, items, convert, self) {
  if (convert !== undefined && typeof convert !== 'function') {
    throw new TypeError(`${typeof convert} is not a function`);
  }
  const iterable = iterableOf(items);
  const length = iterable ? undefined : Math.max(Math.trunc(+items.length) || 0, 0);
  const isConstructor = attempt(() => Reflect.construct(Object, [], Class));
  const result = Reflect.construct(isConstructor ? Class : Array, iterable ? [] : [length]);
  let index = 0;
  const iterator = iterable && iteratorOf(iterable);
  const next = iterator?.next;
  try {
    for (; iterator; index++) {
      const step = requireResult(await next.call(iterator));
      if (step.done) {
        break;
      }
      const item = step.value;
      defineMember(result, index, convert ? await convert.call(self, item, index) : item);
    }
  } catch (error) {
    // Unlike `for await`, V8 closes the iterator even when the failure was its own.
    try {
      const close = iterator.return;
      if (close != null) {
        await close.call(iterator);
      }
    } catch {
      // The first error is the one that counts.
    }
    throw error;
  }
  for (; index < length; index++) {
    const item = await items[index];
    defineMember(result, index, convert ? await convert.call(self, item, index) : item);
  }
  result.length = index;
  return result;
}

module.exports = { fromAsync };
