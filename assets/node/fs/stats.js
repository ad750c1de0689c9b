// What stat() and readdir() tell of a file. Its times and its mode are not read from the disk, so
// that a run is the same everywhere.

const { defineMember } = require('common/members');
const store = require('node/fs/store');

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const BLOCK_BYTES = 4096;
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const MACHINE_FACTS = { dev: 2049, nlink: 1, uid: 1000, gid: 1000, rdev: 0, blksize: BLOCK_BYTES };

/** @typedef {{ isFolder?: boolean, isPipe?: boolean, madeMs?: number, changedMs?: number }} Node */

class Entry {
  #node;

  /** @param {Node} node */
  constructor(node) {
    this.#node = node;
  }

  isFile() {
    return !this.isDirectory() && !this.isFIFO();
  }

  isDirectory() {
    return Boolean(this.#node.isFolder);
  }

  isFIFO() {
    return Boolean(this.#node.isPipe);
  }

  isSymbolicLink() {
    return false;
  }
}

class Dirent extends Entry {}

/** The user is told once the program reads such a member.
 * @param {object} stats @param {string} name @param {unknown} value */
function defineSupposed(stats, name, value) {
  function get() {
    host.note('fixed-stats');
    return value;
  }
  /** @param {unknown} given */
  const set = (given) => Object.defineProperty(stats, name, { value: given, writable: true });
  Object.defineProperty(stats, name, { get, set, enumerable: true, configurable: true });
}

class Stats extends Entry {
  /** @param {Node} node */
  constructor(node) {
    super(node);
    this.size = store.sizeOf(node);
    const mode = node.isFolder ? 0o40755 : 0o100644;
    for (const [name, value] of Object.entries({ ...MACHINE_FACTS, mode })) {
      defineSupposed(this, name, value);
    }
    for (const name of TIMES) {
      const written = name === 'birthtime' ? node.madeMs : node.changedMs;
      const moment = host.epoch + (written ?? 0);
      const members = { [`${name}Ms`]: moment, [name]: new Date(moment) };
      if (written === undefined) {
        Object.entries(members).forEach(([key, value]) => defineSupposed(this, key, value));
      } else {
        Object.assign(this, members);
      }
    }
  }

  // A plain copy prints values in place of getters. It must not be asked again how it prints.
  [INSPECT]() {
    const copy = Object.setPrototypeOf({ ...this }, Stats.prototype);
    return defineMember(copy, INSPECT, undefined, false);
  }
}

module.exports = { Stats, Dirent };
