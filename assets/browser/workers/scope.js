// The inside of a worker: its global object, and how it starts and fails.

const { DOMException } = require('common/dom-exception');
const { LISTENERS_CHANGED } = require('common/event-target');
const { defineMember } = require('common/members');
const { instanceOf, prototypeOf } = require('common/names');
const ports = require('common/ports');
const { URL } = require('common/url');
const { eventLabel } = require('browser/event-tasks');
const { postToThread, receiveFromThread } = require('browser/messages');
const { OPEN, HAS_RUN, ERROR, urlFrom, fetchScript } = require('browser/workers/protocol');

const IMPORT_MS = 1;
const URL_PARTS = 'href origin protocol host hostname port pathname search hash'.split(' ');
// A worker has none of these, or else one that is not modelled and so becomes a stand-in.
const OF_A_PAGE = ['requestAnimationFrame', 'cancelAnimationFrame', 'requestIdleCallback',
  'cancelIdleCallback', 'BroadcastChannel', 'FormData'];

/** @type {{ port: number, href: string, name: string, isModule: boolean }} */
const start = host.takeMessage(host.parentPort)?.content;
const self = host.global;
const url = new URL(start.href);
const parts = Object.fromEntries(URL_PARTS.map((part) => [part, url[part]]));
const location = instanceOf('WorkerLocation', parts);
let isOpen = false;

function listen() {
  ports.listen(start.port, isOpen ? [eventLabel(self, 'message'), 0] : [], receive);
}

/** @param {number} kind @param {unknown} content */
function receive(kind, content) {
  if (kind === ports.DATA) {
    receiveFromThread(self, content);
  }
}

/** @param {unknown[]} given */
function postMessage(...given) {
  postToThread(start.port, self, given);
}

/** @param {unknown[]} addresses */
function importScripts(...addresses) {
  const failed = "Failed to execute 'importScripts' on 'WorkerGlobalScope': ";
  if (start.isModule) {
    throw new TypeError(`${failed}Module scripts don't support importScripts().`);
  }
  const invalid = addresses.find((address) => !urlFrom(address));
  if (invalid !== undefined) {
    throw new DOMException(`${failed}The URL '${invalid}' is invalid.`, 'SyntaxError');
  }
  for (const each of addresses.map(urlFrom)) {
    const path = fetchScript(each);
    host.block(IMPORT_MS);
    if (!path) {
      throw new DOMException(`${failed}The script at '${each}' failed to load.`, 'NetworkError');
    }
    host.importScript({ path });
  }
}

function makeGlobals() {
  const { name } = start;
  const members = { name, origin: url.origin, postMessage, importScripts, close: host.close };
  OF_A_PAGE.forEach((each) => delete self[each]);
  Object.entries(members).forEach(([key, value]) => defineMember(self, key, value, false));
  defineMember(location, 'toString', () => url.href, false);
  Object.defineProperties(self, {
    location: { value: location },
    [Symbol.toStringTag]: { value: 'DedicatedWorkerGlobalScope', configurable: true },
    [Symbol.for('nodejs.util.inspect.custom')]: { value: () => self[Symbol.toStringTag] },
    [LISTENERS_CHANGED]: { value: listen },
  });
  Object.setPrototypeOf(self, prototypeOf('DedicatedWorkerGlobalScope'));
  host.deferNames(self, 'global');
}

/** Its parent holds its messages until it has heard that the script has run. */
function runScript() {
  host.runScript();
  host.sendMessage(start.port, HAS_RUN, undefined);
  ports.listen(host.parentPort, Object.assign([], { [OPEN]: 0 }), () => {
    isOpen = true;
    listen();
  });
}

function load() {
  makeGlobals();
  listen();
  host.post(0, runScript, { carrier: true });
}

/** @param {{ message: string }} [fields] of its event, unless a module has failed to load */
function passErrorOn(fields) {
  host.sendMessage(start.port, ERROR, fields, fields?.message ?? 'failed to load');
}

module.exports = { load, location, passErrorOn };
