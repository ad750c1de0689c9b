// Finds the BroadcastChannels of one name, in all threads.

const { DATA, pack, peerOf } = require('common/ports');

/** @type {Map<number, string>} The name of each port. One that has closed drops what it is sent. */
const names = new Map();

/** @param {string} name @returns {number} the port on which the new member hears */
function joinBroadcasts(name) {
  const port = host.newChannel();
  names.set(port, name);
  host.share('broadcasts', String(port), name);
  return port;
}

/** @param {string} name @param {number} from @param {unknown} message */
function broadcast(name, from, message) {
  const packed = pack(undefined, message);
  host.sharedSince('broadcasts', 0).forEach(({ key, value }) => names.set(Number(key), value));
  for (const [port, other] of names) {
    if (other === name && port !== from) {
      host.sendMessage(peerOf(port), DATA, packed, message);
    }
  }
}

module.exports = { joinBroadcasts, broadcast };
