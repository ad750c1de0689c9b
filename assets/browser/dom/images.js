// <img>. A new source is looked at in a microtask, and `load` or `error` always comes in a task.

const { fire } = require('common/event-target');
const { prototypeOf } = require('common/names');
const { createElement } = require('browser/dom/element');
const { sizeOfImage } = require('browser/dom/image-sizes');
const { NODE, announce, attributeOf, domError, isConnected } = require('browser/dom/tree');
const { postEventTask } = require('browser/event-tasks');
const { LOCAL_FETCH_MS, fetchLinked, holdLoad } = require('browser/fetching');
const { forceLayout, layout } = require('browser/style/updates');

/**
 * @typedef {{ width: number, height: number } | null | undefined} Outcome as from sizeOfImage
 *
 * @typedef {object} Request
 * @property {string} address
 * @property {boolean} isComplete
 * @property {() => void} release lets the page's load event go
 * @property {((isImage: boolean) => void)[]} decodings
 * @property {number} [task]
 */

/** @type {Map<string, Outcome>} The images that have loaded, by address. */
const cache = new Map();
/** @type {boolean | undefined} */
let isFirstVisit;

/** @param {PageNode} image @param {Request} request @param {Outcome} size */
function complete(image, request, size) {
  const type = size === undefined ? 'error' : 'load';
  if (size !== undefined) {
    cache.set(request.address, size);
  }
  request.isComplete = true;
  image[NODE].size = size;
  layout.version += Number(isConnected(image));
  announce({ type: 'state', target: image });
  request.task = postEventTask(image, type, () => {
    fire(image, type);
    request.release();
  });
  request.decodings.splice(0).forEach((settle) => settle(size !== undefined));
}

/** @param {string} address @returns {{ size: Outcome, delay: number }} */
function fetchImage(address) {
  const { bytes, delay, isRemote } = address ? fetchLinked(address) : { delay: 0 };
  return { size: bytes ? sizeOfImage(bytes) : (isRemote ? null : undefined), delay };
}

/** After a reload, Chromium mostly still has the images that needed no request.
 * @param {string} address */
function fillCache(address) {
  const isNewData = address.startsWith('data:') && !cache.has(address);
  const size = isNewData ? fetchImage(address).size : undefined;
  if (size !== undefined && !(isFirstVisit ??= host.race('first-visit'))) {
    cache.set(address, size);
  }
}

/** @param {PageNode} image @param {Request} request */
function fetchFor(image, request) {
  const { size, delay } = fetchImage(request.address);
  const arrive = () => complete(image, request, size);
  if (delay === 0) {
    arrive();
  } else {
    const label = host.label('io', 'image', request.address.slice(-24));
    request.task = host.post(label, arrive, { delay, racy: true });
  }
}

/** @param {Request | undefined} request */
function abandon(request) {
  host.cancel(request?.task);
  request?.release();
  request?.decodings.forEach((settle) => settle(false));
}

/** The standard's "update the image data". @param {PageNode} image */
function updateImage(image) {
  const state = image[NODE];
  const address = attributeOf(image, 'src')?.trim();
  const old = state.request;
  if (address === undefined) {
    Object.assign(state, { request: undefined, size: undefined });
    abandon(old);
    return;
  }
  /** @type {Request} */
  const request = { address, isComplete: address === '', release: holdLoad(), decodings: [] };
  state.request = request;
  abandon(old);
  fillCache(address);
  if (cache.has(address)) {
    complete(image, request, cache.get(address));
  } else {
    const begin = () => state.request === request && fetchFor(image, request);
    host.microtask(begin, host.label('microtask', 'image', 'start loading'));
  }
}

/** @param {PageNode} image */
function decode(image) {
  const { request, size } = image[NODE];
  const labelFor = (/** @type {Work} */ work) => host.label(work, 'decode', 'image');
  return new Promise((resolve, reject) => {
    /** @param {boolean} isImage */
    const settle = (isImage) => (isImage
      ? host.post(labelFor('task'), () => resolve(undefined), { delay: LOCAL_FETCH_MS })
      : reject(domError('The source image cannot be decoded.', 'EncodingError')));
    if (request?.isComplete === false) {
      request.decodings.push(settle);
    } else {
      host.microtask(() => settle(size !== undefined), labelFor('microtask'));
    }
  });
}

/** @param {PageNode} image @param {'width' | 'height'} side @returns {number} */
function naturalSize(image, side) {
  const { size } = image[NODE];
  return size === null ? host.notModelled('the size of this image') : (size?.[side] ?? 0);
}

/** @param {PageNode} image @param {'width' | 'height'} side */
function shownSize(image, side) {
  const written = Number.parseInt(attributeOf(image, side), 10);
  const natural = written >= 0 ? written : naturalSize(image, side);
  forceLayout(side, image);
  const isShown = image[NODE].style?.isRendered && image[NODE].size;
  const box = isShown && require('browser/layout').measure(image, side);
  return box ? Math.round(box.content[side]) : natural;
}

/** @param {unknown[]} sizes */
function Image(...sizes) {
  const image = createElement('img');
  ['width', 'height'].slice(0, sizes.length).forEach((side, index) => {
    image.setAttribute(side, sizes[index]);
  });
  return image;
}
Image.prototype = prototypeOf('HTMLImageElement');

/** @param {'width' | 'height'} side */
const sizeMember = (side) => ({
  get: (/** @type {PageNode} */ image) => shownSize(image, side),
  /** @param {PageNode} image @param {unknown} value */
  set: (image, value) => image.setAttribute(side, value),
});

module.exports = {
  Image, updateImage, decode, width: sizeMember('width'), height: sizeMember('height'),
  naturalWidth: (/** @type {PageNode} */ image) => naturalSize(image, 'width'),
  naturalHeight: (/** @type {PageNode} */ image) => naturalSize(image, 'height'),
};
