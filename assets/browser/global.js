// What the global object of a page shares with that of a worker.

const { EventTarget } = require('common/event-target');
const { defineMember } = require('common/members');
const { suppliers } = require('common/names');

const ORIGIN = 'http://localhost';

for (const [name, value] of Object.entries({ EventTarget, self: host.global, origin: ORIGIN })) {
  defineMember(host.global, name, value, false);
}

// The record has the fields of those kinds of event that are modelled, and all have this one.
/** @param {string} name */
const isEventClass = (name) => host.recorded(`${name}.prototype`, 'isTrusted');
suppliers.push((/** @type {string} */ owner, /** @type {string} */ name) =>
  owner === 'global' && isEventClass(name)
  && { value: require('browser/events').classNamed(name), writable: true });

module.exports = { ORIGIN };
