// The size of an image, from the start of its file. Nothing is decoded.

/** @typedef {{ width: number, height: number }} Size */

const DEFAULT_SIZE = { width: 300, height: 150 };

/** The first "start of frame" segment has it. @param {DataView} view @returns {Size} */
function ofJpeg(view) {
  let at = 2;
  while (![0xffc0, 0xffc1, 0xffc2].includes(view.getUint16(at))) {
    at += 2 + view.getUint16(at + 2);
  }
  return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
}

/** @param {string} text @returns {Size | null | undefined} */
function ofSvg(text) {
  const tag = /<svg\s[^>]*xmlns=["']http:\/\/www.w3.org\/2000\/svg["'][^>]*>/.exec(text)?.[0];
  if (!tag) {
    return undefined;
  }
  /** @param {string} name */
  const length = (name) => new RegExp(`\\s${name}=["']([\\d.]+)(px)?["']`).exec(tag)?.[1];
  const [width, height] = ['width', 'height'].map((name) => Math.round(Number(length(name))));
  if (width >= 0 && height >= 0) {
    return { width, height };
  }
  return /\s(width|height|viewBox)=/.test(tag) ? null : DEFAULT_SIZE;
}

/** @param {Uint8Array} bytes @returns {Size | null | undefined} */
function read(bytes) {
  const view = new DataView(bytes.buffer);
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (start.startsWith('\x89PNG')) {
    return { width: view.getUint32(16), height: view.getUint32(20) };
  }
  if (start.startsWith('GIF8')) {
    return { width: view.getUint16(6, true), height: view.getUint16(8, true) };
  }
  if (start.startsWith('\xff\xd8')) {
    return ofJpeg(view);
  }
  const isOtherImage = /^BM|WEBP$|ftypavif$/.test(start) || start.startsWith('\0\0\x01\0');
  return isOtherImage ? null : ofSvg(host.decode(bytes.slice().buffer));
}

/** Undefined for what is no image, and null for one whose size is not worked out.
 * @param {Uint8Array} bytes */
function sizeOfImage(bytes) {
  // The file may end too soon.
  return require('common/attempt').attempt(() => read(bytes));
}

module.exports = { sizeOfImage };
