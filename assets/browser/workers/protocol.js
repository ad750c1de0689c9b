// What a worker and its parent share. They have two channels. One has the program's messages, and
// all else that the worker says, in one order. The other tells the worker to start and to listen.

const { attempt } = require('common/attempt');
const { FIRST_OWN_KIND } = require('common/ports');

const START = FIRST_OWN_KIND; // to the worker: its options
const OPEN = START + 1; // to the worker: it may now have its messages
const HAS_RUN = OPEN + 1; // its script has ended, or has come to its first await
const ERROR = HAS_RUN + 1; // what nobody caught there; or nothing, if its modules did not load

/** Relative to the page, or to the script of the worker that asks.
 * @param {unknown} address @returns {any} a URL, or null */
function urlFrom(address) {
  const { location } = require(host.threadId ? 'browser/workers/scope' : 'browser/navigation');
  return require('common/url').URL.parse(address, location.href);
}

/** @param {any} url @param {boolean} [isModule] which must be labelled as JavaScript
 * @returns {string | undefined} the path of its file, if that can be loaded */
function fetchScript(url, isModule) {
  if (/^(data|blob):/.test(url.href)) {
    const reply = attempt(() => require('common/fetch').replyFor(url.href));
    const isUsable = !isModule || /(java|ecma)script/.test(reply?.headers['content-type']);
    return reply && isUsable ? host.adoptText(`[${url.protocol.slice(0, -1)}]`, reply.body) : undefined;
  }
  const path = require('browser/es-modules').locate(url.href, host.mainPath);
  return host.sourceText(path) === undefined ? undefined : path;
}

module.exports = { START, OPEN, HAS_RUN, ERROR, urlFrom, fetchScript };
