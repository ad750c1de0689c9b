// The blob: URLs of URL.createObjectURL. In a browser all threads share them, but not in Node.

const { inBrowser } = host.profile;

/** @typedef {{ parts: Uint8Array[], type: string }} Content */

/** @type {Map<string, Content | undefined>} One that has been revoked has no content. */
const contents = new Map();
let made = 0;

/** @param {string} address @param {Content} [content] */
function put(address, content) {
  contents.set(address, content);
  if (inBrowser) {
    host.share('blobs', address, content);
  }
}

function catchUp() {
  for (const [address, content] of host.sharedNews('blobs')) {
    contents.set(address, content);
  }
}

/** For a new worker, since nothing is shared before the first. */
function shareAll() {
  catchUp();
  contents.forEach((content, address) => put(address, content));
}

/** @param {any} blob */
function create(blob) {
  const { Blob, partsOf } = require('common/blob');
  if (!(blob instanceof Blob)) {
    throw inBrowser
      ? new TypeError("Failed to execute 'createObjectURL' on 'URL': Overload resolution failed.")
      : require('common/errors').invalidType('obj', 'an instance of Blob', blob);
  }
  // No random number is drawn, so that the program's own stay as they were.
  const [thread, count] = [host.threadId, ++made].map((n) => String(n).padStart(8, '0'));
  const site = inBrowser ? `${require('browser/global').ORIGIN}/` : 'nodedata:';
  const address = `blob:${site}${thread}-0000-4000-8000-0000${count}`;
  put(address, { parts: partsOf(blob), type: blob.type });
  return address;
}

/** @param {string} url */
function contentAt(url) {
  catchUp();
  return contents.get(url.split('#')[0]);
}

module.exports = { create, revoke: put, contentAt, shareAll };
