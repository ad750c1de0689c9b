// CompressionStream and DecompressionStream, which in Node are zlib's streams behind web ones.

const { completeGlobals } = require('common/names');

/** @type {Record<string, string[]>} */
const FORMATS = {
  gzip: ['createGzip', 'createGunzip'],
  deflate: ['createDeflate', 'createInflate'],
  'deflate-raw': ['createDeflateRaw', 'createInflateRaw'],
};

/** @param {string} format @param {number} direction */
function sidesOf(format, direction) {
  if (!Object.hasOwn(FORMATS, format)) {
    host.notModelled(`the compression format '${format}'`);
  }
  const stream = require('node/zlib')[FORMATS[format][direction]]();
  const writable = require('node/stream/writable-web').toWeb(stream);
  return { readable: require('node/stream/readable-web').toWeb(stream), writable };
}

class CompressionStream {
  /** @param {string} format */
  constructor(format) {
    Object.assign(this, sidesOf(format, 0));
  }
}

class DecompressionStream {
  /** @param {string} format */
  constructor(format) {
    Object.assign(this, sidesOf(format, 1));
  }
}

module.exports = completeGlobals({ CompressionStream, DecompressionStream });
