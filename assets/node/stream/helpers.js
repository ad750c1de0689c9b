// The methods of Readable that are named after those of arrays. Each `await` here costs the
// microtask that it costs in Node, so none may be added or dropped.

const { abortError, coded, outOfRange, requireFunction, requireSignal, requireType } =
  require('common/errors');
const { streamOf } = require('node/stream/from');
const { Mapping, SKIP } = require('node/stream/mapping');

/**
 * @typedef {AsyncIterable<any> & Record<string, any>} Stream
 * @typedef {{ signal?: any } | undefined} Options
 */

/** @param {Options} options */
function signalIn(options) {
  if (options !== undefined && options !== null) {
    requireType(options, 'options', 'object');
    requireSignal(options.signal ?? undefined);
  }
  return options?.signal;
}

/** @param {any} signal */
function checkSignal(signal, givesCause = false) {
  if (signal?.aborted) {
    throw abortError(givesCause ? signal : undefined);
  }
}

/** @param {unknown} given */
function countOf(given) {
  const count = Number(given) || 0;
  if (count < 0) {
    throw outOfRange('number', '>= 0', count);
  }
  return count;
}

/** @param {Stream} stream @param {Function} convert @param {Options} options */
function mapped(stream, convert, options) {
  requireFunction(convert, 'fn');
  signalIn(options);
  return new Mapping(options).resultsOf(stream, convert);
}

/** @param {Stream} stream @param {Function} test @param {Options} options */
function filtered(stream, test, options) {
  requireFunction(test, 'fn');
  /** @param {unknown} chunk @param {object} context */
  const keepIfWanted = async (chunk, context) => ((await test(chunk, context)) ? chunk : SKIP);
  return mapped(stream, keepIfWanted, options);
}

/** @param {AsyncIterable<any>} groups */
async function* flattened(groups) {
  for await (const group of groups) {
    yield* group;
  }
}

/** @param {Stream} stream @param {number} start @param {number} end @param {unknown} signal */
async function* sliced(stream, start, end, signal) {
  let seen = 0;
  checkSignal(signal);
  for await (const chunk of stream) {
    checkSignal(signal);
    if (seen >= start && seen < end) {
      yield chunk;
    }
    if (++seen >= end) {
      return;
    }
  }
}

/**
 * @template T @param {Stream} stream @param {Function} test @param {Options} options
 * @param {(chunk: unknown) => T} answer @param {T} otherwise
 */
async function search(stream, test, options, answer, otherwise) {
  for await (const chunk of filtered(stream, test, options)) {
    return answer(chunk);
  }
  return otherwise;
}

/** @this {Stream} @param {Function} reducer @param {[unknown?, Options?]} rest */
async function reduce(reducer, ...rest) {
  requireFunction(reducer, 'reducer');
  const signal = signalIn(rest[1]);
  if (signal?.aborted) {
    const error = abortError(signal);
    await this.once('error', () => {}).destroy(error);
    throw error;
  }
  const controller = new (require('common/abort').AbortController)();
  signal?.addEventListener('abort', () => controller.abort(), { once: true });
  let [total] = rest;
  let hasTotal = rest.length > 0;
  try {
    for await (const chunk of this) {
      checkSignal(signal);
      total = hasTotal ? await reducer(total, chunk, { signal: controller.signal }) : chunk;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (!hasTotal) {
    const message = 'Reduce of an empty stream requires an initial value';
    throw coded(TypeError, 'ERR_MISSING_ARGS', message);
  }
  return total;
}

/** @type {Record<string, (this: Stream, first: any, options: Options) => unknown>} */
const helpers = {
  map(convert, options) {
    return streamOf(mapped(this, convert, options));
  },
  filter(test, options) {
    return streamOf(filtered(this, test, options));
  },
  flatMap(convert, options) {
    return streamOf(flattened(mapped(this, convert, options)));
  },
  drop(count, options) {
    return streamOf(sliced(this, countOf(count), Infinity, signalIn(options)));
  },
  take(count, options) {
    return streamOf(sliced(this, 0, countOf(count), signalIn(options)));
  },
  find(test, options) {
    return search(this, test, options, (chunk) => chunk, undefined);
  },
  some(test, options) {
    return search(this, test, options, () => true, false);
  },
  async every(test, options) {
    requireFunction(test, 'fn');
    /** @param {unknown} chunk @param {object} context */
    const fails = async (chunk, context) => !(await test(chunk, context));
    return await search(this, fails, options, () => false, true);
  },
  async forEach(visit, options) {
    requireFunction(visit, 'fn');
    /** @param {unknown} chunk @param {object} context */
    async function visitChunk(chunk, context) {
      await visit(chunk, context);
      return SKIP;
    }
    await mapped(this, visitChunk, options).next();
  },
  async toArray(options) {
    const signal = signalIn(options);
    const chunks = [];
    for await (const chunk of this) {
      checkSignal(signal, true);
      chunks.push(chunk);
    }
    return chunks;
  },
  reduce,
};

module.exports = helpers;
