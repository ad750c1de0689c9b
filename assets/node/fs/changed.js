// The paths that the program has written or removed. Modules are loaded from the disk, where those
// changes are not.

/** @type {Set<string>} */
module.exports = new Set();
