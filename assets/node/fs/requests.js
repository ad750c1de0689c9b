// A request of `fs`, as its trips to the thread pool. Each trip needs a poll phase of its own, so
// other work can come between them: `writeFile` opens and empties the file, writes it, and closes
// it, and a reader may find it empty.

const { operations, exists, optionsOf, toBytes, pathOf } = require('node/fs/operations');
const { abortError } = require('common/errors');

const TRIP_MS = 0.06;
const CHUNK_BYTES = 512 * 1024;
const CHANGES_SECOND = ['rename', 'copyFile'];
const CHANGES = [
  'write', 'writeFile', 'appendFile', 'unlink', 'rm', 'mkdir', 'rmdir', ...CHANGES_SECOND,
];

/**
 * @typedef {object} Trip
 * @property {string} [name] left out where the request has only this one
 * @property {() => unknown} act what the worker does; the last to give a result gives the request's
 * @property {boolean} [changesFile]
 * @property {boolean} [cleansUp] it is made even after an error
 */

/** @type {Map<unknown, number>} */
const fileNumbers = new Map();
/** The trips that have yet to act, each by the function that makes it do so. `changes` is the
 * number of the file that one will change, until a synchronous call has raced with it.
 * @type {Map<() => void, { handle: Handle, changes?: number, isPromised: boolean }>} */
const underWay = new Map();

/** @param {number} bytes @param {(start: number) => Trip} trip @returns {Trip[]} */
function inChunks(bytes, trip) {
  const length = Math.max(1, Math.ceil(bytes / CHUNK_BYTES));
  return Array.from({ length }, (_, i) => trip(i * CHUNK_BYTES));
}

/** @param {string} name @returns {Trip} */
const idleTrip = (name) => ({ name, act() {} });

/** Puts trips that use a descriptor between those that open and close it.
 * @param {unknown} path @param {string | undefined} flag
 * @param {(descriptor: () => number) => Trip[]} between @returns {Trip[]} */
function withOpenFile(path, flag, between) {
  if (typeof path === 'number') {
    return between(() => path);
  }
  let fd = -1;
  function open() {
    fd = operations.open(path, flag);
  }
  return [
    { name: 'open', act: open, changesFile: /[wa]/.test(flag ?? '') },
    ...between(() => fd),
    { name: 'close', act: () => operations.close(fd), cleansUp: true },
  ];
}

/** Node reads no more than `stat` found, unless that was nothing.
 * @param {any[]} args @param {boolean} promised @returns {Trip[]} */
function tripsOfRead([path, options], promised) {
  const { encoding, flag } = optionsOf(options);
  const expected = typeof path !== 'number' && exists(path) ? operations.stat(path).size : 0;
  return withOpenFile(path, flag, (fd) => {
    let size = 0;
    function stat() {
      size = operations.fstat(fd()).size;
    }
    function read() {
      const content = operations.readFile(fd()).subarray(0, size || undefined);
      return encoding ? content.toString(encoding) : content;
    }
    const reads = inChunks(expected, (at) => (at ? idleTrip('read') : { name: 'read', act: read }));
    const findsEnd = promised && host.profile.readsToTheEnd;
    return [{ name: 'stat', act: stat }, ...reads, ...(findsEnd ? [idleTrip('read')] : [])];
  });
}

/** @param {any[]} args @param {string} usualFlag @param {boolean} promised @returns {Trip[]} */
function tripsOfWrite([path, data, options], usualFlag, promised) {
  const { encoding, flag = usualFlag } = optionsOf(options);
  // The worker reads a buffer as it is when its turn comes.
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : toBytes(data, encoding);
  return withOpenFile(path, flag, (fd) => inChunks(promised ? bytes.length : 0, (at) => ({
    name: 'write',
    changesFile: true,
    act() {
      operations.write(fd(), bytes.subarray(at, promised ? at + CHUNK_BYTES : undefined));
    },
  })));
}

/** @param {string} name @param {any[]} args @param {boolean} promised @returns {Trip[]} */
function tripsOf(name, args, promised) {
  const whole = { act: () => operations[name](...args), changesFile: CHANGES.includes(name) };
  const opens = typeof args[0] !== 'number';
  const writes = opens && (name === 'writeFile' || name === 'appendFile');
  if (name !== 'readFile' && !writes) {
    return [whole];
  }
  const usualFlag = name === 'appendFile' ? 'a' : 'w';
  const trips = writes ? tripsOfWrite(args, usualFlag, promised) : tripsOfRead(args, promised);
  if (!opens || !host.profile.oneTripFiles) {
    return trips;
  }
  const isSmall = trips.filter((trip) => trip.name === (writes ? 'write' : 'read')).length === 1;
  return isSmall ? [whole] : trips.filter((trip) => trip.name !== 'stat');
}

/** @param {unknown} path @returns {number | undefined} */
function numberOf(path) {
  const key = typeof path === 'number' ? path : pathOf(path);
  if (!fileNumbers.has(key)) {
    fileNumbers.set(key, fileNumbers.size + 1);
  }
  return fileNumbers.get(key);
}

/** A worker does not wait for the main thread, so a synchronous call finds what it has done. One
 * that has only just begun on the same file may be done too.
 * @param {unknown} path the call's first argument */
function catchUp(path) {
  for (const [act, trip] of underWay) {
    const isRival = trip.changes && typeof path === 'string' && trip.changes === numberOf(path);
    if (host.hasEnded(trip.handle) || (isRival && host.race('quick-worker'))) {
      act();
    } else if (isRival) {
      trip.changes = undefined;
    }
  }
}

/** @param {string} name @param {any[]} args
 * @param {Function | null} shown the user's callback, if there is one
 * @param {(error: unknown, result?: unknown) => void} finish */
function request(name, args, shown, finish) {
  const trips = tripsOf(name, args, !shown);
  const signal = args.at(-1)?.signal;
  const file = numberOf(args[CHANGES_SECOND.includes(name) ? 1 : 0]);
  /** @type {unknown} */
  let error = null;
  /** @type {unknown} */
  let result;

  // Where it is plain that the file cannot be opened, that trip is the one that calls back.
  const looksLast = trips.map((trip) => trip === trips.at(-1)
    || (trip.name === 'open' && !trip.changesFile && !exists(args[0])));
  const labels = trips.map((trip, index) => (shown && looksLast[index]
    ? host.label('io', trip.name ? `${name}/${trip.name}` : `fs.${name}`, shown)
    : host.label('io', `fs.${name}`, trip.name ?? '')));

  /** @param {number} index */
  function makeTrip(index) {
    const trip = trips[index];
    function act() {
      try {
        result = (underWay.delete(act) ? trip.act() : undefined) ?? result;
      } catch (thrown) {
        error ??= thrown;
      }
    }
    function done() {
      act();
      const hasNoFile = error && trip.name === 'open';
      error = signal?.aborted ? abortError(signal) : error;
      const next = trips.findIndex((each, i) => i > index && (!error || each.cleansUp));
      return hasNoFile || next < 0 ? finish(error, result) : makeTrip(next);
    }
    const options = { file: trip.cleansUp ? 0 : file, changesFile: trip.changesFile };
    const handle = host.pool(labels[index], done, TRIP_MS, looksLast[index], options);
    underWay.set(act, { handle, changes: trip.changesFile ? file : undefined, isPromised: !shown });
  }
  makeTrip(0);
}

/** By the names that process.getActiveResourcesInfo gives them. */
function activeRequests() {
  return [...underWay.values()].map((trip) => (trip.isPromised ? 'FSReqPromise' : 'FSReqCallback'));
}

module.exports = { request, catchUp, activeRequests };
