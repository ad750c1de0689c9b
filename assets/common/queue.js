// First in, first out. In QuickJS, an array's shift() moves all that is left.

/** @template T */
class Queue {
  /** @type {(T | undefined)[]} */
  #items = [];
  #first = 0;

  get length() {
    return this.#items.length - this.#first;
  }

  /** @param {number} index from the front */
  at(index) {
    return this.#items[this.#first + index];
  }

  /** @param {T} item */
  push(item) {
    this.#items.push(item);
  }

  /** @param {T} item */
  unshift(item) {
    if (this.#first > 0) {
      this.#items[--this.#first] = item;
    } else {
      this.#items.unshift(item);
    }
  }

  shift() {
    if (this.length === 0) {
      return undefined;
    }
    if (this.#first > this.length) {
      this.#items = this.toArray();
      this.#first = 0;
    }
    const item = this.#items[this.#first];
    this.#items[this.#first++] = undefined;
    return item;
  }

  toArray() {
    return /** @type {T[]} */ (this.#items.slice(this.#first));
  }

  takeAll() {
    const items = this.toArray();
    this.#items = [];
    this.#first = 0;
    return items;
  }
}

module.exports = { Queue };
