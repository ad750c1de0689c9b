// localStorage and sessionStorage, which start empty and last for the run.

const { completeGlobals } = require('common/names');

class Storage {
  get length() {
    return Object.keys(this).length;
  }

  key(index) {
    return Object.keys(this)[index] ?? null;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? String(this[key]) : null;
  }

  setItem(key, value) {
    this[key] = String(value);
  }

  removeItem(key) {
    delete this[key];
  }

  clear() {
    Object.keys(this).forEach((key) => this.removeItem(key));
  }
}

module.exports = completeGlobals({
  Storage, localStorage: new Storage(), sessionStorage: new Storage(),
});
