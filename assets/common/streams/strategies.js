// The two queuing strategies that come ready made.

const { completeGlobals } = require('common/names');
const { showAs } = require('common/streams/insides');

const countOne = () => 1;
const countBytes = (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength;

/** @param {string} name @param {Function} size */
function strategyClass(name, size) {
  class Strategy {
    #limit;

    /** @param {{ highWaterMark?: number }} options */
    constructor({ highWaterMark }) {
      if (highWaterMark === undefined) {
        const { coded } = require('common/errors');
        throw coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
      }
      this.#limit = Number(highWaterMark);
    }

    get highWaterMark() {
      return this.#limit;
    }

    get size() {
      return size;
    }
  }
  Object.defineProperty(Strategy, 'name', { value: name });
  showAs(Strategy, (/** @type {Strategy} */ { highWaterMark }) => ({ highWaterMark }));
  return Strategy;
}

module.exports = completeGlobals({
  CountQueuingStrategy: strategyClass('CountQueuingStrategy', countOne),
  ByteLengthQueuingStrategy: strategyClass('ByteLengthQueuingStrategy', countBytes),
});
