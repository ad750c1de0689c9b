// The files that a page fetches by itself. Its load event waits for them all.

const LOCAL_FETCH_MS = 1;

let inFlight = 0;
/** @type {(() => void) | undefined} */
let whenNoneInFlight;

/** Holds back the page's load event. @returns {() => void} lets it go; it may be called again */
function holdLoad() {
  let isHeld = true;
  inFlight++;
  return () => {
    inFlight -= Number(isHeld);
    isHeld = false;
    if (inFlight === 0) {
      whenNoneInFlight?.();
    }
  };
}

/** A task that the load event waits for.
 * @param {Label} label @param {number} delay @param {() => void} action */
function postLoad(label, delay, action) {
  const release = holdLoad();
  function arrive() {
    action();
    release();
  }
  host.post(label, arrive, { carrier: true, delay });
}

/** @param {() => void} action */
function whenAllHaveLoaded(action) {
  whenNoneInFlight = () => {
    whenNoneInFlight = undefined;
    action();
  };
  if (inFlight === 0) {
    whenNoneInFlight();
  }
}

/** @param {string} address @returns {Uint8Array | undefined} */
function dataIn(address) {
  const reply = require('common/attempt').attempt(() => require('common/fetch').replyFor(address));
  return reply && (reply.bytes ?? new Uint8Array(host.encode(reply.body)));
}

/** Gives no bytes for a file that is missing, or that is remote and has no --reply.
 * @param {string} address @returns {{ bytes?: Uint8Array, delay: number, isRemote: boolean }} */
function fetchLinked(address) {
  if (/^(data|blob):/.test(address)) {
    const delay = address.startsWith('blob:') ? LOCAL_FETCH_MS : 0;
    return { bytes: dataIn(address), delay, isRemote: false };
  }
  if (/^(https?:)?\/\//i.test(address)) {
    host.note('simulated-reply', address);
    const reply = host.replyFor(address);
    const bytes = reply === undefined ? undefined : new Uint8Array(host.encode(reply));
    return { bytes, delay: host.latencyFor(address), isRemote: true };
  }
  // A stray % is part of the file's name.
  const escaped = address.replace(/%(?![\da-f]{2})/gi, '%25');
  const file = host.linkedFile(require('browser/es-modules').locate(escaped, host.mainPath));
  return { bytes: file && new Uint8Array(file), delay: LOCAL_FETCH_MS, isRemote: false };
}

module.exports = {
  LOCAL_FETCH_MS, holdLoad, postLoad, whenAllHaveLoaded, fetchLinked,
  awaitsFile: () => inFlight > 0,
};
