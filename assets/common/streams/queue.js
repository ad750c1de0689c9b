// The queue inside a web stream. Its strategy says when it is full.

const { Queue } = require('common/queue');
const { badSize } = require('common/streams/refusals');

/** @typedef {{ highWaterMark?: number, size?: (chunk: any) => number }} Strategy */

class ChunkQueue {
  /** @type {any} Each is a chunk and its size. */
  #items = new Queue();
  #total = 0;
  #limit;
  #measure;

  /** @param {Strategy | undefined} strategy @param {number} usualLimit */
  constructor(strategy, usualLimit) {
    const { highWaterMark = usualLimit, size = () => 1 } = strategy ?? {};
    require('common/errors').requireFunction(size, 'strategy.size');
    this.#limit = Number(highWaterMark);
    this.#measure = size;
    if (!(this.#limit >= 0)) {
      throw badSize('strategy.highWaterMark', this.#limit);
    }
  }

  get isEmpty() {
    return this.#items.length === 0;
  }

  get room() {
    return this.#limit - this.#total;
  }

  get first() {
    return this.#items.at(0).chunk;
  }

  /** @param {unknown} chunk */
  sizeOf(chunk) {
    const size = Number(Reflect.apply(this.#measure, undefined, [chunk]));
    if (!(size >= 0 && size < Infinity)) {
      throw badSize('size', size);
    }
    return size;
  }

  /** @param {unknown} chunk @param {number} size */
  add(chunk, size) {
    this.#items.push({ chunk, size });
    this.#total += size;
  }

  take() {
    const item = this.#items.shift();
    this.#total = Math.max(0, this.#total - (item?.size ?? 0));
    return item?.chunk;
  }

  clear() {
    this.#items.takeAll();
    this.#total = 0;
  }
}

module.exports = { ChunkQueue };
