// The two queuing strategies that come ready made.

const { completeGlobals } = require('common/names');
const { showAs } = require('common/streams/insides');

const countOne = () => 1;
const countBytes = (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength;

/** @param {{ highWaterMark?: number }} options */
function limitIn({ highWaterMark }) {
  if (highWaterMark === undefined) {
    const { coded } = require('common/errors');
    throw coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
  }
  return Number(highWaterMark);
}

class CountQueuingStrategy {
  #limit;

  /** @param {{ highWaterMark?: number }} options */
  constructor(options) {
    this.#limit = limitIn(options);
  }

  get highWaterMark() {
    return this.#limit;
  }

  get size() {
    return countOne;
  }
}

class ByteLengthQueuingStrategy {
  #limit;

  /** @param {{ highWaterMark?: number }} options */
  constructor(options) {
    this.#limit = limitIn(options);
  }

  get highWaterMark() {
    return this.#limit;
  }

  get size() {
    return countBytes;
  }
}

for (const Class of [CountQueuingStrategy, ByteLengthQueuingStrategy]) {
  showAs(Class, (/** @type {CountQueuingStrategy} */ { highWaterMark }) => ({ highWaterMark }));
}

module.exports = completeGlobals({ CountQueuingStrategy, ByteLengthQueuingStrategy });
