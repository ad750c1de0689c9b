// The blob: URLs of URL.createObjectURL. A browser's worker starts with a copy of its parent's.

const { inBrowser } = host.profile;

/** @typedef {{ parts: Uint8Array[], type: string }} Content */

/** @type {Map<string, Content | undefined>} One that has been revoked has no content. */
const contents = new Map();

/** @param {any} blob */
function create(blob) {
  const { Blob, partsOf } = require('common/blob');
  if (!(blob instanceof Blob)) {
    throw inBrowser
      ? new TypeError("Failed to execute 'createObjectURL' on 'URL': Overload resolution failed.")
      : require('common/errors').invalidType('obj', 'an instance of Blob', blob);
  }
  // No random number is drawn, so that the program's own stay as they were.
  const [thread, count] = [host.threadId, contents.size].map((n) => String(n).padStart(8, '0'));
  const site = inBrowser ? `${require('browser/global').ORIGIN}/` : 'nodedata:';
  const address = `blob:${site}${thread}-0000-4000-8000-0000${count}`;
  contents.set(address, { parts: partsOf(blob), type: blob.type });
  return address;
}

/** @param {string} address */
function revoke(address) {
  if (contents.has(address)) {
    contents.set(address, undefined);
  }
}

/** @param {string} url @returns {{ bytes: Uint8Array, type: string } | undefined} */
function contentAt(url) {
  const [address] = url.split('#');
  if (!contents.has(address) && /-0000-4000-8000-\d+$/.test(address)) {
    host.notModelled('a blob: URL that another thread has made');
  }
  const content = contents.get(address);
  return content && { bytes: require('common/blob').joinBytes(content.parts), type: content.type };
}

module.exports = {
  create,
  revoke,
  contentAt,
  share: () => [...contents],
  adopt: (/** @type {[string, Content][]} */ all) => all.forEach((each) => contents.set(...each)),
};
