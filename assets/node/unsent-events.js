// Events that Node emits, and that are not modelled. A listener for one may wait for ever.

/** Stops the run at the moment when Node would call such a listener.
 * @param {any} emitter @param {string[]} names */
function refuseListeners(emitter, names) {
  const heard = names.find((name) => emitter.listenerCount(name) > 0);
  if (heard) {
    host.notModelled(`the ${heard} event`);
  }
}

module.exports = { refuseListeners };
